"""Taking the room's light and the camera's tones out of a flat picture of photographed art.

Such art has no bare paper and no known patches, so all of it serves as both. A camera that exposes for dark
art burns out the bright parts, in this picture or in the taught one. Both are then cut off at a ceiling.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import WHITE, Array, brightest_channel, disc
from vision.atlas import Atlas
from vision.light import CELL_MM, colour_terms, from_white

STEP_MM = 2
ROUGH_CELLS = 17
"""Things narrower than about half of this are taken for things; wider ones for shade."""
FINE_CELLS, TINT_CELLS = 2.5, 8.0
ROOM_CELLS, LEAST_DEPTH = 14.0, 0.05
"""Shade shallower than this share of the light says nothing about its tint."""
FLOOR = 0.01 * (WHITE / 2) ** 2
"""Where less of the art than this is to be trusted, the light stays as it was."""
ENOUGH_ART, BRIDGE_CELLS = 0.5, 3.5
"""Where less than this share of the usual art shows, the light is that of so many cells around."""
PEDESTAL = 12
"""Added to both sides of a ratio, since the darkest levels are mostly noise."""
LEVELS_PER_LOG = 50
REACHES = (60.0, 35.0, 24.0, 18.0)
"""In each round, a spot this many levels from the model is probably under a piece."""
STEEP = 40
"""Where the art changes by this many levels, focus decides a spot's colour, and it counts for half."""
BURNT, BURNT_ART = 247, 0.96 * WHITE
BURNT_SHARE = 0.01
"""Less than this, burnt out, lowers no ceiling."""
PRIOR_SHARE = 0.002
"""How firmly colours that the art lacks are held to the taught ones, as a share of the art's own weight."""
_CUBE = np.stack(np.meshgrid(*[np.linspace(40, WHITE, 4)] * 3), axis=-1).reshape(-1, 3)


def undone(colours: Array, inks: Array) -> Array:
    """The colours that come out as these, under no ceiling."""
    source, inks = colours.astype(np.float32), np.column_stack([inks[:, :-1], np.full(3, np.inf)])
    for _ in range(8):
        source = np.clip(source + 0.7 * (colours - WHITE - from_white(source, inks)), 0, 255)
    return np.asarray(source)


@dataclass(frozen=True, eq=False)
class Highlights:
    """The evened picture with as much of its highlights as each spot has: shade keeps more than sunshine."""

    even: Array
    inks: Array
    """They have no ceiling of their own."""
    ceilings: Array
    """For each pixel and channel, the level at which it is cut off."""


