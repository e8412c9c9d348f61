"""Sequences of frames, through the real loop."""

from contextlib import closing

import cv2
import numpy as np
import pytest

from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim.hand import paint_hand
from boardside.firmware.sim.rig import Rig
from boardside.firmware.sim.script import play_line
from boardside.firmware.sim.table import PlacedPiece
from boardside.firmware.storage.saved_games import Store
from boardside.vision import reader
from tests.support.notation import position
from tests.support.running import OPENING, facts
from tests.support.scenes import centre, drawn, px, shaded, shot

BEFORE, AFTER = (drawn(position(f"{red}, orange b10, shark g7")) for red in ("", "RR b3"))
WAITING, MOVED = ("move", "red", 3, None), ("press", "red", 3, None)


@pytest.fixture
def rig(tmp_path):
    """Red has rolled a 3."""
    with closing(Store(tmp_path)) as store:
        rig = Rig(store, ChanceSource())
        for line in OPENING:
            play_line(rig, line, tmp_path)
        yield rig


def film(rig, frames, each=0.1):
    """The states that the frames lead through."""
    states = set()
    for frame in frames:
        rig.show(frame)
        rig.wait(each)
        states.add(facts(rig.loop.report()))
    return states


@pytest.mark.slow
@pytest.mark.parametrize(
    "knock",
    [
        {"shift_mm": (2, 1)},
        {"shift_mm": (7.6, 0)},
        {"shift_mm": (0, 40)},
        {"turn": 99},
        {"turn": 273},
        {"tilt": 25, "height_mm": 620},
    ],
    ids=str,
)
def test_a_bumped_board_or_a_knocked_camera(rig, knock):
    assert film(rig, [shot(BEFORE, **knock)], 3) == {WAITING}
    assert film(rig, [shot(AFTER, **knock)], 0.5) == {MOVED}


@pytest.mark.slow
def test_a_lamp_a_passing_shadow_and_hunting_exposure_make_no_move(rig):
    frames = [shot(BEFORE, exposure=0.4, tint=(0.6, 0.85, 1))] * 6
    frames += [
        shot(shaded(BEFORE, (0, y), (380, y + 60), 90, edge_mm=5))
        for y in range(0, 500, 60)
        for _ in range(3)
    ]
    frames += [shot(BEFORE, n, exposure=0.7 + 0.3 * np.sin(n)) for n in range(25)]
    assert film(rig, frames) == {WAITING}


def test_a_move_is_seen_while_the_exposure_hunts(rig):
    film(rig, [shot(AFTER, n, exposure=0.7 + 0.25 * np.sin(n)) for n in range(5)])
    assert facts(rig.loop.report()) == MOVED


def test_a_move_is_seen_under_a_light_that_never_keeps_still(rig):
    bands = [shot(shaded(AFTER, (0, y), (380, y), 120, (0.75,) * 3, 10)) for y in (100, 260, 420)]
    film(rig, bands * 9)
    assert facts(rig.loop.report()) == MOVED
    rig.press()
    assert rig.loop.report()["turn"] == "yellow"


def test_dark_first_frames(tmp_path):
    with closing(Store(tmp_path)) as store:
        rig, board = Rig(store, ChanceSource()), drawn(position())
        film(rig, [shot(board, exposure=0.03)], 1)
        assert (rig.loop.report()["awaits"], "Too dark" in rig.loop.screen.words) == ("board", True)
        film(rig, [shot(board, exposure=level) for level in (0.05, 0.1, 0.2, 0.4, 0.8, 0.8, 0.8, 0.8)])
        assert rig.loop.report()["awaits"] == "press"


def test_a_hand_that_rests_away_from_the_move_stops_nothing(rig):
    film(rig, [shot(paint_hand(AFTER, centre("g9"), 250))], 1)
    assert facts(rig.loop.report()) == MOVED
    rig.press()
    assert rig.loop.report()["turn"] == "yellow"


def test_nor_does_one_that_fidgets_over_other_pieces(rig):
    tips = [np.add(centre("g7"), (25 * np.sin(n), 40 * np.cos(1.7 * n))) for n in range(10)]
    film(rig, [shot(paint_hand(AFTER, tip, 90), n) for n, tip in enumerate(tips)] * 3)
    assert facts(rig.loop.report()) == MOVED
    rig.press()
    assert rig.loop.report()["turn"] == "yellow"


@pytest.mark.slow
def test_no_verdict_while_a_hand_rests_on_the_move_and_one_within_half_a_second_of_its_leaving(rig):
    resting = [shot(paint_hand(AFTER, centre("d3"), 270), seed) for seed in range(6)]
    assert film(rig, resting, 1) == {WAITING, ("move", "red", 3, "blocked")}
    rig.press()
    assert film(rig, resting[:1], 1) == {("move", "red", 3, "blocked")}
    assert film(rig, [shot(AFTER)], 0.5) == {MOVED}


def test_arms_fidgeting_on_the_margins_do_not_stop_play_even_over_every_marker(rig):
    frames = []
    for shade in range(0, 250, 50):
        picture = AFTER.copy()
        for box in ((0, 0, 27, 528), (353, 0, 380, 528), (0, 0, 380, 21), (0, 507, 380, 528)):
            cv2.rectangle(picture, px(*box[:2]), px(*box[2:]), (shade, 90, 250 - shade), -1)
        frames.append(shot(picture))
    film(rig, frames)
    assert facts(rig.loop.report()) == MOVED


def test_a_heap_in_the_colony_does_not_stall_the_game(rig):
    x, y = centre("colony:yellow")
    heap = [PlacedPiece("penguin:yellow", x + 3 * n, y + n % 2 * 3, 70 * n) for n in range(5)]
    board = position("RR b3, orange b10, shark g7")
    assert film(rig, [shot(drawn(board.without("penguin:yellow"), heap))], 4) == {MOVED}
    rig.press()
    assert rig.loop.state.history.match.position == board


def test_a_still_board_is_not_read_again_and_a_tracked_one_needs_no_markers(rig, monkeypatch):
    looks, look = [], reader.Reader.look
    monkeypatch.setattr(reader.Reader, "look", lambda *arguments: looks.append(1) or look(*arguments))
    monkeypatch.setattr(reader, "locate", None)
    film(rig, [shot(BEFORE, seed) for seed in range(20)])
    assert looks == []
    assert (film(rig, [shot(AFTER)], 1), looks) == ({MOVED}, [1])
