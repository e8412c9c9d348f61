"""Detections that may be pieces of a taught board, and how they bear on one another."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

import numpy as np

from boardside.engine.reading import SURE
from boardside.vision.appearance import Example, Sample
from boardside.vision.arrays import Array
from boardside.vision.checks.evidence import NOTHING
from boardside.vision.checks.heaps import OVERLAPPING
from boardside.vision.pieces.examples import examples_of, is_standing
from boardside.vision.pieces.found import FoundPiece
from boardside.vision.pieces.things import TWO, WHOLE, Detection

USUAL_BULK = 0.5
"""A detection with this share of its kind's area is as likely as its foot says.

By trial, on 5,000 of them.
"""
BODY_WEIGHT = 2
"""Its odds go by this power of its share."""
DOUBLED = 1.4
"""A counter with this many times the usual area lies on another.

One alone measures under 1.3, 998 times in 1,000.
"""
CONVINCING = 1000
"""A detection with this likelihood ratio for some kind is not held against the bare board as well."""
PLAINLY = 20
"""A piece on another, with a likelihood ratio as high as this, is never taken for its print. By trial."""
SPOILT = 0.1
"""A part that makes a piece this much less likely does not belong to it."""
SURE_FOOT = 0.85
"""A foot with this mass is no head. By trial."""
TALLER = 1.25
"""The detector may understate a tall piece's height by this factor."""
HEAD_RADII = 1.5
"""A head shows no farther from the top of its piece than this many of that piece's radii."""
WHOLE_BODY = 0.7
"""A head or a shadow has less than this share of its kind's area."""
FRAGMENT = 0.25
"""With less than this share, too little shows for it to be named."""
LARGER = 1.2
"""One flat piece covers less than this many times the area of its largest example. By trial."""
FAR_LARGER = 1.7
"""With this many times, it is something else, however like its colours are."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """A detection, with how well it matches each kind of piece."""

    detection: Detection
    example: Example
    samples: Sequence[Sample]
    ratios: Array
    """The likelihood ratio of each of the `samples` against its being no piece."""
    place: str | None
    pile: str | None = None
    """The kind that huddles on its place."""
    may_be_part: bool = False
    """It may be only the head or the shadow of a tall neighbour."""

    @cached_property
    def sample(self) -> Sample:
        return self.samples[int(self.ratios.argmax())]

    @cached_property
    def score(self) -> float:
        return float(self.ratios.max())

    @cached_property
    def is_piece(self) -> bool:
        """It is more likely some piece than none, if it is there."""
        return bool(self.ratios.sum() > 1)

    @cached_property
    def is_standing_kind(self) -> bool:
        """Whether its kind is a standing piece."""
        return is_standing(self.sample)

    @cached_property
    def carrier(self) -> bool:
        return self.is_piece and self.sample.carrier

    @cached_property
    def bulk(self) -> float:
        """Its area, over the usual area of its kind."""
        return self.example.area_mm2 / median(_areas(self.sample))

    @cached_property
    def presence(self) -> float:
        """The probability that it is there. A foot counts for more with a whole body, and for little with
        none, but in a huddle, whose bodies run together."""
        bulk = min(max(self.bulk, USUAL_BULK if self.sample.name == self.pile else 0.05), 1)
        body = 1 if self.carrier else (bulk / USUAL_BULK) ** BODY_WEIGHT
        presence = float(1 / (1 + (1 / self.detection.presence - 1) / body))
        return min(presence, 0.5) if self.may_be_part else presence

    @cached_property
    def is_likely(self) -> bool:
        return self.presence > 0.5

    @property
    def is_unknown(self) -> bool:
        """Whether it is probably there, but is no known piece."""
        return self.is_likely and not self.is_piece

    def is_too_large(self, may_be_two: bool) -> bool:
        """Whether it is probably there, but is far larger than its kind, which is flat.

        It may be the larger if its colours are convincing, or if its kind comes several to a place.
        """
        is_alone = not (self.is_standing_kind or self.sample.stand or self.sample.carrier)
        most = FAR_LARGER if may_be_two or self.score >= CONVINCING else DOUBLED
        return self.is_likely and is_alone and self.example.area_mm2 > most * max(_areas(self.sample))

    @cached_property
    def found(self) -> FoundPiece:
        there, shares = self.presence, self.ratios / (1 + self.ratios.sum())
        # The rules imply a carrier, so it is no doubt, unless it shows whole and may be another piece.
        if self.carrier and (self.detection.under or shares.max() >= SURE):
            there, shares = float(self.is_likely), self.ratios == self.score
        chances = {
            sample.name: there * float(share) for sample, share in zip(self.samples, shares, strict=True)
        }
        x, y = self.detection.foot.tolist()
        return FoundPiece(
            self.sample,
            x,
            y,
            self.score,
            whole=not self.detection.under,
            chances={NOTHING: 1 - there, **chances},
            example=self.example,
        )

    def accounts_for(self, other: "Candidate") -> bool:
        """Whether this piece accounts for `other`, which is then ignored.

        What lies under a stand or a figure shows too little to be named. A toy on a stand is no piece.
        """
        mine, theirs = self.detection, other.detection
        if not (theirs.under or self.sample.stand):
            return False
        if other is self or other.carrier or not (self.is_likely and self.is_piece):
            return False
        if self.sample.stand and mine.under:
            over = theirs.is_standing and not theirs.under and not other.is_piece
        elif self.sample.stand and other.is_piece:
            may_be_its_part = other.sample is self.sample or other.bulk < FRAGMENT
            over = not other.sample.stand or (theirs.under and may_be_its_part)
        else:
            over = (self.sample.stand or mine.is_standing) and theirs.under and not mine.under
        return over and mine.distance(theirs) < OVERLAPPING * (mine.radius_mm + theirs.radius_mm)


def merge_parts(
    parts: list[Candidate],
    classify: Callable[[list[Detection]], list[Candidate]],
    below: Array,
    huddling: Collection[str],
) -> list[Candidate]:
    """Merge the detections that are parts of one piece.

    A bold print, or a figure's head, can be detected by itself. The `huddling` kinds come several to a place.
    """
    parts, wholes = sorted(parts, key=lambda part: (part.place is None, -part.detection.mass)), []
    while parts:
        first = parts.pop(0)
        for part in [part for part in parts if first.place and _may_be_one(first, part, huddling)]:
            joined = first.detection.merge(part.detection, below)
            if (
                part.place is None and first.detection.mass >= WHOLE
            ):  # it has its foot, so this is at most a head
                joined = replace(joined, foot=first.detection.foot)
            (whole,) = classify([joined])
            # Art beyond the edge can pass for a part, and must not draw a piece off the board.
            if whole.place and _is_one(whole, first, part):
                parts.remove(part)
                first = whole
        wholes.append(first)
    return wholes


def doubt_parts(candidates: list[Candidate], below: Array, height_mm: float) -> list[Candidate]:
    """Mark each that has only part of a foot, and may as well be another's head or shadow as a piece.

    A king that leans over the next square has a crown as large as a pawn, and on art of a pawn's colour, its
    shadow has that colour too. The camera hangs `height_mm` above the point `below`.
    """

    def may_be_shadow(each: Candidate, body: Candidate) -> bool:
        is_cast = body is not each and body.is_likely and body.is_standing_kind
        is_slight = each.is_standing_kind and each.bulk < WHOLE_BODY
        return is_cast and is_slight and body.detection.touches(each.detection)

    def may_be_head(each: Candidate, body: Candidate) -> bool:
        if body.place == each.place or body.sample is not each.sample or not body.detection.is_standing:
            return False
        foot, tallest = body.detection.foot, max(example.height_mm for example in examples_of(body.sample))
        top = (foot - below) * TALLER * tallest / height_mm
        offset = each.detection.foot - foot
        along = np.clip(offset @ top / (top @ top + 1e-6), 0, 1)
        is_in_line = along > 0 and np.linalg.norm(offset - along * top) < body.detection.radius_mm
        # A piece that stands there leans away too, and so reaches farther than any head could.
        farthest = np.linalg.norm(each.detection.cells - foot, axis=1).max()
        is_in_reach = farthest < np.linalg.norm(top) + HEAD_RADII * body.detection.radius_mm
        return bool(is_in_line and is_in_reach) and body.detection.touches(each.detection)

    return [
        replace(each, may_be_part=True)
        if each.detection.mass < SURE_FOOT
        and each.is_likely
        and any(may_be_head(each, body) or may_be_shadow(each, body) for body in candidates)
        else each
        for each in candidates
    ]


def _may_be_one(first: Candidate, second: Candidate, huddling: Collection[str]) -> bool:
    """Whether two candidates are near enough to try merging."""
    one, other = first.detection, second.detection
    if first.carrier or second.carrier:
        return False
    if first.sample.name in huddling and one.under == other.under:  # too near and too faint to be two
        apart = 2 * OVERLAPPING * first.sample.radius_mm
        return one.distance(other) < apart and one.mass + other.mass < TWO
    leans = (one.is_standing and second.place is None) or first.sample.stand or second.sample.stand
    return (first.place == second.place or leans) and one.touches(other)


def _is_one(whole: Candidate, first: Candidate, second: Candidate) -> bool:
    """Whether the merged `whole` explains the picture better than its two parts."""
    stacked = any(
        upper.accounts_for(lower)
        and upper.sample is not whole.sample
        and upper.score > min(whole.score, PLAINLY)
        for upper, lower in ((first, second), (second, first))
    )
    if whole.sample.stand and whole.is_standing_kind:  # two figures together look like neither
        rivals = [each for each in (first, second) if each.is_likely and each.sample is not whole.sample]
        return whole.is_piece and not stacked and all(whole.score > each.score for each in rivals)
    if second.place is None and whole.score < first.score * SPOILT:  # art beyond the edge, and no head
        return False
    if not whole.is_piece or stacked:
        return False
    stands = whole.is_standing_kind or whole.detection.is_standing
    has_two_bodies = min(first.bulk, second.bulk) > WHOLE_BODY
    if stands and second.detection.mass < WHOLE and not has_two_bodies:  # its head, or its shadow
        return True
    return whole.example.area_mm2 < LARGER * max(_areas(whole.sample))


def _areas(sample: Sample) -> list[int]:
    return [example.area_mm2 for example in examples_of(sample)]
