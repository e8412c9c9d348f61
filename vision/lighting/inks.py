"""What a printer and a camera make of a kit's colours.

Inks are a matrix that maps a colour's distance from white in the drawing to its distance in the picture.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from boardside.vision.arrays import WHITE, Array, sample_at
from boardside.vision.geometry.atlas import Atlas

PLAIN_PRINT = 0.8 * np.eye(3) + 0.04
"""The inks of a printer of which nothing is known."""
VIVID_PRINT = 1.1 * np.eye(3) - 0.06
"""Those of a glossy print, or of a camera that heightens colours."""
WEAKEST_INKS = np.array([0.75, 0.6, 0.55])
"""The singular values of a dull print's inks, measured in the photobooth."""
BLANK_FLAG = 0.06
"""A flag that differs from the paper beside it by less than this share is covered."""
FEWEST_FLAGS = 4
"""A sheet's inks are known if this many of its flags fit them."""
FLAG_MISFIT = 0.2
"""A flag fits if it is within this share of its own ink."""
ONE_LOW, TWO_LOW = (0.3, 0.55, 0.75, 0.95), 0.45
"""The shares of an ink that are missing when one cartridge is running out, or two are."""
_MISSING = [np.zeros(3), *(low * ink for low in ONE_LOW for ink in np.eye(3)), *(TWO_LOW * (1 - np.eye(3)))]
_RUNNING_OUT = [
    full @ np.column_stack([np.diag(1 - low), low]) for full in (PLAIN_PRINT, VIVID_PRINT) for low in _MISSING
]


def apply_inks(picture: Array, inks: Array) -> Array:
    """Recolour a picture as these inks would print it."""
    return cv2.transform(picture, np.column_stack([inks, WHITE * (1 - inks.sum(axis=1))]))


def ink_terms(colours: Array) -> Array:
    """Each channel's distance from white, and that of the lightest, which is the colour's black ink."""
    lightest = np.maximum(np.maximum(colours[..., :1], colours[..., 1:2]), colours[..., 2:])
    return np.concatenate([colours, lightest], axis=-1, dtype=np.float32) - WHITE


def likely_printers(known: Sequence[Array]) -> Array:
    """The inks that pieces may have, as matrices over the `ink_terms`.

    They are the `known` ones, and those of a plain or a vivid printer with any of its cartridges running out.
    """
    return np.array([*(np.column_stack([inks, np.zeros(3)]) for inks in known), *_RUNNING_OUT], np.float32)


def find_colour_stretch(inks: Array) -> tuple[Array, float]:
    """The matrix that stretches these inks to the `WEAKEST_INKS`, and its largest stretch.

    A camera loses all hues alike. One weak hue is the printer's, and is left: the pieces may not share it.
    """
    turn, strengths, _ = np.linalg.svd(inks)
    stretches = np.maximum(WEAKEST_INKS / np.maximum(strengths[[0, 1, 1]], 1e-3), 1)
    return turn * stretches @ turn.T, float(stretches.max())


class Flags:
    """The flags in a kit's margins, which show each sheet's inks."""

    def __init__(self, atlas: Atlas) -> None:
        spots = np.reshape([(patch.colour, patch.paper) for patch in atlas.appearance.patches], (-1, 2, 1, 2))
        around = np.stack(np.meshgrid(*[(-1.2, 0, 1.2)] * 2), axis=-1).reshape(-1, 2)
        self._points = atlas.pixels_of(spots) + around
        self._on_sheet = atlas.sheets_of(spots[:, 0, 0]) == np.arange(len(atlas.tiles))[:, None]
        self._wanted = self._measure_ink(atlas.art)

    def _measure_ink(self, picture: Array) -> Array:
        """For each flag, the share of each channel that its ink absorbs."""
        if not len(self._points):
            return np.zeros((0, 3))
        colour, paper = sample_at(picture, self._points).mean(axis=2).transpose(1, 0, 2)
        return np.asarray(1 - colour / np.maximum(paper, 1))

    def inks(self, flat: Array) -> tuple[Array, Array]:
        """Each sheet's inks, and whether its own flags showed them. If not, it has the others' mean."""
        wanted, seen = self._wanted, self._measure_ink(flat)
        lengths = np.linalg.norm(seen, axis=1)
        showing = self._on_sheet & (lengths > BLANK_FLAG) & (seen.sum(axis=1) > 0)
        weights = showing.astype(float)
        for reach in (0.4, 0.2, 0.12, 0.12):
            weighted = wanted.T * weights[:, None]
            inks = np.linalg.solve(
                weighted @ wanted + 0.003 * np.eye(3), weighted @ seen + 0.003 * PLAIN_PRINT
            )
            misfit = np.linalg.norm(seen - wanted @ inks, axis=-1) / np.maximum(lengths, BLANK_FLAG)
            weights = showing / (1 + (misfit / reach) ** 2)
        inks, known = inks.transpose(0, 2, 1), (showing & (misfit < FLAG_MISFIT)).sum(axis=1) >= FEWEST_FLAGS
        inks[~known] = inks[known].mean(axis=0) if known.any() else PLAIN_PRINT
        return inks, known
