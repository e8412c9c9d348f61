"""The assembled board: four lands, joined by paths.

Printed boards are read against this drawing. Any change to it needs a new kit version, with new marker ids.
"""

import math

from boardside.engine.games.souvenirs.board import Board
from boardside.firmware.games.souvenirs.discs import COLOURS, TOKEN_GREEN
from boardside.firmware.games.souvenirs.drawings import EMBLEMS, LINE, draw_thing
from boardside.firmware.kit import frame
from boardside.firmware.kit.pen import WHITE, Pen, tint, wobble
from boardside.vision.appearance import Box, Point, middle

KIT_VERSION = 2
BLOCKS = {(KIT_VERSION, "en"): 3, (KIT_VERSION, "es"): 4, (1, "en"): 1}
"""The block of marker ids of each version and language, the newest first. Version 1 has other tokens."""
SIZE_MM = (380, 528)
LEFT_MM, TOP_MM, WIDTH_MM, HEIGHT_MM = 31, 24, 53, 80
BUNTING = (*COLOURS.values(), TOKEN_GREEN, LINE)
PATH, PATH_LINE, NAME = "#fff6dc", "#cfa96b", "#41658c"
DOT_MM = 19.5

LANDS = (
    ("#dcf3cf", "#93cf8a", ("tent", "fish", "campfire", "canoe")),
    ("#ece2f8", "#bfa3e2", ("dinosaur", "crown", "vase", "museum")),
    ("#fde9c6", "#e9b877", ("dirt bike", "trophy", "helmet", "ramp")),
    ("#dcedfb", "#96c1e8", ("snowman", "sled", "skis", "mittens")),
)
"""For each sheet: its ground, the marks on it, and what stands between the paths."""
MARKS = (
    "M -2.6 -1.6 L -1 1.8 M 0 -2.6 L 0 1.8 M 2.6 -1.6 L 1 1.8",
    "M -2.8 -1.7 L 2.8 -1.7 2.8 1.7 -2.8 1.7 Z",
    "M -3.2 1.4 Q -1.4 -3 0.6 1.4 M 2.6 -0.8 L 3.2 -0.8",
    "M -2.4 0 L 2.4 0 M -1.2 -2.1 L 1.2 2.1 M 1.2 -2.1 L -1.2 2.1",
)
"""The marks for grass, paving, dunes and snow. By finding them, the camera proves the ground bare."""


def place_boxes(board: Board) -> dict[str, Box]:
    """Where each dot's cell lies on the printed board."""
    return {
        dot: (LEFT_MM + column * WIDTH_MM, TOP_MM + line * HEIGHT_MM, WIDTH_MM, HEIGHT_MM)
        for dot, (column, line) in board.cells.items()
    }


def _quarter(x: float, y: float) -> int:
    return (x > SIZE_MM[0] / 2) + 2 * (y > SIZE_MM[1] / 2)


def place_sights(board: Board) -> dict[Point, str]:
    """The picture that stands on each corner between four dots. There is none on a seam."""
    boxes, sights = place_boxes(board), {}
    for x, y in (boxes[dot][:2] for dot, (column, line) in board.cells.items() if column and line):
        if x != SIZE_MM[0] / 2 and y != SIZE_MM[1] / 2:
            things = LANDS[_quarter(x, y)][2]
            sights[x, y] = things[int(x // WIDTH_MM + 2 * (y // HEIGHT_MM)) % len(things)]
    return sights


def list_sights_by(board: Board, dot: str) -> list[str]:
    """The pictures on the corners of a dot's cell."""
    left, top, width, height = place_boxes(board)[dot]
    sights = place_sights(board).items()
    return [thing for (x, y), thing in sights if x - left in (0, width) and y - top in (0, height)]


def draw_board(pen: Pen, board: Board) -> None:
    boxes, sights = place_boxes(board), place_sights(board)
    for dot, box in boxes.items():
        _ground(pen, dot, box, list(sights))
    for (x, y), thing in sights.items():
        with pen.at(x, y, 1.15):
            draw_thing(pen, thing, tint(NAME, 0.62), 0.45)
    for colour, width, dash in ((PATH_LINE, 10.6, ()), (PATH, 8.4, ()), (PATH_LINE, 1.2, (3, 3.6))):
        for dot, others in board.neighbours.items():
            for other in (other for other in others if other > dot):
                (x, y), (to_x, to_y) = middle(boxes[dot]), middle(boxes[other])
                pen.path(f"M {x} {y} L {to_x} {to_y}", None, colour, width, dash)
    for dot, box in boxes.items():
        with pen.at(*middle(box)):
            draw_dot(pen, dot, dot in board.token_dots)
    bottom = TOP_MM + board.lines * HEIGHT_MM
    pen.box((LEFT_MM, TOP_MM, board.columns * WIDTH_MM, bottom - TOP_MM), None, frame.LETTER, 1)
    _title(pen, bottom)
    frame.draw_frame(pen, SIZE_MM, BUNTING)
    for quarter, name in enumerate(COLOURS):
        with pen.at(*frame.in_quarter(SIZE_MM, quarter, 14, 192)):
            pen.dot(0, 0, 12.5, tint(COLOURS[name], 0.25))
            with pen.at(0, 0, 0.75):
                draw_thing(pen, EMBLEMS[name])


def _ground(pen: Pen, dot: str, box: Box, sights: list[Point]) -> None:
    """The land around a dot, with its marks kept clear of the scenery at `sights`."""
    quarter = _quarter(*middle(box))
    ground, marks, _ = LANDS[quarter]
    pen.box(box, ground)
    for line in range(10):
        for index in range(5 - line % 2):
            x = box[0] + 5.3 + 10.6 * index + 5.3 * (line % 2) + 1.3 * wobble(dot, line, index, "x")
            y = box[1] + 4 + 8 * line + 1.1 * wobble(dot, line, index, "y")
            if all(math.dist((x, y), sight) > 17.5 for sight in sights):
                with pen.at(x, y):
                    pen.path(MARKS[quarter], None, marks, 1.1)


def draw_dot(pen: Pen, name: str, has_token: bool) -> None:
    """A dot with its name: a suitcase if it starts with a token, and else a flower."""
    pen.dot(0, 0, DOT_MM, WHITE if has_token else PATH, PATH_LINE, 1.4)
    if has_token:
        with pen.at(0, -3.4, 0.85):
            draw_thing(pen, "suitcase", tint(TOKEN_GREEN, 0.5), 0.4)
        pen.dot(0, 0, 16, None, tint(TOKEN_GREEN, 0.32), 1)
    else:
        for turn in range(0, 360, 60):
            with pen.at(0, -3.4, turn=turn):
                pen.oval(0, -6.6, 3.2, 4.6, "#fde0e6", "#eeaab8", 0.9)
        pen.dot(0, -3.4, 3.2, "#ffe58a", PATH_LINE, 0.9)
    pen.text(0, 13.6, name, 7, tint(NAME, 0.8), 0.5)


def _title(pen: Pen, top: float) -> None:
    """The game's name, with one word on each of the lower sheets so that no letter lies on the seam."""
    first, second = pen.gettext("Vacation\nSouvenirs").splitlines()
    for x, word, things in (
        (110, first, ("paddle", "map", "mummy", "statue")),
        (270, second, ("flag", "toolbox", "skates", "cocoa")),
    ):
        pen.text(x, top + 34, word, 29, NAME, 0.5)
        for index, thing in enumerate(things):
            with pen.at(x + 34 * index - 51, top + 56, 1.1, 8 * wobble(thing)):
                draw_thing(pen, thing)
