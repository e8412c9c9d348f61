"""The fixture `boardside_table`, and the same steps in a script."""

import logging

import pytest
from PIL import Image

from boardside import BadInput
from tests.support.paths import ROOT
from tests.support.running import OPENING, boardside, script

RED = "penguin:red"


@pytest.fixture
def table(boardside_table):
    """Red has rolled a 3, and yellow will roll a 2."""
    table = boardside_table.load_dice(3, 2, first=["red"], blue=["free"], orange=["free"])
    return table.set_up("migration").press().do_chores().press()


def test_a_turn_is_undone_and_the_game_outlives_a_power_cut(table):
    assert table.move(RED, "colony:red", "b3", 2).press().words == "Yellow Move 2 steps"
    assert table.answer["position"]["b3"] == ["iceberg", RED, RED]
    assert table.choose("undo:1").awaits == "pieces"
    assert table.do_chores().restart().words == "Saved game. Round 1 Press to carry on"
    assert table.press().press().words == "Red Move 3 steps"


def test_devices_are_unplugged_and_come_back(table):
    assert (table.unplug("camera").problem, table.plug_in("camera").problem) == ("camera", None)
    before = table.picture
    assert (table.unplug("oled").move(RED, "colony:red", "a4").words, table.picture) == ("", before)
    assert table.plug_in("oled").words == "Yellow next Press to roll"
    assert table.picture != before


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda table: table.move(RED, "a4", "a5"), "there are not 1 of penguin:red on a4"),
        (lambda table: table.move(RED, "colony:red", "z9"), "no such place: 'z9'"),
        (lambda table: table.move("duck", None, "a4"), "no such piece: 'duck'"),
        (lambda table: table.unplug("toaster"), "no such device: 'toaster'"),
        (lambda table: table.load_dice(7), "cannot give 7"),
        (lambda table: table.set_up("migration", 5), "2 to 4 players"),
    ],
)
def test_what_cannot_be_is_refused_and_changes_nothing(table, action, cause):
    before = table.answer
    with pytest.raises(BadInput, match=cause):
        action(table)
    assert table.answer == before


def test_the_guides_script(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = boardside("play", "--script", ROOT / "examples" / "ci" / "first_turn.jsonl")
    assert (result.code, result.err, len(result.answers)) == (0, "", 7)
    with Image.open("too-far.png") as shot:
        assert (shot.size, shot.getbbox() is not None) == ((128, 64), True)


def test_an_expectation_that_fails_names_its_line_and_both_values():
    result = script([*OPENING, {"note": ["anything"]}, {"expect": {"roll": 4, "turn": "red"}}, {"wait": 1}])
    assert result.failed_with("line 7 of the script: expected roll 4, but got 3")
    assert len(result.answers) == 7


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"expect": {"colour": "red"}}, '"expect" is an object with some of awaits'),
        ({"expect": {}}, '"expect" is an object'),
        ({"expect": {"winner": False}}, "expected winner false, but got null"),
        ({"move": {"piece": RED}}, "at least one place"),
        ({"move": {"piece": RED, "to": "a2", "count": 0}}, "count"),
        ({"move": {"to": "a2"}}, "piece"),
        ({"move": {"piece": RED, "to": "a2"}, "chores": True}, 'only one of "move" and "chores"'),
        ({"chores": "yes"}, "true or false"),
        ({"shot": f"{__file__}/oled.png"}, "shot"),
    ],
)
def test_a_bad_line(line, cause):
    assert script([line]).failed_with(cause)


def test_verbose_says_why(caplog):
    too_far = {"move": {"piece": RED, "from": "colony:red", "to": "a5"}}
    script([*OPENING, too_far])
    assert caplog.messages == []
    script([{"wait": 1}, *OPENING, too_far], "--verbose")
    logging.getLogger("boardside").setLevel(logging.NOTSET)
    assert caplog.messages == [
        "picture declined (no-markers): no Boardside board is in view, or it is too far away",
        "board refused (M19): Too far! That was 4. You rolled 3; red a5 to a4",
    ]
