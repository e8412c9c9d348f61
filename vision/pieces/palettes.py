"""Comparing the colours of examples, whatever their shapes."""

from collections.abc import Sequence

import numpy as np

from boardside.vision.appearance import Example
from boardside.vision.arrays import Array

PALETTE = 20
"""The colours that stand for an example."""
HIGHLIGHT = 0.15
"""A highlight covers less than this share of a piece."""
_OPPONENTS = np.array([[1, 1, 1], [0, -2.1, 2.1], [-2.4, 1.2, 1.2]], np.float32).T / 3


def to_opponent(colours: Array) -> Array:
    """Convert BGR to lightness and two axes of chroma.

    Shade changes only the first, and fading does little to strong colours.
    """
    opponents = colours.astype(np.float32) @ _OPPONENTS
    level = opponents[..., :1] + 30
    chroma = opponents[..., 1:] / level
    return np.concatenate(
        [0.5 * np.log(level), chroma / (1 + np.hypot(chroma[..., :1], chroma[..., 1:]))], -1
    )


def pick_evenly(rows: Array, count: int) -> Array:
    """Pick `count` rows at even steps."""
    return rows[(2 * np.arange(count) + 1) * len(rows) // (2 * count)]


def make_palettes(examples: Sequence[Example]) -> Array:
    """The colours that stand for each example."""
    return to_opponent(np.array([pick_evenly(example.colours, PALETTE) for example in examples]))


def measure_lit_side(example: Example) -> float:
    """The lightness of its best lit part that is larger than a highlight."""
    lightness = np.sort(to_opponent(pick_evenly(example.colours, 3 * PALETTE))[:, 0])
    return float(lightness[-round(HIGHLIGHT * len(lightness))])


def square_distances(first: Array, second: Array) -> Array:
    """The squared distance between each row of `first` and each row of `second`."""
    # One product gives all three terms of the square.
    mine = np.column_stack([-2 * first, (first * first).sum(axis=1), np.ones(len(first), first.dtype)])
    theirs = np.column_stack([second, np.ones(len(second), second.dtype), (second * second).sum(axis=1)])
    return np.asarray(mine @ theirs.T)


def compare_palettes(first: Array, second: Array) -> Array:
    """The distance from each of the `first` to each of the `second`.

    It is a chamfer distance, so that a figure is itself whichever of its colours shows most.
    """
    mine, theirs = (each.transpose(1, 0, 2).reshape(-1, 3) for each in (first, second))
    squares = square_distances(mine, theirs).reshape(PALETTE, len(first), PALETTE, -1)
    there, back = (np.sqrt(np.abs(squares.min(axis=axis))) for axis in (2, 0))
    return np.asarray((there.sum(axis=0) + back.sum(axis=1)) / (2 * PALETTE))
