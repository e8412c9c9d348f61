"""The check behind `ok` on a printed kit: wherever no piece was found, the board looks bare.

It knows nothing of the pieces but their least size. Every window of that size must have the bare board's
colours, to within this picture's noise, and must show the art's fine detail. A window of another colour
passes only if it is the board under a tint: a shadow, glare, tape or crayon.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from boardside.vision.arrays import (
    WHITE,
    Array,
    blobs,
    brightest_channel,
    disc,
    fill_blobs,
    find_percentile,
    mask_above,
    open_mask,
    window,
)
from boardside.vision.checks.tints import find_opaque
from boardside.vision.geometry.atlas import Atlas

DARKER = 0.2 * WHITE
"""Along seams, margins and carriers' rims the art is not known exactly, and only this much darker counts."""
NOISE_FACTOR = 3.2
"""A pixel is foreground if it differs from the background by this many times the median difference."""
LEAST_LIMIT = 0.08 * WHITE
MOST_LIMIT = 0.2 * WHITE
"""That threshold is kept within these two limits."""
FULL_CONTRAST, LEAST_SCALE = 0.9, 0.5
"""Where glare takes contrast from the art, pieces are fainter too, and the limit shrinks with it."""
FRINGE = 0.35
"""A difference of less than this share of the largest nearby is only that one's blur."""
CRUMB_MM2 = 55
"""A smaller speck is ignored, and so is the art that it hides."""
PIECE_MM = 11
"""The smallest piece fills a square of this size."""
PIECE_SHARE = 0.62
"""No crumb or line fills this share of such a square."""
CORNER_MM = 3
"""A carrier that was cut out square hides this much more art, under its white corners."""
DETAIL_MM = 7
DETAIL_LIMIT = 0.14
SMALL_WINDOW_MM, WINDOW_MM, REGION_MM = 10, 14, 44
LEAST_TEXTURE = 0.0004
"""The mean square of the art's detail, in a window that has enough to judge by."""
FAINT = 0.3
"""Art is missing where it shows at less than this share of its usual contrast..."""
UNLIKE = 0.45
"""...and correlates less than this."""
LEAST_HIDDEN_MM2 = 40
POOREST = 3
"""Noise or a printer's bands easily spoil a small window, so it is compared with this percentile of all
windows.
"""
BELOW_POOREST = 0.35
"""Its art must show this much worse than theirs to count as missing."""
PLAIN = 0.6
"""It must also have less than this share of the art's energy."""
IN_SIGHT = 0.8
"""The share of a small window that must be free of pieces and seams."""
_STEP = 2


@dataclass(frozen=True, eq=False)
class Masks:
    """Where pieces have already been found."""

    pieces: Array
    rims: Array
    """The edges of carriers, whose insides are painted into the background."""


def find_foreground(atlas: Atlas, corrected: Array, background: Array, masks: Masks) -> tuple[Array, float]:
    """Find all that is neither board, piece, crumb nor tint.

    Returns its mask, and the art's usual contrast.
    """
    unclaimed = 1 - masks.pieces
    uncovered, difference = atlas.watched & unclaimed, brightest_channel(cv2.absdiff(corrected, background))

    free = uncovered & atlas.unlapped & (1 - cv2.dilate(masks.rims, disc(CORNER_MM)))
    dark = mask_above(brightest_channel(cv2.subtract(background, corrected)), DARKER)
    specks = open_mask(dark & free, 1)
    crumbs = cv2.subtract(specks, fill_blobs(specks, CRUMB_MM2))
    result, contrast, scale = _find_missing_art(
        corrected, background, free & (1 - cv2.dilate(crumbs, disc(1.5)))
    )

    noise = find_percentile(difference[::5, ::5][uncovered[::5, ::5] > 0], 50)
    limit = float(np.clip(NOISE_FACTOR * noise, LEAST_LIMIT, MOST_LIMIT))
    fringe = cv2.convertScaleAbs(cv2.dilate(difference, np.ones((5, 5), np.uint8)), alpha=FRINGE)
    limits = cv2.max(cv2.convertScaleAbs(scale, alpha=limit / 100), fringe)
    exact = atlas.unlapped & (1 - masks.rims)
    differs = mask_above(cv2.subtract(difference, limits), 0) & exact
    differs = (differs | open_mask(dark & (1 - exact), 1)) & unclaimed
    solid = cv2.morphologyEx(differs, cv2.MORPH_CLOSE, disc(1.5)) & unclaimed
    # A piece at the edge of the watched area overhangs it, so a window may do so too.
    counts = cv2.boxFilter(solid, -1, (PIECE_MM, PIECE_MM), normalize=False)
    suspect = mask_above(counts, PIECE_SHARE * PIECE_MM**2) & atlas.watched
    for _, box in blobs(cv2.dilate(suspect, np.ones((PIECE_MM, PIECE_MM), np.uint8)), 0):
        index = window(*box, 2, suspect.shape)
        inside = cv2.erode(fill_blobs(solid[index], 0), disc(1)) & uncovered[index] & (1 - masks.rims[index])
        hidden = find_opaque(
            corrected[index], background[index], inside, scale[index] / np.float32(100), PIECE_MM
        )
        if (hidden := hidden & suspect[index]).any():
            blob = cv2.dilate(hidden, disc(PIECE_MM / 2 + 1)) & solid[index]
            result[index] |= fill_blobs(blob, 0) & uncovered[index]
    return result, contrast


