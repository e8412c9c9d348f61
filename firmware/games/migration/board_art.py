"""The assembled board: where everything lies, and the art of its margins.

Printed boards are read against this drawing. Any change to it needs a new kit version, with new marker ids.
"""

from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.pieces import colour_of
from boardside.firmware.games.migration import figures, scenery
from boardside.firmware.games.migration.figures import COLOURS
from boardside.firmware.games.migration.squares import (
    COLD,
    NAME,
    SQUARE_MM,
    WARM,
    draw_cabana,
    draw_colony,
    draw_square,
)
from boardside.firmware.kit import frame
from boardside.firmware.kit.pen import INK, WHITE, Pen, tint
from boardside.firmware.language import N_
from boardside.vision.appearance import Box, Point, middle

KIT_VERSION = 1
BLOCKS = {(KIT_VERSION, "en"): 0, (2, "es"): 2}
"""The block of marker ids of each version and language."""
SIDE_MM, END_MM = 30, 24
GRID = "#6f9cc6"
TEAM_NAMES = {"red": N_("RED"), "yellow": N_("YELLOW"), "green": N_("GREEN"), "purple": N_("PURPLE")}
NAME_LETTERS, NAME_MM = 6, 29
"""The room on a sign. A longer name is printed smaller."""
HARBOURS = {"blue": N_("Blue ship's\nharbour"), "orange": N_("Orange ship's\nharbour")}


def board_size(board: Board) -> Point:
    return board.columns * SQUARE_MM + 2 * SIDE_MM, board.rows * SQUARE_MM + 2 * END_MM


def place_boxes(board: Board) -> dict[str, Box]:
    """Where each place lies on the printed board."""
    return {
        place: (
            SIDE_MM + cells[0][0] * SQUARE_MM,
            END_MM + (board.rows - cells[0][1]) * SQUARE_MM,
            len(cells) * SQUARE_MM,
            SQUARE_MM,
        )
        for place, cells in board.cells.items()
    }


def draw_board(pen: Pen, board: Board) -> None:
    boxes = place_boxes(board)
    for place, box in boxes.items():
        with pen.clipped(box), pen.at(*middle(box)):
            if not board.is_home(place):
                draw_square(pen, board, place)
            else:
                (draw_colony if board.row(place) == 1 else draw_cabana)(pen, place, box[2])
    for box in boxes.values():
        pen.box(box, None, GRID, 0.9)
    for place, box in boxes.items():
        if board.is_home(place):
            south = board.row(place) == 1
            with pen.at(middle(box)[0], box[1] + box[3] * south):
                (colony_sign if south else cabana_roof)(pen, colour_of(place))
    frame.draw_frame(pen, board_size(board), tuple(COLOURS.values()))
    for quarter in range(4):
        _side_margin(pen, board, quarter)


def _team_name(pen: Pen, team: str, y: float) -> None:
    colour, name = INK if team == "yellow" else WHITE, pen.gettext(TEAM_NAMES[team])
    pen.label(3.6, y, name, 7, NAME_MM, colour)
    with pen.at(-4.2 - 2.0 * min(len(name), NAME_LETTERS), y - 2.5, 3):
        figures.symbol(pen, team, colour)


def cabana_roof(pen: Pen, team: str) -> None:
    pen.path("M -27 -3.6 L -17 -17.5 0 -21.5 17 -17.5 27 -3.6 Z", COLOURS[team], COLOURS[team], 1)
    for index in range(9):
        x = -27 + 6 * index
        fill = WHITE if index % 2 else COLOURS[team]
        pen.path(
            f"M {x} -4.4 L {x} -3 C {x} 0.4 {x + 6} 0.4 {x + 6} -3 L {x + 6} -4.4 Z", fill, COLOURS[team], 0.6
        )
    _team_name(pen, team, -7.8)


def colony_sign(pen: Pen, team: str) -> None:
    pen.box((-25, 5, 50, 13), COLOURS[team], radius=3)
    snow = (
        "M -26 7 Q -26 3.2 -22 3.4 L 22 3.4 Q 26 3.2 26 7 Q 23 9 20 6.6 Q 14 7.6 9 6 Q 0 7.4 -8 6 Q "
        "-15 7.8 -20 6.4 Q -23 9 -26 7 Z"
    )
    pen.path(snow, WHITE, scenery.ICE_LINE, 0.5)
    _team_name(pen, team, 15)


def _side_margin(pen: Pen, board: Board, quarter: int) -> None:
    """One sheet's side margin, with its caption and its harbour."""
    east, south = bool(quarter % 2), bool(quarter // 2)
    size = board_size(board)
    facing = -90 if east else 90
    with pen.at(*frame.in_quarter(size, quarter, 20.6, frame.flag_y(3)), turn=-facing):
        title = pen.gettext("Vacation Migration")
        words = (title, pen.gettext("Hawaii"), pen.pgettext("on the board", "Antarctica"), title)[quarter]
        pen.text(0, 5.2, words, 8, NAME, 0.5)
    with pen.at(*frame.in_quarter(size, quarter, 14, size[1] * 3 / 8 - 6), turn=facing):
        pen.box((-45, -12.5, 90, 25), COLD if south else WARM, radius=5)
        if east:
            ice_harbour(pen)
        else:
            ship_harbour(pen, "blue" if south else "orange")


def ship_harbour(pen: Pen, deck: str) -> None:
    """A ship's harbour in the side margin: a jetty, a mooring and its name."""
    for x in range(-42, -16, 4):
        pen.box((x, -9, 3.4, 18), "#ecd2a8", scenery.WOOD, 0.4, radius=0.6)
    with pen.at(-29, 1.5, 1.05):
        figures.penguin(pen, None)
    pen.dot(0, 0, 11.6, WHITE, tint(COLOURS[deck], 0.5), 0.6)
    with pen.at(0, 0, 0.9):
        figures.cruise_ship(pen, tint(COLOURS[deck], 0.4), WHITE)
    _harbour_name(pen, 28.5, pen.gettext(HARBOURS[deck]))


def ice_harbour(pen: Pen) -> None:
    """The icebergs' harbour in the side margin."""
    for x in (-29, 29):
        pen.dot(x, 0, 11.6, WHITE, scenery.ICE_LINE, 0.6)
        with pen.at(x, 0):
            figures.snowflake(pen, 7, "#a5c8e8")
    _harbour_name(pen, 0, pen.gettext("Icebergs'\nharbour"))


def _harbour_name(pen: Pen, x: float, name: str) -> None:
    for line, y, size in zip(name.splitlines(), (-1, 5), (4.6, 5.6), strict=True):
        pen.label(x, y, line, size, 30, NAME)
