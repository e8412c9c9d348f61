"""The simulator's board for practising a lesson: one of our own, with its markers left off.

The lesson's pictures are taken at a table of their own, so a game in the room is not disturbed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from boardside.engine.position import Position
from boardside.firmware.games.pack import GamePack
from boardside.firmware.sim.camera import Shot, photograph, shot_for, to_board
from boardside.firmware.sim.table import PlacedPiece, Table
from boardside.vision.appearance import Box, Picture, Point, middle

HEADROOM = 1.12
"""The camera hangs this much higher than for a kit, so that the board's edge stays in the picture."""
PLACE_SHARE = 0.9
"""Pieces keep to this much of a marked place, whose sides may be marked a little askew."""


@dataclass(frozen=True, eq=False)
class PracticeBoard:
    """One of our printed boards without its markers, and the shot that photographs it."""

    table: Table
    shot: Shot
    on_page: Mapping[str, Box] = field(default_factory=dict)
    """Once it is taught: its places on the lesson's photograph, which is what the page then shows."""

    @classmethod
    def of(cls, game: GamePack) -> "PracticeBoard":
        shot = shot_for(game.kit.size_mm)
        unmarked = replace(game.kit, sheets=tuple(replace(sheet, markers={}) for sheet in game.kit.sheets))
        return cls(Table(unmarked), replace(shot, height_mm=HEADROOM * shot.height_mm))

    def mark(self, outlines: Mapping[str, Sequence[Point]]) -> "PracticeBoard":
        """The same board, with its places where they were marked on its photograph, rightly or not."""
        design = self.table.design
        places = {
            place: _box_within(to_board(corners, self.shot, design.size_mm))
            for place, corners in outlines.items()
        }
        return replace(self, table=self.table.with_places(places))

    def photograph(self, position: Position) -> Picture:
        return photograph(self.table.draw(self.table.arrange(position)), self.shot)

    def map_points(self, points: Sequence[Point]) -> list[Point]:
        """Convert points on the page's picture of this board to points on the board itself."""
        places = self.table.design.places
        drawn = np.array([(*middle(self.on_page[place]), 1) for place in places])
        affine = np.linalg.lstsq(drawn, np.array(list(map(middle, places.values()))), rcond=None)[0]
        return [(x, y) for x, y in (np.dot((*point, 1), affine).tolist() for point in points)]

    def map_pieces(self, spots: Mapping[str, Sequence[PlacedPiece]]) -> dict[str, list[PlacedPiece]]:
        """Convert the positions of dropped pieces, as `map_points` does for points."""
        return {
            place: [
                replace(item, x=x, y=y)
                for item, (x, y) in zip(lying, self.map_points([(i.x, i.y) for i in lying]), strict=True)
            ]
            for place, lying in spots.items()
        }


def _box_within(corners: Sequence[Point]) -> Box:
    """The box for the pieces of a place that is marked by these corners."""
    points = np.array(corners)
    size = PLACE_SHARE * np.ptp(points, axis=0)
    left, top, width, height = np.hstack([points.mean(axis=0) - size / 2, size]).tolist()
    return left, top, width, height
