import json

import pytest

from tests.support.boards import KITS, migration
from tests.support.running import as_lines, boardside

TINY = KITS / "tiny.toml"


def test_check_lists_every_mistake_and_then_fails_in_one_line(tmp_path):
    path = tmp_path / "board.toml"
    path.write_text(migration("red . gren / . ISLE . / = = = / . BREG . / red . green"))
    result = boardside("check", path)
    assert [line.partition(":")[0] for line in result.out.splitlines()] == ["line 4", "line 7"]
    assert result.failed_with("line 4: a cabana needs a team's name")
    (report,) = boardside("check", path, "--json").answers
    assert (report["ok"], [mistake["line"] for mistake in report["mistakes"]]) == (False, [4, 7])


def test_check_reports_a_good_board():
    result = boardside("check", KITS / "maze.toml", "--games", 5)
    assert result.code == 0
    for words in ("Short cuts (souvenirs-e34716dc)", "6 sheets, 44 x 38 cm", "5 games, 4 greedy", "By turn"):
        assert words in result.out


def test_check_warns_of_an_unfair_board_and_of_squares_that_no_card_names(tmp_path):
    path = tmp_path / "board.toml"
    rows = "red green {0}/ . . {0}/ . O1 {0}/ {1}/ . . {0}/ red {0} green".format(". " * 12, "= " * 14)
    path.write_text('title = "\u4f01\u9d5d"\n' + migration(rows, 'orange = ["free"]'), encoding="utf-8")
    (report,) = boardside("check", path, "--games", 30, "--json").answers
    for words in ("no orange card leads to O1", "red 5, green 17", "red wins", "prints ??"):
        assert any(words in warning for warning in report["warnings"]), words


def test_kit_ask_and_simulate_take_a_board(tmp_path):
    assert boardside("kit", "--board", TINY, "--out", tmp_path).code == 0
    assert len(json.loads((tmp_path / "layout.json").read_text())["sheets"]) == 1
    question = {"position": {"a3": ["shark"], "c4": ["penguin:red"]}, "turn": "red", "roll": 1}
    (answer,) = boardside("ask", "--game", "migration", "--board", TINY, stdin=as_lines([question])).answers
    assert {"a3": ["shark"], "cabana:red": ["penguin:red"]} in answer["legal"]
    result = boardside(
        "simulate", "--board", TINY, "--games", 3, "--jobs", 1, "--heat-map", tmp_path / "heat.png"
    )
    assert (result.code, "2 greedy players" in result.out) == (0, True)
    assert [line.split()[0] for line in result.out.splitlines()[-4:]] == ["a", "4", "3", "2"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ask"], "or --board FILE"),
        (["kit", "--out", "nowhere"], "or --board FILE"),
        (["simulate", "--game", "souvenirs", "--board", TINY], "the board file is for migration"),
        (["simulate", "--board", TINY, "--players", 3], "must be 2, not 3"),
        (["check", TINY, "--games", -1], "--games must be"),
        (["check", KITS / "none.toml"], "No such file"),
    ],
)
def test_bad_flags(arguments, cause):
    assert boardside(*arguments).failed_with(cause)
