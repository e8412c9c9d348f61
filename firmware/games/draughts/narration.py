"""Draughts aloud."""

from collections.abc import Sequence
from dataclasses import dataclass

from boardside.engine.chores import Chore
from boardside.engine.games.draughts.rules import OPPONENT, DraughtsMatch, count_pieces_of
from boardside.engine.verdicts import Refusal, Unfinished
from boardside.firmware.games.base.narration import Narration
from boardside.firmware.games.draughts.refusals import REFUSALS
from boardside.firmware.games.draughts.words import DraughtsWords
from boardside.firmware.language import _, join_with_and, ngettext
from boardside.firmware.voice.lines import Announcement, Line, announcement, line


@dataclass(frozen=True)
class DraughtsNarration(Narration):
    """The spoken lines for captures, crownings and the end of a game."""

    _words: DraughtsWords

    def place(self, place: str) -> str:
        return place.upper()

    def line_up(self, match: DraughtsMatch) -> tuple[Line, ...]:
        return (line(_("I see twelve white pieces and twelve black ones.")),)

    def chore(self, match: DraughtsMatch, left: Sequence[Chore]) -> Announcement:
        place = self.place(left[0].target or "")
        return announcement(line(_("A king! Crown it: put another piece on top, on {place}."), place=place))

    def foreseen(self, match: DraughtsMatch, after: DraughtsMatch, chores: Sequence[Chore]) -> Announcement:
        captured = len(match.position) - len(after.position)
        one = line(_("Got one!"), _("Good jump!"), _("Hop! Off it comes."), _("That's one fewer!"))
        news = one if captured == 1 else line(_("{count} in one go!"), count=captured)
        jump = line(
            _("There's a jump to make!"), _("Now a jump is due!"), _("Look for the jump!"), _("I see a jump!")
        )
        return announcement(news if captured else None, jump if after.must_jump else None, sound="good")

    def unfinished(self, match: DraughtsMatch, unfinished: Unfinished) -> Announcement:
        if not unfinished.chores:
            return announcement(line(_("Now take off the pieces that you jumped over.")))
        text = ngettext(
            "Now take the captured piece off {places}.",
            "Now take the captured pieces off {places}.",
            len(unfinished.chores),
        )
        return announcement(
            line(text, places=join_with_and([self.place(c.source or "") for c in unfinished.chores]))
        )

    def refusal(self, refusal: Refusal) -> Line:
        return line(_(REFUSALS[refusal.reason].spoken), place=self.place(refusal.place))

    def victory(self, match: DraughtsMatch) -> Line:
        loser = OPPONENT[match.winner or ""]
        text = (
            _("{player} has no move left.")
            if count_pieces_of(match.position, loser)
            else _("{player} has no piece left.")
        )
        return line(text, player=self._words.player(loser))
