"""Whether enough signs of something lie together, away from the pieces that were found, to be a piece."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from boardside.vision.arrays import Array, Index, disc, find_percentile, window
from boardside.vision.checks.bare.bodies import seek_bodies
from boardside.vision.checks.bare.cells import enlarge, mask_detections, max_pool, shrink
from boardside.vision.checks.bare.comparison import Comparison
from boardside.vision.checks.bare.faces import NEGLIGIBLE, FaceSearch
from boardside.vision.checks.bare.foreground import Foreground
from boardside.vision.checks.bare.ground import MOSTLY, Ground
from boardside.vision.checks.bare.huddles import Huddles
from boardside.vision.checks.bare.inks import measure_drift
from boardside.vision.checks.bare.outlines import fill_outlines, find_holes
from boardside.vision.checks.bare.relief import measure_relief, seek_rims
from boardside.vision.checks.bare.room import mask_room
from boardside.vision.checks.bare.shade import measure_widest
from boardside.vision.checks.bare.signs import Signs, find_signs
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.pieces.things import STRIDE_MM, USUAL_RADIUS_MM, Detection, in_cells
from boardside.vision.pieces.windows import Window, is_within, paste_cores

EVEN_FOREGROUND = 0.37
"""Where the network sees this share of foreground, the signs count as they are. They count in proportion
where it sees more or less. By trial, as are the rest."""
GLARING = 3.3
"""Signs that are this many times enough need no foreground at all."""
ON_BLEMISH = 1.6
"""A blemished place needs this many times the usual signs."""
IN_CONTRAST = 0.62
"""The share of a piece's area that must have signs, where every piece stands out from the art."""
IN_CAMOUFLAGE = 0.26
"""The share needed where a piece has the art's colour, unless it is a plain counter."""
IN_NOISE = 0.8
"""No more than this share is needed, however noisy the picture."""
IF_SUSPECTED = 0.6
"""Where the detector half saw something, this share of the usual signs is enough."""
FOOT_CELLS = 2
"""Signs this near a detection's foot are its own."""
HALO_CELLS = 1.5
"""This much around a piece is not judged."""
SKIRT_CELLS = 3.5
"""Its shadow and its reflection reach this far."""
SKIRT_WEIGHT = 0.3
"""Within that reach, new edges and colours have this weight. Lost art counts in full, and so does what
is too dark for a shadow."""
OVERHANG_CELLS = 3
"""The art is known this far beyond what is watched, and a counter may hang over it."""
RIM_WEIGHT = 1.15
"""A rim that no detection explains counts for this much, since it is sought only where it would be whole."""
PLAINLY = 1.5
"""Grain and crumbs never gave the filter for rims so high a level."""
USUAL_FACTOR = 2
"""A piece needs more signs, by this many times the share that the picture has everywhere."""
SHADED = 0.12
"""In a huddle on its own colour, a shadow this deep could be another pawn."""
LEAST_SHOWN = 0.55
"""At the board's edge or among others, only part of a piece shows: it is taken to be this much or more."""
CONTEXT_MM, SMALLEST_MM = 8, 48
"""A part of the board is judged with this much around it, and in a window with sides of at least this."""
WINDOW_MM = (7, 18)
"""Signs are gathered over the smallest piece's radius, within these limits."""


