"""A move given through the button, by piece and then by square, when the camera is wrong."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import groupby

from engine.game import Match, Move
from engine.position import Position

LONGEST_LIST = 5
"""A longer list of squares is split by row."""


class Pick(Enum):
    PIECE = auto()
    ROW = auto()
    SQUARE = auto()
    DONE = auto()


@dataclass(frozen=True)
class Option:
    pick: Pick
    piece: str = ""
    places: tuple[str, ...] = ()
    count: int = 0


@dataclass(frozen=True)
class Entry:
    changes: tuple[tuple[Position, Position], ...]
    """For each board that still fits, the pieces yet to be lifted and those yet to be put down."""
    board: Position
    """The board with what has been given so far."""
    hand: Position = field(default_factory=Position)
    """Pieces that are lifted, each with the place that it came from."""
    row: tuple[str, ...] = ()

    @classmethod
    def begin(cls, match: Match) -> "Entry | Position":
        before = match.position
        boards = [*match.boards(), *([before] if Move(before) in match.moves() else [])]
        return cls(tuple((before - board, board - before) for board in boards), before)._next()

    def options(self) -> tuple[Option, ...]:
        if not self.hand:
            lifts = {(*item, gone.count(*item)) for gone, _ in self.changes for item in gone}
            pieces = (
                Option(Pick.PIECE, piece, (at,), n) for at, piece, n in sorted(lifts, key=_largest_first)
            )
            return (*([Option(Pick.DONE)] if any(not gone for gone, _ in self.changes) else []), *pieces)
        piece, count = self.hand.placed[0][1], len(self.hand)
        squares = self.row or sorted(
            {at for _, come in self.changes for at in come.places_of(piece)}, key=_by_row
        )
        rows = [tuple(row) for _, row in groupby(squares, key=lambda place: _by_row(place)[0])]
        if len(squares) > LONGEST_LIST and len(rows) > 1:
            return tuple(Option(Pick.ROW if row[1:] else Pick.SQUARE, piece, row, count) for row in rows)
        return tuple(Option(Pick.SQUARE, piece, (place,), count) for place in squares)

    def picked(self, option: Option) -> "Entry | Position":
        """The next question, or the whole board. Questions with one answer are not asked."""
        if option.pick is Pick.DONE:
            return self.board
        return self._after(option)._next()

    def _next(self) -> "Entry | Position":
        options = self.options()
        return self.picked(options[0]) if len(options) == 1 else self

    def _after(self, option: Option) -> "Entry":
        if option.pick is Pick.ROW:
            return replace(self, row=option.places)
        item = (option.places[0], option.piece)
        if option.pick is Pick.PIECE:
            hand = Position.of([item] * option.count)
            changes = [
                (gone - hand, come) for gone, come in self.changes if gone.count(*item) == option.count
            ]
            return Entry(tuple(changes), self.board - hand, hand)
        count = min(len(self.hand), max(come.count(*item) for _, come in self.changes))
        put = Position.of([item] * count)
        changes = [(gone, come - put) for gone, come in self.changes if come.count(*item) >= count]
        return Entry(tuple(changes), self.board + put, Position(self.hand.placed[count:]))


def _largest_first(lift: tuple[str, str, int]) -> tuple[tuple[int, str], int]:
    return _by_row(lift[0]), -lift[2]


def _by_row(place: str) -> tuple[int, str]:
    """Named places first, then the rows from the north: players mostly move as far as they can."""
    return (-int(place[1:]), place) if place[1:].isdigit() else (-1000, place)
