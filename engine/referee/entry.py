"""A move given through the button, when the camera is wrong: one of the likeliest, or by piece and then by
square."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import groupby

from boardside.engine.chores import Chore, apply_chores
from boardside.engine.match import Match
from boardside.engine.position import Position
from boardside.engine.search import examples, may_stay, steps_to

LONGEST_LIST = 5
"""A longer list of squares is split by row."""


class Pick(Enum):
    """What an option chooses: a piece to lift, a row, a square to put it on, or the end of the move."""

    PIECE = auto()
    ROW = auto()
    SQUARE = auto()
    DONE = auto()


@dataclass(frozen=True)
class Option:
    """One answer that the menu offers while a move is entered."""

    pick: Pick
    piece: str = ""
    places: tuple[str, ...] = ()
    count: int = 0
    steps: tuple[Chore, ...] = ()
    """With `DONE`, a whole move that is made first."""


@dataclass(frozen=True)
class Entry:
    """A move that is being entered through the menu, one question at a time.

    A method that returns `Entry
     Position` gives the finished board once no question is left.
    """

    changes: tuple[tuple[Position, Position], ...]
    """For boards that still fit: the pieces yet to be lifted, and those yet to be put down."""
    board: Position
    """The board with what has been given so far."""
    hand: Position = field(default_factory=Position)
    """Pieces that are lifted, each with the place that it came from."""
    row: tuple[str, ...] = ()
    match: Match | None = field(default=None, compare=False)
    """Where more `changes` come from, as the move is given."""
    offers: tuple[Option, ...] = ()
    """Whole moves, which come before the first question."""

    @classmethod
    def begin(cls, match: Match) -> "Entry | Position":
        """Begin to enter a move, listing every legal board at once."""
        before = match.position
        boards = [*match.boards(), *[before] * may_stay(match)]
        return cls(tuple((before - board, board - before) for board in boards), before)._skip_forced()

    @classmethod
    def by_search(cls, match: Match, likeliest: Iterable[Position] = ()) -> "Entry | Position":
        """Begin to enter a move, finding boards as they are needed. The `likeliest` are offered first."""
        staying = ((Position(), Position()),) * may_stay(match)
        entry = cls(staying, match.position, match=match)._refill()._skip_forced()
        offers = tuple(Option(Pick.DONE, steps=steps_to(match, board)) for board in likeliest)
        return replace(entry, offers=offers) if isinstance(entry, Entry) else entry

    @classmethod
    def by_whole_moves(cls, match: Match, boards: Iterable[Position]) -> "Entry":
        """Offer only whole moves, for a game that has few. The unchanged board may be among them."""
        offers = tuple(Option(Pick.DONE, steps=steps_to(match, board)) for board in boards)
        return cls((), match.position, match=match, offers=offers)

    def _refill(self) -> "Entry":
        """The entry with enough `changes` to offer every way on from here."""
        if self.match is None:
            return self
        before = self.match.position
        lifted, put = before - self.board, self.board - before
        changes = ((before - board, board - before) for board in examples(self.match, lifted, put))
        fitting = [
            (gone - lifted, come - put)
            for gone, come in changes
            if all(gone.count(*item) == lifted.count(*item) for item in lifted) and not put - come
        ]
        return replace(self, changes=tuple(dict.fromkeys((*self.changes, *fitting))))

    def options(self) -> tuple[Option, ...]:
        """The answers to offer now."""
        return self.offers + self._questions()

    def _questions(self) -> tuple[Option, ...]:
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

    def pick_option(self, option: Option) -> "Entry | Position":
        """Take an answer, and give the next question or the finished board."""
        if option.pick is Pick.DONE:
            return (
                apply_chores(self.match.position, option.steps) if self.match and option.steps else self.board
            )
        return self._after(option)._refill()._skip_forced()

    def _skip_forced(self) -> "Entry | Position":
        """Answer any question that has only one answer."""
        options = self.options()
        return self.pick_option(options[0]) if len(options) == 1 else self

    def _after(self, option: Option) -> "Entry":
        if option.pick is Pick.ROW:
            return replace(self, row=option.places, offers=())
        item = (option.places[0], option.piece)
        if option.pick is Pick.PIECE:
            hand = Position.of([item] * option.count)
            changes = [
                (gone - hand, come) for gone, come in self.changes if gone.count(*item) == option.count
            ]
            return Entry(tuple(changes), self.board - hand, hand, match=self.match)
        count = min(len(self.hand), max(come.count(*item) for _, come in self.changes))
        put = Position.of([item] * count)
        changes = [(gone, come - put) for gone, come in self.changes if come.count(*item) >= count]
        return Entry(tuple(changes), self.board + put, Position(self.hand.placed[count:]), match=self.match)


def _largest_first(lift: tuple[str, str, int]) -> tuple[tuple[int, str], int]:
    return _by_row(lift[0]), -lift[2]


def _by_row(place: str) -> tuple[int, str]:
    """Named places first, then the rows from the north: players mostly move as far as they can."""
    return (-int(place[1:]), place) if place[1:].isdigit() else (-1000, place)
