"""What is sought of one board: its empty picture, small, with some of its surround."""

from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from boardside.vision.appearance import Portrait, corners
from boardside.vision.arrays import Array, halve
from boardside.vision.geometry.by_art.frames import Frame, find_frames
from boardside.vision.geometry.by_art.keypoints import Keypoints, find_keypoints
from boardside.vision.geometry.by_art.texture import (
    CELL_PX,
    FAINT,
    extract_texture,
    measure_energy,
    to_grey,
)
from boardside.vision.geometry.placement import Plane

MOST_KEYPOINTS, MOST_PROBES = 500, 120
FRAME_PIXELS = 45_000
BUSY = 3 * FAINT
"""A patch with this much energy has art by which to know it."""


class Template:
    """A `Portrait`, made ready for the search. Its own pixels are `CELL_PX` to a cell, both ways."""

    def __init__(self, portrait: Portrait, fineness: int = 1) -> None:
        """With a `fineness` of 2, each of the board's cells is taken for 2 x 2."""
        self.portrait, self.fineness = portrait, fineness
        columns, rows = fineness * np.divide(portrait.box[2:], portrait.cell_mm)
        self.size = round(columns * CELL_PX), round(rows * CELL_PX)
        self.to_mm = _scale_to(portrait, self.size)
        """The homography from its pixels to the board's millimetres."""
        self.small = cv2.resize(portrait.load(), self.size, interpolation=cv2.INTER_AREA)

        outlines = np.array([corners(box) for box in portrait.places.values()], np.float32).reshape(-1, 1, 2)
        hull = cv2.convexHull(cv2.perspectiveTransform(outlines, np.linalg.inv(self.to_mm)))
        x, y, wide, high = cv2.boundingRect(hull.round().astype(np.int32))
        self.window = slice(max(y, 0), y + high), slice(max(x, 0), x + wide)
        """The box around the playing area."""
        self.hull = hull[:, 0]
        self.middle = (self.hull.min(axis=0) + self.hull.max(axis=0)) / 2
        self.field = np.zeros(self.size[::-1], np.uint8)
        cv2.fillConvexPoly(self.field, self.hull.round().astype(np.int32), (1,))
        self.frames = _find_frames(portrait.load(), self.size) if fineness == 1 else []

    def make_finer(self) -> "Template":
        """A template whose patches fit between pieces that stand on every square.

        It is seldom needed, and is not kept.
        """
        return Template(self.portrait, 2)

    @cached_property
    def keypoints(self) -> Keypoints:
        picture = self.portrait.load()
        with_border = cv2.dilate(self.field, np.ones((CELL_PX + 1,) * 2, np.uint8))
        mask = cv2.resize(with_border, picture.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        found = find_keypoints(picture, MOST_KEYPOINTS, mask)
        points = (found.points + 0.5) * np.divide(self.size, picture.shape[1::-1]) - 0.5
        return Keypoints(points.astype(np.float32), found.descriptors)

    def in_millimetres(self, plane: Plane) -> Plane:
        """Convert a plane from the template's pixels to the board's millimetres."""
        return replace(plane, homography=plane.homography @ np.linalg.inv(self.to_mm))

    @cached_property
    def texture(self) -> Array:
        return extract_texture(self.small, self.fineness > 1)

    @cached_property
    def coarse(self) -> Array:
        """The texture of the playing area alone, at half the size."""
        return halve(self.texture[self.window])

    @cached_property
    def energy(self) -> Array:
        return measure_energy(self.texture)

    @cached_property
    def busy(self) -> Array:
        """A mask of the playing area's art, less its plain parts."""
        return np.asarray((self.field > 0) & (self.energy > BUSY))

    @cached_property
    def grey(self) -> Array:
        return to_grey(self.texture)

    @cached_property
    def probes(self) -> Array:
        """Corners of the art, spread over the playing area and its very edge."""
        mask = cv2.dilate(self.field, np.ones((CELL_PX // 2 + 1,) * 2, np.uint8))
        apart = max(CELL_PX * 0.7, np.sqrt(mask.sum() / MOST_PROBES) * 0.7)
        found = cv2.goodFeaturesToTrack(self.grey, 2 * MOST_PROBES, 0.03, apart, mask=mask, blockSize=5)
        return np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)

    @cached_property
    def rings(self) -> Array:
        """How many cells each pixel lies beyond the playing area, rounded up."""
        return np.ceil(cv2.distanceTransform(1 - self.field, cv2.DIST_C, 3) / CELL_PX).astype(np.uint8)


def _scale_to(portrait: Portrait, size: tuple[int, int]) -> Array:
    left, top, width, height = portrait.box
    across, down = width / size[0], height / size[1]
    return np.array([[across, 0, left + across / 2], [0, down, top + down / 2], [0, 0, 1]])


def _find_frames(picture: Array, size: tuple[int, int]) -> list[Frame]:
    """In the pixels of a template of this size, which has too few to find their corners exactly."""
    scale = np.divide(size, picture.shape[1::-1])
    return [
        replace(frame, corners=((frame.corners + 0.5) * scale - 0.5).astype(np.float32))
        for frame in find_frames(picture, FRAME_PIXELS)
    ]
