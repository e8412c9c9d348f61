"""The printed board with pieces on it, seen from straight above."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from boardside.engine.position import Position
from boardside.firmware.kit.design import KitDesign
from boardside.firmware.kit.raster import board_picture, piece_picture
from boardside.vision.appearance import Box, Picture, middle
from boardside.vision.arrays import Array

PX_PER_MM = 3
SLOPPY_MM = 2.5
INSIDE_MM = 4.5
"""However crowded a place is, the middle of each piece stays this far inside it."""
DROPPED_INSIDE_MM = 1.0
"""The same for a piece that somebody has put just there."""


@dataclass(frozen=True)
class PlacedPiece:
    """A piece on the table: its middle in millimetres, and how far it is turned in degrees."""

    piece: str
    x: float
    y: float
    turn: float = 0


class Table:
    """Draws a kit's board with pieces on it, for `photograph`."""

    def __init__(self, design: KitDesign) -> None:
        self.design = design
        self._board = board_picture(design, PX_PER_MM)
        self._designs = {piece.name: piece for piece in design.pieces}
        self._faces = {piece.name: piece_picture(piece, 2 * PX_PER_MM) for piece in design.pieces}

    def with_places(self, places: Mapping[str, Box]) -> "Table":
        """The same board and pieces, with other boxes for the places."""
        table = copy(self)
        table.design = replace(self.design, places=places)
        return table

    def arrange(
        self, position: Position, dropped: Mapping[str, Sequence[PlacedPiece]] | None = None
    ) -> list[PlacedPiece]:
        """Decide where each piece lies, as a person would put it down. Carriers come first in the list.

        A place's layout depends on that place alone. Pieces that were `dropped` on a place lie where they
        fell, or as near as leaves room for the others.
        """
        placed = []
        for place, pieces in position.to_json().items():
            box, rng = self.design.places[place], np.random.default_rng(zlib.crc32(place.encode()))
            centre = middle(box) + rng.uniform(-1, 1, 2) * SLOPPY_MM
            riders = [piece for piece in pieces if not self._designs[piece].carrier]
            if any(self._designs[piece].stand for piece in riders):  # it stands on whatever else is there
                riders = pieces = [piece for piece in riders if self._designs[piece].stand]
            radii = tuple(self._designs[piece].diameter_mm / 2 for piece in riders)
            spots = _cluster(box, tuple(centre), radii)
            if riders and (fallen := (dropped or {}).get(place)):
                spots = _push_apart(
                    box, _use_dropped_spots(riders, spots, fallen), radii, DROPPED_INSIDE_MM, 0
                )
                centre = spots.mean(axis=0)
            placed += [PlacedPiece(piece, *centre) for piece in pieces if piece not in riders]
            placed += [
                PlacedPiece(piece, x, y, rng.uniform(0, 360))
                for piece, (x, y) in zip(riders, spots, strict=True)
            ]
        return sorted(placed, key=lambda item: not self._designs[item.piece].carrier)

    def draw(self, placed: Iterable[PlacedPiece]) -> Picture:
        """The board with these pieces and their shadows, painted in the order given."""
        picture = self._board.copy()
        for item in placed:
            face = self._faces[item.piece]
            reach = len(face) // 4 + 2 * PX_PER_MM
            x, y = item.x * PX_PER_MM - 0.5, item.y * PX_PER_MM - 0.5
            left, top = max(0, round(x) - reach), max(0, round(y) - reach)
            under = picture[top : max(0, round(y) + reach), left : max(0, round(x) + reach)]
            if not under.size:
                continue
            turned = cv2.getRotationMatrix2D(((len(face) - 1) / 2,) * 2, item.turn, 0.5)
            turned[:, 2] += np.array([x - left, y - top]) - (len(face) - 1) / 2
            paper = cv2.warpAffine(
                cv2.blur(face, (2, 2)), turned, under.shape[1::-1], borderMode=cv2.BORDER_REPLICATE
            )
            rows, columns = np.ogrid[: under.shape[0], : under.shape[1]]
            across, down, radius = columns + left - x, rows + top - y, len(face) / 4
            cover = _disc_mask(across, down, radius)
            shadow = _disc_mask(across - 0.6 * PX_PER_MM, down - 0.6 * PX_PER_MM, radius)
            under[:] = under * (1 - 0.3 * shadow) * (1 - cover) + paper * cover
        return picture


def _disc_mask(across: Array, down: Array, radius: float) -> Array:
    """How much of each pixel a disc covers, from 0 to 1, given the pixels' offsets from its middle."""
    return np.asarray(np.clip(radius + 0.5 - np.hypot(across, down), 0, 1)[..., None])


def _use_dropped_spots(riders: Sequence[str], spots: Array, fallen: Sequence[PlacedPiece]) -> Array:
    """Replace the pieces' spots with those on which they were dropped.

    A token that has been turned over has another name now, but keeps its spot.
    """
    spots, left = spots.copy(), list(fallen)
    for number, piece in enumerate(riders):
        if own := min(left, key=lambda item: item.piece != piece, default=None):
            left.remove(own)
            spots[number] = own.x + number / 100, own.y  # of two on one spot, neither could give way
    return spots


@lru_cache(maxsize=512)
def _cluster(box: Box, centre: tuple[float, ...], radii: tuple[float, ...]) -> Array:
    """Middles near `centre` at which discs do not overlap, if the place has room for that."""
    count = len(radii)
    angles = 0.6 + 2 * np.pi * np.arange(count) / max(count, 1)
    spots = centre + np.stack([np.cos(angles), np.sin(angles)], axis=1) * (count > 1) * 4
    if count > 4:
        spots[0] = centre
    return _push_apart(box, spots, radii, INSIDE_MM, 1)


def _push_apart(box: Box, spots: Array, radii: Sequence[float], inside_mm: float, tidiness: float) -> Array:
    """Push overlapping discs apart. With a `tidiness` of 1 they stay wholly in the box while they can."""
    sizes, count = np.array(radii), len(radii)
    wanted = (sizes[:, None] + sizes + 0.6) * (1 - np.eye(count))
    for attempt in range(600 if count else 0):
        inset = np.maximum(tidiness * sizes - attempt / 40, inside_mm)[:, None]
        spots = np.clip(spots, np.add(box[:2], inset), np.add(box[:2], box[2:]) - inset)
        apart = spots[:, None] - spots
        distance = np.linalg.norm(apart, axis=2)
        overlap = np.maximum(wanted - distance, 0)
        if overlap.max() < 0.3:
            break
        spots = spots + (apart * (overlap / (distance + 1e-6))[..., None]).sum(axis=1) * 0.5
    return np.asarray(spots)
