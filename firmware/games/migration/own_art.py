"""The art of a board from a file: the built-in board's squares, on as many sheets as it takes.

Printed boards are read against this drawing, so it never changes.
"""

from functools import cached_property

from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.board_writer import print_digest
from boardside.engine.games.migration.pieces import colour_of, ship
from boardside.firmware.games.migration import board_art, figures, scenery, squares
from boardside.firmware.games.migration.figures import COLOURS
from boardside.firmware.games.migration.squares import COLD, NAME, SQUARE_MM, WARM
from boardside.firmware.kit.margins import Margins, lay_out_margins
from boardside.firmware.kit.pen import WHITE, Pen, tint
from boardside.firmware.kit.tiling import END_MM, LANE_MM, SIDE_MM, Seams, Tiling, overlaps, tile_grid
from boardside.firmware.language import N_
from boardside.vision.appearance import Box, Point, middle

SIGN_MM = 58
WORDS_MM = 84
"""A side space this long has room for the whole harbour."""
SMALL_HARBOURS = {
    "blue": N_("Blue\nharbour"),
    "orange": N_("Orange\nharbour"),
    None: N_("Icebergs'\nharbour"),
}


class OwnArt:
    """Lays out and draws a Migration board from a file."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.tiling: Tiling = tile_grid(
            board.columns, board.rows, (SQUARE_MM, SQUARE_MM), self._count_cut_homes
        )
        self.places = {
            place: self.tiling.box(cells[0][0], board.rows - cells[0][1], len(cells))
            for place, cells in board.cells.items()
        }

    def _count_cut_homes(self, across: Seams, down: Seams) -> int:
        """How many times these seams would cut through a home."""
        board = self._board
        return sum(column in across for home in board.homes for column, _ in board.cells[home][1:])

    @cached_property
    def margins(self) -> Margins:
        """The margins, with the markers as clear of the homes' signs as they can be."""
        signs = [self._sign_box(home) for home in sorted(self._board.homes)]

        def hidden(box: Box) -> float:
            return sum(
                min(box[0] + box[2], s[0] + s[2]) - max(box[0], s[0]) for s in signs if overlaps(box, s)
            )

        return lay_out_margins(self.tiling, print_digest(self._board), len(COLOURS), hidden, harbours=True)

    @property
    def harbours(self) -> dict[str, Point]:
        """Where each ship rests while it is off the board."""
        return {
            ship("blue"): middle(self.margins.side_spaces[-1]),
            ship("orange"): middle(self.margins.side_spaces[0]),
        }

    def _sign_box(self, home: str) -> Box:
        """The best box in the margin for a home's roof or sign, before markers are placed."""
        box = self.places[home]
        width, top = min(SIGN_MM, box[2]), box[1] + box[3] if self._board.row(home) == 1 else 0
        return middle(box)[0] - width / 2, top, width, END_MM

    def draw(self, pen: Pen, part: Box | None = None) -> None:
        """Draw the board. If only `part` of it will show, squares beyond that are left out."""
        board, whole = self._board, (0, 0, *self.tiling.size)
        shown = {place: box for place, box in self.places.items() if overlaps(box, part or whole)}
        for row in (1, board.rows):
            for column in (c for c in range(board.columns) if (c, row) not in board.grid):
                box = self.tiling.box(column, board.rows - row)
                with pen.clipped(box), pen.at(*middle(box)):
                    squares.draw_shore(pen, f"{column},{row}", south=row == 1)
        for place, box in shown.items():
            with pen.clipped(box), pen.at(*middle(box)):
                if not board.is_home(place):
                    squares.draw_square(pen, board, place)
                else:
                    draw_home = squares.draw_colony if board.row(place) == 1 else squares.draw_cabana
                    draw_home(pen, place, box[2])
        for top in self.tiling.lanes:
            self._draw_lane(pen, top)
        pen.box(self.tiling.field, None, board_art.GRID, 0.9)
        for box in self.places.values():
            pen.box(box, None, board_art.GRID, 0.9)
        for home in sorted(board.homes):
            left, top, wide, high = self.places[home]
            edge = tint(COLOURS[colour_of(home)], 0.8 if colour_of(home) == "yellow" else 0.45)
            pen.box((left + 1.1, top + 1.1, wide - 2.2, high - 2.2), None, edge, 1.3)
            self._draw_sign(pen, home)
        self.margins.draw(pen, tuple(COLOURS.values()))
        self._draw_harbours(pen)

    def _draw_lane(self, pen: Pen, top: float) -> None:
        """Draw arrows across a strip of markers between two rows, to show that it is no row itself."""
        for left in self.tiling.lefts:
            x, y = left + SQUARE_MM / 2, top + LANE_MM / 2
            if any(
                overlaps((x - 4, y, 1, 1), s) and overlaps((x + 3, y, 1, 1), s)
                for s in self.margins.strip_spaces
            ):
                arrow = f"M {x} {y + 7} L {x} {y - 7} M {x - 3.4} {y - 3} L {x} {y - 7} {x + 3.4} {y - 3}"
                pen.path(arrow, None, tint(NAME, 0.45), 1.3)

    def _draw_sign(self, pen: Pen, home: str) -> None:
        """Draw a home's roof or sign, in the widest part of its margin that no marker takes."""
        (left, _, wide, _), sign = self.places[home], self._sign_box(home)
        free = []
        for space in (each for each in self.margins.strip_spaces if each[1] == sign[1]):
            start, end = max(left, space[0]), min(left + wide, space[0] + space[2])
            free.append((min(end - start, SIGN_MM), -abs(start + end - 2 * middle(sign)[0]), start, end))
        width, _, start, end = max(free)
        x, south = min(max(middle(sign)[0], start + width / 2), end - width / 2), self._board.row(home) == 1
        with pen.at(x, sign[1] if south else END_MM, width / SIGN_MM):
            (board_art.colony_sign if south else board_art.cabana_roof)(pen, colour_of(home))

    def _draw_harbours(self, pen: Pen) -> None:
        """Draw a harbour in each side space: the first and last for ships, and the rest for icebergs."""
        side_spaces = self.margins.side_spaces
        for index, box in enumerate(side_spaces):
            deck = {0: "orange", len(side_spaces) - 1: "blue"}.get(index)
            cold = deck == "blue" or (deck is None and middle(box)[1] > self.tiling.size[1] / 2)
            length = min(box[3], 90)
            with pen.at(*middle(box), turn=90 if box[0] < SIDE_MM else -90):
                pen.box((-length / 2, -12.5, length, 25), COLD if cold else WARM, radius=5)
                if length < WORDS_MM:
                    _small_harbour(pen, deck, length)
                elif deck:
                    board_art.ship_harbour(pen, deck)
                else:
                    board_art.ice_harbour(pen)


def _small_harbour(pen: Pen, deck: str | None, length: float) -> None:
    if length >= 70:
        for x, word in zip((-24, 24), pen.gettext(SMALL_HARBOURS[deck]).splitlines(), strict=True):
            pen.label(x, 1.6, word, 4.6, 21, NAME)
    pen.dot(0, 0, 11.6, WHITE, tint(COLOURS[deck], 0.5) if deck else scenery.ICE_LINE, 0.6)
    if deck is None:
        figures.snowflake(pen, 7, "#a5c8e8")
        return
    with pen.at(0, 0, 0.9):
        figures.cruise_ship(pen, tint(COLOURS[deck], 0.4), WHITE)
