"""Boards with no markers, drawn for the simulator's camera: chequered and ruled ones, with discs on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

import cv2
import numpy as np

from boardside.firmware.sim.camera import Shot, photograph, to_picture
from boardside.firmware.sim.table import PX_PER_MM
from boardside.vision.appearance import Picture, Point, Quad, corners

Colour = tuple[int, int, int]
Pieces = Mapping[str, Sequence[str]]

DISCS = {"man:white": (205, 225, 235), "man:black": (45, 45, 170)}
SHOT = Shot(size=(1280, 960), height_mm=520, turn=4)


@dataclass(frozen=True)
class Chequers:
    light: Colour = (170, 205, 225)
    dark: Colour = (70, 100, 60)
    border: Colour = (50, 60, 85)
    count: int = 8
    square_mm: int = 34
    border_mm: int = 18
    lines: Colour | None = None
    disc_share: float = 0.76
    """Of a square's side."""

    @property
    def size_mm(self) -> Point:
        side = self.count * self.square_mm + 2 * self.border_mm
        return side, side

    @property
    def cells(self) -> dict[str, list[tuple[int, int]]]:
        return {
            f"{ascii_lowercase[column]}{self.count - line}": [(column, line)]
            for column in range(self.count)
            for line in range(self.count)
        }

    @property
    def grid_mm(self) -> Quad:
        side = self.count * self.square_mm
        return corners((self.border_mm, self.border_mm, side, side))

    def corners_in(self, shot: Shot = SHOT) -> list[Point]:
        return to_picture(self.grid_mm, shot, self.size_mm)

    def draw(self, pieces: Pieces) -> Picture:
        """Its a1 is dark."""
        side, border = self.square_mm * PX_PER_MM, self.border_mm * PX_PER_MM
        picture = np.full((self.count * side + 2 * border,) * 2 + (3,), self.border, np.uint8)
        for place, ((column, line),) in self.cells.items():
            left, top = border + column * side, border + line * side
            is_dark = (column + self.count - line) % 2
            picture[top : top + side, left : left + side] = self.dark if is_dark else self.light
            if self.lines:
                cv2.rectangle(picture, (left, top), (left + side - 1, top + side - 1), self.lines, 3)
            x, y, radius = left + side // 2, top + side // 2, round(self.disc_share * side / 2)
            for piece in pieces.get(place, ()):
                cv2.circle(picture, (x + 2, y + 2), radius, (35, 35, 35), -1, cv2.LINE_AA)
                cv2.circle(picture, (x, y), radius, DISCS[piece], -1, cv2.LINE_AA)
        return picture

    def photograph(self, pieces: Pieces, shot: Shot = SHOT) -> Picture:
        return photograph(self.draw(pieces), shot)
