"""Three signs that a cell does not show the bare board: a new edge, lost art, and another colour.

Each is held against the noise that the rest of this picture has. The factors were set by trial, on real and
rendered pictures together.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from boardside.vision.arrays import Array, disc, find_percentile
from boardside.vision.checks.bare.cells import (
    PEDESTAL,
    add_channels,
    align,
    average_widely,
    find_gradients,
    find_local_median,
    find_median_by_tone,
    shrink,
    take_logs,
)
from boardside.vision.checks.bare.inks import average_by_ink, number_inks
from boardside.vision.checks.bare.outlines import weigh_parallel
from boardside.vision.checks.bare.shade import Shade, find_shade, measure_widest

LEAST_NOISE = 0.006**2
"""Any picture is taken to have this much edge energy from noise."""
LEAST_ECHO = 0.03
"""An edge of the art adds at least this share of its energy beside it. This is called its echo."""
TONE_FACTOR = 2
"""The noise on one tone of the art is taken to be this many times its median, which understates it."""
NOISIEST = 6
"""The local noise is at most this many times the whole picture's."""
MOST_ECHO = 1.0
"""The largest local echo."""
PRINTED = 1 / np.array([[0.015, 0.0015, 0.0015]])
"""Art with these energies of lightness or colour is printed. They are stored as reciprocals."""
MAY_BE_RELIEF = 0.2
"""Fainter grey art may be relief, which a shadow flattens, so its loss has only this weight."""
FICKLE = 0.25
"""Where more than this share of the art around seems lost, it is relief, such as studs, in another light."""
NEW_EDGE, OTHER_COLOUR = 6, 13
"""An edge, and a colour, are half sure to be no noise when they have this many times its energy."""
LOST = 0.45
"""Art is half sure to be lost when it shows at this share of its usual contrast."""
INK_NOISE = np.array([0.03, 0.02, 0.02], np.float32)
"""Any ink may be off by this much, beyond what the same ink is elsewhere."""
STARK = 0.12
"""A colour that is off by more than this is a stark difference."""
SHADES_TINT = 0.7
"""A shadow changes the hue by less than this share of what it takes from the lightness."""
FAINT_SHADOW = 0.08
"""A cell that has lost less log lightness than this is not in a shadow."""
BEYOND_SHADOW = 0.65
"""One that has lost more than this is under something."""
CRUMB_CELLS = 6
"""A stark patch that is no longer than this is a crumb."""
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_SOME = slice(None, None, 3), slice(None, None, 2)
"""Noise is measured on a sixth of the cells."""


@dataclass(frozen=True, eq=False)
class Signs:
    """The strength of each sign in each cell, from 0 to 1."""

    new_edges: Array
    lost_art: Array
    other_colours: Array
    crumbs: Array
    solid_crumbs: Array
    """Those that are too thick, and too light or colourful, to be a bit of a rim's shadow."""
    cast: Array
    """As in `Shade`."""
    shaded: Array
    """A mask of the cells that have changed only as such a shadow would change them."""
    recoloured: Array
    """A mask of those whose hue has changed as no shadow's would."""
    too_dark: Array
    """A mask of the cells that are darker than any shadow could make them."""


