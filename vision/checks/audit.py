"""The proof behind `ok` on a printed kit: wherever no piece was found, the board looks bare.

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
    above,
    blobs,
    brightest_channel,
    disc,
    fill_blobs,
    find_percentile,
    opened,
    window,
)
from boardside.vision.checks.tints import opaque
from boardside.vision.geometry.atlas import Atlas

DARKER = 0.2 * WHITE
"""Along seams, margins and carriers' rims the art is not known exactly, and only this much darker counts."""
NOISES, LEAST_LIMIT, MOST_LIMIT = 3.2, 0.08 * WHITE, 0.2 * WHITE
"""A pixel differs from the bare board by this many times the picture's median difference, within bounds."""
FULL_CONTRAST, LEAST_SCALE = 0.9, 0.5
"""Where glare takes contrast from the art, pieces are fainter too, and the limit shrinks with it."""
FRINGE = 0.35
"""A difference of less than this share of the largest nearby is only that one's blur."""
CRUMB_MM2 = 55
"""A smaller speck is ignored, and so is the art that it hides."""
PIECE_MM, PIECE_SHARE = 11, 0.62
"""The smallest piece fills a square of this size. No crumb or line fills this share of one."""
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
POOREST, BELOW_POOREST, PLAIN = 3, 0.35, 0.6
"""A small window is easily spoilt by noise or a printer's bands. Its art must show this much worse than at
this percentile of the picture's windows, and it must have under this share of the art's energy."""
IN_SIGHT = 0.8
"""The share of a small window that must be free of pieces and seams."""
_STEP = 2


@dataclass(frozen=True, eq=False)
class Masks:
    pieces: Array
    rims: Array
    """The edges of carriers, whose insides are painted into the expected picture."""


def unexplained_foreground(atlas: Atlas, even: Array, expected: Array, masks: Masks) -> tuple[Array, float]:
    """A mask of everything that is neither board, piece, crumb nor tint; and the art's usual contrast."""
    unclaimed = 1 - masks.pieces
    uncovered, difference = atlas.watched & unclaimed, brightest_channel(cv2.absdiff(even, expected))

    free = uncovered & atlas.unlapped & (1 - cv2.dilate(masks.rims, disc(CORNER_MM)))
    dark = above(brightest_channel(cv2.subtract(expected, even)), DARKER)
    specks = opened(dark & free, 1)
    crumbs = cv2.subtract(specks, fill_blobs(specks, CRUMB_MM2))
    result, contrast, scale = _missing_art(even, expected, free & (1 - cv2.dilate(crumbs, disc(1.5))))

    noise = find_percentile(difference[::5, ::5][uncovered[::5, ::5] > 0], 50)
    limit = float(np.clip(NOISES * noise, LEAST_LIMIT, MOST_LIMIT))
    fringe = cv2.convertScaleAbs(cv2.dilate(difference, np.ones((5, 5), np.uint8)), alpha=FRINGE)
    limits = cv2.max(cv2.convertScaleAbs(scale, alpha=limit / 100), fringe)
    exact = atlas.unlapped & (1 - masks.rims)
    differs = above(cv2.subtract(difference, limits), 0) & exact
    differs = (differs | opened(dark & (1 - exact), 1)) & unclaimed
    solid = cv2.morphologyEx(differs, cv2.MORPH_CLOSE, disc(1.5)) & unclaimed
    # A piece at the edge of the watched area overhangs it, so a window may do so too.
    counts = cv2.boxFilter(solid, -1, (PIECE_MM, PIECE_MM), normalize=False)
    suspect = above(counts, PIECE_SHARE * PIECE_MM**2) & atlas.watched
    for _, box in blobs(cv2.dilate(suspect, np.ones((PIECE_MM, PIECE_MM), np.uint8)), 0):
        index = window(*box, 2, suspect.shape)
        inside = cv2.erode(fill_blobs(solid[index], 0), disc(1)) & uncovered[index] & (1 - masks.rims[index])
        hidden = opaque(even[index], expected[index], inside, scale[index] / np.float32(100), PIECE_MM)
        if (hidden := hidden & suspect[index]).any():
            thing = cv2.dilate(hidden, disc(PIECE_MM / 2 + 1)) & solid[index]
            result[index] |= fill_blobs(thing, 0) & uncovered[index]
    return result, contrast


def _detail(picture: Array, clear: Array, share: Array) -> Array:
    """Relative contrast against the surroundings that are free of pieces."""
    values = cv2.multiply(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), clear).astype(np.float32)
    ratio = cv2.divide(cv2.multiply(values, share), cv2.blur(values, (DETAIL_MM, DETAIL_MM)) + 0.01)
    ratio -= clear
    return np.asarray(np.clip(ratio, -DETAIL_LIMIT, DETAIL_LIMIT, out=ratio))


def _missing_art(even: Array, expected: Array, clear: Array) -> tuple[Array, float, Array]:
    """Where the art's detail does not show, its usual contrast, and its contrast around each pixel in %."""
    share = cv2.blur(clear.astype(np.float32), (DETAIL_MM, DETAIL_MM))
    seen, wanted = _detail(even, clear, share), _detail(expected, clear, share)

    def local(values: Array, side: int) -> Array:
        return cv2.blur(values, (side // _STEP,) * 2)

    def whole(values: Array) -> Array:
        return cv2.resize(values.astype(np.uint8), clear.shape[::-1], interpolation=cv2.INTER_NEAREST)

    def halved(values: Array) -> Array:
        return cv2.resize(values, None, fx=1 / _STEP, fy=1 / _STEP, interpolation=cv2.INTER_AREA)

    products = [halved(values) for values in (seen * wanted, wanted * wanted, seen * seen)]
    both, art, picture = (local(values, WINDOW_MM) for values in products)
    telling = art > LEAST_TEXTURE
    sample = telling[::4, ::4]
    contrast = find_percentile(both[::4, ::4][sample] / art[::4, ::4][sample], 50)
    missing = telling & (both < FAINT * contrast * art) & (both < UNLIKE * np.sqrt(np.abs(art * picture)))
    scale = (local(both, REGION_MM) + 1e-5) / (FULL_CONTRAST * local(art, REGION_MM) + 1e-5)
    scale = np.clip(scale, LEAST_SCALE, 1)
    result = np.zeros_like(clear)
    if missing.any():
        result |= fill_blobs(opened(whole(missing) & clear, 2.5), LEAST_HIDDEN_MM2)

    both, art, picture = (local(values, SMALL_WINDOW_MM) for values in products)
    in_sight = local(halved(share), SMALL_WINDOW_MM) > IN_SIGHT
    telling, shown = in_sight & (art > LEAST_TEXTURE), both / (scale * art + 1e-9)
    poorest = find_percentile(shown[::3, ::3][telling[::3, ::3]], POOREST)
    plain = telling & (shown < min(FAINT, poorest - BELOW_POOREST)) & (picture < PLAIN * scale * art)
    if plain.any():
        result |= cv2.dilate(opened(whole(plain), 2), disc(3)) & clear
    return result, contrast, whole(100 * scale)
