"""A board as a file's text, and the digests that name it."""

import json
from collections.abc import Mapping, Sequence

from boardside.engine.board_file import digest, format_heading, format_map
from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.board_reader import (
    EQUATOR,
    FREE_CARDS,
    ISLAND,
    KIND,
    SAFE_ICEBERG,
    WATER,
)
from boardside.engine.games.migration.pieces import DECKS, FREE, colour_of
from boardside.engine.match import Value

KEY = (
    "# North is at the top. A team's name is its cabana on the top row and its colony on the bottom row.",
    "#   .  open water, or nobody's cell    =  the equator    ISLE, BERG  safe islands and safe icebergs",
    "#   B1, O1  the squares of the blue and the orange ship",
)


def marks_of(board: Board) -> list[list[str]]:
    """The map's marks, from the top row down."""
    marks = {
        **{home: colour_of(home) for home in board.homes},
        **{board.grid[column, board.equator]: EQUATOR for column in range(board.columns)},
        **dict.fromkeys(board.islands, ISLAND),
        **dict.fromkeys(board.icebergs, SAFE_ICEBERG),
        **{at: f"{deck[0].upper()}{card}" for deck in DECKS for card, at in board.stops[deck].items()},
    }
    return [
        [marks.get(board.grid.get((column, row), ""), WATER) for column in range(board.columns)]
        for row in range(board.rows, 0, -1)
    ]


def print_digest(board: Board) -> str:
    """A hash of what is printed: the map, without the decks."""
    return digest(KIND, marks_of(board))


def rules_digest(board: Board) -> str:
    """A hash of all that affects play: the map and the decks."""
    return digest(KIND, marks_of(board), [board.decks[deck] for deck in DECKS])


def text_of_board(board: Board) -> str:
    return _format_file(marks_of(board), board.title, board.decks)


def text_of_marks(rows: Sequence[Sequence[str]], title: str = "") -> str:
    """The file for a map, given from the top row down.

    Each deck has a card for each of its numbered squares, and two Free cards.
    """
    decks: dict[str, Sequence[Value]] = {}
    for deck in DECKS:
        marks = (mark for row in rows for mark in row if mark[:1].lower() == deck[0])
        numbers = {int(mark[1:]) for mark in marks if mark[1:].isdecimal() and len(mark) <= 3}
        decks[deck] = [*sorted(numbers), *[FREE] * FREE_CARDS]
    return _format_file(rows, title, decks)


def _format_file(rows: Sequence[Sequence[str]], title: str, decks: Mapping[str, Sequence[Value]]) -> str:
    lines = [
        "# A board for Vacation Migration. After a change, run: boardside check FILE",
        *format_heading(KIND, title),
        "",
        *KEY,
        *format_map(rows),
        "",
        '# A number sends the ship to its square, and "free" keeps it in its harbour. Cards may repeat.',
        "[decks]",
        *(f"{deck} = {json.dumps(decks[deck])}" for deck in DECKS),
    ]
    return "\n".join(lines) + "\n"
