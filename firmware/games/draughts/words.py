"""Draughts in words, for the screen, the page and the transcript."""

from boardside.engine.chores import Chore
from boardside.engine.game import Advice, Match, Refusal, Value
from boardside.engine.games.draughts.game import as_draughts
from boardside.engine.games.draughts.rules import BLACK, KING, MAN, SIZE, SQUARES, WHITE
from boardside.engine.position import Position
from boardside.firmware.language import N_, _, capitalised, filled, ngettext, pgettext

REFUSALS = {
    "twelve-each": (
        N_("12 each, on the squares of one colour"),
        N_("Each side needs twelve pieces, in its three rows, all on squares of one colour."),
    ),
    "to-start": (N_("Nearly ready!"), N_("Nearly ready! Have a look at {place}.")),
    "not-your-turn": (N_("It is {Turn}'s turn"), N_("Wait for your turn!")),
    "one-piece": (N_("Move only one piece"), N_("You may move only one piece.")),
    "diagonal": (N_("Go corner to corner"), N_("Pieces go corner to corner, and stay on their own colour.")),
    "backwards": (N_("Only kings go backwards"), N_("Only a king may go backwards.")),
    "taken": (N_("{place} is taken"), N_("There's a piece on {place} already.")),
    "one-square": (N_("Just one square"), N_("Go just one square, unless you jump over a piece.")),
    "own-piece": (N_("Don't jump your own piece"), N_("You can't jump over your own piece.")),
    "must-jump": (
        N_("You must jump! {place} can"),
        N_("If you can jump, you must! The piece from {place} can jump."),
    ),
    "jump-on": (N_("Finish the jump!"), N_("The jump isn't finished! Keep going while you can.")),
    "crowning-ends": (
        N_("A new king stops on {place}"),
        N_("A piece that is crowned stops there, on {place}."),
    ),
    "no-king": (
        N_("No king yet. One piece only"),
        N_("That's no king yet. Only one piece belongs on {place}, until it reaches the far row."),
    ),
}
"""As written, and as spoken."""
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


class DraughtsWords:
    def title(self) -> str:
        return _("English Draughts")

    def player(self, name: str) -> str:
        return capitalised(self.called(name))

    def called(self, name: str) -> str:
        return {WHITE: pgettext("player", "white"), BLACK: pgettext("player", "black")}.get(name, name)

    def piece(self, piece: str, count: int = 1) -> str:
        """The rules' word is "man", but a child's is "piece"."""
        return {
            MAN[WHITE]: ngettext("the white piece", "{count} white pieces", count),
            MAN[BLACK]: ngettext("the black piece", "{count} black pieces", count),
            KING[WHITE]: ngettext("the white king", "{count} white kings", count),
            KING[BLACK]: ngettext("the black king", "{count} black kings", count),
        }[piece].format(count=count)

    def place(self, place: str) -> str:
        return place

    def within(self, place: str) -> str:
        return _("on {place}").format(place=place)

    def side(self, side: str) -> str:
        if side in ("top", "bottom"):
            return _("row {number}").format(number=SIZE if side == "top" else 1)
        return _("column {letter}").format(letter="a" if side == "left" else "h")

    def option(self, option: str) -> str:
        return option

    def house_rule(self, option: str) -> str:
        return ""

    def choice(self, choice: str, options: frozenset[str], preview: Match | None) -> str:
        return choice

    def tally(self, match: Match, tally: str) -> str:
        return self.player(tally)

    def draw(self, name: str, value: Value) -> str:
        return f"{name} {value}"

    def steps(self, match: Match) -> str:
        return _("You must jump!") if as_draughts(match).must_jump else _("Make your move")

    def victory(self, match: Match) -> str:
        return _("{player} wins!").format(player=self.player(match.winner or ""))

    def refusal(self, refusal: Refusal, turn: str | None) -> str:
        return _(REFUSALS[refusal.reason][0]).format(place=refusal.place, Turn=self.player(turn or ""))

    def reason(self, advice: Advice) -> str:
        return _(REASONS[advice.reason])

    def chore(self, chore: Chore) -> str:
        if chore.source and chore.target:
            text = _("{piece} {source} to {target}")
        elif chore.source:
            text = _("{piece} comes off {source}")
        else:
            text = _("crowned on {target}") if chore.rule else _("{piece} goes on {target}")
        return filled(
            text, piece=self.piece(chore.piece, chore.count), source=chore.source, target=chore.target
        )

    def teams(self, match: Match) -> list[str]:
        return list(map(self.called, match.players))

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
