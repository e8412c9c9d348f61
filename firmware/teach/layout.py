"""From a grid or dots, marked in the picture of the empty board, to the flattened board and its places."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from engine.errors import BadInput, Cause, quoted
from engine.reading import Hint
from firmware.language import _
from firmware.teach.cards import CARD_MM, MARKER_MM
from firmware.teach.limits import (
    LARGEST_BOARD_MM,
    LARGEST_PHOTO_BYTES,
    MOST_PLACES,
    SMALLEST_PLACE_MM,
    checked_name,
)
from firmware.teach.photo import CAUSES, Photo
from firmware.teach.pieces import encoded_within
from firmware.teach.taught import Taught
from vision.appearance import EMPTY_PX_PER_MM, Box, Point, corners
from vision.arrays import WHITE, Array, disc
from vision.checks.quality import CLIPPED
from vision.geometry.placement import Plane
from vision.teaching.grids import grid_plane, snapped
from vision.teaching.rectify import flattened, lattice, reframed

Cells = Mapping[str, Sequence[tuple[int, int]]]

MOST_CELLS_ACROSS = 40
LONGEST_CELL = 1.8
"""A cell's long side over its short one. Beyond this, the corners were given from the wrong start."""
OUT_OF_SQUARE = 0.15
"""How far the sides of a grid may be from equal, and its corners from right angles, as a share."""
WIDEST_DOT_MM = 56
KEPT_MM, BORDER_MM = 4, 24
"""This much around the playing area is kept, and the flat picture reaches this far."""
BLANK = 150
BURNT_SHARE = 0.1
BRIGHTEST_PERCENTILE = 99


@dataclass(frozen=True, eq=False)
class Layout:
    board: Taught
    plane: Plane
    """From the board's millimetres to the picture of it empty."""


def grid_layout(photo: Photo, outline: Sequence[Point], cells: Cells) -> Layout:
    if len(outline) != 4:
        raise BadInput(f"a grid has 4 corners, not {len(outline)}")
    pixels, spans = _pixels(photo, outline, "a corner"), _spans(cells)
    counts = np.max([np.add(span[:2], span[2:]) for span in spans.values()], axis=0)
    size = _grid_size(photo.plane.to_board(pixels))
    cell = size / counts
    if cell.min() < SMALLEST_PLACE_MM:
        raise BadInput(
            _("the grid is too small: its squares would be under {0} mm").format(SMALLEST_PLACE_MM)
        )
    if cell.max() > LONGEST_CELL * cell.min():
        text = _("the corners do not fit {0} columns and {1} rows: start at the map's top left")
        raise BadInput(Cause.of("long-cells", text.format(*counts), columns=counts[0], rows=counts[1]))
    sides = {
        tuple(sorted(side))
        for left, top, width, height in spans.values()
        for box in [corners((left, top, width, height))]
        for side in zip(box, (*box[1:], box[0]), strict=True)
    }
    given = grid_plane(pixels, tuple(size), photo.plane.size, photo.plane.barrel)
    plane = snapped(photo.picture, given, tuple(size), np.array(sorted(sides)) * cell)
    return _layout(
        photo, plane, {place: np.multiply(span, np.tile(cell, 2)) for place, span in spans.items()}
    )


def dot_layout(photo: Photo, dots: Mapping[str, Point]) -> Layout:
    """Each dot gets a square of its own, as large as its nearest neighbour allows."""
    _check_places(dots)
    pixels = _pixels(photo, list(dots.values()), "a dot")
    cards = photo.plane.to_board(np.array(list(photo.cards.values()))).mean(axis=1)
    degrees = (cv2.minAreaRect(cards.astype(np.float32))[2] + 45) % 90 - 45
    plane = reframed(photo.plane, np.radians(degrees), np.zeros(2))
    points, names = plane.to_board(pixels), list(dots)
    apart = np.abs(points[:, None] - points).max(axis=-1) + np.diag(np.full(len(points), np.inf))
    if apart.min() < SMALLEST_PLACE_MM:
        first, second = (names[n] for n in np.unravel_index(apart.argmin(), apart.shape))
        text = _("dots {0} and {1} are too close: they need {2} mm")
        text = text.format(quoted(first), quoted(second), SMALLEST_PLACE_MM)
        raise BadInput(Cause.of("close-dots", text, place=first, other=second, least=SMALLEST_PLACE_MM))
    sides = np.minimum(apart.min(axis=1, keepdims=True), WIDEST_DOT_MM)
    return _layout(photo, plane, dict(zip(names, np.hstack([points - sides / 2, sides, sides]), strict=True)))


def _check_places(places: Mapping[str, object]) -> None:
    if not 0 < len(places) <= MOST_PLACES:
        raise BadInput(f"a board has 1 to {MOST_PLACES} places, not {len(places)}")
    for place in places:
        checked_name(place, "place")


