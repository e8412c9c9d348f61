"""Finding things on a photographed board, whatever they are, by comparing it with its empty picture.

A small convolutional network does it, which `benchmarks.detector.train` trains on generated pictures. For
each cell of `STRIDE_MM` it gives a class, the density of feet, and the foot and size of the thing that shows
there.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, permutations
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Index, brightest_channel, disc
from vision.pieces.windows import Window, is_within

WEIGHTS = Path(__file__).with_suffix(".onnx")
INPUTS, OUTPUTS = 10, 10
CHANGE, UNKNOWN, LEAN = 6, 7, slice(8, 10)
STRIDE_MM, MULTIPLE_MM = 2, 16
BOARD, TOP, UNDER, COVER = range(4)
"""The classes: bare board, a thing, a thing on which another lies, and a hand or the like."""
CLASSES, FEET, OFFSET, LOG_RADIUS, LOG_HEIGHT = slice(0, 4), slice(4, 6), slice(6, 8), 8, 9
FOOT_SIGMA_MM, OFFSET_MM, USUAL_RADIUS_MM, USUAL_HEIGHT_MM = 2.2, 8.0, 10.0, 6.0
"""The scales of those outputs, as they were trained."""
FOOT_REACH_MM = 7
"""Density this near a peak is that foot's. It is three sigmas."""
FAINTEST = 0.12
"""A peak with less than this share of a foot is passed over. By trial."""
EVEN_MASS, MASS_PER_LOG_ODDS = 0.35, 0.06
"""A thing of this mass is as likely there as not, and each such step more adds 1 to its log odds. By
trial."""
FAINT_EVEN_MASS, FAINT_MASS_PER_LOG_ODDS, MOST_FROM_FAINT_MASS = 0.68, 0.08, 2.6
EVEN_RIM, RIM_PER_LOG_ODDS, MOST_FROM_RIM = 0.5, 0.056, 2.0
"""The same for a counter on its own ink, which the network can see in mere grain, so that its rim counts too.
Neither alone makes it sure: the gap in a huddle has the rims of all around it. By trial."""
STANDING_MM = 9.0
"""Anything taller stands, and hides more than its foot."""
WHOLE, TWO = 0.8, 1.45
"""A foot of less mass than the first may be a part of another thing. More than the second is two feet."""
FAINT = 6
"""A thing that differs from its ground by fewer levels than this is lost in the camera's noise."""
HUDDLE_MM, RIM_MM, MOST_LOOKS = 64, 8, 6
"""A second look takes in a square of the first size, and is believed but for its rim."""
MOST_AT_ONCE_MM2, BAND_OVERLAP_MM = 150_000, 48
"""The network takes 200 bytes for each square millimetre that it is given."""
_LEVELS, _ROOTS = (
    (np.arange(256, dtype=np.float32) - 120) / 60,
    np.sqrt(np.arange(256, dtype=np.float32) / 16),
)
_AROUND = (np.argwhere(disc(2.5)) - 2).astype(np.float32) * STRIDE_MM


