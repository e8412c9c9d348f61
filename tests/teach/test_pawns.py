"""Standing pawns on a taught board. All pictures are rendered."""

from dataclasses import replace

import numpy as np
import pytest

from firmware import teach
from firmware.pictures import load_picture
from tests.teach.carnival import CELLS, DATA, TRUTHS, pawn_reader
from vision import plain, uprights
from vision.appearance import Body
from vision.huddles import Huddle
from vision.outlines import outline
from vision.pose import Pose

TRUTH = next(truth for truth in TRUTHS if truth["file"] == "migration-standing-81-0.jpg")
SHAPE = outline(Pose(np.zeros(2), 500, 0), np.array([200, 0]), Body(6.4, 24, waisted=True))
BACKLIT_CORNERS = [(330, 965), (320, 276), (1379, 213), (1390, 999)]


def huddle(*feet, strength=1.0, ground=-1.0):
    """The last pawn has votes of only this strength."""
    votes, everywhere = np.full((70, 90), ground, np.float32), np.ones((70, 90), np.uint8)
    for foot in feet[::-1]:
        inside = Huddle(votes, SHAPE, 6.4, everywhere).cover([foot]) > 0.5
        votes[inside] = strength if foot == feet[-1] else 1
    return Huddle(votes, SHAPE, 6.4, everywhere)


def test_pawns_that_lean_over_one_another_are_counted():
    feet = [(25, 30), (38, 30), (51, 31), (31, 42), (44, 43)]
    pawns = huddle(*feet)
    counted = pawns.count()
    assert pawns.is_certain(counted)
    assert np.abs(np.subtract(sorted(counted), sorted(feet))).max() <= 1


@pytest.mark.parametrize(("strength", "number"), [(0.2, 1), (0.3, 2)])
def test_a_faint_pawn_leaves_the_count_in_doubt(strength, number):
    pawns = huddle((25, 30), (50, 40), strength=strength)
    counted = pawns.count()
    assert (len(counted), pawns.is_certain(counted)) == (number, False)


def test_ground_that_says_nothing_could_hold_one_more():
    pawns = huddle((25, 30), ground=0)
    counted = pawns.count()
    assert (len(counted), pawns.is_certain(counted)) == (1, False)


def test_a_pawn_that_the_finder_misses_is_never_passed_over(monkeypatch):
    find = uprights.UprightFinder.find
    for team in {piece for there in TRUTH["pieces"].values() for piece in there if "penguin" in piece}:

        def without_the_first(*arguments, team=team):
            result = find(*arguments)
            first = next(piece for piece in result.found if piece.sample.name == team)
            return replace(result, found=[piece for piece in result.found if piece is not first])

        monkeypatch.setattr(uprights.UprightFinder, "find", without_the_first)
        assert pawn_reader().read(load_picture(DATA / TRUTH["file"])).status != "ok"


@pytest.mark.parametrize(
    "truth", [t for t in TRUTHS if t["condition"] == "standing"], ids=lambda t: t["file"]
)
def test_a_ship_or_shark_that_is_missed_is_not_taken_for_pawns(monkeypatch, truth):
    monkeypatch.setattr(plain, "undisputed", lambda _: [])
    sight = pawn_reader().look(load_picture(DATA / truth["file"]))
    assert sight.reading.status != "ok"
    assert sight.pieces
    for piece in sight.pieces:
        assert piece.found.sample.name in truth["pieces"][piece.places[0]]


def test_a_pawn_that_is_lit_from_behind_is_learnt_with_its_head():
    lesson = teach.with_grid(teach.begin(load_picture(DATA / "backlit-empty.jpg")), BACKLIT_CORNERS, CELLS)
    (pawn,) = teach.learn(lesson, "red", "c8", load_picture(DATA / "backlit-pawn.jpg")).pieces
    assert pawn.waisted
    assert (pawn.diameter_mm, pawn.height_mm) == (pytest.approx(12.8, abs=1), pytest.approx(24, abs=4))