def find_signs(
    corrected: Array, background: Array, clear: Array, pieces: Array, standing: Array, radius_mm: float
) -> Signs:
    """Compare a picture with its background.

    The pictures are at one pixel a millimetre. The other arguments are as for `find_shade`.
    """
    art, weights = shrink(background), clear.astype(np.float32)
    seen = take_logs(shrink(corrected))
    bare = align(take_logs(art), seen, weights)
    edges = _Edges(seen, bare, weights, _measure_grain(corrected, background), measure_widest(radius_mm))
    change = seen - bare
    plain = weights / (1e-3 + edges.art)  # at the art's edges, a difference says little of the light
    lighter = cv2.blur(change[..., 0] * plain, (3, 3)) / (cv2.blur(plain, (3, 3)) + 1e-6)
    shade = find_shade(lighter, clear, pieces, standing, radius_mm)
    # Shade is a little tinted, and deepens a strong colour.
    tint = 0.02 + 0.5 * (bare[..., 1] ** 2 + bare[..., 2] ** 2)
    colours, stark = _compare_colours(change, number_inks(art), clear, shade, tint, edges.nearby)
    crumbs = _find_crumbs(stark & clear)
    of_hue = np.hypot(change[..., 1], change[..., 2])
    recoloured = stark & (of_hue > -SHADES_TINT * change[..., 0])
    solid = cv2.dilate(cv2.erode(recoloured & crumbs, np.ones((2, 2), np.uint8)), disc(3))
    shaded = (shade.cast > FAINT_SHADOW) & (of_hue < SHADES_TINT * shade.cast)
    too_dark = lighter < -BEYOND_SHADOW
    new, lost = edges.find_new(shade, tint), edges.find_lost()
    weights = weigh_parallel(np.maximum(new, lost) * clear, change[..., 0])
    new, lost = new * weights, lost * weights
    return Signs(new, lost, colours, crumbs, solid, shade.cast, shaded, recoloured, too_dark)


