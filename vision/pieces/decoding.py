"""From the maps that the detector's network gives to the objects that they show."""

from dataclasses import dataclass

import cv2
import numpy as np

from boardside.vision.arrays import Array, Index
from boardside.vision.pieces.things import (
    STANDING_MM,
    STRIDE_MM,
    USUAL_HEIGHT_MM,
    USUAL_RADIUS_MM,
    Detection,
    find_nearest,
    list_steps,
)
from boardside.vision.pieces.windows import is_within

OUTPUTS = 10
BOARD, TOP, UNDER, COVER = range(4)
"""The classes: bare board, an object, an object on which another lies, and a hand or the like."""
CLASSES, FEET, OFFSET, LOG_RADIUS, LOG_HEIGHT = slice(0, 4), slice(4, 6), slice(6, 8), 8, 9
FOOT_SIGMA_MM, OFFSET_MM = 2.2, 8.0
"""The scales of those outputs, as they were trained. Sizes are in units of the usual ones."""
FOOT_REACH_MM = 7
"""Density this near a peak is that foot's. It is three sigmas."""
CORNER_REACH = 1.25
"""A square's corner is this many radii from its middle."""
FAINTEST = 0.12
"""A peak with less than this share of a foot is passed over. By trial."""
EDGE_MM = 3
"""A foot with no body is passed over this near the edge of the maps."""
_AROUND = list_steps(5)
_IN_REACH = list_steps(FOOT_REACH_MM)


@dataclass(frozen=True, eq=False)
class DetectorOutput:
    """The network's decoded answer for one picture. Each map has a value for each cell."""

    detections: list[Detection]
    bare: Array
    """The probability of bare board."""
    covered: Array
    """The probability of a hand or the like."""
    footless: Array
    """The cells of an object that has no foot."""
    outputs: Array
    """The network's raw maps."""


def sigmoid(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.maximum(logits, -30))))


def decode(maps: Array) -> DetectorOutput:
    """Group the cells of the network's maps into detections."""
    odds = np.exp(np.clip(maps[CLASSES], -40, 40))
    of_object = odds[TOP] + odds[UNDER]
    total = of_object + odds[BOARD] + odds[COVER]
    shows, lower = 2 * of_object > total, odds[UNDER] > odds[TOP]
    on_top, footless = _decode_layer(maps, shows & ~lower, under=False)
    beneath, _ = _decode_layer(maps, shows & lower, under=True)
    return DetectorOutput(on_top + beneath, odds[BOARD] / total, odds[COVER] / total, footless, maps)


def _decode_layer(maps: Array, shows: Array, under: bool) -> tuple[list[Detection], Array]:
    """The objects whose cells are in this mask, and a mask of the cells that have no foot."""
    detections, footless = list[Detection](), np.zeros(shows.shape, np.uint8)
    if under and not shows.any():
        return detections, footless
    shown, cells = _find_cells(shows)
    outputs = maps.reshape(OUTPUTS, -1).take(shown, axis=1)
    radii = USUAL_RADIUS_MM * np.exp(outputs[LOG_RADIUS])
    heights = USUAL_HEIGHT_MM * np.expm1(outputs[LOG_HEIGHT])
    feet, masses = find_feet(sigmoid(maps[FEET][int(under)]))

    # Each cell votes for a foot, and belongs to the nearest one that is within its own object.
    votes = cells + outputs[OFFSET].T * OFFSET_MM
    owners, misses = find_nearest(votes, feet)
    owners[misses > np.maximum(FOOT_REACH_MM, radii / 2)] = -1
    # A tall figure's head is too far from its foot to see it. It votes for the body, and follows that.
    heads = np.flatnonzero((owners < 0) & (heights > STANDING_MM))
    if len(heads):
        owners[heads] = np.append(owners, -1)[_find_cells_at(votes[heads], shows)]
    # The corners of a wide tile vote astray, but nothing else can lie so near its foot.
    strays = np.flatnonzero(owners < 0)
    nearest, distances = find_nearest(cells[strays], feet)
    owners[strays] = np.where(distances < CORNER_REACH * radii[strays], nearest, -1)
    footless.flat[shown] = owners < 0

    all_radii, all_heights = (np.bincount(owners + 1, each, len(feet) + 1)[1:] for each in (radii, heights))
    ends = np.bincount(owners + 1, minlength=len(feet) + 1).cumsum().tolist()
    cells = cells[np.argsort(owners, kind="stable")]
    is_inside = is_within(feet, _trim_edge(shows.shape)).tolist()
    for number, (foot, mass) in enumerate(zip(feet, masses.tolist(), strict=True)):
        if len(body := cells[ends[number] : ends[number + 1]]):
            radius, height = float(all_radii[number]) / len(body), float(all_heights[number]) / len(body)
            detections.append(Detection(foot, mass, under, radius, max(0.0, height), body))
        elif not under and is_inside[number]:  # a foot with no body is still a reason for doubt
            detections.append(Detection(foot, mass, under, FOOT_REACH_MM, 0, foot + _AROUND))
    return detections, footless


