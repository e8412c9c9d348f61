"""Retired from `vision.pieces.found`."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array, disc, stamp
from vision.pieces.found import Found


def covered_by(pieces: Sequence[Found], shape: tuple[int, int], beyond_mm: float) -> Array:
    mask = np.zeros(shape, np.uint8)
    for piece in pieces:
        if piece.outline is None:
            radius = round(4 * (piece.sample.radius_mm + beyond_mm))
            cv2.circle(mask, (round(4 * piece.x), round(4 * piece.y)), radius, (1,), -1, shift=2)
        else:
            grown = cv2.dilate(np.pad((piece.outline > 0.3).view(np.uint8), 4), disc(beyond_mm))
            stamp(mask, grown, piece.x, piece.y, grown)
    return mask
