"""A flat picture of a printed kit, made ready for comparing with its art."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boardside.engine.reading import Hint
from boardside.vision.arrays import WHITE, Array, above, brightest_channel, darkest_channel, opened
from boardside.vision.checks.quality import ColourCheck, check_exposure
from boardside.vision.declined import Declined
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.lighting.inks import Flags, likely_printers, printed, restoring
from boardside.vision.printed.flat_field import BareBoard, Lighting

WASHED_OUT, MOST_STRETCH, GREY = 2, 5, 20
"""Flags whose colours need this much stretching are washed out; this much, mostly noise; and this much, grey.
All by trial."""
SAME_PRINTER = 0.8
"""Sheets with this share of the most colourful one's colour are taken to have its inks."""
COLOURFUL, COLOURFUL_MM2 = 0.25 * WHITE, 30
"""A board with no colour needs this much on its pieces. Otherwise it may be the camera that has none."""


@dataclass(frozen=True, eq=False)
class Corrected:
    even: Array
    """The picture, with white paper at `WHITE` everywhere and any lost colour stretched back."""
    bare: Array
    """What that would be with nothing on the board."""
    printers: Array
    """The inks that the pieces may have, the likeliest first."""
    white: float
    """The paper's level in the picture as it was taken."""
    washed_out: bool


class Corrector:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._flags, self._lighting, self._bare = Flags(atlas), Lighting(atlas), BareBoard(atlas)

    @cached_property
    def _colours(self) -> ColourCheck:
        return ColourCheck(self._atlas)

    def correct(self, flat: Array, placed: bool) -> Corrected:
        """Raises `Declined`. Colours are a cause only if `placed`, when every sheet's art was found."""
        inks, known = self._flags.inks(flat)
        even, white = self._lighting.evened(flat, inks)
        check_exposure(white)
        if placed and not known.any():
            self._colours.check(even, self._atlas.art)
        # What the most colourful sheets have lost may be the camera's doing. Others lost the rest in print.
        colour = np.linalg.svd(inks, compute_uv=False)[:, 1]
        paler = colour < SAME_PRINTER * colour.max()
        best = inks[~paler].mean(axis=0)
        stretch, most = restoring(best)
        if most > MOST_STRETCH:
            if placed and not self._has_colourful_pieces(even):
                raise Declined(Hint.GREY if most > GREY else Hint.COLOURS)
            return Corrected(even, self._bare.expected(even, inks), likely_printers([]), white, False)
        if most > 1:
            even, inks, best = printed(even, stretch), stretch @ inks, stretch @ best
        if placed and np.linalg.det(best) < -0.02:  # two channels have changed places
            raise Declined(Hint.COLOURS)
        printers = likely_printers([best, *inks[paler]])
        return Corrected(even, self._bare.expected(even, inks), printers, white, most > WASHED_OUT)

    def _has_colourful_pieces(self, even: Array) -> bool:
        colourful = above(brightest_channel(even) - darkest_channel(even), COLOURFUL) & self._atlas.watched
        return bool(opened(colourful, 1).sum() >= COLOURFUL_MM2)
