"""A board as a file's text, and the digest that names it."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from boardside.engine.board_file import digest, format_heading, format_map
from boardside.engine.errors import BadInput, Cause
from boardside.engine.games.souvenirs.board import Board, Cell, side_by_side
from boardside.engine.games.souvenirs.board_reader import GAP, KIND, LARGEST_MAP, MOST_DOTS, PLAIN, TOKEN

ON_A_GRID, NEAR = 0.3, 0.72
"""How far a dot may be moved, in cells: for the dots to count as on a grid, and as near one."""
STRETCH = 1.25
"""The most that fitting dots to a nearby grid may stretch the board one way."""


class Dot(NamedTuple):
    """A dot's place in any unit, with y down, and whether it holds a token."""

    x: float
    y: float
    token: bool


def marks_of(board: Board) -> list[list[str]]:
    """The map's marks, from the top row down."""
    marks = {cell: TOKEN if dot in board.token_dots else PLAIN for dot, cell in board.cells.items()}
    return [[marks.get((x, y), GAP) for x in range(board.columns)] for y in range(board.lines)]


def rules_digest(board: Board) -> str:
    """A hash of all that affects play. All of that is printed, so it identifies the print too."""
    return digest(KIND, board.corner, marks_of(board), sorted(board.paths))


def text_of_board(board: Board) -> str:
    lines = [
        "# A board for Vacation Souvenirs. After a change, run: boardside check FILE",
        *format_heading(KIND, board.title),
        "",
        "# The name of the bottom left cell. Letters run to the right, and numbers upwards.",
        f'corner = "{board.corner}"',
        "#   T  a dot with a token       o  a plain dot       .  no dot",
        *format_map(marks_of(board)),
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
    """The file for freely placed dots, and each dot's name. `joined` holds pairs of indices of `dots`."""
    if not 1 <= len(dots) <= MOST_DOTS:
        text = f"a board has 1 to {MOST_DOTS} dots, not {len(dots)}"
        raise BadInput(Cause.of("many-dots" if dots else "no-dots", text, most=MOST_DOTS, count=len(dots)))
    if not all(abs(value) < 1e9 for dot in dots for value in dot[:2]):
        raise BadInput("a dot's place must be two ordinary numbers")
    pairs = list(joined)
    if any(a == b or not (0 <= a < len(dots) and 0 <= b < len(dots)) for a, b in pairs):
        raise BadInput("a line joins two different dots of the board")
    cells = _snap_to_grid([Dot(*dot) for dot in dots])
    columns, lines = (max(cell[axis] for cell in cells) + 1 for axis in (0, 1))
    names = [f"{chr(ord('a') + x)}{lines - y}" for x, y in cells]
    tokens = frozenset(name for name, dot in zip(names, dots, strict=True) if dot[2])
    paths = frozenset((min(names[a], names[b]), max(names[a], names[b])) for a, b in pairs)
    board = Board(columns, lines, dict(zip(names, cells, strict=True)), tokens, paths, title)
    return text_of_board(board), names


def _snap_to_grid(dots: Sequence[Dot]) -> list[Cell]:
    """A cell for each dot: on the grid that they already form, or else the smallest that nearly fits."""
    (xs, width), (ys, height) = (_normalise([dot[axis] for dot in dots]) for axis in (0, 1))
    sizes = sorted(product(range(1, LARGEST_MAP + 1), repeat=2), key=lambda size: (math.prod(size), size))
    near: list[list[Cell]] = []
    for columns, lines in (size for size in sizes if math.prod(size) >= len(dots)):
        spots = [(x * (columns - 1), y * (lines - 1)) for x, y in zip(xs, ys, strict=True)]
        cells = _assign_cells(spots, columns, lines)
        moved = max(map(math.dist, spots, cells))
        flat = (columns == 1 and width) or (lines == 1 and height)
        if moved <= ON_A_GRID and not flat:
            return cells
        pitches = sorted((width * (lines - 1), height * (columns - 1)))
        if moved <= NEAR and not flat and pitches[1] <= STRETCH * pitches[0]:
            near.append(cells)
    return near[0] if near else cells


def _normalise(values: Sequence[float]) -> tuple[list[float], float]:
    """The values scaled to run from 0 to 1, and their span."""
    least, span = min(values), max(values) - min(values)
    return [(value - least) / span if span else 0.0 for value in values], span


def _assign_cells(spots: Sequence[tuple[float, float]], columns: int, lines: int) -> list[Cell]:
    """Give each spot in turn the nearest free cell."""
    free, cells = [(x, y) for x in range(columns) for y in range(lines)], []
    for spot in spots:
        cells.append(min(free, key=partial(math.dist, spot)))
        free.remove(cells[-1])
    left, top = (min(cell[axis] for cell in cells) for axis in (0, 1))
    return [(x - left, y - top) for x, y in cells]
