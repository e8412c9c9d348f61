"""A photographed board: the detector finds the things on it, and the taught examples name them."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np

from vision.appearance import Example
from vision.arrays import Array
from vision.checks.camouflage import is_spotted
from vision.checks.heaps import OVERLAPPING
from vision.checks.places import UNCOUNTED, Survey
from vision.geometry.atlas import Atlas
from vision.geometry.placement import Placement
from vision.geometry.pose import Pose
from vision.pieces.detector import TWO, Thing
from vision.pieces.examples import examples_of
from vision.pieces.kinds import Kinds
from vision.surveys.candidates import Candidate, mended
from vision.surveys.scan import Scan, Scanner

CARRIES = 1.4
"""A piece this many times as wide as another may carry it."""
DOUBLED = 1.4
"""A counter with this many times the usual area lies on another. One alone measures under 1.3, 998 times in
1,000."""
MOST_LEARNT = 12
"""For each kind, the latest so many examples from play are kept."""


class TaughtSurveyor:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas, self._scanner, self._samples = atlas, Scanner(atlas), atlas.appearance.samples
        self._learnt = {sample.name: deque[Example](maxlen=MOST_LEARNT) for sample in self._samples}
        self._kinds = self._known_kinds()

    def _known_kinds(self) -> Kinds:
        return Kinds({each.name: (*examples_of(each), *self._learnt[each.name]) for each in self._samples})

    def learn(self, examples: Iterable[tuple[str, Example]]) -> None:
        """The taught examples always stay."""
        for name, example in examples:
            self._learnt[name].append(example)
        self._kinds = self._known_kinds()

    def survey(self, placement: Placement, poses: list[Pose], flat: Array, placed: bool) -> Survey:
        """`placed` says that the art was found. Raises `Declined`."""
        return self.named(self._scanner.scan(flat, poses[0], placed))

    def named(self, scan: Scan) -> Survey:
        def identified(things: list[Thing]) -> list[Candidate]:
            examples = list(map(scan.example, things))
            return [
                Candidate(thing, example, self._samples, ratios, self._atlas.place_at(*thing.foot))
                for thing, example, ratios in zip(
                    things, examples, self._kinds.likelihoods(examples), strict=True
                )
            ]

        huddling = set(self._atlas.appearance.piles.values())
        every = mended(identified(scan.things), identified, scan.below, huddling)
        pieces, strangers, heaps = [], scan.covered.copy(), set[str]()
        for each in (each for each in every if not any(other.excuses(each) for other in every)):
            if each.place and self._is_heap(each):
                heaps.add(each.place)
            elif not each.strange and not _bears_something(each, every):
                pieces.append(each)
            elif each.place:
                cv2.fillConvexPoly(strangers, cv2.convexHull(each.thing.cells.astype(np.int32)), (1,))
        likely = [each for each in pieces if each.likely]
        crowded = [each for each in likely if not each.carrier and each.thing.mass > TWO]
        crowded += [
            each
            for each in likely
            if each.sample.name in huddling and not each.stands and each.bulk > DOUBLED
        ]
        crowded += [each for pair in combinations(likely, 2) if _overlap(*pair) for each in pair]
        riders = [
            replace(each.found, sample=replace(each.sample, carrier=False), chances=UNCOUNTED)
            for each in likely
            if each.carrier and is_spotted(each.example, each.sample)
        ]
        found = [each.found for each in pieces] + riders
        return Survey(
            found, strangers, [each.found for each in crowded], scan.contrast, heaps, white=scan.light.white
        )

    def _is_heap(self, each: Candidate) -> bool:
        """In a team's home, something of its colour that is not plainly one of its pieces."""
        piece = self._atlas.appearance.piles.get(each.place or "")
        if (
            piece not in self._learnt
            or not each.likely
            or (each.known and each.sample.name == piece and not each.thing.under)
        ):
            return False
        return self._kinds.has_colour_of(piece, each.example)


def _bears_something(each: Candidate, every: list[Candidate]) -> bool:
    """Where stands are put on tokens: a token that seems bare, but for a spot that is not its print."""
    if each.stands or each.sample.stand or not any(sample.stand for sample in each.samples):
        return False
    alone = not any(other.place == each.place and other is not each for other in every)
    return alone and is_spotted(each.example, each.sample)


def _overlap(first: Candidate, second: Candidate) -> bool:
    small, large = sorted((first, second), key=lambda each: each.sample.radius_mm)
    radii = small.sample.radius_mm, large.sample.radius_mm
    carried = large.carrier or (large.thing.under and radii[1] > CARRIES * radii[0])
    return not carried and first.thing.distance(second.thing) < OVERLAPPING * sum(radii)
