"""Why no game on a board could be finished.

Only the orange ship can bar the way: the blue one sees a lone penguin on one square alone, and routes pass
through pieces. Being seen is taken never to help, as under `all_the_way_home`. `wide_shark` is tried too, and
the other house rules only make the way easier.
"""

from collections.abc import Mapping
from functools import cache
from itertools import product

from boardside.engine.errors import Cause
from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.moves import line_ups
from boardside.engine.games.migration.pieces import DECKS, EAST, LARGEST_CREW, cabana, ship
from boardside.engine.games.migration.round_start import (
    find_landing,
    heading_at,
    next_square,
    squares_near_shark,
)
from boardside.engine.games.migration.rules import Rules
from boardside.engine.games.migration.voyages import card_view
from boardside.engine.match import FACES, Value
from boardside.engine.position import Position

DECK = DECKS[1]
MOST_STATES = 3000
"""The search's limit. A way home that is not found within it is too rare to count."""


def find_dead_end(board: Board) -> Cause | None:
    """Why no game on this board could be finished, or `None` if one can."""
    ships = (
        Position.of([(at, ship(DECK))] if at else []) for at in map(board.stops[DECK].get, board.decks[DECK])
    )
    if not any(line_ups(board, at, c, LARGEST_CREW) for at in ships for c in range(board.columns)):
        text = f"a crew of {LARGEST_CREW} would wait for ever, as the orange ship always blocks its line-up"
        return Cause.of("no-line-up", text)
    for wide, side in product((False, True), (0, board.columns - 1)):
        if lost := _find_stranded_teams(Rules(board, wide_shark=wide), board.grid[side, board.equator]):
            rule = "with wide_shark, " * wide
            text = f"{rule}the orange ship sees every {lost[0]} penguin before it can reach its cabana"
            return Cause.of("always-seen", text, player=lost[0])
    return None


def _find_stranded_teams(rules: Rules, side: str) -> list[str]:
    """The teams whose lone penguin no order of the cards and no rolls bring home.

    A state holds every square that the swimmer could be on, the undrawn cards, and the shark.
    """
    board, lost = rules.board, list(rules.board.teams)
    views: Mapping[Value, Mapping[str, object]] = {c: card_view(rules, DECK, c) for c in board.decks[DECK]}

    @cache
    def within_a_roll(start: str) -> frozenset[str]:
        (column, row), roll = board.cells[start][0], max(FACES)
        cells = [
            (column + across, row + up)
            for up in range(roll + 1)
            for across in range(up - roll, roll - up + 1)
            if across or up
        ]
        return frozenset(board.grid[cell] for cell in cells if cell in board.grid)

    first = (frozenset[str](), board.decks[DECK], side, EAST)
    states, tried = [first], {first}
    for _ in range(MOST_STATES):
        if not (states and lost):
            break
        swimmers, cards, shark, heading = states.pop()
        shark, heading = next_square(board, shark, heading), heading_at(board, shark, heading)
        near_shark = squares_near_shark(rules, board.column(shark))
        lined_up = {
            board.grid[c, board.equator + 1] for c in range(board.columns) if c != board.column(shark)
        }
        for card in sorted(set(cards), key=lambda card: (-len(views[card]), str(card))):
            jumped = {find_landing(board, at, ()) if at in near_shark else at for at in swimmers}
            ends = lined_up.union(*map(within_a_roll, jumped.difference(views[card])))
            if not (lost := [team for team in lost if cabana(team) not in ends]):
                break
            rest = list(cards)
            rest.remove(card)
            unseen = board.north.intersection(ends).difference(views[card])
            if (state := (unseen, tuple(rest) or board.decks[DECK], shark, heading)) not in tried:
                tried.add(state)
                states.append(state)
    return lost
