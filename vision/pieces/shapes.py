"""Whether an object that has a piece's colours also has its outline."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from boardside.vision.appearance import Example
from boardside.vision.arrays import open_mask

LONGER = 1.3
"""A piece that lies alone is at most this many times as slender as its examples. By trial."""
ROUGH_MM = 1.2
"""Its outline is within this distance of theirs. By trial."""
SPUR_MM = 2
"""Anything thinner than twice this is art that the detector has taken in."""


@dataclass(frozen=True)
class Shape:
    """Two measures of an outline that do not depend on its turn or size."""

    slenderness: float
    """Its length over its width."""
    fill: float
    """The share that it takes of the smallest circle around it: 0.9 for a disc, and 0.65 for a square."""

    @classmethod
    @lru_cache(maxsize=256)
    def of(cls, example: Example) -> "Shape":
        body = open_mask(example.mask, SPUR_MM)
        outlines, _ = cv2.findContours(
            body if body.any() else example.mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )
        outline = max(outlines, key=cv2.contourArea)  # the others are specks
        moments = cv2.moments(outline)
        mean, half = (moments["mu20"] + moments["mu02"]) / 2, (moments["mu20"] - moments["mu02"]) / 2
        spread = float(np.hypot(half, moments["mu11"]))
        radius = cv2.minEnclosingCircle(outline)[1]
        return cls(
            ((mean + spread + 1) / (mean - spread + 1)) ** 0.5, moments["m00"] / (np.pi * radius**2 + 1)
        )

    def is_like(self, known: Sequence["Shape"], radius_mm: float, stretch: float) -> bool:
        """Whether it is within the range of the known shapes.

        `stretch` is how many times longer a thick piece looks here, for leaning.
        """
        fills, slack = [each.fill for each in known], ROUGH_MM / radius_mm
        return (
            self.slenderness <= LONGER * stretch * max(each.slenderness for each in known)
            and min(fills) / stretch - slack <= self.fill <= max(fills) + slack
        )
