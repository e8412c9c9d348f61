"""A taught Souvenirs board, with dots in irregular places."""

import cv2
import numpy as np
import pytest

from boardside.engine.position import Position
from boardside.firmware import teach
from boardside.firmware.sim.table import PlacedPiece
from boardside.vision.reader import Reader
from tests.support import meadow
from tests.support.carnival import pixels, px, shot


@pytest.fixture(scope="module")
def reader():
    assert not teach.look_alikes(meadow.lesson())
    return Reader(
        [teach.Taught.from_bytes(teach.finish(meadow.lesson()).to_bytes()).appearance("souvenirs", {})]
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_tokens_and_the_travellers_on_them(reader, seed):
    drawing, wanted = meadow.random_drawing(np.random.default_rng(seed))
    reading = reader.read(shot(drawing, turn=30 + 140 * seed, height_mm=700, tint=(0.7, 0.9, 1)))
    assert (reading.status, reading.pieces) == ("ok", wanted)


def test_a_toy_on_a_token_is_a_stranger(reader):
    drawing = meadow.table().draw([PlacedPiece("token:back", *meadow.DOTS["dot12"])])
    cv2.circle(drawing, px(*np.add(meadow.DOTS["dot12"], (8, 0))), *px(6), (30, 120, 240), -1)
    reading = reader.read(shot(drawing))
    assert (reading.status, reading.places) == ("blocked", ("dot12",))


def test_two_faces_that_are_the_same_are_warned_of():
    place = teach.best_place(meadow.lesson())
    lesson = teach.learn(meadow.lesson(), "token:4", place, meadow.picture(Position.of([(place, "token:3")])))
    assert teach.look_alikes(lesson).pairs == (("token:3", "token:4"),)


def test_a_set_up_whose_tokens_hide_much_of_the_art_is_learnt_and_read():
    taps = pixels(list(meadow.DOTS.values()), meadow.SIZE_MM).tolist()
    empty = teach.with_dots(
        teach.begin(meadow.picture(Position())), dict(zip(meadow.DOTS, map(tuple, taps), strict=True))
    )
    set_up = Position.of((dot, "token:back") for dot in list(meadow.DOTS)[-24:])
    lesson = teach.learn_position(empty, set_up.to_json(), meadow.picture(set_up, 1))
    reading = Reader([teach.finish(lesson).appearance("souvenirs", {})]).read(meadow.picture(set_up, 2))
    assert (reading.status, reading.pieces) == ("ok", set_up)
