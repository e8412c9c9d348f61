"""Ships, shark, jumps and sightings, in that order (M8-M12)."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from engine.chores import Chore, carried_out
from engine.game import Value
from engine.games.migration.board import Board, square
from engine.games.migration.parties import occupied, parties
from engine.games.migration.pieces import DECKS, EAST, SHARK, WEST, ship
from engine.games.migration.rules import Rules
from engine.games.migration.sightings import send_backs
from engine.position import Position


class RoundStart(NamedTuple):
    position: Position
    heading: str
    chores: tuple[Chore, ...]


def start_round(rules: Rules, position: Position, heading: str, cards: Mapping[str, Value]) -> RoundStart:
    board = rules.board
    (shark,) = position.places_of(SHARK)
    heading = heading_at(board, shark, heading)
    swum = square(board.column(shark) + (1 if heading == EAST else -1), board.equator)
    traffic = (*_sailings(board, position, cards), Chore(SHARK, 1, shark, swum, "M10"))
    position = carried_out(position, traffic)
    jumps = _jumps(rules, position, board.column(swum))
    position = carried_out(position, jumps)
    sent = send_backs(rules, position)
    chores = (*traffic, *_joined(jumps, sent))
    return RoundStart(carried_out(position, sent), heading_at(board, swum, heading), chores)


def heading_at(board: Board, shark: str, heading: str) -> str:
    """At either side of the board the shark faces inwards (M10)."""
    return {0: EAST, board.columns - 1: WEST}.get(board.column(shark), heading)


def _sailings(board: Board, position: Position, cards: Mapping[str, Value]) -> list[Chore]:
    chores = []
    for deck in DECKS:
        source, target = next(iter(position.places_of(ship(deck))), None), board.stops[deck].get(cards[deck])
        if source != target:
            chores.append(Chore(ship(deck), 1, source, target, "M9"))
    return chores


def _jumps(rules: Rules, position: Position, shark_column: int) -> list[Chore]:
    """Each party keeps to its own column and side, so no jump affects another."""
    board, taken, chores = rules.board, occupied(position), []
    for place, piece, size in parties(board, position):
        column, row = board.column(place), board.row(place)
        beside = abs(row - board.equator) == 1 and abs(column - shark_column) <= int(rules.wide_shark)
        if not beside or board.is_safe(place):
            continue
        away = range(row + 1, board.rows) if row > board.equator else range(row - 1, 1, -1)
        if free := [square(column, r) for r in away if square(column, r) not in taken]:
            chores.append(Chore(piece, size, place, free[0], "M11", (SHARK,)))
    return chores


def _joined(jumps: list[Chore], sent: tuple[Chore, ...]) -> list[Chore]:
    """A party that jumps into a ship's view is moved once, with both causes."""
    onward = {chore.source: chore for chore in sent}
    chores = []
    for jump in jumps:
        if then := onward.pop(jump.target, None):
            jump = replace(then, source=jump.source, via=jump.target, causes=jump.causes + then.causes)
        chores.append(jump)
    return [*chores, *onward.values()]
