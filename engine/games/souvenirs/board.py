"""The dots and the lines between them, and where a roll can lead (S6, S16)."""

import re
import string
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib import resources

from engine.board_file import read_board_file
from engine.errors import BadInput, quoted
from engine.game import FACES
from engine.games.souvenirs.pieces import NUMBERS, ZONE_SIZE


@dataclass(frozen=True, eq=False)
class Board:
    columns: int
    lines: int
    cells: Mapping[str, tuple[int, int]]
    """Each dot's column and line of the map, from 0 at the top left."""
    token_dots: frozenset[str]

    @cached_property
    def neighbours(self) -> Mapping[str, tuple[str, ...]]:
        return {
            dot: tuple(other for other in self.cells if self.distance(dot, other) == 1) for dot in self.cells
        }

    def distance(self, start: str, end: str) -> int:
        (x, y), (to_x, to_y) = self.cells[start], self.cells[end]
        return abs(x - to_x) + abs(y - to_y)

    def landings(self, start: str, roll: int, fast: bool, occupied: Collection[str]) -> list[str]:
        ends = _ends(self, start)
        return sorted(set().union(*ends[1 if fast else roll : roll + 1]).difference(occupied))


@lru_cache(maxsize=256)
def _ends(board: Board, start: str) -> list[set[str]]:
    """Where a route of each length, from 0, can end."""
    routes, ends = list[tuple[str, ...]]([(start,)]), [{start}]
    for _ in FACES:
        routes = [
            (*route, dot) for route in routes for dot in board.neighbours[route[-1]] if dot not in route
        ]
        ends.append({route[-1] for route in routes})
    return ends


def parse_board(text: str) -> Board:
    data, lines = read_board_file(text)
    corner = re.fullmatch(r"([a-z])([0-9]{1,2})", str(data.get("corner")))
    if corner is None or string.ascii_lowercase.index(corner[1]) + len(lines[0]) > len(
        string.ascii_lowercase
    ):
        raise BadInput(f"the board's corner must be a name such as b4, not {quoted(data.get('corner'))}")
    marks = {
        f"{chr(ord(corner[1]) + x)}{int(corner[2]) + len(lines) - 1 - y}": ((x, y), mark)
        for y, line in enumerate(lines)
        for x, mark in enumerate(line)
    }
    token_dots = frozenset(dot for dot, (_, mark) in marks.items() if mark == "T")
    if {mark for _, mark in marks.values()} - {"T", "o"} or len(token_dots) != ZONE_SIZE * len(NUMBERS):
        raise BadInput(f"the board's map needs {ZONE_SIZE * len(NUMBERS)} dots 'T', and the rest 'o'")
    return Board(len(lines[0]), len(lines), {dot: cell for dot, (cell, _) in marks.items()}, token_dots)


@cache
def built_in_board() -> Board:
    return parse_board(resources.files(__package__).joinpath("board.toml").read_text(encoding="utf-8"))