def _pixels(photo: Photo, points: Sequence[Point], what: str) -> Array:
    for point in points:
        try:
            inside = all(-1 <= at <= length for at, length in zip(point, photo.plane.size, strict=True))
        except (TypeError, ValueError):
            inside = False
        if not inside:
            raise BadInput(f"{what} must be a point in the picture, not {quoted(point)}")
    return np.array(points, dtype=float)


def _spans(cells: Cells) -> dict[str, Box]:
    """Each place's box, counted in cells."""
    _check_places(cells)
    spans, taken = dict[str, Box](), set[tuple[int, int]]()
    for place, own in cells.items():
        if not own or any(len(cell) != 2 or n not in range(MOST_CELLS_ACROSS) for cell in own for n in cell):
            raise BadInput(f"{quoted(place)} needs cells, each a column and a line under {MOST_CELLS_ACROSS}")
        spans[place] = _x, _y, width, height = cv2.boundingRect(np.array(own, np.int32))  # type: ignore[assignment]
        mine = {(column, line) for column, line in own}
        if len(mine) != width * height or mine & taken:
            raise BadInput(f"the cells of {quoted(place)} must make a rectangle, and be its own")
        taken |= mine
    return spans


def _grid_size(points: Array) -> Array:
    """The width and height of a rectangle with these corners on the table."""
    sides = np.roll(points, -1, axis=0) - points
    following, lengths = np.roll(sides, -1, axis=0), np.linalg.norm(sides, axis=1)
    if lengths.min() < SMALLEST_PLACE_MM:
        raise BadInput(_("the grid is too small: drag each corner to a corner of the board"))
    turns = sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0]
    if (turns < 0).all():
        text = _("the corners are mirrored: give them clockwise, from the map's top left")
        raise BadInput(Cause.of("mirrored-corners", text))
    if not (turns > 0).all():
        text = _("the grid's sides cross or bend inwards: give the corners clockwise")
        raise BadInput(Cause.of("crossed-sides", text))
    cosines = (sides * following).sum(axis=1) / lengths / np.roll(lengths, -1)
    if max(np.abs(cosines).max(), np.abs(np.log(lengths[:2] / lengths[2:])).max()) > OUT_OF_SQUARE:
        raise BadInput(_("the corners make no rectangle on the table: drag each to a corner of the board"))
    return np.asarray((lengths[:2] + lengths[2:]) / 2)


def _layout(photo: Photo, plane: Plane, boxes: Mapping[str, Array]) -> Layout:
    cards = plane.to_board(np.array(list(photo.cards.values())))
    field = np.array([corners(tuple(box)) for box in boxes.values()]).reshape(-1, 2)
    middles = cards.mean(axis=1, keepdims=True)
    papers = (middles + (cards - middles) * (CARD_MM + 4) / MARKER_MM).reshape(-1, 2)
    extent = np.vstack([field - BORDER_MM, field + BORDER_MM, papers])
    if not np.ptp(extent, axis=0).max() < LARGEST_BOARD_MM - 1:
        raise BadInput(_("the board and its cards are over the limit of {0} mm").format(LARGEST_BOARD_MM))
    origin = extent.min(axis=0)
    width, height = (int(length) + 1 for length in np.ptp(extent, axis=0))
    plane = reframed(plane, 0, origin)
    picture = _playing_area(photo, plane, field - origin, (width, height))
    board = Taught(
        (width, height),
        {marker: _tuples(outline - origin) for marker, outline in zip(photo.cards, cards, strict=True)},
        {place: _tuples(box - (*origin, 0, 0)) for place, box in boxes.items()},
        encoded_within(picture, LARGEST_PHOTO_BYTES),
    )
    return Layout(board, plane)


def _tuples(values: Array) -> Any:
    return tuple(_tuples(each) if np.ndim(each) else round(float(each), 2) for each in values)


def _playing_area(photo: Photo, plane: Plane, field: Array, size_mm: tuple[int, int]) -> Array:
    # Row by row, since the whole at once would take a small Pi's spare memory.
    pixels = np.array(
        [plane.to_picture(row).astype(np.float32) for row in lattice(*size_mm, EMPTY_PX_PER_MM)]
    )
    inside = np.zeros(pixels.shape[:2], np.uint8)
    cv2.fillConvexPoly(inside, cv2.convexHull((field * EMPTY_PX_PER_MM).astype(np.int32)), (1,))
    if ((pixels < -1) | (pixels > plane.size))[inside > 0].any():
        raise BadInput(_(CAUSES[Hint.CUT_OFF]))
    flat = flattened(photo.picture, pixels)
    if (flat[inside > 0].min(axis=1) >= CLIPPED).mean() > BURNT_SHARE:
        raise BadInput(_(CAUSES[Hint.GLARE]))
    colours = flat / photo.white.astype(np.float32)
    colours *= WHITE / max(1, float(np.percentile(colours.max(axis=2)[inside > 0], BRIGHTEST_PERCENTILE)))
    kept = cv2.dilate(inside, disc(KEPT_MM * EMPTY_PX_PER_MM))[..., None] > 0
    return np.where(kept, cv2.convertScaleAbs(colours), np.uint8(BLANK))
