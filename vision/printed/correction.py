"""A flat picture of a printed kit, made ready for comparing with its art."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boardside.engine.reading import Hint
from boardside.vision.arrays import WHITE, Array, brightest_channel, darkest_channel, mask_above, open_mask
from boardside.vision.checks.quality import ColourCheck, check_exposure
from boardside.vision.declined import Declined
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.lighting.inks import Flags, apply_inks, find_colour_stretch, likely_printers
from boardside.vision.printed.flat_field import BareBoard, Lighting

WASHED_OUT = 2
"""Flags whose colours need this much stretching are washed out. By trial."""
MOST_STRETCH = 5
"""With this much, they are mostly noise."""
GREY = 20
"""With this much, they are grey."""
SAME_PRINTER = 0.8
"""Sheets with this share of the most colourful one's colour are taken to have its inks."""
COLOURFUL, COLOURFUL_MM2 = 0.25 * WHITE, 30
"""A board with no colour needs this much on its pieces. Otherwise it may be the camera that has none."""


@dataclass(frozen=True, eq=False)
class CorrectedPicture:
    """A flat picture with its light and colours corrected."""

    corrected: Array
    """The picture, with white paper at `WHITE` everywhere and any lost colour stretched back."""
    background: Array
    """The same picture as it would be with nothing on the board."""
    printers: Array
    """The inks that the pieces may have, the likeliest first."""
    white: float
    """The paper's level in the picture as it was taken."""
    washed_out: bool


class Corrector:
    """Corrects the pictures of one printed kit."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._flags, self._lighting, self._bare = Flags(atlas), Lighting(atlas), BareBoard(atlas)

    @cached_property
    def _colours(self) -> ColourCheck:
        return ColourCheck(self._atlas)

    def correct(self, flat: Array, is_registered: bool) -> CorrectedPicture:
        """Correct a flat picture, or raise `Declined`.

        Colours are blamed only if `is_registered`, when every sheet's art was found.
        """
        inks, known = self._flags.inks(flat)
        corrected, white = self._lighting.even_out(flat, inks)
        check_exposure(white)
        if is_registered and not known.any():
            self._colours.check(corrected, self._atlas.art)
        # What the most colourful sheets have lost may be the camera's doing. Others lost the rest in print.
        colour = np.linalg.svd(inks, compute_uv=False)[:, 1]
        paler = colour < SAME_PRINTER * colour.max()
        best = inks[~paler].mean(axis=0)
        stretch, most = find_colour_stretch(best)
        if most > MOST_STRETCH:
            if is_registered and not self._has_colourful_pieces(corrected):
                raise Declined(Hint.GREY if most > GREY else Hint.COLOURS)
            return CorrectedPicture(
                corrected, self._bare.predict(corrected, inks), likely_printers([]), white, False
            )
        if most > 1:
            corrected, inks, best = apply_inks(corrected, stretch), stretch @ inks, stretch @ best
        if is_registered and np.linalg.det(best) < -0.02:  # two channels have changed places
            raise Declined(Hint.COLOURS)
        printers = likely_printers([best, *inks[paler]])
        return CorrectedPicture(
            corrected, self._bare.predict(corrected, inks), printers, white, most > WASHED_OUT
        )

    def _has_colourful_pieces(self, corrected: Array) -> bool:
        colourful = (
            mask_above(brightest_channel(corrected) - darkest_channel(corrected), COLOURFUL)
            & self._atlas.watched
        )
        return bool(open_mask(colourful, 1).sum() >= COLOURFUL_MM2)
