"""The cast: penguin, ship, shark and the teams' symbols. Each is drawn around the origin."""

import math

from boardside.firmware.kit.pen import WHITE, Pen, tint

COLOURS = {
    "red": "#d9262c",
    "yellow": "#f7c500",
    "green": "#1e9e48",
    "purple": "#7b35b5",
    "blue": "#1663d0",
    "orange": "#f47a10",
    "slate": "#2b3442",
}
SYMBOLS = {"red": "heart", "yellow": "star", "green": "triangle", "purple": "moon"}
BLACK, BEAK, ICE_RIM = "#15181f", "#ff9d1c", "#55b4e2"


def star(pen: Pen, outer: float, inner: float, fill: str, line: str | None = None, points: int = 5) -> None:
    tips = [(inner if i % 2 else outer, i * math.pi / points) for i in range(2 * points)]
    pen.polygon([(r * math.sin(a), -r * math.cos(a)) for r, a in tips], fill, line or fill, outer * 0.14)


def symbol(pen: Pen, team: str, fill: str, line: str | None = None) -> None:
    """The team's symbol, 2 mm across."""
    if SYMBOLS[team] == "star":
        star(pen, 1.05, 0.48, fill, line)
        return
    outline = {
        "heart": "M 0 0.95 C -1.7 -0.2 -0.75 -1.4 0 -0.5 C 0.75 -1.4 1.7 -0.2 0 0.95 Z",
        "triangle": "M 0 -0.9 L 0.95 0.75 -0.95 0.75 Z",
        "moon": (
            "M 0.25 -0.95 C -1.25 -0.9 -1.3 1 0.15 0.98 Q 0.65 0.95 0.92 0.5 C -0.1 0.7 -0.55 -0.35 "
            "0.25 -0.95 Z"
        ),
    }[SYMBOLS[team]]
    pen.path(outline, fill, line or fill, 0.14)


def penguin(pen: Pen, team: str | None, body: str = BLACK, beak: str = BEAK) -> None:
    """12 mm tall, with its team's symbol on its tummy."""
    for flip in (False, True):
        with pen.at(0, 0, flip=flip):
            pen.oval(1.9, 5.3, 1.5, 0.7, beak)
            pen.path("M 3.4 -1.8 Q 6 0 5.6 2.6 Q 4.4 2.2 3.6 1 Z", body)
    pen.path(
        "M 0 -5.9 C 3.3 -5.9 3.9 -3 4.3 0.6 C 4.7 4 2.8 5.4 0 5.4 C -2.8 5.4 -4.7 4 -4.3 0.6 "
        "C -3.9 -3 -3.3 -5.9 0 -5.9 Z",
        body,
    )
    pen.oval(0, 1.7, 3.4, 3.2, WHITE)
    for side in (-1, 1):
        pen.oval(side * 1.15, -2.9, 1.35, 1.6, WHITE)
    pen.box((-2, -2.6, 4, 2.6), WHITE)
    for side in (-1, 1):
        pen.dot(side * 1.15, -3.15, 0.5, body)
    pen.path("M -0.85 -2.3 Q 0 -2.75 0.85 -2.3 L 0 -1.3 Z", beak)
    if team:
        with pen.at(0, 1.9, 2.25):
            symbol(pen, team, COLOURS[team], "#8a6500" if team == "yellow" else None)


def cruise_ship(pen: Pen, hull: str, trim: str) -> None:
    """20 mm long, heading right."""
    pen.path("M -3.6 -3.5 L -3.9 -6.4 -1.5 -6.4 -0.9 -3.5 Z", hull)
    pen.path("M -3.8 -5.3 L -1.2 -5.3", None, trim, 0.6)
    pen.path("M -5.8 -0.9 L -5.8 -3.6 2.6 -3.6 4.4 -0.9 Z M -7.6 1.6 L -7.6 -1.2 5.4 -1.2 7 1.6 Z", hull)
    pen.path("M -9.4 1.7 L 9.8 1.2 Q 8.8 4.2 6.6 5.8 L -7.6 5.8 Q -9.2 4 -9.4 1.7 Z", hull)
    for x in (-4.6, -2.6, -0.6, 1.4):
        pen.box((x, -2.8, 1.2, 1), trim, radius=0.2)
    for x in (-6.4, -4.4, -2.4, -0.4, 1.6, 3.6):
        pen.box((x, -0.4, 1.2, 1), trim, radius=0.2)
    for x in (-5.4, -2.7, 0, 2.7, 5.4):
        pen.dot(x, 3.5, 0.65, trim)


