"""Tables as families leave them. Each mess is a `Table` that a person could still referee at a glance."""

import zlib
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from benchmarks.photobooth.meshes import Floats, Mesh, block, capsule, hand, lathe
from benchmarks.photobooth.table import SKINS, Kit, Position, Settings, Table, is_carrier

CARD = np.array([0.55, 0.45, 0.33])
DOT_MM = 46
"""Where places are larger than this, the pieces keep to their middles."""


class Tidy(Table):
    """One seed gives one table: between two positions, only the places that differ look different.

    `busy` holds every place that has a piece in any picture of the turn; clutter keeps off them.
    Pieces on the `neat` places are always put down well, so that an illegal move is plainly illegal.
    """

    conditions: ClassVar[Settings] = {}

    def __init__(
        self, kit: Kit, position: Position, settings: Settings, seed: int, busy: set[str], neat: set[str]
    ) -> None:
        self.position, self.seed, self.neat = position, seed, neat
        super().__init__(kit, position, settings, np.random.default_rng(seed))
        self.rng = np.random.default_rng([seed, 1])
        self.taken = np.array([kit.layout["places"][name] for name in sorted(busy)], dtype=float)
        if (room := self.taken[:, 2:].copy()).min() > DOT_MM:
            self.taken = np.hstack([self.taken[:, :2] + (room - DOT_MM) / 2, np.full_like(room, DOT_MM)])
        self.add_clutter()

    def add_clutter(self) -> None:
        """A tidy table has none."""

    def spoil(self, picture: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """What the camera itself adds."""
        return picture

    def _set_place(self, place: str, pieces: list[str]) -> None:
        self.rng = np.random.default_rng([self.seed, zlib.crc32(f"{place}{sorted(pieces)}".encode())])
        (super()._set_place if place in self.neat else self.put_down)(place, pieces)

    def put_down(self, place: str, pieces: list[str]) -> None:
        super()._set_place(place, pieces)

    def is_free(self, point: Floats, radius: float) -> bool:
        nearest = np.clip(point, self.taken[:, :2], self.taken[:, :2] + self.taken[:, 2:])
        return bool(np.linalg.norm(nearest - point, axis=1).min() > radius)

    def free_spot(self, radius: float) -> Floats:
        """A point of the playing area with `radius` clear around it, or as much as can be had."""
        boxes = np.array(list(self.kit.layout["places"].values()))
        low, high = boxes[:, :2].min(axis=0) + 10, (boxes[:, :2] + boxes[:, 2:]).max(axis=0) - 10
        while not self.is_free(point := self.rng.uniform(low, high), radius):
            radius *= 0.995
        return np.asarray(point)

    def colour(self) -> Floats:
        return np.asarray(self.rng.uniform(0.15, 0.9, 3) ** 2.5)


class OffCentre(Tidy):
    """A piece is anywhere in its square. Its middle is inside, if only by a millimetre."""

    def put_down(self, place: str, pieces: list[str]) -> None:
        left, top, width, height = self.kit.layout["places"][place]
        room = np.array([width, height], dtype=float)
        riders = [piece for piece in pieces if not is_carrier(piece)]
        offsets = self._huddle(riders, room) if riders else np.zeros((1, 2))
        low, high = 1 - offsets.min(axis=0), room - 1 - offsets.max(axis=0)
        middle = np.add(np.clip(self.rng.normal(room / 2, 8), low, high), (left, top))
        floor = self.rng.uniform(0.4, 0.6)
        for piece in filter(is_carrier, pieces):
            floor += self._cut_out(piece, middle, floor)
        for piece, offset in zip(riders, offsets, strict=False):
            self._cut_out(piece, middle + offset, floor)


class Overlapping(Tidy):
    """Pieces that share a place lie partly on one another, their middles two thirds of a width apart."""

    def put_down(self, place: str, pieces: list[str]) -> None:
        left, top, width, height = self.kit.layout["places"][place]
        room = np.array([width, height], dtype=float)
        middle = room / 2 + (left, top) + self.rng.uniform(-3, 3, 2)
        riders, floor = [piece for piece in pieces if not is_carrier(piece)], 0.5
        for piece in filter(is_carrier, pieces):
            floor += self._cut_out(piece, middle, floor)
        for piece, offset in zip(riders, self._huddle(riders, room) * 0.66, strict=True):
            floor += self._cut_out(piece, middle + offset, floor)


class RoughCut(Tidy):
    """Pieces are cut as the kit says, with straight snips: white corners of all sizes are left on."""

    def _cut_out(self, piece: str, point: Floats, floor: float) -> float:
        radius = self.kit.layout["pieces"][piece]["box"][2] / 2
        sides = int(self.rng.choice([4, 6, 8, 8]))
        reach = (radius + self.rng.uniform(0, 1)) / np.cos(np.pi / sides)
        thickness = float(self.settings["card_mm"]) - 0.05
        self._stand(lathe([(reach, 0), (reach, thickness)], CARD, sides), point, floor)
        edge = self.solids.pop()
        paper = lathe([(reach, thickness), (0.001, thickness)], np.full(3, 0.85), sides)
        rim = edge.points[sides + 1 :]
        top = np.vstack([rim, np.broadcast_to(rim[:-1].mean(axis=0), rim.shape)])
        self.solids += [edge, Mesh(top, paper.faces, paper.paint)]
        return super()._cut_out(piece, point, floor)


class Toys(Tidy):
    """One or two things lie where no piece is: a die, a brick, a biscuit, a crayon."""

    def add_clutter(self) -> None:
        things = [
            (block(16, 16, 16, np.full(3, 0.8)), 14),
            (block(32, 16, 10, self.colour()), 20),
            (lathe([(22, 0), (22, 5), (0.01, 5)], np.array([0.55, 0.33, 0.12])), 24),
            (capsule((-35, 0, 4), (35, 0, 4), 4, self.colour()), 40),
        ]
        for index in self.rng.permutation(len(things))[: self.rng.integers(1, 3)]:
            mesh, radius = things[index]
            self._stand(mesh, self.free_spot(radius), 0.6)


class Scribbled(Tidy):
    """The board has been loved: felt-tip loops and a sticker, under the pieces."""

    def add_clutter(self) -> None:
        ink, point, heading = self.colour(), self.free_spot(20), 0.0
        for _ in range(40):
            heading += self.rng.normal(0.35, 0.4)
            step = 5 * np.array([np.cos(heading), np.sin(heading)])
            x, y, z = self._spot(point + step / 2)
            self.solids.append(block(5.5, 1.6, 0.1, ink).placed(x, y, z + 0.15, -np.degrees(heading)))
            point = point + step
        self._stand(lathe([(9, 0.3), (0.01, 0.3)], self.colour(), 5), self.free_spot(12), 0)


class RestingHand(Tidy):
    """A watcher's fingers rest on the board's edge all turn, where no piece is."""

    def add_clutter(self) -> None:
        width, height = self.kit.size
        clear = 70.0
        while True:
            side = self.rng.choice([-1, 1])
            tip = np.array([width / 2 + side * (width / 2 - 65), self.rng.uniform(0.15, 0.85) * height])
            if self.is_free(np.add(tip, (side * 35, 0)), clear):
                break
            clear *= 0.995
        arm = hand(SKINS[self.rng.integers(len(SKINS))], self.colour(), 0.8)
        x, y, z = self._spot(tip)
        self.solids.append(Mesh(arm.points * 0.7, arm.faces, arm.paint).placed(x, y, z, side * 90))


class UnderTheStand(Tidy):
    """The build guide's own stick and Pi, under a ceiling spot, cast their shadow on the board."""

    conditions: ClassVar[Settings] = {
        "lamp_lean": [6, 16],
        "lamp_radius_mm": [12, 30],
        "lamp_share": [0.6, 0.8],
        "tilt": [0, 4],
    }

    def add_clutter(self) -> None:
        self.solids.append(block(500, 35, 6, CARD).placed(230, 0, 640))
        self.solids.append(block(85, 56, 18, CARD).placed(150, 0, 646))


class DimmedLed(Tidy):
    """A dimmed LED lamp and a rolling shutter lay dark bands over the picture."""

    def spoil(self, picture: NDArray[np.uint8]) -> NDArray[np.uint8]:
        rows = np.linspace(0, 2 * np.pi * self.rng.uniform(8, 16), len(picture))
        lit = (1 + np.clip(3 * np.sin(rows), -1, 1)) / 2
        return np.asarray(picture * (0.6 + 0.4 * lit)[:, None, None] ** (1 / 2.2), np.uint8)


MESSES: dict[str, type[Tidy]] = {
    "tidy": Tidy,
    "off-centre": OffCentre,
    "overlapping": Overlapping,
    "rough-cut": RoughCut,
    "toys": Toys,
    "scribbled": Scribbled,
    "resting-hand": RestingHand,
    "stand-shadow": UnderTheStand,
    "dimmed-led": DimmedLed,
}
