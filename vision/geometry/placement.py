"""Where each sheet lies in a picture: one plane through a lens, and how each sheet slips and curls off it."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import cv2
import numpy as np

from boardside.vision.appearance import Box, corners, middle
from boardside.vision.arrays import Array, Index, sample_at, window
from boardside.vision.geometry.atlas import Atlas, Tile
from boardside.vision.geometry.markers import Pyramid, to_level

POWERS = np.array(
    [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2), (3, 0), (2, 1), (1, 2), (0, 3), (4, 0), (0, 4)]
)
"""The terms of a sheet's bend, a polynomial in its own coordinates from -1 to 1."""
MESH_MM = 8
SAME_PLACE_MM = 1.0
FINEST_PX_PER_MM = 2.2
"""A picture is halved until it is this coarse, so that flattening averages its noise."""


def bend_terms(box: Box, points: Array) -> Array:
    """Evaluate each of the `POWERS` at these points of a sheet."""
    local = (points - middle(box)) / (box[2] / 2, box[3] / 2)
    ladder = np.ones((*points.shape, POWERS.max() + 1))
    for power in range(1, ladder.shape[-1]):
        ladder[..., power] = ladder[..., power - 1] * local
    return np.asarray(ladder[..., 0, POWERS[:, 0]] * ladder[..., 1, POWERS[:, 1]])


@dataclass(frozen=True, eq=False)
class Plane:
    """The table, as a camera with barrel distortion sees it."""

    size: tuple[int, int]
    homography: Array
    """From millimetres to undistorted picture coordinates, which are 1 at the picture's corners."""
    barrel: float

    @staticmethod
    def undistorted(pixels: Array, size: tuple[int, int], barrel: float) -> Array:
        points = (pixels - (np.array(size) - 1) / 2) / (np.hypot(*size) / 2)
        return np.asarray(points * (1 + barrel * (points**2).sum(axis=-1, keepdims=True)))

    def to_picture(self, points: Array) -> Array:
        ideal = cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(np.float64), self.homography)[:, 0]
        target = np.minimum(ideal[:, 0] ** 2 + ideal[:, 1] ** 2, 1.5)
        scale = np.ones_like(target)
        for _ in range(3):  # Newton's method on scale * (1 + barrel * r2 * scale**2) = 1
            bent = self.barrel * target * scale * scale
            scale -= (scale * (1 + bent) - 1) / (1 + 3 * bent)
        pixels = ideal * (scale * np.hypot(*self.size) / 2)[:, None] + (np.array(self.size) - 1) / 2
        return np.asarray(pixels.reshape(points.shape))

    def to_board(self, pixels: Array) -> Array:
        ideal = self.undistorted(pixels, self.size, self.barrel).reshape(-1, 1, 2)
        return np.asarray(
            cv2.perspectiveTransform(ideal, np.linalg.inv(self.homography)).reshape(pixels.shape)
        )


