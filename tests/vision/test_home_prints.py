"""Kits as families print them, and toys in a team's colour. The pictures are rendered or drawn."""

import json
from contextlib import closing

import cv2
import pytest

from benchmarks.photobooth.score import judged
from boardside.engine.position import Position
from boardside.engine.reading import Hint
from boardside.firmware.games import kit_reader
from boardside.firmware.image_files import load_picture
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim.rig import Rig
from boardside.firmware.sim.script import play_line
from boardside.firmware.storage.saved_games import Store
from tests.support.notation import GAME
from tests.support.paths import DATA
from tests.support.printing import grey, reprinted, thinned
from tests.support.running import facts
from tests.support.scenes import BUSY, TABLE, centre, px, read, verdict

FOLDER = DATA / "home-prints"
TRUTHS = [json.loads(line) for line in (FOLDER / "truth.jsonl").read_text().splitlines()]
DRAFT = thinned(0.5, 0.5, 0.5, 0.55)


@pytest.mark.parametrize("truth", [t for t in TRUTHS if t["tier"] != "blocked"], ids=lambda t: t["condition"])
def test_a_rendered_print(truth):
    reading = kit_reader().read(load_picture(FOLDER / truth["file"]))
    assert (reading.status, judged(reading.pieces.to_json())) == ("ok", judged(truth["pieces"]))


@pytest.mark.parametrize(
    "changes",
    [
        {"board": grey},
        {"board": DRAFT, "pieces": thinned(1.3, 1.3, 1.3, 1.2)},
        {"pieces": thinned(0.4, 1, 1, 1), "scale": 0.84},
        {"board": thinned(1, 0.45, 1, 1), "pieces": DRAFT, "scale": 0.92},
    ],
    ids=["grey board", "copy shop", "small and low on cyan", "two printers"],
)
def test_the_pieces_have_their_own_inks_and_scale(changes):
    table = reprinted(TABLE, **changes)
    assert verdict(read(table.draw(table.arrange(GAME.dressed(BUSY))))) == "exact"


def test_pieces_may_be_larger_than_the_board_expects():
    wanted = Position.of(
        [("c3", "penguin:red"), ("d8", "penguin:green"), ("f5", "shark"), ("b9", "ship:blue")]
    )
    table = reprinted(TABLE, scale=1.12)
    assert verdict(read(table.draw(table.arrange(wanted))), wanted) == "exact"


def test_red_that_has_lost_its_magenta_is_not_taken_for_yellow():
    wanted = Position.of((place, "penguin:red") for place in ("b3", "d5", "f8"))
    table = reprinted(TABLE, pieces=thinned(1, 0.3, 1, 1))
    assert verdict(read(table.draw(table.arrange(wanted))), wanted) != "wrong"


def test_a_toy_duck_is_no_huddle_of_yellow_pawns():
    reading = kit_reader().read(load_picture(FOLDER / "duck.jpg"))
    assert (reading.hint, reading.places[0]) == (Hint.STRANGER, "g9")


def test_plain_counters_are_no_team_of_pawns():
    picture = TABLE.draw([])
    for place in ("d6", "e7", "d8"):
        cv2.circle(picture, px(*centre(place)), *px(6.5), (44, 38, 217), -1)
    assert set(read(picture).places) == {"d6", "e7", "d8"}


def test_a_duck_beside_a_crew_does_not_stop_its_move(tmp_path):
    *lines, _ = map(json.loads, (FOLDER / "duck-stops-move.jsonl").read_text().splitlines())
    with closing(Store(tmp_path)) as store:
        rig = Rig(store, ChanceSource())
        for line in lines:
            play_line(rig, line, FOLDER)
        assert facts(rig.loop.report()) == ("press", "green", 1, None)
