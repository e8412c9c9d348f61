"""Finding objects on a photographed board, whatever they are, by comparing it with its empty picture.

A small convolutional network does it, which `benchmarks.detector.train` trains on generated pictures. For
each cell of `STRIDE_MM` it gives a class, the density of feet, and the foot and size of the object that shows
there.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, permutations
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np

from boardside.vision.arrays import Array, brightest_channel, window
from boardside.vision.pieces.decoding import FEET, OFFSET, OUTPUTS, DetectorOutput, decode, sigmoid
from boardside.vision.pieces.things import STRIDE_MM, WHOLE, Detection, in_cells
from boardside.vision.pieces.windows import Window, is_within

WEIGHTS = Path(__file__).with_suffix(".onnx")
INPUTS = 10
CHANGE, UNKNOWN, LEAN = 6, 7, slice(8, 10)
MULTIPLE_MM = 16
FAINT = 6
"""An object that differs from its ground by fewer levels than this is lost in the camera's noise."""
HUDDLE_MM = 64
"""The side of the square that a second look takes in."""
RIM_MM = 8
"""This much of its edge is not used."""
MOST_LOOKS = 6
"""The most second looks in one picture."""
MOST_AT_ONCE_MM2 = 150_000
"""The largest area that the network is given at once. It takes 200 bytes for each square millimetre."""
BAND_OVERLAP_MM = 48
_LEVELS, _ROOTS = (
    (np.arange(256, dtype=np.float32) - 120) / 60,
    np.sqrt(np.arange(256, dtype=np.float32) / 16),
)


def make_features(corrected: Array, background: Array, known: Array, lean: Array) -> Array:
    """The network's input. `lean` is how far an object seems to shift for each millimetre of its height."""
    planes = np.empty((INPUTS, *known.shape), np.float32)
    change = cv2.subtract(corrected, background, mask=known, dtype=cv2.CV_16S)
    for channel, (seen, changed) in enumerate(zip(cv2.split(corrected), cv2.split(change), strict=True)):
        cv2.LUT(seen, _LEVELS, planes[channel])
        np.multiply(changed, np.float32(1 / 40), out=planes[3 + channel])
    cv2.LUT(brightest_channel(cv2.convertScaleAbs(change)), _ROOTS, planes[CHANGE])
    planes[UNKNOWN] = 1 - known
    planes[LEAN] = 2 * lean
    return planes


