"""The curve of each printed line. One that would run over another dot bows round it.

Printed boards are read against these curves, so they never change.
"""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from boardside.vision.appearance import Box, Point

CLEAR_MM = 26
"""A line that stays this far from a dot's middle does not seem to lead there."""
BOWS_MM = (0, 14, -14, 22, -22, 31, -31)
EASE_MM = 45
"""A bowed line is all the way out after this distance."""
STEP_MM = 3


class Trail(NamedTuple):
    """The points along one printed line, and whether it stays clear of every other dot."""

    points: list[Point]
    clear: bool


def find_trail(start: str, end: str, dots: Mapping[str, Point], field: Box) -> Trail:
    """The straightest curve between two dots that clears the others, or else the one with the most room."""
    ends, near = (dots[start], dots[end]), max(BOWS_MM) + CLEAR_MM
    straight = _bow_line(*ends, 0)[::4]
    others = [
        at for at in dots.values() if at not in ends and _clearance(straight, [at]) < near + 8 * STEP_MM
    ]
    tried = []
    for bow in BOWS_MM:
        points = _bow_line(dots[start], dots[end], bow)
        if all(field[n] + 5 <= point[n] <= field[n] + field[n + 2] - 5 for point in points for n in (0, 1)):
            tried.append((round(_clearance(points, others), 3), points))
            if tried[-1][0] >= CLEAR_MM:
                return Trail(points, clear=True)
    return Trail(max(tried, key=lambda each: each[0])[1], clear=False)


def _bow_line(start: Point, end: Point, bow: float) -> list[Point]:
    """Points along a line from `start` to `end`, whose middle is pushed `bow` millimetres to one side."""
    length = math.dist(start, end)
    along, steps = ((end[0] - start[0]) / length, (end[1] - start[1]) / length), round(length / STEP_MM)
    points = []
    for step in range(steps + 1):
        gone = length * step / steps
        out = bow * math.sin(math.pi / 2 * min(1, min(gone, length - gone) / min(EASE_MM, length / 2)))
        x, y = start[0] + along[0] * gone - along[1] * out, start[1] + along[1] * gone + along[0] * out
        points.append((round(x, 2), round(y, 2)))
    return points


def _clearance(points: list[Point], dots: Iterable[Point]) -> float:
    """How near a curve comes to any of these dots."""
    return min((math.dist(point, dot) for dot in dots for point in points[::2]), default=CLEAR_MM)
