"""Stacked counters, and things with a piece's colour and size, from `benchmarks.decoys`. They are rendered.

A place holds "NAME/KIND" for a decoy, and "MM/KIND" for two counters that lie so far apart.
"""

import json

import pytest

from benchmarks.taught_board import verdict
from boardside.engine.reading import SURE
from boardside.firmware.games import kit_reader
from boardside.firmware.image_files import load_picture
from boardside.firmware.own_boards.library import open_board
from tests.support.paths import DATA

TRUTH = json.loads((DATA / "decoys" / "truth.json").read_text(encoding="utf-8"))


def read(file):
    """A taught reader first learns from a picture of true pieces, as it would in a game."""
    reader = kit_reader()
    if file.startswith("taught"):
        reader = open_board(next((DATA / "same-ink" / "huddles").glob("*.toml"))).reader()
        sight = reader.look(load_picture(DATA / "decoys" / "taught-play.jpg"))
        reader.learn(sight, sight.reading.pieces)
    return reader.read(load_picture(DATA / "decoys" / file))


@pytest.mark.parametrize(
    ("file", "cases"),
    [
        ("printed-stacks.jpg", {"2", "3", "4", "6"}),
        ("printed-stacks-webcam.jpg", {"3", "4", "6"}),
        ("printed-pawns.jpg", {"bead", "block", "peg", "counter", "square"}),
        ("taught-stacks.jpg", {"2", "3", "4", "6"}),
        ("taught-counters.jpg", {"square", "triangle", "bar", "bead", "block"}),
    ],
)
def test_the_reader_is_sure_of_no_decoy_and_still_reads_the_true_pieces(file, cases):
    reading = read(file)
    things = {place: thing.rpartition("/")[0] for place, (thing,) in TRUTH[file].items()}
    assert cases <= set(things.values())
    sure = {place for place in things if reading.evidence[place].sureness >= SURE}
    assert {things[place] for place in sure}.isdisjoint(cases)
    # A decoy may spoil a neighbour's place, and the pawn that is then left alone in its team is doubted too.
    true = {place for place, case in things.items() if not case}
    assert len(true) == 8
    assert len(true - sure) <= (2 if "pawns" in file else 0)


def test_crayon_beside_a_penguin_of_its_colour_is_no_second_penguin():
    assert verdict(read("printed-crayon.jpg"), TRUTH["printed-crayon.jpg"]) == "exact"
