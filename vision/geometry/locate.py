"""A first placement, from the markers alone."""

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from boardside.engine.reading import Hint
from boardside.vision.arrays import Array, sample_at
from boardside.vision.declined import Declined
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.geometry.markers import (
    CELLS,
    LARGEST_SEARCH_PX,
    SEARCH_PX,
    Markers,
    Pyramid,
    find_markers,
)
from boardside.vision.geometry.placement import POWERS, Placement, Plane

FEWEST_MARKERS = 3
PLENTY = 0.6
"""With this share of a kit's markers found, no more are sought."""
ASTRAY_MM = 22
"""A marker this far from where the others put it is on a misplaced sheet, or is misread."""
BARRELS = np.linspace(-0.06, 0.3, 10)
BARREL_COST_MM = 2.0
"""A barrel of 1 must fit this much better than none; few markers then mean a plain lens."""


def locate(pyramid: Pyramid, atlases: Sequence[Atlas]) -> Placement:
    """Identify one of these boards by its markers, and place it. Raises `Declined`."""
    number, found = identify(pyramid, [atlas.appearance.markers for atlas in atlases])
    return fit_placement(atlases[number], found, pyramid.size)


def identify(pyramid: Pyramid, kits: Sequence[frozenset[int]]) -> tuple[int, Markers]:
    """Which of these sets of ids the picture shows, and those of its markers that were found."""
    coarse, fine = pyramid.level_within(SEARCH_PX), pyramid.level_within(LARGEST_SEARCH_PX)
    found: Markers = []
    searches = (coarse, False, False), (coarse, True, False), (fine, True, False), (coarse, True, True)
    for search in dict.fromkeys(searches):
        known = {marker for marker, _ in found}
        found += [marker for marker in find_markers(pyramid, *search) if marker[0] not in known]
        ids = max(kits, key=lambda ids: len(_filter_markers(ids, found)))
        if len(_filter_markers(ids, found)) >= max(PLENTY * len(ids), FEWEST_MARKERS + 1):
            break
    if len(_filter_markers(ids, found)) >= FEWEST_MARKERS:
        return kits.index(ids), _filter_markers(ids, found)
    mirrored = find_markers(Pyramid(cv2.flip(pyramid[coarse], 1)), 0, thorough=True)
    if any(len(_filter_markers(ids, mirrored)) >= FEWEST_MARKERS for ids in kits):
        raise Declined(Hint.MIRRORED)
    raise Declined(Hint.OTHER_KIT if len(found) > 2 * FEWEST_MARKERS else Hint.NO_MARKERS)


def has_other_markers(atlas: Atlas, flat: Array) -> bool:
    """Whether most of a printed kit's markers are not those in a flat picture.

    Editions of one board have the same art in the same places, so only this tells that one took another's
    place.
    """
    steps = (np.argwhere(np.ones((CELLS, CELLS))) + 0.5) / CELLS
    cells = [
        steps * box[2:] + box[:2] + tile.shift for tile in atlas.tiles for box in tile.sheet.markers.values()
    ]
    if not cells:
        return False
    seen, printed = (sample_at(each, np.array(cells)).sum(axis=-1, dtype=int) for each in (flat, atlas.art))
    white = printed > printed.mean(axis=1, keepdims=True)
    same = [levels[own].min() > levels[~own].max() for levels, own in zip(seen, white, strict=True)]
    return 2 * sum(same) < len(same)


def _marker_homes(atlas: Atlas) -> dict[int, tuple[int, Array]]:
    """Each marker's sheet, and its corners on the board."""
    return {
        marker: (number, np.array(outline))
        for number, tile in enumerate(atlas.tiles)
        for marker, outline in tile.sheet.outlines.items()
    }


def _filter_markers(ids: frozenset[int], found: Markers) -> Markers:
    return [marker for marker in found if marker[0] in ids]


def fit_placement(atlas: Atlas, found: Markers, size: tuple[int, int]) -> Placement:
    """Fit a placement to a kit's own markers, as `found` in a picture of this size. Raises `Declined`."""
    homes = _marker_homes(atlas)
    sheets = np.array([homes[marker][0] for marker, _ in found])
    on_board = np.array([homes[marker][1] for marker, _ in found])
    in_picture = np.array([outline for _, outline in found], dtype=float)

    _, inliers = cv2.findHomography(in_picture.reshape(-1, 2), on_board.reshape(-1, 2), cv2.RANSAC, ASTRAY_MM)
    good = np.zeros(len(found), bool) if inliers is None else inliers.reshape(-1, 4).all(axis=1)
    astray = Counter(sheets[~good].tolist())
    misplaced = [s for s, count in astray.items() if count >= 2 and count > (sheets[good] == s).sum()]
    if misplaced and len(atlas.tiles) > 1:
        raise Declined(Hint.SHEET_ORDER, subject=atlas.tiles[misplaced[0]].sheet.name)
    if good.sum() < FEWEST_MARKERS:
        raise Declined(Hint.NO_MARKERS)
    sheets, on_board, in_picture = sheets[good], on_board[good], in_picture[good]

    fits = [fit for barrel in BARRELS if (fit := _fit_plane(on_board, in_picture, size, float(barrel)))]
    if not fits:
        raise Declined(Hint.NO_MARKERS)
    plane, slips = min(
        fits, key=lambda fit: _measure_misfit(atlas, fit[1], sheets) + BARREL_COST_MM * abs(fit[0].barrel)
    )
    bends = np.zeros((len(atlas.tiles), len(POWERS), 2))
    for sheet in set(sheets.tolist()):
        bends[sheet, 0] = slips[sheets == sheet].mean(axis=1).mean(axis=0)
    return Placement(atlas, plane, bends)


def _fit_plane(
    on_board: Array, in_picture: Array, size: tuple[int, int], barrel: float
) -> tuple[Plane, Array] | None:
    """The best plane for this lens, and how far each corner of each marker lies off it."""
    ideal = Plane.undistorted(in_picture, size, barrel)
    homography, _ = cv2.findHomography(on_board.reshape(-1, 2), ideal.reshape(-1, 2))
    if homography is None or abs(np.linalg.det(homography)) < 1e-12:
        return None
    plane = Plane(size, homography, barrel)
    return plane, plane.to_board(in_picture) - on_board


def _measure_misfit(atlas: Atlas, slips: Array, sheets: Array) -> float:
    """The RMS error of a fit, in millimetres.

    Tape moves a sheet's markers together, so their shared error counts for little.
    """
    if atlas.appearance.photographed:  # the middles of four cards fit any lens, but their shapes do not
        return float(np.sqrt((slips**2).mean()))
    slips = slips.mean(axis=1)
    same = sheets[:, None] == sheets
    shared = same @ slips / same.sum(axis=1, keepdims=True)
    return float(np.sqrt(((slips - 0.6 * shared) ** 2).mean()))
