"""The legal turns of a race: a piece's walk, among the other pieces."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from boardside.engine.chores import Chore, apply_chores
from boardside.engine.games.race.board import BLOCK, CAPTURE, FORBIDDEN, SHARE
from boardside.engine.games.race.dice import total_of
from boardside.engine.games.race.track import counter, owner_of
from boardside.engine.games.race.walks import Stop, Walks
from boardside.engine.match import Value
from boardside.engine.position import Position
from boardside.engine.verdicts import Move

NEED_ROLL, EXACT_ROLL, OWN_SQUARE, BLOCKADE, MUST_ENTER, THIRD_ROLL = (
    "need-roll",
    "exact-roll",
    "own-square",
    "blockade",
    "must-enter",
    "third-roll",
)
"""Why a piece cannot move."""


@dataclass(frozen=True)
class Turn:
    """One piece's legal move, with all that follows from it."""

    before: Position
    piece: str
    source: str | None
    stops: tuple[Stop, ...]
    places: tuple[str | None, ...]
    """The place of each stop."""
    victims: tuple[Chore, ...]
    """The pieces that must make way at the last stop."""

    @property
    def step(self) -> Chore:
        """The move that the roll itself makes."""
        return Chore(self.piece, 1, self.source, self.places[0])

    @cached_property
    def finished(self) -> Position:
        return apply_chores(self.board_at(-1), self.victims)

    def board_at(self, stop: int) -> Position:
        """The board while the piece rests on one of its stops, before anybody has made way."""
        return self.before.moved(self.piece, self.source, self.places[stop])

    def chores_from(self, stop: int) -> tuple[Chore, ...]:
        """What is left to do from one of the stops. The rule of the piece's own chore lists the causes."""
        here, end = self.places[stop], self.places[-1]
        if here == end:
            return self.victims
        rule = " ".join(each.cause for each in self.stops[stop + 1 :])
        # A piece that leaves the board looks like one in a hand. With a cause, the referee asks about it.
        causes = (self.piece,) if end is None else ()
        return Chore(self.piece, 1, here, end, rule, causes), *self.victims

    def boards(self) -> dict[Position, Move]:
        """The board at each stop, with what it leaves to do."""
        return {self.board_at(n): Move(self.finished, self.chores_from(n)) for n in range(len(self.stops))}


@dataclass(frozen=True)
class Choices:
    """What one throw lets one player do."""

    walks: Walks
    position: Position
    player: str
    team: int
    """How many pieces the player has, on the board or off it."""
    throw: Value
    blockers: Collection[str]
    """The players whose pairs can bar the way."""
    is_forfeit: bool = False

    @cached_property
    def by_start(self) -> Mapping[int, Turn | str]:
        """For each step on which the player has a piece: its turn, or why it has none."""
        starts = sorted(set(list_steps(self.walks, self.position, self.player, self.team)))
        found = {start: THIRD_ROLL if self.is_forfeit else self._try(start) for start in starts}
        if self.walks.rules.must_enter and isinstance(found.get(0), Turn):
            return {start: MUST_ENTER if start else turn for start, turn in found.items()}
        return found

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(turn for turn in self.by_start.values() if isinstance(turn, Turn))

    def _try(self, start: int) -> Turn | str:
        track, rules, player = self.walks.track, self.walks.rules, self.player
        if not (stops := self.walks.walk(player, start, self.throw)):
            return NEED_ROLL if start == 0 and rules.enter else EXACT_ROLL
        route, end, piece = track.routes[player], stops[-1].step, counter(player)
        if rules.pairs == BLOCK:
            furthest = 1 if start == 0 and rules.enter else start + total_of(self.throw)
            if any(map(self._is_barred, (*route[start + 1 : furthest + 1], route[end]))):
                return BLOCKADE
        holds_one = track.home_squares > 1 if track.is_home(player, end) else rules.pairs == FORBIDDEN
        if holds_one and end not in (0, start) and self.position.count(route[end] or "", piece):
            return OWN_SQUARE
        places = tuple(route[stop.step] for stop in stops)
        victims = tuple(self._list_victims(route[start], route[end])) if end != start else ()
        return Turn(self.position, piece, route[start], stops, places, victims)

    def _others_on(self, place: str | None) -> Counter[str]:
        """The other players' pieces on a place where pieces can meet."""
        there = self.position.at(place) if place and place in self.walks.track.shared else ()
        return Counter(piece for piece in there if owner_of(piece) != self.player)

    def _is_barred(self, place: str | None) -> bool:
        return any(n > 1 and owner_of(piece) in self.blockers for piece, n in self._others_on(place).items())

    def _list_victims(self, source: str | None, end: str | None) -> Iterator[Chore]:
        rules = self.walks.rules
        if rules.meeting == SHARE or end in rules.safe:
            return
        for piece, count in self._others_on(end).items():
            target = self.walks.track.routes[owner_of(piece)][0] if rules.meeting == CAPTURE else source
            yield Chore(piece, count, end, target, rules.meeting)


def list_steps(walks: Walks, position: Position, player: str, team: int) -> list[int]:
    """How far each of a player's pieces has come. Those that are not on the board have come no way."""
    steps = [walks.track.steps[player].get(place, 0) for place in position.places_of(counter(player))]
    return steps + [0] * (team - len(steps))
