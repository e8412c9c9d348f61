"""Who the ships see, and where they are sent (M13-M16)."""

from engine.chores import Chore
from engine.games.migration.parties import Party, occupied, parties
from engine.games.migration.pieces import colony, colour_of, ship
from engine.games.migration.rules import Rules
from engine.position import Position

SWIMMER_SIGHT = 1


def send_backs(rules: Rules, position: Position) -> tuple[Chore, ...]:
    chores = []
    for party in parties(rules.board, position):
        if watcher := seen_by(rules, position, party):
            refuge = _refuge(rules, position, party)
            chores.append(Chore(party.piece, party.size, party.place, refuge, "M15", (watcher,)))
            position = position.moved(party.piece, party.place, refuge, party.size)
    return tuple(chores)


def seen_by(rules: Rules, position: Position, party: Party) -> str | None:
    """The ship that sees this party, if any."""
    board = rules.board
    if board.is_safe(party.place):
        return None
    south = board.is_south(party.place)
    watcher, reach = (ship("blue"), party.size - 1) if south else (ship("orange"), SWIMMER_SIGHT)
    for place in position.places_of(watcher):
        across = abs(board.column(place) - board.column(party.place))
        along = abs(board.row(place) - board.row(party.place))
        if (across + along if rules.straight_sight else max(across, along)) <= reach:
            return watcher
    return None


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
