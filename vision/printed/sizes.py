"""How large the picture on a cube's top looks, to within a hundredth.

A cube that stands on another is nearer the camera, and looks three or four hundredths larger than the rest.
From straight above, nothing else shows that there are two. The flat picture is too coarse to show it, so
the camera's own is read.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from boardside.vision.appearance import SAMPLE_PX_PER_MM, Sample
from boardside.vision.arrays import Array, sample_at
from boardside.vision.geometry.markers import Pyramid
from boardside.vision.geometry.placement import Placement
from boardside.vision.pieces.discs import PrintedPiece, draw_with_surround, soften

BLURS_MM = (0.25, 0.6, 1.2)
"""A camera's blur is a mixture of these."""
INSET_MM, PITCH_MM = 0.9, 0.5
"""A top is read up to the first from its disc's edge, at points that are the second apart."""
FLAT, ONE_IN = 0.15, 5
"""Where its slope is under this share of the steepest, it is read at only one point in this many."""
ROUNDS = 3
MOST_CHANGE = 0.15
"""A fit that would change a scale by more than this has gone astray."""
FAINTEST, ROUNDING = 0.1, 1e-5
"""A mixture of a sample's channels is too faint to use under the first share, and absent under the second."""
_GREY = np.array([0.114, 0.587, 0.299], np.float32)


@dataclass(frozen=True, eq=False)
class SizedTop(PrintedPiece):
    """A disc whose `scale` has been measured closely."""

    squash: float = 0
    """The share by which it is narrower one way than the other."""


@dataclass(frozen=True, eq=False)
class _Template:
    """One kind's top, ready for fitting."""

    points: Array
    """In millimetres from its middle."""
    unmix: Array
    """Turns the levels at those points into how much each of the sample's channels shows."""
    changes: Array
    """How each channel changes at each point, with each of an affine map's six terms."""


def measure_sizes(tops: Sequence[PrintedPiece], placement: Placement, pyramid: Pyramid) -> list[PrintedPiece]:
    """These discs, each as a `SizedTop`."""
    level = max(placement.level - 1, 0)

    def read(pixels: Array) -> Array:
        spots = (placement.locate(pixels) + 0.5) * 2 ** (placement.level - level) - 0.5
        return cv2.cvtColor(sample_at(pyramid[level], spots), cv2.COLOR_BGR2GRAY)

    sized: list[PrintedPiece] = [top for top in tops if isinstance(top, SizedTop)]
    new = [top for top in tops if not isinstance(top, SizedTop)]
    for sample in dict.fromkeys(top.sample for top in new):
        same = [top for top in new if top.sample is sample]
        for top, (wide, narrow) in zip(same, _fit_stretches(same, read).tolist(), strict=True):
            scale = math.sqrt(wide * narrow)
            scale = scale if abs(scale - top.scale) < MOST_CHANGE else top.scale
            sized.append(replace(SizedTop(**vars(top)), scale=scale, squash=1 - narrow / wide))
    return sized


def _fit_stretches(tops: Sequence[PrintedPiece], read: Callable[[Array], Array]) -> Array:
    """Fit an affine map of one sample to each of its tops, by Gauss-Newton steps.

    Returns each map's most and least stretch. `read` gives the picture's level at points of the atlas.
    """
    template = _make_template(tops[0].sample)
    turns = np.array([top.scale * np.exp(1j * top.turn) for top in tops])
    maps = np.array([[turns.real, turns.imag], [-turns.imag, turns.real]]).transpose(2, 0, 1)
    middles = np.array([top.pixel for top in tops])[:, None]
    for _ in range(ROUNDS):
        seen = read(template.points @ maps + middles)
        changes = np.tensordot(seen @ template.unmix, template.changes, axes=1)
        step = np.linalg.solve(changes @ changes.swapaxes(1, 2) + np.eye(6), changes @ seen[..., None])[
            ..., 0
        ]
        maps = (np.eye(2) - step[:, 2:].reshape(-1, 2, 2).clip(-MOST_CHANGE, MOST_CHANGE)) @ maps
        middles = middles - step[:, None, :2].clip(-1, 1) @ maps
    return np.asarray(np.linalg.svd(maps, compute_uv=False))


@cache
def _make_template(sample: Sample) -> _Template:
    reach = sample.radius_mm - INSET_MM
    steps = np.arange(-int(reach), int(reach) + PITCH_MM / 2, PITCH_MM)
    points = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    points = points[np.hypot(*points.T) <= reach]
    sharp, soft, softest = (soften(draw_with_surround(sample, on_cube=True), blur) for blur in BLURS_MM)
    usual = (sharp + soft) / 2

    def read(picture: Array, spots: Array) -> Array:
        return sample_at(picture, spots * SAMPLE_PX_PER_MM + (len(picture) - 1) / 2).astype(float)

    slopes = np.array([2 * (read(usual, points + way) - read(usual, points - way)) for way in np.eye(2) / 4])
    steepness = np.abs(slopes).sum(axis=(0, 2))
    telling = (steepness > FLAT * steepness.max()) | (np.arange(len(points)) % ONE_IN == 0)
    points, slopes = points[telling], slopes[:, telling]
    changes = np.concatenate([slopes, *(slopes * each[:, None] for each in points.T)]).transpose(2, 0, 1)
    # What other inks, another blur or a sloping light could explain says nothing of the map.
    inks = read(usual, points)
    blurs = [read(each - soft, points) @ _GREY for each in (sharp, softest)]
    others = np.column_stack([inks, np.ones(len(points)), *blurs, points])
    changes -= changes @ others @ np.linalg.pinv(others, ROUNDING)
    return _Template(points, np.linalg.pinv(inks - inks.mean(axis=0), FAINTEST).T, changes)
