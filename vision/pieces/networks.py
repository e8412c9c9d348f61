"""Running a trained network with OpenCV."""

import math
from functools import cached_property
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np

from boardside.vision.arrays import Array
from boardside.vision.pieces.things import STRIDE_MM

MULTIPLE_MM = 16
"""The sides of what a `CellNetwork` is given must be multiples of this."""
MOST_AT_ONCE_MM2 = 150_000
"""The largest area that it is given at once. It takes up to 200 bytes for each square millimetre."""
BAND_OVERLAP_MM = 48
MOST_KEPT_MM2 = 128 * 128
"""A network holds on to the memory of its largest input, so one that was given more than this is not kept."""


class Planes(Protocol):
    """A network's input, which may be worked out only for the parts that are asked for."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    def __getitem__(self, index: tuple[slice, slice, slice]) -> Array: ...


def load_network(weights: Path) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights.read_bytes(), np.uint8))


class CellNetwork:
    """A network that answers for each cell of a flat picture. It is for one thread at a time."""

    def __init__(self, weights: Path) -> None:
        self._weights = weights

    @cached_property
    def _kept(self) -> cv2.dnn.Net:
        return load_network(self._weights)

    def run(self, planes: Planes) -> Array:
        _, height, width = planes.shape
        if height * width <= MOST_KEPT_MM2:
            return _run(self._kept, planes[:, :, :])
        return self._run_in_bands(planes)

    def _run_in_bands(self, planes: Planes) -> Array:
        """A large board is taken in overlapping bands of one size, and the middle of each is kept."""
        _, height, width = planes.shape
        count = math.ceil(height * width / MOST_AT_ONCE_MM2)
        own = math.ceil(height / count / MULTIPLE_MM) * MULTIPLE_MM
        band, kept = min(height, own + min(count - 1, 2) * BAND_OVERLAP_MM), []
        network = load_network(self._weights)
        for start in range(0, height, own):
            top = min(max(0, start - BAND_OVERLAP_MM), height - band)
            maps = _run(network, planes[:, top : top + band, :])
            kept.append(maps[:, (start - top) // STRIDE_MM :][:, : own // STRIDE_MM])
        return np.concatenate(kept, axis=1)


def _run(network: cv2.dnn.Net, planes: Array) -> Array:
    network.setInput(np.ascontiguousarray(planes)[None])
    return np.asarray(network.forward()[0])
