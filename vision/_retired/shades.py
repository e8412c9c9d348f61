"""How far apart two colours are, when either may lie in more or less light."""

import cv2
import numpy as np

from vision.arrays import Array, above, brightest_channel, disc

Light = tuple[float, float]
"""The least and the most light on a colour, as shares of the usual."""

EVEN: Light = (0.88, 1.08)
SHADED: Light = (0.55, 1.08)
DAPPLED: Light = (0.48, 1.4)
"""At the sharp edge of a shadow, which evening out cannot follow."""
EDGE_SLACK = 0.2
"""Beside an edge of the art, this share of its step is put down to focus and fit."""
STRICTNESS = 1.5
"""This scales a distance to the audit's measure of darkness."""
ODD = 24
_SUM = np.ones((1, 3), np.float32)


def distance(seen: Array, wanted: Array, light: Light) -> Array:
    """For each pixel, in levels. `wanted` is a picture or one colour."""
    return distance_and_share(seen, wanted, light)[0]


def distance_and_share(seen: Array, wanted: Array, light: Light) -> tuple[Array, Array]:
    """The `distance`, and the light in which `wanted` comes that near."""
    seen, wanted = seen.astype(np.float32, copy=False), wanted.astype(np.float32, copy=False)
    if wanted.ndim == 1:
        both, size = cv2.transform(seen, wanted[None]), wanted @ wanted
    else:
        both, size = cv2.transform(seen * wanted, _SUM), cv2.transform(wanted * wanted, _SUM)
    share = np.clip(both / (size + 1), *light)
    squared = cv2.transform(seen * seen, _SUM) + share * (share * size - 2 * both)
    return np.sqrt(np.maximum(squared, 0)), share


def apart(first: Array, second: Array, light: Light) -> float:
    """The distance between two colours."""
    return float(distance(first.reshape(1, 1, 3), second, light)[0, 0])


def unexplained(even: Array, expected: Array, light: Light) -> Array:
    steps = brightest_channel(cv2.morphologyEx(expected, cv2.MORPH_GRADIENT, disc(1.5)))
    return np.asarray(distance(even, expected, light) - np.float32(EDGE_SLACK) * steps)


def difference(even: Array, expected: Array) -> Array:
    """How unlike art of any colour each pixel is, whether darker or lighter."""
    return cv2.convertScaleAbs(np.maximum(unexplained(even, expected, EVEN), 0), alpha=STRICTNESS)


def odd(even: Array, expected: Array, light: Light = SHADED) -> Array:
    """Pixels whose colour no ordinary shade could make of the art."""
    return above(unexplained(even, expected, light), ODD)
