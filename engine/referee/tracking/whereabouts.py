"""Looking for one kind of piece in a picture: where it was, where it may go, and failing those, where it
shows."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

from boardside.engine.game import Game
from boardside.engine.match import Match
from boardside.engine.position import Position
from boardside.engine.reading import SURE, Reading
from boardside.engine.referee.tracking.counts import (
    POSSIBLE,
    STILL_POSSIBLE,
    CountDistribution,
    Counts,
    Fit,
    counts_of,
    placed,
)
from boardside.engine.search import boards_around

RIVAL = 0.15
"""A legal board that is this likely, beside the likeliest, fits too. Both sides of a line do, within 0.8
mm."""
HEAPED, STACKED = 0.3, 0.03
"""The likelihood of each piece that has come to lie unseen among its kind: where something shows that it may,
and in a pile where nothing does. By judgement."""
UNDER_HAND = 0.5
"""With less than this share of its place in sight, a piece may still be held."""
MOST_SUSPECTS = 12
"""So many covered places are tried for a piece that does not show."""


@dataclass(frozen=True)
class Anchor:
    """An earlier picture, and the board that it was taken for."""

    raw: Reading
    board: Position
    shown: Position
    """Those of its pieces that showed."""


@dataclass(frozen=True)
class Whereabouts:
    counts: Counts
    kept: Counts = field(default_factory=Counter)
    """Those of them that are out of sight, and taken to be where they were."""
    heaped: Counts = field(default_factory=Counter)
    """Those that are out of sight, and taken to have joined a heap."""
    rivals: int = 0
    """How many other legal places for them fit nearly as well."""
    suspect: str | None = None
    """A covered place, to which one may have gone as it should."""


def is_movers(piece: str, match: Match) -> bool:
    return bool(match.roll) and piece.endswith(f":{match.turn}")


def cluttered(raw: Reading) -> set[str]:
    return {place for place, said in raw.evidence.items() if said.seen < 1}


def newly_covered(raw: Reading, anchor: Anchor | None) -> set[str]:
    return cluttered(raw) - (cluttered(anchor.raw) if anchor else set())


def by_suspicion(places: Collection[str], raw: Reading, anchor: Anchor | None) -> list[str]:
    new = newly_covered(raw, anchor)
    return sorted(places, key=lambda place: (place not in new, raw.evidence[place].seen, place))


@dataclass(frozen=True)
class Search:
    game: Game
    match: Match
    raw: Reading
    anchor: Anchor | None
    advised: Position | None
    """The only move that will do, on a computer's turn."""
    piece: str
    was: Counts
    """Before the move, or the chores, that are due."""

    def whereabouts(self) -> Whereabouts:
        census, was = self._census, self.was
        has_reason = is_movers(self.piece, self.match) or was != self._wanted
        staying = census.fit(was, was, POSSIBLE if has_reason else STILL_POSSIBLE)
        fits = [(goal, fit) for goal, fit in self._fits(census.open_places(was)) if self._follows(goal, fit)]
        weights = [self._weight(fit) for _, fit in fits]
        if fits and not (staying and staying.likelihood >= max(weights)):
            goal, fit = fits[weights.index(max(weights))]
            rivals = sum(weight >= RIVAL * max(weights) for weight in weights) - 1
            return Whereabouts(goal, fit.kept, fit.heaped, rivals)
        found = Whereabouts(was, staying.kept) if staying else self._as_it_shows()
        return replace(found, suspect=self._suspect())

    @cached_property
    def _wanted(self) -> Counts:
        return counts_of(self.match.position, self.piece)

    @cached_property
    def _showed(self) -> Counts:
        """Those that were in sight at the anchor."""
        return counts_of(self.anchor.board, self.piece) & self.was if self.anchor else self.was

    @cached_property
    def _census(self) -> CountDistribution:
        evidence, was = self.raw.evidence, self.was
        census = CountDistribution.of(evidence, self.game.piles, self.piece)
        # With all of a kind in plain sight, one more among the clutter is a part of that: a biscuit's edge.
        plain = census.without(cluttered(self.raw) - was.keys() - self.match.position.to_json().keys())
        census = plain if plain.total > self._wanted.total() - (1 - SURE) else census
        bare = {place for place in was if self._shows_another(place)}
        if was.total() > self._wanted.total():  # nothing else would ever show that one has been taken off
            bare |= {place for place in was if evidence[place].seen >= UNDER_HAND}
        earlier = CountDistribution.of(self.anchor.raw.evidence if self.anchor else {}, {}, self.piece)
        return replace(census, hiding=census.hiding - bare).pinned(earlier, self._showed)

    def _shows_another(self, place: str) -> bool:
        """Something new that does not stand on others, such as a token's other face."""
        contents = self.raw.evidence[place].contents
        known = {self.piece, *self.match.position.at(place), *self.game.portable, *self.game.implied}
        return bool(contents) and not known.issuperset(contents[0][0])

    def _fits(self, free: Collection[str]) -> list[tuple[Counts, Fit]]:
        """The legal changes that the picture allows, if all that are not `sure` are on `free` places."""
        if not is_movers(self.piece, self.match):
            boards: Collection[Position] = [self.match.position]
        elif self.advised is not None:
            boards = [self.advised]
        else:
            boards = boards_around(self.match, placed({self.piece: self._census.sure()}), free)
        goals = map(Counter, dict.fromkeys(board.places_of(self.piece) for board in boards))
        return [
            (goal, fit) for goal in goals if goal != self.was and (fit := self._census.fit(goal, self.was))
        ]

    def _follows(self, goal: Counts, fit: Fit) -> bool:
        """Wherever any arrive, one must be seen to, or a heap must show."""
        unseen = (place for place, number in fit.heaped.items() if goal[place] - number <= self.was[place])
        return not fit.blind and cluttered(self.raw).isdisjoint(unseen)

    def _weight(self, fit: Fit) -> float:
        newly = fit.kept - (self.was - self._showed)
        stacked = sum(number for place, number in newly.items() if place not in self._census.hiding)
        return fit.likelihood * HEAPED ** fit.heaped.total() * STACKED**stacked

    def _suspect(self) -> str | None:
        census = self._census
        covered = (self.was - census.sure()).keys() & census.hiding - self.game.piles.keys()
        if covered and self.was.total() > self._wanted.total():  # it is to be taken off, and a hand is there
            return min(covered)
        if census.sure().total() >= self._wanted.total():
            return None
        if len(covered) > 1 and is_movers(self.piece, self.match):  # nearly any place would do
            return by_suspicion(covered, self.raw, self.anchor)[0]
        for place in by_suspicion(census.hiding, self.raw, self.anchor)[:MOST_SUSPECTS]:
            if any(place in fit.blind for _, fit in self._fits(census.open_places(self.was) | {place})):
                return place
        return None

    def _as_it_shows(self) -> Whereabouts:
        """Neither as it was nor as it should be. Those that do not show stay hidden, or are in a new heap."""
        census, was, wanted, piles = self._census, self.was, self._wanted, self.game.piles
        if self.piece in self.game.portable and not census.sure() and not is_movers(self.piece, self.match):
            return Whereabouts(Counter())  # put down anywhere, it keeps its place
        counts = census.likeliest(wanted.total(), lambda place, number: number in (was[place], wanted[place]))
        hidden = [place for place in (was - counts).elements() if place in census.hiding | census.piles]
        hidden.sort(key=lambda place: place not in piles)
        kept = Counter(hidden[: max(0, wanted.total() - counts.total())])
        counts += kept
        grown = sorted(
            ((counts - was) + (wanted - was & counts)).keys() & census.hiding - cluttered(self.raw)
        )
        is_heaped = bool(grown) and self.piece in piles.values()
        heaped = Counter(grown[:1] * (wanted.total() - counts.total()) if is_heaped else ())
        return Whereabouts(counts + heaped, kept, heaped)
