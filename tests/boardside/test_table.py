"""The fixture `boardside_table`, and the same steps in a script."""

import logging
from contextlib import closing

import pytest
from PIL import Image

from boardside import BadInput, MockTable
from tests.support.boards import KITS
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


def migration(**more):
    yellow = {"colony:yellow": ["penguin:yellow"], "c4": ["penguin:yellow"]}
    return {"cabana:red": [RED], "e11": [RED], "d7": ["shark"], **yellow, **more}


def test_a_game_starts_one_move_from_its_end_and_outlives_a_power_cut(boardside_table):
    table = boardside_table.load_dice(1).start_from(migration(), "red")
    assert (table.words, table.answer["spoken"][-1:]) == ("Red's turn Press to roll", table.spoken[-1:])
    table.restart().press().press().move(RED, "e11", "cabana:red").press()
    assert table.answer["winner"] == "red"


@pytest.mark.parametrize(
    ("position", "turn", "awaits"),
    [
        (migration(), "yellow", "press"),
        ({"b4": ["traveller:canoe"], "c6": ["traveller:winter"], "b5": ["token:back"]}, "winter", "press"),
        ({"c3": ["king:white"], "d6": ["man:black"]}, "white", "move"),
        ({"c3": ["king:white"], "d6": ["man:black"]}, "black", "move"),
        ({"c3": ["man:white"], "e5": ["man:white"], "h8": ["man:black"]}, "white", "move"),
    ],
)
def test_any_player_can_be_on_turn_in_any_game(boardside_table, position, turn, awaits):
    answer = boardside_table.start_from(position, turn).wait(3).answer
    assert (answer["turn"], answer["awaits"], answer["problem"]) == (turn, awaits, None)
    assert {
        at: [each for each in there if each != "iceberg"] for at, there in answer["position"].items()
    } == position


@pytest.mark.parametrize(
    ("position", "turn", "cause"),
    [
        (migration(), "green", "'green' is not playing; choose from red, yellow"),
        ({"e11": [RED], "d7": ["shark"]}, "red", "2 players or more"),
        (migration(e11=[RED, RED]), "red", "One swimmer on a square"),
        (migration(e11=[]), "red", "the game is over"),
    ],
)
def test_a_position_that_cannot_be_started_from(boardside_table, position, turn, cause):
    with pytest.raises(BadInput, match=cause):
        boardside_table.start_from(position, turn)


def test_every_spoken_line_is_kept_but_for_those_of_an_unplugged_speaker(table):
    before = table.spoken
    assert before[0] == "Hello! Set up a game, and let's play."
    assert "3" in before[-2]
    assert table.unplug("speaker").move(RED, "colony:red", "a5").wait(3).spoken == before
    assert table.words == "No sound. Check the speaker"
    table.plug_in("speaker").move(RED, "a5", "a4")
    assert table.spoken == [*before, *table.answer["spoken"]]
    assert "Yellow" in " ".join(table.answer["spoken"])


def test_a_table_has_its_own_board_and_language(tmp_path, table):
    with closing(MockTable(tmp_path, board=KITS / "tiny.toml", language="es")) as spanish:
        assert spanish.set_up("migration").words.endswith("Pulsa para empezar")
        assert set(spanish.answer["position"]) != set(table.set_up("migration").answer["position"])
        assert spanish.spoken[0].startswith("¡Hola!")
    assert "Pulsa" not in table.words


def test_a_wrong_menu_name_lists_the_right_ones(table):
    with pytest.raises(BadInput, match="not 'oops'; choose from back, skip, other_move, undo, redo"):
        table.choose("oops")
