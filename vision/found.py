"""A piece that one of the reader's stages has found."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.appearance import Sample
from vision.arrays import Array, disc, stamp


@dataclass(frozen=True, eq=False)
class Found:
    sample: Sample
    x: float
    y: float
    """Its middle in the atlas: a disc's face, or a pawn's foot."""
    score: float
    outline: Array | None = None
    """A pawn's shape around its foot."""
    whole: bool = True
    """Nothing lies on it."""

    @property
    def standing(self) -> bool:
        return self.outline is not None

    @property
    def pixel(self) -> Array:
        return np.array([self.x, self.y])

    def distance(self, other: "Found") -> float:
        return float(np.hypot(self.x - other.x, self.y - other.y))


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
