"""Seeking a counter on art of its own colour, where only the thin shadow along its rim gives it away."""

import math
from functools import cache, reduce

import cv2
import numpy as np

from boardside.vision.arrays import Array, brightest_channel, find_percentile
from boardside.vision.checks.bare.cells import LOGS, find_local_median

BUSY = 0.15
"""Where the art's lightness steps by this much, relief counts for half."""
LEAST_GRAIN = 0.0027
"""The grain is the median relief, but no less than this."""
GRAINIEST = 6
"""The local grain is at most this many times the whole picture's."""
GRAIN_STEP_MM = 3
"""The local grain is sampled at steps of this size."""
CLEAR_GRAINS = 5.9
"""Relief is plain to see when it is this many times the grain, which is four sigmas."""
RIM_MM = 1.3
"""Half the width of a rim's shadow."""
BEYOND_MM = 0.6
"""Its middle lies this far beyond the counter's edge."""
ARCS = 8
RING_STEP_MM = 2
"""A ring is sampled at steps of about this size. Its lines are blurred, so more would add nothing."""
ONE_SIDED = 1.3
"""The weight of a ring's one-sidedness, against 1 for its depth. By trial."""
ENOUGH_RIM = 0.18
"""Their weighted sum must reach this to be a rim. By trial."""
SOFTENING_MM = 0.7
_AROUND = np.full(7, 1 / 7, np.float32)
_BESIDE = np.argwhere(np.ones((3, 3))) - 1
_LINE_STEPS = 400
_STEPS_PER_LOG = 140
_BYTE_LOGS = np.round((LOGS - LOGS[0]) * _STEPS_PER_LOG).astype(np.uint8)
_PLAINNESS = np.append(1 / (1 + (np.arange(255) / _STEPS_PER_LOG / BUSY) ** 2), 0).astype(np.float32)
"""By the size of a step in `_BYTE_LOGS`. The last is for what is not watched."""


def weigh_plainness(art: Array, watched: Array) -> Array:
    """Weigh each pixel from 0 to 1 by how plain the art is, in its least plain channel.

    At its edges, a slip or a sharper lens makes relief too.
    """
    logs, around = cv2.LUT(cv2.blur(art, (2, 2)), _BYTE_LOGS), np.ones((5, 5), np.uint8)
    steps = cv2.morphologyEx(logs, cv2.MORPH_GRADIENT, around)
    steps = brightest_channel(steps) if art.ndim == 3 else steps
    return cv2.LUT(cv2.copyTo(steps, watched, np.full_like(steps, 255)), _PLAINNESS)


def keep_fine(change: Array, weights: Array) -> Array:
    """How each pixel's change differs from its neighbours'. A pixel of no weight sways none of them."""
    total, shown = (cv2.sepFilter2D(each, -1, _AROUND, _AROUND) for each in (change * weights, weights))
    mean = cv2.divide(total, shown + 1e-4, total)
    return cv2.multiply(cv2.subtract(change, mean, mean), weights, mean)


def measure_clear(fine: Array, watched: Array, step_mm: int = GRAIN_STEP_MM) -> Array:
    """For each pixel, the fine change that is plain to see above the camera's grain there."""
    usual = max(find_percentile(np.abs(fine[::5, ::5][watched[::5, ::5] > 0]), 50), LEAST_GRAIN)
    return CLEAR_GRAINS * find_local_median(fine, step_mm, usual, GRAINIEST * usual)


def measure_relief(
    corrected: Array, background: Array, watched: Array, step_mm: int = GRAIN_STEP_MM
) -> Array:
    """For each pixel, from -1 to 1, how much darker or lighter than its neighbours it has become."""
    seen, bare = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (corrected, background))
    change = cv2.GaussianBlur(cv2.LUT(seen, LOGS) - cv2.LUT(bare, LOGS), (3, 3), SOFTENING_MM)
    fine = keep_fine(change, weigh_plainness(bare, watched))
    fine /= measure_clear(fine, watched, step_mm)
    return np.asarray(fine.clip(-1, 1, out=fine))


