"""Draughts in words, for the screen, the page and the transcript."""

from boardside.engine.chores import Chore
from boardside.engine.games.draughts.rules import BLACK, KING, MAN, SIZE, SQUARES, WHITE, DraughtsMatch
from boardside.engine.position import Position
from boardside.engine.verdicts import Advice, Refusal
from boardside.firmware.games.base.words import Words
from boardside.firmware.games.draughts.refusals import REFUSALS
from boardside.firmware.language import N_, _, format_message, ngettext, pgettext

REASONS = {
    "wins": N_("This wins!"),
    "captures": N_("The best jump"),
    "crowns": N_("This makes a king"),
    "only": N_("The only move"),
    "rescues": N_("Out of danger"),
    "offers": N_("Give one, and jump back"),
    "safe": N_("Nothing can jump you"),
    "best": N_("The best I can see"),
}
MARKS = {MAN[WHITE]: "w", KING[WHITE]: "W", MAN[BLACK]: "b", KING[BLACK]: "B"}


class DraughtsWords(Words):
    """The written words of draughts."""

    def title(self) -> str:
        return _("English Draughts")

    def called(self, name: str) -> str:
        return {WHITE: pgettext("player", "white"), BLACK: pgettext("player", "black")}.get(name, name)

    def piece(self, piece: str, count: int = 1) -> str:
        """A piece's name. The rules say "man", but a child says "piece"."""
        return {
            MAN[WHITE]: ngettext("the white piece", "{count} white pieces", count),
            MAN[BLACK]: ngettext("the black piece", "{count} black pieces", count),
            KING[WHITE]: ngettext("the white king", "{count} white kings", count),
            KING[BLACK]: ngettext("the black king", "{count} black kings", count),
        }[piece].format(count=count)

    def side(self, side: str) -> str:
        if side in ("top", "bottom"):
            return _("row {number}").format(number=SIZE if side == "top" else 1)
        return _("column {letter}").format(letter="a" if side == "left" else "h")

    def steps(self, match: DraughtsMatch) -> str:
        return _("You must jump!") if match.must_jump else _("Make your move")

    def refusal(self, refusal: Refusal, turn: str | None) -> str:
        return _(REFUSALS[refusal.reason].written).format(place=refusal.place, Turn=self.player(turn or ""))

    def reason(self, advice: Advice) -> str:
        return _(REASONS[advice.reason])

    def chore(self, chore: Chore) -> str:
        if chore.source and chore.target:
            text = _("{piece} {source} to {target}")
        elif chore.source:
            text = _("{piece} comes off {source}")
        else:
            text = _("crowned on {target}") if chore.rule else _("{piece} goes on {target}")
        return format_message(
            text, piece=self.piece(chore.piece, chore.count), source=chore.source, target=chore.target
        )

    def board(self, position: Position) -> list[str]:
        squares = list(SQUARES)
        lines = ["   " + "".join(f"{square[0]:^3}" for square in squares[:SIZE])]
        for row in reversed(range(SIZE)):
            marks = (
                "".join(MARKS[piece] for piece in position.at(square)) or "."
                for square in squares[row * SIZE : (row + 1) * SIZE]
            )
            lines.append(f"{row + 1:>2} " + "".join(f"{mark:^3}" for mark in marks))
        return lines
