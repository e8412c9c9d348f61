"""Reading parties off a position, and which positions can arise at all (M6, M7, M21)."""

from typing import NamedTuple

from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.pieces import (
    ICEBERG,
    LARGEST_CREW,
    LARGEST_TEAM,
    PENGUINS,
    SHARK,
    SHIPS,
    colour_of,
)
from boardside.engine.position import Position
from boardside.engine.verdicts import Refusal

Places = tuple[str, ...]
"""Where one team's penguins are: an entry for each, sorted."""


class Party(NamedTuple):
    """The penguins of one team on one square."""

    place: str
    piece: str
    size: int


def parties(board: Board, position: Position) -> list[Party]:
    """Every party on a square: the southernmost row first, and west to east within a row (M16)."""
    homes, order, placed = board.homes, board.order, position.placed
    out = [item for item in placed if item[0] not in homes and item[1] in PENGUINS]
    found = [Party(*item, out.count(item)) for item in dict.fromkeys(out)]
    return sorted(found, key=lambda party: order[party.place])


def occupied(position: Position) -> set[str]:
    return {place for place, _ in position}


def with_icebergs(board: Board, position: Position) -> Position:
    """The position with an iceberg under each party that is afloat (M21)."""
    bare = position.without(ICEBERG)
    return bare + Position.of((p.place, ICEBERG) for p in parties(board, bare) if board.is_afloat(p.place))


def validate_position(board: Board, position: Position) -> Refusal | None:
    """Why no game could ever rest in this position, whatever was rolled."""
    found = parties(board, position)
    return (
        _validate_ships_and_shark(board, position)
        or _validate_crowding(board, position, found)
        or _validate_teams(board, position, found)
    )


def validate_crowding(board: Board, position: Position) -> Refusal | None:
    """Refuse penguins that are in another team's home, too many on a square, or sharing one."""
    return _validate_crowding(board, position, parties(board, position))


def _validate_crowding(board: Board, position: Position, found: list[Party]) -> Refusal | None:
    for place, piece in dict.fromkeys(position.placed):
        if place in board.homes and piece in PENGUINS and colour_of(place) != colour_of(piece):
            return Refusal("M2", "not-your-home", piece, place)
    places = [place for place, _ in position.placed]
    for place, piece, size in found:
        if size > 1 and board.is_north(place):
            return Refusal("M25", "one-swimmer", piece, place)
        if size > LARGEST_CREW:
            return Refusal("M19", "crew-too-big", piece, place, (LARGEST_CREW, size - LARGEST_CREW))
        if places.count(place) > size:
            return Refusal("M6", "taken", piece, place)
    return None


def _validate_ships_and_shark(board: Board, position: Position) -> Refusal | None:
    sharks = position.places_of(SHARK)
    if len(sharks) != 1 or board.row(sharks[0]) != board.equator:
        return Refusal("M10", "shark-on-equator", SHARK)
    for piece in SHIPS:
        places = position.places_of(piece)
        if len(places) > 1 or not set(places) <= set(board.stops[colour_of(piece)].values()):
            return Refusal("M9", "ship-on-number", piece, places[-1])
    return None


def _validate_teams(board: Board, position: Position, found: list[Party]) -> Refusal | None:
    for party in found:
        if board.row(party.place) == board.equator:
            return Refusal("M22", "on-equator", party.piece, party.place)
    pieces = [piece for _, piece in position.placed]
    afloat = [party.piece for party in found if board.is_afloat(party.place)]
    for piece in PENGUINS:
        if pieces.count(piece) > LARGEST_TEAM:
            return Refusal("M1", "team-too-big", piece, numbers=(LARGEST_TEAM,))
        if afloat.count(piece) > 1:
            return Refusal("M20", "one-iceberg", piece)
    return None
