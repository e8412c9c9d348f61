"""Snakes and ladders for Boardside. Install this folder with pip, and run `boardside sim --game snakes`."""

import cmath
import math
from collections.abc import Sequence
from functools import partial

from boardside import (
    Chore,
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

COLUMNS, LAST = 6, 48
LADDERS = {3: 15, 7: 19, 24: 36, 27: 40, 30: 42}
SNAKES = {14: 2, 20: 4, 44: 29, 47: 26}
ROWS = [
    [str(first + step) for step in range(COLUMNS)][:: -1 if first // COLUMNS % 2 else 1]
    for first in range(LAST - COLUMNS + 1, 0, -COLUMNS)
]
"""From the top down. The track starts at the bottom left, and turns at the end of each row."""
MARKER_BLOCK = 8
WOOD, SCALES, BELLY, OUTLINE = "#dcae78", "#a9dc9b", "#eaf8df", "#6fb56a"


class SnakesAndLadders(SimpleGame):
    name = "snakes"
    places = tuple(str(number) for number in range(1, LAST + 1))
    seats = ("red", "yellow", "green", "blue")
    sends_back = "snake"

    def set_up(self, player: str) -> Sequence[str]:
        return ["1"]

    def square_of(self, position: Position, player: str) -> int:
        return int(position.places_of(self.piece_of(player))[0])

    def moves(self, position: Position, player: str, roll: int) -> Sequence[Move]:
        piece, start = self.piece_of(player), self.square_of(position, player)
        if (landing := start + roll) > LAST:
            return []
        end = (LADDERS | SNAKES).get(landing, landing)
        slide = Chore(piece, 1, str(landing), str(end), "ladder" if end > landing else "snake")
        return [Move(position.moved(piece, str(start), str(end)), (slide,) if end != landing else ())]

    def steps_left(self, position: Position, player: str) -> int:
        return LAST - self.square_of(position, player)

    def refusal(self, before: Position, seen: Position, player: str, roll: int) -> Refusal:
        piece, start = self.piece_of(player), self.square_of(before, player)
        steps = self.square_of(seen, player) - start
        if start + roll > LAST:
            return Refusal("finish", "exact", piece, numbers=(LAST - start,))
        if steps < 0:
            return Refusal("move", "backwards", piece)
        if steps < roll:
            return Refusal("move", "steps-left", piece, numbers=(roll - steps,))
        return Refusal("move", "too-far", piece, numbers=(steps, roll))


def stroke(pen: Pen, points: Sequence[complex], colour: str, width: float) -> None:
    pen.path("M " + " L ".join(f"{point.real:.2f} {point.imag:.2f}" for point in points), None, colour, width)


def ladder(pen: Pen, foot: complex, top: complex) -> None:
    side, rungs = 5.5j * (top - foot) / abs(top - foot), round(abs(top - foot) / 9)
    for rung in (foot + (top - foot) * (number + 0.5) / rungs for number in range(rungs)):
        stroke(pen, [rung - side, rung + side], WOOD, 1.6)
    for rail in (side, -side):
        stroke(pen, [foot + rail, top + rail], WOOD, 2.2)


def snake(pen: Pen, head: complex, tail: complex) -> None:
    along, bends = (tail - head) / abs(tail - head), max(2, round(abs(tail - head) / 30))
    body = [
        head + (tail - head) * n / 60 + 6j * along * math.sin(math.pi * bends * n / 60) for n in range(61)
    ]
    for colour, extra in ((OUTLINE, 1.6), (SCALES, 0)):
        for n in range(60):
            stroke(pen, body[n : n + 2], colour, min(7, (62 - n) / 3) + extra)
    for spot in body[6:50:4]:
        pen.dot(spot.real, spot.imag, 1.5, BELLY)
    with pen.at(head.real, head.imag, turn=math.degrees(cmath.phase(along))):
        pen.path("M -7 0 L -11 0 -13 -1.6 M -11 0 L -13 1.6", None, "#f0a0a8", 0.9)
        pen.oval(0, 0, 7.5, 5.8, SCALES, OUTLINE, 0.8)
        for y in (-2.6, 2.6):
            pen.dot(-2, y, 1.9, "#ffffff")
            pen.dot(-2.3, y, 0.9, "#4f8f4c")


def decorate(pen: Pen) -> None:
    at = {
        int(place): complex(x + width / 2, y + 0.58 * height)
        for place, (x, y, width, height) in grid_boxes(ROWS).items()
    }
    for draw, ends in ((ladder, LADDERS), (snake, SNAKES)):
        for start, end in ends.items():
            draw(pen, at[start], at[end])
    for number, word in ((1, "START"), (LAST, "HOME")):
        pen.text(at[number].real, at[number].imag + 3, word, 12, "#eea0a8", 0.5)


def number(pen: Pen, text: str) -> None:
    pen.box((-12, -12, 24, 24), "#dcedfb", "#6f9cc6", 0.8, radius=2)
    pen.text(0, 4.5, text, 13, "#41658c", 0.5)


RULES = (
    Section(
        "Set up",
        "Each player puts a counter on square 1. The order is red, yellow, green and blue.",
        partial(number, text="1"),
    ),
    Section(
        "Your turn",
        "Press to roll, and move that many squares along the numbers. Counters may share a square.",
        partial(number, text="+4"),
    ),
    Section(
        "Ladders",
        "If you land at the foot of a ladder, climb to its top.",
        partial(ladder, foot=-8 + 12j, top=8 - 12j),
    ),
    Section(
        "Snakes",
        "If you land on a snake's head, slide down to its tail.",
        partial(snake, head=-4 - 5j, tail=12 + 13j),
    ),
    Section(
        "Winning",
        f"The first on {LAST} wins. It takes an exact roll: with too much, stay where you are.",
        partial(number, text=str(LAST)),
    ),
)
WORDING = {
    "ladder": "Up the ladder!",
    "snake": "Down the snake!",
    "backwards": "Go forwards, along the numbers",
    "exact": "You need exactly {0}",
}


def pack() -> GamePack:
    game, tagline = SnakesAndLadders(), "A race for 2 to 4 players, aged 4 and up."
    return simple_pack(
        game, simple_kit(game, "Snakes and Ladders", ROWS, MARKER_BLOCK, RULES, decorate, tagline), WORDING
    )
