"""Every legal way to spend a roll (M17-M28), at each stage where the referee accepts it (M30)."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from engine.chores import Chore, carried_out
from engine.game import Move
from engine.games.migration.board import Board, square
from engine.games.migration.parties import occupied
from engine.games.migration.pieces import LARGEST_CREW, SHARK, cabana, colony, penguin
from engine.games.migration.routes import routes
from engine.games.migration.rules import Rules
from engine.games.migration.sightings import send_backs
from engine.position import Position


class Turn(NamedTuple):
    """What one roll allows."""

    boards: Mapping[Position, Move]
    """Each changed board that the referee accepts, and the move that it means."""
    moves: tuple[Move, ...]
    """One move for each finished position; for a pass, the unchanged one."""
    with_chores: tuple[Move, ...]
    """Every move that leaves a line-up or a send-back to do."""


class _Made(NamedTuple):
    """The player's own move, and the line-up that follows if it ended on the equator."""

    position: Position
    line_up: tuple[Chore, ...] = ()


@lru_cache(maxsize=4)
def legal_turn(rules: Rules, position: Position, team: str, roll: int) -> Turn:
    boards: dict[Position, Move] = {}
    finished: dict[Position, Move] = {}
    with_chores = []
    for made, move in _moves(rules, position, team, roll):
        if move.chores:
            with_chores.append(move)
            # The western line-up comes first, so it is the one that a crew left on the equator gets.
            boards.setdefault(made.position, move)
            sent = move.chores[len(made.line_up) :]
            boards.setdefault(carried_out(made.position, made.line_up), Move(move.finished, sent))
        boards[move.finished] = finished[move.finished] = Move(move.finished)
    boards.pop(position, None)
    return Turn(boards, tuple(finished.values()) or (Move(position),), tuple(with_chores))


def may_move(rules: Rules, position: Position, team: str, roll: int) -> bool:
    """Whether any move changes the board. It stops at the first, so a roll never waits for a whole search."""
    return any(move.finished != position for _, move in _moves(rules, position, team, roll))


def _moves(rules: Rules, position: Position, team: str, roll: int) -> Iterator[tuple[_Made, Move]]:
    for made in chain(_sailings(rules, position, team, roll), _swims(rules, position, team, roll)):
        lined_up = carried_out(made.position, made.line_up)
        sent = () if rules.calm_ships or lined_up == position else send_backs(rules, lined_up)
        yield made, Move(carried_out(lined_up, sent), made.line_up + sent)


def line_ups(board: Board, position: Position, column: int, size: int) -> list[tuple[str, ...]]:
    """The open line-ups for a crew that crosses in this column, western first. None: it is blocked (M24)."""
    if SHARK in position.at(square(column, board.equator)):
        return []
    starts = {1: [column], 2: [column - 1, column], 3: [max(0, min(column - 1, board.columns - 3))]}[size]
    lines = [
        tuple(square(c, board.equator + 1) for c in range(start, start + size))
        for start in starts
        if 0 <= start <= board.columns - size
    ]
    taken = occupied(position)
    return [line for line in lines if taken.isdisjoint(line)]


def crews(board: Board, position: Position, team: str) -> list[tuple[str, int]]:
    """Each place that the team's iceberg can sail from, with each size that its crew can have (M20)."""
    places = position.places_of(penguin(team))
    if afloat := [place for place in places if board.is_afloat(place)]:
        return [(afloat[0], len(afloat))]
    ports = sorted({place for place in places if place == colony(team) or place in board.icebergs})
    return [(port, size) for port in ports for size in range(1, min(places.count(port), LARGEST_CREW) + 1)]


def _sailings(rules: Rules, position: Position, team: str, roll: int) -> Iterator[_Made]:
    board, piece, taken = rules.board, penguin(team), occupied(position)
    for start, size in crews(board, position, team):

        def may_wait(place: str, size: int = size) -> bool:
            at_the_line = board.row(place) == board.equator - 1
            return at_the_line and not line_ups(board, position, board.column(place), size)

        if board.is_afloat(start) and may_wait(start):
            yield _Made(position)
        for end, steps in sorted(routes(rules, team, start)):
            if steps > roll or end in taken:
                continue
            if board.row(end) == board.equator:
                for line in line_ups(board, position, board.column(end), size):
                    chores = tuple(Chore(piece, 1, end, place, "M23") for place in line)
                    yield _Made(position.moved(piece, start, end, size), chores)
            elif steps == roll or may_wait(end):
                yield _Made(position.moved(piece, start, end, size))


def _swims(rules: Rules, position: Position, team: str, roll: int) -> Iterator[_Made]:
    board, piece, home = rules.board, penguin(team), cabana(team)
    away = [place for place in position.places_of(piece) if place != home]
    swimmers = tuple(place for place in away if board.is_north(place))
    others = position - Position.of((place, piece) for place in swimmers)
    taken = occupied(others) - {home}

    shares: set[tuple[tuple[str, ...], int]] = {((), 0)}
    for start in swimmers:
        ends = [(end, steps) for end, steps in ((start, 0), *routes(rules, team, start)) if end not in taken]
        shares = {
            (tuple(sorted((*placed, end))), spent + steps)
            for placed, spent in shares
            for end, steps in ends
            if spent + steps <= roll and (end == home or end not in placed)
        }
    for placed in sorted({p for p, spent in shares if spent == roll or 0 < p.count(home) < len(away)}):
        if placed != swimmers:
            yield _Made(Position.of([*others.placed, *((place, piece) for place in placed)]))
    if len(away) == 1 and swimmers and roll > board.distance(swimmers[0], home):
        yield _Made(position)
