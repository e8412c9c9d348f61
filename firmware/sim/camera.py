"""Photographing a table: perspective, uneven light, a soft lens and noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from boardside.firmware.sim.table import PX_PER_MM
from boardside.vision.appearance import Picture, Point
from boardside.vision.arrays import Array

FIELD_DEGREES = 66
NOISE_BAND_PX = 64
WOOD = (62, 98, 140)
USUAL_BOARD_MM = (380, 528)
NEAREST, FARTHEST = 0.8, 1.6
"""Times the usual height. Beyond the second, the camera needs `FINE_SIZE`."""
FINE_SIZE = (2592, 1944)


@dataclass(frozen=True)
class Shot:
    """The conditions of a photograph: where the camera hangs, and the light in the room."""

    size: tuple[int, int] = (1640, 1232)
    height_mm: float = 500
    tilt: float = 7
    turn: float = 93
    shift_mm: tuple[float, float] = (0, 0)
    exposure: float = 0.92
    tint: tuple[float, float, float] = (0.93, 0.98, 1.0)
    """The light's blue, green and red."""
    unevenness: float = 0.25
    blur_px: float = 0.7
    noise: float = 3.0


def shot_for(size_mm: Point) -> Shot:
    """A shot that frames a board of this size as the default `Shot()` frames a built-in board."""
    usual = Shot()
    scale = max(max(size_mm) / USUAL_BOARD_MM[1], min(size_mm) / USUAL_BOARD_MM[0], NEAREST)
    size = usual.size if scale <= FARTHEST else FINE_SIZE
    return Shot(size, usual.height_mm * scale, turn=usual.turn - 90 * (size_mm[0] > size_mm[1]))


def photograph(board: Picture | None, shot: Shot, seed: int = 0) -> Picture:
    """What the camera sees of `board`, which is a `Table`'s drawing, or `None` for the bare table."""
    picture = _draw_wood(shot.size)
    if board is not None:
        view = _view(shot, board.shape[1], board.shape[0])
        cv2.warpPerspective(board, view, shot.size, picture, borderMode=cv2.BORDER_TRANSPARENT)
    cv2.GaussianBlur(picture, (0, 0), shot.blur_px, picture)
    cv2.multiply(picture, _light(shot.size, shot.tint, shot.unevenness), picture, scale=shot.exposure / 255)
    rng, grain = np.random.default_rng(seed), _grain(shot.size[0])
    for top in range(0, len(picture), NOISE_BAND_PX):
        band, (x, y) = picture[top : top + NOISE_BAND_PX], rng.integers(NOISE_BAND_PX, size=2)
        noise = grain[y : y + len(band), x : x + shot.size[0]]
        cv2.addWeighted(band, 1, noise, shot.noise / 45, -128 * shot.noise / 45, band)
    return picture


def to_picture(points_mm: Sequence[Point], shot: Shot, size_mm: Point) -> list[Point]:
    """Where points of a board of this size lie in its photograph."""
    view = _view(shot, round(size_mm[0] * PX_PER_MM), round(size_mm[1] * PX_PER_MM))
    pixels = cv2.perspectiveTransform(np.array([points_mm], float) * PX_PER_MM - 0.5, view)[0]
    return [(x, y) for x, y in pixels.tolist()]


def to_board(pixels: Sequence[Point], shot: Shot, size_mm: Point) -> list[Point]:
    """Where points of a photograph lie on a board of this size, in millimetres."""
    view = _view(shot, round(size_mm[0] * PX_PER_MM), round(size_mm[1] * PX_PER_MM))
    drawn = cv2.perspectiveTransform(np.array([pixels], float), np.linalg.inv(view))[0]
    return [(x, y) for x, y in ((drawn + 0.5) / PX_PER_MM).tolist()]


def _view(shot: Shot, width: int, height: int) -> Array:
    """The homography from a board's drawing, of this many pixels, to its photograph."""
    focal = shot.size[0] / 2 / np.tan(np.radians(FIELD_DEGREES / 2))
    lens = np.array([[focal, 0, shot.size[0] / 2], [0, focal, shot.size[1] / 2], [0, 0, 1]])
    turn = cv2.Rodrigues(np.radians([0, 0, shot.turn]))[0]
    pose = cv2.Rodrigues(np.radians(shot.tilt) * np.array([0.8, 0.6, 0]))[0] @ turn
    pose[:, 2] = *shot.shift_mm, shot.height_mm
    centred = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, PX_PER_MM]]) / PX_PER_MM
    return np.asarray(lens @ pose @ centred)


def _draw_wood(size: tuple[int, int]) -> Array:
    planks: Array = np.random.default_rng(1).uniform(0.8, 1.1, (90, 4, 1)) * WOOD
    return cv2.resize(planks.astype(np.uint8), size, interpolation=cv2.INTER_LINEAR)


def _light(size: tuple[int, int], tint: tuple[float, float, float], unevenness: float) -> Array:
    """A picture of the lamp's colour and falloff, by which a photograph is multiplied."""
    y, x = np.mgrid[0:1:24j, 0:1:32j]
    falloff = 1 - unevenness * ((x - 0.3) ** 2 + (y - 0.35) ** 2) / 0.9
    coarse: Array = (falloff[..., None] * tint * 255).astype(np.uint8)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_LINEAR)


@lru_cache(maxsize=1)
def _grain(width: int) -> Array:
    """Noise around 128 with a spread of 45, of which each band of a picture takes another part."""
    shape = 2 * NOISE_BAND_PX, width + NOISE_BAND_PX, 3
    draws = np.random.default_rng(2).integers(9, 120, (2, *shape), dtype=np.uint8)
    return np.asarray(draws[0] + draws[1])
