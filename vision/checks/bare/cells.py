"""Downscaled log pictures for the bare check.

A cell is `STRIDE_MM` square, and in logarithms shade is additive.
"""

from collections.abc import Sequence
from functools import reduce

import cv2
import numpy as np

from boardside.vision.arrays import Array, find_percentile
from boardside.vision.pieces.things import STRIDE_MM, Detection
from boardside.vision.pieces.windows import is_within

PEDESTAL = 50
"""Added to every level, since the darkest are mostly noise."""
SLIP_CELLS = 6
"""The slip is measured over about this many blocks of four cells, each way."""
MOST_SLIP = 0.6
"""The art moves at most this many cells in one round of `align`."""
STIFFNESS = 3e-6
"""It does not move where its edges have less energy than this."""
STRONG_EDGE = 0.002
"""An edge with more energy than this has no more say than one with this."""
TONE_STEP = 0.4
"""Art whose log lightness falls in one step of this size has one tone."""
_OPPONENTS = np.array([[1, 1, 1], [0, -1.5, 1.5], [-2, 1, 1]], np.float32) / 3
LOGS = np.log(np.arange(256, dtype=np.float32) + PEDESTAL)
_SUM = np.ones((1, 3))


def shrink(picture: Array) -> Array:
    """Average a picture over each cell. Its sides must be whole numbers of cells."""
    return cv2.resize(picture, None, fx=1 / STRIDE_MM, fy=1 / STRIDE_MM, interpolation=cv2.INTER_AREA)


def enlarge(cells: Array) -> Array:
    """Give each pixel the value of its cell."""
    return cv2.resize(cells, None, fx=STRIDE_MM, fy=STRIDE_MM, interpolation=cv2.INTER_NEAREST)


def max_pool(pixels: Array) -> Array:
    """The maximum within each cell."""
    rows = reduce(np.maximum, (pixels[first::STRIDE_MM] for first in range(STRIDE_MM)))
    return reduce(np.maximum, (rows[:, first::STRIDE_MM] for first in range(STRIDE_MM)))


def mask_detections(detections: Sequence[Detection], shape: tuple[int, ...]) -> Array:
    """A mask of the cells that these detections cover."""
    mask = np.zeros(shape, np.uint8)
    if detections:
        cells = (np.vstack([detection.cells for detection in detections]) // STRIDE_MM).astype(int)
        x, y = cells[is_within(cells, (slice(0, shape[0]), slice(0, shape[1])))].T
        mask[y, x] = 1
    return mask


def take_logs(cells: Array) -> Array:
    """Convert BGR to log lightness and two opponent colour axes."""
    return cv2.transform(cv2.LUT(cells, LOGS), _OPPONENTS)


def find_gradients(cells: Array) -> tuple[Array, Array]:
    """The gradients in x and in y."""
    return cv2.Sobel(cells, -1, 1, 0, scale=1 / 8), cv2.Sobel(cells, -1, 0, 1, scale=1 / 8)


def add_channels(cells: Array) -> Array:
    return cv2.transform(cells, _SUM)


def average_widely(cells: Array, blocks: int) -> Array:
    """A smooth mean over about this many blocks of four cells."""
    coarse = cv2.resize(cells, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    coarse = cv2.GaussianBlur(coarse, (0, 0), blocks / 4.5)
    return cv2.resize(coarse, cells.shape[1::-1], interpolation=cv2.INTER_LINEAR)


def find_local_median(values: Array, step: int, least: float, most: float) -> Array:
    """The median over a square of eleven `step`s, clipped to these limits.

    It follows local noise, as in a shadow.
    """
    levels = cv2.convertScaleAbs(values[step // 2 :: step, step // 2 :: step], alpha=255 / most)
    medians = np.maximum(cv2.medianBlur(levels, 11) * np.float32(most / 255), np.float32(least))
    return np.asarray(cv2.resize(medians, values.shape[::-1], interpolation=cv2.INTER_LINEAR))


def find_median_by_tone(values: Array, lightness: Array, shown: Array, step: int, fewest: float) -> Array:
    """For each value, the median of those that are `shown` on art of about its log `lightness`.

    Black squares are far noisier than the white ones between them, which no local median can follow. Every
    `step`th row and column counts. A tone with no more than `fewest` values gets 0, as they may be a piece.
    """
    tones = cv2.convertScaleAbs(lightness, alpha=1 / TONE_STEP, beta=-LOGS[0] / TONE_STEP)
    some = np.s_[::step, ::step]
    sampled, their_tones = (each[some][shown[some] > 0] for each in (values, tones))
    medians = np.zeros(256, np.float32)
    for tone in np.flatnonzero(np.bincount(their_tones) * step**2 > fewest):
        medians[tone] = find_percentile(sampled[their_tones == tone], 50)
    return cv2.LUT(tones, medians)


def align(bare: Array, seen: Array, clear: Array) -> Array:
    """Warp the empty board onto the picture, by the millimetre or two that a fold or a lens leaves.

    This is Lucas-Kanade flow, on the cells that are `clear` of pieces.
    """
    art, picture = (each[..., 0] - cv2.blur(each[..., 0], (5, 5)) for each in (bare, seen))
    picture *= np.sqrt((np.vdot(art * clear, art) + 1e-6) / (np.vdot(picture * clear, picture) + 1e-6))
    down, across = map(np.asarray, np.indices(clear.shape, np.float32))
    moved = art
    for _ in range(2):
        (dx, dy), left = find_gradients((picture + moved) / 2), picture - moved
        weights = clear / (1 + (dx * dx + dy * dy + left * left) / STRONG_EDGE)
        wx, wy = weights * dx, weights * dy
        products = wx * dx, wy * dy, wx * dy, wx * left, wy * left
        xx, yy, xy, xl, yl = (average_widely(each, SLIP_CELLS) for each in products)
        xx, yy = xx + STIFFNESS, yy + STIFFNESS
        step = 0.7 / (xx * yy - xy * xy)  # a full step overshoots on thin lines
        across += np.clip((yy * xl - xy * yl) * step, -MOST_SLIP, MOST_SLIP)
        down += np.clip((xx * yl - xy * xl) * step, -MOST_SLIP, MOST_SLIP)
        moved = cv2.remap(art, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return cv2.remap(bare, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
