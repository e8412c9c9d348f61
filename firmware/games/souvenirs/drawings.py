"""The 24 souvenirs and a few more things, each as outlined shapes that fit 24 mm around the origin."""

from collections.abc import Mapping

from boardside.firmware.kit.pen import WHITE, Pen, tint

LINE = "#1c2333"
RED, ORANGE, YELLOW, GREEN, BLUE, PURPLE = "#ef4f4a", "#ff9a2e", "#ffd43b", "#58c466", "#4d9ff0", "#b57be0"
WOOD, BROWN, CREAM, GREY, ICE, GOLD = "#e0a765", "#b5713f", "#fff1d0", "#b9c1ce", "#d5efff", "#ffc526"

Shape = tuple[str, str | None]
"""A path, and its fill. With no fill it is only a line."""


def ring(x: float, y: float, rx: float, ry: float = 0) -> str:
    """The path of a circle, or of an ellipse if `ry` is given."""
    ry = ry or rx
    pull = 0.5523  # the handles of a quarter circle
    quarter = ((1, pull), (pull, 1), (0, 1))
    turned = [
        (c * a - s * b, s * a + c * b) for c, s in ((1, 0), (0, 1), (-1, 0), (0, -1)) for a, b in quarter
    ]
    return f"M {x + rx} {y} C " + " ".join(f"{x + a * rx:.3f} {y + b * ry:.3f}" for a, b in turned) + " Z"


def rectangle(left: float, top: float, right: float, bottom: float) -> str:
    """The path of a rectangle."""
    return f"M {left} {top} L {right} {top} {right} {bottom} {left} {bottom} Z"


def _eye(x: float, y: float) -> Shape:
    return ring(x, y, 0.45), LINE


