"""The small picture by which a board with no marker cards is found."""

from collections.abc import Collection
from dataclasses import dataclass

import cv2
import numpy as np

from boardside.firmware.taught.limits import LARGEST_PORTRAIT_BYTES, LONGEST_PORTRAIT_PX
from boardside.firmware.taught.pieces import encode_jpeg
from boardside.vision.appearance import Box, Picture, Point, corners
from boardside.vision.arrays import Array
from boardside.vision.geometry.markers import Pyramid, find_ids
from boardside.vision.geometry.placement import Plane
from boardside.vision.teaching.rectify import flatten_at

SURROUND_CELLS = 2.5
"""The edge of a board tells its squares from their neighbours, and may lie this far beyond them."""
CELL_PX = 32


@dataclass(frozen=True)
class StoredPortrait:
    """A `vision.appearance.Portrait`, as it is kept."""

    photo: bytes
    """A JPEG."""
    box: Box
    cell_mm: Point
    heading: float
    markers: tuple[int, ...] = ()
    """The markers in the lesson's picture. A family may teach a printed kit, to use other pieces on it."""


def take_portrait(picture: Picture, plane: Plane, places: Collection[Box], cell_mm: Point) -> StoredPortrait:
    """Cut out and flatten the board with its surround.

    `plane` goes from the board's millimetres to the picture of it empty.
    """
    field = np.array([corners(box) for box in places]).reshape(-1, 2)
    start = field.min(axis=0) - np.multiply(SURROUND_CELLS, cell_mm)
    size = np.ptp(field, axis=0) + np.multiply(2 * SURROUND_CELLS, cell_mm)
    px_per_mm = min(CELL_PX / np.sqrt(np.prod(cell_mm)), LONGEST_PORTRAIT_PX / size.max())
    counts = (size * px_per_mm).round().astype(int)
    xs, ys = (
        start[axis] + (np.arange(count) + 0.5) * size[axis] / count for axis, count in enumerate(counts)
    )
    pixels = plane.to_picture(np.stack(np.meshgrid(xs, ys), axis=-1))

    centre = field.mean(axis=0)
    first, second = plane.to_picture(np.array([centre, centre + np.array([1, 0])]))
    left, top, width, height = (round(float(length), 2) for length in (*start, *size))
    return StoredPortrait(
        encode_jpeg(_flatten_surround(picture, pixels), LARGEST_PORTRAIT_BYTES),
        (left, top, width, height),
        (round(float(cell_mm[0]), 2), round(float(cell_mm[1]), 2)),
        round(float(np.arctan2(second[1] - first[1], second[0] - first[0])), 3),
        tuple(sorted(find_ids(Pyramid(picture)))),
    )


def _flatten_surround(picture: Picture, pixels: Array) -> Array:
    """Flatten the picture at `pixels`. What lies outside it is filled with a blur, so as to add no edge."""
    flat = flatten_at(picture, pixels).astype(np.float32)
    last = np.subtract(picture.shape[1::-1], 1)
    inside = np.asarray(((pixels >= 0) & (pixels <= last)).all(axis=-1), np.float32)
    spread, weight = np.zeros_like(flat), np.zeros_like(inside)
    for reach, share in ((5, 1.0), (21, 1e-2), (81, 1e-4), (4 * max(inside.shape) + 1, 1e-5)):
        spread += share * cv2.blur(flat * inside[..., None], (reach, reach))
        weight += share * cv2.blur(inside, (reach, reach))
    return cv2.convertScaleAbs(np.where(inside[..., None] > 0, flat, spread / weight[..., None]))
