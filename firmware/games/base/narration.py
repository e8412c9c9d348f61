"""What a game says aloud."""

from collections.abc import Sequence
from dataclasses import dataclass

from boardside.engine.chores import Chore
from boardside.engine.match import OwnMatch
from boardside.engine.verdicts import Refusal, Unfinished
from boardside.firmware.games.base.words import Words
from boardside.firmware.language import _, join_with_and
from boardside.firmware.voice.lines import Announcement, Line, announcement, line, verbatim


@dataclass(frozen=True)
class Narration:
    """A game's spoken lines, in the current language. By default it reads out the written ones."""

    _words: Words

    def piece(self, piece: str, count: int = 1) -> str:
        """A piece's spoken name, with its article: "the 2 red penguins"."""
        return self._words.piece(piece, count)

    def place(self, place: str) -> str:
        """A place's spoken name, as a child sees it: "the little island at C9"."""
        return place

    def line_up(self, match: OwnMatch) -> tuple[Line, ...]:
        """Say who would play if the game started now."""
        return (line(_("I see {players}."), players=join_with_and(self._words.teams(match))),)

    def explain_roll(self, match: OwnMatch) -> Line | None:
        """What the roll allows besides steps, or why it allows nothing."""
        return None

    def explain_no_move(self, match: OwnMatch) -> Line | None:
        """After a press on the unchanged board: why a move that ends where it began does not count."""
        return None

    def chore(self, match: OwnMatch, left: Sequence[Chore]) -> Announcement:
        """Ask for the first of the chores that are `left`, and say its cause."""
        first = left[0]
        move = _("Move {piece} from {source} to {target}.")
        return announcement(
            line(move, piece=self.piece(first.piece, first.count), source=first.source, target=first.target)
        )

    def foreseen(self, match: OwnMatch, after: OwnMatch, chores: Sequence[Chore]) -> Announcement:
        """The news in a legal move, if any, and its sound. With `chores`, it also says what comes next."""
        return announcement(*(self.chore(match, chores).lines if chores else ()), sound="good")

    def unfinished(self, match: OwnMatch, unfinished: Unfinished) -> Announcement:
        """What a move that is under way still needs."""
        return self.chore(match, unfinished.chores)

    def refusal(self, refusal: Refusal) -> Line:
        """Say a reason for refusing a board that only this game has, without its repair."""
        return verbatim(self._words.refusal(refusal, None))

    def victory(self, match: OwnMatch) -> Line:
        """What follows the winner's name."""
        return line(_("What a game!"))
