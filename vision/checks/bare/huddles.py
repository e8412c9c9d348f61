"""Seeking one more counter in a team's home that has the counters' own colour.

In a huddle, counters hide one another's rims, and what is left may be no plainer than the camera's grain. But
those that were found show how a rim looks in this light, which makes a matched filter for the next.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from boardside.vision.arrays import Array, Index, disc, window
from boardside.vision.checks.bare.cells import mask_detections, max_pool
from boardside.vision.checks.bare.ground import Ground
from boardside.vision.checks.bare.relief import draw_ring, measure_relief, weigh_plainness
from boardside.vision.pieces.things import STRIDE_MM, Detection, in_cells
from boardside.vision.pieces.windows import is_within

INSIDE_MM = 2
"""A rim starts this far inside a counter's edge."""
OUTSIDE_MM = 4
"""Its shadow ends this far outside."""
OF_OTHER_HOMES = 0.25
"""In the filter, a rim from another home has this weight. One from the same home has 1."""
OF_PLAIN_RING = 0.3
"""The weight of an ideal, drawn ring."""
ENOUGH = 3.4
"""The filter's answer that shows a counter. It is nearly five sigmas of the grain."""
USUAL_RIM = 1.2
"""The usual score of a rim. If those that were found score more or less, so would one that was missed."""
PLAINNESS = (0.6, 1.25)
"""`ENOUGH` is scaled to match, within these limits."""
LEAST_IN_SIGHT = 0.4
"""A rim that is mostly hidden is judged as if this share of it showed."""
APART = 0.85
"""Two counters lie at least this share of their radii apart."""


@dataclass(eq=False)
class _Home:
    """A place where counters may be piled, on art of their own colour."""

    part: Index
    """Its pixels, with room for a rim around them."""
    radius_mm: float
    middles: Array
    """A mask of its own cells in that part."""
    rims: Array
    """The sum of the relief around its counters, when it was last looked at."""


class Huddles:
    """Looks for a missed counter in each such home."""

    def __init__(self, ground: Ground, homes: Sequence[Array]) -> None:
        """`homes` are masks of cells."""
        self._watched, self._homes = ground.watched, list[_Home]()
        for radius, cells in ground.hiding_places.items():
            reach = int(radius + OUTSIDE_MM + 1)
            for middles in (home for home in homes if (home & cells).any()):
                x, y, width, height = cv2.boundingRect(middles.astype(np.uint8))
                rows, columns = window(x, y, width, height, reach // STRIDE_MM + 1, cells.shape)
                part = _in_pixels(rows), _in_pixels(columns)
                rims = np.zeros((2 * reach + 1,) * 2, np.float32)
                self._homes.append(_Home(part, radius, middles[rows, columns], rims))
        self.levels = np.zeros(ground.watched.shape, np.float32)
        """For each cell, the signs that an unfound counter lies there. From 1 up, they are enough."""

    def measure(
        self,
        corrected: Array,
        background: Array,
        covered: Array,
        detections: Sequence[Detection],
        changed: Array,
    ) -> None:
        """Bring `levels` up to date in the homes that have any `changed` cell."""
        homes = [home for home in self._homes if changed[in_cells(home.part)][home.middles].any()]
        views = [_HomeView(home, corrected, background, self._watched, detections) for home in homes]
        for home, view in zip(homes, views, strict=True):
            home.rims = view.sum_rims()
        for home, view in zip(homes, views, strict=True):
            levels = max_pool(view.seek(self._make_filter(home), covered[home.part]))
            self.levels[in_cells(home.part)][home.middles] = levels[home.middles]

    def _make_filter(self, home: _Home) -> Array:
        """The matched filter for a home: a weighted sum of the rims that were found, and an ideal ring."""
        others = (each.rims for each in self._homes if each is not home and each.radius_mm == home.radius_mm)
        ring, away = draw_ring(home.radius_mm, len(home.rims) // 2)
        rims = home.rims + OF_OTHER_HOMES * sum(others) + OF_PLAIN_RING * ring
        rims *= (away > home.radius_mm - INSIDE_MM) & (away < home.radius_mm + OUTSIDE_MM)
        return np.asarray(rims / np.linalg.norm(rims), np.float32)


class _HomeView:
    """One home in one picture."""

    def __init__(
        self,
        home: _Home,
        corrected: Array,
        background: Array,
        watched: Array,
        detections: Sequence[Detection],
    ) -> None:
        self._home, part = home, home.part
        corner = np.array([part[1].start, part[0].start], np.float32)
        self._things = [each.shift(-corner) for each in detections if is_within(each.foot, part)]
        in_sight = _enlarge(watched[in_cells(part)])
        self._plain = weigh_plainness(background[part], in_sight)
        self._relief = measure_relief(corrected[part], background[part], in_sight, in_colour=True)
        self._faint = [each for each in self._things if each.rim is not None and self._is_in_home(each)]

    def _is_in_home(self, detection: Detection) -> bool:
        x, y = (detection.foot // STRIDE_MM).astype(int).tolist()
        return bool(self._home.middles[y, x]) and abs(detection.radius_mm - self._home.radius_mm) < INSIDE_MM

    def sum_rims(self) -> Array:
        """Sum the relief around the faint counters that were found here."""
        total = np.zeros_like(self._home.rims)
        for detection in self._faint:
            total += cv2.getRectSubPix(self._relief, total.shape, detection.foot.tolist())
        return total

    def seek(self, matched: Array, covered: Array) -> Array:
        """For each pixel, the signs that one more counter has its middle there."""
        radius, others = self._home.radius_mm, [each for each in self._things if each not in self._faint]
        taken = cv2.dilate(
            cv2.max(covered, _enlarge(mask_detections(others, self._home.middles.shape))), disc(1)
        )
        room = np.ones_like(taken)
        for detection in self._faint:
            _draw_disc(taken, detection.foot, radius, 1)
        for detection in self._things:
            _draw_disc(room, detection.foot, APART * (detection.radius_mm + radius), 0)
        response = cv2.filter2D(self._relief * (1 - taken), -1, matched)
        in_sight = cv2.filter2D(self._plain**2 * (1 - taken), -1, matched**2)
        plainness = np.mean([detection.rim or 0 for detection in self._faint] or USUAL_RIM) / USUAL_RIM
        enough = ENOUGH * np.clip(plainness, *PLAINNESS) * np.sqrt(np.maximum(in_sight, LEAST_IN_SIGHT))
        return np.asarray(response * room / enough, np.float32)


def _draw_disc(mask: Array, middle: Array, radius: float, value: int) -> None:
    cv2.circle(mask, (16 * middle).round().astype(int).tolist(), int(16 * radius), (value,), -1, shift=4)


def _in_pixels(cells: slice) -> slice:
    return slice(cells.start * STRIDE_MM, cells.stop * STRIDE_MM)


def _enlarge(cells: Array) -> Array:
    return cv2.resize(cells, None, fx=STRIDE_MM, fy=STRIDE_MM, interpolation=cv2.INTER_NEAREST)
