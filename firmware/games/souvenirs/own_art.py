"""The art of a board from a file: the built-in board's lands, on as many sheets as it takes.

Printed boards are read against this drawing, so it never changes.
"""

import math
from functools import cached_property
from itertools import cycle, pairwise, product

from boardside.engine.games.souvenirs.board import Board, Path
from boardside.engine.games.souvenirs.board_writer import rules_digest
from boardside.firmware.games.souvenirs.board_art import (
    BUNTING,
    LANDS,
    MARKS,
    NAME,
    PATH,
    PATH_LINE,
    draw_dot,
)
from boardside.firmware.games.souvenirs.discs import COLOURS
from boardside.firmware.games.souvenirs.drawings import EMBLEMS, draw_thing
from boardside.firmware.games.souvenirs.trails import Trail, find_trail
from boardside.firmware.kit import frame
from boardside.firmware.kit.margins import Margins, lay_out_margins
from boardside.firmware.kit.pen import Pen, text_width, tint, wobble
from boardside.firmware.kit.tiling import END_MM, LANE_MM, Seams, Tiling, overlaps, tile_grid
from boardside.vision.appearance import Box, Point, middle

CELL_MM = (63, 66)
"""With this much land around each dot, the camera finds a sheet's art between its tokens."""
WIDE_CELL_MM = (80, 66)
"""The cell for a map of three columns, whose last column has a sheet to itself."""
SIGHT_MM = 17.5
THINGS = ("paddle", "map", "mummy", "statue", "flag", "toolbox", "skates", "cocoa")


