"""The scenery of the board, each drawn around the origin.

It is pale on purpose: that saves ink, and the pieces are the only strong colours on the squares.
"""

from boardside.firmware.games.migration.figures import star
from boardside.firmware.kit.pen import WHITE, Pen, tint

SAND, SAND_LINE, WOOD = "#fdeec2", "#e2bd78", "#cfa26b"
ICE_LINE, ICE_SHADE = "#7fb0d9", "#d3e6f7"
LEAF, LEAF_LINE = "#a2dc9a", "#6fbd7c"
EYE = "#5b7896"
SAFE_WORD_MM = 21


def wave(pen: Pen, colour: str) -> None:
    pen.path("M -4.2 -0.9 Q -2.3 2.1 0 -1.1 2.3 2.1 4.2 -0.9", None, colour, 1.15)


def palm(pen: Pen, leaf: str = LEAF, line: str = LEAF_LINE) -> None:
    """A palm tree, rooted at the origin and 22 mm tall."""
    pen.path("M -1.5 0 Q -1.2 -9 2 -16 L 3.4 -15.6 Q 1 -8.5 1.5 0 Z", WOOD)
    for turn, flip in ((28, False), (-8, False), (-48, False), (-28, True), (8, True), (48, True)):
        with pen.at(2.7, -16, turn=turn, flip=flip):
            pen.path("M 0 0 Q 5 -4.4 10 1.2 Q 5 -0.4 0 0 Z", leaf, line, 0.55)
    pen.dot(1.7, -14.6, 1.1, WOOD)
    pen.dot(3.9, -14.4, 1.1, WOOD)


def island(pen: Pen) -> None:
    shore = "M -17 6 C -17 -6 -9 -10 1 -10 C 11 -10 17.5 -4 17 6 C 16.6 14 9 17 0 17 C -9 17 -17 14 -17 6 Z"
    pen.path(shore, SAND, SAND_LINE, 1.1)
    with pen.at(3, 3, 0.92):
        palm(pen)
    with pen.at(-9.5, 1.5, turn=15):
        star(pen, 3, 1.4, "#f7b9a0")
    for x, y in ((11.5, 2), (9, 5.4), (-4, -4.5), (-3.5, 4.5), (13, 7.5), (-13, 8)):
        pen.dot(x, y, 0.85, SAND_LINE)
    pen.label(0, 13.6, pen.gettext("SAFE"), 6.2, SAFE_WORD_MM, "#d5a455")


def safe_iceberg(pen: Pen) -> None:
    peaks = (
        "M -17.5 9 L -14 -1 -10 -3.5 -7 -9 -3 -6.5 3.5 -17 9 -8 12 -9.5 15 -1 17.5 9 13 16 -1 17.5 -13 16 Z"
    )
    pen.path(peaks, WHITE)
    pen.path(
        "M 3.5 -17 L 9 -8 12 -9.5 15 -1 17.5 9 10 5 6 -2 6.5 -7 Z M -7 -9 L -3 -6.5 -2 2 -6 -2 Z", ICE_SHADE
    )
    pen.path("M 3.5 -17 L 2 -8 5 -2 3 3 M -7 -9 L -8 -1 -11 4", None, "#a5c8e8", 0.9)
    pen.path(peaks, None, ICE_LINE, 1.1)
    pen.label(0, 13.4, pen.gettext("SAFE"), 6.2, SAFE_WORD_MM, ICE_LINE)


def igloo(pen: Pen, door: str) -> None:
    pen.path("M -12 0 C -12 -17 12 -17 12 0 Z", WHITE, ICE_LINE, 1)
    bricks = "M -11.2 -4.4 L 11.2 -4.4 M -8.4 -8.8 L 8.4 -8.8 M -7.5 0 L -7.5 -4.4 M 7.5 0 L 7.5 -4.4 "
    pen.path(
        bricks + "M -4.6 -4.4 L -4.2 -8.8 M 4.6 -4.4 L 4.2 -8.8 M 0 -8.8 L 0 -12.6", None, "#a5c8e8", 0.8
    )
    pen.path("M -3.8 0 C -3.8 -8.5 3.8 -8.5 3.8 0 Z", door, ICE_LINE, 0.9)


def deckchair(pen: Pen, colour: str) -> None:
    pen.path("M -4 5 L 3 -1 M 5 5 L -5 -6", None, WOOD, 1)
    pen.path("M -5 -6 Q -2 3 6 0.6", None, colour, 2.2)


def parasol(pen: Pen, colour: str) -> None:
    pen.path("M 0 -7 L 0 9", None, WOOD, 1)
    pen.path("M -9 -1 C -8 -10 8 -10 9 -1 Q 6 -2.8 3 -1 0 -2.8 -3 -1 -6 -2.8 -9 -1 Z", WHITE, colour, 0.9)
    pen.path("M 0 -7.7 Q -3 -5 -3 -1 Q 0 -2.8 3 -1 3 -5 0 -7.7 Z", colour)


