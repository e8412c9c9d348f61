"""Taking the room's light and the printer's inks out of a flat picture."""

import cv2
import numpy as np

from vision.arrays import WHITE, Array, above, brightest_channel, sampled
from vision.geometry.atlas import Atlas

CELL_MM = 4
LARGEST_HUDDLE_CELLS = 13
"""Dark things narrower than this are taken for things; wider ones for shade."""
LEVELS_PER_LOG = 40
SAME_LIGHT_LOG = 0.09
PATCH_LIKENESS = 0.75
"""A patch is taken as uncovered if its ink correlates this well with the art's."""
BLANK_PATCH = 0.06
"""A patch that differs from the paper beside it by less than this share is noise."""
PLAIN_PRINT = 0.8 * np.eye(3) + 0.04
"""The inks of a printer of which nothing is known."""
WEAKEST_INKS = np.array([0.75, 0.6, 0.55])
"""The singular values of a dull print's inks, measured in the photobooth. Every later threshold assumes no
less."""


def colour_terms(colours: Array) -> Array:
    """1, the three channels and their six products, with `WHITE` as 1."""
    blue, green, red = np.moveaxis(colours.astype(np.float32) / WHITE, -1, 0)
    products = blue * blue, green * green, red * red, blue * green, green * red, red * blue
    return np.stack([np.ones_like(blue), blue, green, red, *products], axis=-1)


def from_white(colours: Array, inks: Array) -> Array:
    """How far from white these colours come out.

    Three columns of `inks` map a printer's distances from white. For a photograph there is one for each of
    the `colour_terms`, and a last one with the ceiling.
    """
    if inks.shape[1] == 3:
        return np.asarray((colours - WHITE) @ inks.T.astype(colours.dtype))
    return np.asarray(np.minimum(colour_terms(colours) @ inks[:, :-1].T, inks[:, -1]) - WHITE)


def printed(picture: Array, inks: Array) -> Array:
    """The colours that a printer and a camera make of these."""
    if inks.shape[1] != 3:
        return np.asarray(np.clip(from_white(picture, inks) + (WHITE + 0.5), 0, 255), dtype=np.uint8)
    return cv2.transform(picture, np.column_stack([inks, WHITE * (1 - inks.sum(axis=1))]))


def restored(even: Array, inks: Array) -> tuple[Array, Array, float]:
    """The picture and its inks with any lost contrast and colour stretched back, and the largest stretch."""
    turn, strengths, _ = np.linalg.svd(inks)
    stretches = np.maximum(WEAKEST_INKS / np.maximum(strengths, 1e-3), 1)
    if stretches.max() == 1:
        return even, inks, 1
    stretch = turn * stretches @ turn.T
    return printed(even, stretch), stretch @ inks, float(stretches.max())


