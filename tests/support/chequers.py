"""A family's own draughts board, with no markers, as the simulator's camera sees it."""

from dataclasses import replace
from functools import cache

from benchmarks.cupboard import SHOT, Chequers
from boardside.firmware import teach
from boardside.firmware.games import game_named
from boardside.firmware.own_boards.board import OwnBoard
from tests.support.paths import ROOT

BOARD, PACK = Chequers(), game_named("draughts")
FILE_TEXT = 'format = 1\ngame = "draughts"\n'
SET_UP = PACK.rules.full_set_up.to_json()
TAUGHT_FILE = ROOT / "tests" / "data" / "taught" / "format-3.taught"


def picture(pieces, board=BOARD, **changes):
    """`changes` are to the `Shot`."""
    return board.photograph(pieces, replace(SHOT, **changes))


def marked(board=BOARD):
    """The lesson, before any piece is shown."""
    return teach.with_grid(teach.begin(picture({}, board)), board.corners_in(), board.cells)


@cache
def own_board():
    return OwnBoard(PACK, teach.Taught.from_bytes(TAUGHT_FILE.read_bytes()), FILE_TEXT)
