"""Tokens, and travellers with toy figures on them."""

import cv2
import numpy as np
import pytest

from boardside.engine.position import Position
from boardside.firmware.games import game_named, kit_reader
from boardside.firmware.games.souvenirs.discs import COLOURS, OWNERS
from boardside.firmware.sim.hand import paint_hand
from boardside.firmware.sim.table import PlacedPiece, Table
from boardside.vision.appearance import middle
from boardside.vision.printed import survey
from tests.support.scenes import px, read, shot, verdict
from tests.support.souvenirs_table import DOTS, as_seen, board

TABLE = Table(game_named("souvenirs").kit)
MID_GAME = as_seen(board("canoe c4, museum d6, motocross g8, winter b7, 1 d4, 4 f6, bare e8, bare g5"))


def at(dot):
    return np.array(middle(TABLE.design.places[dot]))


@pytest.mark.parametrize("number", range(1, 5))
def test_a_number_at_any_rotation(number):
    lying = [PlacedPiece(f"token:{number}", *at(dot), 15 * index + 7.5) for index, dot in enumerate(DOTS)]
    reading = read(TABLE.draw(lying), size=(1280, 720), height_mm=640)
    assert verdict(reading, Position.of((dot, f"token:{number}") for dot in DOTS)) == "exact"


@pytest.mark.parametrize("offset", [(3, 0), (6, 5), (0, -12)])
def test_a_traveller_put_askew_on_its_token(offset):
    lying = [PlacedPiece("token:back", *at("c5")), PlacedPiece("traveller:winter", *at("c5") + offset)]
    reading = read(TABLE.draw(lying))
    assert (reading.status, as_seen(reading.pieces)) == ("ok", Position.of([("c5", "traveller:winter")]))


@pytest.mark.parametrize("offset", [(3, 0), (6, 5), (0, -12)])
def test_a_traveller_is_told_from_the_tokens_of_its_colour_under_it_and_beside_it(offset):
    lying, wanted = [], []
    for column, (number, name) in zip("cdef", OWNERS.items(), strict=True):
        lying += [PlacedPiece(f"token:{number}", *at(f"{column}{row}"), 50 * number) for row in (5, 7)]
        lying.append(PlacedPiece(f"traveller:{name}", *at(f"{column}5") + offset))
        wanted += [(f"{column}5", f"traveller:{name}"), (f"{column}7", f"token:{number}")]
    reading = read(TABLE.draw(lying))
    assert (reading.status, as_seen(reading.pieces)) == ("ok", Position.of(wanted))


@pytest.mark.parametrize("colour", COLOURS.values())
def test_a_plain_lid_in_a_travellers_colour_is_no_traveller(colour):
    picture = cv2.circle(TABLE.draw([]), px(*at("e5")), *px(17), tuple(bytes.fromhex(colour[1:]))[::-1], -1)
    assert read(picture).status == "blocked"


@pytest.mark.parametrize("colour", [(255, 255, 255), (62, 138, 18), (130, 165, 215)])
def test_a_hand_or_a_lid_over_a_token_is_declined(colour):
    picture = TABLE.draw(TABLE.arrange(MID_GAME))
    assert read(paint_hand(picture, at("e5"), 40, colour, colour)).status == "blocked"
    assert read(cv2.circle(picture, px(*at("c7")), *px(21), colour, -1)).status == "blocked"


@pytest.mark.slow
def test_a_piece_that_the_matcher_misses_is_never_passed_over(monkeypatch):
    picture, keep = shot(TABLE.draw(TABLE.arrange(MID_GAME))), survey.drop_duplicates
    sight, verdicts = kit_reader().look(picture), []
    assert sight.reading.pieces == MID_GAME
    for missed in (piece.found for piece in sight.pieces):
        monkeypatch.setattr(
            survey, "drop_duplicates", lambda found, m=missed: [f for f in keep(found) if f.distance(m) > 17]
        )
        verdicts.append(verdict(kit_reader().read(picture), MID_GAME))
    assert set(verdicts) == {"declined"}
