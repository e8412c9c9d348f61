"""Chess sets: tall men of six shapes, which hide one another and the squares behind them."""

import cv2
import numpy as np

from benchmarks.photobooth.meshes import Floats, Mesh, block, lathe, merge
from benchmarks.photobooth.messes import Tidy
from benchmarks.photobooth.table import DOTS_PER_MM

SIZES = {
    "pawn": (0.27, 0.5),
    "rook": (0.31, 0.58),
    "knight": (0.31, 0.64),
    "bishop": (0.31, 0.74),
    "queen": (0.35, 0.87),
    "king": (0.36, 1),
}
"""The radius of each man's foot, in squares, and its height, as a share of the king's."""
_FOOT = [(1, 0), (1, 0.07), (0.85, 0.11), (0.88, 0.15), (0.55, 0.22)]
_STEM = [(0.32, 0.58), (0.62, 0.61), (0.62, 0.64), (0.34, 0.68)]
PROFILES = {
    "pawn": [(0.3, 0.55), (0.6, 0.6), (0.3, 0.66), (0.5, 0.73), (0.57, 0.82), (0.45, 0.94), (0.01, 1)],
    "rook": [(0.5, 0.72), (0.74, 0.79), (0.76, 1), (0.52, 1), (0.5, 0.91), (0.01, 0.91)],
    "knight": [(0.01, 0.22)],
    "bishop": [*_STEM, (0.48, 0.77), (0.38, 0.88), (0.1, 0.95), (0.15, 0.98), (0.01, 1)],
    "queen": [*_STEM, (0.4, 0.8), (0.62, 0.92), (0.35, 0.93), (0.1, 0.96), (0.14, 0.98), (0.01, 1)],
    "king": [*_STEM, (0.58, 0.85), (0.3, 0.88), (0.01, 0.89)],
}
"""Above the foot, as shares of its radius and of the man's height."""
SPOTS = 3


def chessman(name: str, square_mm: float, king_mm: float, colour: Floats) -> Mesh:
    radius, height = np.multiply(SIZES[name], (square_mm, king_mm))
    parts = [lathe(np.multiply(_FOOT + PROFILES[name], (radius, height)), colour)]

    def add_block(width: float, depth: float, x: float, bottom: float, top: float) -> None:
        part = block(width * radius, depth * radius, (top - bottom) * height, colour)
        parts.append(part.placed(x * radius, 0, bottom * height))

    if name == "knight":
        add_block(1.1, 0.7, -0.1, 0.2, 1)
        add_block(1.2, 0.55, 0.45, 0.68, 0.88)
    if name == "king":
        add_block(0.18, 0.18, 0, 0.88, 1)
        add_block(0.55, 0.18, 0, 0.93, 0.965)
    return merge(parts)


class ChessTable(Tidy):
    """Its pieces are named as "white king" is. `settings` give each side's colour, the king's height in
    squares, and how strong the `spots` of light and shade are."""

    def put_down(self, place: str, pieces: list[str]) -> None:
        (side, name), (left, top, square, _) = pieces[0].split(), self.kit.layout["places"][place]
        middle = np.add((left, top), square / 2) + self.rng.uniform(-1, 1, 2) * self.settings["sloppy_mm"]
        colour = np.array(self.settings[side])
        self._stand(chessman(name, square, square * self.settings["king"], colour), middle, 0.2)

    def add_clutter(self) -> None:
        """Soft spots of shade and of light, as wide as a man, in the middles of empty squares."""
        if not (strength := self.settings["spots"]):
            return
        (page,), places = self.prints.values(), self.kit.layout["places"]
        empty = [box for place, box in places.items() if place not in self.position]
        for number, box in enumerate(self.rng.permutation(empty)[: 2 * SPOTS]):
            left, top, side, _ = (DOTS_PER_MM * box).astype(int)
            radius, softness = side * self.rng.uniform(0.22, 0.36), side * self.rng.uniform(0.04, 0.1)
            spot = cv2.circle(np.zeros((side, side)), (side // 2, side // 2), int(radius), (strength,), -1)
            under = page[top : top + side, left : left + side]
            under += cv2.GaussianBlur(spot, (0, 0), softness)[..., None] * (number % 2 - under)
