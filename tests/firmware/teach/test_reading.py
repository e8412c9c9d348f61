"""The one reader on the taught carnival board. All pictures are rendered."""

import random

import cv2
import numpy as np
import pytest

from benchmarks.taught_board import CARDS, PLACES, random_position, verdict
from boardside.engine.position import Position
from boardside.engine.reading import Hint
from boardside.firmware.games import game_named
from boardside.firmware.image_files import load_picture
from boardside.firmware.sim.hand import paint_hand
from boardside.firmware.sim.table import PlacedPiece
from boardside.vision import reader as reader_module
from boardside.vision.appearance import middle
from boardside.vision.pieces import decoding
from boardside.vision.reader import Reader
from tests.support.carnival import DATA, PILES, TRUTHS, drawn, pawn_reader, position, px, reader, shot, taught

BUSY = random_position(random.Random(3))
BOARD = drawn(position(BUSY))


def at(place, right=0, down=0):
    x, y = middle(PLACES[place])
    return x + right, y + down


def read(drawing, **changes):
    return reader().read(shot(drawing, **changes))


@pytest.mark.parametrize("truth", TRUTHS, ids=lambda truth: truth["file"])
def test_booth_picture(truth):
    reading = (pawn_reader if truth["condition"] == "standing" else reader)().read(
        load_picture(DATA / truth["file"])
    )
    if truth["tier"] == "blocked":
        assert reading.status == "blocked"
    else:
        assert verdict(reading, truth["pieces"]) == "exact"


def test_moved_turned_and_in_other_light_with_a_card_covered():
    covered = cv2.circle(BOARD.copy(), px(*CARDS[3][:2]), 70, (130, 165, 215), -1)
    reading = read(covered, turn=215, height_mm=760, tilt=20, tint=(0.6, 0.85, 1), exposure=0.6)
    assert (reading.status, reading.pieces) == ("ok", position(BUSY))


def test_it_is_tracked_without_its_cards(monkeypatch):
    earlier = reader().look(shot(BOARD)).placement
    monkeypatch.setattr(reader_module, "locate", None)
    assert verdict(reader().look(shot(drawn(Position()), shift_mm=(1.5, 0)), earlier).reading, {}) == "exact"


def test_one_reader_holds_a_kit_and_a_taught_board():
    both = Reader([game_named("migration").appearance, taught().appearance("carnival", PILES)])
    ours = load_picture(DATA.parent / "booth" / "migration-daylight-1-1.jpg")
    readings = [both.read(picture) for picture in (ours, shot(BOARD))]
    assert [(reading.status, reading.game) for reading in readings] == [
        ("ok", "migration"),
        ("ok", "carnival"),
    ]


@pytest.mark.parametrize("colour", [(69, 29, 184), (250, 246, 238)])
def test_a_hand_or_a_lid_in_a_pieces_colour(colour):
    assert read(paint_hand(BOARD, at("d6"), 70, colour, colour)).hint is Hint.COVERED
    assert read(cv2.circle(drawn(Position()), px(*at("b2")), *px(12), colour, -1)).places[0] == "b2"


def test_a_piece_whose_foot_is_missed_is_never_passed_over(monkeypatch):
    """Each lies on the art that is most like it."""
    pieces = {"b2": "penguin:red", "colony:yellow": "penguin:yellow", "c4": "penguin:purple", "d6": "shark"}
    picture = shot(drawn(Position.of(pieces.items())))
    assert reader().read(picture).pieces == Position.of(pieces.items())
    monkeypatch.setattr(decoding, "find_feet", lambda _: (np.zeros((0, 2)), np.zeros(0)))
    reading = reader().read(picture)
    assert set(pieces) <= {*reading.places, *reading.heaps}


def test_astride_heaped_and_stacked():
    astride = read(drawn(Position(), [PlacedPiece("penguin:green", *at("c3", 21))]))
    assert (astride.hint, astride.between) == (Hint.ASTRIDE, ("c3", "d3"))
    heap = [
        PlacedPiece("penguin:red", *at("colony:red", x, y)) for x, y in ((0, 0), (7, 2), (-3, 7), (2, -6))
    ]
    heaped = read(drawn(Position(), heap))
    assert (heaped.hint, heaped.heaps) == (Hint.HEAP, ("colony:red",))
    stacked = read(drawn(Position(), [PlacedPiece("penguin:green", *at("e7", x)) for x in (0, 4)]))
    assert (stacked.status != "ok", stacked.places) == (True, ("e7",))


@pytest.mark.parametrize(("channels", "hint"), [([1, 1, 1], Hint.GREY), ([2, 1, 0], Hint.COLOURS)])
def test_wrong_colours_are_declined(channels, hint):
    assert reader().read(np.ascontiguousarray(shot(BOARD)[..., channels])).hint is hint


def test_a_washed_out_counter_on_an_iceberg_is_counted_or_asked_about():
    reading = reader().read(load_picture(DATA / "washed-out.jpg"))
    assert "c5" in reading.places or reading.pieces.count("c5", "penguin:purple") == 3
