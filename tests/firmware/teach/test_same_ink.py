"""Counters on patches of their very own ink show only by their shadows. The pictures are rendered."""

import json

import pytest

from benchmarks.blinded import blind_in_turn
from benchmarks.taught_board import verdict
from boardside.engine.position import Position
from boardside.firmware import teach
from boardside.firmware.image_files import load_picture
from boardside.firmware.own_boards.library import open_board
from boardside.vision.reader import Reader
from tests.support import shop_races
from tests.support.carnival import PILES
from tests.support.paths import ROOT

DATA = ROOT / "tests" / "data" / "same-ink"
TRUTH = json.loads((DATA / "truth.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("file", TRUTH)
def test_a_huddle_that_can_hardly_be_seen_is_a_heap_and_never_miscounted(file):
    taught = teach.Taught.from_bytes((DATA / "board.taught").read_bytes())
    reading = Reader([taught.appearance("migration", PILES)]).read(load_picture(DATA / file))
    assert reading.countable
    truth = Position.of((place, piece) for place, pieces in TRUTH[file].items() for piece in pieces)
    miscounted = {place for place in TRUTH[file] if reading.pieces.at(place) != truth.at(place)}
    assert miscounted <= set(reading.heaps)
    assert len(reading.heaps) <= 1


def huddle(file):
    folder = DATA / "huddles"
    truth = json.loads((folder / "truth.json").read_text(encoding="utf-8"))[file]
    return open_board(next(folder.glob("*.toml"))).reader(), load_picture(folder / file), truth


@pytest.mark.parametrize("file", ["neighbours.jpg", "crumb.jpg"])
def test_neither_the_rims_of_its_neighbours_nor_a_crumb_pass_for_one_more_counter(file):
    reader, picture, truth = huddle(file)
    assert verdict(reader.read(picture), truth) == "exact"


def test_a_counter_that_the_detector_half_sees_is_counted_by_its_rim_and_stays_counted():
    reader, picture, truth = huddle("faint.jpg")
    sight = reader.look(picture)
    assert verdict(sight.reading, truth) == "exact"
    assert verdict(reader.look(picture, sight.placement).reading, truth) == "exact"


def test_counters_on_an_iceberg_need_no_rims_though_the_square_below_has_their_colour():
    reader, picture, truth = huddle("riders.jpg")
    reading = reader.read(picture)
    assert reading.pieces.at("g3") == tuple(truth["g3"]) == ("iceberg", *["penguin:purple"] * 3)
    assert reading.evidence["g3"].sureness > 0.99


def test_the_gap_in_a_ring_of_counters_is_not_one_more():
    reader, picture, truth = huddle("gap.jpg")
    reading = reader.read(picture)
    assert "colony:green" in reading.heaps or verdict(reading, truth) == "exact"


@pytest.mark.slow
@pytest.mark.parametrize("file", ["grainy.jpg", "edge.jpg", "dark-line.jpg"])
def test_a_missed_counter_is_noticed_in_a_huddle(file):
    reader, picture, _ = huddle(file)
    trials = list(blind_in_turn(reader, picture))
    assert len(trials) >= 10
    assert [piece.places for piece, unnoticed in trials if unnoticed] == []


@pytest.mark.slow
def test_on_ludos_ringed_spots_a_counter_is_found_or_doubted_and_an_empty_spot_is_empty():
    own, track = shop_races.taught("ludo"), shop_races.BOARDS["ludo"].board.track
    reader, set_up = own.reader(), own.pack.demo_set_up
    assert verdict(reader.read(shop_races.picture("ludo", set_up)), set_up.to_json()) == "exact"
    on_own_spots = Position.of(
        (place, f"counter:{player}")
        for player, route in track.routes.items()
        for place in (route[1], route[-2])
    )
    reading = reader.read(shop_races.picture("ludo", on_own_spots))
    assert {place for place, _ in on_own_spots - reading.pieces} == set(reading.places)
