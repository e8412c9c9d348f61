"""The boards that end a turn, looked up one at a time. Only a caller who wants them all has them listed."""

from collections import Counter
from collections.abc import ItemsView, Iterator, Mapping, ValuesView
from functools import lru_cache
from itertools import islice

from boardside.engine.chores import Chore, find_repairs
from boardside.engine.games.migration.matching import in_playing_order
from boardside.engine.games.migration.moves import Turn, Way, Ways, legal_turn, turn_of
from boardside.engine.games.migration.parties import Places
from boardside.engine.games.migration.pieces import cabana
from boardside.engine.games.migration.rules import Rules
from boardside.engine.games.migration.sightings import view_on
from boardside.engine.position import Position
from boardside.engine.verdicts import Move

MOST_MATCHINGS = 300
"""The most swims that are tried when some places are out of sight."""


class Boards(Mapping[Position, Move]):
    """The same mapping as `legal_turn(...).boards`, but a look-up does not list every move."""

    def __init__(self, rules: Rules, position: Position, team: str, roll: int) -> None:
        self._turn_key = rules, position, team, roll

    def __getitem__(self, board: Position) -> Move:
        return find_turn_matching(*self._turn_key, board).boards[board]

    def __iter__(self) -> Iterator[Position]:
        return iter(legal_turn(*self._turn_key).boards)

    def __len__(self) -> int:
        return len(legal_turn(*self._turn_key).boards)

    def items(self) -> ItemsView[Position, Move]:
        return legal_turn(*self._turn_key).boards.items()

    def values(self) -> ValuesView[Move]:
        return legal_turn(*self._turn_key).boards.values()


@lru_cache(maxsize=24)
def find_turn_matching(
    rules: Rules, position: Position, team: str, roll: int, sure: Position, free: frozenset[str] = frozenset()
) -> Turn:
    """The part of `legal_turn` that can show the team's pieces of `sure`, and its others on `free` places."""
    ways = Ways(rules, position, team, roll)
    return turn_of(ways, _find_ways_matching(ways, sure.places_of(ways.piece), free))


def _find_ways_matching(ways: Ways, sure: Places, free: frozenset[str] = frozenset()) -> Iterator[Way]:
    """The moves that could show the team's pieces on `sure`, and its others on `free` places.

    What shows may differ from the move as made: a crew may still be on the equator, and penguins may have
    been sent from a ship's view to a safe place.
    """
    board = ways.rules.board
    shown = free.union(sure)
    allowed = shown.union(() if ways.is_calm else view_on(ways.rules, ways.others))
    fixed = {place for place in sure if not board.is_safe(place) and board.row(place) != board.equator}
    for places, crossing in ways.sailings():
        lining_up = crossing.line if crossing and crossing.place in shown else ()
        if fixed.issubset(places) and allowed.union(lining_up).issuperset(places):
            yield places, crossing
    to = _swimmer_targets(ways, (*fixed, *(place for place in sure if place == cabana(ways.team))))
    refuges = free.union(Counter(sure) - Counter(at for at in ways.before if not board.is_north(at)))
    if not any(board.is_safe(place) and place != cabana(ways.team) for place in refuges):
        allowed = shown
    matchings = islice(ways.swimmers.matchings(to, allowed.__contains__), MOST_MATCHINGS if free else None)
    yield from ((places, None) for places in sorted(set(map(ways.swimmers.places, matchings))))
    if ways.may_stay:
        yield ways.before, None


def _swimmer_targets(ways: Ways, places: Places) -> Places:
    """Those of a team's places after a swim that its swimmers must fill."""
    home = cabana(ways.team)
    arrivals = (home,) * (places.count(home) - ways.before.count(home))
    return (*sorted(filter(ways.rules.board.is_north, places)), *arrivals)


def ends_unchanged(ways: Ways) -> bool:
    """Whether a legal move leaves the board as it is: a wait, a stay, or one that is sent straight back."""
    return any(
        ways.move(places).finished == ways.position for places, _ in _find_ways_matching(ways, ways.before)
    )


def steps_to(ways: Ways, board: Position) -> tuple[Chore, ...]:
    """The move that leads to a board, and then the send-backs that the board shows."""
    made = [places for places, _ in _find_ways_matching(ways, board.places_of(ways.piece))]
    for places in made:
        if ways.board(places) == board:
            return _list_steps(ways, places)
    for places in made:
        if (move := ways.move(places)).finished == board:
            return (*_list_steps(ways, places), *move.chores)
    return find_repairs(ways.position, board)


def first_leg(ways: Ways, board: Position) -> Position:
    """The board with a crossing crew still on the equator, or `board` itself if no crew crosses.

    If two squares of the equator lead to its line-up, the one whose first choice that is wins.
    """
    lines: dict[str, Places] = {}
    found = []
    for places, crossing in ways.sailings():
        if crossing:
            is_first_choice = (
                lines.setdefault(f"{crossing.place} {len(crossing.line)}", crossing.line) == crossing.line
            )
            if ways.board(places) == board:
                found.append((is_first_choice, ways.board_before_line_up(places, crossing)))
    return max(found, key=lambda each: each[0])[1] if found else board


def _list_steps(ways: Ways, places: Places) -> tuple[Chore, ...]:
    swimmers = ways.swimmers
    found = swimmers.matchings(_swimmer_targets(ways, places), places.__contains__)
    swims = [in_playing_order(legs) for legs in found if swimmers.places(legs) == places]
    if not swims:  # a crew has only one place to have come from
        return find_repairs(ways.position, ways.board(places))
    return tuple(Chore(ways.piece, 1, *leg) for leg in min(swims, key=lambda legs: (len(legs), legs)))


def examples(ways: Ways, lifted: Position, put: Position) -> Mapping[Position, Move]:
    """A few legal boards: one for each further piece that can be lifted, or place that can be filled."""
    swimmers, gone = ways.swimmers, set(lifted.places_of(ways.piece))
    given = tuple((Counter(ways.before) - Counter(gone) + Counter(put.places_of(ways.piece))).elements())
    to = tuple(place for place in put.places_of(ways.piece) if place in swimmers.ends())
    searches = [(_swimmer_targets(ways, given), gone), *((to, gone | {start}) for start in swimmers.starts)]
    searches += [((*to, end), gone) for end in swimmers.ends() if end not in swimmers.starts]
    swims = {
        swimmers.places(legs)
        for wanted, empty in searches
        for legs in islice(
            swimmers.matchings(wanted, frozenset(swimmers.ends()).difference(empty).__contains__), 1
        )
    }
    return turn_of(ways, [*ways.sailings(), *((places, None) for places in sorted(swims))]).boards
