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
_NONE = {0: 1.0}


def counts_of(board: Position, piece: str) -> Counts:
    return Counter(board.places_of(piece))


def placed(counts: Mapping[str, Counts]) -> Position:
    return Position.of((place, piece) for piece, each in counts.items() for place in each.elements())


class Fit(NamedTuple):
    """How a picture bears out some counts."""

    likelihood: float
    """Beside that of the likeliest counts."""
    kept: Counts
    """Out of sight, where they were."""
    heaped: Counts
    """Out of sight, and new among others of their kind."""
    blind: Counts
    """Out of sight, and new where none shows."""


@dataclass(frozen=True)
class CountDistribution:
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
        chances: dict[str, dict[int, float]] = {}
        for place, said in evidence.items():
            if any(piece in pieces for pieces, _ in said.contents):
                whole, chances[place] = sum(chance for _, chance in said.contents), defaultdict(float)
                for pieces, chance in said.contents:
                    chances[place][pieces.count(piece)] += chance / whole
        hiding = frozenset(place for place, said in evidence.items() if said.may_hide)
        own = frozenset(place for place in chances if piles.get(place) == piece)
        return cls(chances, hiding, own, sum(map(_mean, chances.values())))

    def without(self, places: Collection[str]) -> "CountDistribution":
        chances = {place: each for place, each in self.chances.items() if place not in places}
        return replace(self, chances=chances, total=sum(map(_mean, chances.values())))

    def pinned(self, earlier: "CountDistribution", counts: Counts) -> "CountDistribution":
        """Pieces that were on `counts` stay, if their middles are plainly still there, or they look as they
        did."""
        chances = dict(self.chances)
        for place in counts.keys() & chances.keys():
            now, then = chances[place], earlier.chances.get(place, _NONE)
            as_before = len(then) > 1 and abs(_mean(now) - _mean(then)) < UNMOVED
            least = min(counts[place], max(now)) if as_before else counts[place]
            rest = {number: chance for number, chance in now.items() if number >= least}
            if (whole := sum(rest.values())) >= INSIDE or as_before:
                chances[place] = {number: chance / whole for number, chance in rest.items()}
        return replace(self, chances=chances)

    def sure(self) -> Counts:
        return +Counter({at: min(_above(each, POSSIBLE)) for at, each in self.chances.items()})

    def open_places(self, was: Counts) -> set[str]:
        """Those that may hold more than `sure` says, unless one has gone where none shows."""
        varying = (at for at, each in self.chances.items() if _above(each, POSSIBLE)[1:])
        return {*self.hiding.intersection((*was, *self.chances)), *varying}

    def fit(self, counts: Counts, was: Counts, least: float = POSSIBLE) -> Fit | None:
        """`None` if the picture rules them out."""
        likelihood, fewest, shown = 1.0, 0, Counter[str]()
        for place in counts.keys() | self.chances.keys():
            each, number = self.chances.get(place, _NONE), counts[place]
            stacked = place in self.piles and number <= was[place]
            lowest = 0 if place in self.hiding else min(number, 1) if stacked else number
            if not (showing := [n for n in _above(each, least) if lowest <= n <= number]):
                return None
            fewest, shown[place] = fewest + min(showing), max(showing)
            likelihood *= max(each[n] for n in showing) / max(each.values())
        if shown.total() < self.total - SURE or fewest > self.total + 1 - (
            least if counts == was else PRESENT
        ):
            return None
        new = counts - (shown | was)
        heaped = Counter({place: number for place, number in new.items() if shown[place]})
        return Fit(likelihood, counts - shown - new, heaped, new - heaped)

    def likeliest(self, total: int | None, favoured: Callable[[str, int], bool]) -> Counts:
        """What shows, as near to `total` as it can be. A `favoured` number wins wherever it is possible."""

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


def _above(chances: Mapping[int, float], least: float) -> list[int]:
    return [number for number, chance in chances.items() if chance >= least]