class _Edges:
    """The energy of the edges in the picture and in the art, and how much of it they share."""

    def __init__(self, seen: Array, bare: Array, clear: Array, grain: Array, widest: int) -> None:
        def smooth(energy: Array) -> Array:
            return cv2.blur(energy * clear, (2, 2))

        (seen_x, seen_y), (art_x, art_y) = find_gradients(seen), find_gradients(bare)
        by_channel = seen_x * seen_x + seen_y * seen_y
        picture, self._of_lightness = smooth(add_channels(by_channel)), smooth(by_channel[..., 0])
        of_art = art_x * art_x + art_y * art_y
        self.art = smooth(add_channels(of_art)) + 1e-9
        self._printed = _ramp(cv2.blur(cv2.transform(of_art, PRINTED), (3, 3)), 1)
        shared = smooth(add_channels(seen_x * art_x + seen_y * art_y))

        # Blur and sheen lower the contrast of all the art around.
        weight = 1 / (self.art + 0.002)
        shown, wanted = average_widely(shared * weight, 8), average_widely(self.art * weight, 8)
        overall = float(shown.sum() / wanted.sum())
        usual = np.maximum((shown + 0.02 * overall) / (wanted + 0.02), 0.1)
        gain = np.clip(shared / self.art, 0, 2.5 * usual)
        self._visibility, self._expected_energy = gain / usual, self.art * usual * usual
        self._extra = np.maximum(picture - gain * (2 * shared - gain * self.art), 0)
        self.nearby = cv2.dilate(self._expected_energy, _NEIGHBOURS)
        """The energy of the art's strongest edge beside each cell."""
        noise, echo = self._measure_noise(clear[_SOME] > 0)
        unexplained = np.maximum(self._extra - echo * self.nearby, 0)
        local = find_local_median(unexplained, widest // 6, noise, NOISIEST * noise)
        by_tone = find_median_by_tone(unexplained, bare[..., 0], clear, 2, widest**2 / 2)
        self._noise = np.maximum(np.maximum(local, TONE_FACTOR * by_tone), grain)
        echoes = self._extra / (self.nearby + self._noise) * (self.nearby > self._noise)
        self._echo = find_local_median(echoes, widest // 6, echo, max(MOST_ECHO, echo))

    def _measure_noise(self, clear: Array) -> tuple[float, float]:
        """The extra energy on plain art, and the share of an edge's own that is added beside it."""
        extra, nearby = self._extra[_SOME][clear], self.nearby[_SOME][clear]
        if len(extra) < 10:
            return LEAST_NOISE, LEAST_ECHO
        order = np.argsort(nearby)
        plain, busy = order[: len(order) * 3 // 10], order[len(order) * 3 // 4 :]
        echo = find_percentile(extra[busy] / (nearby[busy] + 1e-6), 50)
        noise = max(find_percentile(extra[plain], 50) - echo * float(nearby[plain[len(plain) // 2]]), 0)
        return noise + LEAST_NOISE, echo + LEAST_ECHO

    def find_new(self, shade: Shade, tint: Array) -> Array:
        """The sign of edges that neither the art nor the shade explains."""
        across, down = find_gradients(shade.shadow - shade.sheen)
        of_shade = cv2.dilate(across * across + down * down, _NEIGHBOURS)
        left = self._extra - np.minimum(2 * of_shade, 1.15 * self._of_lightness)
        noise = self._noise + self._echo * self.nearby + 0.5 * tint * of_shade
        return _ramp(left / noise, NEW_EDGE)

    def find_lost(self) -> Array:
        """The sign of edges of the art that the picture lacks."""
        telling = _ramp(self._expected_energy, 4 * self._noise) * _ramp(
            self._expected_energy / self.nearby, 0.25
        )
        lost = telling * np.clip((LOST - self._visibility) * 5 + 0.5, 0, 1)
        share = average_widely(lost, 12) / (average_widely(telling, 12) + 0.05)
        return np.asarray(lost * (1 - _ramp(share, FICKLE)) * np.maximum(self._printed, MAY_BE_RELIEF))


def _measure_grain(corrected: Array, background: Array) -> Array:
    """For each cell, about the energy of the edges that the camera's grain makes. Unlike a piece's edges,
    grain is in most pixels of a patch."""
    seen, bare = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (corrected, background))
    rough, due = (shrink(cv2.absdiff(each, cv2.blur(each, (3, 3)))) for each in (seen, bare))
    return np.asarray(
        (cv2.medianBlur(cv2.subtract(rough, due), 9) / (shrink(bare) + np.float32(PEDESTAL))) ** 2
    )


def _compare_colours(
    change: Array, inks: Array, clear: Array, shade: Shade, tint: Array, nearby: Array
) -> tuple[Array, Array]:
    """Find cells of another colour than the art.

    Another lamp changes each ink in its own way, so a cell is held against the same ink elsewhere. Returns
    the sign, and a mask of stark differences.
    """
    shadow, sheen = (cv2.dilate(each, _NEIGHBOURS) for each in (shade.shadow, shade.sheen))
    by_light = np.clip(change[..., 0], -shadow, sheen)
    change[..., 0] -= by_light

    shows = clear[_SOME] > 0
    some, samples = inks[_SOME][shows], change[_SOME][shows]
    means = average_by_ink(some, samples)
    spreads = 1.4 * average_by_ink(some, np.abs(samples - means[some]))
    squares = (change - means.take(inks, axis=0)) ** 2
    unsteady = cv2.merge([0.5 * nearby + tint * by_light**2] * 3)
    noise = (spreads**2 + INK_NOISE**2).take(inks, axis=0) + unsteady
    return _ramp(add_channels(squares / noise), OTHER_COLOUR), add_channels(squares) > STARK**2


def _find_crumbs(stark: Array) -> Array:
    """A mask of the small stark patches, with the cells around them, which have their edges."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(stark.astype(np.uint8))
    small = stats[:, cv2.CC_STAT_WIDTH : cv2.CC_STAT_AREA].max(axis=1) <= CRUMB_CELLS
    crumbs = small.take(labels)
    near_crumb, near_larger = (
        cv2.dilate((each & (labels > 0)).view(np.uint8), disc(2)) for each in (crumbs, ~crumbs)
    )
    return np.asarray(near_crumb > near_larger).view(np.uint8)


def _ramp(values: Array, half: float | Array) -> Array:
    """0 up to half of `half`, and 1 from one and a half times it."""
    return np.asarray(np.clip(values / half - 0.5, 0, 1))
