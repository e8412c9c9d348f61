"""Where a photographed board has burnt out so far that a pale piece would not show: unseen, not empty."""

from collections.abc import Sequence

import cv2
import numpy as np

from boardside.vision.appearance import Sample
from boardside.vision.arrays import Array, brightest_channel, darkest_channel, disc, mask_above, open_mask
from boardside.vision.checks.quality import CLIPPED
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.lighting.background import CELL_MM, Light
from boardside.vision.pieces.examples import examples_of
from boardside.vision.pieces.things import Detection

DARK_PERCENTILE = 20
"""A piece shows for as long as this share of it, in percent, has not burnt out."""
NEARLY = 0.9
"""The light is only roughly known there, so a piece or the art need come only this near to burning out."""
BRIGHTER = 1.25
"""A piece that was detected may be this much brighter than that light would make it, as a glossy one is."""
CORE = 0.8
"""A patch could hide a piece if it holds this share of its radius."""


class BurntCheck:
    """Finds the white patches in which some kind of piece would be just as white, and those of glare."""

    def __init__(self, atlas: Atlas) -> None:
        self._art, self._watched = _pick_cells(atlas.art), _pick_cells(atlas.watched)
        samples = [each for each in atlas.appearance.samples if not each.carrier]
        self._kinds = [(_find_dark_colour(each), each.radius_mm) for each in samples]
        self._colours = [BRIGHTER * _find_dark_colour(each) for each in atlas.appearance.samples]
        """Of every kind. A carrier may burn out too, but it cannot be what is hiding."""
        self._smallest = disc(CORE * min((each.radius_mm for each in samples), default=0) / CELL_MM)

    def find(self, flat: Array, light: Light, detections: Sequence[Detection]) -> Array:
        """A mask of those patches, but for the detections that a piece could account for."""
        seen = _pick_cells(flat)
        burnt: Array = mask_above(darkest_channel(seen), CLIPPED - 1) & self._watched
        if not cv2.erode(burnt, self._smallest).any():
            return np.zeros(flat.shape[:2], np.uint8)
        detected = np.zeros_like(burnt)
        for each in detections:
            cv2.fillConvexPoly(detected, cv2.convexHull((each.cells // CELL_MM).astype(np.int32)), (1,))

        # Burnt-out art makes the fitted light too weak, so the rest of the art is asked too.
        unburnt = (brightest_channel(seen) < CLIPPED) & (self._watched > 0)
        exposure = np.median(seen[unburnt] / (self._art[unburnt] + 1.0), axis=0) if unburnt.any() else CLIPPED

        def burns_out(colours: Array) -> Array:
            levels = np.maximum(light.gain * cv2.transform(colours, light.colours), exposure * colours)
            return np.asarray(darkest_channel(levels) > NEARLY * CLIPPED)

        # Where the light does not explain it, it is glare, which may be strong enough to hide anything.
        glare, hiding = ~burns_out(self._art.astype(np.float32)), np.zeros_like(burnt)
        too_white = ~np.any([burns_out(colour) for colour in self._colours], axis=0)
        for colour, radius_mm in self._kinds:
            unseen = burnt & np.where(detected, too_white, glare | burns_out(colour))
            hiding |= open_mask(unseen, CORE * radius_mm / CELL_MM)
        return cv2.resize(hiding, flat.shape[1::-1], interpolation=cv2.INTER_NEAREST)


def _pick_cells(picture: Array) -> Array:
    """One pixel of each of the light's cells."""
    size = picture.shape[1] // CELL_MM, picture.shape[0] // CELL_MM
    return cv2.resize(picture, size, interpolation=cv2.INTER_NEAREST)


def _find_dark_colour(sample: Sample) -> Array:
    """The colour of a kind's darker parts, as a picture of one pixel."""
    colours = np.vstack([each.colours for each in examples_of(sample)])
    return np.asarray(np.percentile(colours, DARK_PERCENTILE, axis=0), np.float32).reshape(1, 1, 3)
