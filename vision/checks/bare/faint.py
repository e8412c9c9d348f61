"""Counters on their own colour. One that the detector finds must have a rim, or it may be only the camera's
grain; and a carrier that it calls bare must have none."""

from collections.abc import Mapping
from functools import lru_cache

import cv2
import numpy as np

from boardside.vision.appearance import Example
from boardside.vision.arrays import Array, disc, window
from boardside.vision.checks.bare.relief import measure_relief, seek_rims
from boardside.vision.pieces.things import STRIDE_MM, Detection

FAINT = 8
"""An object whose colour is within this many levels of its ground's has only its relief to show."""
AROUND_MM = 28
"""The grain is measured this far from the foot."""


def measure_rim(
    detection: Detection,
    corrected: Array,
    background: Array,
    known: Array,
    hiding_places: Mapping[float, Array],
) -> float | None:
    """Score the rim of a counter that has the colour of the art under it, as `seek_rims` does.

    `None` for any other detection.
    """
    x, y = detection.foot.round().astype(int).tolist()
    radii = [radius for radius, cells in hiding_places.items() if cells[y // STRIDE_MM, x // STRIDE_MM]]
    if not radii or detection.is_standing or detection.under:
        return None
    across, down = np.clip(detection.cells.astype(int), 0, np.subtract(known.shape[::-1], 1)).T
    if np.abs(corrected[down, across].mean(axis=0) - background[down, across].mean(axis=0)).max() > FAINT:
        return None
    rows, columns = near = window(x, y, 0, 0, AROUND_MM, known.shape)
    relief = measure_relief(corrected[near], background[near], known[near])
    rims = seek_rims(relief, min(radii, key=lambda radius: abs(radius - detection.radius_mm)))
    return float(rims[window(x - columns.start, y - rows.start, 1, 1, 1, rims.shape)].max())


@lru_cache(maxsize=64)
def has_rim(carrier: Example, radius_mm: float) -> bool:
    """Whether a counter of this radius, and of nearly its own colour, lies on a plain carrier."""
    face = cv2.erode(carrier.mask, disc(2))
    plain = np.full_like(carrier.picture, np.median(carrier.colours, axis=0))
    return bool((seek_rims(measure_relief(carrier.picture, plain, face), radius_mm) * face).max() >= 1)
