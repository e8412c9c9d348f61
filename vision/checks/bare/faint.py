"""Counters on their own colour. One that the detector finds must have a rim, or it may be only the camera's
grain; and a carrier that it calls bare must have none."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import cv2
import numpy as np

from boardside.vision.appearance import Example
from boardside.vision.arrays import Array, disc, sample_at, window
from boardside.vision.checks.bare.relief import find_lines, measure_relief, score_rim_at, seek_rims
from boardside.vision.pieces.things import STRIDE_MM, Detection
from boardside.vision.pieces.windows import is_within, join_touching

FAINT = 8
"""An object whose colour is within this many levels of its ground's has only its relief to show."""
AROUND_MM = 28
"""The grain is measured this far from the foot."""


def measure_rims(
    detections: Iterable[Detection],
    corrected: Array,
    background: Array,
    known: Array,
    hiding_places: Mapping[float, Array],
) -> dict[Detection, float]:
    """Score the rim of each that is a counter with the colour of the art under it, as `seek_rims` does."""
    radii = {each: _find_radius(each, hiding_places) for each in detections}
    faint = [each for each, radius in radii.items() if radius and _is_faint(each, corrected, background)]
    feet = {each: each.foot.round().astype(int).tolist() for each in faint}
    surrounds = (window(x, y, 0, 0, AROUND_MM, known.shape) for x, y in feet.values())
    rims = {}
    for part in join_touching(surrounds):  # a huddle shares one measure of relief
        lines = find_lines(measure_relief(corrected[part], background[part], known[part]))
        for each, (x, y) in feet.items():
            if is_within(each.foot, part):
                rims[each] = score_rim_at(lines, radii[each], x - part[1].start, y - part[0].start)
    return rims


def _find_radius(detection: Detection, hiding_places: Mapping[float, Array]) -> float:
    """Of the counters that could hide where it lies, the radius of the most like it, or else 0."""
    if detection.is_standing or detection.under:
        return 0
    x, y = (detection.foot.round().astype(int) // STRIDE_MM).tolist()
    radii = (radius for radius, cells in hiding_places.items() if cells[y, x])
    return min(radii, key=lambda radius: abs(radius - detection.radius_mm), default=0)


def _is_faint(detection: Detection, corrected: Array, background: Array) -> bool:
    pixels = np.floor(detection.cells)
    seen, bare = (cv2.mean(sample_at(each, pixels)[None]) for each in (corrected, background))
    return bool(np.abs(np.subtract(seen, bare)).max() <= FAINT)


@lru_cache(maxsize=64)
def has_rim(carrier: Example, radius_mm: float) -> bool:
    """Whether a counter of this radius, and of nearly its own colour, lies on a plain carrier."""
    face = cv2.erode(carrier.mask, disc(2))
    plain = np.full_like(carrier.picture, np.median(carrier.colours, axis=0))
    return bool((seek_rims(measure_relief(carrier.picture, plain, face), radius_mm) * face).max() >= 1)
