"""Guessing where a board lies from its straight lines. That suits grids, on which all keypoints look alike.

The lines of a grid run to two vanishing points, and come at even steps once the perspective is taken out.
That gives the grid's cells, though not where the board begins, nor which board it is.
"""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from boardside.vision.arrays import Array

SHORTEST_PX, MOST_SEGMENTS = 9, 900
SEEDS = 40
"""Vanishing points are sought where two of so many segments meet."""
OFF_PX, OFF_RADIANS = 0.7, 0.012
"""A segment runs to a vanishing point if its ends are this near a line to it, give or take this angle."""
NEAREST_VANISHING = 0.7
"""In half-diagonals from the picture's middle. A nearer point needs a camera that is almost on its side."""
MOST_DIRECTIONS, MOST_LATTICES = 5, 3
MOST_SKEW = 0.45
"""The cosine of the angle between a grid's two directions, which is 0 from straight above."""
CELLS_PX = (11, 130)
LONGEST_CELL = 1.9
NEARLY_AS_REGULAR = 0.7
"""Lines that come at even steps also fit half of that step, so a longer step that does this well is taken."""
MOST_CELLS = 17
"""From the middle of the lines, each way."""


@dataclass(frozen=True, eq=False)
class Lattice:
    """An even grid of lines in a picture."""

    homography: Array
    """From cells to the picture's pixels."""
    size: tuple[int, int]
    """How many cells the lines span, from the origin."""


@dataclass(frozen=True, eq=False)
class _Direction:
    """A vanishing point, and the line segments that run to it."""

    vanishing: Array
    """Homogeneous, in half-diagonals from the picture's middle."""
    middles: Array
    lengths: Array
    """Of the segments that run to it."""


def find_lattices(picture: Array) -> list[Lattice]:
    """Find grids of lines, the likeliest first. A checked cloth may give one too."""
    height, width = picture.shape[:2]
    unit = np.hypot(width, height) / 2
    to_pixels = np.array([[unit, 0, (width - 1) / 2], [0, unit, (height - 1) / 2], [0, 0, 1]])
    ends = (_find_segments(picture) - to_pixels[:2, 2]) / unit
    pairs = combinations(_find_directions(ends, unit), 2)
    found = sorted(filter(None, (_fit_lattice(*pair, unit) for pair in pairs)), key=lambda each: -each[0])
    return [Lattice(to_pixels @ each.homography, each.size) for _, each in found[:MOST_LATTICES]]


