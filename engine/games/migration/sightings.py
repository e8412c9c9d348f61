"""Who the ships see, and where they are sent (M13-M16)."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from engine.chores import Chore
from engine.games.migration.parties import Party, occupied, parties
from engine.games.migration.pieces import LARGEST_CREW, PENGUINS, SHIPS, colony, colour_of
from engine.games.migration.rules import Rules
from engine.position import Placed, Position

SWIMMER_SIGHT = 1


class Sight(NamedTuple):
    ship: str
    smallest: int
    """The smallest party that it sees there."""


def send_backs(rules: Rules, position: Position) -> tuple[Chore, ...]:
    view = field_of_view(rules, tuple(item for item in position.placed if item[1] in SHIPS))
    if not any(place in view and piece in PENGUINS for place, piece in position.placed):
        return ()
    chores = []
    for party in parties(rules.board, position):
        if party.place in view and party.size >= view[party.place].smallest:
            refuge = _refuge(rules, position, party)
            chores.append(
                Chore(party.piece, party.size, party.place, refuge, "M15", (view[party.place].ship,))
            )
            position = position.moved(party.piece, party.place, refuge, party.size)
    return tuple(chores)


@lru_cache(maxsize=128)
def field_of_view(rules: Rules, ships: tuple[Placed, ...]) -> Mapping[str, Sight]:
    """Every square on which these ships see a party."""
    board, view = rules.board, {}
    for at, piece in ships:
        south = board.is_south(at)
        for place in filter(board.is_south if south else board.is_north, board.cells):
            across, along = abs(board.column(at) - board.column(place)), abs(board.row(at) - board.row(place))
            distance = across + along if rules.straight_sight else max(across, along)
            if not board.is_safe(place) and distance <= (LARGEST_CREW - 1 if south else SWIMMER_SIGHT):
                view[place] = Sight(piece, distance + 1 if south else 1)
    return view


def _refuge(rules: Rules, position: Position, party: Party) -> str:
    board, home = rules.board, colony(colour_of(party.piece))
    if rules.all_the_way_home:
        return home
    safe = board.icebergs | board.islands if board.is_north(party.place) else board.icebergs

    def rank(place: str) -> tuple[int, int, int, int]:
        column = board.column(place)
        from_edge = min(column, board.columns - 1 - column)
        return board.distance(party.place, place), board.row(place), from_edge, column

    return min((home, *(safe - occupied(position))), key=rank)
