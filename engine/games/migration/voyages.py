"""What the board alone says of a journey: where the ships can see, and how long each sea takes to cross."""

from collections.abc import Mapping
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from boardside.engine.games.migration.moves import line_ups
from boardside.engine.games.migration.pieces import DECKS, LARGEST_CREW, LARGEST_TEAM, cabana, colony, ship
from boardside.engine.games.migration.routes import reach
from boardside.engine.games.migration.rules import Rules
from boardside.engine.games.migration.sightings import Lookout, View, field_of_view
from boardside.engine.match import FACES, Value
from boardside.engine.position import Position

MEAN_ROLL = fmean(FACES)
SWEEPS = 5
"""How many rounds of value iteration are run."""

Group = tuple[str, int]
"""A place, and how many of the team are there."""


def card_view(rules: Rules, deck: str, card: Value) -> View:
    """What a ship sees once this card has been drawn for it."""
    stop = rules.board.stops[deck].get(card)
    return field_of_view(rules, ((stop, ship(deck)),) if stop else ())


@lru_cache(maxsize=16)
def exposure(rules: Rules, decks: tuple[tuple[Value, ...], ...]) -> Mapping[Group, float]:
    """The chance that the next cards of these decks show each party to a ship."""
    chances = {(place, size): 0.0 for place in rules.board.cells for size in range(1, LARGEST_CREW + 1)}
    for deck, cards in zip(DECKS, decks, strict=True):
        for card in cards:
            for place, sight in card_view(rules, deck, card).items():
                for size in range(sight.smallest, LARGEST_CREW + 1):
                    chances[place, size] += 1 / len(cards)
    return chances


def dangers(rules: Rules) -> Mapping[Group, float]:
    """The chance that each party is seen, when both decks are full."""
    return exposure(rules, tuple(rules.board.decks[deck] for deck in DECKS))


@lru_cache(maxsize=8)
def voyages(rules: Rules, team: str) -> Mapping[Group, float]:
    """The turns that each southern group needs to reach the cabana, well sailed, with the sea to itself.

    By value iteration over the rolls and the blue deck. The swim is counted at the mean roll.
    """
    board, danger, steps = rules.board, dangers(rules), rules.board.steps_home[team]
    lookout, sizes = Lookout(rules, team, {}, set()), range(1, LARGEST_CREW + 1)
    places = [*sorted(board.south, key=board.order.__getitem__, reverse=True), colony(team)]
    turns = {(place, n): n * steps[place] / MEAN_ROLL for place in places for n in range(LARGEST_TEAM + 1)}
    arrived = dict(turns)  # as `turns`, but before the round start
    crossings = [board.grid[column, board.equator] for column in range(board.columns)]
    for column, place in enumerate(crossings):
        for size in sizes:
            swims = [sum(steps[at] for at in line) for line in line_ups(board, Position(), column, size)]
            arrived[place, size] = min(swims, default=size * steps[place]) / MEAN_ROLL

    def turns_by_sailing(place: str, size: int) -> float:
        best, by_crossing = [], arrived[place, size] + 1
        for ends in reach(rules, team, place)[1:]:
            by_crossing = min([by_crossing, *(arrived[end, size] for end in ends if end in crossings)])
            best.append(min([by_crossing, *(arrived[end, size] for end in ends)]))
        return 1 + fmean(best)

    for place in places * SWEEPS:
        sailing = {size: turns_by_sailing(place, size) for size in sizes}
        if board.is_afloat(place):
            refuge = lookout.refuge(place, ())
            for size in sizes:
                turns[place, size] = sailing[size]
                arrived[place, size] = sailing[size] + danger[place, size] * (
                    turns[refuge, size] - sailing[size]
                )
            continue
        for count in range(1, LARGEST_TEAM + 1):
            parts = [sailing[size] + turns[place, count - size] for size in sizes if size <= count]
            arrived[place, count] = turns[place, count] = min(parts)
    return turns


class Swim(NamedTuple):
    """What lies between a northern square and the cabana."""

    rows: int
    columns: int
    late_columns: float
    """Columns for each row: on the last row there is no way round a ship."""
    on_island: bool
    alone: float
    """The turns that a team's last penguin needs from here."""
    danger_ahead: float
    """The chances of being seen, summed along the safest of the shortest ways home."""


@lru_cache(maxsize=8)
def swims(rules: Rules, team: str) -> Mapping[str, Swim]:
    """The facts of the swim home from each northern square."""
    board, danger, steps = rules.board, dangers(rules), rules.board.steps_home[team]
    lookout, home = Lookout(rules, team, {}, set()), cabana(team)
    places = sorted(board.north, key=lambda place: (steps[place], place))
    alone = {place: 1 + steps[place] / MEAN_ROLL for place in board.cells}
    arrived, ahead = alone | {home: 0.0}, {home: 0.0}
    for place in places * SWEEPS:
        ends = reach(rules, team, place)
        stay = [[place] if roll > steps[place] or not ends[roll] else [] for roll in FACES]
        alone[place] = 1 + fmean(min(arrived[end] for end in (*ends[n], *stay[n - 1])) for n in FACES)
        arrived[place] = alone[place] + danger[place, 1] * (alone[lookout.refuge(place, ())] - alone[place])
        onward = [ahead[end] + danger.get((end, 1), 0) for end in ends[1] if steps[end] < steps[place]]
        ahead[place] = min(onward, default=0.0)

    def swim(place: str) -> Swim:
        rows = board.rows - board.row(place)
        columns = steps[place] - rows
        return Swim(rows, columns, columns / rows, place in board.islands, alone[place], ahead[place])

    return {place: swim(place) for place in places}
