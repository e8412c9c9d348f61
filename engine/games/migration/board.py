"""The board as data: its grid, zones, safe squares, numbered squares and decks (M2, M3)."""

import string
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources

from engine.board_file import read_board_file
from engine.errors import BadInput, quoted
from engine.game import Value
from engine.games.migration.pieces import DECKS, FREE, TEAMS, cabana, colony

Cell = tuple[int, int]
"""A column counted from 0 in the west, and a row counted from 1 in the south."""


def square(column: int, row: int) -> str:
    return f"{string.ascii_lowercase[column]}{row}"


@dataclass(frozen=True, eq=False)
class Board:
    columns: int
    rows: int
    equator: int
    grid: Mapping[Cell, str]
    """The place on every cell; a colony or cabana covers more than one."""
    icebergs: frozenset[str]
    islands: frozenset[str]
    stops: Mapping[str, Mapping[Value, str]]
    """For each deck, the square that each numbered card names."""
    decks: Mapping[str, tuple[Value, ...]]

    @cached_property
    def cells(self) -> Mapping[str, tuple[Cell, ...]]:
        """The cells of every place, from west to east."""
        cells: dict[str, tuple[Cell, ...]] = {}
        for cell, place in sorted(self.grid.items()):
            cells[place] = (*cells.get(place, ()), cell)
        return cells

    @cached_property
    def homes(self) -> frozenset[str]:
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
        teams = [team for team in TEAMS if cabana(team) in self.cells]
        return {team: {place: self.distance(place, cabana(team)) for place in self.cells} for team in teams}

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
        """M7."""
        return place in self.icebergs or place in self.islands or self.is_home(place)

    def is_afloat(self, place: str) -> bool:
        """Whether a party here rides its iceberg (M21)."""
        return place in self.south and place not in self.icebergs

    def distance(self, start: str, end: str) -> int:
        """Columns plus rows, between the nearest cells of two places."""
        return min(abs(c - x) + abs(r - y) for c, r in self.cells[start] for x, y in self.cells[end])


def parse_board(text: str) -> Board:
    data, lines = read_board_file(text)
    marks = {(c, len(lines) - r): mark for r, line in enumerate(lines) for c, mark in enumerate(line)}
    equators = [len(lines) - r for r, line in enumerate(lines) if set(line) == {"="}]
    if len(equators) != 1:
        raise BadInput("the board's map needs exactly one equator, a row of '='")

    def marked(wanted: str) -> list[str]:
        return [square(*cell) for cell, mark in marks.items() if mark == wanted]

    decks = {deck: tuple(data.get("decks", {}).get(deck, ())) for deck in DECKS}
    stops: dict[str, dict[Value, str]] = {deck: {} for deck in DECKS}
    for deck, cards in decks.items():
        if not cards:
            raise BadInput(f"the board has no {deck} deck")
        for card in (card for card in cards if card != FREE):
            squares = marked(f"{deck[0].upper()}{card}")
            if len(squares) != 1:
                raise BadInput(f"{deck} card {quoted(card)} needs exactly one square on the map")
            stops[deck][card] = squares[0]
    grid = {cell: _place(cell, mark, len(lines)) for cell, mark in marks.items()}
    safe = frozenset(marked("BERG")), frozenset(marked("ISLE"))
    return Board(len(lines[0]), len(lines), equators[0], grid, *safe, stops, decks)


def _place(cell: Cell, mark: str, rows: int) -> str:
    if cell[1] not in (1, rows):
        return square(*cell)
    if mark not in TEAMS:
        raise BadInput(f"{square(*cell)} must name a team, not {quoted(mark)}")
    return colony(mark) if cell[1] == 1 else cabana(mark)


@cache
def built_in_board() -> Board:
    return parse_board(resources.files(__package__).joinpath("board.toml").read_text(encoding="utf-8"))
