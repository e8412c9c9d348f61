"""A random crop of a scene as the network takes it, and what the network should make of it."""

from itertools import permutations

import numpy as np
from numpy.random import Generator

from benchmarks.detector import scenes, table
from boardside.vision.arrays import Array
from boardside.vision.pieces import decoding, detector
from boardside.vision.pieces.things import STRIDE_MM, USUAL_HEIGHT_MM, USUAL_RADIUS_MM

CROP_MM = 96
_CHANNEL_ORDERS = list(permutations(range(3)))


def example(rng: Generator, scene: scenes.Scene) -> tuple[Array, Array, Array]:
    """The input, each cell's class, and the other outputs. It is mirrored and recoloured at random."""
    cells = CROP_MM // STRIDE_MM
    top, left = rng.integers(len(scene.owners) - cells + 1, size=2)
    owners = scene.owners[top : top + cells, left : left + cells]
    index = (
        slice(top * STRIDE_MM, top * STRIDE_MM + CROP_MM),
        slice(left * STRIDE_MM, left * STRIDE_MM + CROP_MM),
    )
    order = _CHANNEL_ORDERS[rng.integers(6)]
    planes = [scene.even[index][..., order], scene.expected[index][..., order], scene.known[index], owners]
    feet, lean = scene.pieces[:, :2] - np.array([left, top]) * STRIDE_MM, scene.lean.copy()
    for axis in np.flatnonzero(rng.integers(2, size=2)):
        planes = [np.flip(plane, 1 - int(axis)) for plane in planes]
        feet[:, axis], lean[axis] = CROP_MM - feet[:, axis], -lean[axis]
    if rng.integers(2):
        planes, feet, lean = [plane.swapaxes(0, 1) for plane in planes], feet[:, ::-1], lean[::-1]
    even, expected, known, owners = map(np.ascontiguousarray, planes)

    rows = np.where(owners == table.COVER, 0, owners)
    _, _, radii, heights, under = scene.pieces.T
    classes = np.where(owners == table.COVER, decoding.COVER, (rows > 0) * (decoding.TOP + under[rows]))
    middles = (np.arange(cells) + 0.5) * STRIDE_MM
    across, down = np.exp(-0.5 * ((feet.T[:, 1:, None] - middles) / decoding.FOOT_SIGMA_MM) ** 2)
    maps = np.zeros((decoding.OUTPUTS, cells, cells), np.float32)
    maps[decoding.FEET] = [np.minimum((down.T * (under[1:] == layer)) @ across, 1) for layer in (0, 1)]
    offsets = feet[rows, 0] - middles, feet[rows, 1] - middles[:, None]
    maps[decoding.OFFSET] = np.array(offsets) / decoding.OFFSET_MM
    maps[decoding.LOG_RADIUS] = np.log(radii / USUAL_RADIUS_MM)[rows]
    maps[decoding.LOG_HEIGHT] = np.log1p(heights / USUAL_HEIGHT_MM)[rows]
    return detector.make_features(even, expected, known, lean[:, None, None]), classes.astype(np.int64), maps
