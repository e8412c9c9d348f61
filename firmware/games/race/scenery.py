"""What is drawn on a race's squares, and between them. It is all pale, so that counters stand out.

Printed boards are read against these drawings. Any change to them needs a new kit version.
"""

import cmath
import math
from collections.abc import Sequence

from boardside.firmware.kit.pen import WHITE, Pen, tint, wobble

LINE, WOOD, SUN, BEAK, WATER = "#6f8fb5", "#d9a566", "#ffe27a", "#f6b269", "#a8d4f2"
SKINS = (("#a9dc9b", "#6fb56a"), ("#f7c0d4", "#dd8fb0"), ("#cfc0f0", "#a08cd4"))
"""The colours that a snake may have, each with its outline."""


def _stroke(pen: Pen, points: Sequence[complex], colour: str, width: float) -> None:
    pen.path("M " + " L ".join(f"{point.real:.2f} {point.imag:.2f}" for point in points), None, colour, width)


# From one square to another. Points are complex numbers, in millimetres.


def draw_ladder(pen: Pen, foot: complex, top: complex) -> None:
    side, rungs = 4.5j * (top - foot) / abs(top - foot), max(2, round(abs(top - foot) / 7.5))
    for rung in (foot + (top - foot) * (number + 0.5) / rungs for number in range(rungs)):
        _stroke(pen, [rung - side, rung + side], WOOD, 1.4)
    for rail in (side, -side):
        _stroke(pen, [foot + rail, top + rail], WOOD, 2)


def draw_snake(pen: Pen, head: complex, tail: complex) -> None:
    along, bends = (tail - head) / abs(tail - head), max(2, round(abs(tail - head) / 26))
    scales, outline = SKINS[round(abs(head)) % len(SKINS)]
    body = [
        head + (tail - head) * n / 40 + 5j * along * math.sin(math.pi * bends * n / 40) for n in range(41)
    ]
    for colour, extra in ((outline, 1.5), (scales, 0)):
        _stroke(pen, body[:28], colour, 6 + extra)
        for n in range(27, 40):
            _stroke(pen, body[n : n + 2], colour, (41.5 - n) * 0.42 + extra)
    for spot in body[5:33:3]:
        pen.dot(spot.real, spot.imag, 1.3, tint(scales, 0.25))
    with pen.at(head.real, head.imag, turn=math.degrees(cmath.phase(along))):
        pen.path("M -6 0 L -9 0 -11 -1.4 M -9 0 L -11 1.4", None, "#f0a0a8", 0.9)
        pen.oval(0, 0, 6.6, 5.2, scales, outline, 0.8)
        for y in (-2.3, 2.3):
            pen.dot(-1.8, y, 1.7, WHITE)
            pen.dot(-2.1, y, 0.8, LINE)


def draw_arrow(pen: Pen, start: complex, end: complex) -> None:
    along = (end - start) / abs(end - start)
    _stroke(pen, [start, end], WOOD, 1.8)
    _stroke(pen, [end - along * (5 + 3j), end, end - along * (5 - 3j)], WOOD, 1.8)
    pen.dot(start.real, start.imag, 2.4, WOOD)


# On one square. Each fits 24 mm around the origin.


def draw_goose(pen: Pen) -> None:
    pen.path("M -2 7 L -2 11 1 11 M 2 7 L 2 11 5 11", None, BEAK, 1.2)
    pen.polygon([(8, -10), (12.6, -8.2), (8, -6.6)], BEAK)
    body = (
        "M -11 -2 L -6 0 C -2 -2 2 0 3 -1 C 1 -8 3 -11.4 6 -11 C 9 -10.6 9 -6.6 6.4 -6 C 13 8 -9 14 -11 -2 Z"
    )
    pen.path(body, WHITE, LINE, 0.9)
    pen.path("M -6 2.6 Q -1 7 3 2.4", None, LINE, 0.8)
    pen.dot(6, -8.8, 0.8, LINE)


def draw_bridge(pen: Pen) -> None:
    pen.path("M -12 9 Q -8 6.6 -4 9 Q 0 11.4 4 9 Q 8 6.6 12 9", None, WATER, 2)
    pen.path("M -12 6 L -12 0 Q 0 -9 12 0 L 12 6 7 6 C 6 -2.6 -6 -2.6 -7 6 Z", tint(WOOD, 0.5), WOOD, 1)
    pen.path("M -12 0 L -12 -4 Q 0 -13 12 -4 L 12 0 M -6 -3.4 L -6 -7.2 M 0 -4.6 L 0 -8.4", None, WOOD, 1)
    pen.path("M 6 -3.4 L 6 -7.2", None, WOOD, 1)


