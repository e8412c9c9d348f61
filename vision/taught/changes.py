"""Where a photographed board has changed since it was last looked at closely."""

import math
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from boardside.vision.arrays import Array, blobs, brightest_channel, disc, find_percentile, mask_above, window
from boardside.vision.checks.bare.cells import max_pool, shrink
from boardside.vision.checks.bare.relief import measure_relief, seek_rims
from boardside.vision.pieces.networks import MULTIPLE_MM
from boardside.vision.pieces.things import STRIDE_MM, USUAL_RADIUS_MM, Detection, in_cells
from boardside.vision.pieces.windows import Window

CHANGED_LEVELS = 10
"""A cell has changed if it differs by more than this..."""
EDGE_SHARE = 0.3
"""...plus this share of any edge beside it, which may have slipped."""
PATCH_CELLS, CHANGED_SHARE = 7, 0.2
"""Changes are gathered over a small piece's width, and this share of such a patch is a change."""
RELIEF_SPREADS = 5
"""Relief that is this many spreads above the picture's usual is a change too."""
FAINTEST_RIM = 0.83
"""So is a counter's rim with this score."""
ECHO = 0.65
"""A rim also fits, in part, each ring that touches it. Those get less than this share of its own score."""
GRAIN_STEP_MM = 5
"""All of the board is searched in every picture, so its grain is sampled sparsely."""
MARGIN_MM = 4
"""The rest of a piece may lie this far from what has changed."""
CONTEXT_MM = 12
"""The detector is shown this much more around that."""
MOST_IN_WINDOWS = 0.6
"""Beyond this share of the picture, it is quicker to look at all of it."""
_PATCH = PATCH_CELLS, PATCH_CELLS


class ChangeFinder:
    """Compares two corrected pictures by colour, relief and the rims of counters."""

    def __init__(self, known: Array, hiding_places: Mapping[float, Array]) -> None:
        """Only the pixels that are `known` count. `hiding_places` are as in `Ground`."""
        left, top, width, height = (STRIDE_MM * each for each in cv2.boundingRect(shrink(known)))
        self._part = window(left, top, width, height, 0, known.shape)
        self._known, self._counted = known[self._part], shrink(known[self._part])
        self._radius = min(hiding_places, default=0)  # the smallest counter is the faintest
        self._hiding_places = hiding_places[self._radius][in_cells(self._part)] if hiding_places else None

    def find(self, corrected: Array, earlier: Array) -> Array:
        """A mask of the cells that have changed."""
        changes = np.zeros(np.floor_divide(corrected.shape[:2], STRIDE_MM), np.uint8)
        changes[in_cells(self._part)] = self._find_in_part(corrected[self._part], earlier[self._part])
        return changes

    def _find_in_part(self, corrected: Array, earlier: Array) -> Array:
        relief = measure_relief(corrected, earlier, self._known, GRAIN_STEP_MM)
        colours = self._find_colours(corrected, earlier)
        changes = _trim(colours | self._find_relief(relief))
        if self._hiding_places is not None:
            counter = _square(round(self._radius / STRIDE_MM))
            rims = max_pool(seek_rims(relief, self._radius, either_way=True)) * self._hiding_places
            # A piece of another colour is marked whole already, and its edge is a rim from many middles.
            rims *= 1 - cv2.dilate(cv2.morphologyEx(colours, cv2.MORPH_OPEN, counter), counter)
            rims *= rims > ECHO * cv2.dilate(rims, _square(len(counter)))
            changes |= cv2.dilate(mask_above(rims, FAINTEST_RIM), counter)
        return changes

    def _find_colours(self, corrected: Array, earlier: Array) -> Array:
        now, before = shrink(corrected), shrink(earlier)
        edges = cv2.morphologyEx(before, cv2.MORPH_GRADIENT, _square(1))
        change = brightest_channel(cv2.addWeighted(cv2.absdiff(now, before), 1, edges, -EDGE_SHARE, 0))
        changed = (mask_above(change, CHANGED_LEVELS) & self._counted).astype(np.float32)
        return mask_above(cv2.blur(changed, _PATCH), CHANGED_SHARE)

    def _find_relief(self, relief: Array) -> Array:
        energy = cv2.blur(shrink(relief * relief), _PATCH)
        some = energy[::4, ::4][self._counted[::4, ::4] > 0]
        usual, high = find_percentile(some, 50), find_percentile(some, 84)
        return mask_above(energy, usual + RELIEF_SPREADS * max(high - usual, 0.01))


def _trim(changes: Array) -> Array:
    """Take the margin off each wide patch. It has one already, from gathering the changes."""
    margin = MARGIN_MM // STRIDE_MM
    cores = cv2.erode(changes, disc(margin))
    return np.asarray(np.maximum(cores, changes > cv2.dilate(cores, _square(margin))))


def take_in_touched(changes: Array, earlier: Sequence[Detection]) -> Array:
    """Widen the changes to the whole of each piece that they touch.

    A counter on its own colour may show a change along only a part of its rim when it goes, and what was
    known of the rest of it must not outlive it.
    """
    pieces = [each for each in earlier if not each.under]
    if not pieces:
        return changes
    near, cells = cv2.dilate(changes, _square(1)), np.vstack([each.cells for each in pieces]) // STRIDE_MM
    x, y = np.clip(cells, 0, np.subtract(changes.shape[::-1], 1)).astype(int).T
    owners = np.repeat(np.arange(len(pieces)), [len(each.cells) for each in pieces])
    touched = (np.bincount(owners, near[y, x]) > 0)[owners]
    widened = changes.copy()
    widened[y[touched], x[touched]] = 1
    return widened


def cover_with_windows(changes: Array) -> list[Window] | None:
    """A window around each group of changes, or `None` if it is quicker to look at everything."""
    shape = changes.shape[0] * STRIDE_MM, changes.shape[1] * STRIDE_MM
    groups = blobs(cv2.dilate(changes, _square(MARGIN_MM // STRIDE_MM)), 0)
    windows = []
    for _, box in groups:
        left, top, width, height = (STRIDE_MM * each for each in box)
        core = window(left, top, width, height, 0, shape)
        windows.append(
            Window.around(core, _choose_side(height, shape[0]), _choose_side(width, shape[1]), shape)
        )
    area = sum(each.width * each.height for each in windows)
    return windows if area <= MOST_IN_WINDOWS * shape[0] * shape[1] else None


def _choose_side(core_mm: int, most_mm: int) -> int:
    """The side of the smallest window around a core of this width, or else around a piece."""
    needed = max(core_mm - 2 * MARGIN_MM, 2 * USUAL_RADIUS_MM) + 2 * CONTEXT_MM
    return min(MULTIPLE_MM * math.ceil(needed / MULTIPLE_MM), most_mm)


def _square(reach: int) -> Array:
    return np.ones((2 * reach + 1,) * 2, np.uint8)
