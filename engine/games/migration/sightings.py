"""Who the ships see, and where they are sent (M13-M16)."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from boardside.engine.chores import Chore
from boardside.engine.games.migration.parties import Places, occupied
from boardside.engine.games.migration.pieces import LARGEST_CREW, PENGUINS, SHIPS, colony, colour_of, penguin
from boardside.engine.games.migration.rules import Rules
from boardside.engine.position import Placed, Position

SWIMMER_SIGHT = 1
SEND_BACK = "M15"


class Sight(NamedTuple):
    """The ship that watches a square."""

    ship: str
    smallest: int
    """The smallest party that it sees there."""


View = Mapping[str, Sight]


class Lookout:
    """Works out which of one team's parties the ships see, and where those are sent.

    `taken` holds the places of the other pieces.
    """

    def __init__(self, rules: Rules, team: str, view: View, taken: set[str]) -> None:
        self._view, self._taken, self._home = view, taken, colony(team)
        self._refuges, self._rank = _refuges(rules, team), rules.board.order.__getitem__

    def seen(self, places: Places) -> list[str]:
        """The squares of the parties that are seen, in the order that they go (M16)."""
        view, seen = self._view, []
        for place in places:
            if place in view and place not in seen and places.count(place) >= view[place].smallest:
                seen.append(place)
        return sorted(seen, key=self._rank) if len(seen) > 1 else seen

    def refuge(self, place: str, places: Places | list[str]) -> str:
        """Where a party that is seen on `place` is sent: the nearest free safe square, or its colony."""
        for refuge in self._refuges[place]:
            if refuge not in self._taken and refuge not in places:
                return refuge
        return self._home

    def after(self, places: Places) -> Places:
        """The team's places after its send-backs. With none, it returns the very tuple that it was given."""
        if not (seen := self.seen(places)):
            return places
        now = list(places)
        for place in seen:
            refuge = self.refuge(place, now)
            while place in now:
                now[now.index(place)] = refuge
        now.sort()
        return tuple(now)


def find_send_backs(rules: Rules, position: Position, spared: Iterable[str] = ()) -> tuple[Chore, ...]:
    """A chore for each party that a ship sees, in the order that they go (M16). `spared` teams stay."""
    view = view_on(rules, position)
    near = {piece for place, piece in position.placed if place in view and piece in PENGUINS}
    near.difference_update(map(penguin, spared))
    if not near:
        return ()
    taken, seen, chores = occupied(position), [], []
    for piece in near:
        lookout = Lookout(rules, colour_of(piece), view, taken)
        seen += [(place, piece, lookout) for place in lookout.seen(position.places_of(piece))]
    for place, piece, lookout in sorted(seen, key=lambda party: (rules.board.order[party[0]], party[1])):
        refuge = lookout.refuge(place, ())
        taken.add(refuge)
        chores.append(
            Chore(piece, position.count(place, piece), place, refuge, SEND_BACK, (view[place].ship,))
        )
    return tuple(chores)


def view_on(rules: Rules, position: Position) -> View:
    """The field of view of the ships in this position."""
    return field_of_view(rules, tuple([item for item in position.placed if item[1] in SHIPS]))


@lru_cache(maxsize=256)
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


@lru_cache(maxsize=16)
def _refuges(rules: Rules, team: str) -> Mapping[str, tuple[str, ...]]:
    """For each square, the safe squares that rank before the team's colony, the nearest first."""
    board, home = rules.board, colony(team)

    def ranked(start: str) -> tuple[str, ...]:
        def rank(place: str) -> tuple[int, int, int, int]:
            column = board.column(place)
            from_edge = min(column, board.columns - 1 - column)
            return board.distance(start, place), board.row(place), from_edge, column

        safe = board.icebergs | board.islands if board.is_north(start) else board.icebergs
        places = sorted((home, *safe), key=rank)
        return tuple(places[: places.index(home)])

    return {start: () if rules.all_the_way_home else ranked(start) for start in board.south | board.north}
