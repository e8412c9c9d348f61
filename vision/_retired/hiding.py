"""Where a plain piece could lie unseen: the picture has its colour there, and shows no art to rule it out."""

import cv2
import numpy as np

from vision.arrays import Array, above, blobs, disc, window

INSET_MM = 1.0
"""A piece's own edge is too blurred to judge by."""
ROOM, ROOM_COLOUR = 0.8, 0.5
"""This share of the piece would be of its colour or out of sight, and this share of its colour."""
LEAST_ART = 9
"""Art whose colours spread by fewer levels than this, under a piece, is too plain to rule it out."""
ART_SHOWS = 0.55
"""The share of the art's contrast that the picture must have."""


def hiding_spots(
    even: Array, expected: Array, coloured: Array, covered: Array, free: Array, radius_mm: float
) -> Array:
    """A mask of the middles, among those that are `free`. What is `covered` lies behind a standing piece."""
    shape = disc(radius_mm - INSET_MM).astype(np.float32)
    shape /= shape.sum()
    square = (max(1, round(np.sqrt(2) * (radius_mm - INSET_MM))),) * 2
    possible = cv2.bitwise_or(coloured, covered)
    # A square is quick to sum, and leaves few spots for the disc.
    spots = cv2.bitwise_and(free, above(cv2.boxFilter(possible, cv2.CV_32F, square), ROOM - 0.1))
    hiding = np.zeros(spots.shape, np.uint8)
    for _, box in blobs(cv2.dilate(spots, disc(3)), 0):
        index = window(*box, len(shape) // 2, spots.shape)
        room: Array = (spots[index] > 0) & (_mean(possible[index], shape) > ROOM)
        if room.any():
            room &= _mean(cv2.subtract(coloured[index], covered[index]), shape) > ROOM_COLOUR
            hiding[index] |= room & ~_shows_art(even[index], expected[index], shape)
    return hiding


def _mean(values: Array, shape: Array) -> Array:
    return cv2.filter2D(values.astype(np.float32), -1, shape)


def _shows_art(even: Array, expected: Array, shape: Array) -> Array:
    seen, art = even.astype(np.float32), expected.astype(np.float32)
    usual = _mean(art, shape)
    both = (_mean(seen * art, shape) - _mean(seen, shape) * usual).sum(axis=-1)
    spread = (_mean(art * art, shape) - usual * usual).sum(axis=-1)
    return np.asarray((spread > LEAST_ART**2) & (both > ART_SHOWS * spread))
