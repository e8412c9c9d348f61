"""Names for arrays, and the few operations that every stage shares."""

from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
"""OpenCV's own annotations give no element types, so neither do these."""
Index = tuple[slice, slice]
"""Rows and columns."""

WHITE = 200
"""The level of bare paper in a picture whose light has been evened out."""


@cache
def disc(radius: float) -> Array:
    """A round structuring element, of 0s and 1s."""
    reach = int(radius)
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    return np.asarray(np.hypot(x, y) <= radius, dtype=np.uint8)


def open_mask(mask: Array, radius: float) -> Array:
    """Morphological opening by a disc, which removes anything thinner than that."""
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc(radius))


def mask_above(picture: Array, level: float) -> Array:
    """A mask that is 1 where the picture is above `level`."""
    return cv2.threshold(picture, level, 1, cv2.THRESH_BINARY)[1].astype(np.uint8, copy=False)


def darkest_channel(picture: Array) -> Array:
    blue, green, red = cv2.split(picture)
    return cv2.min(cv2.min(blue, green), red)


def brightest_channel(picture: Array) -> Array:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


def halve(picture: Array) -> Array:
    """Shrink to half the size. An odd last row or column is dropped."""
    cropped = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
    return cv2.resize(cropped, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def sample_at(picture: Array, points: Array) -> Array:
    """Interpolate the picture at `points`, an array of any shape whose last axis is x and y."""
    spots = np.ascontiguousarray(points, dtype=np.float32).reshape(-1, points.shape[-2], 2)
    values = cv2.remap(picture, spots, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(values).reshape(*points.shape[:-1], *picture.shape[2:])


def window(
    x: float, y: float, width: float, height: float, pad: int, shape: tuple[int, ...]
) -> tuple[slice, slice]:
    """A padded box as an index, cut to the picture."""
    rows = slice(max(0, int(y) - pad), max(0, min(shape[0], int(y + height) + pad)))
    return rows, slice(max(0, int(x) - pad), max(0, min(shape[1], int(x + width) + pad)))


def blobs(mask: Array, least_area: float) -> list[tuple[Array, tuple[int, int, int, int]]]:
    """The outline and bounding box of each connected part, holes filled."""
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    large = [outline for outline in outlines if cv2.contourArea(outline) >= least_area]
    return [(outline, (x, y, w, h)) for outline in large for x, y, w, h in [cv2.boundingRect(outline)]]


def find_percentile(values: Array, percent: int) -> float:
    """A percentile with no interpolation, or 0 if there are no values."""
    rank = len(values) * percent // 100
    return float(np.partition(values, rank)[rank]) if len(values) else 0.0


def fill_blobs(mask: Array, least_area: float) -> Array:
    """Keep only the blobs of at least this area, and fill their holes."""
    filled = np.zeros_like(mask)
    cv2.drawContours(filled, [rim for rim, _ in blobs(mask, least_area)], -1, (1,), -1)
    return filled


def stamp(picture: Array, patch: Array, x: float, y: float, mask: Array) -> None:
    """Copy a square patch, where `mask` is set, with its middle at x and y. What overhangs is dropped."""
    left, top = round(x) - len(patch) // 2, round(y) - len(patch) // 2
    rows, columns = window(left, top, len(patch), len(patch), 0, picture.shape)
    if rows.start < rows.stop and columns.start < columns.stop:
        part = slice(rows.start - top, rows.stop - top), slice(columns.start - left, columns.stop - left)
        picture[rows, columns][mask[part] > 0] = patch[part][mask[part] > 0]
