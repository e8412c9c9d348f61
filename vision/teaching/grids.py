"""Snapping a grid onto the lines of the art. People drag its corners roughly, and a lens bows its edges."""

from collections.abc import Callable, Iterable

import cv2
import numpy as np

from boardside.vision.appearance import Point, corners
from boardside.vision.arrays import Array, sample_at
from boardside.vision.geometry.placement import Plane

STEP_MM, REACH_MM = 0.5, 14
OFFSETS_MM = np.arange(-REACH_MM, REACH_MM + STEP_MM, STEP_MM)
SLIP_MM = 8
"""A corner is moved at most this far along each axis."""
BARRELS = np.arange(-0.06, 0.3, 0.01)
LINE_BLURS_MM = (2.0, 1.0)
FAINT_LINE = 12
"""A step of this many levels counts for half."""
CONVINCING = 1.5
"""The art must be this many times more lined on the grid than beside it."""


def grid_plane(outline: Array, size_mm: Point, size: tuple[int, int], barrel: float) -> Plane:
    """The plane in which `outline` is a rectangle of `size_mm`. `size` is the picture's."""
    square = np.array(corners((0, 0, *size_mm)), np.float32)
    ideal = Plane.undistorted(outline, size, barrel).astype(np.float32)
    return Plane(size, cv2.getPerspectiveTransform(square, ideal), barrel)


def snap_grid(picture: Array, given: Plane, size_mm: Point, rulings: Iterable[Array]) -> Plane:
    """Move a grid's plane onto the lines of the art.

    Each ruling is one way in which the board may be lined, given as the two ends of each stretch of line. The
    one that shows best counts. Without lines, nothing moves.
    """
    tried = [_snap_to(picture, given, size_mm, borders) for borders in rulings]
    return max([(0.0, given), *tried], key=lambda each: each[0])[1]


def _snap_to(picture: Array, given: Plane, size_mm: Point, borders: Array) -> tuple[float, Plane]:
    """The best plane, and by how much its merit is more than convincing."""
    square = np.array(corners((0, 0, *size_mm)), float)
    along = borders[:, 1] - borders[:, 0]
    across = along[:, ::-1] / np.linalg.norm(along, axis=1, keepdims=True)

    def plane(values: Array) -> Plane:
        outline = given.to_picture(square + values[:8].reshape(4, 2))
        return grid_plane(outline, size_mm, given.size, float(values[8]))

    values = np.append(np.zeros(8), given.barrel)
    for blur_mm in LINE_BLURS_MM:
        start = plane(values)
        lines = _measure_lines(picture, start, borders, across, blur_mm)

        def merit(values: Array, start: Plane = start, lines: Array = lines) -> float:
            middles = borders.mean(axis=1)
            offsets = ((start.to_board(plane(values).to_picture(middles)) - middles) * across).sum(axis=1)
            spots = np.stack([(offsets + REACH_MM) / STEP_MM, np.arange(len(lines))], axis=-1)
            return float(sample_at(lines, spots).mean())

        if blur_mm == LINE_BLURS_MM[0]:
            values = max((np.append(values[:8], barrel) for barrel in BARRELS), key=merit)
        values = _climb(values, merit, blur_mm)
    return merit(values) - CONVINCING * float(lines.mean()) - 0.05, plane(values)


def _measure_lines(picture: Array, plane: Plane, borders: Array, across: Array, blur_mm: float) -> Array:
    """For each border, how much of a line runs along nearly all of it, at each of `OFFSETS_MM`."""
    shares = np.linspace(0.1, 0.9, 16)[:, None]
    feet = borders[:, :1] * (1 - shares) + borders[:, 1:] * shares
    points = feet[:, :, None] + across[:, None, None] * OFFSETS_MM[:, None]
    colours = sample_at(picture, plane.to_picture(points)).astype(np.float32)
    steps = np.percentile(np.linalg.norm(np.gradient(colours, axis=2), axis=-1), 25, axis=1)
    lines = (steps / (steps.max(axis=1, keepdims=True) + FAINT_LINE)).astype(np.float32)
    return np.asarray(cv2.GaussianBlur(lines, (6 * round(blur_mm / STEP_MM) + 1, 1), blur_mm / STEP_MM))


def _climb(values: Array, merit: Callable[[Array], float], stride_mm: float) -> Array:
    """Maximise `merit` by coordinate ascent over the corners' shifts and the barrel distortion."""
    best, moves = merit(values), np.diag([1] * 8 + [0.008])
    for stride in (stride_mm, stride_mm / 2, stride_mm / 4):
        for _ in range(6):
            before = best
            for move in (*moves, *-moves):
                tried = values + stride * move
                if np.abs(tried[:8]).max() <= SLIP_MM and (score := merit(tried)) > best:
                    values, best = tried, score
            if best == before:
                break
    return values
