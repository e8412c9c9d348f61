"""What a simple game writes and says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from boardside.engine.chores import Chore
from boardside.engine.match import Match
from boardside.engine.position import Position
from boardside.engine.verdicts import Advice, Refusal
from boardside.firmware.games.base.narration import Narration
from boardside.firmware.games.base.words import Words
from boardside.firmware.kit.design import KitDesign
from boardside.firmware.language import N_, _, format_message, pgettext
from boardside.firmware.voice.lines import Announcement, announcement, verbatim

REFUSALS = {
    "to-start": N_("Put {piece} at the start"),
    "too-few": N_("It takes {0} players"),
    "not-your-turn": N_("It is {Turn}'s turn"),
    "put-back": N_("Put {piece} back on {place}"),
    "too-far": N_("That was {0}. You rolled {1}"),
    "not-there": N_("You can't go there"),
}
SIDES = {"top": N_("the top"), "bottom": N_("the bottom"), "left": N_("the left"), "right": N_("the right")}


@dataclass(frozen=True)
class SimpleWords(Words):
    """The default written words, with any wording that the game has given."""

    _kit: KitDesign
    _wording: Mapping[str, str]
    """The game's own words for a refusal's reason or a chore's rule."""

    def title(self) -> str:
        return self._kit.title

    def called(self, name: str) -> str:
        return {
            "red": pgettext("counter", "red"),
            "yellow": pgettext("counter", "yellow"),
            "green": pgettext("counter", "green"),
            "blue": pgettext("counter", "blue"),
        }.get(name, name)

    def piece(self, piece: str, count: int = 1) -> str:
        return f"{count} " * (count > 1) + self.called(piece.rpartition(":")[2])

    def side(self, side: str) -> str:
        return _(SIDES[side])

    def refusal(self, refusal: Refusal, turn: str | None) -> str:
        text = self._wording.get(refusal.reason) or _(REFUSALS.get(refusal.reason, REFUSALS["not-there"]))
        names = {"piece": self.piece(refusal.piece), "place": refusal.place, "Turn": self.player(turn or "")}
        return format_message(text, *refusal.numbers, **names)

    def reason(self, advice: Advice) -> str:
        return _("No move this time") if advice.reason == "pass" else _("This goes furthest")

    def news(self, chore: Chore) -> str:
        """The headline for a chore: the game's own words for its rule, or else which piece to move."""
        return self._wording.get(chore.rule) or format_message(
            _("Move {piece}"), piece=self.piece(chore.piece)
        )

    def chore(self, chore: Chore) -> str:
        source, target = (place or "-" for place in (chore.source, chore.target))
        text = _("{piece} {source} to {target}").format(
            piece=self.piece(chore.piece, chore.count), source=source, target=target
        )
        return f"{text} ({chore.rule})" if chore.rule else text

    def board(self, position: Position) -> list[str]:
        def mark(place: str) -> str:
            return "".join(self.piece(piece)[0].upper() for piece in position.at(place)) or "."

        places = self._kit.places
        rows = groupby(sorted(places, key=lambda place: places[place][1::-1]), lambda place: places[place][1])
        return ["".join(f"{mark(place):^5}" for place in row) for _top, row in rows]


@dataclass(frozen=True)
class SimpleNarration(Narration):
    """Reads out the written words, and gives a chore's headline before asking for it."""

    _words: SimpleWords

    def foreseen(self, match: Match, after: Match, chores: Sequence[Chore]) -> Announcement:
        if not chores:
            return announcement(sound="good")
        return announcement(
            verbatim(self._words.news(chores[0])), *self.chore(match, chores).lines, sound="good"
        )