@dataclass(frozen=True, eq=False)
class Placement:
    """The mapping from each sheet of a board into a picture."""

    atlas: Atlas
    plane: Plane
    bends: Array
    """For each sheet, the coefficients of `POWERS`, in millimetres."""

    @classmethod
    def flat(cls, atlas: Atlas, plane: Plane) -> "Placement":
        """A placement with no sheet bent."""
        return cls(atlas, plane, np.zeros((len(atlas.tiles), len(POWERS), 2)))

    def lies_on(self, other: "Placement") -> bool:
        """Whether the two have the playing area in the same part of the picture, the same way round."""
        apart_mm = np.abs(self.outline - other.outline).max() / self.px_per_mm
        return self.plane.size == other.plane.size and bool(apart_mm < SAME_PLACE_MM)

    def add_bend(self, change: Array) -> "Placement":
        return replace(self, bends=self.bends + change)

    def slip(self, sheet: int, points: Array) -> Array:
        """How far the sheet's bend moves these points, in millimetres."""
        return np.asarray(bend_terms(self.atlas.tiles[sheet].sheet.box, points) @ self.bends[sheet])

    def to_picture(self, sheet: int, points: Array) -> Array:
        return self.plane.to_picture(points + self.slip(sheet, points))

    def on_sheet(self, sheet: int, point: Array, other: int) -> Array:
        """The point of another sheet that shares a pixel with a point of this one."""
        if sheet == other:
            return point
        return np.asarray(point + self.slip(sheet, point) - self.slip(other, _clamp(point, self._box(other))))

    def _box(self, sheet: int) -> Box:
        return self.atlas.tiles[sheet].sheet.box

    @cached_property
    def outline(self) -> Array:
        """The corners of the playing area in the picture."""
        return self.plane.to_picture(np.array(corners(self.atlas.play_box), dtype=float))

    @cached_property
    def px_per_mm(self) -> float:
        _, _, width, height = self.atlas.play_box
        return float(np.sqrt(cv2.contourArea(self.outline.astype(np.float32)) / (width * height)))

    @cached_property
    def level(self) -> int:
        """The level of the picture's pyramid that is flattened."""
        return max(0, int(np.ceil(np.log2(max(self.px_per_mm, 0.1) / FINEST_PX_PER_MM))))

    def _make_mesh(self, sheet: int) -> Array:
        """Where the nodes of a sheet's tile are in the picture at `level`."""
        nodes, terms = _list_nodes(self.atlas.tiles[sheet])
        slips = terms @ self.bends[sheet]
        return to_level(self.plane.to_picture(nodes + slips), self.level).astype(np.float32)

    @cached_property
    def _source(self) -> tuple[Index, Array]:
        """The part of the picture at `level` that shows the atlas, and where each of its pixels is there."""
        meshes = list(map(self._make_mesh, range(len(self.atlas.tiles))))
        last = np.array(self.plane.size) // (1 << self.level) - 1
        nodes = np.nan_to_num(np.vstack([mesh.reshape(-1, 2) for mesh in meshes]))
        left, top, width, height = cv2.boundingRect(np.clip(nodes, 0, last).astype(np.int32))
        part = window(left, top, width, height, 1, tuple(last[::-1] + 1))
        corner = np.array([part[1].start, part[0].start], np.float32)
        spots = np.empty((*self.atlas.shape, 2), np.float32)
        for tile, mesh in zip(self.atlas.tiles, meshes, strict=True):
            fine = cv2.resize(mesh - corner, None, fx=MESH_MM, fy=MESH_MM, interpolation=cv2.INTER_LINEAR)
            rows, columns = spots[tile.index].shape[:2]
            spots[tile.index] = fine[MESH_MM:, MESH_MM:][:rows, :columns]
        return part, spots

    def locate(self, pixels: Array) -> Array:
        """Where these pixels of the atlas are in the picture at `level`."""
        (rows, columns), spots = self._source
        return np.asarray(sample_at(spots, pixels) + np.array([columns.start, rows.start], np.float32))

    def locate_grid(self, step: int) -> tuple[Array, Array]:
        """As `locate`, for pixels this far apart each way. It gives their x and their y."""
        (rows, columns), spots = self._source
        return spots[::step, ::step, 0] + columns.start, spots[::step, ::step, 1] + rows.start

    def flatten(self, pyramid: Pyramid) -> Array:
        """Warp the picture into the layout of the atlas."""
        part, spots = self._source
        source = cv2.cvtColor(pyramid.crop(self.level, part), cv2.COLOR_BGR2BGRA)  # twice as quick to remap
        flat = cv2.remap(source, spots, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return cv2.cvtColor(flat, cv2.COLOR_BGRA2BGR)


@lru_cache(maxsize=8)
def _list_nodes(tile: Tile) -> tuple[Array, Array]:
    """The nodes of a tile's mesh, on the board, and their `bend_terms`.

    They are at the middles of coarse cells, and one beyond each edge, as `resize` needs them.
    """
    ys, xs = (
        np.arange(s.start - MESH_MM, s.stop + 2 * MESH_MM, MESH_MM) + (MESH_MM - 1) / 2 for s in tile.index
    )
    nodes = np.stack(np.meshgrid(xs, ys), axis=-1) - tile.shift
    return nodes, bend_terms(tile.sheet.box, _clamp(nodes, tile.sheet.box))


def _clamp(points: Array, box: Box) -> Array:
    """Clip points to a sheet's box, beyond which its bend means nothing."""
    return np.asarray(np.clip(points, box[:2], (box[0] + box[2], box[1] + box[3])))
