"""What lies where on a board."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from boardside.engine.errors import BadInput, short_repr

MOST_PIECES = 200

Placed = tuple[str, str]
"""A place and one piece on it."""


@dataclass(frozen=True, order=True)
class Position:
    """Which pieces lie on which places. It is frozen and hashable, and a place may hold several of a piece.

    Build one with `of` or `parse`, which keep it sorted. Iterating gives (place, piece) pairs, and `+` and
    `-` work as on multisets.

    Example:
        board = Position.of([("a7", "shark"), ("c4", "penguin:red")])
        board.moved("shark", "a7", "b7").to_json()  # {"b7": ["shark"], "c4": ["penguin:red"]}
    """

    placed: tuple[Placed, ...] = ()

    @classmethod
    def of(cls, placed: Iterable[Placed]) -> "Position":
        """The position with these (place, piece) pairs, which may come in any order."""
        return cls(tuple(sorted(placed)))

    @classmethod
    def parse(cls, value: object, places: Collection[str], pieces: Collection[str]) -> "Position":
        """Read the JSON form, `{"c4": ["shark"]}`, allowing only the given names."""
        if not isinstance(value, dict):
            raise BadInput(f"a position is an object from place to pieces, not {short_repr(value)}")
        placed: list[Placed] = []
        for place, there in value.items():
            if place not in places:
                raise BadInput(f"no such place: {short_repr(place)}")
            if not isinstance(there, list):
                raise BadInput(f"the pieces on {place} must be a list, not {short_repr(there)}")
            if len(placed) + len(there) > MOST_PIECES:
                raise BadInput(f"a position holds at most {MOST_PIECES} pieces")
            for piece in there:
                if not isinstance(piece, str) or piece not in pieces:
                    raise BadInput(f"no such piece: {short_repr(piece)} on {place}")
                placed.append((place, piece))
        return cls.of(placed)

    def to_json(self) -> dict[str, list[str]]:
        """The pieces on each place that has any."""
        grouped: dict[str, list[str]] = {}
        for place, piece in self.placed:
            grouped.setdefault(place, []).append(piece)
        return grouped

    def __iter__(self) -> Iterator[Placed]:
        return iter(self.placed)

    def __len__(self) -> int:
        return len(self.placed)

    def __add__(self, other: "Position") -> "Position":
        return Position.of(self.placed + other.placed)

    def __sub__(self, other: "Position") -> "Position":
        """The pieces that lie here and not in `other`."""
        return Position.of((Counter(self.placed) - Counter(other.placed)).elements())

    def at(self, place: str) -> tuple[str, ...]:
        """The pieces on a place."""
        return tuple([piece for where, piece in self.placed if where == place])

    def count(self, place: str, piece: str) -> int:
        """How many of a piece are on a place."""
        return self.placed.count((place, piece))

    def places_of(self, piece: str) -> tuple[str, ...]:
        """Where the pieces of one kind are, with an entry for each piece."""
        return tuple([place for place, what in self.placed if what == piece])

    def without(self, *pieces: str) -> "Position":
        """This position without any piece of these kinds."""
        return Position(tuple([item for item in self.placed if item[1] not in pieces]))

    def taking(self, other: "Position", *pieces: str) -> "Position":
        """This position, but with these kinds of piece where `other` has them."""
        return self.without(*pieces) + Position(tuple([item for item in other.placed if item[1] in pieces]))

    def moved(self, piece: str, source: str | None, target: str | None, count: int = 1) -> "Position":
        """Move pieces; a place of `None` is off the board."""
        placed = list(self.placed)
        for _ in range(count):
            if source is not None:
                placed.remove((source, piece))
            if target is not None:
                placed.append((target, piece))
        return Position.of(placed)
