"""What the board alone says of a journey: where the ships can see, and how long the south takes to cross."""

from collections.abc import Mapping
from functools import lru_cache
from statistics import fmean

from engine.game import FACES, Value
from engine.games.migration.moves import line_ups
from engine.games.migration.pieces import DECKS, LARGEST_CREW, LARGEST_TEAM, colony, ship
from engine.games.migration.routes import reach
from engine.games.migration.rules import Rules
from engine.games.migration.sightings import Lookout, View, field_of_view
from engine.position import Position

MEAN_ROLL = fmean(FACES)
SWEEPS = 5

Group = tuple[str, int]
"""A place, and how many of the team are there."""


def card_view(rules: Rules, deck: str, card: Value) -> View:
    stop = rules.board.stops[deck].get(card)
    return field_of_view(rules, ((stop, ship(deck)),) if stop else ())


def exposure(rules: Rules, decks: Mapping[str, tuple[Value, ...]], place: str, size: int) -> float:
    """The chance that the next of these cards show a ship a party of this size on this place."""
    views = [(card_view(rules, deck, card), len(decks[deck])) for deck in DECKS for card in decks[deck]]
    return sum(1 / cards for view, cards in views if place in view and size >= view[place].smallest)


@lru_cache(maxsize=4)
def dangers(rules: Rules) -> Mapping[Group, float]:
    """`exposure` to full decks, for every party that can be."""
    board = rules.board
    crews = [(place, size) for place in board.south for size in range(1, LARGEST_CREW + 1)]
    groups = [*crews, *((place, 1) for place in board.north)]
    return {group: exposure(rules, board.decks, *group) for group in groups}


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

    def sailed(place: str, size: int) -> float:
        best, melted = [], arrived[place, size] + 1
        for ends in reach(rules, team, place)[1:]:
            melted = min([melted, *(arrived[end, size] for end in ends if end in crossings)])
            best.append(min([melted, *(arrived[end, size] for end in ends)]))
        return 1 + fmean(best)

    for place in places * SWEEPS:
        sailing = {size: sailed(place, size) for size in sizes}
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
