"""Path-traced pictures of kit version 1. They are rendered, not real photographs."""

import json

import pytest

from engine.position import Position
from firmware.games import kit_reader
from firmware.pictures import load_picture
from tests.firmware.running import DATA
from tests.notation import GAME
from tests.vision.scenes import verdict

TRUTHS = [json.loads(line) for line in (DATA / "booth" / "truth.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("truth", TRUTHS, ids=lambda truth: truth["file"])
def test_booth_picture(truth):
    reading = kit_reader().read(load_picture(DATA / "booth" / truth["file"]))
    wanted = Position.parse(truth["pieces"], GAME.places, GAME.pieces).without("iceberg")
    assert verdict(reading, wanted) == ("declined" if truth["tier"] == "blocked" else "exact")
