"""Measuring a board that has no marker cards, from the points that somebody has marked on it.

Nothing in such a picture has a known size, so its millimetres are nominal: a cell is given a usual size.
"""

import cv2
import numpy as np

from boardside.vision.appearance import Point, corners
from boardside.vision.arrays import Array
from boardside.vision.geometry.placement import Plane
from boardside.vision.geometry.pose import FOCAL_LENGTHS, USUAL_FOCAL_LENGTH
from boardside.vision.teaching.rectify import USUAL_BARREL, move_axes

SKEW_NOISE, LENS_SPREAD, CELL_SPREAD = 0.02, 0.4, 0.15
"""How far from a right angle rough corners put a board, and how much lenses and the shapes of cells vary. The
last two are of logarithms."""
ON_LATTICE = 0.12
"""Dots that lie within this share of a step of their cells on the map make an even lattice."""


def fit_cells(pixels: Array, cells: Array, size: tuple[int, int]) -> Plane | None:
    """The plane from a map's cells to the picture, if these points lie as their cells do."""
    if len(cells) < 4 or np.linalg.matrix_rank(cells - cells[0]) < 2:
        return None
    homography, _ = cv2.findHomography(cells, Plane.undistorted(pixels, size, USUAL_BARREL))
    if homography is None or np.linalg.det(homography) <= 1e-12:
        return None
    plane = Plane(size, homography, USUAL_BARREL)
    return plane if np.abs(plane.to_board(pixels) - cells).max() < ON_LATTICE else None


def measure_cell(cells: Plane) -> tuple[float, float]:
    """A cell's width over its height, and the cosine of its corner, through the lens that suits it best."""
    lenses = np.stack([FOCAL_LENGTHS, FOCAL_LENGTHS, np.ones_like(FOCAL_LENGTHS)], axis=1)
    across, down = (cells.homography[:, axis] / lenses for axis in (0, 1))
    widths, heights = np.linalg.norm(across, axis=1), np.linalg.norm(down, axis=1)
    skews = (across * down).sum(axis=1) / widths / heights
    surprise = (skews / SKEW_NOISE) ** 2 + (np.log(FOCAL_LENGTHS / USUAL_FOCAL_LENGTH) / LENS_SPREAD) ** 2
    best = np.argmin(surprise + (np.log(widths / heights) / CELL_SPREAD) ** 2)
    return float(widths[best] / heights[best]), float(skews[best])


def look_from_above(pixels: Array, size: tuple[int, int]) -> Plane:
    """The plane of dots that make no lattice, in steps from one to the next.

    The camera is taken to hang straight above them.
    """
    ideal = Plane.undistorted(pixels, size, USUAL_BARREL)
    apart = np.linalg.norm(ideal[:, None] - ideal, axis=-1) + np.diag(np.full(len(ideal), np.inf))
    step = float(np.clip(np.median(apart.min(axis=1)), 1e-3, 0.5))
    degrees = (cv2.minAreaRect(ideal.astype(np.float32))[2] + 45) % 90 - 45
    return move_axes(Plane(size, np.diag([step, step, 1]), USUAL_BARREL), np.radians(degrees), np.zeros(2))


def scale_plane(cells: Plane, cell_mm: Point) -> Plane:
    """Convert a plane from cells to millimetres."""
    return Plane(cells.size, cells.homography @ np.diag([1 / cell_mm[0], 1 / cell_mm[1], 1]), cells.barrel)


def count_pixels(cells: Plane, points: Array) -> float:
    """The side of a cell in the picture, on average over the box around these cells."""
    start, extent = points.min(axis=0), np.maximum(np.ptp(points, axis=0), 1)
    outline = cells.to_picture(np.array(corners((*start, *extent))))
    return float(np.sqrt(cv2.contourArea(outline.astype(np.float32)) / extent.prod()))
