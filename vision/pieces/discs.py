"""Printed discs. A round patch of ink is a candidate, and a piece only if it looks like a sample."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.appearance import SAMPLE_PX_PER_MM, Sample
from vision.arrays import WHITE, Array, brightest_channel, darkest_channel, sampled, window
from vision.lighting.flat_field import from_white
from vision.pieces.found import Found

TURNS = 24
BLURS_MM = (0.45, 1.0)
COLOUR_BLUR_MM = 0.7
GAMMA = 2.2
POINTS_ACROSS, WIDEST_PITCH_MM = 14, 2.0
LEAST_ROUNDNESS = 0.1 * WHITE
"""How much more ink a candidate has than its surroundings."""
SHAPE_SLACK = 0.08
"""Colour alone can correlate well, so light and dark alone must too, to within this."""
LEAD = 1.45
"""The next best kind of piece must leave this many times more unexplained."""
SPOTS = 10
"""Half the number of independent spots on a disc, by trial. It makes `LEAD` odds of 40 to 1."""
CONTRAST = (0.3, 3.0)
"""The picture's contrast over the sample's: glare lowers it."""
UNLIKE_ART, NEW_SHARE = 0.14 * WHITE, 0.68
"""This share of a piece's ink differs this much from the art: its own pictures are no pieces."""
SPECK = 0.52
"""The size of a crumb, in radii."""
THIN_RIM = 0.7
SIDES = 8
COVERED_FROM = 0.15
"""A covered side starts this many radii from the middle."""


class _Search(NamedTuple):
    likeness: float
    """The least correlation with a sample, over all three channels. A part is easier to match by luck."""
    strides_mm: tuple[float, ...]


_CLEAR, _SPECKED, _COVERED = (
    _Search(0.8, (1.2, 0.5)),
    _Search(0.88, (1.2, 0.5)),
    _Search(0.9, (2.5, 1.2, 0.5)),
)
_GREY = np.full(3, 1 / 3, np.float32)
_NEIGHBOURS = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)], dtype=np.float32)


