"""Taking the room's light and the camera's tones out of a flat picture of photographed art.

Such art has no bare paper and no known patches, so all of it serves as both.
"""

import cv2
import numpy as np

from vision.arrays import WHITE, Array
from vision.atlas import Atlas
from vision.light import CELL_MM, colour_terms, from_white

ROUGH_CELLS = 17
"""Things narrower than about half of this are taken for things; wider ones for shade."""
FINE_CELLS = 2.5
PEDESTAL = 12
"""Added to both sides of a ratio, since the darkest levels are mostly noise."""
LEVELS_PER_LOG = 50
REACHES = (45.0, 22.0, 14.0)
"""In each round, a cell this many levels from the model is probably under a piece."""
PRIOR_CELLS = 0.15
"""Each colour of `_CUBE` holds the tones to the taught ones as firmly as this many cells."""
_CUBE = np.stack(np.meshgrid(*[np.linspace(30, WHITE, 4)] * 3), axis=-1).reshape(-1, 3)


def _solved(terms: Array, target: Array, weights: Array) -> Array:
    """The inks that turn these colours into others, and leave alone what is far from them all."""
    terms = np.vstack([terms, colour_terms(_CUBE)]).astype(float)
    weighted = terms.T * np.append(weights, np.full(len(_CUBE), PRIOR_CELLS))
    return np.asarray(np.linalg.solve(weighted @ terms, weighted @ np.vstack([target, _CUBE])).T)


def undone(colours: Array, inks: Array) -> Array:
    """The colours that come out as these."""
    source = colours.astype(np.float32)
    for _ in range(8):
        source = np.clip(source + 0.7 * (colours - WHITE - from_white(source, inks)), 0, 255)
    return np.asarray(source)


def _cells(picture: Array) -> Array:
    size = picture.shape[1] // CELL_MM, picture.shape[0] // CELL_MM
    whole = picture[: size[1] * CELL_MM, : size[0] * CELL_MM]
    return cv2.resize(whole, size, interpolation=cv2.INTER_AREA)


class Tones:
    def __init__(self, atlas: Atlas) -> None:
        self._shape = atlas.shape
        self._art = _cells(atlas.art).astype(np.float32)
        self._terms = _cells(colour_terms(cv2.GaussianBlur(atlas.art, (0, 0), 0.6)))
        self._inside = _cells(atlas.field.astype(np.float32)) > 0.99
        # Beyond the playing area each cell copies its mirror image, so that an edge is no special case.
        _, nearest = cv2.distanceTransformWithLabels(
            (~self._inside).astype(np.uint8), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
        )
        edge = np.argwhere(self._inside)[nearest - 1]
        mirror = np.clip(
            2 * edge - np.indices(nearest.shape).transpose(1, 2, 0), 0, np.subtract(nearest.shape, 1)
        )
        usable = self._inside[mirror[..., 0], mirror[..., 1], None]
        self._source = tuple(np.where(usable, mirror, edge).transpose(2, 0, 1))

    def corrected(self, flat: Array) -> tuple[Array, Array, float]:
        """The evened picture, its inks, and the paper's usual level before evening."""
        gain, inks = self.measured(flat)
        paper = WHITE / float(np.median(gain[::8, ::8, 1]))
        return cv2.multiply(flat, gain, dtype=cv2.CV_8U), inks, paper

    def measured(self, flat: Array) -> tuple[Array, Array]:
        """The gain that evens each pixel out, and the inks that the art then has."""
        seen, inside = _cells(flat).astype(np.float32), self._inside
        usual = (seen[inside].mean(axis=0) + 1) / (self._art[inside].mean(axis=0) + 1)
        seen, model = seen / usual, self._art
        light = self._rough(seen, model)
        for reach in REACHES:
            even = seen / light
            terms, weights = self._terms[inside], _trust(even - model, reach)[inside]
            inks = _solved(terms, even[inside], weights)
            model = np.maximum(self._terms @ inks.T.astype(np.float32), 0)
            light = self._rough(seen, model) if reach == REACHES[0] else light
            light = light * self._fine(seen / light, model, reach)
        size = light.shape[1] * CELL_MM, light.shape[0] * CELL_MM
        gain = cv2.resize(1 / (light[self._source] * usual), size, interpolation=cv2.INTER_LINEAR)
        below, right = self._shape[0] - size[1], self._shape[1] - size[0]
        return cv2.copyMakeBorder(gain, 0, below, 0, right, cv2.BORDER_REPLICATE), inks

    def _rough(self, seen: Array, model: Array) -> Array:
        ratios = np.log((seen + PEDESTAL) / (model + PEDESTAL))[self._source]
        levels = np.clip(ratios * LEVELS_PER_LOG + 128.5, 0, 255).astype(np.uint8)
        median = cv2.medianBlur(levels, ROUGH_CELLS).astype(np.float32)
        return np.asarray(np.exp((cv2.blur(median, (5, 5)) - 128) / LEVELS_PER_LOG))

    def _fine(self, even: Array, model: Array, reach: float) -> Array:
        weights = (_trust(even - model, reach) * self._inside)[..., None] * model
        floor = 0.02 * (WHITE / 2) ** 2
        top, bottom = (cv2.GaussianBlur(weights * part, (0, 0), FINE_CELLS) + floor for part in (even, model))
        return np.asarray(top / bottom)


def _trust(misfit: Array, reach: float) -> Array:
    return np.asarray(1 / (1 + (misfit * misfit).sum(axis=-1) / np.float32(reach**2)) ** 3)
