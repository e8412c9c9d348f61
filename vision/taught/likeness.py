"""Whether an object has the colours of a piece, or of the art under it.

Distances are those of `compare_palettes`, and were set by trial.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from boardside.vision.appearance import Example
from boardside.vision.arrays import Array
from boardside.vision.pieces.examples import cut_out_ground
from boardside.vision.pieces.palettes import compare_palettes, make_palettes

MORE_LIKE = 1.7
"""Colours are far more like one thing than another if they are this many times nearer to it."""
UNLIKE = 0.14
"""Colours that are nearer than this to a kind's may be that kind, in another light."""
MATCHES = 0.085
"""Colours that are nearer than this are those of one kind in one light."""
MANY = 8
"""Among this many of its kind, a piece has one that is lit as it is."""


class Likeness:
    """How like an object's colours are to those of the known pieces, and of the art under it."""

    def __init__(self, example: Example, foot: Array, art: Array, palettes: Array) -> None:
        """The `palettes` are those of the known pieces."""
        self._own, self._ground = make_palettes([example, cut_out_ground(example, art, foot)])[:, None]
        self._palettes, self._to_ground = palettes, self._measure_nearest(self._ground)

    @cached_property
    def _to_pieces(self) -> float:
        return self._measure_nearest(self._palettes)

    def _measure_nearest(self, palettes: Array) -> float:
        return float(compare_palettes(self._own, palettes).min())

    def is_ground(self, may_be_piece: bool) -> bool:
        """Whether it is far more like the art than any piece, or just like the art and, by its colours and
        size together, no piece. A camouflaged piece is like both."""
        is_far_more_like = self._to_pieces > max(MORE_LIKE * self._to_ground, UNLIKE)
        return is_far_more_like or (self._to_ground < MATCHES and not may_be_piece)

    @property
    def may_be_ground(self) -> bool:
        """Whether it is just like the art, and less like any piece, as a camouflaged one can be too."""
        return self._to_ground < MATCHES and MORE_LIKE * self._to_ground < self._to_pieces

    def may_be_sheen(self, fellows: Sequence[Example]) -> bool:
        """Whether it is about as like the art as any piece, and matches none of its many `fellows`, which are
        of its kind and in the same picture."""
        if len(fellows) < MANY or self._to_pieces < MATCHES or self._to_ground > MORE_LIKE * self._to_pieces:
            return False
        # Sheen is grey, so it can only make the art less colourful.
        own, ground = (_measure_colour(each) for each in (self._own, self._ground))
        return own < ground + UNLIKE and self._measure_nearest(make_palettes(fellows)) >= MATCHES


def _measure_colour(palette: Array) -> float:
    """The upper quartile of its chroma."""
    return float(np.percentile(np.hypot(palette[..., 1], palette[..., 2]), 75))
