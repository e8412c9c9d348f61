"""Places by what a child sees there: blue number 5, the whale just past it, the square beside that.

No two squares of a board get the same description, so nobody needs the coordinate that follows it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.pieces import cabana, colony, colour_of
from boardside.firmware.games.migration.squares import creature_on
from boardside.firmware.games.migration.words import MigrationWords
from boardside.firmware.language import N_, _, format_message, join_with_and, ngettext

COLD_LIFE = (N_("the whale"), N_("the fish"), N_("the seal"))
WARM_LIFE = (N_("the turtle"), N_("the fish"), N_("the jellyfish"))
NUMBERS = {"blue": N_("blue number {number}"), "orange": N_("orange number {number}")}
SQUARE, ISLAND, ICEBERG, EQUATOR = (
    N_("the square"),
    N_("the island"),
    N_("the safe iceberg"),
    N_("the equator"),
)
HALF, EDGE = N_("on {side}"), N_("at the edge on {side}")
AROUND = {
    (0, -1): N_("just past {landmark}"),
    (-1, 0): N_("beside {landmark}"),
    (1, 0): N_("beside {landmark}"),
    (0, 1): N_("just before {landmark}"),
}
"""How a square is related to a landmark that lies this many columns and rows from it."""


class Landmark(NamedTuple):
    """Something printed on a square. Its words are not yet translated."""

    words: str
    number: object = ""

    def translated(self) -> str:
        return _(self.words).format(number=self.number)


class Description(NamedTuple):
    """What is printed on a square, and for some of its neighbours, one of `AROUND` with their landmark."""

    own: Landmark
    neighbours: tuple[tuple[str, Landmark], ...]
    side: tuple[str, bool] | None = None
    """If it must be said: `HALF` or `EDGE`, and whether that is the eastern one."""


def _find_landmark(board: Board, place: str, has_creatures: bool) -> Landmark | None:
    if board.is_home(place):
        return None
    if board.is_safe(place):
        return Landmark(ISLAND if place in board.islands else ICEBERG)
    if board.row(place) == board.equator:
        return Landmark(EQUATOR)
    for deck, stops in board.stops.items():
        for number in (card for card, square in stops.items() if square == place):
            return Landmark(NUMBERS[deck], number)
    kind = creature_on(board, place) if has_creatures else None
    return None if kind is None else Landmark((COLD_LIFE if board.is_south(place) else WARM_LIFE)[kind])


def _list_descriptions(board: Board, place: str, has_creatures: bool) -> Iterator[Description]:
    """All that is true of a square and needs at most two neighbours, the shortest first."""
    own = _find_landmark(board, place, has_creatures) or Landmark(SQUARE)
    (column, row), facts = board.cells[place][0], set()
    for (east, north), relation in AROUND.items():
        neighbour = board.grid.get((column + east, row + north))
        if neighbour and (landmark := _find_landmark(board, neighbour, has_creatures)):
            facts.add((relation, landmark))
    is_east, is_at_edge = column >= board.columns / 2, column in (0, board.columns - 1)
    sides = [None, (HALF, is_east), *[(EDGE, is_east)] * is_at_edge]
    for count, side in product(range(3), sides):
        for neighbours in combinations(sorted(facts, key=str), count):
            yield Description(own, neighbours, side)


@lru_cache(maxsize=8)
def _describe_squares(board: Board, has_creatures: bool) -> Mapping[str, Description]:
    """For each square that has one, the shortest description that is true of no other."""
    squares = [place for place in board.cells if not board.is_home(place)]
    true_of = {place: list(_list_descriptions(board, place, has_creatures)) for place in squares}
    uses = Counter(each for descriptions in true_of.values() for each in descriptions)
    unique = {place: [each for each in true_of[place] if uses[each] == 1] for place in squares}
    return {place: descriptions[0] for place, descriptions in unique.items() if descriptions}


def _count_steps(count: int) -> str:
    return ngettext("one step", "{count} steps", count).format(count=count)


@dataclass(frozen=True)
class Landmarks:
    """Names the places of one board by what is printed on or near them."""

    _board: Board
    _words: MigrationWords
    _has_creatures: bool = True
    """Whether sea creatures are printed. A family's own board may have been taught, and have none."""

    def spoken(self, place: str) -> str:
        """A place's name for the voice: what is printed there, and then the square's name for a grown-up."""
        if self._board.is_home(place):
            return _("the cabana") if place == cabana(colour_of(place)) else _("the colony")
        description = _describe_squares(self._board, self._has_creatures).get(place)
        if description is None:
            return f"{self._describe_by_counting(place)}, {place.upper()}"
        relations = [
            format_message(_(relation), landmark=landmark.translated())
            for relation, landmark in description.neighbours
        ]
        parts = [f"{description.own.translated()} {join_with_and(relations)}".strip(), place.upper()]
        if description.side:
            words, is_east = description.side
            parts.insert(1, format_message(_(words), side=self.side(is_east)))
        return ", ".join(parts)

    def briefly(self, place: str) -> str:
        """A square that needs no finding, since a ship or a piece shows where it is."""
        landmark = _find_landmark(self._board, place, self._has_creatures)
        return landmark.translated() if landmark else place.upper()

    def _describe_by_counting(self, place: str) -> str:
        """Count from the nearer side, and from the equator."""
        board, column = self._board, self._board.column(place)
        is_east = column >= board.columns / 2
        own = _find_landmark(board, place, self._has_creatures) or Landmark(SQUARE)
        inwards, rows = board.columns - 1 - column if is_east else column, board.row(place) - board.equator
        across = _("{steps} in from {side}") if inwards else _(EDGE)
        facts = [format_message(across, steps=_count_steps(inwards), side=self.side(is_east))]
        if rows:
            along = _("{steps} past the equator") if rows > 0 else _("{steps} before the equator")
            facts.insert(0, along.format(steps=_count_steps(abs(rows))))
        return f"{own.translated()} {join_with_and(facts)}"

    def side(self, is_east: bool) -> str:
        """A side of the board, by the colony there, as left and right depend on one's seat."""
        team = (max if is_east else min)(self._board.teams, key=lambda each: self._board.column(colony(each)))
        return _("the {team} colony's side").format(team=self._words.called(team))

    def way(self, source: str, target: str) -> str:
        """The way between two places, in steps. From a home, it starts at the cell that is nearest."""
        ends = ((a, b) for a in self._board.cells[source] for b in self._board.cells[target])
        start, end = min(ends, key=lambda pair: abs(pair[0][0] - pair[1][0]))
        east, north = end[0] - start[0], end[1] - start[1]
        along = (_("{steps} forward") if north > 0 else _("{steps} back")).format(
            steps=_count_steps(abs(north))
        )
        across = format_message(
            _("{steps} towards {side}"), steps=_count_steps(abs(east)), side=self.side(east > 0)
        )
        # A cabana is entered, and a colony left, only from the front.
        legs = (
            [(across, east), (along, north)]
            if self._board.is_home(target)
            else [(along, north), (across, east)]
        )
        return join_with_and([words for words, steps in legs if steps])

    def written(self, place: str) -> str:
        """A place's name for the screen, to follow "to"."""
        board = self._board
        if not board.is_safe(place) or board.is_home(place):
            return self._words.place(place)
        return (_("island {place}") if place in board.islands else _("iceberg {place}")).format(place=place)
