"""How likely each cell is to show something other than the bare board.

A small convolutional network says so, which `benchmarks.foreground.train` trains on generated pictures. It
shares no weights, inputs or pictures with the detector, and knows nothing of feet or sizes.
"""

from pathlib import Path

import cv2
import numpy as np

from boardside.vision.arrays import Array, Index, disc
from boardside.vision.checks.bare.cells import LOGS, add_channels
from boardside.vision.checks.bare.comparison import Comparison
from boardside.vision.pieces.decoding import sigmoid
from boardside.vision.pieces.networks import CellNetwork
from boardside.vision.pieces.things import STRIDE_MM, in_cells

WEIGHTS = Path(__file__).with_suffix(".onnx")
INPUTS = 8
FAINT_CHANGE, UNKNOWN = 6, 7
FAINT = 0.15
"""The input `FAINT_CHANGE` magnifies changes of log lightness up to about this size, such as a rim's."""
CORE, CORE_MM = 0.7, (5, 12)
"""Foreground is gathered over this share of the smallest piece's radius, within these limits."""
_LEVELS = np.asarray(1.5 * (LOGS - LOGS[120]), np.float32)


def make_features(corrected: Array, background: Array, known: Array) -> Array:
    """The network's input. In logarithms, a shadow looks alike on all art, and black on black shows."""
    planes = np.empty((INPUTS, *known.shape), np.float32)
    seen = cv2.LUT(corrected, _LEVELS)
    change = cv2.copyTo(seen - cv2.LUT(background, _LEVELS), known, np.zeros_like(seen))
    planes[:3], planes[3:6] = seen.transpose(2, 0, 1), 2 * change.transpose(2, 0, 1)
    lighter = add_channels(change) / 3
    planes[FAINT_CHANGE], planes[UNKNOWN] = 2 * lighter / (np.abs(lighter) + FAINT), 1 - known
    return planes


class Foreground:
    """Measures how much foreground there is that no found piece explains."""

    def __init__(self, known: Array, watched: Array, radius_mm: float) -> None:
        """`known` marks the pixels where the art is known, and `watched` the cells that count. `radius_mm` is
        the smallest piece's."""
        self._network, self._known, self._watched = CellNetwork(WEIGHTS), known, watched
        around = disc(float(np.clip(CORE * radius_mm, *CORE_MM)) / STRIDE_MM + 0.5)
        self._core = around / np.float32(around.sum())

    def measure_chances(self, pictures: Comparison, index: Index) -> Array:
        """For each cell of this part, the probability that something covers it."""
        planes = make_features(pictures.corrected[index], pictures.background[index], self._known[index])
        (logits,) = self._network.run(planes)
        return sigmoid(logits)

    def measure_shares(self, pictures: Comparison, found: Array, index: Index) -> Array:
        """For each cell of this part, the share of a piece's middle there that is unexplained foreground.

        `found` marks the cells of the whole board that are explained.
        """
        free = self._watched[in_cells(index)] > cv2.dilate(found[in_cells(index)], disc(1))
        return cv2.filter2D(self.measure_chances(pictures, index) * free, -1, self._core)
