"""What is wrong with a picture as a whole, so that a refusal can say what would help."""

import cv2
import numpy as np

from engine.reading import Hint
from vision.arrays import Array
from vision.atlas import Atlas
from vision.declined import Declined
from vision.markers import SEARCH_PX, Pyramid
from vision.placement import Placement

LEAST_PX_PER_MM = 0.85
DARKEST_PAPER = 38
DIM_PAPER = 70
"""Below this level, darkness is the likeliest cause of any trouble."""
FAINTEST_ART = 0.22
SOFT_ART = 0.42
"""Below this contrast of fine art, focus is the likeliest cause of any trouble."""
LEAST_COLOUR = 0.12
"""The strength of the art's colours in the picture."""
LEAST_PATTERN = 25
"""The mean square of the colour detail that photographed art needs, to say anything of the colours."""
GREY_LEVELS = 3
CLIPPED = 250
SOFT_EDGE = 0.3
"""In a sharp picture the steepest edges cross more than this share of its range in a pixel."""


def why_no_board(pyramid: Pyramid) -> Hint:
    grey = cv2.blur(cv2.cvtColor(pyramid[pyramid.level_within(SEARCH_PX)], cv2.COLOR_BGR2GRAY), (2, 2))
    darkest, median, brightest = np.percentile(grey[::4, ::4], (1, 70, 98))
    if brightest < DARKEST_PAPER:
        return Hint.DARK
    if median >= CLIPPED and darkest < CLIPPED:
        return Hint.GLARE
    steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    # A bare table has no sharp edges either, but then it has no sheet of paper on it.
    paper_shows = brightest - darkest > 0.45 * brightest and (grey > 0.8 * brightest).mean() > 0.12
    if paper_shows and np.percentile(steps[::2, ::2], 99.9) < SOFT_EDGE * (brightest - darkest):
        return Hint.BLURRED
    return Hint.NO_MARKERS


def check_framing(placement: Placement) -> None:
    atlas, (width, height) = placement.atlas, placement.plane.size
    if placement.px_per_mm < LEAST_PX_PER_MM:
        raise Declined(Hint.FAR)
    step = 4
    x, y = (placement.map[::step, ::step] * (1 << placement.level)).transpose(2, 0, 1)
    beyond = ((x < -1) | (y < -1) | (x > width) | (y > height)) & (atlas.watched[::step, ::step] > 0)
    if beyond.any():
        rows, columns = np.nonzero(beyond)
        across, down = columns.mean() / beyond.shape[1] - 0.5, rows.mean() / beyond.shape[0] - 0.5
        side = (
            ("left", "right")[int(across > 0)]
            if abs(across) > abs(down)
            else ("top", "bottom")[int(down > 0)]
        )
        mask = np.zeros(atlas.shape, np.uint8)
        mask[::step, ::step] = beyond
        raise Declined(Hint.CUT_OFF, atlas.places_under(mask), side)


class ColourCheck:
    """Whether warm art looks warmer than its surroundings, and green art greener, whatever the light."""

    _AXES = np.array([[-1, 0, 1], [-0.5, 1, -0.5]], dtype=np.float32)
    _STEP = 2

    def __init__(self, atlas: Atlas) -> None:
        art = self._chroma(atlas.art)
        watched = atlas.watched[:: self._STEP, :: self._STEP, None][: art.shape[0], : art.shape[1]]
        near = cv2.GaussianBlur(art * watched, (0, 0), 4) / (
            cv2.GaussianBlur(watched * np.float32(1), (0, 0), 4)[..., None] + 1e-6
        )
        self._pattern = (art - near) * watched
        self._strength = (self._pattern * art).sum(axis=(0, 1))
        self._telling = (self._strength > LEAST_PATTERN * watched.sum()) | (not atlas.appearance.photographed)

    def _chroma(self, picture: Array) -> Array:
        small = cv2.resize(picture, None, fx=1 / self._STEP, fy=1 / self._STEP, interpolation=cv2.INTER_AREA)
        return cv2.transform(small.astype(np.float32), self._AXES)

    def check(self, even: Array, expected: Array) -> None:
        if not self._telling.any():
            return
        # Pieces are far more colourful than the art, so they are left out.
        seen = self._chroma(even)
        limit = np.abs(self._chroma(expected)) + 25
        strength = np.array(cv2.sumElems(self._pattern * np.clip(seen, -limit, limit))[:2])
        strength = strength[self._telling] / self._strength[self._telling]
        if np.abs(strength).max() < LEAST_COLOUR / 2:
            raise Declined(Hint.GREY)
        if strength.min() < LEAST_COLOUR:
            raise Declined(Hint.COLOURS)


def is_grey(flat: Array) -> bool:
    return bool(np.ptp(flat[::8, ::8], axis=-1).max() <= GREY_LEVELS)


def is_glare(flat: Array, mask: Array) -> bool:
    return bool((flat[mask > 0].min(axis=1) >= CLIPPED).mean() > 0.5)
