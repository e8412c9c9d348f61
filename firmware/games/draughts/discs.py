"""The pieces: white cats and black cats, with crowns for their kings. Each is drawn around the origin.

Printed pieces are read against this drawing. Any change to it needs a new kit version.
"""

from boardside.engine.games.draughts.rules import BLACK, WHITE
from boardside.firmware.kit.pen import WHITE as PAPER
from boardside.firmware.kit.pen import Pen

DISC_MM = 28
RED, SOOT, GOLD, PINK = "#dc2a2e", "#1c1d26", "#f7b500", "#f58fa6"
RIMS = {WHITE: RED, BLACK: SOOT}
HEAD = (
    "M -7.6 -2.6 L -7.4 -9 -2.6 -5.8 Q 0 -6.5 2.6 -5.8 L 7.4 -9 7.6 -2.6 "
    "C 10.4 4.6 5 8.4 0 8.4 C -5 8.4 -10.4 4.6 -7.6 -2.6 Z"
)
CROWN = "M -7 5 L -8.6 -4.6 -3.8 -0.6 0 -7.4 3.8 -0.6 8.6 -4.6 7 5 Z"


def draw_cat(pen: Pen, fur: str, line: str, eyes: str) -> None:
    """A cat's face, about 18 mm across."""
    pen.path(HEAD, fur, line, 1.2)
    for flip in (False, True):
        with pen.at(0, 0, flip=flip):
            pen.polygon([(6.2, -6.8), (6.3, -3.8), (4, -5.2)], PINK)
            pen.oval(3.5, -0.2, 2.2, 2.4, eyes)
            pen.oval(3.5, -0.2, 0.9, 1.7, fur)
            pen.path("M 0 3.6 Q 0.4 6 2.4 5.2 M 5.4 3.6 L 10.4 2.8 M 5.2 5 L 9.4 6.2", None, line, 0.7)
    pen.polygon([(-1.2, 2.6), (1.2, 2.6), (0, 4)], PINK, PINK, 0.5)


def draw_crown(pen: Pen, line: str) -> None:
    pen.path(CROWN, GOLD, line, 1.2)
    pen.path("M -6.8 7.2 L 6.8 7.2", None, line, 1.6)
    for x, y in ((-8.6, -4.6), (0, -7.4), (8.6, -4.6)):
        pen.dot(x, y, 1.5, GOLD, line, 0.9)
    for x in (-3.8, 0, 3.8):
        pen.dot(x, 2.4, 1.1, RED)


def _draw_ground(pen: Pen, side: str) -> None:
    """A piece's plain disc. The camera needs a strong rim, so the white pieces have a red one."""
    pen.dot(0, 0, DISC_MM / 2, RIMS[side])
    if side == WHITE:
        pen.dot(0, 0, DISC_MM / 2 - 2.6, PAPER)


def draw_man(pen: Pen, side: str) -> None:
    _draw_ground(pen, side)
    with pen.at(0, 0.4, 0.92):
        draw_cat(pen, *((PAPER, SOOT, SOOT) if side == WHITE else (SOOT, PAPER, GOLD)))


def draw_king(pen: Pen, side: str) -> None:
    _draw_ground(pen, side)
    with pen.at(0, 0, 0.9):
        draw_crown(pen, SOOT if side == WHITE else GOLD)