DRAWINGS: Mapping[str, tuple[Shape, ...]] = {
    "paddle": (
        ("M -2 0 L 7 -9 9 -7 0 2 Z", WOOD),
        ("M 5 -10.4 L 6.6 -12 12 -6.6 10.4 -5 Z", BROWN),
        ("M -1.4 -0.8 L 0.8 1.4 Q 1 6 -5 10.6 C -9 13.4 -13.4 9 -10.6 5 Q -6 -1 -1.4 -0.8 Z", RED),
        ("M -2.4 2.4 L -8.4 8.4", None),
    ),
    "life jacket": (
        (
            "M -7 -11 L -3.4 -11 Q 0 -3 3.4 -11 L 7 -11 Q 6.4 -3 10 -2 L 10 11 -10 11 -10 -2 Q "
            "-6.4 -3 -7 -11 Z",
            ORANGE,
        ),
        ("M 0 -7 L 0 11", None),
        (rectangle(-10, 0.4, 10, 3), WHITE),
        (rectangle(-10, 5.6, 10, 8.2), WHITE),
        (rectangle(-1.8, -0.2, 1.8, 3.6), BLUE),
        (rectangle(-1.8, 5, 1.8, 8.8), BLUE),
    ),
    "tent": (
        ("M 0 -7 L 0 -12 5 -10.4 0 -8.8", RED),
        ("M 0 -8 L 12 10 -12 10 Z", GREEN),
        ("M 0 -4 Q 1 5 5.6 10 L -5.6 10 Q -1 5 0 -4 Z", YELLOW),
        ("M 0 -8 L 0 10", None),
    ),
    "campfire": (
        ("M -10 8.6 L 9 4.4 10 7.8 -9 12 Z", BROWN),
        ("M 10 8.6 L -9 4.4 -10 7.8 9 12 Z", WOOD),
        (
            "M 0 6 C -10 6 -8 -2 -5 -6 Q -4.6 -3.4 -3 -3 Q -3.6 -9 1.6 -12 Q 0.6 -8 5 -4 C 9 0 8 6 0 6 Z",
            ORANGE,
        ),
        ("M 0 5.6 C -5 5.6 -3 0.6 0.4 -2.6 C 1.6 0.6 6 5.6 0 5.6 Z", YELLOW),
    ),
    "fish": (
        ("M -5 0 L -12 -6 Q -10 0 -12 6 Z M -2 -5 Q 0 -11 5 -6 Z M -1 5 Q 1 10 4 6 Z", ORANGE),
        ("M 12 0 C 7 -9 -3 -7 -6.6 0 C -3 7 7 9 12 0 Z", BLUE),
        ("M 4 -4.6 Q 2 0 4 4.6 M 0 -2 Q -1.4 0 0 2 M 11 1.6 Q 9.4 2.4 8.4 1.6", None),
        _eye(7, -1.6),
    ),
    "map": (
        ("M -11.6 -7.6 L -4 -10 4 -7.6 11.6 -10 11.6 8 4 10.4 -4 8 -11.6 10.4 Z", CREAM),
        ("M -4 -10 L 4 -7.6 4 10.4 -4 8 Z", "#bfe8b0"),
        ("M -8.6 6 Q -7 -3 -1 1.6 Q 4 5 6 -0.6", None),
        ("M 5.6 -6 L 9.6 -2 M 9.6 -6 L 5.6 -2", None),
        (ring(-8.6, 6, 1.3), RED),
    ),
    "dinosaur": (
        (
            "M 11.6 -8 C 11 -13 3.6 -12.6 3.6 -7 L 3 -2 C -2 -6 -7 -2 -8 2 Q -10 3 -12 0.6 Q -12 "
            "7 -7 7 L -7 11.4 "
            "-3.4 11.4 -3 8 2 8 2.4 11.4 6 11.4 6.2 6.4 Q 9 2 8 -5.4 Q 11.6 -5.2 11.6 -8 Z",
            GREEN,
        ),
        (ring(-3, 0.6, 1.3) + ring(1.4, 2.4, 1.1), YELLOW),
        _eye(7.6, -8.8),
    ),
    "mummy": (
        ("M -4.6 -3 Q -8 -2 -6.6 3 L -3.6 12 3.6 12 6.6 3 Q 8 -2 4.6 -3 Z", CREAM),
        (ring(0, -6.6, 5.4), CREAM),
        ("M -5 -9 L 5 -9.6 M -5 -4.6 L 4.6 -3.8 M -6.8 1.4 L 6.6 -1 M -6 4 L 6.6 3 M -5.4 6 L 4.8 8.4", None),
        ("M -4.4 9.6 L 4 10.4", None),
        _eye(-2, -6.8),
        _eye(2, -6.8),
    ),
    "painting": (
        ("M -5 -8 L 0 -12 5 -8", None),
        (rectangle(-11.6, -8, 11.6, 10.6), GOLD),
        (rectangle(-8.6, -5, 8.6, 7.6), ICE),
        ("M -8.6 7.6 L -3.4 -1 0.6 4.4 3.4 1.6 8.6 7.6 Z", GREEN),
        (ring(4.6, -1.8, 1.8), ORANGE),
    ),
    "vase": (
        ("M -3 -7 C -12 -10 -10 -1 -6 -1 M 3 -7 C 12 -10 10 -1 6 -1", None),
        (
            "M -5 -11.4 L 5 -11.4 Q 1.4 -7 4.6 -4.4 C 11 1 6 7 3.4 9 L 5 11.6 -5 11.6 -3.4 9 C "
            "-6 7 -11 1 -4.6 -4.4 "
            "Q -1.4 -7 -5 -11.4 Z",
            BLUE,
        ),
        ("M -7.3 -0.6 L 7.3 -0.6 7.1 3.6 -7.1 3.6 Z", WHITE),
        ("M -7 3.4 L -3.6 -0.4 0 3.4 3.6 -0.4 7 3.4", None),
    ),
    "crown": (
        ("M -9 6 L -10.6 -5.6 -4.6 0 0 -8 4.6 0 10.6 -5.6 9 6 Z", GOLD),
        (rectangle(-9.4, 5.4, 9.4, 9.6), RED),
        (ring(-10.2, -6, 1.7) + ring(0, -8.6, 1.9) + ring(10.2, -6, 1.7), WHITE),
        (ring(0, 1.6, 1.7), BLUE),
    ),
    "statue": (
        (rectangle(-3, 4, 3, 9), GREY),
        (rectangle(-7, 8.4, 7, 12), WOOD),
        ("M -2 -3 L -2 -1.4 Q -8 -1 -7.6 2 L -4 5.6 4 5.6 7.6 2 Q 8 -1 2 -1.4 L 2 -3 Z", WHITE),
        (ring(0, -6.6, 4.2, 4.8), WHITE),
        ("M -4.6 -7 C -5.6 -13.4 5.6 -13.4 4.6 -7 Q 0 -11.4 -4.6 -7 Z", GREY),
        ("M -1.2 -4 Q 0 -3.2 1.2 -4", None),
        _eye(-1.6, -6.6),
        _eye(1.6, -6.6),
    ),
    "dirt bike": (
        (ring(-7.4, 5.4, 4.6) + ring(7.4, 5.4, 4.6), GREY),
        (ring(-7.4, 5.4, 1.7) + ring(7.4, 5.4, 1.7), WHITE),
        ("M 6.6 5.6 L 2.6 -6.6 4.6 -7.2 8.4 5 Z M 0 -9 L 4.6 -9 4.8 -7 0 -7.2 Z", WHITE),
        ("M -12 -4.6 L -3 -3 2 -5.4 4.4 -3 1.6 4.6 -3 4.6 -5.6 -0.6 Z", RED),
        ("M 4 -3.4 Q 9 -4.6 12 -1 L 5 -1 Z", YELLOW),
    ),
    "helmet": (
        ("M -10.6 6 C -14 -13 7 -14 8 -2 L 8 2.6 11.6 6 9 10.4 Z", BLUE),
        ("M 8 -3.6 L -1.6 -3 Q -4 0.6 -0.6 3 L 8 3 Z", ICE),
        ("M -3 -5.6 L 12 -8.6 8 -3.6 Z", YELLOW),
        (ring(-6, 0, 1.6), WHITE),
    ),
    "ramp": (
        ("M -12 10 Q 3 8 9 -7 L 12 -7 12 10 Z", WOOD),
        ("M 3 2 L 3 10 M 8 -4.6 L 8 10 M 3 10 L 8 2 12 10", None),
        ("M -10 1 Q -4 -0.6 -1.6 -5 L -3.8 -6.2 2 -10.6 3 -3 1 -3.8 Q -2.4 3 -9.6 4.2 Z", RED),
    ),
    "flag": (
        (rectangle(-10.6, -11.6, -8, 12), WOOD),
        (rectangle(-8, -10.4, 11.2, 4), WHITE),
        *(
            (rectangle(x - 2.4, y - 2.4, x + 2.4, y + 2.4), LINE)
            for x, y in ((-5.6, -8), (4, -8), (-0.8, -3.2))
        ),
        *(
            (rectangle(x - 2.4, y - 2.4, x + 2.4, y + 2.4), LINE)
            for x, y in ((8.8, -3.2), (-5.6, 1.6), (4, 1.6))
        ),
    ),
    "toolbox": (
        ("M -6 -3 L -5 -9 5 -9 6 -3 3.4 -3 2.8 -6.4 -2.8 -6.4 -3.4 -3 Z", GREY),
        (rectangle(-11.6, 1, 11.6, 10), RED),
        ("M -11.6 1.6 L -9 -4 9 -4 11.6 1.6 Z", RED),
        (rectangle(-7.6, 0, -4.6, 4.6) + rectangle(4.6, 0, 7.6, 4.6), YELLOW),
    ),
    "trophy": (
        ("M -6 -9 C -15 -10 -12 0 -4 0 L -5 -2.4 C -9.4 -2.6 -11 -7 -6 -6.6 Z", GOLD),
        ("M 6 -9 C 15 -10 12 0 4 0 L 5 -2.4 C 9.4 -2.6 11 -7 6 -6.6 Z", GOLD),
        ("M -7 -11.4 L 7 -11.4 C 7 -2 5 1.6 1.6 2.6 L 2 7.4 -2 7.4 -1.6 2.6 C -5 1.6 -7 -2 -7 -11.4 Z", GOLD),
        (rectangle(-6, 7.4, 6, 11.6), BROWN),
        ("M 0 -8.4 L 2.4 -5 0 -1.6 -2.4 -5 Z", WHITE),
    ),
    "skis": (
        ("M -9.4 10.4 L 4.6 -9 Q 7 -12 9 -11.6 Q 9.4 -9.4 7.4 -7 L -6.6 12 Z", RED),
        ("M 9.4 10.4 L -4.6 -9 Q -7 -12 -9 -11.6 Q -9.4 -9.4 -7.4 -7 L 6.6 12 Z", BLUE),
        ("M -5.6 3.4 L -3.6 0.8 -0.2 3.4 -2.2 6 Z M 5.6 3.4 L 3.6 0.8 0.2 3.4 2.2 6 Z", YELLOW),
    ),
    "sled": (
        (rectangle(-7.4, 0, -4.8, 6) + rectangle(1.6, 0, 4.2, 6), WOOD),
        ("M -12 5.4 L 6 5.4 C 10.6 5.4 10 -2 7 -3.6 L 8.6 -5.8 C 14 -2 13 8.2 6 8.2 L -12 8.2 Z", BLUE),
        (rectangle(-11, -2.6, 6.6, 0.8), RED),
        ("M -11 -2.6 L -12 -8.6 -9.2 -8.6 -8 -2.6 Z", RED),
    ),
    "snowman": (
        (ring(0, 5.6, 7.4, 6.4), WHITE),
        (ring(0, -3.8, 4.8, 4.4), WHITE),
        ("M -4.6 -0.8 Q 0 1 4.6 -0.8 L 5.4 5 2.8 5 2.6 1.8 Q -1 2.6 -4.8 1.4 Z", RED),
        ("M -5.4 -7 L -5.4 -8.8 -3.2 -8.8 -3.2 -12 3.2 -12 3.2 -8.8 5.4 -8.8 5.4 -7 Z", BLUE),
        ("M 0 -3.8 L 6.4 -2.6 0 -2 Z", ORANGE),
        _eye(-1.8, -4.8),
        _eye(1.6, -5),
        _eye(-0.6, 5),
        _eye(-0.6, 8.4),
    ),
    "mittens": (
        ("M -11 6 C -14 -12 -3.4 -12 -3.8 -2 C -0.4 -6 1.4 -1 -3.4 3.4 L -3.6 6 Z", RED),
        ("M 11 6 C 14 -12 3.4 -12 3.8 -2 C 0.4 -6 -1.4 -1 3.4 3.4 L 3.6 6 Z", RED),
        (rectangle(-11.6, 5.6, -3, 10) + rectangle(3, 5.6, 11.6, 10), WHITE),
        (ring(-7.8, -1, 1.4) + ring(7.8, -1, 1.4), WHITE),
    ),
    "skates": (
        (rectangle(-7, 5, -4.6, 9) + rectangle(3.6, 5, 6, 9), GREY),
        ("M -11 8.6 L 8 8.6 Q 10 8.6 10 6.4 L 12 6.4 Q 12 11 8 11 L -11 11 Z", ICE),
        ("M -8.6 -11 L 0 -11 0.6 -3.4 C 6 -1 10 -1 9.4 5.4 L -9 5.4 Z", PURPLE),
        (rectangle(-9.4, -11.6, 0.8, -8.6), WHITE),
        ("M -2.6 -6 L 0.2 -6 M -2 -2.6 L 0.6 -3.4 M 1.4 0 L 3 -2.2", None),
    ),
    "cocoa": (
        ("M 5 -0.6 C 14 -2.6 14 9.6 4.6 8 L 5 5.4 C 10.4 6.4 10.4 1 5 2 Z", GREEN),
        ("M -10 -3 L 6 -3 5.4 8 Q 5 11.6 1 11.6 L -5 11.6 Q -9 11.6 -9.4 8 Z", GREEN),
        (ring(-2, -3, 8, 2.4), BROWN),
        (
            "M -7 -3.6 C -9 -8 -4.4 -8.4 -4.4 -8.4 Q -2 -9 -2 -12 Q 2 -10 1.4 -7.8 C 5 -7 3 -3 2.6 -3.6 Z",
            WHITE,
        ),
        ("M -2 8 C -8 4 -4.4 0.6 -2 3.4 C 0.4 0.6 4 4 -2 8 Z", WHITE),
    ),
    "canoe": (
        ("M 5.4 -11.6 L 7.4 -10.6 1 3 -1 2 Z", WOOD),
        ("M -12 -4.6 Q -8 -0.6 0 -0.6 8 -0.6 12 -4.6 C 13 5 7 7 0 7 C -7 7 -13 5 -12 -4.6 Z", RED),
        ("M -11.4 0 Q 0 6 11.4 0", None),
        ("M -12 7.6 Q -9 4 -6 7 -3 4 0 7 3 4 6 7 9 4 12 7.6 L 9 10.6 -9 10.6 Z", BLUE),
    ),
    "museum": (
        *((rectangle(x - 1.6, -3, x + 1.6, 8), WHITE) for x in (-7.8, -2.6, 2.6, 7.8)),
        ("M -12 -3 L 0 -11 12 -3 Z", GOLD),
        (rectangle(-11.6, 7.4, 11.6, 11), GREY),
        (ring(0, -6.2, 1.3), WHITE),
    ),
    "suitcase": (
        ("M -5 -5 L -4.4 -10 4.4 -10 5 -5 2.4 -5 2.2 -7.6 -2.2 -7.6 -2.4 -5 Z", WHITE),
        (rectangle(-11, -5.4, 11, 9.6), WHITE),
        (rectangle(-7.6, -5.4, -5, 9.6) + rectangle(5, -5.4, 7.6, 9.6), YELLOW),
    ),
}

EMBLEMS = {"canoe": "canoe", "museum": "museum", "motocross": "dirt bike", "winter": "snowman"}
"""The picture of each traveller."""


def draw_thing(pen: Pen, name: str, line: str = LINE, paint: float = 1) -> None:
    """Draw one of `DRAWINGS`. A `paint` below 1 thins its colours, for scenery."""
    for path, fill in DRAWINGS[name]:
        pen.path(path, line if fill == LINE else fill and tint(fill, paint), line, 0.75)
