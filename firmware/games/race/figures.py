"""The players' animals, for the counters, the yards and the OLED. Each fits 12 mm around the origin.

Printed counters are read against these drawings. Any change to them needs a new kit version.
"""

from collections.abc import Callable, Mapping

from boardside.firmware.kit.pen import INK, WHITE, Pen

COLOURS = {
    "red": "#dc2a2e",
    "yellow": "#f7b500",
    "green": "#128a3e",
    "blue": "#1670dc",
    "black": "#1c1d26",
    "purple": "#7b3fb8",
}
Animal = Callable[[Pen, str, str], None]
"""Draws with a colour for the body, and one for the eyes and markings."""


def _ladybird(pen: Pen, body: str, marks: str) -> None:
    pen.path("M -1 -4.4 L -2.6 -5.8 M 1 -4.4 L 2.6 -5.8", None, body, 0.7)
    pen.dot(0, -3, 2.1, body)
    pen.dot(0, 1.2, 4.5, body)
    pen.path("M -2.8 -2.4 Q 0 -1.4 2.8 -2.4 M 0 -1.8 L 0 5.7", None, marks, 0.6)
    for x, y in ((2.3, 0.1), (2, 3)):
        pen.dot(x, y, 1, marks)
        pen.dot(-x, y, 1, marks)


def _duck(pen: Pen, body: str, marks: str) -> None:
    pen.path("M -5.8 -1 L -3 0.4 3 -0.6 C 6.4 2 4 5.2 0 5.2 C -4 5.2 -5.8 2.6 -5.8 -1 Z", body)
    pen.dot(1.6, -2.8, 2.7, body)
    pen.polygon([(3.6, -3.6), (6.2, -2.4), (3.6, -1.4)], body)
    pen.dot(2, -3.2, 0.75, marks)
    pen.path("M -3 1.8 Q -0.6 4.2 1.6 1.6", None, marks, 0.7)


def _frog(pen: Pen, body: str, marks: str) -> None:
    pen.oval(0, 1.2, 5.8, 3.8, body)
    for x in (-2.8, 2.8):
        pen.dot(x, -2.5, 2.2, body)
        pen.dot(x, -2.5, 1.05, marks)
    pen.path("M -3.5 1.2 Q 0 4.6 3.5 1.2", None, marks, 0.8)


def _fish(pen: Pen, body: str, marks: str) -> None:
    pen.path("M 6 0 C 3.4 -5.6 -1.4 -4 -3 -1 L -5.6 -3.2 -5.6 3.2 -3 1 C -1.4 4 3.4 5.6 6 0 Z", body)
    pen.dot(3.1, -0.8, 0.9, marks)
    pen.path("M 1 -2.6 Q -0.4 0 1 2.6", None, marks, 0.7)


def _cat(pen: Pen, body: str, marks: str) -> None:
    pen.path("M -4.6 -1 L -4.2 -5 -1.5 -3 1.5 -3 4.2 -5 4.6 -1 C 6 6.8 -6 6.8 -4.6 -1 Z", body)
    for x in (-2.1, 2.1):
        pen.oval(x, 0, 0.9, 1.2, marks)
    pen.polygon([(-0.9, 2), (0.9, 2), (0, 3.2)], marks)


def _butterfly(pen: Pen, body: str, marks: str) -> None:
    for side in (-1, 1):
        pen.dot(2.8 * side, -1.9, 2.8, body)
        pen.dot(2.3 * side, 2.6, 2.2, body)
        pen.dot(3.1 * side, -2.1, 1, marks)
    pen.path("M 0 -2.8 L 0 3.2", None, marks, 0.8)


ANIMALS: Mapping[str, Animal] = dict(
    zip(COLOURS, (_ladybird, _duck, _frog, _fish, _cat, _butterfly), strict=True)
)


def draw_counter(pen: Pen, player: str, diameter_mm: float) -> None:
    """A disc in the player's colour, with an animal that tells it apart without colour."""
    pen.dot(0, 0, diameter_mm / 2, COLOURS[player])
    body, marks = (INK, COLOURS[player]) if player == "yellow" else (WHITE, COLOURS[player])
    with pen.at(0, 0, diameter_mm / 16):
        ANIMALS[player](pen, body, marks)
