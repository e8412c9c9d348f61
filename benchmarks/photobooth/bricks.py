"""A set built of bricks: a studded plate, thick tiles, and figures with nothing under their feet.

Its `layout.json` adds `studs`, a box that has one every 8 mm, and gives each figure its `figure`: the colours
of its legs, shirt and hair.
"""

import numpy as np

from benchmarks.photobooth.meshes import Floats, figure, lathe
from benchmarks.photobooth.messes import Tidy
from benchmarks.photobooth.table import DOTS_PER_MM, linear

PITCH_MM, STUD_RADIUS_MM, STUD_HEIGHT_MM, TILE_MM = 8, 2.4, 1.7, 3.2
SLOPPY_MM = 2.5


def _plastic(code: str) -> Floats:
    return np.asarray(0.015 + 0.75 * linear(np.array(list(bytes.fromhex(code[1:]))) / 255))


class Bricks(Tidy):
    def add_clutter(self) -> None:
        left, top, width, height = self.kit.layout["studs"]
        page = self.prints[self.kit.layout["sheets"][0]["page"]]
        profile = [(STUD_RADIUS_MM, 0), (STUD_RADIUS_MM, STUD_HEIGHT_MM), (0.001, STUD_HEIGHT_MM)]
        for column, row in np.ndindex(width // PITCH_MM, height // PITCH_MM):
            point = (np.array([column, row]) + 0.5) * PITCH_MM + (left, top)
            x, y = (point * DOTS_PER_MM).astype(int)
            self._stand(lathe(profile, page[y, x], sides=12), point, 0)

    def put_down(self, place: str, pieces: list[str]) -> None:
        self.rng.random(self.settings.get("nudges", {}).get(place, 0))  # a nudge puts it down anew
        left, top, width, height = self.kit.layout["places"][place]
        point = (left + width / 2, top + height / 2) + self.rng.uniform(-1, 1, 2) * SLOPPY_MM
        floor = STUD_HEIGHT_MM
        for piece in sorted(pieces):  # tokens come before travellers
            if colours := self.kit.layout["pieces"][piece].get("figure"):
                self._stand(figure(*map(_plastic, colours)), point + self.rng.uniform(-1, 1, 2), floor)
            else:
                floor += self._cut_out(piece, point, floor)

    def _edge(self, piece: str) -> tuple[float, Floats]:
        return TILE_MM, _plastic(self.kit.layout["pieces"][piece]["colour"])
