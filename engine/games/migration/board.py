"""The board as data: its grid, zones, safe squares, numbered squares and decks (M2, M3)."""

import string
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from boardside.engine.games.migration.pieces import TEAMS, cabana
from boardside.engine.match import Value

Cell = tuple[int, int]
"""A column counted from 0 in the west, and a row counted from 1 in the south."""


def square(column: int, row: int) -> str:
    """The name of a cell, such as `c4`."""
    return f"{string.ascii_lowercase[column]}{row}"


@dataclass(frozen=True, eq=False)
class Board:
    """A board of Vacation Migration. `equator` is the number of that row."""

    columns: int
    rows: int
    equator: int
    grid: Mapping[Cell, str]
    """The place on every cell; a colony or cabana may cover several. Cells that are nobody's are left out."""
    icebergs: frozenset[str]
    islands: frozenset[str]
    stops: Mapping[str, Mapping[Value, str]]
    """For each deck, the square that has each number."""
    decks: Mapping[str, tuple[Value, ...]]
    title: str = ""

    @cached_property
    def teams(self) -> tuple[str, ...]:
        """The teams that have homes on this board, in the order of play."""
        return tuple(team for team in TEAMS if cabana(team) in self.cells)

    @cached_property
    def cells(self) -> Mapping[str, tuple[Cell, ...]]:
        """The cells of every place, from west to east."""
        cells: dict[str, tuple[Cell, ...]] = {}
        for cell, place in sorted(self.grid.items()):
            cells[place] = (*cells.get(place, ()), cell)
        return cells

    @cached_property
    def homes(self) -> frozenset[str]:
        """Every colony and cabana."""
        return frozenset(place for place in self.cells if self.row(place) in (1, self.rows))

    @cached_property
    def south(self) -> frozenset[str]:
        return frozenset(place for place in self.cells if 1 < self.row(place) < self.equator)

    @cached_property
    def north(self) -> frozenset[str]:
        return frozenset(place for place in self.cells if self.equator < self.row(place) < self.rows)

    @cached_property
    def order(self) -> Mapping[str, int]:
        """Each place's rank: the southernmost row first, and west to east within a row (M16)."""
        return {place: self.row(place) * self.columns + self.column(place) for place in self.cells}

    @cached_property
    def steps_home(self) -> Mapping[str, Mapping[str, int]]:
        """For each team, the steps from every place to its cabana."""
        return {
            team: {place: self.distance(place, cabana(team)) for place in self.cells} for team in self.teams
        }

    def row(self, place: str) -> int:
        return self.cells[place][0][1]

    def column(self, place: str) -> int:
        return self.cells[place][0][0]

    def is_home(self, place: str) -> bool:
        return place in self.homes

    def is_south(self, place: str) -> bool:
        return place in self.south

    def is_north(self, place: str) -> bool:
        return place in self.north

    def is_safe(self, place: str) -> bool:
        """Whether the ships and the shark leave a party here alone (M7)."""
        return place in self.icebergs or place in self.islands or self.is_home(place)

    def is_afloat(self, place: str) -> bool:
        """Whether a party here rides its iceberg (M21)."""
        return place in self.south and place not in self.icebergs

    def distance(self, start: str, end: str) -> int:
        """Columns plus rows, between the nearest cells of two places."""
        return min(abs(c - x) + abs(r - y) for c, r in self.cells[start] for x, y in self.cells[end])
