"""Whether enough signs of something lie together, away from the pieces that were found, to be a piece."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array, Index, above, blobs, disc, opened, window
from vision.checks.bare.cells import keep_highest, shrink
from vision.checks.bare.ground import ON_BLEMISH, Ground
from vision.checks.bare.relief import measure_relief, seek_bodies, seek_rims
from vision.checks.bare.shade import measure_widest
from vision.checks.bare.signs import find_signs
from vision.geometry.atlas import Atlas
from vision.pieces.detector import STRIDE_MM, USUAL_RADIUS_MM, Thing, in_cells
from vision.pieces.windows import Window, is_within

HALO_CELLS, SKIRT_CELLS, SKIRT_WEIGHT = 1.5, 3.5, 0.3
"""Around a piece, the first of these is not judged. As far as the second lie its shadow and its reflection,
so there only lost art counts in full."""
LINE_CELLS, LINE_WEIGHT = (4, 7), 0.6
"""Signs along a row or a column, thinner than the first of these and as long as the second, are more likely a
fold or a ruled line."""
APART = 0.8
"""Two pieces stand at least this share of their radii apart."""
IN_PILES, AMONG_FAINT, MOST_BOOST = 1.15, 1.25, 1.5
"""A rim counts the first times as much in a team's home, where a doubt stops no game. Near counters that were
found, it counts the second times its share of their rims, but at most the third times as much."""
USUAL_FACTOR = 2
"""A piece needs more signs, by this many times the share that the picture has everywhere."""
HOLE_CELLS = 2
"""The radius of a hole that is larger than a crumb."""
SHADED = 0.12
"""In a huddle on its own colour, a shadow this deep could be another pawn."""
WINDOW_MM = (7, 18)
"""Signs are gathered over the smallest piece's radius, within these limits."""


