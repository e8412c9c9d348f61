"""Looking for one kind of piece in a picture: where it was, where it may go, or else where it shows."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

from boardside.engine.game import Game
from boardside.engine.match import Match
from boardside.engine.position import Position
from boardside.engine.reading import SURE, Hint, Reading
from boardside.engine.referee.tracking.counts import (
    POSSIBLE,
    STILL_POSSIBLE,
    CountDistribution,
    Counts,
    Fit,
    counts_of,
    position_from_counts,
)
from boardside.engine.search import boards_around

RIVAL = 0.15
"""A legal board fits too if it has this share of the best one's likelihood. Within 0.8 mm of a line, both
sides do."""
HEAPED, STACKED = 0.3, 0.03
"""The likelihood of a piece having come to lie unseen among its kind: where an overlap shows, and in a pile
where none does. Both are estimates."""
UNDER_HAND = 0.5
"""With less than this share of its place in sight, a piece may still be held."""
MOST_SUSPECTS = 12
"""The most covered places that are tried for a piece that does not show."""


@dataclass(frozen=True)
class Anchor:
    """An earlier picture, and the board that it was taken for."""

    raw: Reading
    board: Position
    shown: Position
    """Those of its pieces that showed."""


@dataclass(frozen=True)
class Whereabouts:
    """Where the pieces of one kind are taken to be."""

    counts: Counts
    kept: Counts = field(default_factory=Counter)
    """Those of them that are out of sight, and taken to be where they were."""
    heaped: Counts = field(default_factory=Counter)
    """Those that are out of sight, and taken to have joined a heap."""
    rivals: int = 0
    """How many other legal places for them fit nearly as well."""
    suspect: str | None = None
    """A covered place, to which one may have gone as it should."""


def belongs_to_mover(piece: str, match: Match) -> bool:
    """Whether a piece belongs to a player who has rolled and is to move."""
    return bool(match.roll) and piece.endswith(f":{match.turn}")


def covered_places(raw: Reading) -> set[str]:
    """The places that are not wholly in sight."""
    return {place for place, evidence in raw.evidence.items() if evidence.seen < 1}


def newly_covered_places(raw: Reading, anchor: Anchor | None) -> set[str]:
    """The places that are covered now, and were not at the anchor."""
    return covered_places(raw) - (covered_places(anchor.raw) if anchor else set())


def places_under_hand(raw: Reading) -> set[str]:
    """The places that a hand covers so far that a piece there may still be held."""
    if raw.hint is not Hint.COVERED:
        return set()
    return {place for place, evidence in raw.evidence.items() if evidence.seen < UNDER_HAND}


def sort_by_suspicion(places: Collection[str], raw: Reading, anchor: Anchor | None) -> list[str]:
    """Sort places by how likely each is to hide a piece: newly covered first, then least in sight."""
    new = newly_covered_places(raw, anchor)
    return sorted(places, key=lambda place: (place not in new, raw.evidence[place].seen, place))


@dataclass(frozen=True)
class PieceSearch:
    """The search for one kind of piece in one picture."""

    game: Game
    match: Match
    raw: Reading
    anchor: Anchor | None
    advised: Position | None
    """The only move that will do, on a computer's turn."""
    piece: str
    before: Counts
    """Where the pieces were before the move, or the chores, that are due."""

    def whereabouts(self) -> Whereabouts:
        """The best of: a legal move, the pieces staying where they were, or simply what shows."""
        distribution, before = self._distribution, self.before
        is_expected_to_move = belongs_to_mover(self.piece, self.match) or before != self._wanted
        staying = distribution.fit(before, before, POSSIBLE if is_expected_to_move else STILL_POSSIBLE)
        fits = [
            (goal, fit)
            for goal, fit in self._list_fits(distribution.open_places(before))
            if self._is_visible(goal, fit)
        ]
        weights = [self._weight(fit) for _, fit in fits]
        if fits and not (staying and staying.likelihood >= max(weights)):
            goal, fit = fits[weights.index(max(weights))]
            rivals = sum(weight >= RIVAL * max(weights) for weight in weights) - 1
            return Whereabouts(goal, fit.kept, fit.heaped, rivals)
        found = Whereabouts(before, staying.kept) if staying else self._as_it_shows()
        return replace(found, suspect=self._find_suspect())

    @cached_property
    def _wanted(self) -> Counts:
        """Where the match has the pieces."""
        return counts_of(self.match.position, self.piece)

    @property
    def _may_enter(self) -> bool:
        """Whether the roll lets one more come onto the board."""
        boards = (
            self.match.boards()
            if self.game.has_few_moves and belongs_to_mover(self.piece, self.match)
            else ()
        )
        return any(len(board.places_of(self.piece)) > self._wanted.total() for board in boards)

    @cached_property
    def _shown_at_anchor(self) -> Counts:
        """Those that were in sight at the anchor."""
        return counts_of(self.anchor.board, self.piece) & self.before if self.anchor else self.before

    @cached_property
    def _distribution(self) -> CountDistribution:
        """What the picture says of this piece, without what clutter and noise explain."""
        evidence, before = self.raw.evidence, self.before
        distribution = CountDistribution.of(evidence, self.game.piles, self.piece)
        # With all of a kind in plain sight, one more among the clutter is a part of that: a biscuit's edge.
        uncluttered = distribution.without(
            covered_places(self.raw) - before.keys() - self.match.position.to_json().keys()
        )
        distribution = uncluttered if uncluttered.total > self._wanted.total() - (1 - SURE) else distribution
        bare = {place for place in before if self._shows_another(place)}
        if before.total() > self._wanted.total():  # nothing else would ever show that one has been taken off
            bare |= {place for place in before if evidence[place].seen >= UNDER_HAND}
        earlier = CountDistribution.of(self.anchor.raw.evidence if self.anchor else {}, {}, self.piece)
        return replace(distribution, hiding=distribution.hiding - bare).keep_in_place(
            earlier, self._shown_at_anchor
        )

    def _shows_another(self, place: str) -> bool:
        """Whether a place shows a new piece that cannot stand on this one, such as a token's other face."""
        contents = self.raw.evidence[place].contents
        known = {self.piece, *self.match.position.at(place), *self.game.portable, *self.game.implied}
        return bool(contents) and not known.issuperset(contents[0][0])

    def _list_fits(self, free: Collection[str]) -> list[tuple[Counts, Fit]]:
        """The legal changes that the picture allows, if all that are not `sure` are on `free` places."""
        if not belongs_to_mover(self.piece, self.match):
            boards: Collection[Position] = [self.match.position]
        elif self.advised is not None:
            boards = [self.advised]
        else:
            boards = boards_around(
                self.match, position_from_counts({self.piece: self._distribution.sure()}), free
            )
        goals = map(Counter, dict.fromkeys(board.places_of(self.piece) for board in boards))
        return [
            (goal, fit)
            for goal in goals
            if goal != self.before and (fit := self._distribution.fit(goal, self.before))
        ]

    def _is_visible(self, goal: Counts, fit: Fit) -> bool:
        """Whether a change is visible enough: wherever pieces arrive, one must show or a heap must."""
        unseen = (place for place, number in fit.heaped.items() if goal[place] - number <= self.before[place])
        return not fit.blind and covered_places(self.raw).isdisjoint(unseen)

    def _weight(self, fit: Fit) -> float:
        """A fit's likelihood, lowered for each piece that would have gone out of sight."""
        newly = fit.kept - (self.before - self._shown_at_anchor)
        stacked = sum(number for place, number in newly.items() if place not in self._distribution.hiding)
        return fit.likelihood * HEAPED ** fit.heaped.total() * STACKED**stacked

    def _find_suspect(self) -> str | None:
        """A covered place that may hide the move or chore which is due."""
        distribution = self._distribution
        out_of_sight = self.before - distribution.sure()
        covered = out_of_sight.keys() & (distribution.hiding - self.game.piles.keys())
        if (
            covered and self.before.total() > self._wanted.total()
        ):  # it is to be taken off, and a hand is there
            return min(covered)
        if distribution.sure().total() >= self._wanted.total() + self._may_enter:
            return None
        if len(covered) > 1 and belongs_to_mover(self.piece, self.match):  # nearly any place would do
            return sort_by_suspicion(covered, self.raw, self.anchor)[0]
        for place in sort_by_suspicion(distribution.hiding, self.raw, self.anchor)[:MOST_SUSPECTS]:
            if any(
                place in fit.blind
                for _, fit in self._list_fits(distribution.open_places(self.before) | {place})
            ):
                return place
        return None

    def _as_it_shows(self) -> Whereabouts:
        """The pieces as they show, for when they are neither as they were nor as they should be.

        Those that do not show are taken to be hidden where they were, or in a new heap.
        """
        distribution, before, wanted, piles = self._distribution, self.before, self._wanted, self.game.piles
        if (
            self.piece in self.game.portable
            and not distribution.sure()
            and not belongs_to_mover(self.piece, self.match)
        ):
            return Whereabouts(Counter())  # put down anywhere, it keeps its place
        counts = distribution.likeliest(
            wanted.total(), lambda place, number: number in (before[place], wanted[place])
        )
        hidden = [
            place
            for place in (before - counts).elements()
            if place in distribution.hiding | distribution.piles
        ]
        hidden.sort(key=lambda place: place not in piles)
        kept = Counter(hidden[: max(0, wanted.total() - counts.total())])
        counts += kept
        arrived = (counts - before) + ((wanted - before) & counts)
        overlapping = distribution.hiding - covered_places(self.raw)
        grown = sorted(arrived.keys() & overlapping)
        is_heaped = bool(grown) and self.piece in piles.values()
        heaped = Counter(grown[:1] * (wanted.total() - counts.total()) if is_heaped else ())
        return Whereabouts(counts + heaped, kept, heaped)
