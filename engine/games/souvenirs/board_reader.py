"""Reading a board file, and finding every mistake in it."""

import re
import string
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import resources
from itertools import pairwise

from boardside.engine.board_file import BoardFile, Row, suggest_word
from boardside.engine.errors import Cause, short_repr
from boardside.engine.games.souvenirs.board import Board, Cell, Path, side_by_side
from boardside.engine.games.souvenirs.pieces import NUMBERS, ZONE_SIZE

KIND = "souvenirs"
TOKEN, PLAIN, GAP = "T", "o", "."
LARGEST_MAP = 12
TOKEN_DOTS, MOST_DOTS = ZONE_SIZE * len(NUMBERS), 60
MOST_LINES_AT_A_DOT = 8
"""This bounds the search for routes."""
LARGEST_ROW = 99


def parse_board(text: str) -> Board:
    file = BoardFile(text)
    file.game([KIND])
    return board_of(file)


def board_of(file: BoardFile) -> Board:
    """The board that a file describes. Raises `BadBoard`."""
    file.allow(["corner", "lines", "extra_lines"])
    title, rows = file.title(), [Row(line, list("".join(marks))) for line, marks in file.rows()]
    corner = _read_corner(file, rows) if rows and _check_size(file, rows) else None
    if corner is None:
        file.raise_if_mistakes()
    column, row = corner or (0, 1)
    dots = {
        f"{chr(ord('a') + column + x)}{row + len(rows) - 1 - y}": ((x, y), mark.upper() == TOKEN)
        for y, (_, marks) in enumerate(rows)
        for x, mark in enumerate(marks)
        if mark != GAP
    }
    cells = {dot: cell for dot, (cell, _) in dots.items()}
    tokens = frozenset(dot for dot, (_, token) in dots.items() if token)
    if _check_marks(file, rows) and len(tokens) != TOKEN_DOTS:
        text = f"the map needs exactly {TOKEN_DOTS} token dots (T), not {len(tokens)}"
        file.add_mistake(
            file.line("map"), Cause.of("token-count", text, needed=TOKEN_DOTS, count=len(tokens))
        )
    if len(dots) > MOST_DOTS:
        file.add_mistake(file.line("map"), f"a map has at most {MOST_DOTS} dots, not {len(dots)}")
    if not dots:
        file.raise_if_mistakes()

    known = len(file.mistakes)
    paths = side_by_side(cells) if file.value("lines") is None else _read_paths(file, "lines", cells)
    paths |= _read_paths(file, "extra_lines", cells)
    left, top = (min(cell[axis] for cell in cells.values()) for axis in (0, 1))
    trimmed = {dot: (x - left, y - top) for dot, (x, y) in cells.items()}
    columns, lines = (max(cell[axis] for cell in trimmed.values()) + 1 for axis in (0, 1))
    board = Board(columns, lines, trimmed, tokens, paths, title)
    if len(file.mistakes) == known:
        _check_paths(file, board, {dot: rows[y].line for dot, (_, y) in cells.items()})
    file.raise_if_mistakes()
    return board


def _check_size(file: BoardFile, rows: Sequence[Row]) -> bool:
    """Check the map's size. Returns whether it is worth reading further."""
    columns = file.width(rows)
    if max(columns, len(rows)) > LARGEST_MAP:
        size = f"{LARGEST_MAP} columns and {LARGEST_MAP} rows, not {columns} and {len(rows)}"
        file.add_mistake(file.line("map"), f"a map has at most {size}")
    return max(len(rows), *(len(row.marks) for row in rows)) <= len(string.ascii_lowercase)


def _check_marks(file: BoardFile, rows: Sequence[Row]) -> bool:
    """Note each unknown mark as a mistake. Returns whether there are none."""
    odd = [(line, mark) for line, marks in rows for mark in marks if mark not in "TtOo."]
    for line, mark in odd:
        fix = (
            "did you mean the letter 'o'?" if mark == "0" else "write T, o or . and list lines in lines = []"
        )
        file.add_mistake(line, f"no such mark: {short_repr(mark)}; {fix}")
    return not odd


def _read_corner(file: BoardFile, rows: Sequence[Row]) -> tuple[int, int] | None:
    """The column and the row that name the map's bottom left cell."""
    given = file.value("corner")
    name = re.fullmatch(r"([a-z])([1-9][0-9]?)", "a1" if given is None else str(given).strip().lower())
    if name is None:
        file.add_mistake(file.line("corner"), f'the corner is a name such as "b4", not {short_repr(given)}')
        return None
    column, row = ord(name[1]) - ord("a"), int(name[2])
    if (
        column + max(len(marks) for _, marks in rows) > len(string.ascii_lowercase)
        or row + len(rows) - 1 > LARGEST_ROW
    ):
        file.add_mistake(
            file.line("corner"), f"from {name[0]} the map runs past column z or row {LARGEST_ROW}"
        )
        return None
    return column, row


def _read_paths(file: BoardFile, key: str, cells: Mapping[str, Cell]) -> frozenset[Path]:
    """The paths that a key lists, such as `a1-b2`."""
    given, paths = file.value(key), set[Path]()
    if not isinstance(given, list | None):
        file.add_mistake(file.line(key), f'write {key} = ["a1-b2", "b2-c2-c3"]')
    entries = given if isinstance(given, list) else ()
    for text in dict.fromkeys(" ".join(map(str, e)) if isinstance(e, list) else str(e) for e in entries):
        dots = re.findall(r"[^\s,\u2013\u2014-]+", text.lower())
        unknown = [dot for dot in dict.fromkeys(dots) if dot not in cells]
        for dot in unknown:
            fix = suggest_word(dot, cells, "the map has no T or o there")
            file.add_mistake(file.line(key, text), f"no such dot: {short_repr(dot)}; {fix}")
        if not unknown and (len(dots) < 2 or any(start == end for start, end in pairwise(dots))):
            file.add_mistake(
                file.line(key, text), f'a line joins different dots, as in "a1-b2", not {short_repr(text)}'
            )
        elif not unknown:
            paths.update((min(pair), max(pair)) for pair in pairwise(dots))
    return frozenset(paths)


def _check_paths(file: BoardFile, board: Board, lines: Mapping[str, int]) -> None:
    """Check that no dot has too many paths, and that all dots are connected.

    That is enough for any token to be reached, by rolls of 1 and by passing over other travellers.
    """
    for dot, count in Counter(dot for path in sorted(board.paths) for dot in path).items():
        if count > MOST_LINES_AT_A_DOT:
            text = f"{count} lines meet at {dot}, and {MOST_LINES_AT_A_DOT} is the most"
            file.add_mistake(lines[dot], Cause.of("many-lines", text, place=dot, most=MOST_LINES_AT_A_DOT))
    parts = list(dict.fromkeys(frozenset(steps) for steps in board.steps.values()))
    main = max(parts, key=len)
    for part in (part for part in parts if part != main):
        dots = [dot for dot in board.cells if dot in part]
        more = f" and {len(dots) - 3} more" * (len(dots) > 3)
        text = f"no line leads to {', '.join(dots[:3])}{more} from {min(main)}; add one"
        file.add_mistake(lines[dots[0]], Cause.of("cut-off", text, place=dots[0], other=min(main)))


@cache
def built_in_board() -> Board:
    return parse_board(resources.files(__package__).joinpath("board.toml").read_text(encoding="utf-8"))
