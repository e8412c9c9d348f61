"""The proof behind `ok`: wherever no piece was found, the board's own art is in plain sight.

Two tests must both pass. Nothing may be darker than the art, unless it is a crumb or a shadow. And the art's
fine detail must show, which catches things of the board's own colour. Photographed art may be dark itself, so
there any difference of colour counts as darkness.
"""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from vision import shades
from vision.arrays import (
    WHITE,
    Array,
    above,
    blobs,
    brightest_channel,
    darkest_channel,
    disc,
    gathered,
    opened,
    window,
)
from vision.atlas import Atlas

DARKER = 0.2 * WHITE
"""Darker than the art by this much in some channel, a pixel may belong to a piece."""
FULL_CONTRAST, LEAST_SCALE = 0.9, 0.4
"""Where glare takes contrast from the art, pieces are fainter too, and `DARKER` shrinks with it."""
CRUMB_MM2 = 55
SCATTERED_MM = 8
THING_MM2, THING_RADIUS_MM = 70, 3
"""Anything this large and this thick could be a piece, or hide most of one."""
CORNER_MM = 3
"""A carrier that was cut out square hides this much more art, under its white corners."""
BROKEN_MM = (13, 20)
ODD_COLOUR = 0.22
"""The spread between the channels' ratios to the art, beyond what a pawn's shadow can do."""
DEEP_SHADE = 0.42
SHADOW_MM2, SHADOW_LIKENESS = (20, 50, 220), (1.0, 0.8, 0.55)
"""How well the art must correlate through a shadow of each area: over a small one, a piece could by luck."""
DETAIL_MM = 7
DETAIL_LIMIT = 0.14
WINDOW_MM, REGION_MM = 14, 44
LEAST_TEXTURE = 0.0004
"""The mean square of the art's detail, in a window that has enough to judge by."""
FAINT = 0.3
"""Art is missing where it shows at less than this share of its usual contrast..."""
UNLIKE = 0.45
"""...and correlates less than this."""
PLAIN = 0.002
"""The most detail, as a mean square, that a shadow on plain white has."""
LEAST_HIDDEN_MM2 = 40
_STEP = 2


@dataclass(frozen=True, eq=False)
class Masks:
    pieces: Array
    rims: Array
    """The edges of carriers, whose insides are painted into the expected picture."""
    shaded: Array
    """Where pawns' shadows may fall. They are too small for art to be seen through them."""


@dataclass(frozen=True, eq=False)
class _Gauge:
    darkness: Callable[[Array, Array], Array]
    odd: Callable[[Array, Array], Array]


@dataclass(frozen=True, eq=False)
class _Texture:
    seen: Array
    wanted: Array
    contrast: float
    """The detail's usual strength in the picture, over the art's."""
    limits: Array
    """`DARKER`, for each pixel."""
    missing: Array


def darker(even: Array, expected: Array) -> Array:
    return above(_darkness(even, expected), DARKER)


def _darkness(even: Array, expected: Array) -> Array:
    return brightest_channel(cv2.subtract(expected, even))


def strangers(atlas: Atlas, even: Array, expected: Array, masks: Masks) -> tuple[Array, float]:
    """A mask of everything that is neither board, piece, crumb nor shadow; and the art's usual contrast."""
    gauge = (
        _Gauge(shades.difference, shades.odd) if atlas.appearance.photographed else _Gauge(_darkness, _odd)
    )
    uncovered, darkness = atlas.watched & (1 - masks.pieces), gauge.darkness(even, expected)
    free = uncovered & atlas.unlapped & (1 - cv2.dilate(masks.rims, disc(CORNER_MM)))
    dark = opened(above(darkness, DARKER) & free, 1)
    art = _texture(
        even, expected, free & (1 - cv2.dilate(cv2.subtract(dark, _larger_than_crumbs(dark)), disc(1.5)))
    )
    result = np.zeros(atlas.shape, np.uint8)
    cv2.drawContours(
        result, [rim for rim, _ in blobs(opened(art.missing, 2.5), LEAST_HIDDEN_MM2)], -1, (1,), -1
    )

    # Found pieces stay in `dark` for now, so that they do not cut open a neighbour that was missed.
    dark = above(cv2.subtract(darkness, art.limits), 0)
    shaded = masks.shaded | masks.rims
    for _, box in blobs(shaded, 0):
        index = window(*box, 0, shaded.shape)
        dark[index] &= gauge.odd(even[index], expected[index]) | (1 - shaded[index])
    for index, inside in _things(dark, uncovered):
        if not _is_shadow(gauge, even[index], expected[index], inside, art.seen[index], art.wanted[index]):
            result[index] |= inside
    if atlas.appearance.photographed:
        # Where the art has a thing's own colour, the thing falls into parts that are each only a crumb.
        parts = opened(shades.odd(even, expected, shades.DAPPLED) & uncovered, 1)
        result |= gathered(parts, SCATTERED_MM, CRUMB_MM2)
    return result, art.contrast


def _larger_than_crumbs(mask: Array) -> Array:
    large = np.zeros_like(mask)
    cv2.drawContours(large, [rim for rim, _ in blobs(mask, CRUMB_MM2)], -1, (1,), -1)
    return np.asarray(large & mask)


