"""Matching what is printed on a flat piece, at any turn."""

from collections.abc import Sequence

import cv2
import numpy as np

from boardside.vision.appearance import Example
from boardside.vision.arrays import Array, disc, sample_at

NOISE = 0.04
"""Any print is off by this share of its brightness. By trial."""
MISFIT = 0.1
"""It is also off by this share of its own variance. By trial."""
CONTRASTS = (0.5, 1.6)
_GRID = (np.argwhere(disc(6.2)) - 6) @ (1j, 1) / 6.2 * 0.8
_TURNS = np.exp(2j * np.pi * np.arange(32) / 32)
_SHIFTS_MM = 0.7 * np.array([x + 1j * y for x in (-1, 0, 1) for y in (-1, 0, 1)])


class Prints:
    """The faces of one kind's examples, at every turn."""

    def __init__(self, examples: Sequence[Example], radius_mm: float) -> None:
        self._radius = radius_mm
        self._prints = np.vstack(
            [self._read(example, _TURNS, np.array([_middle(example)])) for example in examples]
        )
        self._energies = (self._prints**2).sum(axis=1) + 1e-6

    def _read(self, example: Example, turns: Array, shifts: Array) -> Array:
        """Its middle's light and dark, as shares of its brightness, at each turn and shift."""
        grey = cv2.cvtColor(example.picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
        soft = cv2.GaussianBlur(grey, (0, 0), max(0.5, self._radius / 16))
        points = (turns[:, None, None] * _GRID * self._radius + shifts[:, None]).reshape(-1, len(_GRID))
        levels = sample_at(soft, np.stack([points.real, points.imag], axis=-1) + (len(soft) - 1) / 2) + 30
        return np.asarray(levels / levels.mean(axis=1, keepdims=True) - 1)

    def misfit(self, query: Example) -> float:
        """The variance of an object's face that the best matching print leaves unexplained."""
        seen = self._read(query, np.ones(1), np.concatenate([_SHIFTS_MM, _SHIFTS_MM + _middle(query)]))
        both = seen @ self._prints.T
        contrast = np.clip(both / self._energies, *CONTRASTS)
        left = (seen * seen).sum(axis=1)[:, None] + contrast * (contrast * self._energies - 2 * both)
        return float(left.min()) / len(_GRID) + NOISE**2 + MISFIT * float(seen.var())


def _middle(example: Example) -> complex:
    """The offset from an example's foot to the middle of its face. A thick piece leans a little."""
    return complex((np.argwhere(example.mask).mean(axis=0) - (len(example.mask) - 1) / 2) @ (1j, 1))
