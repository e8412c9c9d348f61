"""Leapfrog for Boardside. Install this folder with pip, and run `boardside sim --game leapfrog`.

Frogs cross a pond, and a lily pad with a frog on it is not counted. Where a move ends depends on the other
pieces, so a race's board file could not say it.
"""

from collections.abc import Sequence
from functools import partial

from boardside import (
    GamePack,
    Move,
    Pen,
    Position,
    Refusal,
    Section,
    SimpleGame,
    grid_boxes,
    simple_kit,
    simple_pack,
)

COLUMNS, BANK, FROGS = 4, 24, 2
ROWS = [
    [str(first + step) for step in range(COLUMNS)][:: -1 if first // COLUMNS % 2 else 1]
    for first in range(BANK - COLUMNS + 1, 0, -COLUMNS)
]
"""From the top down. The way starts at the bottom left, and turns at the end of each row."""
MARKER_BLOCK = 9
LEAF, VEIN = "#c9ebb9", "#84c47c"


class Leapfrog(SimpleGame):
    name = "leapfrog"
    places = tuple(str(number) for number in range(1, BANK + 1))
    seats = ("red", "yellow", "green", "blue")

    def set_up(self, player: str) -> Sequence[str]:
        return ["1"] * FROGS

    def frogs_of(self, position: Position, player: str) -> list[int]:
        return [int(place) for place in position.places_of(self.piece_of(player))]

    def moves(self, position: Position, player: str, roll: int) -> Sequence[Move]:
        piece, moves = self.piece_of(player), []
        for start in sorted(set(self.frogs_of(position, player)) - {BANK}):
            free = [pad for pad in range(start + 1, BANK) if not position.at(str(pad))]
            end = free[roll - 1] if roll <= len(free) else BANK
            moves.append(Move(position.moved(piece, str(start), str(end))))
        return moves

    def steps_left(self, position: Position, player: str) -> int:
        return sum(BANK - pad for pad in self.frogs_of(position, player))

    def refusal(self, before: Position, seen: Position, player: str, roll: int) -> Refusal:
        reason = "one-frog" if len(seen - before) > 1 else "count-free"
        return Refusal("move", reason, self.piece_of(player), numbers=(roll,))


def lily_pad(pen: Pen, radius: float = 13) -> None:
    with pen.at(0, 0, radius / 13):
        pen.path("M 0 0 L 9 -9.4 C 22 6 2 20 -9.4 9 C -20 -4 -4 -18 4 -12.4 Z", LEAF, VEIN, 0.5)
        pen.path("M 0 0 L 7 7 M 0 0 L -2 10 M 0 0 L -9 3 M 0 0 L -7 -6 M 0 0 L 10 0", None, VEIN, 0.5)


def decorate(pen: Pen) -> None:
    for place, (left, top, width, height) in grid_boxes(ROWS).items():
        x, y = left + width / 2, top + height / 2
        if word := {"1": "START", str(BANK): "BANK"}.get(place):
            pen.text(x, y + 5, word, 18, "#eea0a8", 0.5)
        else:
            with pen.at(x, y, turn=70 * int(place)):
                lily_pad(pen, 20)


def label(pen: Pen, text: str) -> None:
    lily_pad(pen)
    pen.text(0, 5, text, 13, "#41658c", 0.5)


RULES = (
    Section(
        "Set up", "Each player puts two counters on square 1. They are your frogs.", partial(label, text="1")
    ),
    Section(
        "Your turn",
        "Press to roll, and move one frog along the numbers. Count only empty pads, and leap the rest.",
        lily_pad,
    ),
    Section(
        "Winning",
        f"Get both your frogs to the bank, on {BANK}. You need no exact roll.",
        partial(label, text=str(BANK)),
    ),
)
WORDING = {"count-free": "Count {0} empty pads", "one-frog": "Move only one frog"}


def pack() -> GamePack:
    game, tagline = Leapfrog(), "A race for 2 to 4 players, aged 5 and up."
    return simple_pack(
        game, simple_kit(game, "Leapfrog", ROWS, MARKER_BLOCK, RULES, decorate, tagline), WORDING
    )