class OwnArt:
    """Lays out and draws a Souvenirs board from a file."""

    def __init__(self, board: Board) -> None:
        self._board = board
        cell = WIDE_CELL_MM if board.columns == 3 else CELL_MM
        self.tiling: Tiling = tile_grid(board.columns, board.lines, cell, self._count_bare_sheets)
        self.places = {dot: self.tiling.box(*cell) for dot, cell in board.cells.items()}

    def _count_bare_sheets(self, across: Seams, down: Seams) -> int:
        """How many sheets these seams would leave with no dot."""
        cells = self._board.cells.values()
        sheets = product(pairwise(across), pairwise(down))
        return sum(not any(a <= x < b and c <= y < d for x, y in cells) for (a, b), (c, d) in sheets)

    @cached_property
    def trails(self) -> dict[Path, Trail]:
        """The curve of each line between two dots."""
        dots = {dot: middle(box) for dot, box in self.places.items()}
        return {path: find_trail(*path, dots, self.tiling.field) for path in sorted(self._board.paths)}

    @cached_property
    def _trail_points(self) -> list[Point]:
        return [point for each in self.trails.values() for point in each.points]

    @cached_property
    def margins(self) -> Margins:
        """The margins, with the markers as clear of the lines as they can be."""
        lanes = self.tiling.lanes
        crossing = [
            (x, y) for x, y in self._trail_points if any(top - 5 < y < top + LANE_MM + 5 for top in lanes)
        ]

        def hidden(box: Box) -> float:
            return sum(overlaps((x - 5, y - 5, 10, 10), box) for x, y in crossing)

        return lay_out_margins(self.tiling, rules_digest(self._board), len(BUNTING), hidden, harbours=False)

    @cached_property
    def unclear(self) -> list[Path]:
        """The lines that run over another dot, or under a marker."""
        markers = [box for sheet in self.margins.sheets for box in sheet.markers.values()]
        inner = [box for box in markers if overlaps(box, self.tiling.field)]
        return [
            path
            for path, (points, clear) in self.trails.items()
            if not clear or any(overlaps((*point, 1, 1), box) for box in inner for point in points)
        ]

    @cached_property
    def _scenery_spots(self) -> list[Point]:
        """Where scenery stands: in empty cells and at corners between dots, clear of lines and seams."""
        tiling, dots = self.tiling, set(self._board.cells.values())
        spots = []
        for x, y in product(range(self._board.columns), range(self._board.lines)):
            box = tiling.box(x, y)
            if (x, y) not in dots:
                if (x + y) % 2:
                    spots.append(middle(box))
            elif {(x - 1, y), (x, y - 1), (x - 1, y - 1)} <= dots and box[0] not in tiling.across:
                is_on_edge = box[1] in tiling.down or box[1] - LANE_MM in tiling.lanes
                if not is_on_edge:
                    spots.append(box[:2])
        return [
            spot for spot in spots if all(math.dist(spot, at) > SIGHT_MM + 3 for at in self._trail_points)
        ]

    def _land_at(self, point: Point) -> int:
        """The index in `LANDS` for the cell that a point lies in, or is the top left corner of."""
        column = sum(left <= point[0] for left in self.tiling.lefts)
        line = sum(top <= point[1] for top in self.tiling.tops)
        return (2 * column > self._board.columns + 1) + 2 * (2 * line > self._board.lines + 1)

    def draw(self, pen: Pen, part: Box | None = None) -> None:
        """Draw the board. If only `part` of it will show, the ground beyond that is left out."""
        for x, y in product(range(self._board.columns), range(self._board.lines)):
            if overlaps(box := self.tiling.box(x, y), part or box):
                self._draw_ground(pen, box)
        for index, spot in enumerate(self._scenery_spots):
            things = LANDS[self._land_at(spot)][2]
            with pen.at(*spot, 1.15):
                draw_thing(pen, things[index % len(things)], tint(NAME, 0.62), 0.45)
        # Each is whole before the next, so that a crossing looks like a bridge.
        for points, _ in self.trails.values():
            first, *rest = (f"{x} {y}" for x, y in points)
            for colour, width, dash in ((PATH_LINE, 10.6, ()), (PATH, 8.4, ()), (PATH_LINE, 1.2, (3, 3.6))):
                pen.path(f"M {first} L {' '.join(rest)}", None, colour, width, dash)
        for dot, box in self.places.items():
            with pen.at(*middle(box)):
                draw_dot(pen, dot, dot in self._board.token_dots)
        pen.box(self.tiling.field, None, frame.LETTER, 1)
        self.margins.draw(pen, BUNTING)
        for box, name in zip(self.margins.side_spaces, cycle(COLOURS), strict=False):
            with pen.at(*middle(box)):
                pen.dot(0, 0, 12.5, tint(COLOURS[name], 0.25))
                with pen.at(0, 0, 0.75):
                    draw_thing(pen, EMBLEMS[name])
        self._draw_end_margins(pen)

    def _draw_ground(self, pen: Pen, box: Box) -> None:
        land = self._land_at(middle(box))
        ground, marks, _ = LANDS[land]
        sights = [sight for sight in self._scenery_spots if math.dist(sight, middle(box)) < box[2]]
        across = round(box[2] / 10.6)
        pen.box(box, ground)
        for line in range(8):
            for index in range(across - line % 2):
                key = (*map(round, box[:2]), line, index)
                x = box[0] + box[2] / across * (index + 0.5 + line % 2 / 2) + 1.3 * wobble(key, "x")
                y = box[1] + box[3] / 8 * (line + 0.5) + 1.1 * wobble(key, "y")
                if all(math.dist((x, y), sight) > SIGHT_MM for sight in sights):
                    with pen.at(x, y):
                        pen.path(MARKS[land], None, marks, 1.1)

    def _draw_end_margins(self, pen: Pen) -> None:
        """The game's name in the top margin, and souvenirs in the bottom one."""
        tops = [box for box in self.margins.strip_spaces if box[1] == 0 and box[2] > 50]
        halves = pen.gettext("Vacation\nSouvenirs").splitlines()
        names = [" ".join(halves)] if len(tops) == 1 else halves
        for box, name in zip(tops[max(0, len(tops) // 2 - 1) :], names, strict=False):
            pen.text(middle(box)[0], 17.5, name, min(16, (box[2] - 16) / text_width(name, 1)), NAME, 0.5)
        things = cycle(THINGS)
        for box in (box for box in self.margins.strip_spaces if box[1] == self.tiling.size[1] - END_MM):
            count = int((box[2] - 8) // 28)
            for index in range(count):
                with pen.at(middle(box)[0] + 28 * (index - (count - 1) / 2), middle(box)[1], 0.7):
                    draw_thing(pen, next(things))
