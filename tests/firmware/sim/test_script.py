import json

import pytest

from tests.support.paths import DATA
from tests.support.running import OPENING, PRESS, as_lines, board, boardside, facts, process, script

HOLD = {"press": 2.2}


@pytest.fixture
def ready(boardside_table):
    """Red is about to roll a 3."""
    table = boardside_table.load_dice(3, first=["red"], blue=["free"], orange=[1])
    return table.play(**board()).press().do_chores()


def test_each_line_is_answered_with_the_state_at_its_end():
    answers = script([*OPENING, board("RR b3, orange b10, shark g7"), PRESS]).answers
    assert [facts(answer) for answer in answers] == [
        ("board", None, None, "no-board"),
        ("press", None, None, None),
        ("pieces", "red", None, None),
        ("press", "red", None, None),
        ("move", "red", 3, None),
        ("press", "red", 3, None),
        ("move", "yellow", 2, None),
    ]
    assert answers[0]["position"] == {}
    assert answers[2]["position"] == board("orange b10, shark g7")["board"]
    assert answers[-1]["position"]["b3"] == ["iceberg", "penguin:red", "penguin:red"]
    assert set(answers[0]) == {
        "awaits",
        "position",
        "turn",
        "roll",
        "problem",
        "screen",
        "winner",
        "said",
        "spoken",
    }


@pytest.mark.parametrize(
    ("seen", "rule"),
    [
        ("RRRR b4", "M19"),
        ("RRRRR b4", "M19"),
        ("R b10", "M6"),
        ("RRR b10", "M25"),
        ("RY c2", "M5"),
        ("R g7", "M6"),
    ],
)
def test_crowded_squares_are_photographed_and_judged(ready, seen, rule):
    table = ready.press().show(board(f"{seen}, orange b10, shark g7")["board"])
    assert facts(table.wait(4).answer) == facts(table.press().answer) == ("move", "red", 3, rule)


def test_the_first_turns_of_a_game_from_photobooth_pictures():
    result = boardside("play", "--script", DATA / "booth-game" / "script.jsonl")
    assert [facts(answer) for answer in result.answers if answer["awaits"] == "move"] == [
        ("move", "red", 3, None),
        ("move", "red", 3, "M19"),
        ("move", "green", 4, None),
        ("move", "red", 5, None),
    ]
    assert result.answers[-1]["position"]["b8"] == ["penguin:red"]


def test_a_seed_repeats_and_true_chance_does_not():
    def rolls(*arguments):
        answers = script([{"camera": False}, *[PRESS] * 25], *arguments).answers
        return [(answer["turn"], answer["roll"]) for answer in answers]

    assert rolls("--seed", 5) == rolls("--seed", 5) != rolls("--seed", 6)
    assert rolls() != rolls()


def test_house_rules_by_flag(tmp_path):
    script(OPENING, "--rule", "wide_shark", "--state", tmp_path)
    assert "with wide_shark" in boardside("games", "--state", tmp_path).out
    assert script([], "--rule", "wide-shark").failed_with("no such house rule: 'wide-shark'")


def test_an_idle_screen_goes_dark_and_a_press_then_only_wakes_it(ready):
    assert ready.wait(601).words == ""
    assert ready.press().words == "Red starts! Press to roll"
    assert ready.press().words == "Red Move 3 steps"


def test_a_moved_piece_wakes_the_screen(ready):
    table = ready.press().wait(601).move("penguin:red", "colony:red", "a4")
    assert table.words == "Yellow next Press to roll"


def test_switching_off_ends_the_script():
    answers = script([HOLD, {"menu": "switch_off", **HOLD}, PRESS, HOLD, PRESS]).answers
    assert (len(answers), answers[-1]["screen"]) == (4, "Game saved. Bye!")


def test_standard_input_is_answered_line_by_line():
    with process("play", "--script", "-") as child:
        child.stdin.write(as_lines([board()]))
        child.stdin.flush()
        assert json.loads(child.stdout.readline())["awaits"] == "press"
        child.stdin.close()
        assert child.wait() == 0


