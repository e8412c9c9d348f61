"""The nominal scale of a board with no cards. The reader works at one pixel a millimetre, so a board whose
pieces are small beside its squares is given more millimetres."""

import math

import numpy as np

from boardside.firmware.taught.board import Taught

SMALLEST_PIECE_MM = 19
WIDEST_CELL_MM = 42
"""Beyond this, reading a large board takes too much memory."""
WORTH_RESCALING = 1.1


def choose_wider_cell(board: Taught, measured: Taught) -> float | None:
    """The side of cell that would make the smallest piece wide enough, if that is clearly more than `board`
    has. `measured` is the same board with its pieces, at any scale."""
    # A figure's foot can be tiny, so all that shows of a piece counts.
    areas = (np.median([example.mask.sum() for example in piece.examples]) for piece in measured.pieces)
    smallest = 2 * math.sqrt(min(areas) / math.pi)
    side = min(_side_of_cell(measured) * SMALLEST_PIECE_MM / smallest, WIDEST_CELL_MM)
    return side if side > WORTH_RESCALING * _side_of_cell(board) else None


def _side_of_cell(board: Taught) -> float:
    assert board.portrait is not None
    return math.sqrt(math.prod(board.portrait.cell_mm))
