"""What the shape of some signs says: an outline is a piece, a line is a fold, and a hole is a rider."""

from collections.abc import Sequence

import cv2
import numpy as np

from boardside.vision.arrays import Array, above, blobs, disc, opened
from boardside.vision.pieces.things import STRIDE_MM, Thing

LINE_CELLS, LINE_WEIGHT = (4, 7), 0.6
"""Signs along a row or a column, thinner than the first of these and as long as the second, are more likely a
fold or a ruled line."""
HOLE_CELLS = 2
"""The radius of a hole that is larger than a crumb."""


def find_holes(things: Sequence[Thing], found: Array) -> Array:
    """In what carries other pieces, a hole that none of them fills."""
    carriers = np.zeros_like(found)
    for thing in things:
        if thing.under:
            cv2.fillConvexPoly(carriers, cv2.convexHull((thing.cells // STRIDE_MM).astype(np.int32)), (1,))
    return opened(carriers & (1 - found), HOLE_CELLS)


def fill_outlines(signs: Array, widest: int) -> Array:
    """A plain piece may show only by its edge."""
    edges = cv2.morphologyEx(above(signs, 0.5), cv2.MORPH_CLOSE, disc(1.5))
    outlines = [outline for outline, box in blobs(edges, 0) if max(box[2:]) < widest]
    return np.asarray(np.maximum(signs, cv2.drawContours(np.zeros_like(signs), outlines, -1, (0.8,), -1)))


def discount_lines(signs: Array) -> Array:
    def open_by(values: Array, rows: int, columns: int) -> Array:
        return cv2.morphologyEx(values, cv2.MORPH_OPEN, np.ones((rows, columns), np.uint8))

    thickness, length = LINE_CELLS
    thin = np.maximum(signs - open_by(signs, thickness, thickness), 0)
    lines = np.maximum(open_by(thin, 1, length), open_by(thin, length, 1))
    return np.asarray(signs - np.float32(1 - LINE_WEIGHT) * lines)
