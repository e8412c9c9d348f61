"""Counters on patches of their very own ink show only by their shadows. The pictures are rendered."""

import json

import pytest

from boardside.engine.position import Position
from boardside.firmware import teach
from boardside.firmware.image_files import load_picture
from boardside.vision.reader import Reader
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