class Tones:
    def __init__(self, atlas: Atlas) -> None:
        self._shape, self._cells = atlas.shape, (atlas.shape[1] // CELL_MM, atlas.shape[0] // CELL_MM)
        art = cv2.GaussianBlur(atlas.art, (0, 0), 0.4)
        self._art, self._field = self._spots(art).astype(np.float32), self._spots(atlas.field) > 0
        self._terms = colour_terms(self._art)
        steps = self._spots(brightest_channel(cv2.morphologyEx(art, cv2.MORPH_GRADIENT, disc(1))))
        self._calm = (self._field / (1 + (steps / np.float32(STEEP)) ** 2)).astype(np.float32)[..., None]
        self._burnt = (self._art >= BURNT_ART) & self._field[..., None]
        # Beside a burnt spot, the art is a blur with something brighter than it shows.
        self._calm = self._calm * (self._spots(cv2.dilate(atlas.art, disc(1))) < BURNT_ART)
        # Beyond the playing area each cell copies its mirror image, so that an edge is no special case.
        inside = self._in_cells(self._field.astype(np.float32)) > 0.99
        _, nearest = cv2.distanceTransformWithLabels(
            (~inside).astype(np.uint8), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
        )
        edge = np.argwhere(inside)[nearest.astype(int) - 1]
        mirror = np.clip(
            2 * edge - np.indices(inside.shape).transpose(1, 2, 0), 0, np.subtract(inside.shape, 1)
        )
        usable = inside[mirror[..., 0], mirror[..., 1], None]
        self._source = tuple(np.where(usable, mirror, edge).transpose(2, 0, 1))

    def _spots(self, picture: Array) -> Array:
        return picture[: self._cells[1] * CELL_MM : STEP_MM, : self._cells[0] * CELL_MM : STEP_MM]

    def _in_cells(self, spots: Array) -> Array:
        return cv2.resize(spots, self._cells, interpolation=cv2.INTER_AREA)

    def _in_spots(self, cells: Array) -> Array:
        return cv2.resize(cells, self._field.shape[::-1], interpolation=cv2.INTER_LINEAR)

    def corrected(self, flat: Array) -> tuple[Array, Array, float]:
        """The evened picture, its inks, and the paper's usual level before evening."""
        return self.lit(flat)[:3]

    def highlights(self, flat: Array, gain: Array, inks: Array) -> Highlights:
        """Evening out darkens a picture that is too bright, and its contrasts with it. This undoes that."""
        taught = _lowest(self._terms @ inks[:, :-1].T, self._burnt)
        ceilings = np.minimum(gain * np.float32(BURNT), taught)
        lift = max(1.0, WHITE / float(np.median(self._spots(ceilings)[self._field][::16])))
        ceilings = cv2.convertScaleAbs(ceilings, alpha=lift)
        even = cv2.min(cv2.multiply(flat, gain, scale=lift, dtype=cv2.CV_8U), ceilings)
        return Highlights(even, np.column_stack([lift * inks[:, :-1], np.full(3, 255, np.float32)]), ceilings)

    def lit(self, flat: Array) -> tuple[Array, Array, float, Highlights]:
        """What `corrected` gives, under the lowest ceiling of all, and the highlights above that."""
        gain, inks = self.measured(flat)
        paper = WHITE / float(np.median(gain[::8, ::8, 1]))
        return evened(flat, gain, inks), inks, paper, self.highlights(flat, gain, inks)

    def measured(self, flat: Array) -> tuple[Array, Array]:
        """The gain that evens each pixel out, and the inks that the art then has."""
        spots = self._spots(flat).astype(np.float32)
        burnt = (spots >= BURNT) & self._field[..., None]
        usable = self._calm * ~burnt
        usual = np.add(cv2.sumElems(spots * usable)[:3], 1) / np.add(cv2.sumElems(self._art * usable)[:3], 1)
        seen, model = spots / usual.astype(np.float32), self._art
        light, ceiling = _one_tint(self._rough(seen, model)), np.full(3, 255, np.float32)
        for reach in REACHES:
            even = seen / self._in_spots(light)
            weights = usable * _trust(even, model, ceiling, reach)
            inks = self._solved(even, weights)
            model = np.maximum(self._terms @ inks.T, 0)
            if reach == REACHES[0]:  # large areas of one colour passed for light until the inks were known
                light = _one_tint(self._rough(seen, np.minimum(model, _lowest(even, burnt))))
                even = seen / self._in_spots(light)
            ceiling = np.minimum(_lowest(even, burnt), _lowest(model, self._burnt))
            weights = usable * _trust(even, model, ceiling, reach)
            light = _one_tint(self._bridged(light * self._fine(even, model, weights), weights))
        ceiling = np.minimum(_lowest(seen / self._in_spots(light), burnt), _lowest(model, self._burnt))
        width, height = (CELL_MM * count for count in self._cells)
        gain = cv2.resize(1 / (light[self._source] * usual.astype(np.float32)), (width, height))
        gain = cv2.copyMakeBorder(
            gain, 0, self._shape[0] - height, 0, self._shape[1] - width, cv2.BORDER_REPLICATE
        )
        return gain, np.column_stack([inks, ceiling])

    def _rough(self, seen: Array, model: Array) -> Array:
        ratios = np.log((self._in_cells(seen) + PEDESTAL) / (self._in_cells(model) + PEDESTAL))[self._source]
        levels = np.clip(ratios * LEVELS_PER_LOG + 128.5, 0, 255).astype(np.uint8)
        median = cv2.medianBlur(levels, ROUGH_CELLS).astype(np.float32)
        return np.asarray(np.exp((cv2.blur(median, (5, 5)) - 128) / LEVELS_PER_LOG))

    def _fine(self, even: Array, model: Array, weights: Array) -> Array:
        """The light's level may change quickly, but not its tint, or it would follow a piece's colour."""
        top, bottom = (self._in_cells(weights * model * part) for part in (even, model))
        level = _ratio(top.sum(axis=-1), bottom.sum(axis=-1), FINE_CELLS)[..., None]
        return np.asarray(level * _ratio(top, bottom * level, TINT_CELLS))

    def _bridged(self, light: Array, weights: Array) -> Array:
        """Under large pieces no art tells the light, and it is taken from around them."""
        shown = self._in_cells(weights).max(axis=-1)
        near = cv2.GaussianBlur(shown, (0, 0), FINE_CELLS / 2)
        told = np.minimum(near / np.float32(ENOUGH_ART * np.median(near[self._source]) + 1e-6), 1)[..., None]
        weight = (told**2 * shown[..., None] + np.float32(1e-5)).repeat(3, axis=-1)
        top, bottom = (cv2.GaussianBlur(part, (0, 0), BRIDGE_CELLS) for part in (weight * light, weight))
        return np.asarray(told * light + (1 - told) * top / bottom)

    def _solved(self, even: Array, weights: Array) -> Array:
        """The inks that turn the art into this, and leave alone what is far from all its colours."""
        terms, even, weights = (
            each[::2].reshape(-1, each.shape[-1]) for each in (self._terms, even, weights)
        )
        cube, inks = colour_terms(_CUBE).astype(float), []
        for channel in range(3):
            weighted = terms.T * weights[:, channel]
            prior = cube.T * (PRIOR_SHARE * weights[:, channel].sum() + 1) / len(cube)
            inks.append(
                np.linalg.solve(
                    weighted @ terms + prior @ cube, weighted @ even[:, channel] + prior @ _CUBE[:, channel]
                )
            )
        return np.array(inks, np.float32)


def evened(flat: Array, gain: Array, inks: Array) -> Array:
    return np.asarray(np.minimum(cv2.multiply(flat, gain, dtype=cv2.CV_8U), inks[:, -1].astype(np.uint8)))


def _one_tint(light: Array) -> Array:
    """A room has few lamps: their tint changes slowly over the board, or with the depth of a shadow."""
    logs = np.log(light)
    wide = cv2.GaussianBlur(logs, (0, 0), ROOM_CELLS)
    depth = (logs - wide).mean(axis=-1, keepdims=True)
    slopes = ((logs - wide - depth) * depth).mean(axis=(0, 1)) / ((depth * depth).mean() + LEAST_DEPTH**2)
    return np.asarray(np.exp(wide + depth * (1 + slopes)))


def _ratio(top: Array, bottom: Array, blur_cells: float) -> Array:
    top, bottom = (cv2.GaussianBlur(part, (0, 0), blur_cells) + FLOOR for part in (top, bottom))
    return np.asarray(top / bottom)


def _trust(even: Array, model: Array, ceiling: Array, reach: float) -> Array:
    misfit = np.minimum(even, ceiling) - np.minimum(model, ceiling)
    near = 1 / (1 + cv2.transform(misfit * misfit, np.full((1, 3), reach**-2)))
    return np.asarray(near * near * near)[..., None]


def _lowest(levels: Array, burnt: Array) -> Array:
    """For each channel, the level from which it may be burnt out."""
    each = [levels[::2, :, n][burnt[::2, :, n]] for n in range(3)]
    least = BURNT_SHARE * burnt[::2, :, 0].size
    lowest = [np.percentile(values, 10) if len(values) > least else 255 for values in each]
    return np.clip(np.array(lowest, np.float32), 1, 255).round()
