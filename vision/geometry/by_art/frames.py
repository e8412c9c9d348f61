"""Guessing where a board lies from its frame: its own edge, or a border printed on it.

That suits a board that is small in the picture, or whose art is mostly under its pieces.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from boardside.vision.appearance import corners
from boardside.vision.arrays import Array, halve
from boardside.vision.geometry.by_art.texture import extract_texture

SEARCH_PIXELS = 100_000
SMALLEST_SHARE = 0.025
LEVELS = 7
"""The lightness, and each of two colour differences, is cut at so many levels."""
FILLED = 0.93
"""A shape and its four-sided outline have areas at least this alike."""
MOST_FRAMES = 6
THUMB_PX = 72
_CHANNELS = np.array([[0.25, 0.4, 0.35, 0], [0, -1, 1, 128], [-1, 0.5, 0.5, 128]], np.float32)
_SQUARE = np.array(corners((-0.5, -0.5, THUMB_PX, THUMB_PX)), np.float32)


@dataclass(frozen=True, eq=False)
class Frame:
    """A four-sided shape in a picture."""

    corners: Array
    """Clockwise."""
    texture: Array
    """The texture inside it, warped to a square and scaled to length 1."""


def find_frames(picture: Array, pixels: int = SEARCH_PIXELS) -> list[Frame]:
    """The largest four-sided shapes that lie wholly in the picture, sought in a copy of so many pixels."""
    scale = min(1.0, np.sqrt(pixels / (picture.shape[0] * picture.shape[1])))
    small = cv2.medianBlur(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), 3)
    quads = []
    for channel in cv2.split(cv2.transform(small, _CHANNELS)):
        low, high = np.percentile(channel[::3, ::3], (1, 99))
        for level in np.unique(np.linspace(low, high, LEVELS + 2)[1:-1].round()):
            mask = cv2.compare(channel, np.full_like(channel, level), cv2.CMP_GT)
            quads += _find_quads(mask) + _find_quads(cv2.bitwise_not(mask))
    distinct: list[Array] = []
    for quad in sorted(quads, key=cv2.contourArea, reverse=True):
        apart = (np.linalg.norm(quad[:, None] - other, axis=-1).min(axis=1).max() for other in distinct)
        if min(apart, default=np.inf) > 0.025 * np.sqrt(cv2.contourArea(quad)):
            distinct.append(quad)
    return [_square_up(picture, (quad + 0.5) / scale - 0.5) for quad in distinct[:MOST_FRAMES]]


def _find_quads(mask: Array) -> list[Array]:
    """The corners of the large four-sided shapes in a mask, clockwise."""
    height, width = mask.shape
    quads = []
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if len(contour) < 4 or (area := cv2.contourArea(contour)) < SMALLEST_SHARE * mask.size:
            continue
        left, top, wide, high = cv2.boundingRect(contour)
        if (left == 0) + (top == 0) + (left + wide == width) + (top + high == height) > 1:
            continue
        hull = cv2.convexHull(contour)
        quad = cv2.approxPolyDP(hull, 0.03 * cv2.arcLength(hull, True), True)[:, 0].astype(np.float32)
        if len(quad) == 4 and FILLED < area / cv2.contourArea(quad) < 1 / FILLED:
            quads.append(_sharpen(quad if cv2.contourArea(quad, True) > 0 else quad[::-1], hull[:, 0]))
    return quads


def _sharpen(quad: Array, hull: Array) -> Array:
    """Put each corner where its sides meet, though the shape's own corners are round."""
    points = np.linspace(hull, np.roll(hull, 1, axis=0), 8, endpoint=False).reshape(-1, 2)
    along = np.roll(quad, -1, axis=0) - quad
    lengths = np.linalg.norm(along, axis=1)
    outwards = along[:, ::-1] * (1, -1) / lengths[:, None]
    offsets = ((points[:, None] - quad) * outwards).sum(axis=-1).max(axis=0)
    lines = np.column_stack([outwards, -(outwards * quad).sum(axis=1) - offsets])
    crossings = np.cross(np.roll(lines, 1, axis=0), lines)
    return np.asarray(crossings[:, :2] / crossings[:, 2:], np.float32)


def _square_up(picture: Array, quad: Array) -> Frame:
    """Make the `Frame` that has these corners."""
    quad = quad.astype(np.float32)
    twice = cv2.warpPerspective(
        picture, cv2.getPerspectiveTransform(quad, 2 * _SQUARE + 0.5), (2 * THUMB_PX,) * 2
    )
    texture = extract_texture(cv2.resize(twice, (THUMB_PX, THUMB_PX), interpolation=cv2.INTER_AREA))
    texture = halve(texture)
    return Frame(quad, texture / np.float32(np.linalg.norm(texture) + 1e-6))


def match_frames(template: list[Frame], picture: list[Frame]) -> tuple[float, Array] | None:
    """How well the most alike two frames correlate, and the homography from the template to the picture."""
    pairs = [
        (float(np.vdot(np.rot90(ours.texture, -quarters), theirs.texture)), quarters, ours, theirs)
        for ours in template
        for quarters in range(4)
        for theirs in picture
    ]
    if not pairs:
        return None
    likeness, quarters, ours, theirs = max(pairs, key=lambda pair: pair[0])
    return likeness, cv2.getPerspectiveTransform(np.roll(ours.corners, quarters, axis=0), theirs.corners)
