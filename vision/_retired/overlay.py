"""Painting what was found into the expected picture, so that what lies on it is judged like the rest."""

import cv2
import numpy as np

from vision.appearance import SAMPLE_PX_PER_MM, Sample
from vision.arrays import WHITE, Array, sampled, window
from vision.found import Found
from vision.light import printed

TURNS = 72
BLUR_MM = 0.55
WORST_MISFIT = 60
"""In levels. Whatever lies on a disc counts for no more than this in finding its turn."""


class Overlay:
    def __init__(self, sample: Sample) -> None:
        self._radius = sample.radius_mm
        soft = cv2.GaussianBlur(sample.picture, (0, 0), BLUR_MM * SAMPLE_PX_PER_MM)
        self._look = cv2.convertScaleAbs(soft, alpha=WHITE / 255)
        self._turns = np.exp(2j * np.pi * np.arange(TURNS) / TURNS)

    def lay(self, even: Array, expected: Array, inks: Array, piece: Found) -> None:
        index = window(piece.x, piece.y, 1, 1, round(self._radius) + 1, even.shape)
        rows, columns = np.mgrid[index]
        offsets = columns - piece.x + 1j * (rows - piece.y)
        inside = np.abs(offsets) <= self._radius
        if not inside.any():
            return
        tries = self._at(self._turns[:, None] * offsets[inside][::5], inks).astype(np.int16)
        misfits = np.minimum(np.abs(tries - even[index][inside][::5]), WORST_MISFIT).sum(axis=(1, 2))
        expected[index][inside] = self._at(self._turns[misfits.argmin()] * offsets[inside][None], inks)[0]

    def _at(self, offsets: Array, inks: Array) -> Array:
        points = (
            np.stack([offsets.real, offsets.imag], axis=-1) * SAMPLE_PX_PER_MM + (len(self._look) - 1) / 2
        )
        return printed(sampled(self._look, points), inks)
