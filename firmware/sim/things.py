"""One game's box of pieces, as people move them about on the simulated table."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import astuple, dataclass

from boardside.engine.errors import BadInput, quoted
from boardside.engine.no_die import look_alikes
from boardside.engine.position import Position
from boardside.firmware.games.pack import GamePack


@dataclass(eq=False)
class _Thing:
    piece: str
    place: str | None = None
    """`None` is off the board."""
    underside: str | None = None
    home: str | None = None
    """Where a token lay at the start, or where a piece was lifted from to show what lay under it."""

    def flip(self) -> None:
        assert self.underside is not None
        self.piece, self.underside = self.underside, self.piece


class Things:
    def __init__(self, pack: GamePack, rng: random.Random) -> None:
        self.pack, self._rng, self._cover = pack, rng, pack.tabletop.cover
        self._things: list[_Thing] = []
        """The last to be moved comes last, and so lies on top."""
        self.players = 2
        self.set_up(self.players, frozenset())

    @property
    def position(self) -> Position:
        return Position.of((thing.place, thing.piece) for thing in self._things if thing.place)

    @property
    def spare(self) -> dict[str, int]:
        return Counter(thing.piece for thing in self._things if thing.place is None)

    @property
    def taken(self) -> dict[str, str]:
        """The tokens beside the board, as they lie, by the place that each came from."""
        return {t.home: t.piece for t in self._things if t.underside and t.home and t.place is None}

    def set_up(self, players: int, options: frozenset[str]) -> None:
        self.players = players
        self.deal(*self.pack.tabletop.set_up(players, options))

    def deal(self, position: Position, face_up: bool = False, known: Mapping[str, str] | None = None) -> None:
        """A fresh box, shuffled but for what is `known` to lie under the covers on some places."""
        rules, secrets, known = self.pack.rules, self.pack.secrets, known or {}
        unseen = list((Counter(secrets) - Counter(known.values())).elements())
        unseen = self._rng.sample(unseen, len(unseen))
        box = [piece for _, piece in rules.full_set_up]
        box += [stack for stack, plain in look_alikes(rules).items() for _ in range(box.count(plain))]
        box += [piece for piece in rules.pieces if piece not in (*box, *rules.implied, *secrets)]
        self._things = [_Thing(piece) for piece in box]
        homes = [*known]
        for thing in (thing for thing in self._things if thing.piece == self._cover):
            thing.home = homes.pop() if homes else None
            thing.underside = known[thing.home] if thing.home else unseen.pop()
        self.make(position)
        self.settle()
        for thing in self._things:
            if face_up and thing.underside and thing.piece == self._cover:
                thing.flip()

    def settle(self) -> None:
        """Each token now belongs where it lies."""
        for thing in self._things:
            if thing.underside:
                thing.home = thing.place

    def move(self, piece: str, source: str | None, target: str | None, count: int) -> None:
        """Of like pieces, one that belongs on `target` goes first, and then the one on top."""
        alike = [thing for thing in reversed(self._things) if (thing.piece, thing.place) == (piece, source)]
        moved = sorted(alike, key=lambda thing: target is None or thing.home != target)[:count]
        if len(moved) < count:
            raise BadInput(f"there are not {count} of {piece} on {source or 'the side'}")
        for thing in moved:
            thing.place, thing.home = target, thing.home if thing.underside else None
        self._things.sort(key=moved.__contains__)
        if source and moved[0].underside:
            self._put_back(source)
        if target and not source:
            self._stack(target)

    def _stack(self, place: str) -> None:
        """A man or a crown from beside the board, put on a man, makes one king that moves as a whole."""
        there = sorted(self.position.at(place))
        for stack, plain in look_alikes(self.pack.rules).items():
            if there in ([plain, plain], sorted([plain, stack])):
                self.make(
                    self.position - Position.of((place, p) for p in there) + Position.of([(place, stack)])
                )

    def flip(self, place: str, numbers_up: bool = False) -> None:
        """Whatever stands on a token is lifted to show it, and put back when it is turned down or taken.

        With `numbers_up`, none is turned down: what stands there is only lifted, or put back.
        """
        there = [thing for thing in self._things if thing.place == place]
        token = next((thing for thing in reversed(there) if thing.underside), None)
        if token is None:
            raise BadInput(f"nothing on {place} can be turned over")
        if token.piece == self._cover or not numbers_up:
            token.flip()
        standing = [thing for thing in there if not thing.underside]
        if token.piece == self._cover or not standing:
            self._put_back(place)
            return
        for thing in standing:
            thing.place, thing.home = None, place

    def _put_back(self, place: str) -> None:
        for thing in self._things:
            if thing.place is None and thing.home == place and not thing.underside:
                thing.place, thing.home = place, None

    def make(self, wanted: Position) -> None:
        """Move and turn as little as will make the board match. A token goes back to where it came from."""
        lacking, loose = Counter(wanted), []
        for thing in self._things:
            if thing.underside and {thing.piece, thing.underside} & set(wanted.at(thing.home or "")):
                thing.place = thing.home
        for thing in sorted(self._things, key=lambda thing: thing.place != thing.home):
            if thing.underside and lacking[thing.place or "", thing.underside]:
                thing.flip()
            if lacking[thing.place or "", thing.piece]:
                lacking[thing.place or "", thing.piece] -= 1
            else:
                thing.place = None
                loose.append(thing)
        for place, piece in lacking.elements():
            fitting = (t for t in loose if t.place is None and piece in (t.piece, t.underside))
            if found := next(fitting, None):
                found.place, found.home = place, found.home if found.underside else None
                if found.piece != piece:
                    found.flip()

    def to_json(self) -> list[tuple[str | None, ...]]:
        return [astuple(thing) for thing in self._things]

    def restore(self, kept: object) -> None:
        """From `to_json`. Raises `BadInput` unless that is this very box."""
        rules = self.pack.rules
        pieces, places = [*rules.pieces], [None, *rules.places]
        things = []
        for each in kept if isinstance(kept, list) else ():
            match each:
                case [piece, place, underside, home] if (
                    piece in pieces and underside in (None, *pieces) and place in places and home in places
                ):
                    things.append(_Thing(piece, place, underside, home))
                case _:
                    raise BadInput(f"{quoted(each)} is no piece of {rules.name}")
        if _sides(things) != _sides(self._things):
            raise BadInput(f"it does not have the pieces of {rules.name}")
        self._things = things


def _sides(things: list[_Thing]) -> Counter[frozenset[str | None]]:
    return Counter(frozenset((thing.piece, thing.underside)) for thing in things)