@dataclass(frozen=True, eq=False)
class Thing:
    foot: Array
    mass: float
    """How many feet the density around it adds up to."""
    under: bool
    radius_mm: float
    """Of a circle with the area of its foot."""
    height_mm: float
    cells: Array
    """The middles of the cells that show it, in pixels."""
    rim: float | None = None
    """For a counter on its own ink, how plainly its rim shows."""

    @property
    def presence(self) -> float:
        """The probability that it is there."""
        log_odds = (self.mass - EVEN_MASS) / MASS_PER_LOG_ODDS
        if self.rim is not None:
            by_mass = min((self.mass - FAINT_EVEN_MASS) / FAINT_MASS_PER_LOG_ODDS, MOST_FROM_FAINT_MASS)
            log_odds = by_mass + min((self.rim - EVEN_RIM) / RIM_PER_LOG_ODDS, MOST_FROM_RIM)
        return 1 / (1 + math.exp(-log_odds))

    @property
    def standing(self) -> bool:
        return self.height_mm > STANDING_MM

    def shift(self, by: Array) -> "Thing":
        return replace(self, foot=self.foot + by, cells=self.cells + by)

    def distance(self, other: "Thing") -> float:
        return math.dist(self.foot.tolist(), other.foot.tolist())

    def touches(self, other: "Thing") -> bool:
        if self.distance(other) > 2 * (self.radius_mm + other.radius_mm):
            return False
        gap = STRIDE_MM * (4 if self.standing or other.standing else 2)  # a neck may not show
        return bool(_nearest(self.cells, other.cells)[1].min() < gap)

    def joined(self, other: "Thing", below: Array) -> "Thing":
        """The one thing of which these two may be parts. A head leans away from `below` the camera."""
        near, far = both = sorted((self, other), key=lambda part: float(np.hypot(*(part.foot - below))))
        lean = np.hypot(*(far.foot - below)) - np.hypot(*(near.foot - below))
        head = np.exp(-lean / STRIDE_MM) if near.standing or far.standing else 1
        foot = np.average([near.foot, far.foot], axis=0, weights=[near.mass**2, head * far.mass**2])
        sizes = [(part.radius_mm, part.height_mm) for part in both]
        radius, height = np.average(sizes, axis=0, weights=[len(part.cells) for part in both]).tolist()
        mass, cells = min(1, near.mass + far.mass), np.vstack([near.cells, far.cells])
        return Thing(foot.astype(np.float32), mass, near.under and far.under, radius, height, cells)


@dataclass(frozen=True, eq=False)
class Detection:
    """The maps have a value for each cell."""

    things: list[Thing]
    bare: Array
    """The probability of bare board."""
    covered: Array
    """The probability of a hand or the like."""
    footless: Array
    """The cells of a thing that has no foot."""
    outputs: Array
    """The network's own."""


