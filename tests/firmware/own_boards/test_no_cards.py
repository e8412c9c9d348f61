"""A board that was taught with no marker cards: beside our kits, and in a game."""

import shutil
from dataclasses import replace

import cv2
import pytest

from boardside.engine.position import Position
from boardside.firmware.games import game_named
from boardside.firmware.games.board_files import parse_board
from boardside.firmware.image_files import load_picture
from boardside.firmware.own_boards.library import Library, kept_boards
from boardside.firmware.own_boards.readers import count_misfits
from tests.support import carnival
from tests.support.chequers import (
    BOARD,
    FILE_TEXT,
    PACK,
    SET_UP,
    TAUGHT_FILE,
    own_board,
    picture,
)
from tests.support.running import PRESS, boardside, script


def moved(pieces, source, target):
    return {target if place == source else place: there for place, there in pieces.items()}


FIRST = moved(SET_UP, "c3", "d4")
SECOND = moved(FIRST, "h6", "g5")


def test_it_is_told_from_our_kit_and_from_a_board_with_cards():
    with_cards = replace(own_board(), pack=game_named("migration"), taught=carnival.taught())
    library, (place, shark) = Library([own_board(), with_cards]), carnival.SHOWN["shark"]
    kit = load_picture(carnival.DATA.parent / "booth/migration-daylight-1-1.jpg")
    sight, seen = None, []
    for each in (picture(SET_UP), kit, picture(FIRST, turn=30, height_mm=620), load_picture(shark)):
        sight = library.look(each, sight and sight.placement)
        seen.append(sight.reading)
    assert [(each.status, each.game) for each in seen] == [("ok", "draughts"), ("ok", "migration")] * 2
    assert [seen[n].pieces.to_json() for n in (0, 2, 3)] == [SET_UP, FIRST, {place: ["shark"]}]


def test_a_board_that_is_taught_again_with_other_rules_replaces_the_first():
    pond = parse_board(carnival.BOARD_FILE.read_text())
    old, new = (replace(own_board(), pack=pack) for pack in (game_named("migration"), pond))
    library = Library([old])
    assert library.look(picture(SET_UP)).reading.game == "migration"
    library.add(new)
    assert library.look(picture(SET_UP)).reading.game == pond.rules.name
    library.in_play = lambda: {"migration": Position()}
    assert library.look(picture(SET_UP)).reading.game == "migration"


def test_a_king_fits_the_man_that_the_camera_sees():
    game, man, king = PACK.rules, Position.of([("b8", "man:white")]), Position.of([("b8", "king:white")])
    assert count_misfits(game, man, king) == 0
    assert count_misfits(game, Position.of([("g1", "man:white")]), king) == 2
    assert count_misfits(game, game.full_set_up, None) == 0


@pytest.fixture
def photo(tmp_path):
    def photo(pieces, **changes):
        cv2.imwrite(str(path := tmp_path / f"{len([*tmp_path.iterdir()])}.jpg"), picture(pieces, **changes))
        return str(path)

    return photo


def test_a_game_goes_on_after_a_restart_with_the_board_turned_round(tmp_path, photo):
    (file := tmp_path / "ours.toml").write_text(FILE_TEXT)
    shutil.copy(TAUGHT_FILE, file.with_suffix(".taught"))
    state = ["--state", tmp_path / "games"]
    lines = [{"photo": photo(SET_UP)}, PRESS, {"photo": photo(FIRST, shift_mm=(34, 0)), "wait": 1}]
    assert script(lines, "--board", file, *state).answers[-1]["position"] == FIRST
    assert [board.pack.rules.name for board in kept_boards(tmp_path / "games")] == ["draughts"]

    backwards = moved(SECOND, "d4", "c3") | {"b4": ["man:white"]}
    lines = [{"photo": photo(pieces, turn=184), "wait": 1} for pieces in (FIRST, SECOND)]
    lines += [{"photo": photo(backwards, turn=184), "wait": 4}]
    *_, resumed, refused = script([lines[0], PRESS, *lines[1:]], *state).answers
    assert (resumed["position"], resumed["problem"]) == (SECOND, None)
    assert refused["problem"] is not None


def test_draughts_is_taught_from_files(tmp_path, photo):
    (file := tmp_path / "ours.toml").write_text(FILE_TEXT)
    corners = [f"{x:.0f},{y:.0f}" for x, y in BOARD.corners_in()]
    men = [
        f"{man}={','.join(at for at in SET_UP if SET_UP[at] == [man])}" for man in ("man:white", "man:black")
    ]
    lesson = ["--empty", photo({}), "--corners", *corners, "--position", photo(SET_UP), *map(str.upper, men)]
    assert "Wrote" in boardside("teach", "--board", file, *lesson).out
    (answer,) = boardside("see", "--json", "--board", file, photo(SECOND, turn=-15, height_mm=580)).answers
    assert answer == {"status": "ok", "game": "draughts", "pieces": SECOND}