class BareCheck:
    """Looks for pieces that the detector missed, by comparing the picture with the empty board."""

    def __init__(self, atlas: Atlas, index: Index) -> None:
        """Prepare to check the part of the atlas at `index`, whose sides are whole numbers of cells."""
        samples = [sample for sample in atlas.appearance.samples if not sample.carrier]
        radius = min((sample.radius_mm for sample in samples), default=USUAL_RADIUS_MM)
        self._radius, self._faces = radius, FaceSearch(samples)
        self.ground = Ground.of(atlas, index, samples, self._faces)
        self._place_mm = float(atlas.place_boxes[:, 2:].min())
        self._corner = index[1].start, index[0].start
        self._names, self._labels = atlas.place_names, atlas.labels[index][::STRIDE_MM, ::STRIDE_MM]
        around = disc(float(np.clip(radius, *WINDOW_MM)) / STRIDE_MM + 0.5)
        self._window = around / np.float32(around.sum())
        blemished = [self._names.index(place) for place in atlas.appearance.blemished if place in self._names]
        self._leniency = np.where(np.isin(self._labels, blemished), ON_BLEMISH, 1).astype(np.float32)
        self._foreground = Foreground(atlas.known[index], self.ground.watched, radius)
        self._scores = np.zeros((3, *self._labels.shape), np.float32)
        """For each cell: the signs of change, of relief, and of a bite out of the art."""
        self._weights = np.ones(self._labels.shape, np.float32)
        """For each cell, how far the network bears those signs out."""
        radii = {sample.name: sample.radius_mm for sample in samples}
        homes = [
            (self._labels == self._names.index(place), radii[kind])
            for place, kind in atlas.appearance.piles.items()
            if kind in radii
        ]
        self._huddles = Huddles(atlas.art[index], self.ground, homes)

    @property
    def levels(self) -> Array:
        """For each cell, the latest signs that an unfound piece stands there. From 1 up, they are enough."""
        changes, relief, bitten = self._scores
        # A counter on its own ink shows by its outline, which the network may miss, or see in mere grain.
        # There the network can only take back a blemish's leniency. It sees the blemish too, so it must see
        # that much more.
        taken_back = np.clip(self._weights / self._leniency, 1, self._leniency)
        of_outline = np.where(self.ground.own_ink, taken_back, self._weights)
        rims = np.maximum(relief * of_outline, self._huddles.levels * _weigh_rims(self.ground, bitten))
        # A rim and a bite are parts of one outline.
        # Changes have other noise, so nearly enough of both is enough.
        outline = rims**2 + (bitten * of_outline) ** 2
        return np.asarray(np.sqrt(cv2.magnitude((changes * self._weights) ** 2, outline)) / self._leniency)

    def measure(
        self, pictures: Comparison, detections: Sequence[Detection], windows: Sequence[Window]
    ) -> None:
        """Bring `levels` up to date in these windows.

        The `detections` lie on the atlas.
        """
        if not windows:
            return
        corner = np.array(self._corner, np.float32)
        detections = [detection.shift(-corner) for detection in detections if detection.presence > 0.5]
        # Side by side they take one pass, and share one measure of the noise.
        trimmed = _trim_to_one_height(windows, pictures.covered.shape)
        parts, changed = [each.whole for each in trimmed], np.zeros(self._labels.shape, bool)
        found: Array = mask_detections(detections, self._labels.shape) | shrink(pictures.covered)
        drift = self._measure_drift(pictures, found)
        stacked = list(_stack_detections(detections, parts))
        scores = self._score(pictures.gather(parts), stacked, self.ground.gather(parts), drift)
        paste_cores(self._scores, scores, trimmed)
        for each in windows:
            self._weights[in_cells(each.core)] = self._weigh(pictures, found, each)
            changed[in_cells(each.core)] = True
        self._huddles.measure(pictures, detections, changed)

    def _weigh(self, pictures: Comparison, found: Array, part: Window) -> Array | float:
        """The `_weights` in a window's core. The network is not asked where it could change nothing."""
        core = in_cells(part.core)
        has_a_say = ~self.ground.own_ink[core] | (self._leniency[core] > 1)
        changes, outline = self._scores[0][core], self._scores[1:, *core] * has_a_say
        if max(changes.max(), outline.max()) < EVEN_FOREGROUND:
            return 1.0
        shares = self._foreground.measure_shares(pictures, found, part.whole)[in_cells(part.core_within)]
        return np.asarray(np.maximum(shares / EVEN_FOREGROUND, 1 / GLARING))

    def _measure_drift(self, pictures: Comparison, found: Array) -> Array:
        """Over all of the board, since a window may show an ink only where a piece lies."""
        clear = self.ground.watched > cv2.dilate(found, disc(HALO_CELLS))
        return measure_drift(pictures, clear, np.pi * self._radius**2)

    def _score(
        self, pictures: Comparison, detections: Sequence[Detection], ground: Ground, drift: Array
    ) -> Array:
        """The maps of `_scores`, for these pictures."""
        found: Array = mask_detections(detections, ground.watched.shape) | shrink(pictures.covered)
        standing = mask_detections([each for each in detections if each.is_standing], found.shape)
        pieces, casting = (cv2.dilate(each, disc(HALO_CELLS)) for each in (found, standing))
        clear = ground.watched & (1 - pieces)
        signs = find_signs(pictures.corrected, pictures.background, clear, pieces, casting, self._radius)
        camouflage = ground.measure_camouflage(pictures)
        changes = self._score_signs(signs, found, clear, camouflage, ground)

        in_sight = enlarge(cv2.dilate(ground.watched, disc(OVERHANG_CELLS)))
        free = in_sight & (1 - cv2.dilate(enlarge(found), disc(1)))
        no_shadow = signs.too_dark | signs.recoloured
        in_shade = (cv2.dilate(standing, disc(SKIRT_CELLS)) | signs.shaded) & ~no_shadow
        shaded = (casting | in_shade) & ~ground.piles
        bitten = self._faces.seek(pictures, drift, free, enlarge(shaded))

        room = ground.watched & mask_room(detections, found, self._radius, self._place_mm)
        relief = _score_rims(pictures, found, signs.solid_crumbs, room * _weigh_rims(ground, bitten), ground)
        if (hiding := room & ground.plain & (camouflage > MOSTLY)).any():
            masks = ground.watched, found, cv2.dilate(standing, disc(1)), ground.piles.view(np.uint8)
            relief = np.maximum(relief, seek_bodies(pictures, *map(enlarge, masks)) * hiding)
        changes = np.maximum(changes * room, find_holes(detections, found))
        return np.array([changes, relief * room, bitten * room])

    def confirms(self, detection: Detection) -> bool:
        """Whether the filter for rims plainly sees a counter where the detector half saw this one."""
        return bool(self._huddles.levels[self._around(detection, 1)].max(initial=0) > PLAINLY)

    def bears_out(self, detection: Detection) -> bool:
        """Whether there are signs enough for a piece at the foot of one that was not passed over."""
        return bool(self.levels[self._around(detection, FOOT_CELLS)].max(initial=0) >= 1)

    def _around(self, detection: Detection, cells: int) -> Index:
        x, y = ((detection.foot - self._corner) // STRIDE_MM).tolist()
        return window(x, y, 1, 1, cells, self._labels.shape)

    def find_places(self, least: float = 1, suspects: Iterable[Detection] = ()) -> set[str]:
        """The places on which `levels` has a peak of at least this height. Less will do at the foot of one of
        the `suspects`, which the detector saw and the reader does not count."""
        levels = self.levels
        peaks = (levels >= least) & (levels >= cv2.dilate(levels, np.ones((5, 5), np.uint8)))
        for each in suspects:
            if levels[self._around(each, FOOT_CELLS)].max(initial=0) >= IF_SUSPECTED * least:
                peaks[self._around(each, 0)] = True
        return {self._names[label] for label in self._labels[peaks].tolist() if label >= 0}

    def _score_signs(
        self, signs: Signs, found: Array, clear: Array, camouflage: Array, ground: Ground
    ) -> Array:
        """For each cell, the share of the area around it that looks changed, over the share that would mean a
        piece.
        """
        beside = 1 - np.float32(1 - SKIRT_WEIGHT) * (cv2.dilate(found, disc(SKIRT_CELLS)) & ~signs.too_dark)
        new = np.maximum(signs.new_edges, signs.other_colours) * beside * (1 - signs.crumbs)
        suspect = fill_outlines(np.maximum(new, signs.lost_art) * clear, measure_widest(self._radius))
        suspect *= clear
        suspect[ground.piles & ground.plain & (camouflage > MOSTLY) & (signs.cast > SHADED)] = 0.5
        total, shown = (cv2.filter2D(each, cv2.CV_32F, self._window) for each in (suspect, clear))
        shares = total / np.maximum(shown, LEAST_SHOWN)
        usual = find_percentile(shares[::3, ::3][clear[::3, ::3] > 0], 50)
        enough = IN_CONTRAST + (IN_CAMOUFLAGE - IN_CONTRAST) * camouflage + USUAL_FACTOR * usual
        return np.asarray(shares / np.minimum(enough, IN_NOISE), np.float32)


def _trim_to_one_height(windows: Sequence[Window], shape: tuple[int, ...]) -> list[Window]:
    """The same cores, with no more around them than the check needs."""

    def trim(core: slice, side: int) -> int:
        needed = max(core.stop - core.start + 2 * CONTEXT_MM, SMALLEST_MM)
        return min(STRIDE_MM * math.ceil(needed / STRIDE_MM), side)

    height = max(trim(each.core[0], each.height) for each in windows)
    return [Window.around(each.core, height, trim(each.core[1], each.width), shape) for each in windows]


def _stack_detections(detections: Sequence[Detection], parts: Sequence[Index]) -> Iterator[Detection]:
    """Crop the detections to these parts, and shift them to where the parts lie when stacked side by side."""
    boxes = [cv2.boundingRect(detection.cells) for detection in detections]
    left = 0
    for rows, columns in parts:
        shift = np.array([left - columns.start, -rows.start], np.float32)
        left += columns.stop - columns.start
        for detection, (x, y, width, height) in zip(detections, boxes, strict=True):
            if columns.start - width <= x < columns.stop and rows.start - height <= y < rows.stop:
                shown = detection.cells[is_within(detection.cells, (rows, columns))]
                if len(shown):
                    yield replace(detection, foot=detection.foot + shift, cells=shown + shift)


def _weigh_rims(ground: Ground, bitten: Array) -> Array:
    """From 0 to 1 for each cell. A rim does not count where its counter would hide art that is all there."""
    return np.asarray(np.maximum(ground.unbitten, np.minimum(bitten / NEGLIGIBLE, 1)))


def _score_rims(pictures: Comparison, found: Array, crumbs: Array, weights: Array, ground: Ground) -> Array:
    """For each cell, the evidence of a rim, where the art has a counter's own colour.

    A rim counts with the `weights`.
    """
    hiding_places = {radius: cells * weights * RIM_WEIGHT for radius, cells in ground.hiding_places.items()}
    hiding_places = {radius: cells for radius, cells in hiding_places.items() if cells.any()}
    levels = np.zeros(found.shape, np.float32)
    if not hiding_places:
        return levels
    taken, watched, crumbs = map(enlarge, (found, ground.watched, crumbs))
    relief = measure_relief(pictures.corrected, pictures.background, watched)
    relief *= 1 - (cv2.dilate(taken, disc(1)) | crumbs)
    for radius, cells in hiding_places.items():
        levels = np.maximum(levels, max_pool(seek_rims(relief, radius)) * cells)
    return levels
