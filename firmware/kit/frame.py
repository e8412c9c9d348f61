"""What every built-in board shares: four sheets, their markers, and the bunting that shows a printer's inks.

Printed boards are read against this layout, so it never changes.
"""

from collections.abc import Sequence

from boardside.firmware.kit.markers import MARKER_MM
from boardside.firmware.kit.pen import Pen
from boardside.vision.appearance import Patch, Point, Sheet

SHEET_NAMES = "ABCD"
FLAG_PITCH_MM = 12.6
STRING, LETTER = "#41658c", "#6f9cc6"


def in_quarter(size: Point, quarter: int, x: float, y: float) -> Point:
    """A point of the top left sheet, mirrored onto another."""
    return size[0] - x if quarter % 2 else x, size[1] - y if quarter // 2 else y


def make_sheets(size: Point, ids: Sequence[int]) -> tuple[Sheet, ...]:
    """The four sheets of a board of this size, each with four markers that take their ids from `ids`."""
    width, height = size[0] / 2, size[1] / 2
    spots = ((14, 12), (110, 12), (14, height / 2), (14, height - 12))
    found = []
    for quarter, name in enumerate(SHEET_NAMES):
        centres = [in_quarter(size, quarter, *spot) for spot in spots]
        markers = {
            ids[quarter * len(spots) + index]: (x - MARKER_MM / 2, y - MARKER_MM / 2, MARKER_MM, MARKER_MM)
            for index, (x, y) in enumerate(centres)
        }
        found.append(Sheet(name, (quarter % 2 * width, quarter // 2 * height, width, height), markers))
    return tuple(found)


def flag_y(index: int) -> float:
    """How far down the top sheets a flag of the bunting hangs."""
    return 34 + index * FLAG_PITCH_MM


def make_patches(size: Point, flags: int) -> tuple[Patch, ...]:
    """Where the camera samples each flag's ink, and the white paper beside it."""
    return tuple(
        Patch(in_quarter(size, quarter, 8, flag_y(index)), in_quarter(size, quarter, 16, flag_y(index) + 6.3))
        for quarter in range(len(SHEET_NAMES))
        for index in range(flags)
    )


def draw_flag(pen: Pen, colour: str) -> None:
    pen.path("M 0 -6.3 L 0 6.3", None, STRING, 0.5)
    pen.path("M 0 -5.2 L 8.5 -4.4 14.5 0 8.5 4.4 0 5.2 Z", colour)


def draw_frame(pen: Pen, size: Point, colours: Sequence[str]) -> None:
    """The bunting, and each sheet's letter."""
    for quarter, name in enumerate(SHEET_NAMES):
        for index, colour in enumerate(colours):
            with pen.at(*in_quarter(size, quarter, 3, flag_y(index)), flip=bool(quarter % 2)):
                draw_flag(pen, colour)
        x, y = in_quarter(size, quarter, size[0] / 2 - 6, 7)
        pen.text(x, y + 2, name, 6, LETTER, 0.5)