class Lighting:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        left, top, width, height = atlas.play_box
        xs, ys = (
            np.arange(start + CELL_MM / 2, start + size, CELL_MM)
            for start, size in ((left, width), (top, height))
        )
        self._cells = atlas.pixels_of(np.stack(np.meshgrid(xs, ys), axis=-1)).astype(np.float32)
        self._art_cells = self._in_cells(atlas.art)
        # For each coarse pixel of the atlas, its cell of the playing area, or the nearest one.
        whole = np.empty((*atlas.shape, 2), np.float32)
        for tile in atlas.tiles:
            rows, columns = np.mgrid[tile.index]
            whole[tile.index] = (
                np.stack([columns, rows], axis=-1) - tile.shift - (left, top)
            ) / CELL_MM - 0.5
        self._spread = cv2.resize(whole, None, fx=1 / CELL_MM, fy=1 / CELL_MM, interpolation=cv2.INTER_LINEAR)

        spots = np.array([(patch.colour, patch.paper) for patch in atlas.appearance.patches]).reshape(
            -1, 2, 1, 2
        )
        around = np.stack(np.meshgrid(*[(-1.2, 0, 1.2)] * 2), axis=-1).reshape(-1, 2)
        self._patches = atlas.pixels_of(spots) + around
        self._patch_inks = self._inks_of(atlas.art) if len(spots) else np.zeros((0, 3))

    def _in_cells(self, picture: Array) -> Array:
        return sampled(cv2.blur(picture, (CELL_MM + 1, CELL_MM + 1)), self._cells)

    def _inks_of(self, picture: Array) -> Array:
        colour, paper = sampled(picture, self._patches).mean(axis=2).transpose(1, 0, 2)
        return np.asarray(1 - colour / np.maximum(paper, 1))

    def corrected(self, flat: Array) -> tuple[Array, Array, float]:
        """The evened picture, its inks, and the paper's usual level before evening."""
        inks = self.inks(flat)
        even, paper = self.evened(flat, inks)
        return even, inks, paper

    def inks(self, flat: Array) -> Array:
        """What this printer, seen by this camera, makes of the art's colours."""
        if not len(self._patch_inks):
            return PLAIN_PRINT
        wanted, seen = self._patch_inks, self._inks_of(flat)
        lengths = np.linalg.norm(seen, axis=1) + 1e-6
        likeness = (wanted * seen).sum(axis=1) / lengths / np.linalg.norm(wanted, axis=1)
        # However pale the picture is, its patches are judged beside one another. A covered one is blank.
        strengths = (lengths / np.linalg.norm(wanted, axis=1))[(likeness > 0.5) & (lengths > BLANK_PATCH)]
        strength = min(1.0, float(np.median(strengths)) / WEAKEST_INKS[1]) if len(strengths) > 2 else 1.0
        weights = (lengths > 0.25 * strength) * np.where(likeness > PATCH_LIKENESS, 1.0, strength < 1)
        inks = prior = PLAIN_PRINT * strength
        for reach in (0.25, 0.12, 0.08):
            misfit = ((seen - wanted @ inks.T) ** 2).sum(axis=1)
            weighted = wanted.T * weights / (1 + misfit / (reach * strength) ** 2)
            inks = np.linalg.solve(weighted @ wanted + 0.1 * np.eye(3), weighted @ seen + 0.1 * prior.T).T
        return inks

    def evened(self, flat: Array, inks: Array) -> tuple[Array, float]:
        """The picture with its paper at `WHITE` everywhere, and the paper's usual level before that."""
        cells, art = (
            self._in_cells(flat).astype(np.float32),
            printed(self._art_cells, inks).astype(np.float32),
        )
        light = cv2.log((cells + 0.5) * WHITE / (art + 0.5))
        levels = cv2.convertScaleAbs(np.maximum(light, 0), alpha=LEVELS_PER_LOG)
        reach = LARGEST_HUDDLE_CELLS
        lifted = cv2.morphologyEx(
            cv2.blur(levels, (2, 2)), cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8)
        )
        rough = cv2.medianBlur(lifted, reach).astype(np.float32) / LEVELS_PER_LOG
        # Closing lands a little above the paper. Cells near it are bare board, and they give the true light.
        offset = light - rough
        bare = 1 - above(brightest_channel(cv2.absdiff(offset, (-0.03,) * 3 + (0,))), SAME_LIGHT_LOG)  # type: ignore[call-overload]
        weight = cv2.merge([bare.astype(np.float32)] * 3)
        total, support = (cv2.GaussianBlur(part, (11, 11), 2.0) for part in (offset * weight, weight))
        paper = cv2.exp(rough + (total - 0.003) / (support + 0.1))
        gain = cv2.remap(WHITE / paper, self._spread, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        gain = cv2.resize(gain, self._atlas.shape[::-1], interpolation=cv2.INTER_LINEAR)
        return cv2.multiply(flat, gain, dtype=cv2.CV_8U), float(np.median(paper[::4, ::4, 1]))
