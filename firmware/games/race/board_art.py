"""A race's board, on as few sheets as it takes. It has no words, so every language prints the same one.

Printed boards are read against this drawing. Any change to it needs a new kit version.
"""

import cmath
import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, product

from boardside.engine.games.race.board import Board
from boardside.engine.games.race.track import HOME, Cell, Track, counter, owner_of
from boardside.engine.games.race.walks import DOWN, REPEAT, RESTART, UP
from boardside.firmware.games.race import scenery
from boardside.firmware.games.race.figures import ANIMALS, COLOURS
from boardside.firmware.games.race.themes import Theme
from boardside.firmware.kit.design import Drawing
from boardside.firmware.kit.margins import Margins, lay_out_margins
from boardside.firmware.kit.pen import INK, WHITE, Pen, tint, wobble
from boardside.firmware.kit.tiling import Seams, Tiling, overlaps, tile_grid
from boardside.vision.appearance import Box, Point, middle

SQUARES_MM = range(40, 25, -1)
"""The sizes that a square may have, the best first."""
FEWEST_CELLS = 3
"""A smaller board would have no room in its margins for the markers."""
MARK_PITCH_MM = 8.4
NUMBER, WALL = "#55799f", "#8aa7c8"


def _tile(track: Track) -> Tiling:
    """The grid on the fewest sheets, with the largest squares that those can hold."""
    columns, rows = (max(count, FEWEST_CELLS) for count in track.size)

    def count_cuts(across: Seams, down: Seams) -> int:
        """How many times these seams would cut through a yard or the home."""
        areas = [(min(cells), max(cells)) for cells in track.cells.values() if len(cells) > 1]
        cuts = (low[0] < seam <= high[0] for low, high in areas for seam in across)
        return sum(cuts) + sum(low[1] < rows - seam <= high[1] for low, high in areas for seam in down)

    def tile(size: int) -> Tiling:
        return tile_grid(columns, rows, (size, size), count_cuts)

    fewest = len(tile(SQUARES_MM[-1]).sheets)
    return next(tiling for tiling in map(tile, SQUARES_MM) if len(tiling.sheets) == fewest)


