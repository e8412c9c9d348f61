"""The proof behind `ok`: the evidence for each place, and what is wrong with a picture as a whole."""

import json

import numpy as np
import pytest

from benchmarks.photobooth.score import judged
from boardside.engine.reading import SURE, Evidence, Hint
from boardside.firmware.games import kit_reader
from boardside.firmware.image_files import load_picture
from boardside.firmware.sim.hand import paint_hand
from boardside.firmware.sim.table import PlacedPiece
from boardside.vision.checks.evidence import NOTHING, evidence_of
from boardside.vision.printed import survey as printed
from tests.support import spoiling
from tests.support.paths import ROOT
from tests.support.scenes import BUSY, TABLE, centre, drawn, read, shot

DATA = ROOT / "tests" / "data"
WASHED_OUT = [json.loads(line) for line in (DATA / "washed-out" / "truth.jsonl").read_text().splitlines()]
PICTURE = load_picture(DATA / "booth" / "migration-daylight-1-1.jpg")


def test_the_things_on_a_place_combine():
    assert evidence_of([], 1) == Evidence(1, (((), 1),))
    said = evidence_of([{"red": 0.8, NOTHING: 0.2}, {"red": 0.5, "blue": 0.25}], 0.5)
    wanted = {("red", "red"): 0.4, ("blue", "red"): 0.2, ("red",): 0.1, ("blue",): 0.05}
    assert [pieces for pieces, _ in said.contents] == list(wanted)
    assert (dict(said.contents), said.sureness) == (pytest.approx(wanted), pytest.approx(0.2))


def test_an_ok_reading_is_sure_of_every_place():
    reading = read(drawn(BUSY))
    assert (reading.status, set(reading.evidence)) == ("ok", set(TABLE.design.places))
    for place, said in reading.evidence.items():
        assert (said.contents[0][0], said.sureness >= SURE) == (reading.pieces.at(place), True)


def test_a_piece_on_a_line_is_as_likely_on_either_side():
    reading = read(TABLE.draw([PlacedPiece("shark", *np.mean([centre("b6"), centre("c6")], axis=0))]))
    assert {place for place, said in reading.evidence.items() if said.sureness < SURE} == {"b6", "c6"}
    chances = [dict(reading.evidence[place].contents)["shark",] for place in ("b6", "c6")]
    assert (sum(chances), chances[0]) == (pytest.approx(1, abs=0.01), pytest.approx(0.5, abs=0.3))


def test_a_piece_on_a_corner_counts_once():
    reading = read(TABLE.draw([PlacedPiece("shark", *np.mean([centre("b3"), centre("c4")], axis=0))]))
    chances = [dict(reading.evidence[place].contents)["shark",] for place in ("b3", "b4", "c3", "c4")]
    assert sum(chances) == pytest.approx(1, abs=0.02)


def test_clutter_in_a_dim_room_leaves_the_evidence():
    reading = read(paint_hand(drawn(BUSY), centre("b3")), exposure=0.22)
    assert (reading.hint, reading.surveyed) == (Hint.DARK, True)


def test_a_hand_hides_its_own_places_and_no_others():
    clear, reading = read(drawn(BUSY)), read(paint_hand(drawn(BUSY), centre("b3")))
    assert (reading.hint, reading.evidence[reading.places[0]].seen < 0.5) == (Hint.COVERED, True)
    sure = {place: said.contents[0][0] for place, said in reading.evidence.items() if said.sureness >= SURE}
    assert len(sure) > len(reading.evidence) / 2
    assert sure == {place: clear.pieces.at(place) for place in sure}


def test_nothing_is_seen_in_a_picture_that_is_declined_whole():
    reading = kit_reader().read(np.ascontiguousarray(shot(drawn(BUSY))[..., ::-1]))
    assert (reading.hint, set(reading.evidence.values())) == (Hint.COLOURS, {Evidence(0)})


@pytest.mark.parametrize("truth", WASHED_OUT, ids=lambda truth: truth["file"])
def test_a_washed_out_picture_is_read(truth):
    reading = kit_reader().read(load_picture(DATA / "washed-out" / truth["file"]))
    assert (reading.status, judged(reading.pieces.to_json())) == ("ok", judged(truth["pieces"]))


@pytest.mark.parametrize(
    ("spoil", "amount"), [(spoiling.infrared, 1), (spoiling.washed, 0.6), (spoiling.veiled, 0.6)]
)
def test_the_audit_sees_a_missed_piece_however_pale_the_picture(monkeypatch, spoil, amount):
    picture, keep = spoil(PICTURE, amount), printed.drop_duplicates
    sight = kit_reader().look(picture)
    assert sight.reading.pieces.without("iceberg") == kit_reader().read(PICTURE).pieces.without("iceberg")
    for missed in {p.found.sample: p.found for p in sight.pieces if not p.found.sample.carrier}.values():
        monkeypatch.setattr(
            printed, "drop_duplicates", lambda found, m=missed: [f for f in keep(found) if f.distance(m) > 4]
        )
        assert kit_reader().read(picture).status != "ok", missed.sample.name


@pytest.mark.parametrize(("spoil", "amount"), [(spoiling.infrared, 8), (spoiling.washed, 0.9)])
def test_with_too_little_colour_left_it_says_so(spoil, amount):
    assert kit_reader().read(spoil(PICTURE, amount)).hint in (Hint.COLOURS, Hint.GREY)


@pytest.mark.parametrize(("length", "degrees"), [(13, 0), (21, 68), (35, 90), (61, 145)])
@pytest.mark.parametrize("file", ["booth/migration-messy-4-2.jpg", "booth/souvenirs-webcam-1-0.jpg"])
def test_a_picture_smeared_by_motion_is_blurred(file, length, degrees):
    assert (
        kit_reader().read(spoiling.smeared(load_picture(DATA / file), length, degrees)).hint is Hint.BLURRED
    )
