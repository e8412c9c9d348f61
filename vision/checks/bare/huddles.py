"""Seeking one more counter in a team's home that has the counters' own colour.

In a huddle, counters hide one another's rims, and what is left may be no plainer than the camera's grain. But
those that were found show how a rim looks in this light, which makes a matched filter for the next.
"""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from boardside.vision.arrays import Array, Index, brightest_channel, disc, find_percentile, mask_above, window
from boardside.vision.checks.bare.cells import LOGS, enlarge, mask_detections, max_pool, shrink
from boardside.vision.checks.bare.comparison import Comparison
from boardside.vision.checks.bare.ground import ALIKE_MM, Ground
from boardside.vision.checks.bare.relief import SOFTENING_MM, keep_fine, measure_clear, weigh_plainness
from boardside.vision.checks.bare.rim_shapes import RINGS_MM, RimShapes
from boardside.vision.checks.bare.room import measure_spacing
from boardside.vision.pieces.things import STRIDE_MM, Detection, in_cells

OF_OTHER_HOMES = 0.25
"""In the filter, a rim from another home has this weight. One from the same home has 1."""
OF_PLAIN_RING = 0.3
"""The weight of an ideal, drawn ring."""
ENOUGH = (2.8, 3.7)
"""The least and the most that the filter must answer to show a counter. Grain seldom reaches the most."""
OF_USUAL = 0.6
"""Between those, it takes this share of its answer to the counters that were found: if they are faint, so is
one that was missed."""
LEAST_IN_SIGHT = 0.4
"""A rim that is mostly hidden is judged as if this share of it showed."""
HEMMING = 3
"""A gap among this many counters can look like another."""
OWN_RIM, FOOT_MM = 0.9, 2
"""So one that is found there is in doubt, unless the filter would nearly have found it too, this near."""
COLOUR_BLOTS = 1.4
"""A JPEG's noise of colour comes in blots, which sway the filter this much more than grain does."""
GRAZE_MM = 6
"""A counter that comes or goes changes at least this much around its middle."""
STARK = 0.25
"""A patch whose colour is off by this much is a crumb, or else the other signs see it."""


