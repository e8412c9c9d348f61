"""Plain pieces that stand on photographed art. They are counted only if no other count is nearly as good."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import median

import cv2
import numpy as np

from vision.appearance import Body, Sample, middle
from vision.arrays import Array, above, blobs, disc, opened, sampled, window
from vision.atlas import Atlas
from vision.cover import PLAUSIBLE, Patch
from vision.evidence import ROUNDED, body_of
from vision.found import Found, covered_by
from vision.huddles import Huddle
from vision.leftovers import SHADOW_MM
from vision.odds import STRONG, Odds, odds
from vision.outlines import outline
from vision.pose import Pose
from vision.rivals import OVERLAPPING
from vision.shades import apart

LEAST_PATCH_MM2 = 14
PAD_MM = 20
ONE_SET = 1.35, 1.0
"""Pieces of one form are from one set if their heights are within this ratio, and radii within these mm."""
TALLER = (0.85, 1.0, 1.12, 1.25, 1.4)
"""One picture gives a piece's height only roughly, so each picture tries these multiples."""
TELLING_MM2 = 1200
LEAD = 1.5
"""How much less a piece's own colour must cost, for each pixel, than any other's..."""
CLEARLY, ALIKE = 1.6, 22
"""...unless its usual colour is this many times further from that one, and at least these levels."""
SHADING = 7
"""A rounded piece's colours spread by more than this many levels. A flat thing's do not."""
SAME_SHADED, SAME_FLAT = 55, 30
"""How many levels each of these may be from its sample."""
REFUTED = -0.99


@dataclass(frozen=True, eq=False)
class Uprights:
    found: list[Found]
    crowded: list[Found]
    """Those in whose huddle there may be one more, or one fewer."""
    doubts: set[tuple[str, str]]
    """Each place where a piece is too faint to count and too strong to pass over, with that piece."""
    sure: dict[Sample, Array]
    possible: dict[Sample, Array]
    """Masks of where each kind shows, and of where it is not ruled out."""
    shadows: Array
    """A mask of what may be their shadows."""


class UprightFinder:
    def __init__(self, atlas: Atlas, samples: Sequence[Sample], unsure: Collection[str]) -> None:
        self._atlas, self._unsure = atlas, unsure
        bodies = [body_of(sample) for sample in samples]
        self._bodies = {sample: _of_its_set(body_of(sample), bodies) for sample in samples}
        self._own = cv2.dilate(atlas.field, np.ones((7, 7), np.uint8))

    def find(
        self,
        picture: Array,
        board: Array,
        colours: Mapping[Sample, Array],
        ceilings: Array,
        poses: Sequence[Pose],
    ) -> Uprights:
        """`board` is the picture as it would be without them."""
        seen = odds(picture, board, self._own, {sample: colours[sample] for sample in self._bodies}, ceilings)
        patches = [patch for sample in seen for patch in self._patches(sample, seen[sample].votes)]
        pose, taller = self._lean(patches, poses)
        found, crowded, doubts = list[Found](), list[Found](), set[tuple[str, str]]()
        for patch in patches:
            sample, huddle = patch.sample, self._huddle(patch, pose, taller)
            feet = huddle.count()
            spots = [huddle.finer(foot, feet) + patch.corner for foot in feet]
            pieces = [
                Found(sample, x, y, huddle.gain(foot, feet), huddle.shape)
                for foot, (x, y) in zip(feet, spots, strict=True)
            ]
            (left, top), (height, width) = patch.corner, patch.votes.shape
            sure = seen[sample].sure[window(left, top, width, height, 0, self._atlas.shape)]
            if huddle.explains(feet, sure) and all(
                _has_its_look(piece, picture, colours, ceilings, seen) for piece in pieces
            ):
                found += pieces
                crowded += [] if huddle.is_certain(feet) else pieces
            if not feet and not huddle.is_certain(feet):
                place = self._atlas.place_at(*np.add(huddle.likeliest(), patch.corner))
                doubts |= {(place, sample.name)} if place else set()
        # A flat top may look just like the art, so only a pawn can be ruled out by that.
        possible = {
            sample: self._own & above(seen[sample].votes, REFUTED) if body.waisted else self._own
            for sample, body in self._bodies.items()
        }
        found = [piece for piece in found if not any(_ousts(other, piece) for other in found)]
        shadows = np.zeros(self._atlas.shape, np.uint8)
        for piece in found:
            cv2.circle(shadows, (round(piece.x), round(piece.y)), SHADOW_MM, (1,), -1)
        shadows &= next(iter(seen.values())).bare
        return Uprights(
            found, crowded, doubts, {sample: seen[sample].sure for sample in seen}, possible, shadows
        )

    def _patches(self, sample: Sample, votes: Array) -> Iterator[Patch]:
        strong = opened(above(votes, STRONG), 1) & self._own
        if sample.name in self._unsure or not strong.any():
            return
        for rim, box in blobs(cv2.dilate(strong, disc(self._bodies[sample].radius_mm)), 0):
            rows, columns = index = window(*box, PAD_MM, strong.shape)
            inside = np.zeros_like(strong[index])
            cv2.drawContours(inside, [rim], -1, (1,), -1, offset=(-columns.start, -rows.start))
            if (strong[index] & inside).sum() >= LEAST_PATCH_MM2:
                mine = np.where(inside > 0, votes[index], np.minimum(votes[index], 0))
                shift = self._atlas.tiles[self._atlas.tile_at(*middle(box))].shift
                yield Patch(sample, (columns.start, rows.start), mine, self._own[index], middle(box) - shift)

    def _huddle(self, patch: Patch, pose: Pose, taller: float) -> Huddle:
        body = self._bodies[patch.sample]
        shape = outline(pose, patch.on_board, replace(body, height_mm=body.height_mm * taller))
        return Huddle(patch.votes, shape, body.radius_mm, patch.own)

    def _lean(self, patches: Sequence[Patch], poses: Sequence[Pose]) -> tuple[Pose, float]:
        """The pose and the height under which the fewest outlines fit best."""
        areas = {patch: float(np.maximum(patch.votes, 0).sum()) for patch in patches}
        telling, budget = [], float(TELLING_MM2)
        for patch in sorted(patches, key=areas.__getitem__):
            if budget > 0 and areas[patch] > 2 * self._bodies[patch.sample].radius_mm ** 2:
                telling.append(patch)
                budget -= areas[patch]
        ladder = [pose for pose in poses if pose.surprise <= poses[0].surprise + PLAUSIBLE]

        @cache
        def merit(pose: Pose, taller: float) -> float:
            return sum(self._huddle(patch, pose, taller).merit() for patch in telling) - pose.surprise

        ladder.sort(key=lambda pose: pose.height_mm)
        taller = max(TALLER, key=lambda taller: (merit(poses[0], taller), -abs(taller - 1)))
        rung = ladder.index(poses[0])
        while True:
            near = range(max(0, rung - 1), min(len(ladder), rung + 2))
            best = max(near, key=lambda rung: merit(ladder[rung], taller))
            if merit(ladder[best], taller) <= merit(ladder[rung], taller):
                return ladder[rung], taller
            rung = best


