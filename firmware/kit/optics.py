"""The camera that a board of some size needs."""

import math
from typing import NamedTuple

from boardside.vision.appearance import Point

PICTURES = ((1280, 720), (1920, 1080), (1640, 1232), (2592, 1944))
PX_PER_MM = 1.5
VIEW_PER_BOARD = 1.15
"""The view is this much larger than the board."""
VIEW_PER_HEIGHT = 1.3
"""The width of the view for each unit of the camera's height, with a lens of 66 degrees."""
WIDE_SHARE = 0.55
"""The share of the usual height that the Wide module needs, with its 102 degrees."""
LOWEST_CM = 40
"""The lowest height to advise. From any lower, standing pieces lean over their neighbours."""


class CameraNeed(NamedTuple):
    """The picture size and the camera height that a board needs."""

    pixels: tuple[int, int]
    height_cm: int


def camera_for(size_mm: Point) -> CameraNeed:
    """The smallest picture that resolves a board of this size, with its long side across the picture."""

    def view_width_mm(pixels: tuple[int, int]) -> float:
        return VIEW_PER_BOARD * max(max(size_mm), min(size_mm) * pixels[0] / pixels[1])

    pixels = next((each for each in PICTURES if each[0] / view_width_mm(each) >= PX_PER_MM), PICTURES[-1])
    return CameraNeed(pixels, max(LOWEST_CM, 5 * math.ceil(view_width_mm(pixels) / VIEW_PER_HEIGHT / 50)))