def _extract_detail(picture: Array, clear: Array, share: Array) -> Array:
    """Relative contrast against the surroundings that are free of pieces."""
    values = cv2.multiply(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), clear).astype(np.float32)
    ratio = cv2.divide(cv2.multiply(values, share), cv2.blur(values, (DETAIL_MM, DETAIL_MM)) + 0.01)
    ratio -= clear
    return np.asarray(np.clip(ratio, -DETAIL_LIMIT, DETAIL_LIMIT, out=ratio))


def _find_missing_art(corrected: Array, background: Array, clear: Array) -> tuple[Array, float, Array]:
    """Find where the art's fine detail is hidden.

    Returns that mask, the art's usual contrast, and its contrast around each pixel in percent.
    """
    share = cv2.blur(clear.astype(np.float32), (DETAIL_MM, DETAIL_MM))
    seen, wanted = _extract_detail(corrected, clear, share), _extract_detail(background, clear, share)

    def average(values: Array, side: int) -> Array:
        return cv2.blur(values, (side // _STEP,) * 2)

    def enlarge(values: Array) -> Array:
        return cv2.resize(values.astype(np.uint8), clear.shape[::-1], interpolation=cv2.INTER_NEAREST)

    def halve(values: Array) -> Array:
        return cv2.resize(values, None, fx=1 / _STEP, fy=1 / _STEP, interpolation=cv2.INTER_AREA)

    products = [halve(values) for values in (seen * wanted, wanted * wanted, seen * seen)]
    both, art, picture = (average(values, WINDOW_MM) for values in products)
    textured = art > LEAST_TEXTURE
    sample = textured[::4, ::4]
    contrast = find_percentile(both[::4, ::4][sample] / art[::4, ::4][sample], 50)
    missing = textured & (both < FAINT * contrast * art) & (both < UNLIKE * np.sqrt(np.abs(art * picture)))
    scale = (average(both, REGION_MM) + 1e-5) / (FULL_CONTRAST * average(art, REGION_MM) + 1e-5)
    scale = np.clip(scale, LEAST_SCALE, 1)
    result = np.zeros_like(clear)
    if missing.any():
        result |= fill_blobs(open_mask(enlarge(missing) & clear, 2.5), LEAST_HIDDEN_MM2)

    both, art, picture = (average(values, SMALL_WINDOW_MM) for values in products)
    in_sight = average(halve(share), SMALL_WINDOW_MM) > IN_SIGHT
    textured, shown = in_sight & (art > LEAST_TEXTURE), both / (scale * art + 1e-9)
    poorest = find_percentile(shown[::3, ::3][textured[::3, ::3]], POOREST)
    plain = textured & (shown < min(FAINT, poorest - BELOW_POOREST)) & (picture < PLAIN * scale * art)
    if plain.any():
        result |= cv2.dilate(open_mask(enlarge(plain), 2), disc(3)) & clear
    return result, contrast, enlarge(100 * scale)