def snowflake(pen: Pen, radius: float, colour: str) -> None:
    for turn in range(0, 360, 60):
        with pen.at(0, 0, radius, turn):
            pen.path("M 0 0 L 0 -1 M -0.26 -0.82 L 0 -0.56 0.26 -0.82", None, colour, 0.22)


def sun(pen: Pen, radius: float, colour: str, face: str | None = None) -> None:
    for turn in range(0, 360, 45):
        with pen.at(0, 0, radius, turn):
            pen.path("M 0 -0.78 L 0 -1", None, colour, 0.18)
    pen.dot(0, 0, radius * 0.58, colour)
    if face:
        with pen.at(0, 0, radius):
            pen.path("M -0.26 0.12 Q 0 0.42 0.26 0.12", None, face, 0.07)
            pen.dot(-0.2, -0.14, 0.06, face)
            pen.dot(0.2, -0.14, 0.06, face)


def shark(pen: Pen, back: str, belly: str, eye: str, shine: str = WHITE) -> None:
    """20 mm long, grinning to the right."""
    pen.path("M -2.6 -2.8 Q -2.2 -5.6 -2.8 -7.4 Q 1 -6.2 2.4 -3.2 Z", back)
    pen.path(
        "M 10 -0.4 C 7 -4.8 -1.5 -4.6 -6.4 -0.8 Q -7.6 -3.2 -9.4 -4.2 Q -9.2 -1.6 -8.2 0.2 "
        "Q -9 1.8 -9 3.6 Q -7.4 2.8 -6.4 1.3 C -2 5 7.5 5.6 10 -0.4 Z",
        back,
    )
    pen.path("M 9.7 0.3 Q 3 0 -4.6 2.5 C 0 5 7.4 5 9.7 0.3 Z", belly)
    pen.path("M 0.8 2.2 Q 0.2 5.4 -2.6 6.8 Q -2.4 4.2 -1.9 2.4 Z", back)
    pen.path("M 3.4 0.7 Q 6 1.6 8.6 0.9 Q 6 4.3 3.4 0.7 Z", eye)
    pen.path("M 4.2 0.9 L 4.9 2 5.4 1.1 6.1 2.2 6.7 1.1 7.3 1.9 7.8 1 Z", shine)
    pen.dot(5.7, -1.4, 0.95, shine)
    pen.dot(5.9, -1.35, 0.55, eye)
    pen.path("M 1.6 -1.4 Q 1.1 -0.5 1.6 0.3 M 0.4 -1.3 Q -0.1 -0.4 0.4 0.4", None, eye, 0.3)


def penguin_piece(pen: Pen, team: str) -> None:
    pen.dot(0, 0, 8, COLOURS[team])
    with pen.at(0, 0, 0.94):
        penguin(pen, team)


def ship_piece(pen: Pen, deck: str) -> None:
    """A ship's disc. The blue one carries a snowflake and the orange one a sun, for colour-blind players."""
    pen.dot(0, 0, 13, COLOURS[deck])
    with pen.at(0, -0.4, flip=deck == "orange"):
        cruise_ship(pen, WHITE, COLOURS[deck])
        pen.path("M -6 7.6 Q -4.5 9 -3 7.6 -1.5 9 0 7.6 1.5 9 3 7.6 4.5 9 6 7.6", None, WHITE, 0.7)
        with pen.at(3.6, -7, 1):
            (snowflake if deck == "blue" else sun)(pen, 2.4, WHITE)


def shark_piece(pen: Pen) -> None:
    pen.dot(0, 0, 13, COLOURS["slate"])
    with pen.at(0, 0.4):
        shark(pen, "#b9c9d9", WHITE, BLACK)


def iceberg_piece(pen: Pen) -> None:
    pen.dot(0, 0, 19, ICE_RIM)
    pen.dot(0, 0, 16.8, WHITE)
    for turn, reach in (
        (10, 3.4),
        (58, 2.4),
        (100, 3.8),
        (150, 2.6),
        (195, 3.5),
        (240, 2.3),
        (282, 3.7),
        (325, 2.6),
    ):
        with pen.at(0, 0, turn=turn):
            pen.polygon([(-4.6, -16.2), (0, -16.9), (4.6, -16.2), (0.8, reach - 16.2)], tint(ICE_RIM, 0.22))
    snowflake(pen, 6, tint(ICE_RIM, 0.25))
