"""Discs that a toy figure stands on. It hides the middle and one side, so they are known by the rim."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from boardside.vision.appearance import SAMPLE_PX_PER_MM, Sample
from boardside.vision.arrays import WHITE, Array, blobs, sample_at, window
from boardside.vision.lighting.inks import ink_terms
from boardside.vision.pieces.discs import PrintedPiece

BAND_MM = (1.2, 3.6)
"""How far in from the edge the rim's colour is looked for."""
LINE_MM = 5.3
"""Where the dark line inside the rim lies."""
OUTSIDE_MM = 2.4
SAME_HUE, LEAST_COLOUR, MORE_THAN_ART = 0.93, 0.35, 0.15
"""A rim's pixel has its hue to this cosine, this share of its colour, and this much more than the art has."""
RIM_SHARE, LINE_SHARE = 0.5, 0.3
"""The shares of the way round for which the rim must show, and the line within it."""
_RING = np.exp(2j * np.pi * np.arange(48) / 48).view(float).reshape(-1, 2)


class StandFinder:
    """Finds the stands of one size, at one scale."""

    def __init__(self, samples: Sequence[Sample], scale: float) -> None:
        """`samples` are all the discs of one size: the others' rims must not be taken for a stand's."""
        self._samples, self._scale, self._radius = samples, scale, samples[0].radius_mm * scale
        spot = round(sum(BAND_MM) / 2 * SAMPLE_PX_PER_MM)
        self._rims = np.array([sample.picture[len(sample.picture) // 2, spot] for sample in samples]) * (
            WHITE / 255
        )
        reach = round(self._radius + OUTSIDE_MM) + 1
        depth = self._radius - np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1])
        band = (depth > BAND_MM[0] * scale - 0.7) & (depth < BAND_MM[1] * scale + 0.5)
        outside = (depth < -1) & (depth > -OUTSIDE_MM - 1)
        self._kernel = (band / band.sum() - outside / outside.sum()).astype(np.float32)

    def find(
        self, corrected: Array, background: Array, printers: Sequence[Array], foreground: Array
    ) -> list[PrintedPiece]:
        """The stands among the `foreground`, in any of these inks. If these disagree, one is in doubt."""
        found = [piece for inks in printers for piece in self._find(corrected, background, inks, foreground)]
        named = []
        for piece in found:
            names = {other.sample.name for other in found if piece.distance(other) < self._radius / 2}
            named.append(replace(piece, chances=dict.fromkeys(sorted(names), 1 / len(names))))
        return named

    def _find(
        self, corrected: Array, background: Array, inks: Array, foreground: Array
    ) -> list[PrintedPiece]:
        """Find the stands in one set of inks."""
        rims = _chroma(ink_terms(self._rims) @ inks.T)
        lengths, found = np.linalg.norm(rims, axis=1), []
        for _, box in blobs(foreground, self._radius**2):
            rows, columns = index = window(*box, len(self._kernel) // 2, foreground.shape)
            chroma = _chroma(corrected[index])
            strengths, arts = (
                each @ (rims / lengths[:, None]).T for each in (chroma, _chroma(background[index]))
            )
            best, amount = strengths.argmax(axis=-1), strengths.max(axis=-1)
            art = np.take_along_axis(arts, best[..., None], axis=-1)[..., 0]
            least = np.maximum(LEAST_COLOUR * lengths[best], art + MORE_THAN_ART * lengths[best])
            clear = (amount > SAME_HUE * np.linalg.norm(chroma, axis=-1)) & (amount > least)
            for number, sample in enumerate(self._samples):
                if not sample.stand:
                    continue
                colour = (clear & (best == number)).astype(np.float32)
                if colour.sum() <= self._radius**2 / 2:
                    continue
                x, y = cv2.minMaxLoc(cv2.filter2D(colour, -1, self._kernel, borderType=cv2.BORDER_CONSTANT))[
                    3
                ]
                if share := self._rim_share(corrected[index], colour, np.array([x, y])):
                    x, y = x + columns.start, y + rows.start
                    found.append(PrintedPiece(sample, x, y, share, whole=False, scale=self._scale))
        return found

    def _rim_share(self, corrected: Array, colour: Array, middle: Array) -> float:
        """How much of the rim shows; 0 if this is no stand."""
        depths = np.array([*BAND_MM, -OUTSIDE_MM, LINE_MM, LINE_MM + 2.5])
        points = (self._radius - depths * self._scale)[:, None, None] * _RING + middle
        outer, inner, outside, _, inside = sample_at(colour, points) > 0.5
        levels = sample_at(corrected, points).max(axis=-1).astype(float)
        rim = outer & inner & ~outside
        # A plain toy of this size and colour has no line, and is as colourful inside as at its edge.
        lined = rim & (levels[3] < 0.92 * levels[0]) & ~inside
        return float(rim.mean()) if rim.mean() >= RIM_SHARE and lined.mean() >= LINE_SHARE else 0.0


def _chroma(colours: Array) -> Array:
    return np.asarray(colours - colours.mean(axis=-1, keepdims=True), dtype=np.float32)