def fish(pen: Pen, colour: str) -> None:
    body = "M 6 0 C 3 -4.6 -2 -3.8 -4 -0.6 L -7.2 -3 -7.2 3 -4 0.6 C -2 3.8 3 4.6 6 0 Z"
    with pen.at(0.6, 0, 1.4):
        pen.path("M 2.4 -2.8 Q 0 -6 -2.4 -2.2 Z M 1.6 3 Q -0.4 5.4 -1.6 2.6 Z", colour)
        pen.path(body, tint(colour, 0.55), colour, 0.6)
        pen.path("M 0.8 -2.5 Q -0.4 0 0.8 2.5 M -1.6 -1.9 Q -2.5 0 -1.6 1.9", None, WHITE, 0.8)
        pen.dot(3.3, -0.6, 0.55, EYE)


def whale(pen: Pen) -> None:
    pen.path(
        "M 12 2 C 12 -7 0 -8 -4 -1 Q -6.5 2 -8.6 -2 Q -6.5 -4 -7 -6.4 Q -9 -6 -9.8 -4.4 Q -11 "
        "-5.8 -13.2 -5.6 "
        "Q -13.2 -3 -11.2 -1.8 C -11 5 -4 7.6 3 7.6 Q 12 7.6 12 2 Z",
        "#b2c6ec",
        "#8aa5d9",
        0.8,
    )
    pen.path("M 11.4 3.8 Q 4 3 -3.6 6.2 Q 8.6 9 11.4 3.8 Z", WHITE)
    pen.path("M 4 -6 Q 3.6 -10.6 0.6 -9.6 M 4 -6 Q 4.6 -11 7.6 -9.6", None, ICE_LINE, 1)
    pen.path("M 1 2.6 Q 0 5.4 -2.4 4.4", None, "#8aa5d9", 0.9)
    pen.dot(7, 0, 0.8, EYE)


def seal(pen: Pen) -> None:
    pen.path("M -13 5 L 11 4.4 13.4 7 9 9.4 -10.6 9.4 Z", WHITE, ICE_LINE, 0.8)
    pen.path(
        "M 8.6 -4 C 8 -9 1.4 -9 1 -3.4 Q -1 0.6 -7 2 L -10.4 -1.4 -10.6 5.4 8.6 5.6 6.4 3 Q 7.6 0.6 7 -1.6 "
        "Q 10.4 -2.4 8.6 -4 Z",
        "#cbd3e0",
        "#9dabc2",
        0.8,
    )
    pen.dot(5.6, -4.7, 0.7, EYE)
    pen.dot(9, -3.4, 0.6, EYE)


def turtle(pen: Pen) -> None:
    for x, y, turn in ((3.6, -5.4, -50), (3.6, 5.4, 50), (-5, -4.4, 40), (-5, 4.4, -40)):
        with pen.at(x, y, turn=turn):
            pen.oval(0, 0, 3.2, 1.5, "#c5e8b4", LEAF_LINE, 0.6)
    pen.oval(8.4, 0, 3, 2.3, "#c5e8b4", LEAF_LINE, 0.6)
    pen.oval(0, 0, 6.8, 5.2, "#e6dfa8", LEAF_LINE, 0.9)
    shell = (
        "M -3 0 L -1.5 -2.3 1.5 -2.3 3 0 1.5 2.3 -1.5 2.3 Z M -3 0 L -6.6 0 M 3 0 L 6.6 0 M -1.5 "
        "-2.3 L -2.8 -4.6 "
    )
    pen.path(shell + "M 1.5 -2.3 L 2.8 -4.6 M -1.5 2.3 L -2.8 4.6 M 1.5 2.3 L 2.8 4.6", None, LEAF_LINE, 0.7)
    pen.dot(9.4, -1, 0.5, EYE)
    pen.dot(9.4, 1, 0.5, EYE)


def jellyfish(pen: Pen) -> None:
    for x in (-3.6, -1.2, 1.2, 3.6):
        pen.path(f"M {x} 0 Q {x - 1.8} 2.4 {x} 4.4 {x + 1.8} 6.4 {x} 8.4", None, "#e9a6cb", 1)
    pen.path("M -6 0 C -6 -9.6 6 -9.6 6 0 Q 0 1.8 -6 0 Z", "#fbd7ea", "#e9a6cb", 0.8)
    pen.path("M -1.2 -1.9 Q 0 -0.8 1.2 -1.9", None, EYE, 0.45)
    pen.dot(-2.2, -3.4, 0.6, EYE)
    pen.dot(2.2, -3.4, 0.6, EYE)


def fin(pen: Pen) -> None:
    pen.path("M -4.6 0 Q -2.6 -4 -3.6 -8 Q 2.6 -6.4 4.8 0 Z", "#c3c6d1", "#9da5b8", 0.7)
