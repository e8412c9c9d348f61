"""Plain pieces that stand on photographed art. They are counted only if no other count is nearly as good."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import median

import cv2
import numpy as np

from vision.appearance import Body, Sample, middle
from vision.arrays import Array, above, blobs, disc, opened, stamp, window
from vision.atlas import Atlas
from vision.cover import PLAUSIBLE, Patch
from vision.found import Found
from vision.huddles import Huddle
from vision.odds import STRONG, WORST_COST, Odds
from vision.outlines import outline
from vision.pose import Pose

LEAST_PATCH_MM2 = 14
PAD_MM = 20
ONE_SET = 1.35, 1.0
"""Pieces of one form are from one set if their heights are within this ratio, and radii within these mm."""
TALLER = (0.85, 1.0, 1.12, 1.25, 1.4)
"""One picture gives a piece's height only roughly, so each picture tries these multiples."""
TELLING_MM2 = 1200
COLOURED = 0.7
"""The share of a piece that must have the colour of some standing piece."""
CLEARLY = 0.25
"""How much less its own colour must cost, for each pixel, than any other."""


@dataclass(frozen=True, eq=False)
class Uprights:
    found: list[Found]
    crowded: list[Found]
    """Those in whose huddle there may be one more, or one fewer."""


class UprightFinder:
    def __init__(self, atlas: Atlas, bodies: Mapping[Sample, Body], unsure: Collection[str]) -> None:
        self._atlas, self._unsure = atlas, unsure
        self._bodies = {sample: _of_its_set(body, bodies.values()) for sample, body in bodies.items()}
        self._own = cv2.dilate(atlas.field, np.ones((7, 7), np.uint8))

    def find(self, seen: Mapping[Sample, Odds], poses: Sequence[Pose]) -> Uprights:
        patches = [patch for sample in seen for patch in self._patches(sample, seen[sample].votes)]
        pose, taller = self._lean(patches, poses)
        found, crowded = [], []
        for patch in patches:
            huddle = self._huddle(patch, pose, taller)
            feet = huddle.count()
            pieces = [
                Found(patch.sample, *(huddle.finer(foot, feet) + patch.corner), 1, huddle.shape)
                for foot in feet
            ]
            sure = seen[patch.sample].sure[window(*patch.corner, *patch.votes.shape[::-1], 0, self._atlas.shape)]
            if huddle.explains(feet, sure) and all(self._has_its_colour(piece, seen) for piece in pieces):
                found += pieces
                crowded += [] if huddle.is_certain(feet) else pieces
        return Uprights(found, crowded)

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

    def _has_its_colour(self, piece: Found, seen: Mapping[Sample, Odds]) -> bool:
        assert piece.outline is not None
        solid, inside = cv2.erode(above(piece.outline, 0.5), disc(1)), np.zeros(self._atlas.shape, np.uint8)
        stamp(inside, solid, piece.x, piece.y, solid)
        index = window(piece.x, piece.y, 1, 1, len(solid), inside.shape)
        costs = {sample: seen[sample].cost[index][inside[index] > 0] for sample in seen}
        if not len(own := costs.pop(piece.sample)):
            return False
        coloured = np.min([own, *costs.values()], axis=0) < WORST_COST
        return bool(coloured.mean() >= COLOURED) and all(
            cost.mean() > own.mean() + CLEARLY for cost in costs.values()
        )


def _of_its_set(body: Body, bodies: Collection[Body]) -> Body:
    alike = [
        other
        for other in bodies
        if other.waisted == body.waisted
        and 1 / ONE_SET[0] < other.height_mm / body.height_mm < ONE_SET[0]
        and abs(other.radius_mm - body.radius_mm) <= ONE_SET[1]
    ]
    return Body(median(b.radius_mm for b in alike), median(b.height_mm for b in alike), body.waisted)
