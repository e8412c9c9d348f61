"""The carnival board, taught: for the tests of everything that builds on a taught board.

Its teaching pictures come from the photobooth, and are rendered. So are the simulator's.
"""

import json
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from benchmarks import taught_board
from benchmarks.taught_board import BOARD_FILE, CELLS, PILES
from boardside.engine.position import Position
from boardside.firmware import teach
from boardside.firmware.image_files import load_picture
from boardside.firmware.sim.camera import Shot, _view, photograph
from boardside.firmware.sim.table import PX_PER_MM, Table
from boardside.vision.appearance import corners
from boardside.vision.reader import Reader
from tests.support.paths import ROOT

__all__ = ["BOARD_FILE", "CELLS", "PILES"]

DATA = ROOT / "tests" / "data" / "taught"
_LESSON = json.loads((DATA / "lesson.json").read_text())
EMPTY = DATA / "empty.jpg"
CORNERS = [tuple(corner) for corner in _LESSON["corners"]]
"""The grid in `EMPTY`, a few pixels off."""
SHOWN = {piece: (place, DATA / file) for piece, (place, file) in _LESSON["counters"].items()}
"""For each piece, a place and the picture of it there. Only the iceberg is a carrier."""
PAWNS = {piece: (place, DATA / file) for piece, (place, file) in _LESSON["pawns"].items()}
TAUGHT_FILE = DATA / "format-1.taught"
TRUTHS = [json.loads(line) for line in (DATA / "truth.jsonl").read_text().splitlines()]
SHOT = Shot(height_mm=540)


@cache
def taught():
    """With all the counters, as a file of format 1 holds it."""
    return teach.Taught.from_bytes(TAUGHT_FILE.read_bytes())


@cache
def reader():
    return Reader([taught().appearance("migration", PILES)])


@cache
def pawn_reader():
    """Its penguins are pawns. The file, of format 1 too, has their heights up to a quarter too low."""
    pawns = teach.Taught.from_bytes((DATA / "format-1-pawns.taught").read_bytes())
    return Reader([pawns.appearance("migration", PILES)])


@cache
def gridded():
    """The lesson, before any piece is shown."""
    return teach.with_grid(teach.begin(load_picture(EMPTY)), CORNERS, CELLS)


class PrintedTable(Table):
    """The board that was taught is a print, and ink on paper still reflects a tenth of the light."""

    _INK = (255 * (0.1 + 0.9 * np.linspace(0, 1, 256) ** 2.2) ** (1 / 2.2)).round().astype(np.uint8)

    def draw(self, lying):
        return cv2.LUT(super().draw(lying), self._INK)


@cache
def table():
    """The simulator's table with the board's own drawing, for `firmware.sim`."""
    return PrintedTable(taught_board.DESIGN)


def position(pieces):
    return Position.of((place, piece) for place, there in pieces.items() for piece in there)


def drawn(board, extra=()):
    """A `Position` from straight above, for `reach_in` or `shot`."""
    return table().draw([*table().arrange(board), *extra])


def shot(drawing, seed=0, **changes):
    return photograph(drawing, replace(SHOT, **changes), seed)


def picture(board, seed=0, **changes):
    """The camera's picture of a `Position`. `changes` are to the `Shot`."""
    return shot(drawn(board), seed, **changes)


@cache
def _bare_table():
    return PrintedTable(replace(taught_board.DESIGN, draw_board=taught_board.draw_board))


def picture_without_cards(board, **changes):
    return shot(_bare_table().draw(_bare_table().arrange(board)), **changes)


def pixels(points_mm, size_mm=taught_board.SIZE_MM, **changes):
    """Where points of a drawing lie in its `shot`."""
    view = _view(replace(SHOT, **changes), *np.multiply(size_mm, PX_PER_MM))
    return cv2.perspectiveTransform(np.array([points_mm], float) * PX_PER_MM - 0.5, view)[0]


@cache
def simulated_lesson():
    """Like `gridded`, from the simulator's picture."""
    return teach.with_grid(teach.begin(picture(Position())), pixels(corners(taught_board.GRID)), CELLS)


def px(*values_mm):
    """In a drawing."""
    return tuple(round(value * PX_PER_MM) for value in values_mm)
