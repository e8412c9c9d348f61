"""A race's board file, from `check` to its kit and a saved game."""

import json
from contextlib import closing

import pytest

from boardside import MockTable, read_journal, saved_games
from boardside.engine.board_file import BadBoard
from boardside.engine.games.race.board_reader import PRESETS
from boardside.engine.games.race.board_writer import text_of_board
from boardside.firmware.games import game_named
from boardside.firmware.games.board_files import parse_board
from boardside.firmware.sim.table import Table
from boardside.vision.reader import Reader
from tests.support.editions import photo
from tests.support.races import SMALLEST, board, pack_of
from tests.support.running import boardside

CROSS = """players = ["black", "purple"]
routes = ["a1-a4-d4-d2-c2", "d4-d1-a1-a3-b3"]
yards = ["f1-g2", "f3-g4"]
"""


@pytest.mark.parametrize("name", PRESETS)
def test_each_of_our_own_races_passes_the_checks_and_is_itself_as_a_file(name):
    pack = game_named(name)
    for text in (f'format = 1\ngame = "{name}"', text_of_board(pack.rules.board)):
        assert parse_board(text) is pack


def test_a_file_that_names_one_of_ours_gives_only_what_differs():
    usual = game_named("goose").rules.board
    changed, longer = (
        parse_board(f'format = 1\ngame = "goose"\n{key}').rules.board for key in ("dice = 1", "squares = 70")
    )
    assert (changed.rules.dice, changed.rules.jumps, changed.rules.openings) == (1, usual.rules.jumps, {})
    assert (longer.rules.dice, longer.rules.jumps, longer.track.shape) == (2, {}, "spiral")


@pytest.mark.parametrize(
    "text",
    [
        SMALLEST.replace("\n", "\r\n").upper().replace('"BOUNCE"', "\u201cBounce\u201d"),
        SMALLEST.replace("4 = 14", '"04" = "14"').replace("57 ", '"57" '),
        SMALLEST.replace('finish = "bounce"', "") + 'finish = "bounce"\ntitle = "Ours"',
        'format = 1\ngame = "race"\njumps = {40 = 3, 4 = 14}\nfinish = "bounce"\nsquares = 57\ndice = 1',
    ],
)
def test_a_file_as_people_write_it_is_the_same_board(text):
    assert parse_board(text).rules.name == parse_board(SMALLEST).rules.name == "race-db3a7e0b"


@pytest.mark.parametrize(
    ("keys", "line", "cause"),
    [
        ("sqares = 20", 3, "did you mean 'squares'?"),
        ("dice = 1", 1, "there is no squares"),
        ("squares = 201", 3, "from 6 to 200"),
        ("squares = " + "9" * 1500, 3, "from 6 to 200"),
        ("squares = 20.5", 3, "whole number"),
        ("squares = 8\npieces = 2", 3, "more squares than"),
        ("squares = 200\ncolumns = 5", 4, "from 12 to 18"),
        ("squares = 20\nfinish = 'bonce'", 4, "did you mean 'bounce'?"),
        ("squares = 20\nplayers = ['red', 'pink']", 4, "'pink'"),
        ("squares = 20\nagain = ['doubles']", 4, "from 1 to 6"),
        ("squares = 20\nmap = 'x'", 4, "no such key"),
        ("squares = 20\njumps = 3", 4, "write [jumps]"),
        ("squares = 20\n[jumps]\n3 = 9\n4 = 21", 6, "no such square: 21; they go from 1 to 20"),
        ("squares = 20\n[jumps]\n20 = 1", 5, "is the finish"),
        ("squares = 20\n[jumps]\n3 = 9\n03 = 8", 6, "twice"),
        ("squares = 20\n[jumps]\n3 = 3", 5, "endless chain"),
        ("squares = 20\n[jumps]\n2 = 5\n3 = 9\n9 = 15\n15 = 3", 6, "endless chain"),
        ("squares = 20\nrepeats = [5]\n[jumps]\n8 = 5", 4, "endless chain"),
        ("squares = 20\n[jumps]\n" + "\n".join(f"{n} = 1" for n in range(9, 15)), 5, "cannot be reached"),
        ("squares = 20\ndice = 2\nfinish = 'exact'", 5, "no rolls lead there from 19"),
        ("squares = 20\nrepeats = [3]\n[waits]\n3 = 1", 4, "both repeats and waits"),
        ("squares = 20\n[waits]\n3 = 10", 5, "from 1 to 9"),
        ("squares = 20\n[openings]\n'3+7' = 9", 5, "from 1 to 6"),
        (CROSS + "squares = 20", 6, "not both"),
        (CROSS + "meeting = 'swap'", 6, "only on a numbered track"),
        (CROSS + "home_squares = 2\nfinish = 'any'", 6, "an exact finish"),
        (CROSS + "[jumps]\na2 = 'c2'", 7, "not on the route of everybody"),
        (CROSS.replace("a1-a4", "a1-b4"), 4, "a1-b4 is no row"),
        (CROSS.replace("a1-a4", "a1-a40"), 4, "no such square: 'a40'"),
        (CROSS.replace("d2-c2", "d1-a1"), 4, "black comes to a1 twice"),
        (CROSS.replace("f1-g2", "a1-b2"), 4, "is in a yard"),
        (CROSS.replace(', "f3-g4"', ""), 5, "one for each of the 2 players"),
        (CROSS.rpartition("yards")[0], 4, "routes need yards"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_mistake_is_named_with_its_line(keys, line, cause):
    with pytest.raises(BadBoard) as refused:
        pack_of(keys)
    ((found_line, text),) = ((each.line, each.text) for each in refused.value.mistakes)
    assert (found_line, cause in text) == (line, True), text


def test_the_larger_ludo_is_pointed_to():
    with pytest.raises(BadBoard, match="ludo52"):
        parse_board('format = 1\ngame = "ludo"\nsquares = 52')


@pytest.mark.parametrize("keys", ["squares = 6", "squares = 200\npieces = 4\nshape = 'spiral'", CROSS])
def test_the_smallest_and_the_largest_kits_are_read(keys):
    pack = pack_of(keys)
    assert parse_board(pack.board_text).rules == pack.rules
    reading = Reader([pack.appearance]).read(photo(Table(pack.kit), pack.rules.full_set_up))
    assert (reading.status, reading.pieces) == ("ok", pack.rules.full_set_up)


def test_every_command_takes_the_smallest_file_and_its_game_outlives_it(tmp_path):
    (file := tmp_path / "ours.toml").write_text(SMALLEST)
    assert "57 squares, jumps 2; one die" in boardside("check", file, "--games", 5).out
    assert boardside("kit", "--board", file, "--game", "race", "--out", tmp_path).code == 0
    assert list(json.loads((tmp_path / "layout.json").read_text())["places"]) == [
        str(n + 1) for n in range(57)
    ]
    assert boardside("simulate", "--board", file, "--games", 5, "--jobs", 1, "--rule", "captures").code == 0
    with closing(MockTable(tmp_path / "games", board=file)) as table:
        table.load_dice(4, first=["red"]).show(board("red 1, blue 2").to_json()).press().do_chores().press()
        assert table.move("counter:red", None, "4").words == "Jump ahead! 4 » 14"
        table.do_chores().press()
    file.unlink()
    assert read_journal(saved_games(tmp_path / "games")[1]).history.match.position == board("red 14")
    assert "A race: red, blue" in boardside("games", "--state", tmp_path / "games").out
