"""Testing whether a board can do without marker cards, by seeking it in warped copies of its picture."""

import cv2
import numpy as np

from boardside.vision.appearance import Picture, Portrait, corners, middle
from boardside.vision.arrays import Array
from boardside.vision.geometry.by_art.finder import Finder
from boardside.vision.geometry.markers import Pyramid
from boardside.vision.geometry.placement import Plane

TRIALS = ((-9, 0.97, 0.0), (31, 0.85, 0.08), (-118, 0.9, -0.08))
"""For each: a turn in degrees, the size of the board, and how much nearer one side is than its middle."""
MOST_LOST = 1
TRIAL_PX = 900
COVERED_SHARE, PIECE_CELLS = 0.4, 0.3
"""The share of places that get a disc, and its radius."""
NEAR_CELLS = 0.3


def is_findable(empty: Picture, plane: Plane, portrait: Portrait) -> bool:
    """Whether it is found in most trials, and never on the wrong squares. `plane` has it in `empty`."""
    pyramid, rng = Pyramid(empty), np.random.default_rng(0)
    level = pyramid.level_within(2 * TRIAL_PX)
    middles = np.array([middle(box) for box in portrait.places.values()])
    pixels = plane.to_picture(middles) / (1 << level)
    surround = plane.to_picture(np.array(corners(portrait.box))) / (1 << level)
    cell_px = np.sqrt(
        cv2.contourArea(surround.astype(np.float32)) * np.prod(portrait.cell_mm) / np.prod(portrait.box[2:])
    )

    covered = pyramid[level].copy()
    for x, y in pixels[rng.random(len(pixels)) < COVERED_SHARE].round().astype(int).tolist():
        cv2.circle(
            covered, (x, y), round(PIECE_CELLS * cell_px), rng.integers(0, 256, 3).tolist(), -1, cv2.LINE_AA
        )

    lost = 0
    for trial in TRIALS:
        view = _make_trial_view(surround, *trial)
        moved = cv2.warpPerspective(covered, view, (TRIAL_PX, TRIAL_PX), borderValue=cv2.mean(covered))
        found = Finder().locate(Pyramid(cv2.GaussianBlur(moved, (0, 0), 0.7)), portrait)
        if not found:
            lost += 1
            continue
        taken_for = found.fit.board_plane.to_board(cv2.perspectiveTransform(pixels[None], view)[0])
        if not _covers_the_same(taken_for, middles, NEAR_CELLS * min(portrait.cell_mm)):
            return False
    return lost <= MOST_LOST


def _make_trial_view(surround: Array, degrees: float, size: float, nearer: float) -> Array:
    """The homography that puts a board and its surround into a trial's picture."""
    centre = surround.mean(axis=0)
    reach = np.linalg.norm(surround - centre, axis=1).mean()
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, size / reach), (0, 0, 1)])
    lean = np.array([[1, 0, 0], [0, 1, 0], [0, nearer, 1]])
    half = TRIAL_PX / 2
    into = np.array([[1.2 * half, 0, half], [0, 1.2 * half, half], [0, 0, 1]])
    return np.asarray(into @ lean @ turn @ np.array([[1, 0, -centre[0]], [0, 1, -centre[1]], [0, 0, 1]]))


def _covers_the_same(found: Array, true: Array, near_mm: float) -> bool:
    """Whether two sets of points have one outline.

    A board that looks alike after a turn may be found turned.
    """
    ends = (np.array([each.min(axis=0), each.max(axis=0)]) for each in (found, true))
    return bool(np.abs(np.subtract(*ends)).max() < near_mm)
