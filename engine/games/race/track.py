"""Where a race goes: each player's route, and where its places lie on a grid."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

from boardside.engine.errors import BadInput, short_repr

COLOURS = ("red", "yellow", "green", "blue", "black", "purple")
ROWS, SPIRAL = SHAPES = ("rows", "spiral")
HOME = "home"
WIDEST_GRID = 18

Cell = tuple[int, int]
"""A column and a row, from 0 at the bottom left."""
Route = tuple[str | None, ...]
"""A player's places in order. The first is where pieces wait: the yard, or `None` for off the board."""


@dataclass(frozen=True, eq=False)
class Track:
    """The places of a race, and each player's way through them."""

    routes: Mapping[str, Route]
    """By player, in the order of play."""
    cells: Mapping[str, tuple[Cell, ...]]
    shape: str = ""
    """One of `SHAPES` for a numbered track. It is empty if the players have routes of their own."""
    home_squares: int = 1
    """How many places at the end of a route are home. One holds every piece, and more hold one each."""

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.routes)

    @property
    def distinct(self) -> tuple[str, ...]:
        """One player for each different route."""
        return self.players[:1] if self.is_numbered else self.players

    @property
    def is_numbered(self) -> bool:
        """Whether everybody shares the squares from 1 up, and starts off the board."""
        return bool(self.shape)

    @cached_property
    def size(self) -> tuple[int, int]:
        """The grid's columns and rows."""
        columns, rows = zip(*(cell for cells in self.cells.values() for cell in cells), strict=True)
        return max(columns) + 1, max(rows) + 1

    @cached_property
    def steps(self) -> Mapping[str, Mapping[str | None, int]]:
        """For each player, how far along their route each of its places is."""
        return {player: {at: n for n, at in enumerate(route)} for player, route in self.routes.items()}

    @cached_property
    def shared(self) -> frozenset[str]:
        """The places on which two players' pieces can meet before the finish."""
        return frozenset(
            place
            for place in self.cells
            if sum(place in route[: -self.home_squares] for route in self.routes.values()) > 1
        )

    def last_step(self, player: str) -> int:
        return len(self.routes[player]) - 1

    def is_home(self, player: str, step: int) -> bool:
        return step > self.last_step(player) - self.home_squares


def counter(player: str) -> str:
    return f"counter:{player}"


def yard(player: str) -> str:
    return f"yard:{player}"


def owner_of(name: str) -> str:
    """The player whose counter or yard this is."""
    return name.rpartition(":")[2]


def usual_columns(squares: int) -> int:
    """The width of the squarest grid that holds a numbered track."""
    return math.ceil(math.sqrt(squares))


def number_track(players: Sequence[str], squares: int, shape: str, columns: int) -> Track:
    """A track of numbered squares that starts at the bottom left."""
    way = (_wind_in_rows if shape == ROWS else _wind_inwards)(columns, math.ceil(squares / columns))
    cells = {str(number): (cell,) for number, cell in zip(range(1, squares + 1), way, strict=False)}
    return Track(dict.fromkeys(players, (None, *cells)), cells, shape)


def _wind_in_rows(columns: int, rows: int) -> Iterator[Cell]:
    """To the right, and back along the next row."""
    return ((columns - 1 - n if row % 2 else n, row) for row in range(rows) for n in range(columns))


def _wind_inwards(columns: int, rows: int) -> Iterator[Cell]:
    """To the right, and then anticlockwise to the middle."""
    free, (column, row), (east, north) = set(product(range(columns), range(rows))), (0, 0), (1, 0)
    while free:
        yield column, row
        free.remove((column, row))
        if (column + east, row + north) not in free:
            east, north = -north, east
        column, row = column + east, row + north


def route_track(
    players: Sequence[str],
    runs: Sequence[Sequence[Cell]],
    yards: Sequence[Sequence[Cell]],
    home: Sequence[Cell],
    home_squares: int,
    most_places: int,
) -> Track:
    """A track on which each player has a yard, and a run of cells. Raises `BadInput`."""
    cells = {yard(player): tuple(area) for player, area in zip(players, yards, strict=True)}
    cells |= {name_cell(cell): (cell,) for run in runs for cell in run if cell not in home}
    cells |= {HOME: tuple(home)} if home else {}
    if len(cells) > most_places:
        raise BadInput(f"a board has at most {most_places} places, not {len(cells)}")
    cell, uses = Counter(cell for own in cells.values() for cell in own).most_common(1)[0]
    if uses > 1:
        raise BadInput(f"{name_cell(cell)} is in a yard, so nothing else can have it")
    routes = {}
    for player, run in zip(players, runs, strict=True):
        routes[player] = route = (yard(player), *(HOME if cell in home else name_cell(cell) for cell in run))
        place, uses = Counter(route).most_common(1)[0]
        if uses > 1:
            raise BadInput(f"{player} comes to {place} twice")
        if home and (route[-1] != HOME or home_squares > 1):
            raise BadInput(f"{player} must end in the home, which is one square")
        if len(run) <= home_squares:
            raise BadInput(f"{player} has no square before home")
    return Track(routes, cells, home_squares=home_squares)


def name_cell(cell: Cell) -> str:
    return f"{chr(ord('a') + cell[0])}{cell[1] + 1}"


def _parse_cells(text: str) -> list[Cell]:
    """The cells that a text such as "a1-d4" names. Raises `BadInput`."""
    cells = []
    for name in text.lower().split("-"):
        found = re.fullmatch(r"([a-z])([1-9][0-9]?)", name.strip())
        cell = (ord(found[1]) - ord("a"), int(found[2]) - 1) if found else (WIDEST_GRID, 0)
        if max(cell) >= WIDEST_GRID:
            last = name_cell((WIDEST_GRID - 1, WIDEST_GRID - 1))
            raise BadInput(f"no such square: {short_repr(name.strip())}; they go from a1 to {last}")
        cells.append(cell)
    return cells


def parse_area(text: str) -> tuple[Cell, ...]:
    """The cells of a rectangle, given by two opposite corners or as one cell. Raises `BadInput`."""
    if len(corners := _parse_cells(text)) > 2:
        raise BadInput(f'give two opposite corners, as in "a1-d4", not {short_repr(text)}')
    columns, rows = (range(min(each), max(each) + 1) for each in zip(*corners, strict=True))
    return tuple(product(columns, rows))


def parse_run(text: str) -> list[Cell]:
    """Every cell of a route that is given by its bends, as in "e1-e5-a5". Raises `BadInput`."""
    bends = _parse_cells(text)
    cells = bends[:1]
    for start, end in pairwise(bends):
        east, north = end[0] - start[0], end[1] - start[1]
        length = max(abs(east), abs(north))
        if not length or {abs(east), abs(north)} - {0, length}:
            raise BadInput(f"{name_cell(start)}-{name_cell(end)} is no row, column or diagonal")
        cells += [
            (start[0] + n * east // length, start[1] + n * north // length) for n in range(1, length + 1)
        ]
    return cells
