"""The proof behind `ok`: wherever no piece was found, the board's own art is in plain sight."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import WHITE, Array, above, blobs, brightest_channel, darkest_channel, disc, opened
from vision.atlas import Atlas

DARKER = 0.2 * WHITE
"""Darker than the art by this much in some channel, a pixel may belong to a piece."""
ODD_COLOUR = 0.26
"""The spread between the channels' ratios to the art, beyond what shade can do."""
DEEP_SHADE = 0.42
DETAIL_MM = 7
DETAIL_LIMIT = 0.14
WINDOW_MM = 14
LEAST_TEXTURE = 0.0004
"""The mean square of the art's detail, in a window that has enough to judge by."""
FAINT = 0.3
"""Art is missing where it shows at less than this share of its usual contrast..."""
UNLIKE = 0.45
"""...and correlates less than this."""
LEAST_HIDDEN_MM2 = 40
CRUMB_MM2 = 62
SHADOW_LIKENESS = 0.55
_STEP = 2


@dataclass(frozen=True, eq=False)
class Texture:
    """How well the art's fine detail shows."""

    seen: Array
    wanted: Array
    contrast: float
    """Its usual strength in the picture, over the art's."""
    missing: Array


def darker(even: Array, expected: Array) -> Array:
    return above(brightest_channel(cv2.subtract(expected, even)), DARKER)


def _detail(grey: Array, free: Array, share: Array) -> Array:
    """Relative contrast against the surroundings that are free of pieces."""
    size = (DETAIL_MM, DETAIL_MM)
    values = cv2.multiply(grey, free, dtype=cv2.CV_32F)
    ratio = cv2.divide(cv2.multiply(values, share), cv2.blur(values, size) + 0.01)
    return np.asarray(np.clip(ratio - 1, -DETAIL_LIMIT, DETAIL_LIMIT) * free)


def _texture(even: Array, expected: Array, clear: Array) -> Texture:
    free = clear.astype(np.float32)
    share = cv2.blur(free, (DETAIL_MM, DETAIL_MM))
    seen, wanted = (
        _detail(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), free, share) for picture in (even, expected)
    )

    def local(values: Array) -> Array:
        small = cv2.resize(values, None, fx=1 / _STEP, fy=1 / _STEP, interpolation=cv2.INTER_AREA)
        return cv2.blur(small, (WINDOW_MM // _STEP,) * 2)

    both, art, picture = local(seen * wanted), local(wanted * wanted), local(seen * seen)
    telling = art > LEAST_TEXTURE
    sample = telling[::4, ::4]
    contrast = float(np.median(both[::4, ::4][sample] / art[::4, ::4][sample])) if sample.any() else 0.0
    missing = telling & (both < FAINT * contrast * art) & (both < UNLIKE * np.sqrt(np.abs(art * picture)))
    whole = cv2.resize(missing.view(np.uint8), clear.shape[::-1], interpolation=cv2.INTER_NEAREST)
    return Texture(seen, wanted, contrast, whole & clear)


def strangers(atlas: Atlas, even: Array, expected: Array, explained: Array) -> tuple[Array, float]:
    """A mask of everything that is neither board, piece, crumb nor shadow; and the art's usual contrast."""
    free = atlas.watched & (1 - explained)
    odd = opened(_odd(even, expected) & free, 1.5)
    crumbs = opened(darker(even, expected) & free, 1)
    cv2.drawContours(crumbs, [rim for rim, _ in blobs(crumbs, CRUMB_MM2)], -1, (0,), -1)
    art = _texture(even, expected, free & (1 - cv2.dilate(crumbs, disc(1.5))))
    result = np.zeros(atlas.shape, np.uint8)
    cv2.drawContours(
        result, [rim for rim, _ in blobs(opened(art.missing, 2.5), LEAST_HIDDEN_MM2)], -1, (1,), -1
    )
    for rim, (x, y, width, height) in blobs(odd, CRUMB_MM2):
        index = slice(y, y + height), slice(x, x + width)
        inside = np.zeros((height, width), np.uint8)
        cv2.drawContours(inside, [rim], -1, (1,), -1, offset=(-x, -y))
        inside &= odd[index]
        if not _is_shadow(even[index], expected[index], inside, art.seen[index], art.wanted[index]):
            result[index] |= inside
    return result, art.contrast


def _odd(even: Array, expected: Array) -> Array:
    """Pixels whose colour no ordinary shade could make of the art."""
    ratio = cv2.divide(cv2.blur(even, (3, 3)), cv2.blur(expected, (3, 3)), scale=100)
    high, low = brightest_channel(ratio), darkest_channel(ratio)
    return np.asarray(above(cv2.subtract(high, low), 100 * ODD_COLOUR) | (1 - above(high, 100 * DEEP_SHADE)))


def _is_shadow(even: Array, expected: Array, inside: Array, seen: Array, wanted: Array) -> bool:
    """A shadow shows the art through it, and holds nothing odd once its own tint is taken out."""
    core = cv2.erode(inside, disc(2), borderValue=(0,)) > 0
    seen, wanted = seen[core], wanted[core]
    if wanted @ wanted < 60 * LEAST_TEXTURE or seen @ wanted < SHADOW_LIKENESS * np.sqrt(
        (seen @ seen) * (wanted @ wanted)
    ):
        return False
    tint = np.minimum(np.median(even[core] / (expected[core] + 1.0), axis=0), 1)
    shaded = cv2.transform(expected, np.diag(tint))
    deeper = (
        _odd(even, shaded)
        & _odd(even, expected)
        & above(brightest_channel(cv2.subtract(shaded, even)), DARKER / 2)
    )
    return not blobs(opened(deeper & inside, 1.5), CRUMB_MM2)