def seek_rims(relief: Array, radius_mm: float, either_way: bool = False) -> Array:
    """For each pixel, the signs that a counter has its middle there. From 1 up, they are enough.

    Its rim is a dark ring, or the half of one that is away from the lamp. `either_way` takes a light ring
    too, which a counter leaves when it goes.
    """
    # Thin dark lines are picked out once, and then added up around a circle, in whole numbers for speed.
    (height, width), reach, arcs = relief.shape, int(radius_mm + 2), _list_arcs(radius_mm)
    lines = find_lines(relief)
    # In one long row, a step in any direction is a single offset.
    stride = width + 2 * reach
    row = cv2.copyMakeBorder(lines, reach, reach + 1, reach, reach, cv2.BORDER_CONSTANT).ravel()

    def add_up(arc: list[tuple[int, int]]) -> Array:
        shifted = (row[(reach + down) * stride + reach + across :][: height * stride] for down, across in arc)
        return reduce(np.add, shifted).reshape(height, stride)

    whole, excesses = np.zeros((height, stride), np.int16), []
    for arc, opposite in zip(arcs[: ARCS // 2], arcs[ARCS // 2 :], strict=True):
        near, far = add_up(arc), add_up(opposite)
        whole += near
        whole += far
        excesses.append(near - far)
    east, south_east, south, south_west = excesses
    to_east, to_south = (
        cv2.addWeighted(straight, 1, slanted, 0.5**0.5, 0, dtype=cv2.CV_32F)
        for straight, slanted in ((east, south_east - south_west), (south, south_east + south_west))
    )
    scale = 1 / (ENOUGH_RIM * _LINE_STEPS * sum(map(len, arcs)))
    depth, one_sided = np.abs(whole) if either_way else whole, cv2.magnitude(to_east, to_south)
    scores = cv2.addWeighted(one_sided, ONE_SIDED * scale, depth, scale, 0, dtype=cv2.CV_32F)
    return np.asarray(scores[:, :width])


def score_rim_at(lines: Array, radius_mm: float, x: int, y: int) -> float:
    """The most that `seek_rims` gives at this pixel or beside it, from `find_lines` of the relief."""
    (down, across), bearings = _list_ring(radius_mm)
    margin = int(radius_mm + 3)
    padded = cv2.copyMakeBorder(lines, margin, margin, margin, margin, cv2.BORDER_CONSTANT)
    rings = padded[margin + y + _BESIDE[:, :1] + down, margin + x + _BESIDE[:, 1:] + across]
    scores = rings.sum(axis=1) + ONE_SIDED * np.abs(rings @ bearings)
    return float(scores.max() / (ENOUGH_RIM * _LINE_STEPS * len(bearings)))


def find_lines(relief: Array) -> Array:
    """How like a thin dark line each pixel is."""
    return cv2.Laplacian(cv2.GaussianBlur(relief, (7, 7), RIM_MM), -1, scale=_LINE_STEPS).astype(np.int16)


@cache
def _list_ring(radius_mm: float) -> tuple[Array, Array]:
    """The rows and the columns of all the arcs' pixels, and each one's arc as a complex number."""
    arcs = _list_arcs(radius_mm)
    bearings = np.repeat(np.exp(1j * math.tau * np.arange(ARCS) / ARCS), list(map(len, arcs)))
    return np.vstack(arcs).T, bearings


@cache
def _list_arcs(radius_mm: float) -> list[list[tuple[int, int]]]:
    """Pixels along a counter's rim, as rows and columns from its middle, in arcs clockwise from the east."""
    each = round(math.tau * (radius_mm + BEYOND_MM) / ARCS / RING_STEP_MM) or 1
    turns = (np.arange(ARCS * each) - (each - 1) / 2) / (ARCS * each)
    points = (radius_mm + BEYOND_MM) * np.exp(1j * math.tau * turns).reshape(ARCS, each)
    return [[(round(point.imag), round(point.real)) for point in arc] for arc in points]
