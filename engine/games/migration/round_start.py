"""The start of a round: ships, shark, jumps and sightings, in that order (M8-M12)."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from boardside.engine.chores import Chore, apply_chores
from boardside.engine.games.migration.board import Board, square
from boardside.engine.games.migration.parties import occupied
from boardside.engine.games.migration.pieces import DECKS, EAST, FREE, PENGUINS, SHARK, WEST, ship
from boardside.engine.games.migration.rules import Rules
from boardside.engine.games.migration.sightings import find_send_backs
from boardside.engine.match import Value
from boardside.engine.position import Position
from boardside.engine.verdicts import Refusal


class RoundStart(NamedTuple):
    """The board and the shark's heading after a round start, and the chores that lead there."""

    position: Position
    heading: str
    chores: tuple[Chore, ...]


def start_round(rules: Rules, position: Position, heading: str, cards: Mapping[str, Value]) -> RoundStart:
    """Play the start of a round, given the card drawn from each deck."""
    board = rules.board
    (shark,) = position.places_of(SHARK)
    heading, swum = heading_at(board, shark, heading), next_square(board, shark, heading)
    traffic = (*_list_ship_moves(board, position, cards), Chore(SHARK, 1, shark, swum, "M10"))
    position = apply_chores(position, traffic)
    jumps = _list_jumps(rules, position, board.column(swum))
    position = apply_chores(position, jumps)
    sent = find_send_backs(rules, position)
    chores = (*traffic, *_join_jumps_to_send_backs(jumps, sent))
    return RoundStart(apply_chores(position, sent), heading_at(board, swum, heading), chores)


def next_square(board: Board, shark: str, heading: str) -> str:
    """The square that the shark swims to next."""
    return square(
        board.column(shark) + (1 if heading_at(board, shark, heading) == EAST else -1), board.equator
    )


def heading_at(board: Board, shark: str, heading: str) -> str:
    """The shark's heading on this square. At either side of the board it faces inwards (M10)."""
    return {0: EAST, board.columns - 1: WEST}.get(board.column(shark), heading)


def _list_ship_moves(board: Board, position: Position, cards: Mapping[str, Value]) -> list[Chore]:
    chores = []
    for deck in DECKS:
        source, target = next(iter(position.places_of(ship(deck))), None), board.stops[deck].get(cards[deck])
        if source != target:
            chores.append(Chore(ship(deck), 1, source, target, "M9"))
    return chores


def cards_shown(board: Board, seen: Position) -> tuple[Value, ...] | Refusal:
    """The card that each ship's place stands for (M9)."""
    cards = []
    for deck in DECKS:
        places = seen.places_of(ship(deck))
        fitting = [
            card
            for card in board.decks[deck]
            if places == ((board.stops[deck][card],) if card != FREE else ())
        ]
        if not fitting:
            return Refusal("M9", "ship-on-number", ship(deck), places[-1] if places else "")
        cards.append(fitting[0])
    return tuple(cards)


def squares_near_shark(rules: Rules, shark_column: int) -> list[str]:
    """The squares that a party jumps from when the shark lands in this column (M11)."""
    board, wide = rules.board, int(rules.wide_shark)
    cells = [
        (column, row)
        for row in (board.equator - 1, board.equator + 1)
        for column in range(shark_column - wide, shark_column + wide + 1)
    ]
    return [board.grid[cell] for cell in cells if cell in board.grid and not board.is_safe(board.grid[cell])]


def find_landing(board: Board, place: str, taken: Collection[str]) -> str:
    """Where a party jumps to: its own square if there is no room (M12)."""
    column, row = board.cells[place][0]
    away = range(row + 1, board.rows) if row > board.equator else range(row - 1, 1, -1)
    return next((board.grid[column, r] for r in away if board.grid[column, r] not in taken), place)


def _list_jumps(rules: Rules, position: Position, shark_column: int) -> list[Chore]:
    """The jumps away from the shark. Each party keeps to its column and side, so none affects another."""
    taken, chores = occupied(position), []
    for place in squares_near_shark(rules, shark_column):
        penguins = [piece for piece in position.at(place) if piece in PENGUINS]
        if penguins and (target := find_landing(rules.board, place, taken)) != place:
            chores.append(Chore(penguins[0], len(penguins), place, target, "M11", (SHARK,)))
    return chores


def _join_jumps_to_send_backs(jumps: list[Chore], sent: tuple[Chore, ...]) -> list[Chore]:
    """Merge the chores, so that a party that jumps into a ship's view is moved once, with both causes."""
    onward = {chore.source: chore for chore in sent}
    chores = []
    for jump in jumps:
        if then := onward.pop(jump.target, None):
            jump = replace(then, source=jump.source, via=jump.target, causes=jump.causes + then.causes)
        chores.append(jump)
    return [*chores, *onward.values()]