def draw_maze(pen: Pen) -> None:
    walls = "M -3 9 L -9 9 -9 -9 9 -9 9 9 2 9 2 4.6 -4.6 4.6 -4.6 -4.6 4.6 -4.6 4.6 0 0 0"
    pen.path(walls, None, SKINS[0][1], 1.7)


def draw_hut(pen: Pen) -> None:
    """An inn, at which to miss a turn."""
    pen.box((-8, -1, 16, 11), WHITE, LINE, 0.9)
    pen.polygon([(-10.6, -1), (0, -9.6), (10.6, -1)], tint(BEAK, 0.6), WOOD, 0.9)
    pen.box((-5.4, 2.6, 4.4, 7.4), tint(WOOD, 0.6), LINE, 0.7)
    pen.box((1.6, 2, 4, 4), SUN, LINE, 0.7)


def draw_well(pen: Pen) -> None:
    pen.path("M -6.6 3 L -6.6 -5 M 6.6 3 L 6.6 -5 M 0 -5 L 0 -1", None, WOOD, 1.2)
    pen.polygon([(-9.6, -5), (0, -10.6), (9.6, -5)], tint(BEAK, 0.6), WOOD, 0.9)
    pen.box((-1.8, -1.4, 3.6, 3), WATER, LINE, 0.6)
    pen.box((-8, 3, 16, 7.6), WHITE, LINE, 0.9, radius=1)
    pen.path("M -8 6.8 L 8 6.8 M -3 3 L -3 6.8 M 3 3 L 3 6.8 M 0 6.8 L 0 10.6", None, LINE, 0.6)


def draw_fox(pen: Pen) -> None:
    """What sends a piece back to the start."""
    pen.path("M -8.6 -10 L -3 -5 3 -5 8.6 -10 10 1 0 9.6 -10 1 Z", tint(BEAK, 0.8), WOOD, 0.9)
    pen.path("M -10 1 Q -3 0 0 8 Q 3 0 10 1 L 0 9.6 Z", WHITE, WOOD, 0.7)
    for x, y, radius in ((-4, -1, 1), (4, -1, 1), (0, 8, 1.4)):
        pen.dot(x, y, radius, LINE)


def draw_star(pen: Pen) -> None:
    points = (cmath.rect((10, 4.4)[n % 2], math.pi * (n / 5 - 0.5)) for n in range(10))
    pen.polygon([(point.real, point.imag) for point in points], SUN, WOOD, 0.9)


def draw_chevrons(pen: Pen) -> None:
    pen.path("M -8 -6 L -2 0 -8 6 M 1 -6 L 7 0 1 6", None, SKINS[0][1], 2.2)


def draw_small_die(pen: Pen) -> None:
    with pen.at(0, 0, turn=-10):
        pen.box((-7.6, -7.6, 15.2, 15.2), WHITE, LINE, 0.9, radius=3)
        for x, y in ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)):
            pen.dot(3.8 * x, 3.8 * y, 1.4, LINE)


def draw_cup(pen: Pen) -> None:
    pen.path("M -6 -7 C -13 -8 -10 0 -4 0 M 6 -7 C 13 -8 10 0 4 0", None, WOOD, 1.2)
    bowl = "M -6.4 -10 L 6.4 -10 C 6.4 -2 5 1 1.4 2.4 L 1.4 6.6 5 7.6 5 10 -5 10 -5 7.6 -1.4 6.6 -1.4 2.4"
    pen.path(f"{bowl} C -5 1 -6.4 -2 -6.4 -10 Z", SUN, WOOD, 0.9)


def draw_flower(pen: Pen, key: object) -> None:
    """A flower for a cell that is no place."""
    petal, outline = SKINS[1 + (wobble(key) > 0)]
    for turn in range(0, 360, 60):
        with pen.at(0, 0, turn=turn + 30 * wobble(key, "turn")):
            pen.oval(0, -5.4, 2.8, 4, petal, outline, 0.8)
    pen.dot(0, 0, 2.8, SUN, WOOD, 0.8)
