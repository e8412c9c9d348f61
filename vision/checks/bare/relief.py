"""Seeking a piece on art of its own colour, where only its relief gives it away.

A counter shows as the thin shadow along its rim. A pawn among pawns can pass for their shadows, but it
has the same highlights and shading as they have.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.arrays import Array, disc, window
from vision.checks.bare.cells import PEDESTAL, find_local_median
from vision.pieces.detector import Thing

BUSY = 0.15
"""Where the art's lightness steps by this much, relief counts for half."""
LEAST_GRAIN, GRAINIEST = 0.0027, 4
"""The grain is the median relief: no less than the first, and nowhere over the second times the picture's."""
CLEAR_GRAINS = 5.9
"""Relief is plain to see when it is this many times the grain, which is four sigmas."""
RIM_MM = 1.3
"""Half the width of a rim's shadow."""
ONE_SIDED, ENOUGH_RIM, USUAL_RIM_MM = 1.3, 0.62, 7.5
"""A ring's one-sidedness counts the first times as much as its depth. Together they must make the second,
for a ring of the third's radius: a longer one has less noise. By trial."""
ENOUGH_ECHO = 0.5
"""A correlation with a pawn's relief. By trial."""
SHADOW_MM = 45
"""Another pawn is sought as far off as this one's shadow could reach."""
_LOGS = np.log(np.arange(256, dtype=np.float32) + PEDESTAL)


def measure_relief(even: Array, expected: Array, watched: Array) -> Array:
    """For each pixel, from -1 to 1, how much darker or lighter than its neighbours it has become."""
    seen, bare = (cv2.LUT(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY), _LOGS) for each in (even, expected))
    change = cv2.GaussianBlur(seen - bare, (3, 3), 0.7)
    steps = cv2.morphologyEx(
        cv2.blur(bare, (2, 2)), cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)
    ) / np.float32(BUSY)
    relief = (change - cv2.blur(change, (7, 7))) / (1 + steps * steps) * watched
    some = np.abs(relief[::5, ::5][watched[::5, ::5] > 0])
    usual = max(float(np.median(some)) if len(some) else 0, LEAST_GRAIN)
    grain = find_local_median(relief, 3, usual, GRAINIEST * usual)
    return np.asarray(np.clip(relief / (CLEAR_GRAINS * grain), -1, 1))


def seek_rims(relief: Array, radius_mm: float, either_way: bool = False) -> Array:
    """For each pixel, the signs that a counter has its middle there. From 1 up, they are enough.

    Its rim is a dark ring, or the half of one that is away from the lamp. `either_way` takes a light ring
    too, which a counter leaves when it goes.
    """
    reach = int(radius_mm + 3)
    down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1].astype(np.float32)
    away = np.hypot(down, across) + 1e-6
    off = ((away - radius_mm - 0.3) / RIM_MM) ** 2
    ring = (off - 1) * np.exp(-off / 2)
    ring /= -ring[ring < 0].sum()
    whole, *sides = _convolve(relief, [ring, ring * across / away, ring * down / away])
    shadow = (np.abs(whole) if either_way else whole) + ONE_SIDED * cv2.magnitude(*sides)
    return np.asarray(shadow / ENOUGH_RIM * (radius_mm / USUAL_RIM_MM) ** 0.5)


def _convolve(picture: Array, kernels: Sequence[Array]) -> Iterator[Array]:
    """With one Fourier transform of the picture, this is several times quicker than `cv2.filter2D`."""
    (height, width), reach = picture.shape, len(kernels[0]) // 2
    size = cv2.getOptimalDFTSize(height + reach), cv2.getOptimalDFTSize(width + reach)

    def transform(values: Array) -> Array:
        padded = np.zeros(size, np.float32)
        padded[: len(values), : values.shape[1]] = values
        return cv2.dft(padded, nonzeroRows=len(values))

    spectrum = transform(picture)
    for kernel in kernels:
        product = cv2.mulSpectrums(spectrum, transform(kernel), 0)
        yield cv2.idft(product, flags=cv2.DFT_SCALE | cv2.DFT_REAL_OUTPUT)[reach:, reach:][:height, :width]


def seek_echoes(relief: Array, free: Array, pawns: Sequence[Thing]) -> Array:
    """For each pixel, the signs that another of these pawns stands there. From 1 up, they are enough.

    Only the pixels that are `free` can be a part of it.
    """
    levels = np.zeros_like(relief)
    for pawn in pawns:
        pixels = pawn.cells.astype(np.int32)
        pixels = pixels[((pixels >= 0) & (pixels < relief.shape[::-1])).all(axis=1)]
        if not len(pixels):
            continue
        x, y, width, height = cv2.boundingRect(pixels)
        own = window(x, y, width, height, 3, relief.shape)
        shape = np.zeros_like(relief[own])
        shape[pixels[:, 1] - own[0].start, pixels[:, 0] - own[1].start] = 1
        shape = cv2.dilate(shape, disc(2.5))
        look = relief[own] * shape
        rows, columns = near = window(x, y, width, height, SHADOW_MM, relief.shape)
        around, energy = relief[near] * free[near], float(np.vdot(look, look)) + 1e-6
        shared = cv2.matchTemplate(around, look, cv2.TM_CCORR)
        there = cv2.matchTemplate(around * around, shape, cv2.TM_CCORR)
        likeness = shared / np.sqrt(energy * np.maximum(there, energy / 2))
        left, top = np.maximum(pawn.foot.round().astype(int) - (own[1].start, own[0].start), 0)
        feet = levels[rows.start + top :, columns.start + left :][: len(likeness), : likeness.shape[1]]
        np.maximum(feet, likeness[: len(feet), : feet.shape[1]] / ENOUGH_ECHO, out=feet)
    return levels
