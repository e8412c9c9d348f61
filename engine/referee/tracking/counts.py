"""Where one picture allows the pieces of one kind to be."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from math import ceil, floor
from typing import NamedTuple

from boardside.engine.position import Position
from boardside.engine.reading import SURE, Evidence

Counts = Counter[str]
"""How many are on each place."""

POSSIBLE, STILL_POSSIBLE = 0.02, 0.005
"""The least probability of a place for a piece that has moved, and for one that has no reason to. The reader
gives these to a piece that is 3 and 4 mm beyond the place's line."""
PRESENT = 0.3
"""All its places together give a piece that has moved at least this probability."""
INSIDE = 0.7
"""The share of a piece whose middle is 0.7 mm inside a place, which is more than the reader errs by."""
UNMOVED = 0.35
"""A piece on a line has not moved while its share of the place changes by less than this: about a
millimetre."""
_SURELY_EMPTY = {0: 1.0}


def counts_of(board: Position, piece: str) -> Counts:
    return Counter(board.places_of(piece))


def position_from_counts(counts: Mapping[str, Counts]) -> Position:
    """The position that has each kind of piece on the places counted for it."""
    return Position.of((place, piece) for piece, each in counts.items() for place in each.elements())


class Fit(NamedTuple):
    """How well a picture supports some counts, and which pieces would have to be out of sight."""

    likelihood: float
    """Relative to that of the likeliest counts."""
    kept: Counts
    """Out of sight, where they were."""
    heaped: Counts
    """Out of sight, and new among others of their kind."""
    blind: Counts
    """Out of sight, and new where none shows."""


@dataclass(frozen=True)
class CountDistribution:
    """For one kind of piece in one picture, the probability of each number of them on each place."""

    chances: Mapping[str, Mapping[int, float]]
    """For each place that may show any: the probability of each number."""
    hiding: frozenset[str]
    """Places that may hold more than they show."""
    piles: frozenset[str]
    """Places where those that were there may lie neatly under one that shows."""
    total: float
    """How many are expected to show. A piece on a line has a share in two places, but counts once."""

    @classmethod
    def of(
        cls, evidence: Mapping[str, Evidence], piles: Mapping[str, str], piece: str
    ) -> "CountDistribution":
        """The distribution of `piece`, from a reading's evidence. `piles` is as `Game.piles`."""
        chances: dict[str, dict[int, float]] = {}
        for place, here in evidence.items():
            if any(piece in pieces for pieces, _ in here.contents):
                whole, chances[place] = sum(chance for _, chance in here.contents), defaultdict(float)
                for pieces, chance in here.contents:
                    chances[place][pieces.count(piece)] += chance / whole
        hiding = frozenset(place for place, here in evidence.items() if here.may_hide)
        own = frozenset(place for place in chances if piles.get(place) == piece)
        return cls(chances, hiding, own, sum(map(_mean, chances.values())))

    def without(self, places: Collection[str]) -> "CountDistribution":
        """The distribution with nothing showing on these places."""
        chances = {place: each for place, each in self.chances.items() if place not in places}
        return replace(self, chances=chances, total=sum(map(_mean, chances.values())))

    def keep_in_place(self, earlier: "CountDistribution", counts: Counts) -> "CountDistribution":
        """Rule out that the pieces of `counts` have left their places, where the picture agrees.

        It agrees if a piece's middle is plainly inside its place, or if the place looks as it did `earlier`.
        """
        chances = dict(self.chances)
        for place in counts.keys() & chances.keys():
            now, then = chances[place], earlier.chances.get(place, _SURELY_EMPTY)
            as_before = len(then) > 1 and abs(_mean(now) - _mean(then)) < UNMOVED
            least = min(counts[place], max(now)) if as_before else counts[place]
            rest = {number: chance for number, chance in now.items() if number >= least}
            if (whole := sum(rest.values())) >= INSIDE or as_before:
                chances[place] = {number: chance / whole for number, chance in rest.items()}
        return replace(self, chances=chances)

    def sure(self) -> Counts:
        """The least number that each place can hold."""
        return +Counter({at: min(_possible_counts(each, POSSIBLE)) for at, each in self.chances.items()})

    def open_places(self, before: Counts) -> set[str]:
        """The places that may hold more than `sure` says, except covered ones that had none and show none."""
        varying = (at for at, each in self.chances.items() if _possible_counts(each, POSSIBLE)[1:])
        return {*self.hiding.intersection((*before, *self.chances)), *varying}

    def fit(self, counts: Counts, before: Counts, least: float = POSSIBLE) -> Fit | None:
        """How well the picture supports a change to `counts`, or `None` if it rules that out.

        `least` is the probability below which a number counts as impossible.
        """
        likelihood, fewest, shown = 1.0, 0, Counter[str]()
        for place in counts.keys() | self.chances.keys():
            each, number = self.chances.get(place, _SURELY_EMPTY), counts[place]
            stacked = place in self.piles and number <= before[place]
            fewest_showing = min(number, 1) if stacked else number
            lowest = 0 if place in self.hiding else fewest_showing
            if not (showing := [n for n in _possible_counts(each, least) if lowest <= n <= number]):
                return None
            fewest, shown[place] = fewest + min(showing), max(showing)
            likelihood *= max(each[n] for n in showing) / max(each.values())
        least_presence = least if counts == before else PRESENT
        is_too_few = shown.total() < self.total - SURE
        is_too_many = fewest > self.total + 1 - least_presence
        if is_too_few or is_too_many:
            return None
        new = counts - (shown | before)
        heaped = Counter({place: number for place, number in new.items() if shown[place]})
        return Fit(likelihood, counts - shown - new, heaped, new - heaped)

    def likeliest(self, total: int | None, favoured: Callable[[str, int], bool]) -> Counts:
        """The likeliest counts, adding up as near to `total` as the picture allows.

        A number that is `favoured` for a place wins wherever it is possible.
        """

        def weight(place: str, number: int) -> float:
            chance = self.chances[place].get(number, 0.0)
            return chance / POSSIBLE if chance >= POSSIBLE and favoured(place, number) else chance

        counts = Counter(
            {at: max((weight(at, n), n) for n in [*each])[1] for at, each in self.chances.items()}
        )
        most = floor(self.total + 1 - PRESENT)
        wanted = most if total is None else min(max(total, ceil(self.total - SURE)), most)
        while step := (counts.total() < wanted) - (counts.total() > wanted):
            gain, place = max((weight(at, n + step) / weight(at, n), at) for at, n in counts.items())
            if not gain:
                break
            counts[place] += step
        return +counts


def _mean(chances: Mapping[int, float]) -> float:
    return sum(number * chance for number, chance in chances.items())


def _possible_counts(chances: Mapping[int, float], least: float) -> list[int]:
    """The numbers whose probability is at least `least`."""
    return [number for number, chance in chances.items() if chance >= least]
