"""`ok` is a promise: with the piece finders blind to one piece, the reading is never `ok`.

The pictures are rendered, not real photographs.
"""

import json

import cv2
import numpy as np
import pytest

from boardside.engine.position import Position
from boardside.engine.reading import Hint
from boardside.firmware.games import kit_reader
from boardside.firmware.image_files import load_picture
from boardside.firmware.sim.table import PlacedPiece
from boardside.vision.declined import Declined
from boardside.vision.geometry import locate
from boardside.vision.pieces.discs import DiscFinder
from boardside.vision.printed.pawns import PawnFinder
from boardside.vision.printed.stands import StandFinder
from tests.support import spoiling
from tests.support.paths import DATA
from tests.support.printing import coloured_in, reprinted, thinned
from tests.support.scenes import TABLE, centre, px, shaded, shot

FILES = [
    f"{folder}/{truth['file']}"
    for folder in ("booth", "booth-2", "home-prints")
    for truth in map(json.loads, (DATA / folder / "truth.jsonl").read_text().splitlines())
    if truth["tier"] != "blocked"
]
APART_MM = 90
"""Pieces this far apart are judged independently, so one reading can be blind to several."""


def blind(monkeypatch, atlas, missed):
    """No finder reports anything at these pieces, in any sheet's tile."""

    def on_board(piece):
        return piece.pixel - atlas.tiles[atlas.tile_at(piece.x, piece.y)].shift

    def is_missed(piece):
        return any(np.linalg.norm(on_board(piece) - on_board(each)) < 0.8 * each.radius_mm for each in missed)

    def without(found):
        return [piece for piece in found if not is_missed(piece)]

    def blinded(find):
        return lambda *arguments: without(find(*arguments))

    find_pawns = PawnFinder.find
    monkeypatch.setattr(PawnFinder, "find", lambda *arguments: tuple(map(without, find_pawns(*arguments))))
    monkeypatch.setattr(DiscFinder, "identify", blinded(DiscFinder.identify))
    monkeypatch.setattr(DiscFinder, "identify_hidden", blinded(DiscFinder.identify_hidden))
    monkeypatch.setattr(StandFinder, "find", blinded(StandFinder.find))


def no_markers(*_):
    raise Declined(Hint.NO_MARKERS)


def passed_over(picture, monkeypatch, readings=1):
    """The pieces that were missed with no doubt raised about their place. Yellow is tried first."""
    sight, unnoticed = kit_reader().look(picture), []
    assert sight.reading.status == "ok"
    left = [piece for piece in sight.pieces if not piece.found.sample.carrier]
    left.sort(key=lambda piece: "yellow" not in piece.found.sample.name)
    for _ in range(readings):
        missed = []
        for piece in left:
            if all(np.linalg.norm(piece.point - other.point) > APART_MM for other in missed):
                missed.append(piece)
        left = [piece for piece in left if piece not in missed]
        with monkeypatch.context() as patch:
            patch.setattr(locate, "identify", no_markers)  # the board has not moved, so it is read only once
            blind(patch, sight.placement.atlas, [piece.found for piece in missed])
            reading = kit_reader().look(picture, sight.placement).reading
        assert not missed or reading.status != "ok"
        unnoticed += [
            (piece.places[0], piece.found.sample.name)
            for piece in missed
            if not reading.evidence[piece.places[0]].may_hide
        ]
    return unnoticed


@pytest.mark.slow
@pytest.mark.parametrize("file", FILES)
def test_a_missed_piece_leaves_its_place_in_doubt(file, monkeypatch):
    assert passed_over(load_picture(DATA / file), monkeypatch) == []


def test_it_does_so_through_a_webcam_with_no_infrared_filter(monkeypatch):
    picture = spoiling.infrared(load_picture(DATA / "booth" / "migration-webcam-1-1.jpg"), 1.2)
    assert passed_over(picture, monkeypatch, readings=2) == []


SANDY = ("a9", "f9", "c7", "h7", "cabana:purple", "c3")


@pytest.mark.parametrize(
    "board",
    [thinned(1.3, 1.3, 1.3, 1.3), coloured_in([np.array(centre(place)) for place in SANDY])],
    ids=["strong", "coloured in"],
)
def test_a_small_pale_penguin_is_never_lost_on_its_own_colour(board, monkeypatch):
    table = reprinted(TABLE, board, thinned(0.5, 0.5, 0.5, 0.55), scale=0.86)
    picture = table.draw(table.arrange(Position.of((place, "penguin:yellow") for place in SANDY)))
    assert passed_over(shot(picture, size=(1280, 720), height_mm=640), monkeypatch, readings=2) == []


def test_nor_in_a_shadow_or_at_an_edge_or_a_seam(monkeypatch):
    (left, top, width, _), (x, y) = TABLE.design.places["a8"], centre("d5")
    spots = [(left + 3, top + 20), (x + width / 2 - 3, y), centre("g8"), centre("g3")]
    picture = TABLE.draw([PlacedPiece("penguin:yellow", *spot) for spot in spots])
    picture = shaded(picture, (spots[2][0], 0), (spots[2][0], 528), 30)
    assert passed_over(shot(picture), monkeypatch, readings=2) == []


def test_a_penguin_that_lies_face_down_is_no_empty_square():
    picture, places = TABLE.draw([]), ("b3", "g5", "f7", "b8", "g9", "colony:green")
    for place in places:
        cv2.circle(picture, px(*centre(place)), *px(8), (255, 255, 255), -1)
    assert set(kit_reader().read(shot(picture)).places) == set(places)


@pytest.mark.parametrize("pieces", [np.copy, thinned(0.5, 0.5, 0.5, 0.55), thinned(0.4, 1, 1, 1)])
def test_a_penguin_that_peeps_from_under_another_piece_is_noticed(pieces):
    pairs = {
        "b3": ("penguin:green", "penguin:green", 4),
        "g5": ("penguin:purple", "penguin:red", 5),
        "b8": ("penguin:yellow", "penguin:yellow", 6),
        "c9": ("penguin:green", "penguin:green", 8),
        "f3": ("penguin:red", "shark", 9),
        "e8": ("penguin:red", "iceberg", 15),
    }
    lying = []
    for place, (under, over, apart) in pairs.items():
        x, y = centre(place)
        lying += [PlacedPiece(under, x - apart / 2, y), PlacedPiece(over, x + apart / 2, y)]
    reading = kit_reader().read(shot(reprinted(TABLE, pieces=pieces).draw(lying)))
    for place, (under, over, _) in pairs.items():
        said = reading.evidence[place]
        assert said.may_hide or sorted(said.contents[0][0]) == sorted([under, over]), place


@pytest.mark.parametrize(
    "inks", [(0, 1, 1, 1), (1, 0, 1, 1), (1, 1, 0, 1)], ids=["cyan", "magenta", "yellow"]
)
def test_a_penguin_that_was_printed_with_an_empty_cartridge_never_passes_for_another(inks):
    table = reprinted(TABLE, pieces=thinned(*inks))
    for colour in ("red", "green", "purple"):
        lying = Position.of([("c3", f"penguin:{colour}")])
        reading = kit_reader().read(shot(table.draw(table.arrange(lying))))
        assert reading.status != "ok" or reading.pieces == lying, colour
