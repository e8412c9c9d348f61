"""Comparing two pictures of the same art in different light, patch by patch."""

import cv2
import numpy as np

from boardside.vision.arrays import Array

CELL_PX = 12
"""The side of a board's cell in every picture that is compared. It is also the side of a patch."""
NOISE = 0.025
"""Texture fainter than this, in log levels, is not stretched: it is mostly noise and wood grain."""
FINE_PX, FINE_NOISE = 5, 0.012
FAINT = 0.1
"""A patch with this much energy counts as half plain. Busy art has about 1."""

_LOGS = np.log(np.arange(256, dtype=np.float32) + 24)
_OPPONENTS = np.array([[0.25, 0.4, 0.35], [0, -0.7, 0.7], [-0.6, 0.3, 0.3]], np.float32)
"""From blue, green and red to lightness and two axes of colour."""
_SUM = np.ones((1, 3), np.float32)


def extract_texture(flat: Array, fine: bool = False) -> Array:
    """The local contrast of lightness and colour. It is of one strength everywhere, so that neither a lamp
    nor a bold piece outweighs the art. In `fine` texture, a piece disturbs only its nearest pixels."""
    ground, reach = (FINE_PX, FINE_PX) if fine else (CELL_PX - 3, CELL_PX + 1)
    logs = cv2.transform(cv2.LUT(flat, _LOGS), _OPPONENTS)
    contrast = cv2.GaussianBlur(logs, (5, 5), 0.8) - cv2.blur(logs, (ground, ground))
    energy = cv2.blur(cv2.transform(contrast * contrast, _SUM), (reach, reach))
    strength = np.sqrt(np.abs(energy) + np.float32((FINE_NOISE if fine else NOISE) ** 2))
    return cv2.divide(contrast, cv2.merge([strength] * 3))


def multiply_patches(first: Array, second: Array) -> Array:
    """The mean product of two textures, over the patch around each pixel."""
    return cv2.blur(cv2.transform(first * second, _SUM), (CELL_PX + 1, CELL_PX + 1))


def measure_energy(texture: Array) -> Array:
    """The mean square of a texture over the patch around each pixel, plus `FAINT`."""
    return multiply_patches(texture, texture) + np.float32(FAINT)


def correlate(first: Array, first_energy: Array, second: Array, second_energy: Array) -> Array:
    """How alike the patches around each pixel are, from -1 to 1. Plain patches are like nothing."""
    return np.asarray(multiply_patches(first, second) / np.sqrt(first_energy * second_energy))


def to_grey(texture: Array) -> Array:
    """Its lightness in bytes, for OpenCV's trackers."""
    return cv2.addWeighted(texture[..., 0], 50, texture[..., 0], 0, 128, dtype=cv2.CV_8U)
