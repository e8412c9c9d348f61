"""Worse tables than those of `messes`, for `playroom --more`."""

from typing import Any

import numpy as np

from benchmarks.photobooth.meshes import block, capsule, lathe
from benchmarks.photobooth.messes import OffCentre, RestingHand, Scribbled, Tidy, Toys
from benchmarks.photobooth.shoot import conditions_in


class Sweets(Tidy):
    """A handful of sweets, as large as penguins and in much the same colours."""

    def add_clutter(self) -> None:
        for colour in (
            (0.6, 0.02, 0.02),
            (0.8, 0.6, 0.02),
            (0.02, 0.3, 0.06),
            (0.2, 0.04, 0.35),
            (0.02, 0.1, 0.6),
        ):
            self._stand(
                lathe([(5, 0), (7, 3), (5, 5.5), (0.01, 6.5)], np.array(colour)), self.free_spot(8), 0.6
            )


class TeaTime(Tidy):
    """A mug and a spoon stand on the board."""

    def add_clutter(self) -> None:
        mug = [(34, 0), (38, 80), (35, 80), (33, 50), (0.01, 50)]
        self._stand(lathe(mug, self.colour()), self.free_spot(70), 0.6)
        self._stand(capsule((-50, 0, 3), (50, 0, 3), 3, np.full(3, 0.45)), self.free_spot(52), 0.6)


class CardOnTheShark(Tidy):
    """A card lies on a piece that has no reason to move: the shark, or else on the board's corner."""

    def __init__(self, *arguments: Any) -> None:
        kit, position = arguments[:2]
        sharks = [kit.layout["places"][place] for place, pieces in position.items() if "shark" in pieces]
        left, top, width, height = next(iter(sharks), (10, 10, 40, 40))
        self.card = np.array([left + width / 2, top + height / 2])
        super().__init__(*arguments)

    def add_clutter(self) -> None:
        self._stand(block(34, 34, 0.5, self.colour()), self.card, 3)


class ToysAtDusk(Toys):
    """In light that is only just enough."""

    conditions = conditions_in()["dim"]


class Everything(OffCentre, Scribbled, Toys, RestingHand):
    """Pieces anywhere in their squares, scribbles, toys and a hand."""

    def add_clutter(self) -> None:
        Scribbled.add_clutter(self)
        Toys.add_clutter(self)
        RestingHand.add_clutter(self)


MORE_MESSES: dict[str, type[Tidy]] = {
    "sweets": Sweets,
    "tea-time": TeaTime,
    "card": CardOnTheShark,
    "toys-at-dusk": ToysAtDusk,
    "everything": Everything,
}