def _trim_edge(shape: tuple[int, ...]) -> Index:
    """The pixels of maps of this shape, less their very edge, where the network sees feet in its padding."""
    rows, columns = (slice(EDGE_MM, STRIDE_MM * length - EDGE_MM) for length in shape)
    return rows, columns


def _find_cells(mask: Array) -> tuple[Array, Array]:
    """The number of each cell of a mask, counted along its rows, and its middle in pixels."""
    numbers = np.flatnonzero(mask)
    rows, columns = np.divmod(numbers, mask.shape[1])
    return numbers, np.array([columns, rows], np.float32).T * STRIDE_MM + (STRIDE_MM - 1) / 2


def _find_cells_at(points: Array, mask: Array) -> Array:
    """For each point, the mask's cell that it lies on or beside, in the order of `_find_cells`, or -1."""
    numbers = np.full(mask.shape, -1, np.float32)
    numbers[mask] = np.arange(np.count_nonzero(mask))
    beside = cv2.dilate(numbers, np.ones((7, 7), np.uint8))
    x, y = np.clip(points // STRIDE_MM, 0, np.subtract(mask.shape[::-1], 1)).astype(int).T
    return np.asarray(np.where(mask[y, x], numbers[y, x], beside[y, x]), int)


def find_feet(density: Array) -> tuple[Array, Array]:
    """The peaks of a density, and the mass of each.

    Unlike a peak's height, that is no lower for being vague.
    """
    # Of two equal neighbours only one may be a peak, so the blur leans a little to one side.
    kernel = np.array([0.249, 0.5, 0.251], np.float32)
    smooth = cv2.sepFilter2D(density, -1, kernel, kernel)
    is_peak = (smooth >= cv2.dilate(smooth, np.ones((5, 5), np.uint8))) & (smooth > FAINTEST / 4)
    _, peaks = _find_cells(is_peak)
    shares = _share_out(density, peaks) / (2 * np.pi * (FOOT_SIGMA_MM / STRIDE_MM) ** 2)
    masses = shares.sum(axis=0)
    kept = masses > FAINTEST
    return peaks[kept] + (shares.T @ _IN_REACH)[kept] / masses[kept, None], masses[kept]


def _share_out(density: Array, peaks: Array) -> Array:
    """For each step of `_IN_REACH` from each peak, the density there, or 0 if another peak is nearer."""
    margin = FOOT_REACH_MM // STRIDE_MM
    padded = cv2.copyMakeBorder(density, margin, margin, margin, margin, cv2.BORDER_CONSTANT)
    x, y = ((peaks + _IN_REACH[:, None]) // STRIDE_MM + margin).astype(int).transpose(2, 0, 1)
    owners, numbers = np.empty(padded.shape, np.int16), np.arange(len(peaks))
    owners[y, x] = numbers  # the nearest is written last
    around = padded[y, x]
    return np.asarray(around * ((owners[y, x] == numbers) & (around > FAINTEST / 20)))
