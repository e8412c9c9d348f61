"""One game's box of pieces, as people move them about on the simulated table."""

import random
from collections import Counter
from dataclasses import dataclass

from engine.errors import BadInput
from engine.position import Position
from firmware.games.pack import GamePack


@dataclass
class _Thing:
    piece: str
    place: str | None = None
    """`None` is off the board."""
    underside: str | None = None
    last_place: str | None = None
    """Where it was lifted from, to show what lay under it."""

    def flip(self) -> None:
        assert self.underside is not None
        self.piece, self.underside = self.underside, self.piece


class Things:
    def __init__(self, pack: GamePack, rng: random.Random) -> None:
        self.pack, self._rng, self._cover = pack, rng, pack.tabletop.cover
        self._things: list[_Thing] = []
        self.players = 2
        self.set_up(self.players, frozenset())

    @property
    def position(self) -> Position:
        return Position.of((thing.place, thing.piece) for thing in self._things if thing.place)

    @property
    def spare(self) -> dict[str, int]:
        return Counter(thing.piece for thing in self._things if thing.place is None)

    def set_up(self, players: int, options: frozenset[str]) -> None:
        rules, secrets = self.pack.rules, self._rng.sample(self.pack.secrets, len(self.pack.secrets))
        box = [piece for _, piece in rules.full_set_up]
        box += [piece for piece in rules.pieces if piece not in (*box, *rules.implied, *secrets)]
        self._things = [_Thing(piece, None, secrets.pop() if piece == self._cover else None) for piece in box]
        position, face_up = self.pack.tabletop.set_up(players, options)
        self.players = players
        self.make(position)
        for thing in self._things:
            if face_up and thing.underside:
                thing.flip()

    def move(self, piece: str, source: str | None, target: str | None, count: int) -> None:
        moved = [thing for thing in self._things if (thing.piece, thing.place) == (piece, source)][:count]
        if len(moved) < count:
            raise BadInput(f"there are not {count} of {piece} on {source or 'the side'}")
        for thing in moved:
            thing.place, thing.last_place = target, None
        if source and moved[0].underside:
            self._put_back(source)

    def flip(self, place: str) -> None:
        """Whatever stands on a token is lifted to show it, and put back when it is turned down or taken."""
        there = [thing for thing in self._things if thing.place == place]
        token = next((thing for thing in there if thing.underside), None)
        if token is None:
            raise BadInput(f"nothing on {place} can be turned over")
        token.flip()
        if token.piece == self._cover:
            self._put_back(place)
            return
        for thing in there:
            if not thing.underside:
                thing.place, thing.last_place = None, place

    def _put_back(self, place: str) -> None:
        for thing in self._things:
            if thing.place is None and thing.last_place == place and not thing.underside:
                thing.place, thing.last_place = place, None

    def make(self, wanted: Position) -> None:
        """Move and turn as little as will make the board match. A token goes back to where it came from."""
        lacking, loose = Counter(wanted), []
        for thing in self._things:
            if thing.underside and lacking[thing.place or "", thing.underside]:
                thing.flip()
            if lacking[thing.place or "", thing.piece]:
                lacking[thing.place or "", thing.piece] -= 1
                continue
            if thing.underside:
                thing.last_place = thing.place or thing.last_place
            thing.place = None
            loose.append(thing)
        for place, piece in lacking.elements():
            fitting = [t for t in loose if t.place is None and piece in (t.piece, t.underside)]
            if found := min(fitting, key=lambda thing: thing.last_place != place, default=None):
                found.place, found.last_place = place, None
                if found.piece != piece:
                    found.flip()