class BoardArt:
    """Lays out and draws one race's board. `digest` chooses its markers."""

    def __init__(self, board: Board, theme: Theme, digest: str) -> None:
        self._track, self._rules, self._theme = board.track, board.rules, theme
        self.tiling = _tile(board.track)
        self.square_mm = self.tiling.cell[0]
        self.places = {place: self._box(cells) for place, cells in board.track.cells.items()}
        self.inks = (*(COLOURS[player] for player in board.track.players), INK)
        self.margins: Margins = lay_out_margins(self.tiling, digest, len(self.inks), lambda box: 0, False)

    def _box(self, cells: Sequence[Cell]) -> Box:
        (west, south), (east, north) = min(cells), max(cells)
        left, top, width, _ = self.tiling.box(west, len(self.tiling.tops) - 1 - north, east - west + 1)
        return left, top, width, (north - south + 1) * self.square_mm

    @cached_property
    def harbours(self) -> dict[str, Point]:
        """On a numbered track, where each player's counters wait: in the margin, below the first squares."""
        if not self._track.is_numbered:
            return {}
        players = self._track.players
        left, top, width, height = max(self.margins.strip_spaces, key=lambda box: (box[1], -box[0]))
        pitch = min(height + 2, width / len(players))
        return {
            counter(each): (left + (n + 0.5) * pitch, top + height / 2 + 1) for n, each in enumerate(players)
        }

    def draw(self, pen: Pen, part: Box | None = None) -> None:
        """Draw the board. If only `part` of it will show, squares beyond that are left out."""
        whole = part or (0, 0, *self.tiling.size)
        shown = {place: box for place, box in self.places.items() if overlaps(box, whole)}
        for place, box in shown.items():
            self._draw_ground(pen, place, box)
        self._draw_spare_cells(pen)
        for place, box in shown.items():
            pen.box(box, None, WALL, 0.7)
            self._draw_sign(pen, place, box)
        if self._track.is_numbered:
            self._draw_walls(pen)
        self._draw_links(pen)
        for place, box in shown.items():
            self._draw_name(pen, place, box)
        for piece, (x, y) in self.harbours.items():
            with pen.at(x, y):
                _draw_nest(pen, owner_of(piece), 9.6)
        self.margins.draw(pen, self.inks)

    def _owner(self, place: str) -> str | None:
        """The player whose yard, first square or lane this is."""
        routes = self._track.routes
        if self._track.is_numbered or place == HOME:
            return None
        passing = [player for player, route in routes.items() if place in route]
        starting = (player for player in passing if routes[player][1] == place)
        return passing[0] if len(passing) == 1 else next(starting, None)

    def _draw_ground(self, pen: Pen, place: str, box: Box) -> None:
        """A place's colour, with small marks by which the camera proves that nothing hides a piece."""
        grounds, (left, top, width, height) = self._theme.grounds, box
        ground, marks = grounds[int(place) % len(grounds) if self._track.is_numbered else 0]
        if owner := self._owner(place):
            ground, marks = tint(_pale(owner), 0.5), _pale(owner)
        pen.box(box, ground)
        across, down = (max(3, int(length // MARK_PITCH_MM)) for length in (width, height))
        dashes = []
        for column, line in product(range(across), range(down)):
            x = left + (column + 0.5) * width / across + wobble(place, column, line, "x")
            y = top + (line + 0.5) * height / down + wobble(place, column, line, "y")
            half = cmath.rect(2.1, math.pi / 2 * wobble(place, column, line))
            dashes.append(
                f"M {x - half.real:.2f} {y - half.imag:.2f} L {x + half.real:.2f} {y + half.imag:.2f}"
            )
        has_name = len(self._track.cells[place]) == 1
        pen.path(" ".join(dashes[has_name:]), None, marks, 1.1)

    def _draw_spare_cells(self, pen: Pen) -> None:
        used = {cell for cells in self._track.cells.values() for cell in cells}
        for cell in product(range(len(self.tiling.lefts)), range(len(self.tiling.tops))):
            if cell not in used:
                with pen.at(*middle(self._box([cell])), self.square_mm / 28):
                    scenery.draw_flower(pen, cell)

    def _sign_of(self, place: str) -> tuple[Drawing, str] | None:
        """A special square's picture, and the number to print under it."""
        rules, signs = self._rules, self._theme.signs
        if place in rules.jumps and self._cause(place) not in self._theme.links:
            return signs[self._cause(place)], f"» {rules.jumps[place]}" if rules.jumps[place] else ""
        if place in rules.waits:
            picture = scenery.draw_well if place in rules.traps else scenery.draw_hut
            return picture, "z" * rules.waits[place] if rules.waits[place] < 5 else f"{rules.waits[place]} z"
        pictures = (
            (rules.repeats, signs[REPEAT]),
            (rules.rerolls, scenery.draw_small_die),
            (rules.traps, scenery.draw_well),
            ((*rules.safe, *rules.stars), scenery.draw_star),
            (
                [route[-1] for route in self._track.routes.values() if self._track.home_squares == 1],
                scenery.draw_cup,
            ),
        )
        return next(((picture, "") for places, picture in pictures if place in places), None)

    def _draw_sign(self, pen: Pen, place: str, box: Box) -> None:
        (x, y), side, owner = middle(box), min(box[2:]), self._owner(place)
        if owner and place == self._track.routes[owner][0]:
            _draw_yard(pen, owner, box, self._rules.pieces)
        elif sign := self._sign_of(place):
            with pen.at(x + 0.06 * side, y + (0.02 if sign[1] else 0.07) * side, side / 36):
                sign[0](pen)
            pen.text(box[0] + box[2] - 2, box[1] + box[3] - 2, sign[1], 0.2 * side, NUMBER, 1)
        elif owner:
            step = self._track.steps[owner][place]
            with pen.at(x + 1, y + 2):
                if self._track.is_home(owner, step):
                    _draw_nest(pen, owner, 0.33 * side)
                else:
                    self._draw_pointer(pen, owner, step)

    def _draw_pointer(self, pen: Pen, player: str, step: int) -> None:
        """An arrow that shows a player the way on from this step."""
        here, onward = (self._point(place or "") for place in self._track.routes[player][step : step + 2])
        with pen.at(0, 0, self.square_mm / 26, 45 * round(math.degrees(cmath.phase(onward - here)) / 45)):
            pen.path("M -7 -2.2 L 0 -2.2 0 -6 7.6 0 0 6 0 2.2 -7 2.2 Z", WHITE, _pale(player), 1.2)

    def _draw_walls(self, pen: Pen) -> None:
        """Thick lines around a numbered track, which open only from each square to the next."""
        cells = [own[0] for own in self._track.cells.values()]
        doors = {frozenset(pair) for pair in pairwise(cells)} | {frozenset([cells[0], (0, -1)])}
        lines = []
        for column, row in cells:
            left, top, width, height = self._box([(column, row)])
            right, bottom = left + width, top + height
            sides = {
                (column - 1, row): f"M {left} {top} L {left} {bottom}",
                (column + 1, row): f"M {right} {top} L {right} {bottom}",
                (column, row + 1): f"M {left} {top} L {right} {top}",
                (column, row - 1): f"M {left} {bottom} L {right} {bottom}",
            }
            lines += [
                line for beyond, line in sides.items() if frozenset([(column, row), beyond]) not in doors
            ]
        pen.path(" ".join(dict.fromkeys(lines)), None, WALL, 2.4)

    def _point(self, place: str) -> complex:
        return complex(*middle(self.places[place]))

    def _cause(self, place: str) -> str:
        """Whether the jump from a place leads up, down or back to the start."""
        target = self._rules.jumps[place]
        steps = next(steps for steps in self._track.steps.values() if place in steps)
        return RESTART if target is None else UP if steps[target] > steps[place] else DOWN

    def _draw_links(self, pen: Pen) -> None:
        clear_of_name = 0.1 * self.square_mm * (1 + 1j)
        for cause in (UP, DOWN):
            for source, target in sorted(self._rules.jumps.items()):
                if target and self._cause(source) == cause and cause in self._theme.links:
                    start, end = (self._point(place) + clear_of_name for place in (source, target))
                    self._theme.links[cause](pen, start, end)

    def _draw_name(self, pen: Pen, place: str, box: Box) -> None:
        if len(self._track.cells[place]) == 1 and ":" not in place and place != HOME:
            size = (0.27 if self._track.is_numbered else 0.21) * self.square_mm
            pen.text(box[0] + 2, box[1] + 1.6 + 0.8 * size, place, size, NUMBER)


def _pale(player: str) -> str:
    """A player's colour, thin enough to be no counter's."""
    return tint(COLOURS[player], {"yellow": 0.62, "black": 0.3}.get(player, 0.4))


def _draw_nest(pen: Pen, player: str, radius: float) -> None:
    """A ring with the player's animal, in which a counter can sit."""
    pen.dot(0, 0, radius, WHITE, _pale(player), 1.2)
    with pen.at(0, 0, radius / 8.4):
        ANIMALS[player](pen, _pale(player), WHITE)


def _draw_yard(pen: Pen, player: str, box: Box, pieces: int) -> None:
    (x, y), side = middle(box), min(box[2:])
    for number in range(pieces):
        spot = cmath.rect(0.3 * side * (pieces > 1), math.pi * (0.25 + 2 * number / pieces))
        with pen.at(x + spot.real, y + spot.imag):
            _draw_nest(pen, player, min(0.16 * side, 14))
