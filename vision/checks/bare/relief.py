"""Seeking a piece on art of its own colour, where only its relief gives it away.

A counter shows as the thin shadow along its rim. A pawn among pawns can pass for their shadows, but for its
highlights and shading.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from boardside.vision.arrays import Array, find_percentile
from boardside.vision.checks.bare.cells import LOGS, find_local_median

BUSY = 0.15
"""Where the art's lightness steps by this much, relief counts for half."""
LEAST_GRAIN = 0.0027
"""The grain is the median relief, but no less than this."""
GRAINIEST = 6
"""The local grain is at most this many times the whole picture's."""
CLEAR_GRAINS = 5.9
"""Relief is plain to see when it is this many times the grain, which is four sigmas."""
RIM_MM = 1.3
"""Half the width of a rim's shadow."""
ONE_SIDED = 1.3
"""The weight of a ring's one-sidedness, against 1 for its depth. By trial."""
ENOUGH_RIM = 0.66
"""Their weighted sum must reach this to be a rim. By trial."""
BODY_MM = 13
"""The side of the square in which a pawn is sought."""
ENOUGH_BODY = 0.42
"""A pawn's highlights and shading fill this share of it.

A shadow has relief only along its edge. By trial.
"""
_MEAN = np.full((1, 3), 1 / 3)


def weigh_plainness(background: Array, watched: Array) -> Array:
    """Weigh each pixel from 0 to 1 by how plain the art is.

    At its edges, a slip or a sharper lens makes relief too.
    """
    grey = cv2.blur(cv2.cvtColor(background, cv2.COLOR_BGR2GRAY), (2, 2))
    around = np.ones((5, 5), np.uint8)
    steps = (cv2.LUT(cv2.dilate(grey, around), LOGS) - cv2.LUT(cv2.erode(grey, around), LOGS)) / np.float32(
        BUSY
    )
    return np.asarray(watched / (1 + steps * steps))


def measure_relief(corrected: Array, background: Array, watched: Array, in_colour: bool = False) -> Array:
    """For each pixel, from -1 to 1, how much darker or lighter than its neighbours it has become.

    `in_colour` gives each channel an equal say. That is slower, but shows a grey edge on a strong colour.
    """
    if in_colour:
        change = cv2.transform(cv2.LUT(corrected, LOGS) - cv2.LUT(background, LOGS), _MEAN)
    else:
        seen, bare = (
            cv2.LUT(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY), LOGS) for each in (corrected, background)
        )
        change = seen - bare
    change, plain = cv2.GaussianBlur(change, (3, 3), 0.7), weigh_plainness(background, watched)
    relief = (change - cv2.blur(change * plain, (7, 7)) / (cv2.blur(plain, (7, 7)) + 1e-4)) * plain
    some = np.abs(relief[::5, ::5][watched[::5, ::5] > 0])
    usual = max(find_percentile(some, 50), LEAST_GRAIN)
    grain = find_local_median(relief, 3, usual, GRAINIEST * usual)
    return np.asarray(np.clip(relief / (CLEAR_GRAINS * grain), -1, 1))


class RimSeeker:
    """Finds the rims of counters of one radius, in pictures of one shape."""

    def __init__(self, radius_mm: float, shape: tuple[int, ...]) -> None:
        self._reach = reach = int(radius_mm + 3)
        self._size = cv2.getOptimalDFTSize(shape[0] + reach), cv2.getOptimalDFTSize(shape[1] + reach)
        self._rings = list(_transform_rings(radius_mm, reach, self._size))

    def seek(self, relief: Array, either_way: bool = False) -> Array:
        """For each pixel, the signs that a counter has its middle there. From 1 up, they are enough.

        Its rim is a dark ring, or the half of one that is away from the lamp. `either_way` takes a light ring
        too, which a counter leaves when it goes.
        """
        (height, width), reach = relief.shape, self._reach
        # With one Fourier transform of the picture, this is several times quicker than `cv2.filter2D`.
        spectrum, flags = _transform(relief, self._size), cv2.DFT_SCALE | cv2.DFT_REAL_OUTPUT
        whole, across, down = (
            cv2.idft(cv2.mulSpectrums(spectrum, ring, 0), flags=flags)[reach:, reach:][:height, :width]
            for ring in self._rings
        )
        return cv2.scaleAdd(cv2.magnitude(across, down), ONE_SIDED, np.abs(whole) if either_way else whole)


def seek_rims(relief: Array, radius_mm: float) -> Array:
    """As `RimSeeker.seek`, for a single picture."""
    return RimSeeker(radius_mm, relief.shape).seek(relief)


def draw_ring(radius_mm: float, reach: int) -> tuple[Array, Array]:
    """A thin dark ring between two light ones, and each pixel's distance from its middle."""
    away = np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1].astype(np.float32)) + 1e-6
    off = ((away - radius_mm - 0.3) / RIM_MM) ** 2
    return (off - 1) * np.exp(-off / 2), away


def _transform_rings(radius_mm: float, reach: int, size: tuple[int, int]) -> Iterator[Array]:
    """The Fourier transforms of a ring, and of the same ring weighted in x and in y."""
    down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1].astype(np.float32)
    ring, away = draw_ring(radius_mm, reach)
    ring /= -ring[ring < 0].sum() * ENOUGH_RIM
    return (_transform(each, size) for each in (ring, ring * across / away, ring * down / away))


def _transform(values: Array, size: tuple[int, int]) -> Array:
    """The Fourier transform, after padding with zeros to `size`."""
    padded = np.zeros(size, np.float32)
    padded[: len(values), : values.shape[1]] = values
    return cv2.dft(padded, nonzeroRows=len(values))


def seek_bodies(relief: Array) -> Array:
    """For each pixel, the signs that a pawn stands there. From 1 up, they are enough."""
    side = (BODY_MM, BODY_MM)
    return np.asarray(cv2.blur(relief * relief, side) / ENOUGH_BODY)
