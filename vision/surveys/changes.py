"""Where a photographed board has changed since it was last looked at closely."""

import math
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from vision.appearance import Sample
from vision.arrays import Array, above, brightest_channel
from vision.checks.bare.cells import keep_highest, shrink
from vision.checks.bare.relief import measure_relief, seek_rims
from vision.pieces.detector import MULTIPLE_MM, STRIDE_MM, USUAL_RADIUS_MM
from vision.pieces.examples import examples_of
from vision.pieces.windows import Window

CHANGED_LEVELS, EDGE_SHARE = 10, 0.3
"""A cell has changed by more than the first, and this share of any edge beside it, which may have slipped."""
PATCH_CELLS, CHANGED_SHARE = 7, 0.2
"""Changes are gathered over a small piece's width, and this share of such a patch is a change."""
RELIEF_SPREADS, FAINTEST_RIM = 5, 0.83
"""So is relief that is this many spreads above the picture's usual, or nearly a counter's rim."""
MARGIN_MM, CONTEXT_MM = 4, 16
"""The rest of a piece may lie the first of these from what has changed, and the detector needs the second
around that."""
MOST_IN_WINDOWS = 0.6
"""Beyond this share of the picture, it is quicker to look at all of it."""


def find_changes(even: Array, earlier: Array, known: Array, hiding_places: Mapping[float, Array]) -> Array:
    """A mask of cells. Only the pixels that are `known` count. `hiding_places` are as in `Ground`."""
    now, before, counted = shrink(even), shrink(earlier), shrink(known)
    edges = cv2.morphologyEx(before, cv2.MORPH_GRADIENT, _square(1))
    change = brightest_channel(cv2.addWeighted(cv2.absdiff(now, before), 1, edges, -EDGE_SHARE, 0))
    patch = PATCH_CELLS, PATCH_CELLS
    share = cv2.blur((above(change, CHANGED_LEVELS) & counted).astype(np.float32), patch)

    relief = measure_relief(even, earlier, known)
    energy = cv2.blur(shrink(relief * relief), patch)
    usual, high = np.percentile(energy[::4, ::4][counted[::4, ::4] > 0], (50, 84))
    changes: Array = above(share, CHANGED_SHARE) | above(
        energy, usual + RELIEF_SPREADS * max(high - usual, 0.01)
    )
    if hiding_places:  # the smallest counter is the faintest
        radius = min(hiding_places)
        rims: Array = keep_highest(seek_rims(relief, radius, either_way=True)) * hiding_places[radius]
        rims *= 1 - cv2.dilate(changes, _square(round(radius / STRIDE_MM)))
        changes |= cv2.dilate(above(rims, FAINTEST_RIM), _square(round(radius / STRIDE_MM)))
    return np.asarray(changes)


def choose_side(samples: Sequence[Sample]) -> int:
    """Of a window that takes in any one of these pieces as it leans."""
    widths = (2 * each.radius_mm + max(e.height_mm for e in examples_of(each)) / 2 for each in samples)
    widest = max(widths, default=2 * USUAL_RADIUS_MM)
    return MULTIPLE_MM * math.ceil((widest + 2 * (MARGIN_MM + CONTEXT_MM)) / MULTIPLE_MM)


def cover(changes: Array, side: int) -> list[Window] | None:
    """Windows whose cores take in all the changes. `None` if it is quicker to look at everything."""
    shape = changes.shape[0] * STRIDE_MM, changes.shape[1] * STRIDE_MM
    cells = np.argwhere(cv2.dilate(changes, _square(MARGIN_MM // STRIDE_MM))) * STRIDE_MM
    widest, windows = side - 2 * CONTEXT_MM, list[Window]()
    while len(cells):
        if min(shape) < side or (len(windows) + 1) * side**2 > MOST_IN_WINDOWS * shape[0] * shape[1]:
            return None
        # The topmost change goes at the core's top, with as much as fits to either side.
        rows, columns = cells.T
        near = (rows < rows[0] + widest) & (np.abs(columns - columns[0]) < widest)
        near &= columns < columns[near].min() + widest
        (top, left), (bottom, right) = cells[near].min(axis=0).tolist(), cells[near].max(axis=0).tolist()
        core = slice(top, bottom + STRIDE_MM), slice(left, right + STRIDE_MM)
        windows.append(Window.around(core, side, shape))
        cells = cells[~near]
    return windows


def _square(reach: int) -> Array:
    return np.ones((2 * reach + 1,) * 2, np.uint8)