def test_a_script_saved_on_windows_reads_like_a_clean_one(tmp_path):
    (tmp_path / "s.jsonl").write_bytes(
        b"\xef\xbb\xbf" + as_lines(OPENING).replace(b"\n", b" \r\n\r\n").rstrip()
    )
    assert boardside("play", "--script", tmp_path / "s.jsonl").out == script(OPENING).out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{press}", "not JSON"),
        (b"[1]", "one JSON object"),
        (b'{"wait": NaN}', '"wait" is a number'),
        (b'{"wait": 1, "wait": 2}', "given twice"),
        ('{"wait": 1}'.encode("utf-16"), "not UTF-8"),
        (b"[" * 5000, "nested more than"),
        (b'"' + b"x" * 200_000, "longer than"),
        ({}, "does nothing"),
        ({"pres": 1}, "no such key: 'pres'"),
        ({"press": -1}, '"press" is a number'),
        ({"press": True}, '"press" is a number'),
        ({"wait": 1e9}, '"wait" is a number'),
        ({"board": {"z9": []}}, "no such place: 'z9'"),
        ({"board": {"c4": ["walrus"]}}, "no such piece: 'walrus'"),
        ({"board": {}, "photo": "x"}, "only one of"),
        ({"photo": "missing.jpg"}, "no such file"),
        ({"photo": "a\nb\0"}, "name of a file"),
        ({"photo": "x" * 5000}, "too long"),
        ({"photo": __file__}, "not a JPEG"),
        ({"chance": {"dice": [7]}}, '"dice" cannot give 7'),
        ({"chance": {"dice": [True]}}, '"dice" cannot give True'),
        ({"chance": {"green": [1]}}, "no such die or deck"),
        ({"restart": {"saved": ["nowhere"]}}, "cannot be read"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_malformed_line_gets_one_clear_line(line, cause):
    result = script([{"wait": 0}, line, {"wait": 0}])
    assert result.failed_with(cause), result.err
    assert "line 2" in result.err
    assert len(result.answers) == 1


def test_nothing_is_recorded_unless_asked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script(OPENING, "--state", "state")
    assert {path.name for path in tmp_path.rglob("*") if path.is_file()} == {"game-0001.jsonl", "tips.json"}


def test_a_recording_plays_the_same_game_again(tmp_path):
    script(OPENING[1:4], "--state", tmp_path / "state", "--rule", "calm_ships")
    wanted = script([PRESS], "--state", tmp_path / "state").answers[0]["position"]
    lines = [
        {"board": wanted},
        PRESS,
        PRESS,
        {"moving": True},
        PRESS,
        {"wait": 3},
        {"camera": False},
        PRESS,
        PRESS,
    ]
    live = script(lines, "--state", tmp_path / "state", "--record", tmp_path / "report")
    again = boardside("play", "--script", tmp_path / "report" / "script.jsonl", "--state", tmp_path / "again")
    assert again.answers[-1] == live.answers[-1]
    assert (
        boardside("replay", "--state", tmp_path / "again").out
        == boardside("replay", "--state", tmp_path / "state").out
    )


def test_a_recording_with_oops_gives_the_rolls_after_the_undone_ones_again(tmp_path):
    turn = [{"move": {"piece": "penguin:red", "from": "colony:red", "to": "a4"}}, PRESS]
    lines = [*OPENING, {"chance": {"dice": [1, 6], "blue": [1], "orange": [1]}}, *turn, *[{"oops": True}] * 2]
    lines += [{"chores": True}, PRESS, *turn, {"choose": "let_stand"}, PRESS, {"chores": True}, PRESS]
    live = script(lines, "--record", tmp_path / "report")
    again = boardside("play", "--script", tmp_path / "report" / "script.jsonl")
    assert (
        facts(again.answers[-1]) == facts(live.answers[-1]) == ("move", "red", live.answers[-1]["roll"], None)
    )
    recorded = (tmp_path / "report" / "script.jsonl").read_text()
    assert (recorded.count('"oops"'), recorded.count('"dice"')) == (2, 3)


def test_a_recording_stops_at_its_cap_and_play_goes_on(tmp_path, caplog):
    result = script(OPENING, "--record", tmp_path / "report", "--record-mb", 0.9)
    assert facts(result.answers[-1]) == ("move", "red", 3, None)
    assert 100_000 < sum(path.stat().st_size for path in (tmp_path / "report").iterdir()) <= 900_000
    assert "reached its cap" in caplog.text
    assert boardside("play", "--script", tmp_path / "report" / "script.jsonl").code == 0
    assert script([], "--record", tmp_path / "report").failed_with("is not empty")
