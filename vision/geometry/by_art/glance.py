"""The quickest check that a board lies as it did: a few thousand pixels of it and its surround."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from boardside.vision.arrays import Array, brightest_channel, sample_at
from boardside.vision.geometry.by_art.align import Fit

STEP_PX = 3
"""The pixels are this far apart on the template."""
CHANGED_LEVELS = 24
"""This is more than a camera's noise."""
ON_BOARD, AROUND_IT = 0.02, 0.001
"""The shares of them that may change: on the board, for a few moves, and around it, for stray noise."""


@dataclass(frozen=True, eq=False)
class Glance:
    """Some pixels of a picture in which the board's position was verified."""

    spots: Array
    on_board: Array
    pixels: Array

    @classmethod
    def at(cls, fit: Fit) -> "Glance":
        grid = np.meshgrid(*(np.arange(0, length, STEP_PX) for length in fit.template.size))
        spots = fit.plane.to_picture(np.stack(grid, axis=-1)).astype(np.float32)
        return cls(spots, fit.template.field[::STEP_PX, ::STEP_PX] > 0, sample_at(fit.pyramid[0], spots))

    def repeat(self, picture: Array) -> "Glance":
        """The same spots, in a later picture."""
        return replace(self, pixels=sample_at(picture, self.spots))

    def is_like(self, earlier: "Glance") -> bool:
        """Whether no more has changed than a few pieces."""
        changed = brightest_channel(cv2.absdiff(self.pixels, earlier.pixels)) > CHANGED_LEVELS
        inside, outside = changed[self.on_board], changed[~self.on_board]
        return bool(inside.sum() <= ON_BOARD * len(inside) and outside.sum() <= AROUND_IT * len(outside))
