"""The dots and the lines between them, and where a roll can lead (S6, S16)."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from boardside.engine.match import FACES

Cell = tuple[int, int]
"""A column and a line of the map, from 0 at the top left."""
Path = tuple[str, str]
"""The two dots that a line joins, sorted."""


@dataclass(frozen=True, eq=False)
class Board:
    """A board of Vacation Souvenirs. `columns` and `lines` are the size of its map."""

    columns: int
    lines: int
    cells: Mapping[str, Cell]
    token_dots: frozenset[str]
    paths: frozenset[Path]
    title: str = ""

    @cached_property
    def neighbours(self) -> Mapping[str, tuple[str, ...]]:
        return {
            dot: tuple(other for other in self.cells if (min(dot, other), max(dot, other)) in self.paths)
            for dot in self.cells
        }

    @cached_property
    def steps(self) -> Mapping[str, Mapping[str, int]]:
        """From each dot, the fewest steps to every dot that the lines lead to."""
        found = {}
        for start in self.cells:
            steps, reached = {start: 0}, [start]
            for dot in reached:
                for other in (other for other in self.neighbours[dot] if other not in steps):
                    steps[other] = steps[dot] + 1
                    reached.append(other)
            found[start] = steps
        return found

    @property
    def corner(self) -> str:
        """The name of the bottom left cell."""
        return self.name_of(0, self.lines - 1)

    def name_of(self, column: int, line: int) -> str:
        """A cell's name, whether or not it has a dot."""
        dot, (x, y) = next(iter(self.cells.items()))
        return f"{chr(ord(dot[0]) + column - x)}{int(dot[1:]) + y - line}"

    def distance(self, start: str, end: str) -> int:
        return self.steps[start][end]

    def landings(self, start: str, roll: int, fast: bool, occupied: Collection[str]) -> list[str]:
        """The free dots on which a roll can end. If `fast`, it need not be used in full."""
        ends = _route_ends(self, start)
        return sorted(set().union(*ends[1 if fast else roll : roll + 1]).difference(occupied))


def side_by_side(cells: Mapping[str, Cell]) -> frozenset[Path]:
    """The default paths: one between every two dots that are next to each other in a row or column."""
    dots = {cell: dot for dot, cell in cells.items()}
    pairs = ((dot, dots.get(to)) for dot, (x, y) in cells.items() for to in ((x + 1, y), (x, y + 1)))
    return frozenset((min(dot, other), max(dot, other)) for dot, other in pairs if other)


@lru_cache(maxsize=256)
def _route_ends(board: Board, start: str) -> list[set[str]]:
    """Where a route of each length, from 0, can end. Routes over the same dots to one end count as one."""
    bits = {dot: 1 << n for n, dot in enumerate(board.cells)}
    routes, ends = {(start, bits[start])}, [{start}]
    for _ in FACES[:-1]:
        steps = ((to, used) for dot, used in routes for to in board.neighbours[dot] if not used & bits[to])
        routes = {(to, used | bits[to]) for to, used in steps}
        ends.append({dot for dot, _ in routes})
    # The last step is most of the work, and is barred only by a dot that every route has used.
    barred = dict.fromkeys(ends[-1], -1)
    for dot, used in routes:
        barred[dot] &= used
    return [*ends, {to for dot in barred for to in board.neighbours[dot] if not barred[dot] & bits[to]}]
