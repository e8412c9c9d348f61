"""A piece that one of the reader's stages has found."""

from dataclasses import dataclass

import numpy as np

from vision.appearance import Sample
from vision.arrays import Array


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
