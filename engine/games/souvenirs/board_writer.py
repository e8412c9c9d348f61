"""A board as a file's text, and the digest that names it."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from engine.board_file import digest, drawn, heading
from engine.errors import BadInput
from engine.games.souvenirs.board import Board, Cell, side_by_side
from engine.games.souvenirs.board_reader import GAP, KIND, LARGEST_MAP, MOST_DOTS, PLAIN, TOKEN

CLOSE_ENOUGH = 0.25
"""Dots that lie this near their cells, as a share of a cell, need no finer map."""


class Dot(NamedTuple):
    """In any unit, with y down."""

    x: float
    y: float
    token: bool


def marks_of(board: Board) -> list[list[str]]:
    """From the top row down."""
    marks = {cell: TOKEN if dot in board.token_dots else PLAIN for dot, cell in board.cells.items()}
    return [[marks.get((x, y), GAP) for x in range(board.columns)] for y in range(board.lines)]


def rules_digest(board: Board) -> str:
    """All of the rules are printed, so this names the print too."""
    return digest(KIND, board.corner, marks_of(board), sorted(board.paths))


def text_of_board(board: Board) -> str:
    lines = [
        "# A board for Vacation Souvenirs. After a change, run: boardside check FILE",
        *heading(KIND, board.title),
        "",
        "# The name of the bottom left cell. Letters run to the right, and numbers upwards.",
        f'corner = "{board.corner}"',
        "#   T  a dot with a token       o  a plain dot       .  no dot",
        *drawn(marks_of(board)),
        "",
    ]
    if board.paths == side_by_side(board.cells):
        lines.append(
            '# A line joins every two dots that are side by side. Add more with extra_lines = ["a1-b2"].'
        )
    else:
        paths = " ".join(f'"{start}-{end}",' for start, end in sorted(board.paths))
        wrapped = textwrap.wrap(paths, 96, break_on_hyphens=False)
        lines += ["# Only these lines join the dots.", "lines = [", *(f"    {line}" for line in wrapped), "]"]
    return "\n".join(lines) + "\n"


def text_of_dots(
    dots: Sequence[tuple[float, float, bool]], joined: Iterable[tuple[int, int]], title: str = ""
) -> tuple[str, list[str]]:
    """The file, and each dot's name. `joined` holds pairs of indices of `dots`."""
    if not 1 <= len(dots) <= MOST_DOTS:
        raise BadInput(f"a board has 1 to {MOST_DOTS} dots, not {len(dots)}")
    if not all(abs(value) < 1e9 for dot in dots for value in dot[:2]):
        raise BadInput("a dot's place must be two ordinary numbers")
    pairs = list(joined)
    if any(a == b or not (0 <= a < len(dots) and 0 <= b < len(dots)) for a, b in pairs):
        raise BadInput("a line joins two different dots of the board")
    cells = _snapped([Dot(*dot) for dot in dots])
    columns, lines = (max(cell[axis] for cell in cells) + 1 for axis in (0, 1))
    names = [f"{chr(ord('a') + x)}{lines - y}" for x, y in cells]
    tokens = frozenset(name for name, dot in zip(names, dots, strict=True) if dot[2])
    paths = frozenset((min(names[a], names[b]), max(names[a], names[b])) for a, b in pairs)
    return text_of_board(
        Board(columns, lines, dict(zip(names, cells, strict=True)), tokens, paths, title)
    ), names


def _snapped(dots: Sequence[Dot]) -> list[Cell]:
    """On the smallest map that the dots sit well on. Failing that, the smallest that parts them."""
    xs, ys = (_shares([dot[axis] for dot in dots]) for axis in (0, 1))
    sizes = sorted(product(range(1, LARGEST_MAP + 1), repeat=2), key=lambda size: (math.prod(size), size))
    trials = []
    for columns, lines in (size for size in sizes if math.prod(size) >= len(dots)):
        spots = [(x * (columns - 1), y * (lines - 1)) for x, y in zip(xs, ys, strict=True)]
        cells = [(round(x), round(y)) for x, y in spots]
        flat = (columns == 1 and any(xs)) or (lines == 1 and any(ys))
        if not flat and len(set(cells)) == len(dots):
            if max(map(math.dist, spots, cells)) <= CLOSE_ENOUGH:
                return cells
            trials.append(cells)
    spots = [(x * (LARGEST_MAP - 1), y * (LARGEST_MAP - 1)) for x, y in zip(xs, ys, strict=True)]
    return trials[0] if trials else _crowded(spots)


def _shares(values: Sequence[float]) -> list[float]:
    least, span = min(values), max(values) - min(values)
    return [(value - least) / span if span else 0.0 for value in values]


def _crowded(spots: Sequence[tuple[float, float]]) -> list[Cell]:
    """Each takes the nearest free cell."""
    free, cells = [(x, y) for x in range(LARGEST_MAP) for y in range(LARGEST_MAP)], []
    for spot in spots:
        cells.append(min((math.dist(spot, cell), cell) for cell in free)[1])
        free.remove(cells[-1])
    return cells
