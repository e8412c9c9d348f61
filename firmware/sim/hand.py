"""A hand and its sleeve, reaching over the board."""

from typing import NamedTuple

import cv2
import numpy as np

from firmware.sim.table import PX_PER_MM
from vision.appearance import Picture, Point

Colour = tuple[int, int, int]

SKIN, SLEEVE = (130, 165, 215), (150, 90, 40)
FINGERS = ((-24, 8), (-8, 0), (8, 4), (23, 18))


class Limb(NamedTuple):
    start: Point
    end: Point
    width_mm: float
    colour: Colour


def limbs(tip: Point, bearing: float = 30, skin: Colour = SKIN, sleeve: Colour = SLEEVE) -> list[Limb]:
    """Round-ended strokes, with fingertips at `tip` and the arm leaving along `bearing` degrees."""
    angle = np.radians(bearing)
    axes = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])

    def limb(start: Point, end: Point, width_mm: float, colour: Colour) -> Limb:
        (x, y), (to_x, to_y) = (np.array([start, end]) @ axes + tip).tolist()
        return Limb((x, y), (to_x, to_y), width_mm, colour)

    return [
        *(limb((x * 1.15, shorter), (x * 0.8, 70), 14, skin) for x, shorter in FINGERS),
        limb((-48, 50), (-24, 95), 16, skin),
        limb((0, 80), (0, 100), 66, skin),
        limb((0, 100), (0, 200), 46, skin),
        limb((0, 210), (0, 900), 72, sleeve),
    ]


def reach_in(
    board: Picture, tip: Point, bearing: float = 30, skin: Colour = SKIN, sleeve: Colour = SLEEVE
) -> Picture:
    """A copy of a `Table`'s drawing, with a hand over it."""
    picture = board.copy()
    for limb in limbs(tip, bearing, skin, sleeve):
        ends = (np.array([limb.start, limb.end]) * PX_PER_MM).round().astype(np.int32)
        cv2.polylines(picture, [ends], False, limb.colour, round(limb.width_mm * PX_PER_MM), cv2.LINE_AA)
    return picture
