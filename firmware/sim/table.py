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
class Lying:
    piece: str
    x: float
    y: float
    turn: float = 0


class Table:
    def __init__(self, design: KitDesign) -> None:
        self.design = design
        self._board = board_picture(design, PX_PER_MM)
        self._designs = {piece.name: piece for piece in design.pieces}
        self._faces = {piece.name: piece_picture(piece, 2 * PX_PER_MM) for piece in design.pieces}

    def with_places(self, places: Mapping[str, Box]) -> "Table":
        """The same board and pieces, with the places understood otherwise."""
        table = copy(self)
        table.design = replace(self.design, places=places)
        return table

    def arrange(
        self, position: Position, dropped: Mapping[str, Sequence[Lying]] | None = None
    ) -> list[Lying]:
        """Pieces as a person puts them down, carriers first. A place's layout depends on that place alone.

        Those that were `dropped` on a place lie where they fell, or as near as leaves room for the others.
        """
        lying = []
        for place, pieces in position.to_json().items():
            box, rng = self.design.places[place], np.random.default_rng(zlib.crc32(place.encode()))
            centre = middle(box) + rng.uniform(-1, 1, 2) * SLOPPY_MM
            riders = [piece for piece in pieces if not self._designs[piece].carrier]
            if any(self._designs[piece].stand for piece in riders):  # it stands on whatever else is there
                riders = pieces = [piece for piece in riders if self._designs[piece].stand]
            radii = tuple(self._designs[piece].diameter_mm / 2 for piece in riders)
            spots = _huddle(box, tuple(centre), radii)
            if riders and (fallen := (dropped or {}).get(place)):
                spots = _spread(box, _as_dropped(riders, spots, fallen), radii, DROPPED_INSIDE_MM, 0)
                centre = spots.mean(axis=0)
            lying += [Lying(piece, *centre) for piece in pieces if piece not in riders]
            lying += [
                Lying(piece, x, y, rng.uniform(0, 360)) for piece, (x, y) in zip(riders, spots, strict=True)
            ]
        return sorted(lying, key=lambda item: not self._designs[item.piece].carrier)

    def draw(self, lying: Iterable[Lying]) -> Picture:
        picture = self._board.copy()
        for item in lying:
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
            cover, shadow = (
                np.clip(len(face) / 4 + 0.5 - np.hypot(columns + left - x - off, rows + top - y - off), 0, 1)[
                    ..., None
                ]
                for off in (0, 0.6 * PX_PER_MM)
            )
            under[:] = under * (1 - 0.3 * shadow) * (1 - cover) + paper * cover
        return picture


def _as_dropped(riders: Sequence[str], spots: Array, fallen: Sequence[Lying]) -> Array:
    """A token that has been turned over keeps its spot, under its other name."""
    spots, left = spots.copy(), list(fallen)
    for number, piece in enumerate(riders):
        if own := min(left, key=lambda item: item.piece != piece, default=None):
            left.remove(own)
            spots[number] = own.x + number / 100, own.y  # of two on one spot, neither could give way
    return spots


@lru_cache(maxsize=512)
def _huddle(box: Box, centre: tuple[float, ...], radii: tuple[float, ...]) -> Array:
    """Middles near `centre` at which discs do not overlap, if the place has room for that."""
    count = len(radii)
    angles = 0.6 + 2 * np.pi * np.arange(count) / max(count, 1)
    spots = centre + np.stack([np.cos(angles), np.sin(angles)], axis=1) * (count > 1) * 4
    if count > 4:
        spots[0] = centre
    return _spread(box, spots, radii, INSIDE_MM, 1)


def _spread(box: Box, spots: Array, radii: Sequence[float], inside_mm: float, tidiness: float) -> Array:
    """Push discs apart. With a `tidiness` of 1 they keep wholly inside, as long as they can."""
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
