"""Retired from `vision.checks.heaps`."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array, blobs
from vision.pieces.found import Found

UNDERLAY_SLACK_MM = 2.5


def forgive_wide_underlay(strangers: Array, stands: Sequence[Found], radius_mm: float) -> None:
    """The same for a stand that is smaller than the piece under it: all that shows must fit in one."""
    rims = [rim for rim, _ in blobs(strangers, 0)]
    for stand in stands:
        near = [rim for rim in rims if np.linalg.norm(rim[:, 0] - stand.pixel, axis=1).min() < radius_mm]
        foot = stand.pixel.round().astype(np.int32).reshape(1, 1, 2)
        if near and cv2.minEnclosingCircle(np.vstack([*near, foot]))[1] < radius_mm + UNDERLAY_SLACK_MM:
            cv2.drawContours(strangers, near, -1, (0,), -1)
