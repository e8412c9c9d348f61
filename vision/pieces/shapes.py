"""Whether a thing that has a piece's colours also has its outline."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from vision.appearance import Example

LONGER, OTHER_FILL = 1.3, 0.17
"""A piece that lies alone is no more slender than the first times its examples, and fills its circle within
the second of them. By trial, on real and rendered pieces."""


@dataclass(frozen=True)
class Shape:
    slenderness: float
    """Its length over its width."""
    fill: float
    """The share that it takes of the smallest circle around it: 0.9 for a disc, and 0.65 for a square."""

    @classmethod
    @lru_cache(maxsize=512)
    def of(cls, example: Example) -> "Shape":
        outlines, _ = cv2.findContours(example.mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        outline = max(outlines, key=cv2.contourArea)  # the others are specks
        moments = cv2.moments(outline)
        mean, half = (moments["mu20"] + moments["mu02"]) / 2, (moments["mu20"] - moments["mu02"]) / 2
        spread = float(np.hypot(half, moments["mu11"]))
        radius = cv2.minEnclosingCircle(outline)[1]
        return cls(
            ((mean + spread + 1) / (mean - spread + 1)) ** 0.5, moments["m00"] / (np.pi * radius**2 + 1)
        )

    def is_like(self, known: Sequence["Shape"], stretch: float) -> bool:
        """`stretch` is how many times longer a thick piece looks here, for leaning."""
        fills = [each.fill for each in known]
        return (
            self.slenderness <= LONGER * stretch * max(each.slenderness for each in known)
            and min(fills) / stretch - OTHER_FILL <= self.fill <= max(fills) + OTHER_FILL
        )
