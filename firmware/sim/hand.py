"""What gets in the camera's way: a hand and its sleeve, and a toy duck."""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from boardside.firmware.sim.table import PX_PER_MM
from boardside.vision.appearance import Picture, Point

Colour = tuple[int, int, int]

SKIN, SLEEVE = (130, 165, 215), (150, 90, 40)
FINGERS = ((-24, 8), (-8, 0), (8, 4), (23, 18))


class Stroke(NamedTuple):
    """A thick line with round ends, in millimetres on the board."""

    start: Point
    end: Point
    width_mm: float
    colour: Colour


def hand_strokes(
    tip: Point, bearing: float = 30, skin: Colour = SKIN, sleeve: Colour = SLEEVE
) -> list[Stroke]:
    """A hand and its sleeve, with the fingertips at `tip` and the arm leaving along `bearing` degrees."""
    angle = np.radians(bearing)
    axes = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])

    def stroke(start: Point, end: Point, width_mm: float, colour: Colour) -> Stroke:
        (x, y), (to_x, to_y) = (np.array([start, end]) @ axes + tip).tolist()
        return Stroke((x, y), (to_x, to_y), width_mm, colour)

    return [
        *(stroke((x * 1.15, shorter), (x * 0.8, 70), 14, skin) for x, shorter in FINGERS),
        stroke((-48, 50), (-24, 95), 16, skin),
        stroke((0, 80), (0, 100), 66, skin),
        stroke((0, 100), (0, 200), 46, skin),
        stroke((0, 210), (0, 900), 72, sleeve),
    ]


def duck_strokes(at: Point) -> list[Stroke]:
    """A toy duck that sits at this point."""
    yellow, x, y = (40, 205, 250), *at
    return [
        Stroke((x - 7, y + 5), (x + 3, y + 5), 19, yellow),
        Stroke((x - 16, y - 2), (x - 10, y + 4), 6, yellow),
        Stroke((x + 11, y - 7), (x + 16, y - 6), 5, (20, 110, 240)),
        Stroke((x + 5, y - 8), (x + 5, y - 7), 14, yellow),
        Stroke((x + 7, y - 10), (x + 7, y - 9.8), 2.6, (30, 30, 30)),
        Stroke((x - 7, y + 5), (x, y + 7), 5, (20, 170, 235)),
    ]


def paint_hand(
    board: Picture, tip: Point, bearing: float = 30, skin: Colour = SKIN, sleeve: Colour = SLEEVE
) -> Picture:
    """A copy of a `Table`'s drawing, with a hand over it."""
    return paint_strokes(board, hand_strokes(tip, bearing, skin, sleeve))


def paint_strokes(board: Picture, strokes: Iterable[Stroke]) -> Picture:
    """A copy of a `Table`'s drawing, with these strokes over it."""
    picture = board.copy()
    for stroke in strokes:
        ends = (np.array([stroke.start, stroke.end]) * PX_PER_MM).round().astype(np.int32)
        cv2.polylines(picture, [ends], False, stroke.colour, round(stroke.width_mm * PX_PER_MM), cv2.LINE_AA)
    return picture
