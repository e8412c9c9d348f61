"""The ArUco markers: which ids belong to whom, and their drawing.

An id names its game, its kit version, its language and its place on the board, for good. New art takes new
ids.
"""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from boardside.engine.luck import shuffled
from boardside.firmware.kit.design import KitDesign
from boardside.firmware.kit.pen import WHITE, Pen
from boardside.firmware.language import SOURCE_LANGUAGE
from boardside.vision.appearance import Box, Sheet
from boardside.vision.geometry.markers import CELLS, DICTIONARY

IDS_PER_KIT = 32
BUILT_IN_IDS = range(512)
"""One block for each edition of each built-in kit. Its `board_art` says which."""
OTHERS_BLOCKS = range(8, 16)
"""The blocks that are left to games in other packages."""
CUSTOM_BOARD_IDS = range(512, 896)
MARKER_CARD_IDS = range(896, 1000)

MARKER_MM = 16
QUIET_MM = 3.5


def kit_ids(block: int) -> range:
    """The marker ids in one block."""
    return BUILT_IN_IDS[block * IDS_PER_KIT : (block + 1) * IDS_PER_KIT]


def custom_ids(digest: str) -> list[int]:
    """The ids for a board from a file, shuffled by its digest.

    Two boards may share a few ids, but hardly ever in the same places.
    """
    return shuffled(CUSTOM_BOARD_IDS, digest)


def renumber_sheets(sheets: Iterable[Sheet], digest: str, version: int, language: str) -> tuple[Sheet, ...]:
    """The sheets of a board from a file, with the ids of one edition."""
    first = (version, language) == (1, SOURCE_LANGUAGE)
    ids = iter(custom_ids(digest if first else f"{digest} {version} {language}"))
    return tuple(
        replace(sheet, markers={next(ids): box for box in sheet.markers.values()}) for sheet in sheets
    )


def draw_marked_board(pen: Pen, design: KitDesign, part: Box | None = None) -> None:
    """Draw the board with its markers. If only `part` of it will show, the rest may be left out."""
    with pen.in_language(design.language):
        if part and design.draw_part:
            design.draw_part(pen, part)
        else:
            design.draw_board(pen)
    for sheet in design.sheets:
        for marker, box in sheet.markers.items():
            _draw_marker(pen, marker, box)


def _draw_marker(pen: Pen, marker: int, box: Box) -> None:
    left, top, size, _ = box
    pen.box((left - QUIET_MM, top - QUIET_MM, size + 2 * QUIET_MM, size + 2 * QUIET_MM), WHITE, radius=2)
    cells = cv2.aruco.generateImageMarker(cv2.aruco.getPredefinedDictionary(DICTIONARY), marker, CELLS)
    # One path, so that no hairlines show between the cells.
    black = [f"M {x} {y} L {x + 1} {y} {x + 1} {y + 1} {x} {y + 1} Z" for y, x in np.argwhere(cells == 0)]
    with pen.at(left, top, size / CELLS):
        pen.path(" ".join(black), "#000000")