@dataclass(eq=False)
class _Home:
    """A place where counters may be piled, on art of their own colour."""

    part: Index
    """Its pixels, with room for a rim around them."""
    shapes: RimShapes
    middles: Array
    """A mask of its own cells in that part."""
    axes: Array
    """As from `_choose_axes`."""
    rims: Sequence[Array] = ()
    """The rim of each of its counters, in terms of the `shapes`, when it was last looked at."""
    feet: Set[tuple[float, ...]] = frozenset()
    """Those of all that lay in it then."""

    @cached_property
    def box(self) -> Index:
        """The pixels of its `part` on which a counter's middle is sought."""
        pixels = enlarge(self.middles.astype(np.uint8))
        left, top, width, height = cv2.boundingRect(pixels)
        return window(left, top, width, height, FOOT_MM, pixels.shape)

    def holds(self, x: float, y: float) -> bool:
        """Whether this point of its `part` is in the home itself."""
        row, column, (height, width) = int(y // STRIDE_MM), int(x // STRIDE_MM), self.middles.shape
        return 0 <= row < height and 0 <= column < width and bool(self.middles[row, column])

    def update(self, changed: Array, detections: Sequence[Detection]) -> bool:
        """Note what lies in it, and say whether it needs another look.

        It does not if the `changed` cells only graze it, and it holds just what it did.
        """
        (rows, columns), near = self.part, changed[in_cells(self.part)].view(np.uint8)
        if not near[self.middles].any():
            return False
        before, feet = self.feet, (each.foot.tolist() for each in detections)
        self.feet = {(x, y) for x, y in feet if self.holds(x - columns.start, y - rows.start)}
        return self.feet != before or bool(cv2.erode(near, disc(GRAZE_MM / STRIDE_MM))[self.middles].any())


class Huddles:
    """Looks for a missed counter in each such home, and for a gap that was taken for one."""

    def __init__(self, art: Array, ground: Ground, homes: Iterable[tuple[Array, float]]) -> None:
        """Each of the `homes` is a mask of cells, and the radius of the kind that is piled there."""
        self._watched, self._homes = ground.watched, list[_Home]()
        art = shrink(art)
        shapes = {radius: RimShapes(radius) for radius in ground.hiding_places}
        for middles, own_radius in homes:
            for radius, cells in ground.hiding_places.items():
                if abs(radius - own_radius) < ALIKE_MM and cells[middles].any():
                    x, y, width, height = cv2.boundingRect(middles.astype(np.uint8))
                    margin = shapes[radius].reach // STRIDE_MM + 1
                    rows, columns = window(x, y, width, height, margin, cells.shape)
                    part = _in_pixels(rows), _in_pixels(columns)
                    axes = _choose_axes(art[middles])
                    self._homes.append(_Home(part, shapes[radius], middles[rows, columns], axes))
        self.levels = np.zeros(ground.watched.shape, np.float32)
        """For each cell, the signs that the counters are miscounted there. From 1 up, they are enough."""

    def measure(self, pictures: Comparison, detections: Sequence[Detection], changed: Array) -> None:
        """Bring `levels` up to date in the homes that have `changed` cells."""
        homes = [home for home in self._homes if home.update(changed, detections)]
        views = [_HomeView(home, pictures, self._watched, detections) for home in homes]
        for home, view in zip(homes, views, strict=True):
            home.rims = view.measure_rims()
        for home, view in zip(homes, views, strict=True):
            levels = self._seek(home, view)
            for counter in view.list_hemmed_in():
                x, y = counter.foot.round().astype(int).tolist()
                near = window(x, y, 1, 1, FOOT_MM, levels.shape)
                if self._seek(home, view, without=counter)[near].max() < OWN_RIM:
                    levels[near] = 1
            self.levels[in_cells(home.part)][home.middles] = max_pool(levels)[home.middles]

    def _seek(self, home: _Home, view: "_HomeView", without: Detection | None = None) -> Array:
        """For each pixel, the signs of one more counter, if this one had not been found."""
        rims = [rim for counter, rim in zip(view.counters, home.rims, strict=True) if counter is not without]
        expected = self._expect_rim(home, rims)
        usual = float(np.mean([np.vdot(each, expected) for each in rims] or np.inf))
        return view.seek(np.array([*map(home.shapes.draw, expected)]), usual, without)

    def _expect_rim(self, home: _Home, rims: Sequence[Array]) -> Array:
        """How a rim should look in a home, at unit length: a blend of those found, and an ideal ring."""
        others = (each for each in self._homes if each is not home and each.shapes is home.shapes)
        elsewhere = sum(rim for other in others for rim in other.rims)
        rim = sum(rims) + OF_OTHER_HOMES * elsewhere + OF_PLAIN_RING * np.outer((1, 0), home.shapes.ring)
        return np.asarray(rim / np.linalg.norm(rim))


class _HomeView:
    """One home in one picture."""

    def __init__(
        self, home: _Home, pictures: Comparison, watched: Array, detections: Sequence[Detection]
    ) -> None:
        self._home, part = home, home.part
        corrected, background = pictures.corrected[part], pictures.background[part]
        corner = np.array([part[1].start, part[0].start], np.float32)
        self._things = [each.shift(-corner) for each in detections if _may_reach(each, part)]
        self.counters = [each for each in self._things if self._is_own(each)]
        change = cv2.LUT(corrected, LOGS) - cv2.LUT(background, LOGS)
        self._changes = cv2.split(cv2.GaussianBlur(cv2.transform(change, home.axes), (3, 3), SOFTENING_MM))
        others = mask_detections(
            [each for each in self._things if each not in self.counters], home.middles.shape
        )
        taken: Array = pictures.covered[part] | enlarge(others) | _find_stark_patches(change)
        in_sight = enlarge(watched[in_cells(part)])
        self._weights = weigh_plainness(background, in_sight) * (1 - cv2.dilate(taken, disc(2)))
        self._fine = [keep_fine(each, self._weights) for each in self._changes]
        lightness, colour = (measure_clear(each, in_sight) for each in self._fine)
        self._clear = lightness, COLOUR_BLOTS * colour

    def _is_own(self, thing: Detection) -> bool:
        """Whether it is one of the counters that are piled here."""
        is_alike = abs(thing.radius_mm - self._home.shapes.radius_mm) < 2
        return is_alike and not thing.under and self._home.holds(*thing.foot.tolist())

    def measure_rims(self) -> list[Array]:
        reliefs, shapes = np.clip(np.divide(self._fine, self._clear), -1, 1), self._home.shapes
        return [
            np.array([shapes.measure(each, counter.foot) for each in reliefs]) for counter in self.counters
        ]

    def list_hemmed_in(self) -> list[Detection]:
        """The faint counters whose rims could be made of their neighbours'."""
        reach = 2 * self._home.shapes.radius_mm + RINGS_MM[-1]
        return [
            each
            for each in self.counters
            if each.rim is not None
            and sum(each.distance(other) < reach for other in self._things if other is not each) >= HEMMING
        ]

    def seek(self, matched: Array, usual: float, without: Detection | None) -> Array:
        """For each pixel, the signs that one more counter has its middle there.

        `usual` is the filter's answer to the counters that were found.
        """
        radius, free = self._home.shapes.radius_mm, np.ones(self._weights.shape, np.uint8)
        room = free.copy()
        for thing in (each for each in self._things if each is not without):
            if thing in self.counters:
                _clear_disc(free, thing.foot, radius + 0.5)
            _clear_disc(room, thing.foot, measure_spacing(thing, radius))
        weights = self._weights * free
        reliefs = np.clip(np.divide([keep_fine(each, weights) for each in self._changes], self._clear), -1, 1)
        box = self._home.box
        response = sum(_correlate(*each, box) for each in zip(reliefs, matched, strict=True))
        in_sight = _correlate(weights**2, (matched**2).sum(axis=0), box)
        enough = np.clip(OF_USUAL * usual, *ENOUGH) * np.sqrt(np.maximum(in_sight, LEAST_IN_SIGHT))
        levels = np.zeros_like(weights)
        levels[box] = response * room[box] / enough
        return levels


def _choose_axes(art: Array) -> Array:
    """What a rim changes: lightness, by its shadow, and strength of colour, by the counter's side."""
    logs = np.median(LOGS[art], axis=0)
    hue = logs - logs.mean()
    return np.array([np.full(3, 1 / 3), hue / (np.linalg.norm(hue) + 0.05)])


def _correlate(picture: Array, kernel: Array, box: Index) -> Array:
    """The correlation with the kernel's middle on each pixel of the box."""
    (rows, columns), reach = box, len(kernel) // 2
    padded = cv2.copyMakeBorder(picture, reach, reach, reach, reach, cv2.BORDER_CONSTANT)
    around = padded[rows.start : rows.stop + 2 * reach, columns.start : columns.stop + 2 * reach]
    return cv2.matchTemplate(around, kernel, cv2.TM_CCORR)


def _may_reach(thing: Detection, part: Index) -> bool:
    (rows, columns), (x, y), reach = part, thing.foot.tolist(), thing.radius_mm + thing.height_mm
    return bool(
        columns.start - reach < x < columns.stop + reach and rows.start - reach < y < rows.stop + reach
    )


def _find_stark_patches(change: Array) -> Array:
    """A mask of the patches, thicker than a rim, whose colour has changed far more than the rest, with
    room for their shadows."""
    usual = [find_percentile(channel[::3, ::3].ravel(), 50) for channel in change.transpose(2, 0, 1)]
    off = brightest_channel(cv2.absdiff(change, np.array([*usual, 0.0])))
    return cv2.dilate(cv2.erode(mask_above(off, STARK), np.ones((3, 3), np.uint8)), disc(3))


def _clear_disc(mask: Array, middle: Array, radius: float) -> None:
    cv2.circle(mask, (16 * middle).round().astype(int).tolist(), int(16 * radius), (0,), -1, shift=4)


def _in_pixels(cells: slice) -> slice:
    return slice(cells.start * STRIDE_MM, cells.stop * STRIDE_MM)