class DiscFinder:
    """Finds the pieces of one size."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.samples, self.radius = samples, samples[0].radius_mm
        steps = np.linspace(-1, 1, max(POINTS_ACROSS, round(2 * self.radius / WIDEST_PITCH_MM)))
        grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
        inside = grid[np.hypot(*grid.T) <= 1.01]
        self._points = (inside * (self.radius - 0.8)).astype(np.float32)
        self._looks = np.array([self._looks_of(sample) for sample in samples], dtype=np.float32)
        angles = np.arange(SIDES) * 2 * np.pi / SIDES
        self._sides = [inside @ (np.cos(a), np.sin(a)) < COVERED_FROM for a in angles]
        middles = [(0.0, 0.0), *((0.45 * np.cos(a), 0.45 * np.sin(a)) for a in angles)]
        self._specks = [np.linalg.norm(inside - middle, axis=1) > SPECK for middle in middles]

        inner = max(map(_rim_start, samples))
        self._echo = 0.45 if inner >= THIN_RIM else 0.2
        reach = round(self.radius * 1.3)
        distance = np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1]) / self.radius
        rim, skirt = (distance > inner) & (distance < 0.97), (distance > 1.05) & (distance < 1.3)
        self._round = (
            rim / rim.sum()
            - 0.7 * skirt / skirt.sum()
            - 0.3 * (inner < THIN_RIM) * (distance < 0.45) / (distance < 0.45).sum()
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
        blurred = [_softened(picture, blur) for blur in BLURS_MM]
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
                # A thin rim echoes faintly wherever the kernel's ring touches it.
                echo = self._echo * cv2.dilate(highest, np.ones((3 * int(self.radius) | 1,) * 2, np.uint8))
                ys, xs = np.nonzero((roundness >= highest) & (roundness > np.maximum(echo, LEAST_ROUNDNESS)))
                spots += [(x + columns.start, y + rows.start) for x, y in zip(xs, ys, strict=True)]
        return np.array(spots, dtype=np.float32).reshape(-1, 2)

    def identify(self, even: Array, expected: Array, inks: Array, spots: Array) -> list[Found]:
        everything = np.ones(len(self._points), bool)
        return self._identify(even, expected, from_white(self._looks, inks), spots, everything, _CLEAR)

    def identify_hidden(self, even: Array, expected: Array, inks: Array, spots: Array) -> list[Found]:
        """Pieces with a crumb on them, or with something lying on one side."""
        looks = from_white(self._looks, inks)
        searches = [(mask, _SPECKED) for mask in self._specks] + [(mask, _COVERED) for mask in self._sides]
        return [
            found for search in searches for found in self._identify(even, expected, looks, spots, *search)
        ]

    def _identify(
        self, even: Array, expected: Array, looks: Array, spots: Array, visible: Array, search: _Search
    ) -> list[Found]:
        if not len(spots):
            return []
        points = self._points[visible]
        looks = looks if visible.all() else looks[:, :, visible]
        flat_looks, look_sizes = _unit(looks.reshape(-1, len(points) * 3))
        for stride in search.strides_mm:
            tries = spots[:, None] + _NEIGHBOURS * stride
            seen, sizes = _unit(sampled(even, tries[:, :, None] + points).reshape(-1, len(points) * 3))
            likeness = (seen @ flat_looks.T).reshape(len(spots), len(_NEIGHBOURS), -1)
            best, each = likeness.max(axis=2).argmax(axis=1), np.arange(len(spots))
            hopeful = likeness[each, best].max(axis=1) > search.likeness - 0.25 * stride
            spots, scores = tries[each, best][hopeful], likeness[each, best][hopeful]
            sizes = sizes.reshape(len(each), -1)[each, best][hopeful]
            if not len(spots):
                return []

        best = scores.argmax(axis=1)
        kinds = scores.reshape(len(spots), len(self.samples), -1).max(axis=2)
        second, top = np.sort(np.pad(kinds, ((0, 0), (1, 0))), axis=1)[:, -2:].T
        contrast = sizes / look_sizes[best]
        face, art = (
            sampled(picture, spots[:, None] + points).astype(np.float32) for picture in (even, expected)
        )
        look = looks.reshape(-1, *looks.shape[2:])[best]
        shape, inked = _unit(look @ _GREY)[0], (darkest_channel(look) < -2 * UNLIKE_ART).mean(axis=1)
        good = (
            (top >= search.likeness)
            & (1 - second**2 >= LEAD * (1 - top**2))
            & (CONTRAST[0] < contrast)
            & (contrast < CONTRAST[1])
            & ((_unit(face @ _GREY)[0] * shape).sum(axis=1) >= search.likeness - SHAPE_SLACK)
            & (
                (brightest_channel(np.abs(face - art)) > UNLIKE_ART * contrast[:, None]).mean(axis=1)
                >= NEW_SHARE * inked
            )
        )
        chances = (1.001 - np.clip(kinds, 0, 1) ** 2) ** -SPOTS
        chances, names = chances / chances.sum(axis=1, keepdims=True), [each.name for each in self.samples]
        return [
            Found(
                self.samples[kinds[n].argmax()],
                spots[n, 0],
                spots[n, 1],
                top[n],
                whole=search in (_CLEAR, _SPECKED),
                chances=dict(zip(names, chances[n].tolist(), strict=True)),
            )
            for n in np.flatnonzero(good)
        ]


def _rim_start(sample: Sample) -> float:
    """From how many radii outwards a disc is mostly ink."""
    middle, radii = (len(sample.picture) - 1) / 2, np.arange(0.5, 0.9, 0.05)
    ring = np.exp(2j * np.pi * np.arange(TURNS) / TURNS).view(float).reshape(-1, 2)
    pale = (
        sampled(sample.picture, radii[:, None, None] * ring * middle + middle).min(axis=-1).mean(axis=1) > 110
    )
    return float(max(radii[pale], default=0.5))


def _softened(picture: Array, blur_mm: float) -> Array:
    """As a camera gives it: the lens blurs light, so white spreads, and JPEG blurs colour further."""
    light = cv2.GaussianBlur(
        (picture / np.float32(255)) ** GAMMA * 0.92 + 0.08, (0, 0), blur_mm * SAMPLE_PX_PER_MM
    )
    colours = cv2.cvtColor(light ** np.float32(1 / GAMMA), cv2.COLOR_BGR2YCrCb)
    colours[..., 1:] = cv2.GaussianBlur(colours[..., 1:], (0, 0), COLOUR_BLUR_MM * SAMPLE_PX_PER_MM)
    return np.asarray(cv2.cvtColor(colours, cv2.COLOR_YCrCb2BGR) * 255)


def _unit(rows: Array) -> tuple[Array, Array]:
    centred = rows.astype(np.float32)
    centred -= centred.mean(axis=1, keepdims=True)
    sizes = np.sqrt(np.einsum("ij,ij->i", centred, centred)) + 1e-3
    centred /= sizes[:, None]
    return centred, sizes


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
