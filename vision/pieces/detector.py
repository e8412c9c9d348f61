"""Finding objects on a photographed board, whatever they are, by comparing it with its empty picture.

A small convolutional network does it, which `benchmarks.detector.train` trains on generated pictures. For
each cell of `STRIDE_MM` it gives a class, the density of feet, and the foot and size of the object that shows
there.
"""

from collections.abc import Sequence
from itertools import compress, permutations
from pathlib import Path

import cv2
import numpy as np

from boardside.vision.arrays import Array, brightest_channel, window
from boardside.vision.pieces.decoding import FEET, OFFSET, DetectorOutput, decode, sigmoid
from boardside.vision.pieces.networks import CellNetwork, Planes
from boardside.vision.pieces.things import STRIDE_MM, WHOLE, Detection
from boardside.vision.pieces.windows import Window, is_within, paste_cores

WEIGHTS = Path(__file__).with_suffix(".onnx")
INPUTS = 10
CHANGE, UNKNOWN, LEAN = 6, 7, slice(8, 10)
FAINT = 6
"""An object that differs from its ground by fewer levels than this is lost in the camera's noise."""
HUDDLE_MM = 64
"""The side of the square that a second look takes in."""
RIM_MM = 8
"""This much of its edge is not used."""
MOST_LOOKS = 6
"""The most second looks in one picture."""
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


class Detector:
    """Runs the network. It is for one thread at a time."""

    def __init__(self) -> None:
        self._network = CellNetwork(WEIGHTS)

    def detect(self, planes: Planes) -> DetectorOutput:
        """Run on the `make_features` of a whole picture."""
        maps = self._network.run(planes)
        first = decode(maps)
        halves = [each for each in first.detections if each.mass < WHOLE]
        return self._recheck(planes, first, halves + _list_faint_huddled(first.detections, planes))

    def detect_changes(
        self, planes: Planes, earlier: DetectorOutput, windows: Sequence[Window]
    ) -> DetectorOutput:
        """Run only on these windows, and keep the earlier answer outside their cores. Its maps are reused.

        A huddle gets no second look: if it is left in doubt, the next picture gives one.
        """
        if not windows:
            return earlier
        maps = earlier.outputs
        for height in {each.height for each in windows}:  # side by side, they take one pass
            row = [each for each in windows if each.height == height]
            answer = self._network.run(np.concatenate([planes[:, *each.whole] for each in row], axis=-1))
            paste_cores(maps, answer, row)
        first = decode(maps)
        halves = [each for each in first.detections if each.mass < WHOLE]
        feet = np.reshape([each.foot for each in halves], (-1, 2))
        is_fresh = np.any([is_within(feet, each.core) for each in windows], axis=0)
        return self._recheck(planes, first, list(compress(halves, is_fresh)))

    def _recheck(self, planes: Planes, first: DetectorOutput, unsure: list[Detection]) -> DetectorOutput:
        """The answer after a second look at those of these that lie on the known art."""
        feet = [each.foot for each in unsure if _average_at_foot(planes, each)[UNKNOWN] < 0.5]
        for middle in _group(feet):
            self._look_again(planes, first.outputs, middle)
        return decode(first.outputs) if feet else first

    def _look_again(self, planes: Planes, maps: Array, middle: Array) -> None:
        """Average the maps around here with those of the picture turned round, which errs in other ways."""
        size = np.minimum(HUDDLE_MM, planes.shape[1:])
        start = np.clip(middle[::-1] - size / 2, 0, planes.shape[1:] - size).astype(int) // STRIDE_MM
        (top, left), (bottom, right) = start * STRIDE_MM, start * STRIDE_MM + size
        turned = planes[:, top:bottom, left:right][:, ::-1, ::-1].copy()
        turned[LEAN] *= -1
        rim = RIM_MM // STRIDE_MM
        again = self._network.run(turned)[:, ::-1, ::-1][:, rim:-rim, rim:-rim]
        again[OFFSET] *= -1
        own = maps[:, start[0] + rim :, start[1] + rim :][:, : again.shape[1], : again.shape[2]]
        density = (sigmoid(own[FEET]) + sigmoid(again[FEET])) / 2
        own[:] = (own + again) / 2
        own[FEET] = np.log(density) - np.log1p(1e-6 - density)


def _list_faint_huddled(detections: list[Detection], planes: Planes) -> list[Detection]:
    """Counters that touch on their own colour. They hide one another's shadows, and nothing else shows."""
    flat = [each for each in detections if not each.is_standing]
    huddled = [each for each in flat if any(other is not each and each.touches(other) for other in flat)]
    faint = [each for each in huddled if _average_at_foot(planes, each)[CHANGE] < _ROOTS[FAINT]]
    return [one for one, other in permutations(faint, 2) if one.touches(other)]


def _group(feet: list[Array]) -> list[Array]:
    """The middles of up to `MOST_LOOKS` second looks. Feet that lie close share one."""
    middles: list[Array] = []
    while feet and len(middles) < MOST_LOOKS:
        near = np.abs(np.subtract(feet, feet[0])).max(axis=1) < HUDDLE_MM / 2 - RIM_MM
        middles.append(np.mean(np.array(feet)[near], axis=0))
        feet = list(compress(feet, ~near))
    return middles


def _average_at_foot(planes: Planes, detection: Detection) -> Array:
    x, y = detection.foot.round().tolist()
    return np.asarray(planes[:, *window(x, y, 1, 1, 2, planes.shape[1:])].mean(axis=(1, 2)))
