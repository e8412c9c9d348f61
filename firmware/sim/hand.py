"""A hand and its sleeve, reaching over the board."""

import cv2
import numpy as np

from firmware.sim.table import PX_PER_MM
from vision.appearance import Picture, Point

Colour = tuple[int, int, int]

SKIN, SLEEVE = (130, 165, 215), (150, 90, 40)
FINGERS = ((-24, 8), (-8, 0), (8, 4), (23, 18))


def reach_in(
    board: Picture, tip: Point, bearing: float = 30, skin: Colour = SKIN, sleeve: Colour = SLEEVE
) -> Picture:
    """A copy of a `Table`'s drawing with fingertips at `tip`, and the arm leaving along `bearing` degrees."""
    picture, angle = board.copy(), np.radians(bearing)
    axes = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])

    def limb(start: Point, end: Point, width_mm: float, colour: Colour) -> None:
        ends = ((np.array([start, end]) @ axes + tip) * PX_PER_MM).round().astype(np.int32)
        cv2.polylines(picture, [ends], False, colour, round(width_mm * PX_PER_MM), cv2.LINE_AA)

    for x, shorter in FINGERS:
        limb((x * 1.15, shorter), (x * 0.8, 70), 14, skin)
    limb((-48, 50), (-24, 95), 16, skin)
    limb((0, 80), (0, 100), 66, skin)
    limb((0, 100), (0, 200), 46, skin)
    limb((0, 210), (0, 900), 72, sleeve)
    return picture
