"""Where steps can lead (M18). Routes pass through every piece, so they depend on the board alone."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from boardside.engine.games.migration.pieces import cabana
from boardside.engine.games.migration.rules import Rules
from boardside.engine.match import FACES


@lru_cache(maxsize=1024)
def routes(rules: Rules, team: str, start: str) -> frozenset[tuple[str, int]]:
    """Each place where a route of up to one die can end, with each length that it can have.

    A route ends on the equator or in the cabana. The shark only matters on the equator: see `line_ups`.
    """
    onward, walks = _neighbours(rules, team), list[tuple[str, ...]]([(start,)])
    found: set[tuple[str, int]] = set()
    for length in range(1, max(FACES) + 1):
        walks = [(*walk, place) for walk in walks for place in onward[walk[-1]] if place not in walk]
        found.update((walk[-1], length) for walk in walks)
    return frozenset(found)


@lru_cache(maxsize=1024)
def reach(rules: Rules, team: str, start: str) -> tuple[tuple[str, ...], ...]:
    """The ends of `routes` by their length, from 0."""
    found = sorted({(start, 0), *routes(rules, team, start)})
    return tuple(tuple(end for end, steps in found if steps == length) for length in range(max(FACES) + 1))


@lru_cache(maxsize=16)
def _neighbours(rules: Rules, team: str) -> Mapping[str, tuple[str, ...]]:
    """For each place, where one step can lead. A route goes no further than the equator or a cabana."""
    board = rules.board
    return {
        place: () if board.row(place) in (board.equator, board.rows) else tuple(_steps(rules, team, place))
        for place in board.cells
    }


def _steps(rules: Rules, team: str, place: str) -> Iterator[str]:
    board = rules.board
    for column, row in board.cells[place]:
        yield from (
            board.grid[c, row] for c in (column - 1, column + 1) if row > 1 and (c, row) in board.grid
        )
        ahead = board.grid.get((column, row + 1))
        if ahead and (row + 1 < board.rows or ahead == cabana(team)):
            yield ahead
        if rules.swim_any_way and row - 1 > board.equator:
            yield board.grid[column, row - 1]
