"""Seeking a piece on art of its own colour, where only its relief gives it away.

A counter shows as the thin shadow along its rim. A pawn among pawns can pass for their shadows, but for its
highlights and shading.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Array
from vision.checks.bare.cells import PEDESTAL, find_local_median

BUSY = 0.15
"""Where the art's lightness steps by this much, relief counts for half."""
LEAST_GRAIN, GRAINIEST = 0.0027, 6
"""The grain is the median relief: no less than the first, and nowhere over the second times the picture's."""
CLEAR_GRAINS = 5.9
"""Relief is plain to see when it is this many times the grain, which is four sigmas."""
RIM_MM = 1.3
"""Half the width of a rim's shadow."""
ONE_SIDED, ENOUGH_RIM = 1.3, 0.66
"""A ring's one-sidedness counts the first times as much as its depth, and together they must make the second.
By trial."""
BODY_MM, ENOUGH_BODY = 13, 0.42
"""A pawn's highlights and shading fill the second share of a square with the first side. A shadow has relief
only along its edge. By trial."""
_LOGS = np.log(np.arange(256, dtype=np.float32) + PEDESTAL)


def measure_relief(even: Array, expected: Array, watched: Array) -> Array:
    """For each pixel, from -1 to 1, how much darker or lighter than its neighbours it has become."""
    seen, bare = (cv2.LUT(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY), _LOGS) for each in (even, expected))
    change = cv2.GaussianBlur(seen - bare, (3, 3), 0.7)
    steps = cv2.morphologyEx(
        cv2.blur(bare, (2, 2)), cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)
    ) / np.float32(BUSY)
    plain = watched / (1 + steps * steps)  # at the art's edges, a slip or a sharper lens makes relief too
    relief = (change - cv2.blur(change * plain, (7, 7)) / (cv2.blur(plain, (7, 7)) + 1e-4)) * plain
    some = np.abs(relief[::5, ::5][watched[::5, ::5] > 0])
    usual = max(float(np.median(some)) if len(some) else 0, LEAST_GRAIN)
    grain = find_local_median(relief, 3, usual, GRAINIEST * usual)
    return np.asarray(np.clip(relief / (CLEAR_GRAINS * grain), -1, 1))


def seek_rims(relief: Array, radius_mm: float, either_way: bool = False) -> Array:
    """For each pixel, the signs that a counter has its middle there. From 1 up, they are enough.

    Its rim is a dark ring, or the half of one that is away from the lamp. `either_way` takes a light ring
    too, which a counter leaves when it goes.
    """
    (height, width), reach = relief.shape, int(radius_mm + 3)
    # With one Fourier transform of the picture, this is several times quicker than `cv2.filter2D`.
    size = cv2.getOptimalDFTSize(height + reach), cv2.getOptimalDFTSize(width + reach)
    spectrum, flags = _transform(relief, size), cv2.DFT_SCALE | cv2.DFT_REAL_OUTPUT
    whole, across, down = (
        cv2.idft(cv2.mulSpectrums(spectrum, ring, 0), flags=flags)[reach:, reach:][:height, :width]
        for ring in _transform_rings(radius_mm, reach, size)
    )
    shadow = (np.abs(whole) if either_way else whole) + ONE_SIDED * cv2.magnitude(across, down)
    return np.asarray(shadow / ENOUGH_RIM)


def _transform_rings(radius_mm: float, reach: int, size: tuple[int, int]) -> Iterator[Array]:
    """A thin dark ring between two light ones; and the same, weighted to the side and downwards."""
    down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1].astype(np.float32)
    away = np.hypot(down, across) + 1e-6
    off = ((away - radius_mm - 0.3) / RIM_MM) ** 2
    ring = (off - 1) * np.exp(-off / 2)
    ring /= -ring[ring < 0].sum()
    return (_transform(each, size) for each in (ring, ring * across / away, ring * down / away))


def _transform(values: Array, size: tuple[int, int]) -> Array:
    padded = np.zeros(size, np.float32)
    padded[: len(values), : values.shape[1]] = values
    return cv2.dft(padded, nonzeroRows=len(values))


def seek_bodies(relief: Array) -> Array:
    """For each pixel, the signs that a pawn stands there. From 1 up, they are enough."""
    side = (BODY_MM, BODY_MM)
    return np.asarray(cv2.blur(relief * relief, side) / ENOUGH_BODY)
