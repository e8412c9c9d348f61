"""White squares that burn out. A lesson may have them, but what cannot be seen on them is not empty."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.cupboard import DISCS, SHOT, Chequers
from boardside import BadInput, Hint, Status, teach_grid
from boardside.firmware.sim.camera import photograph
from boardside.firmware.sim.table import PX_PER_MM
from tests.support import carnival
from tests.support.chequers import SET_UP, picture

BOARD = Chequers(light=(225, 232, 235), dark=(50, 60, 45))
FEW = {"a1": ["man:black"], "c3": ["man:white"]}


def teach(position=SET_UP, **changes):
    shown = picture(position, BOARD, **changes)
    return teach_grid(picture({}, BOARD, **changes), BOARD.corners_in(), 8, 8, [(shown, position)])


def with_pale_counter_on_d5(exposure):
    """It has a soft shadow, which burns out with it."""
    drawing, (cell,) = BOARD.draw(FEW), BOARD.cells["d5"]
    middle = ((BOARD.border_mm + (np.array(cell) + 0.5) * BOARD.square_mm) * PX_PER_MM).astype(int)
    for shift, colour in ((3, (180, 185, 188)), (0, DISCS["man:white"])):
        cv2.circle(drawing, (middle + shift).tolist(), 13 * PX_PER_MM, colour, -1, cv2.LINE_AA)
    return photograph(drawing, replace(SHOT, exposure=exposure))


def test_a_pale_counter_is_read_until_it_burns_out_and_then_the_picture_is_declined():
    reader = teach()
    assert reader.read(with_pale_counter_on_d5(1.1)).pieces.to_json() == FEW | {"d5": ["man:white"]}
    for exposure in (1.4, 1.7, 3):
        assert reader.read(with_pale_counter_on_d5(exposure)).hint is Hint.GLARE


def test_dark_counters_are_taught_and_read_among_burnt_out_squares():
    dark = {place: ["man:black"] for place in SET_UP}
    reading = teach(dark, exposure=1.4).read(picture({"d5": ["man:black"]}, BOARD, exposure=1.4))
    assert (reading.status, reading.pieces.to_json()) == (Status.OK, {"d5": ["man:black"]})


def test_a_patch_of_glare_that_could_hide_a_dark_counter_is_not_empty():
    dark = {place: ["man:black"] for place in SET_UP}
    drawing, (cell,) = BOARD.draw({"a1": ["man:black"]}), BOARD.cells["d5"]
    middle = BOARD.corners_in()[0] + (np.array(cell) + 0.5) @ np.diff(BOARD.corners_in(), axis=0)[:2] / 8
    glaring = cv2.circle(photograph(drawing, SHOT), middle.astype(int).tolist(), 45, (255, 255, 255), -1)
    assert teach(dark).read(glaring).hint is Hint.GLARE


def test_glare_with_a_counters_size_is_no_counter_where_none_would_burn_out():
    (cell,) = BOARD.cells["e5"]
    middle = ((BOARD.border_mm + (np.array(cell) + 0.5) * BOARD.square_mm) * PX_PER_MM).astype(int)
    drawing = cv2.circle(BOARD.draw(FEW), middle.tolist(), 13 * PX_PER_MM, (255, 0, 255), -1)
    glaring = photograph(drawing, replace(SHOT, exposure=0.65))
    blue, green, red = cv2.split(glaring.astype(int))
    glaring[np.minimum(blue, red) - green > 40] = 255
    assert teach().read(glaring).hint is Hint.GLARE


def test_glare_that_is_wider_than_a_square_stops_a_lesson():
    glaring = cv2.circle(picture({}, BOARD), (640, 480), 130, (255, 255, 255), -1)
    with pytest.raises(BadInput, match="glare"):
        teach_grid(glaring, BOARD.corners_in(), 8, 8, [])


def test_an_iceberg_that_burns_out_is_still_an_iceberg():
    position = carnival.position({"c3": ["iceberg"], "e9": ["penguin:red"]})
    reading = carnival.reader().read(carnival.picture(position, exposure=1.12))
    assert (reading.status, reading.pieces) == (Status.OK, position)
