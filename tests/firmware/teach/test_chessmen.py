"""A chess set in lights that mislead. The pictures are of set 2 of `benchmarks.chessmen`, cropped."""

import json
from functools import cache
from pathlib import Path

import cv2
import pytest

import boardside
from boardside.engine.reading import SURE

DATA = Path(__file__).parents[2] / "data" / "chessmen"
TRUTH = json.loads((DATA / "truth.json").read_text(encoding="utf-8"))


def picture(name):
    return boardside.load_picture(DATA / f"{name}.jpg")


@cache
def reader():
    examples = [(picture(name), TRUTH[name]) for name in ("start", "middle")]
    return boardside.teach_grid(picture("empty"), TRUTH["corners"], 8, 8, examples)


def sure_places(reading):
    return {at: list(said.contents[0][0]) for at, said in reading.evidence.items() if said.sureness >= SURE}


@pytest.mark.parametrize("light", ["backlight", "spots"])
def test_whatever_it_is_sure_of_is_true(light):
    sure = sure_places(reader().read(picture(light)))
    assert len(sure) >= 64 - 6
    assert sure == {place: TRUTH[light].get(place, []) for place in sure}


def test_black_men_are_still_sure_when_the_white_ones_are_in_shade():
    sure = sure_places(reader().read(picture("backlight")))
    assert all(place in sure for place, men in TRUTH["backlight"].items() if men == ["black"])


def test_a_white_man_in_shade_is_given_even_odds_so_that_a_game_can_settle_it():
    chances = dict(reader().read(picture("backlight")).evidence["c7"].contents)
    assert chances[("white",)] > 0.4


def test_men_that_are_all_a_little_out_of_focus_are_no_spots_of_light():
    reading = reader().read(cv2.GaussianBlur(picture("middle"), (0, 0), 1.6))
    assert (reading.status, reading.pieces.to_json()) == ("ok", TRUTH["middle"])
