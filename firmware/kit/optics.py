"""The camera that a board of some size needs."""

import math
from typing import NamedTuple

from boardside.vision.appearance import Point

PICTURES = ((1280, 720), (1920, 1080), (1640, 1232), (2592, 1944))
PX_PER_MM = 1.5
ROOM = 1.15
"""The view is this much larger than the board."""
VIEW_PER_HEIGHT = 1.3
"""Across the picture, for a lens of 66 degrees."""
WIDE_SHARE = 0.55
"""Of that height, for the Wide module's 102 degrees."""
LOWEST_CM = 40
"""From any lower, standing pieces lean over their neighbours."""


class Need(NamedTuple):
    pixels: tuple[int, int]
    height_cm: int


def camera_for(size_mm: Point) -> Need:
    """With the board's long side across the picture."""

    def view(pixels: tuple[int, int]) -> float:
        return ROOM * max(max(size_mm), min(size_mm) * pixels[0] / pixels[1])

    pixels = next((each for each in PICTURES if each[0] / view(each) >= PX_PER_MM), PICTURES[-1])
    return Need(pixels, max(LOWEST_CM, 5 * math.ceil(view(pixels) / VIEW_PER_HEIGHT / 50)))
