"""Where steps can lead (M18). Routes pass through every piece, so they depend on the board alone."""

from collections.abc import Iterator
from functools import lru_cache

from engine.game import FACES
from engine.games.migration.pieces import cabana
from engine.games.migration.rules import Rules


@lru_cache(maxsize=1024)
def routes(rules: Rules, team: str, start: str) -> frozenset[tuple[str, int]]:
    """Each place where a route of up to one die can end, with each length that it can have.

    A route ends on the equator or in the cabana. The shark only matters on the equator: see `blocked`.
    """
    board = rules.board
    found: set[tuple[str, int]] = set()

    def walk(route: tuple[str, ...]) -> None:
        for place in _steps(rules, team, route[-1]):
            if place not in route:
                found.add((place, len(route)))
                if len(route) < max(FACES) and board.row(place) not in (board.equator, board.rows):
                    walk((*route, place))

    walk((start,))
    return frozenset(found)


def _steps(rules: Rules, team: str, place: str) -> Iterator[str]:
    board = rules.board
    for column, row in board.cells[place]:
        yield from (
            board.grid[c, row] for c in (column - 1, column + 1) if row > 1 and (c, row) in board.grid
        )
        ahead = board.grid[column, row + 1]
        if row + 1 < board.rows or ahead == cabana(team):
            yield ahead
        if rules.swim_any_way and row - 1 > board.equator:
            yield board.grid[column, row - 1]