def _find_segments(picture: Array) -> Array:
    """Find line segments as pairs of ends, the longest first."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    levelled = cv2.divide(grey, cv2.add(cv2.blur(grey, (61, 61)), np.full_like(grey, 16)), scale=128)
    lines = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE).detect(levelled)[0]
    ends = np.zeros((0, 2, 2)) if lines is None else lines.reshape(-1, 2, 2).astype(float)
    lengths = np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1)
    order = np.argsort(-lengths)[:MOST_SEGMENTS]
    return np.asarray(ends[order[lengths[order] >= SHORTEST_PX]])


def _find_directions(ends: Array, unit: float) -> list[_Direction]:
    """The vanishing point with the most length of segment, then that of the segments left, and so on."""
    middles, along = ends.mean(axis=1), ends[:, 1] - ends[:, 0]
    lengths = np.linalg.norm(along, axis=1)
    normals = along[:, ::-1] * (1, -1) / lengths[:, None]
    lines = np.column_stack([normals, -(normals * middles).sum(axis=1)])
    tolerance = OFF_RADIANS + OFF_PX / (lengths * unit)
    # A table's edge is one long segment, and must not outweigh a board's many short ones.
    weights = np.sqrt(lengths)

    def measure_support(points: Array, count_own_markers: Array) -> Array:
        x, y, w = points.T[:, :, None]
        distances = (
            np.hypot(x - w * middles[count_own_markers, 0], y - w * middles[count_own_markers, 1]) + 1e-9
        )
        return np.asarray(
            np.maximum(
                0,
                1 - (points @ lines[count_own_markers].T / distances / tolerance[count_own_markers] / 2) ** 2,
            )
        )

    directions, left = list[_Direction](), np.arange(len(ends))
    while len(left) >= 4 and len(directions) < MOST_DIRECTIONS:
        seeds = left[np.unique((np.linspace(0, 0.85, SEEDS) ** 2 * len(left)).astype(int))]
        first, second = np.triu_indices(len(seeds), 1)
        points = np.cross(lines[seeds[first]], lines[seeds[second]])
        points = points[
            np.hypot(points[:, 0], points[:, 1]) > NEAREST_VANISHING * np.abs(points[:, 2]) + 1e-9
        ]
        if not len(points):
            break
        point = points[np.argmax(measure_support(points, left) @ weights[left])]
        for _ in range(3):
            support = measure_support(point[None], left)[0]
            scaled = lines[left] * (support / tolerance[left])[:, None]
            point = np.linalg.eigh(scaled.T @ scaled)[1][:, 0]
        own = left[support > 0]
        directions.append(_Direction(point, middles[own], lengths[own]))
        left = left[support == 0]
    return [direction for direction in directions if len(direction.lengths) >= 4]


def _fit_lattice(across: _Direction, down: _Direction, unit: float) -> tuple[float, Lattice] | None:
    """The lattice of two directions, and how much length of line lies on it."""
    middle = np.median(np.vstack([across.middles, down.middles]), axis=0)
    axes = [
        each.vanishing / np.linalg.norm(each.vanishing[:2] - middle * each.vanishing[2])
        for each in (across, down)
    ]
    first, second = (axis[:2] - middle * axis[2] for axis in axes)
    if abs(first @ second) > MOST_SKEW:
        return None
    handedness = np.sign(first[0] * second[1] - first[1] * second[0])
    straight = np.column_stack([axes[0], handedness * axes[1], (*middle, 1)])

    back = np.linalg.inv(straight)
    xs = cv2.perspectiveTransform(down.middles[None], back)[0, :, 0]
    ys = cv2.perspectiveTransform(across.middles[None], back)[0, :, 1]
    steps = np.geomspace(*CELLS_PX, 400) / unit
    waves = [_measure_regularity(at, each.lengths, steps) for at, each in ((xs, down), (ys, across))]
    alike = np.abs(np.log(steps[:, None] / steps)) < np.log(LONGEST_CELL)
    merits = np.sqrt(np.outer(*waves)) * alike
    best = np.unravel_index(merits.argmax(), merits.shape)
    step_x, step_y = (_find_longest_step(wave, steps, n) for wave, n in zip(waves, best, strict=True))

    spans = [
        np.clip(np.percentile(at / step, (1, 99)), -MOST_CELLS, MOST_CELLS)
        for at, step in ((xs, step_x), (ys, step_y))
    ]
    (left, right), (top, bottom) = spans
    cells = np.array([[step_x, 0, left * step_x], [0, step_y, top * step_y], [0, 0, 1]])
    return float(merits.max()), Lattice(straight @ cells, (round(right - left), round(bottom - top)))


def _measure_regularity(offsets: Array, lengths: Array, steps: Array) -> Array:
    """For each step, how much length of line repeats at it."""
    phases = (2 * np.pi * offsets / steps[:, None]).astype(np.float32)
    weights = np.minimum(lengths, np.percentile(lengths, 90))
    return np.asarray(np.hypot(np.cos(phases) @ weights, np.sin(phases) @ weights))


def _find_longest_step(regularity: Array, steps: Array, best: np.intp) -> float:
    """The largest multiple of the best step at which the lines are nearly as regular."""
    for multiple in (5, 4, 3, 2):
        near = np.flatnonzero(np.abs(steps / (multiple * steps[best]) - 1) < 0.02)
        if len(near) and regularity[near].max() > NEARLY_AS_REGULAR * regularity[best]:
            return float(multiple * steps[best])
    return float(steps[best])