class Planes(Protocol):
    """The `make_features` of a picture, which may be worked out only for the parts that are asked for."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    def __getitem__(self, index: tuple[slice, slice, slice]) -> Array: ...


def load_network(weights: Path = WEIGHTS) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights.read_bytes(), np.uint8))


class Detector:
    """Runs the network. It is for one thread at a time."""

    def __init__(self) -> None:
        # A network is slow to change its input's size, so each size has its own.
        self._networks = defaultdict[tuple[int, ...], cv2.dnn.Net](load_network)

    def detect(self, planes: Planes) -> DetectorOutput:
        """Run on a whole picture. The sides of `planes` must be multiples of `MULTIPLE_MM`."""
        return self._decode_and_recheck(planes, self._run_in_bands(planes), [Window.of_all(planes.shape[1:])])

    def detect_changes(
        self, planes: Planes, earlier: DetectorOutput, windows: Sequence[Window]
    ) -> DetectorOutput:
        """Run only on these windows, and keep the earlier answer outside their cores. Its maps are reused."""
        if not windows:
            return earlier
        maps = earlier.outputs
        for each in windows:
            maps[:, *in_cells(each.core)] = self._run(planes[:, *each.whole])[:, *in_cells(each.core_within)]
        return self._decode_and_recheck(planes, maps, windows)

    def _run(self, planes: Array) -> Array:
        network = self._networks[planes.shape]
        network.setInput(np.ascontiguousarray(planes)[None])
        return np.asarray(network.forward()[0])

    def _decode_and_recheck(self, planes: Planes, maps: Array, windows: Sequence[Window]) -> DetectorOutput:
        """Decode the maps, after a second look at whatever is doubtful in these windows."""
        first = decode(maps)
        feet = np.array([detection.foot for detection in first.detections]).reshape(-1, 2)
        fresh = np.any([is_within(feet, each.core) for each in windows], axis=0)
        unsure = _find_doubtful_spots(list(compress(first.detections, fresh)), planes)
        for middle in unsure:
            self._look_again(planes, maps, middle)
        return decode(maps) if unsure else first

    def _run_in_bands(self, planes: Planes) -> Array:
        """Run on a large board in overlapping bands of one size, and keep the middle of each."""
        _, height, width = planes.shape
        count = math.ceil(height * width / MOST_AT_ONCE_MM2)
        own = math.ceil(height / count / MULTIPLE_MM) * MULTIPLE_MM
        band = min(height, own + min(count - 1, 2) * BAND_OVERLAP_MM)
        maps = np.empty((OUTPUTS, height // STRIDE_MM, width // STRIDE_MM), np.float32)
        network = load_network()  # it is not kept, since play needs only windows, and its memory is large
        for start in range(0, height, own):
            top = min(max(0, start - BAND_OVERLAP_MM), height - band)
            network.setInput(np.ascontiguousarray(planes[:, top : top + band, :])[None])
            rows = network.forward()[0, :, (start - top) // STRIDE_MM :][:, : own // STRIDE_MM]
            maps[:, start // STRIDE_MM :][:, : own // STRIDE_MM] = rows
        return maps

    def _look_again(self, planes: Planes, maps: Array, middle: Array) -> None:
        """Average the maps around here with those of the picture turned round, which errs in other ways."""
        size = np.minimum(HUDDLE_MM, planes.shape[1:])
        start = np.clip(middle[::-1] - size / 2, 0, planes.shape[1:] - size).astype(int) // STRIDE_MM
        (top, left), (bottom, right) = start * STRIDE_MM, start * STRIDE_MM + size
        turned = planes[:, top:bottom, left:right][:, ::-1, ::-1].copy()
        turned[LEAN] *= -1
        rim = RIM_MM // STRIDE_MM
        again = self._run(turned)[:, ::-1, ::-1][:, rim:-rim, rim:-rim]
        again[OFFSET] *= -1
        own = maps[:, start[0] + rim :, start[1] + rim :][:, : again.shape[1], : again.shape[2]]
        density = (sigmoid(own[FEET]) + sigmoid(again[FEET])) / 2
        own[:] = (own + again) / 2
        own[FEET] = np.log(density) - np.log1p(1e-6 - density)


def _find_doubtful_spots(detections: list[Detection], planes: Planes) -> list[Array]:
    """Where a second look is worth its time: at half a foot, and at a huddle of the ground's own colour.

    Such counters show only by their shadows, which they hide from one another.
    """
    detections = [
        each
        for each in detections
        if each.mass < WHOLE or any(other is not each and each.touches(other) for other in detections)
    ]
    at_feet = {detection: _average_at_foot(planes, detection) for detection in detections}
    detections = [detection for detection in detections if at_feet[detection][UNKNOWN] < 0.5]
    faint = [
        detection
        for detection in detections
        if not detection.is_standing and at_feet[detection][CHANGE] < _ROOTS[FAINT]
    ]
    feet = [detection.foot for detection in detections if detection.mass < WHOLE]
    feet += [one.foot for one, other in permutations(faint, 2) if one.touches(other)]
    middles: list[Array] = []
    while feet and len(middles) < MOST_LOOKS:
        near = np.abs(np.subtract(feet, feet[0])).max(axis=1) < HUDDLE_MM / 2 - RIM_MM
        middles.append(np.mean(np.array(feet)[near], axis=0))
        feet = list(compress(feet, ~near))
    return middles


def _average_at_foot(planes: Planes, detection: Detection) -> Array:
    x, y = detection.foot.round().tolist()
    return np.asarray(planes[:, *window(x, y, 1, 1, 2, planes.shape[1:])].mean(axis=(1, 2)))
