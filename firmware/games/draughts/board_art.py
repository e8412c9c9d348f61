"""The assembled board: a garden of lawn and paving. It has no words, so every language prints the same one.

Printed boards are read against this drawing. Any change to it needs a new kit version, with new marker ids.
"""

from itertools import product

from boardside.engine.games.draughts.rules import SIZE, SQUARES
from boardside.firmware.games.draughts.discs import GOLD, PINK, RED, SOOT, draw_cat
from boardside.firmware.kit import frame
from boardside.firmware.kit.pen import WHITE, Pen, tint, wobble
from boardside.vision.appearance import Box

KIT_VERSION, BLOCK = 1, 5
"""The kit's version, and its block of marker ids."""
SIZE_MM = (380, 440)
LEFT_MM, TOP_MM, SQUARE_MM = 30, 60, 40
BUNTING = (RED, GOLD, "#128a3e", "#1670dc", SOOT)
LAWN, GRASS, PAVING, CRACK = "#c6e9b4", "#84c47c", "#fff6df", "#e6c488"
NAME, OUTLINE = "#41658c", "#7f9dbd"
TUFT = "M -2.4 -1.5 L -1 1.7 M 0 -2.4 L 0 1.7 M 2.4 -1.5 L 1 1.7"

PLACES: dict[str, Box] = {
    square: (LEFT_MM + column * SQUARE_MM, TOP_MM + (SIZE - 1 - row) * SQUARE_MM, SQUARE_MM, SQUARE_MM)
    for square, (column, row) in SQUARES.items()
}


def draw_board(pen: Pen) -> None:
    for square, box in PLACES.items():
        _draw_square(pen, square, box)
    pen.box((LEFT_MM, TOP_MM, SIZE * SQUARE_MM, SIZE * SQUARE_MM), None, frame.LETTER, 1)
    for turn, is_black in ((0, False), (180, True)):
        with pen.at(SIZE_MM[0] / 2, SIZE_MM[1] / 2, turn=turn), pen.at(0, SIZE * SQUARE_MM / 2):
            _draw_border(pen, is_black)
    frame.draw_frame(pen, SIZE_MM, BUNTING)


def _draw_square(pen: Pen, square: str, box: Box) -> None:
    """A square of grass or paw prints. By finding those, the camera proves that nothing hides a piece."""
    left, top = box[:2]
    is_lawn = sum(SQUARES[square]) % 2 == 0
    pen.box(box, LAWN if is_lawn else PAVING)
    for column, line in product(range(4), repeat=2):
        if (column, line) == (0, 0):  # the name is there
            continue
        x = left + 5 + 10 * column + 1.1 * wobble(square, column, line, "x")
        y = top + 5 + 10 * line + 1.1 * wobble(square, column, line, "y")
        with pen.at(x, y, turn=(14 if is_lawn else 70) * wobble(square, column, line)):
            if is_lawn:
                pen.path(TUFT, None, GRASS, 1.1)
            else:
                _draw_paw(pen)
    pen.text(left + 1.6, top + 6.6, square, 6.6, tint(NAME, 0.75))


def _draw_paw(pen: Pen) -> None:
    pen.oval(0, 1.1, 1.6, 1.3, CRACK)
    for x, y in ((-2, -0.8), (0, -1.8), (2, -0.8)):
        pen.dot(x, y, 0.8, CRACK)


def _draw_border(pen: Pen, is_black: bool) -> None:
    """A player's end of the garden, below the middle of their edge. Nothing lies on the seam."""
    fur = tint(SOOT, 0.38) if is_black else WHITE
    for flip in (False, True):
        with pen.at(0, 0, flip=flip):
            pen.path("M 3 13 L 158 13 M 3 25 L 158 25", None, CRACK, 2.4)
            for x in range(8, 158, 12):
                pen.path(
                    f"M {x - 3.6} 32 L {x - 3.6} 9 {x} 4.6 {x + 3.6} 9 {x + 3.6} 32 Z", PAVING, CRACK, 0.9
                )
            with pen.at(36, 31, 2.3, -6):
                draw_cat(pen, fur, OUTLINE, tint(GOLD, 0.6) if is_black else OUTLINE)
            for x, y, colour in ((76, 20, PINK), (106, 27, GOLD), (146, 21, "#1670dc")):
                with pen.at(x, y, turn=30 * wobble(x, flip)):
                    _draw_flower(pen, colour)
            with pen.at(124, 46, turn=-8):
                _draw_mouse(pen)


def _draw_flower(pen: Pen, colour: str) -> None:
    for turn in range(0, 360, 60):
        with pen.at(0, 0, turn=turn):
            pen.oval(0, -6, 3.2, 4.4, tint(colour, 0.3), tint(colour, 0.65), 0.9)
    pen.dot(0, 0, 3, "#ffe58a", CRACK, 0.9)


def _draw_mouse(pen: Pen) -> None:
    fur = tint(OUTLINE, 0.3)
    pen.path("M 9 3 C 17 5 14 -5 21 -3", None, tint(PINK, 0.8), 1)
    pen.path("M -12 4 C -4 -8 10 -8 10 4 Z", fur, OUTLINE, 0.9)
    pen.dot(-3, -4, 3, tint(PINK, 0.45), OUTLINE, 0.9)
    pen.dot(-6.6, 1, 0.8, OUTLINE)
    pen.dot(-12, 3.6, 1.1, PINK)
