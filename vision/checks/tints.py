"""Telling a tint from an object. Shadows, glare, tape and crayon colour the board, but its art shows."""

import cv2
import numpy as np

from boardside.vision.arrays import Array, darkest_channel

DETAIL_MM = (0.7, 2.0)
"""Detail is the difference between two blurs of the picture's logarithm, in which a tint only adds."""
BUSY = 0.055
"""Every piece either has this much detail of its own, which few tints have..."""
DEEP = 0.45
"""...or darkens some channel by this share, which few tints do."""
STRENGTHS, LEAST_SHOWN = (0.7, 1.1), (-0.5, 0.2)
"""The nearer a window comes to `BUSY` or `DEEP`, the better its art must show. That is the log of the seen
detail's energy over what is left once the art's is subtracted: negative where the art is hidden."""
FEWEST_PIXELS = 25
STRAIGHT = 0.75
"""New detail whose structure tensor is this coherent runs one way: it is a shadow's edge or a fold."""
_QUIET = 4e-5
_LOG = np.log(np.arange(256, dtype=np.float32) + 20)
_MEAN = np.full((1, 3), 1 / 3, np.float32)


def find_opaque(corrected: Array, background: Array, inside: Array, contrast: Array, side: int) -> Array:
    """A mask of the middles of the square windows in which the board is hidden.

    Only pixels that are `inside` count, so that the edge of a tint or an object is not taken for its detail.
    `contrast` is that of the art around each pixel, which glare lowers.
    """
    weight = inside.astype(np.float32)
    weights, count = cv2.merge([weight] * 3), cv2.boxFilter(weight, -1, (side, side), normalize=False)
    shares = [cv2.merge([1 / (cv2.GaussianBlur(weight, (0, 0), blur) + 1e-4)] * 3) for blur in DETAIL_MM]
    per_pixel = cv2.merge([1 / (count + 1e-3)] * 3)

    def mean(values: Array) -> Array:
        return np.asarray(cv2.boxFilter(values * weights, -1, (side, side), normalize=False) * per_pixel)

    def detail(picture: Array) -> Array:
        values = cv2.LUT(picture, _LOG) * weights
        fine, coarse = (
            cv2.GaussianBlur(values, (0, 0), blur) * share
            for blur, share in zip(DETAIL_MM, shares, strict=True)
        )
        return np.asarray(fine - coarse)

    seen = detail(corrected)
    new = seen - detail(background) * cv2.merge([contrast] * 3)
    energy, left = mean(seen * seen) + _QUIET, mean(new * new) + _QUIET
    shown = cv2.transform(cv2.log(energy / left), _MEAN)
    depth = 1 - darkest_channel(mean(cv2.divide(corrected, background, scale=100))) / 100
    strength = np.maximum(np.sqrt(cv2.transform(left, _MEAN)) / BUSY, depth / DEEP)
    hidden = (shown < np.interp(strength, STRENGTHS, LEAST_SHOWN)) & (count >= FEWEST_PIXELS)
    if hidden.any():
        grey = cv2.transform(new, _MEAN)
        dx, dy = cv2.Sobel(grey, -1, 1, 0), cv2.Sobel(grey, -1, 0, 1)
        xx, yy, xy = cv2.split(mean(cv2.merge([dx * dx, dy * dy, dx * dy])))
        hidden &= np.hypot(xx - yy, 2 * xy) < STRAIGHT * (xx + yy)
    return np.asarray(hidden, np.uint8)