class BareCheck:
    def __init__(self, atlas: Atlas, index: Index) -> None:
        """It judges the part of the atlas at `index`, whose sides are whole numbers of cells."""
        samples = [sample for sample in atlas.appearance.samples if not sample.carrier]
        radius = min((sample.radius_mm for sample in samples), default=USUAL_RADIUS_MM)
        self.ground, self._corner = Ground.of(atlas, index, samples), (index[1].start, index[0].start)
        self._names, self._labels = atlas.place_names, atlas.labels[index][::STRIDE_MM, ::STRIDE_MM]
        self._radius = radius
        around = disc(float(np.clip(radius, *WINDOW_MM)) / STRIDE_MM + 0.5)
        self._window = around / np.float32(around.sum())
        self.levels = np.zeros_like(self.ground.enough)
        """For each cell, the latest signs that an unfound piece stands there. From 1 up, they are enough."""

    def measure(
        self, even: Array, expected: Array, covered: Array, things: Sequence[Thing], windows: Sequence[Window]
    ) -> None:
        """Bring `levels` up to date in these windows, which are of one size.

        `covered` marks what is accounted for beside the `things`, which lie on the atlas.
        """
        if not windows:
            return
        # Side by side they take one pass, and share one measure of the noise.
        parts = [each.whole for each in windows]
        even, expected, covered = (
            np.hstack([each[at] for at in parts]) for each in (even, expected, covered)
        )
        shown = list(self._gather([thing for thing in things if thing.presence > 0.5], parts))
        levels = self._judge(even, expected, covered, shown, self.ground.gather(parts))
        for each, own in zip(windows, np.hsplit(levels, len(windows)), strict=True):
            self.levels[in_cells(each.core)] = own[in_cells(each.core_within)]

    def _gather(self, things: Sequence[Thing], parts: Sequence[Index]) -> Iterator[Thing]:
        """What shows of them in these parts, when those are laid side by side."""
        if not things:
            return
        corner = np.array(self._corner, np.float32)
        cells = np.vstack([thing.cells for thing in things]) - corner
        owners = np.repeat(np.arange(len(things)), [len(thing.cells) for thing in things])
        for count, (rows, columns) in enumerate(parts):
            shift = np.array(
                [count * (columns.stop - columns.start) - columns.start, -rows.start], np.float32
            )
            inside = is_within(cells, (rows, columns))
            shown, whose = cells[inside] + shift, owners[inside]
            for number in np.unique(whose).tolist():
                thing = things[number]
                yield replace(thing, foot=thing.foot - corner + shift, cells=shown[whose == number])

    def _judge(
        self, even: Array, expected: Array, covered: Array, things: Sequence[Thing], ground: Ground
    ) -> Array:
        found: Array = _mark(things, ground) | shrink(covered)
        signs = self._gather_signs(even, expected, things, found, ground)
        relief = _seek_relief(even, expected, things, found, ground)
        room = ground.watched & (1 - cv2.dilate(found, disc(self._radius / 2 / STRIDE_MM)))
        for thing in things:
            reach = APART * (thing.radius_mm + self._radius) / STRIDE_MM * (not thing.under)
            cv2.circle(room, (thing.foot // STRIDE_MM).astype(int).tolist(), round(reach), (0,), -1)
        # The two have different noise, so nearly enough of both is enough.
        levels = np.sqrt(np.hypot(signs * signs, relief * relief)) * room
        return np.asarray(np.maximum(levels, _find_holes(things, found)))

    def find_places(self, least: float = 1) -> set[str]:
        """Those on which `levels` has a peak of this height."""
        levels = self.levels
        peaks = (levels >= least) & (levels >= cv2.dilate(levels, np.ones((5, 5), np.uint8)))
        return {self._names[label] for label in self._labels[peaks].tolist() if label >= 0}

    def _gather_signs(
        self, even: Array, expected: Array, things: Sequence[Thing], found: Array, ground: Ground
    ) -> Array:
        standing = _mark([thing for thing in things if thing.standing], ground)
        pieces, standing = (cv2.dilate(each, disc(HALO_CELLS)) for each in (found, standing))
        clear = ground.watched & (1 - pieces)
        signs = find_signs(even, expected, clear, pieces, standing, self._radius)

        beside = 1 - np.float32(1 - SKIRT_WEIGHT) * cv2.dilate(found, disc(SKIRT_CELLS))
        new = np.maximum(signs.new_edges, signs.other_colours) * beside * (1 - signs.crumbs)
        strange = _fill_outlines(np.maximum(new, signs.lost_art) * clear, measure_widest(self._radius))
        strange = _discount_lines(strange) * clear
        strange[ground.piles & ground.camouflage & (signs.cast > SHADED)] = 0.5
        total, shown = (cv2.filter2D(each, cv2.CV_32F, self._window) for each in (strange, clear))
        shares = total / np.maximum(shown, 0.7)
        usual = np.median(np.append(shares[::3, ::3][clear[::3, ::3] > 0], 0))
        return np.asarray(shares / np.minimum(ground.enough + USUAL_FACTOR * usual, ON_BLEMISH), np.float32)


def _seek_relief(
    even: Array, expected: Array, things: Sequence[Thing], found: Array, ground: Ground
) -> Array:
    hiding_places = {radius: cells for radius, cells in ground.hiding_places.items() if cells.any()}
    if not (hiding_places or ground.camouflage.any()):
        return np.zeros_like(ground.enough)
    taken, watched = (
        cv2.resize(each, even.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        for each in (found, ground.watched)
    )
    relief = measure_relief(even, expected, watched) * (1 - cv2.dilate(taken, disc(1)))
    levels: Array = keep_highest(seek_bodies(relief)) * ground.camouflage
    boost = np.maximum(np.where(ground.piles, np.float32(IN_PILES), 1), _compare_rims(things, ground))
    for radius, cells in hiding_places.items():
        rims = keep_highest(seek_rims(relief, radius)) * cells
        levels = np.maximum(levels, rims * boost)
    return levels


def _find_holes(things: Sequence[Thing], found: Array) -> Array:
    """In what carries other pieces, a hole that none of them fills."""
    carriers = np.zeros_like(found)
    for thing in things:
        if thing.under:
            cv2.fillConvexPoly(carriers, cv2.convexHull((thing.cells // STRIDE_MM).astype(np.int32)), (1,))
    return opened(carriers & (1 - found), HOLE_CELLS)


def _compare_rims(things: Sequence[Thing], ground: Ground) -> Array:
    """Where the counters that were found are faint, one that was missed is as faint."""
    totals, counts = np.zeros((2, *ground.enough.shape), np.float32)
    for thing in things:
        if thing.rim is not None:
            x, y = (thing.foot / STRIDE_MM).tolist()
            near = window(x, y, 0, 0, round(3 * thing.radius_mm / STRIDE_MM), totals.shape)
            totals[near] += thing.rim
            counts[near] += 1
    return np.asarray(np.minimum(AMONG_FAINT * counts / (totals + 1e-6), MOST_BOOST))


def _fill_outlines(signs: Array, widest: int) -> Array:
    """A plain piece may show only by its edge."""
    edges = cv2.morphologyEx(above(signs, 0.5), cv2.MORPH_CLOSE, disc(1.5))
    outlines = [outline for outline, box in blobs(edges, 0) if max(box[2:]) < widest]
    return np.asarray(np.maximum(signs, cv2.drawContours(np.zeros_like(signs), outlines, -1, (0.8,), -1)))


def _discount_lines(signs: Array) -> Array:
    def open_by(values: Array, rows: int, columns: int) -> Array:
        return cv2.morphologyEx(values, cv2.MORPH_OPEN, np.ones((rows, columns), np.uint8))

    thickness, length = LINE_CELLS
    thin = np.maximum(signs - open_by(signs, thickness, thickness), 0)
    lines = np.maximum(open_by(thin, 1, length), open_by(thin, length, 1))
    return np.asarray(signs - np.float32(1 - LINE_WEIGHT) * lines)


def _mark(things: Sequence[Thing], ground: Ground) -> Array:
    mask = np.zeros_like(ground.watched)
    if things:
        x, y = (np.vstack([thing.cells for thing in things]) / STRIDE_MM).astype(int).T
        mask[y, x] = 1
    return mask
