"""Printed discs. A round patch of ink is a candidate, and a piece only if it looks like a sample."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.appearance import SAMPLE_PX_PER_MM, Sample
from vision.arrays import WHITE, Array, sampled, window
from vision.found import Found

TURNS = 24
BLURS_MM = (0.55, 1.1)
POINTS_ACROSS = 14
LEAST_ROUNDNESS = 0.1 * WHITE
"""How much more ink a candidate has than its surroundings."""
LIKENESS = 0.78
"""The least correlation with a sample, over all three channels."""
COVERED_LIKENESS = 0.86
"""The same with a side left out, which is easier to reach by luck."""
SHAPE_SLACK = 0.1
"""Colour alone can correlate well, so light and dark alone must too, to within this."""
LEAD = 1.45
"""The next best kind of piece must leave this many times more unexplained."""
CONTRAST = (0.3, 1.7)
"""The picture's contrast over the sample's: glare lowers it."""
SIDES = 8
COVERED_FROM = 0.15
"""A covered side starts this many radii from the middle."""

_NEIGHBOURS = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)], dtype=np.float32)


class DiscFinder:
    """Finds the pieces of one size."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.samples, self.radius = samples, samples[0].radius_mm
        steps = np.linspace(-1, 1, POINTS_ACROSS)
        grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
        inside = grid[np.hypot(*grid.T) <= 1.01]
        self._points = (inside * (self.radius - 0.8)).astype(np.float32)
        self._looks = np.array([self._looks_of(sample) for sample in samples], dtype=np.float32)
        angles = np.arange(SIDES) * 2 * np.pi / SIDES
        self._sides = [inside @ (np.cos(a), np.sin(a)) < COVERED_FROM for a in angles]

        reach = round(self.radius * 1.3)
        distance = np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1]) / self.radius
        rim, skirt = (distance > 0.5) & (distance < 0.95), (distance > 1.05) & (distance < 1.3)
        self._round = (
            rim / rim.sum() - 0.7 * skirt / skirt.sum() - 0.3 * (distance < 0.45) / (distance < 0.45).sum()
        ).astype(np.float32)

    def _looks_of(self, sample: Sample) -> Array:
        """The sample at every turn and blur, read at `_points`."""
        pad = 4 * SAMPLE_PX_PER_MM
        picture = cv2.copyMakeBorder(
            sample.picture, pad, pad, pad, pad, cv2.BORDER_CONSTANT, value=(255,) * 3
        )
        angles = np.arange(TURNS) * 2 * np.pi / TURNS
        turns = np.array([[np.cos(angles), np.sin(angles)], [-np.sin(angles), np.cos(angles)]]).transpose(
            2, 0, 1
        )
        points = self._points @ turns * SAMPLE_PX_PER_MM + (picture.shape[0] - 1) / 2
        blurred = [cv2.GaussianBlur(picture, (0, 0), blur * SAMPLE_PX_PER_MM) for blur in BLURS_MM]
        return np.asarray(np.concatenate([sampled(each, points) for each in blurred]) * (WHITE / 255))

    def candidates(self, ink: Array, boxes: Sequence[tuple[int, int, int, int]]) -> Array:
        spots = []
        for box in boxes:
            if min(box[2:]) >= 1.2 * self.radius:
                rows, columns = window(*box, len(self._round) // 4, ink.shape)
                roundness = cv2.filter2D(
                    ink[rows, columns], cv2.CV_32F, self._round, borderType=cv2.BORDER_REPLICATE
                )
                highest = cv2.dilate(roundness, np.ones((int(self.radius) | 1,) * 2, np.uint8))
                ys, xs = np.nonzero((roundness >= highest) & (roundness > LEAST_ROUNDNESS))
                spots += [(x + columns.start, y + rows.start) for x, y in zip(xs, ys, strict=True)]
        return np.array(spots, dtype=np.float32).reshape(-1, 2)

    def identify(self, even: Array, inks: Array, spots: Array) -> list[Found]:
        return self._identify(even, self._printed(inks), spots, np.ones(len(self._points), bool), LIKENESS)

    def identify_covered(self, even: Array, inks: Array, spots: Array) -> list[Found]:
        """Pieces with something lying on one side, which also pulls the candidate off their middle."""
        looks = self._printed(inks)
        return [f for side in self._sides for f in self._identify(even, looks, spots, side, COVERED_LIKENESS)]

    def _printed(self, inks: Array) -> Array:
        return np.asarray((self._looks - WHITE) @ inks.T.astype(np.float32))

    def _identify(self, even: Array, looks: Array, spots: Array, visible: Array, least: float) -> list[Found]:
        if not len(spots):
            return []
        whole = bool(visible.all())
        points = self._points[visible]
        flat_looks, look_sizes = _unit(looks[:, :, visible].reshape(-1, len(points) * 3))
        for stride in (1.2, 0.5) if whole else (2.5, 1.2, 0.5):
            tries = spots[:, None] + _NEIGHBOURS * stride
            seen, sizes = _unit(sampled(even, tries[:, :, None] + points).reshape(-1, len(points) * 3))
            likeness = (seen @ flat_looks.T).reshape(len(spots), len(_NEIGHBOURS), -1)
            best, each = likeness.max(axis=2).argmax(axis=1), np.arange(len(spots))
            hopeful = likeness[each, best].max(axis=1) > least - 0.25 * stride
            spots, scores = tries[each, best][hopeful], likeness[each, best][hopeful]
            sizes = sizes.reshape(len(each), -1)[each, best][hopeful]
            if not len(spots):
                return []
        found = []
        seen_shapes, _ = _unit(sampled(even, spots[:, None] + points).mean(axis=-1))
        shapes, _ = _unit(
            looks.reshape(-1, *looks.shape[2:])[scores.argmax(axis=1)][:, visible].mean(axis=-1)
        )
        drawn = (seen_shapes * shapes).sum(axis=1) >= least - SHAPE_SLACK
        for (x, y), score, size in zip(spots[drawn], scores[drawn], sizes[drawn], strict=True):
            kinds = score.reshape(len(self.samples), -1).max(axis=1)
            top, second = np.sort([0, *kinds])[:-3:-1]
            contrast = size / look_sizes[score.argmax()]
            if top >= least and 1 - second**2 >= LEAD * (1 - top**2) and CONTRAST[0] < contrast < CONTRAST[1]:
                found.append(Found(self.samples[kinds.argmax()], float(x), float(y), float(top), whole=whole))
        return found


def _unit(rows: Array) -> tuple[Array, Array]:
    centred = rows.astype(np.float32)
    centred -= centred.mean(axis=1, keepdims=True)
    sizes = np.sqrt(np.einsum("ij,ij->i", centred, centred)) + 1e-3
    return centred / sizes[:, None], sizes


def without_doubles(found: Sequence[Found]) -> list[Found]:
    """Of two finds at one spot, the better. A small disc inside a large one is a part of its picture."""
    kept: list[Found] = []
    for piece in sorted(found, key=lambda piece: (not piece.whole, -piece.score)):
        if all(
            piece.distance(other) > 0.75 * max(piece.sample.radius_mm, other.sample.radius_mm)
            for other in kept
        ):
            kept.append(piece)
    return kept
