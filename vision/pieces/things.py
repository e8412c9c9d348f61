"""A detection: an object on a photographed board that has not been classified yet."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from boardside.vision.arrays import Array, Index, disc

STRIDE_MM = 2
"""The side of a cell, for each of which the detector gives one answer."""
USUAL_RADIUS_MM, USUAL_HEIGHT_MM = 10.0, 6.0
EVEN_MASS = 0.35
"""A detection of this mass is as likely to be real as not. By trial."""
MASS_PER_LOG_ODDS = 0.06
"""Each such step of mass adds 1 to its log odds. By trial."""
FAINT_EVEN_MASS, FAINT_MASS_PER_LOG_ODDS, MOST_FROM_FAINT_MASS = 0.57, 0.05, 2.6
EVEN_RIM, RIM_PER_LOG_ODDS, MOST_FROM_RIM = 0.5, 0.056, 2.0
"""The same for a counter on its own ink, which the network can see in mere grain, so that its rim counts too.
Neither alone makes it sure: the gap in a huddle has the rims of all around it. By trial."""
STANDING_MM = 9.0
"""Anything taller stands, and hides more than its foot."""
CARRIES = 1.4
"""A piece this many times as wide as another may carry it."""
WHOLE = 0.8
"""A foot with less mass than this may be a part of another object."""
TWO = 1.45
"""A foot with more mass than this is two feet."""


@dataclass(frozen=True, eq=False)
class Detection:
    """An object that the network found.

    Its `foot` is where it touches the board, and `under` means that another lies on it.
    """

    foot: Array
    mass: float
    """The density of feet, summed around its own. One whole object has about 1."""
    under: bool
    radius_mm: float
    """Of a circle with the area of its foot."""
    height_mm: float
    cells: Array
    """The middles of the cells that show it, in pixels."""
    rim: float | None = None
    """For a counter on its own ink, how plainly its rim shows."""

    @property
    def presence(self) -> float:
        """The probability that it is there."""
        log_odds = (self.mass - EVEN_MASS) / MASS_PER_LOG_ODDS
        if self.rim is not None:
            by_mass = min((self.mass - FAINT_EVEN_MASS) / FAINT_MASS_PER_LOG_ODDS, MOST_FROM_FAINT_MASS)
            log_odds = by_mass + min((self.rim - EVEN_RIM) / RIM_PER_LOG_ODDS, MOST_FROM_RIM)
        return 1 / (1 + math.exp(-log_odds))

    @property
    def is_standing(self) -> bool:
        return self.height_mm > STANDING_MM

    def shift(self, by: Array) -> "Detection":
        foot, cells = self.foot + by, self.cells + by
        return Detection(foot, self.mass, self.under, self.radius_mm, self.height_mm, cells, self.rim)

    def make_sure(self) -> "Detection":
        """The same as a whole, round counter, once something else has shown that it is there."""
        return replace(self, mass=1, rim=None, cells=self.foot + list_steps(self.radius_mm + 0.6))

    @cached_property
    def _point(self) -> list[float]:
        return list(self.foot.tolist())

    def distance(self, other: "Detection") -> float:
        return math.dist(self._point, other._point)

    def bears(self, other: "Detection") -> bool:
        """Whether the other has its foot on this one."""
        return self.under and not other.under and self.distance(other) < self.radius_mm

    def touches(self, other: "Detection") -> bool:
        """Whether the cells of the two are adjacent, or nearly."""
        if self.distance(other) > 2 * (self.radius_mm + other.radius_mm):
            return False
        gap = STRIDE_MM * (4 if self.is_standing or other.is_standing else 2)  # a neck may not show
        return bool(find_nearest(self.cells, other.cells)[1].min() < gap)

    def merge(self, other: "Detection", below: Array) -> "Detection":
        """Merge two parts of one object. A head leans away from `below`, the point under the camera."""
        near, far = both = sorted((self, other), key=lambda part: float(np.hypot(*(part.foot - below))))
        lean = np.hypot(*(far.foot - below)) - np.hypot(*(near.foot - below))
        head = np.exp(-lean / STRIDE_MM) if near.is_standing or far.is_standing else 1
        foot = np.average([near.foot, far.foot], axis=0, weights=[near.mass**2, head * far.mass**2])
        sizes = [(part.radius_mm, part.height_mm) for part in both]
        radius, height = np.average(sizes, axis=0, weights=[len(part.cells) for part in both]).tolist()
        mass, cells = min(1, near.mass + far.mass), np.vstack([near.cells, far.cells])
        return Detection(foot.astype(np.float32), mass, near.under and far.under, radius, height, cells)


def in_cells(index: Index) -> Index:
    """The cells of these pixels."""
    rows, columns = (slice(span.start // STRIDE_MM, span.stop // STRIDE_MM) for span in index)
    return rows, columns


def list_steps(radius_mm: float) -> Array:
    """The steps from a cell to each that is within this radius, in pixels, the longest first."""
    within = disc(radius_mm / STRIDE_MM)
    steps = (np.argwhere(within) - len(within) // 2).astype(np.float32) * STRIDE_MM
    return np.asarray(steps[np.argsort(-np.hypot(*steps.T), kind="stable")])


def find_nearest(points: Array, feet: Array) -> tuple[Array, Array]:
    """For each point, the index of the nearest foot and the distance to it."""
    if not (len(points) and len(feet)):
        return np.zeros(len(points), int), np.full(len(points), np.inf)
    # The squared distances, less each point's own square, which changes no order.
    squares = points @ (-2 * feet.T)
    squares += (feet * feet).sum(axis=1)
    nearest = squares.argmin(axis=1)
    return nearest, np.hypot(*(points - feet.take(nearest, axis=0)).T)
