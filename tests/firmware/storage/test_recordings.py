"""A recording plays as it was recorded, or says where it does not."""

import json
import shutil

import pytest

from boardside.engine.referee import menu
from tests.support.paths import DATA
from tests.support.running import OPENING, PRESS, board, boardside, facts, script

HOLD = {"press": 2.1}
UNDO_BY_BUTTON = [board("RR b3, orange b10, shark g7"), PRESS, HOLD, PRESS, HOLD, PRESS, HOLD]


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recording")
    last = script([*OPENING, *UNDO_BY_BUTTON], "--record", folder).answers[-1]
    assert facts(last) == ("pieces", "red", None, None)
    return folder


def test_a_choice_is_replayed_by_its_name_though_the_menu_has_another_order(recorded, monkeypatch):
    offers = menu.list_top
    monkeypatch.setattr(menu, "list_top", lambda state: offers(state)[::-1])
    result = boardside("play", "--script", recorded / "script.jsonl")
    assert (result.code, result.err, facts(result.answers[-1])) == (0, "", ("pieces", "red", None, None))


@pytest.mark.parametrize(
    "edit", [lambda text: text.replace("b3", "c3"), lambda text: text + '{"event": "abandon"}\n']
)
def test_a_replay_says_where_it_departs(recorded, tmp_path, caplog, edit):
    journal = shutil.copytree(recorded, tmp_path / "copy") / "journal.jsonl"
    journal.write_text(edit(journal.read_text()))
    result = boardside("play", "--script", journal.with_name("script.jsonl"))
    assert (result.code, "departs from the recording at line" in result.err) == (1, True)
    assert "the recording has {" in caplog.text


def test_an_old_recording_plays_with_a_word_that_it_cannot_be_checked(caplog):
    result = boardside("play", "--script", DATA / "cases/saved/old-recording/script.jsonl")
    assert (result.code, len(result.answers)) == (0, 35)
    assert "nothing checks that it plays as it was recorded" in caplog.text


def test_a_recording_goes_on_when_a_past_game_is_carried_on_and_holds_no_names(tmp_path):
    state, folder = (
        shutil.copytree(DATA / "cases/saved/resume-abandoned", tmp_path / "state"),
        tmp_path / "out",
    )
    (state / "players").mkdir()
    (state / "players/game-0001.json").write_text(
        json.dumps({"format": 1, "names": {"red": "Ana"}, "when": 5})
    )
    lines = [{"carry_on": str(state / "game-0001.jsonl")}, board(teams="GP"), PRESS]
    wanted = facts(script(lines, "--record", folder).answers[-1])
    result = boardside("play", "--script", folder / "script.jsonl")
    assert (result.code, facts(result.answers[-1])) == (0, wanted) == (0, ("move", "yellow", 3, None))
    assert not any(b"Ana" in path.read_bytes() for path in folder.glob("*.jsonl"))