def _things(dark: Array, free: Array) -> list[tuple[tuple[slice, slice], Array]]:
    """Each blob that could be a piece, with its pale parts filled in: a box, and a mask within the box."""
    large = _larger_than_crumbs(opened(dark, 1))
    if not large.any():
        return []
    solid = cv2.morphologyEx(large, cv2.MORPH_CLOSE, disc(THING_RADIUS_MM + 1.5))
    # Closing cannot fill a disc whose ring is broken. Its dark parts still make a compact blob.
    for rim, (_, _, width, height) in blobs(cv2.dilate(cv2.bitwise_and(large, free), disc(1)), THING_MM2):
        if max(width, height) <= BROKEN_MM[1] and min(width, height) >= BROKEN_MM[0]:
            cv2.fillConvexPoly(solid, cv2.convexHull(rim), (1,))
    found = []
    for rim, (x, y, width, height) in blobs(opened(solid & free, THING_RADIUS_MM), THING_MM2):
        index, inside = (slice(y, y + height), slice(x, x + width)), np.zeros((height, width), np.uint8)
        cv2.drawContours(inside, [rim], -1, (1,), -1, offset=(-x, -y))
        found.append((index, inside & free[index]))
    return found


def _detail(picture: Array, free: Array, share: Array) -> Array:
    """Relative contrast against the surroundings that are free of pieces."""
    values = cv2.multiply(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), free, dtype=cv2.CV_32F)
    ratio = cv2.divide(cv2.multiply(values, share), cv2.blur(values, (DETAIL_MM, DETAIL_MM)) + 0.01)
    return np.asarray(np.clip(ratio - 1, -DETAIL_LIMIT, DETAIL_LIMIT) * free)


def _texture(even: Array, expected: Array, clear: Array) -> _Texture:
    free = clear.astype(np.float32)
    share = cv2.blur(free, (DETAIL_MM, DETAIL_MM))
    seen, wanted = _detail(even, free, share), _detail(expected, free, share)

    def local(values: Array) -> Array:
        small = cv2.resize(values, None, fx=1 / _STEP, fy=1 / _STEP, interpolation=cv2.INTER_AREA)
        return cv2.blur(small, (WINDOW_MM // _STEP,) * 2)

    def whole(values: Array) -> Array:
        return cv2.resize(values.astype(np.uint8), clear.shape[::-1], interpolation=cv2.INTER_NEAREST)

    both, art, picture = local(seen * wanted), local(wanted * wanted), local(seen * seen)
    telling = art > LEAST_TEXTURE
    sample = telling[::4, ::4]
    contrast = float(np.median(both[::4, ::4][sample] / art[::4, ::4][sample])) if sample.any() else 0.0
    missing = telling & (both < FAINT * contrast * art) & (both < UNLIKE * np.sqrt(np.abs(art * picture)))
    region = (REGION_MM // _STEP,) * 2
    scale = (cv2.blur(both, region) + 1e-5) / (FULL_CONTRAST * cv2.blur(art, region) + 1e-5)
    return _Texture(
        seen, wanted, contrast, whole(DARKER * np.clip(scale, LEAST_SCALE, 1)), whole(missing) & clear
    )


def _odd(even: Array, expected: Array) -> Array:
    """Pixels whose colour no ordinary shade could make of the art."""
    ratio = cv2.divide(cv2.blur(even, (3, 3)), cv2.blur(expected, (3, 3)), scale=100)
    high, low = brightest_channel(ratio), darkest_channel(ratio)
    return np.asarray(above(cv2.subtract(high, low), 100 * ODD_COLOUR) | (1 - above(high, 100 * DEEP_SHADE)))


def _is_shadow(
    gauge: _Gauge, even: Array, expected: Array, inside: Array, seen: Array, wanted: Array
) -> bool:
    """A shadow shows the art through it. So does all that is darker still, once its own tint is taken out."""
    if not _shows_art(gauge, even, expected, inside, seen, wanted):
        return False
    tint = np.clip(np.percentile(even[inside > 0] / (expected[inside > 0] + 1.0), 40, axis=0), 0.05, 1)
    lifted = cv2.transform(even, np.diag(1 / tint))
    return all(
        _shows_art(gauge, lifted[index], expected[index], deeper, seen[index], wanted[index])
        for index, deeper in _things(above(gauge.darkness(lifted, expected), DARKER) & inside, inside)
    )


def _shows_art(
    gauge: _Gauge, even: Array, expected: Array, inside: Array, seen: Array, wanted: Array
) -> bool:
    core = cv2.erode(inside, disc(2), borderValue=(0,)) > 0
    seen, wanted, area = seen[core], wanted[core], int(core.sum())
    if wanted @ wanted < LEAST_TEXTURE * area:  # there is no art here to show: the middle of a carrier
        return bool(seen @ seen < PLAIN * area and not gauge.odd(even, expected)[core].any())
    likeness = seen @ wanted / (np.sqrt((seen @ seen) * (wanted @ wanted)) + 1e-9)
    is_mild = (
        gauge.darkness(even, expected)[inside > 0].max() < 1.5 * DARKER
        and not gauge.odd(even, expected)[core].any()
    )
    return bool(
        likeness >= (SHADOW_LIKENESS[-1] if is_mild else np.interp(area, SHADOW_MM2, SHADOW_LIKENESS))
    )