def _ousts(piece: Found, other: Found) -> bool:
    """Two feet cannot stand on one spot, so the fainter is only the art in the other's shadow."""
    reach = OVERLAPPING * (piece.sample.radius_mm + other.sample.radius_mm)
    return piece.sample is not other.sample and piece.distance(other) < reach and piece.score >= other.score


def is_shaded(colours: Array) -> bool:
    """Whether these are the colours of a rounded thing, once their noise is blurred away."""
    return bool(np.percentile(np.linalg.norm(colours - np.median(colours, axis=0), axis=1), 75) > SHADING)


def _has_its_look(
    piece: Found,
    picture: Array,
    colours: Mapping[Sample, Array],
    ceilings: Array,
    seen: Mapping[Sample, Odds],
) -> bool:
    """The odds allow a pawn so many colours that a flat thing of some other shade could pass for a few."""
    inside = cv2.erode(covered_by([piece], picture.shape[:2], 0), disc(2))
    left, top, width, height = cv2.boundingRect(inside)
    index = window(left, top, width, height, 1, inside.shape)
    shown = (inside[index] > 0) & (seen[piece.sample].votes[index] > 0)
    if not shown.any():
        return False
    costs = {sample: float(each.cost[index][inside[index] > 0].mean()) for sample, each in seen.items()}
    face, ceiling = cv2.blur(picture[index], (3, 3))[shown], sampled(ceilings, piece.pixel[None])[0]
    usual, shaded = np.median(face, axis=0), is_shaded(face)
    aways = {sample: apart(usual, np.minimum(colours[sample], ceiling), ROUNDED) for sample in seen}
    cost, away = costs.pop(piece.sample), aways.pop(piece.sample)
    # The costs tell hues apart. Pale and dark shades of one hue differ only in a piece's usual colour.
    is_nearest = all(
        costs[rival] > cost + LEAD or (costs[rival] > cost and aways[rival] > max(CLEARLY * away, ALIKE))
        for rival in costs
    )
    is_near = away < (SAME_SHADED if shaded else SAME_FLAT)
    return is_nearest and is_near and (shaded or not body_of(piece.sample).waisted)


def _of_its_set(body: Body, bodies: Collection[Body]) -> Body:
    alike = [
        other
        for other in bodies
        if other.waisted == body.waisted
        and 1 / ONE_SET[0] < other.height_mm / body.height_mm < ONE_SET[0]
        and abs(other.radius_mm - body.radius_mm) <= ONE_SET[1]
    ]
    return Body(median(b.radius_mm for b in alike), median(b.height_mm for b in alike), body.waisted)
