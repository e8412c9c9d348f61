"""A counter that the detector finds on its own ink must have a rim, or it may be only the camera's grain."""

from collections.abc import Mapping

import numpy as np

from vision.arrays import Array, window
from vision.checks.bare.relief import measure_relief, seek_rims
from vision.pieces.detector import STRIDE_MM, Thing

FAINT = 8
"""A thing whose colour is within this many levels of its ground's has only its relief to show."""
EVEN_MASS, MASS_PER_LOG_ODDS, MOST_FROM_MASS = 0.68, 0.08, 2.6
EVEN_RIM, RIM_PER_LOG_ODDS = 0.5, 0.06
"""Such a thing is as likely there as not with this mass and this rim, and each step more of either adds 1 to
its log odds. By trial, on 700 rendered counters and phantoms."""
AROUND_MM = 28
"""The grain is measured this far from the foot."""


def weigh_faint(
    thing: Thing, even: Array, expected: Array, known: Array, hiding_places: Mapping[float, Array]
) -> float | None:
    """The log odds that a faint counter is there. `None` for any other thing."""
    x, y = thing.foot.round().astype(int).tolist()
    radii = [radius for radius, cells in hiding_places.items() if cells[y // STRIDE_MM, x // STRIDE_MM]]
    if not radii or thing.standing or thing.under:
        return None
    across, down = np.clip(thing.cells.astype(int), 0, np.subtract(known.shape[::-1], 1)).T
    if np.abs(even[down, across].mean(axis=0) - expected[down, across].mean(axis=0)).max() > FAINT:
        return None
    rows, columns = near = window(x, y, 0, 0, AROUND_MM, known.shape)
    relief = measure_relief(even[near], expected[near], known[near])
    rims = seek_rims(relief, min(radii, key=lambda radius: abs(radius - thing.radius_mm)))
    rim = float(rims[window(x - columns.start, y - rows.start, 1, 1, 1, rims.shape)].max())
    by_mass = min((thing.mass - EVEN_MASS) / MASS_PER_LOG_ODDS, MOST_FROM_MASS)
    return by_mass + (rim - EVEN_RIM) / RIM_PER_LOG_ODDS