def in_cells(index: Index) -> Index:
    """The cells of these pixels."""
    rows, columns = (slice(span.start // STRIDE_MM, span.stop // STRIDE_MM) for span in index)
    return rows, columns


def features(even: Array, expected: Array, known: Array, lean: Array) -> Array:
    """The network's input. `lean` is how far a thing seems to shift for each millimetre of its height."""
    planes = np.empty((INPUTS, *known.shape), np.float32)
    change = cv2.subtract(even, expected, mask=known, dtype=cv2.CV_16S)
    for channel, (seen, changed) in enumerate(zip(cv2.split(even), cv2.split(change), strict=True)):
        cv2.LUT(seen, _LEVELS, planes[channel])
        np.multiply(changed, np.float32(1 / 40), out=planes[3 + channel])
    cv2.LUT(brightest_channel(cv2.convertScaleAbs(change)), _ROOTS, planes[CHANGE])
    planes[UNKNOWN] = 1 - known
    planes[LEAN] = 2 * lean
    return planes


def _load_network() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.frombuffer(WEIGHTS.read_bytes(), np.uint8))


class Detector:
    """For one thread at a time."""

    # A network is slow to change its input's size, so each size has its own.
    @cached_property
    def _window(self) -> cv2.dnn.Net:
        return _load_network()

    @cached_property
    def _part(self) -> cv2.dnn.Net:
        return _load_network()

    def detect(self, planes: Array) -> Detection:
        """`planes` are `features`, whose sides are multiples of `MULTIPLE_MM`."""
        return self._settle(planes, self._run_in_bands(planes), [Window.of_all(planes.shape[1:])])

    def detect_changes(self, planes: Array, earlier: Detection, windows: Sequence[Window]) -> Detection:
        """Outside the cores of these windows, all is as it was."""
        if not windows:
            return earlier
        maps = earlier.outputs.copy()
        for window in windows:
            self._window.setInput(np.ascontiguousarray(planes[None, :, *window.whole]))
            maps[:, *in_cells(window.core)] = self._window.forward()[0, :, *in_cells(window.core_within)]
        return self._settle(planes, maps, windows)

    def _settle(self, planes: Array, maps: Array, windows: Sequence[Window]) -> Detection:
        first = decoded(maps)
        feet = np.array([thing.foot for thing in first.things]).reshape(-1, 2)
        fresh = np.any([is_within(feet, window.core) for window in windows], axis=0)
        unsure = _unsure(list(compress(first.things, fresh)), planes)
        for middle in unsure:
            self._look_again(planes, maps, middle)
        return decoded(maps) if unsure else first

    def _run_in_bands(self, planes: Array) -> Array:
        """A large board is taken in overlapping bands of one size, each of which answers for its middle."""
        _, height, width = planes.shape
        count = math.ceil(height * width / MOST_AT_ONCE_MM2)
        own = math.ceil(height / count / MULTIPLE_MM) * MULTIPLE_MM
        band = min(height, own + min(count - 1, 2) * BAND_OVERLAP_MM)
        maps = np.empty((OUTPUTS, height // STRIDE_MM, width // STRIDE_MM), np.float32)
        network = _load_network()  # it is not kept, since play needs only windows, and its memory is large
        for start in range(0, height, own):
            top = min(max(0, start - BAND_OVERLAP_MM), height - band)
            network.setInput(np.ascontiguousarray(planes[None, :, top : top + band]))
            rows = network.forward()[0, :, (start - top) // STRIDE_MM :][:, : own // STRIDE_MM]
            maps[:, start // STRIDE_MM :][:, : own // STRIDE_MM] = rows
        return maps

    def _look_again(self, planes: Array, maps: Array, middle: Array) -> None:
        """Average the maps around here with those of the picture turned round, which errs in other ways."""
        size = np.minimum(HUDDLE_MM, planes.shape[1:])
        start = np.clip(middle[::-1] - size / 2, 0, planes.shape[1:] - size).astype(int) // STRIDE_MM
        (top, left), (bottom, right) = start * STRIDE_MM, start * STRIDE_MM + size
        turned = planes[:, top:bottom, left:right][:, ::-1, ::-1].copy()
        turned[LEAN] *= -1
        self._part.setInput(turned[None])
        rim = RIM_MM // STRIDE_MM
        again = self._part.forward()[0, :, ::-1, ::-1][:, rim:-rim, rim:-rim]
        again[OFFSET] *= -1
        own = maps[:, start[0] + rim :, start[1] + rim :][:, : again.shape[1], : again.shape[2]]
        density = (_sigmoid(own[FEET]) + _sigmoid(again[FEET])) / 2
        own[:] = (own + again) / 2
        own[FEET] = np.log(density) - np.log1p(1e-6 - density)


def _unsure(things: list[Thing], planes: Array) -> list[Array]:
    """Where a second look is worth its time: at half a foot, and at a huddle of the ground's own colour.

    Such counters show only by their shadows, which they hide from one another.
    """
    things = [thing for thing in things if _at(planes[UNKNOWN], thing) < 0.5]
    faint = [thing for thing in things if not thing.standing and _at(planes[CHANGE], thing) < _ROOTS[FAINT]]
    feet = [thing.foot for thing in things if thing.mass < WHOLE]
    feet += [one.foot for one, other in permutations(faint, 2) if one.touches(other)]
    middles: list[Array] = []
    while feet and len(middles) < MOST_LOOKS:
        near = np.abs(np.subtract(feet, feet[0])).max(axis=1) < HUDDLE_MM / 2 - RIM_MM
        middles.append(np.mean(np.array(feet)[near], axis=0))
        feet = list(compress(feet, ~near))
    return middles


def _at(plane: Array, thing: Thing) -> float:
    return float(cv2.getRectSubPix(plane, (5, 5), thing.foot.tolist()).mean())


def _sigmoid(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.maximum(logits, -30))))


def decoded(maps: Array) -> Detection:
    classes = np.exp(np.clip(maps[CLASSES], -40, 40))
    classes /= classes.sum(axis=0)
    rows, columns = np.nonzero(classes[TOP] + classes[UNDER] > 0.5)
    cells = _middles(rows, columns)
    offsets = maps[OFFSET][:, rows, columns].T * OFFSET_MM
    radii = USUAL_RADIUS_MM * np.exp(maps[LOG_RADIUS, rows, columns])
    heights = USUAL_HEIGHT_MM * np.expm1(maps[LOG_HEIGHT, rows, columns])
    lower = classes[UNDER, rows, columns] > classes[TOP, rows, columns]
    things, footless = [], np.zeros(classes.shape[1:], np.uint8)
    for under, logits in zip((False, True), maps[FEET], strict=True):
        feet, masses = _feet(_sigmoid(logits))
        voters = np.flatnonzero(lower == under)
        # Each cell votes for a foot, and belongs to the nearest one that is within its own thing.
        votes = cells[voters] + offsets[voters]
        owners, misses = _nearest(votes, feet)
        owners[misses > np.maximum(FOOT_REACH_MM, radii[voters] / 2)] = -1
        # A tall figure's head is too far from its foot to see it. It votes for the body, and follows that.
        heads = np.flatnonzero((owners < 0) & (heights[voters] > STANDING_MM))
        if len(heads):
            owners[heads] = owners[_nearest(votes[heads], cells[voters])[0]]
        if not under:
            footless[rows[voters], columns[voters]] = owners < 0
        for number, (foot, mass) in enumerate(zip(feet, masses, strict=True)):
            if len(own := voters[owners == number]):
                radius, height = float(radii[own].mean()), max(0.0, float(heights[own].mean()))
                things.append(Thing(foot, float(mass), under, radius, height, cells[own]))
            elif not under:  # a foot with no body is still a reason for doubt
                things.append(Thing(foot, float(mass), under, FOOT_REACH_MM, 0, foot + _AROUND))
    return Detection(things, classes[BOARD], classes[COVER], footless, maps)


def _middles(rows: Array, columns: Array) -> Array:
    return np.stack([columns, rows], axis=-1).astype(np.float32) * STRIDE_MM + (STRIDE_MM - 1) / 2


def _nearest(points: Array, feet: Array) -> tuple[Array, Array]:
    """For each point, a foot's number and its distance."""
    if not len(feet):
        return np.zeros(len(points), int), np.full(len(points), np.inf)
    squares = points @ (-2 * feet.T)
    squares += (feet * feet).sum(axis=1)  # less each point's own square, which changes no order
    nearest = squares.argmin(axis=1)
    return nearest, np.hypot(*(points - feet.take(nearest, axis=0)).T)


def _feet(density: Array) -> tuple[Array, Array]:
    """The peaks of a density, and the mass of each. Unlike a peak's height, that is no lower for being
    vague."""
    # Of two equal neighbours only one may be a peak, so the blur leans a little to one side.
    kernel = np.array([0.249, 0.5, 0.251], np.float32)
    smooth = cv2.sepFilter2D(density, -1, kernel, kernel)
    peaks = _middles(*np.nonzero((smooth >= cv2.dilate(smooth, np.ones((5, 5)))) & (smooth > FAINTEST / 4)))
    rows, columns = np.nonzero(density > FAINTEST / 20)
    cells = _middles(rows, columns)
    owners, distances = _nearest(cells, peaks)
    shares = (
        density[rows, columns] * (distances < FOOT_REACH_MM) / (2 * np.pi * (FOOT_SIGMA_MM / STRIDE_MM) ** 2)
    )
    masses, xs, ys = (np.bincount(owners, shares * each, len(peaks)) for each in (1, *cells.T))
    kept = masses > FAINTEST
    return (np.stack([xs, ys], axis=-1)[kept] / masses[kept, None]).astype(np.float32), masses[kept]
