"""One game's box of pieces, as people move them about on the simulated table."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import astuple, dataclass

from boardside.engine.errors import BadInput, short_repr
from boardside.engine.no_die import look_alikes
from boardside.engine.position import Position
from boardside.firmware.games.pack import GamePack


@dataclass(eq=False)
class _Item:
    """One physical piece. For a token, `piece` is the side that shows and `underside` the other."""

    piece: str
    place: str | None = None
    """`None` is off the board."""
    underside: str | None = None
    home: str | None = None
    """Where a token lay at the start, or where a piece was lifted from to show what lay under it."""

    def flip(self) -> None:
        assert self.underside is not None
        self.piece, self.underside = self.underside, self.piece


class PieceBox:
    """Every piece of one game, on the board or beside it, with what is hidden under each token."""

    def __init__(self, pack: GamePack, rng: random.Random) -> None:
        self.pack, self._rng, self._cover = pack, rng, pack.tabletop.cover
        self._items: list[_Item] = []
        """The last to be moved comes last, and so lies on top."""
        self.players = 2
        self.set_up(self.players, frozenset())

    @property
    def position(self) -> Position:
        return Position.of((item.place, item.piece) for item in self._items if item.place)

    @property
    def spare(self) -> dict[str, int]:
        """How many of each piece are beside the board."""
        return Counter(item.piece for item in self._items if item.place is None)

    @property
    def taken(self) -> dict[str, str]:
        """The tokens beside the board, as they lie, by the place that each came from."""
        return {
            item.home: item.piece
            for item in self._items
            if item.underside and item.home and item.place is None
        }

    def set_up(self, players: int, options: frozenset[str]) -> None:
        """Lay out a new game for this many players."""
        self.players = players
        self.deal(*self.pack.tabletop.set_up(players, options))

    def deal(self, position: Position, face_up: bool = False, known: Mapping[str, str] | None = None) -> None:
        """Lay out `position` from a fresh box. Tokens are shuffled, except on the places in `known`."""
        rules, secrets, known = self.pack.rules, self.pack.secrets, known or {}
        unseen = list((Counter(secrets) - Counter(known.values())).elements())
        unseen = self._rng.sample(unseen, len(unseen))
        box = [piece for _, piece in rules.full_set_up]
        box += [stack for stack, plain in look_alikes(rules).items() for _ in range(box.count(plain))]
        box += [piece for piece in rules.pieces if piece not in (*box, *rules.implied, *secrets)]
        self._items = [_Item(piece) for piece in box]
        homes = [*known]
        for item in (item for item in self._items if item.piece == self._cover):
            item.home = homes.pop() if homes else None
            item.underside = known[item.home] if item.home else unseen.pop()
        self.arrange_as(position)
        self.rehome_tokens()
        for item in self._items:
            if face_up and item.underside and item.piece == self._cover:
                item.flip()

    def rehome_tokens(self) -> None:
        """Make the place where each token now lies its home."""
        for item in self._items:
            if item.underside:
                item.home = item.place

    def move(self, piece: str, source: str | None, target: str | None, count: int) -> None:
        """Move pieces. Of several alike, one whose home is `target` goes first, and then the one on top."""
        alike = [item for item in reversed(self._items) if (item.piece, item.place) == (piece, source)]
        moved = sorted(alike, key=lambda item: target is None or item.home != target)[:count]
        if len(moved) < count:
            raise BadInput(f"there are not {count} of {piece} on {source or 'the side'}")
        for item in moved:
            item.place, item.home = target, item.home if item.underside else None
        self._items.sort(key=moved.__contains__)
        if source and moved[0].underside:
            self._put_back(source)
        if target and not source:
            self._stack(target)

    def _stack(self, place: str) -> None:
        """Make one king of a man and the second man or the crown that has just been put on it."""
        there = sorted(self.position.at(place))
        for stack, plain in look_alikes(self.pack.rules).items():
            if there in ([plain, plain], sorted([plain, stack])):
                self.arrange_as(
                    self.position - Position.of((place, p) for p in there) + Position.of([(place, stack)])
                )

    def flip(self, place: str, numbers_up: bool = False) -> None:
        """Turn over the token on a place.

        Whatever stands on the token is lifted to show it, and put back when it is turned down or taken. With
        `numbers_up`, no token is turned down: what stands there is only lifted, or put back.
        """
        there = [item for item in self._items if item.place == place]
        token = next((item for item in reversed(there) if item.underside), None)
        if token is None:
            raise BadInput(f"nothing on {place} can be turned over")
        if token.piece == self._cover or not numbers_up:
            token.flip()
        on_top = [item for item in there if not item.underside]
        if token.piece == self._cover or not on_top:
            self._put_back(place)
            return
        for item in on_top:
            item.place, item.home = None, place

    def _put_back(self, place: str) -> None:
        """Return the pieces that were lifted from this place."""
        for item in self._items:
            if item.place is None and item.home == place and not item.underside:
                item.place, item.home = place, None

    def arrange_as(self, wanted: Position) -> None:
        """Make the board match `wanted`, moving and turning as little as possible.

        Tokens return to their homes.
        """
        lacking, loose = Counter(wanted), []
        for item in self._items:
            if item.underside and {item.piece, item.underside} & set(wanted.at(item.home or "")):
                item.place = item.home
        for item in sorted(self._items, key=lambda item: item.place != item.home):
            if item.underside and lacking[item.place or "", item.underside]:
                item.flip()
            if lacking[item.place or "", item.piece]:
                lacking[item.place or "", item.piece] -= 1
            else:
                item.place = None
                loose.append(item)
        for place, piece in lacking.elements():
            fitting = (item for item in loose if item.place is None and piece in (item.piece, item.underside))
            if found := next(fitting, None):
                found.place, found.home = place, found.home if found.underside else None
                if found.piece != piece:
                    found.flip()

    def to_json(self) -> list[tuple[str | None, ...]]:
        return [astuple(item) for item in self._items]

    def restore(self, stored: object) -> None:
        """Load what `to_json` gave. Raises `BadInput` unless it has exactly this box's pieces."""
        rules = self.pack.rules
        pieces, places = [*rules.pieces], [None, *rules.places]
        items = []
        for each in stored if isinstance(stored, list) else ():
            match each:
                case [piece, place, underside, home] if (
                    piece in pieces and underside in (None, *pieces) and place in places and home in places
                ):
                    items.append(_Item(piece, place, underside, home))
                case _:
                    raise BadInput(f"{short_repr(each)} is no piece of {rules.name}")
        if _count_sides(items) != _count_sides(self._items):
            raise BadInput(f"it does not have the pieces of {rules.name}")
        self._items = items


def _count_sides(items: list[_Item]) -> Counter[frozenset[str | None]]:
    """The pieces in a box, counted regardless of which side is up."""
    return Counter(frozenset((item.piece, item.underside)) for item in items)
