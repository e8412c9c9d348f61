"""A fault in the program itself never ends a game."""

import pytest

from boardside.engine.referee import transitions
from boardside.firmware.screens import scenes
from boardside.vision.watcher import Watcher


def fail(*_):
    raise ZeroDivisionError


@pytest.fixture
def table(boardside_table):
    table = boardside_table.load_dice(3, 5, first=["red"], blue=["free"], orange=["free"]).set_up("migration")
    return table.press().do_chores().press().move("penguin:red", "colony:red", "a4")


@pytest.mark.parametrize(
    ("where", "name"),
    [(transitions, "needs_view"), (scenes, "draw"), (Watcher, "see")],
    ids=["rules", "screen", "reader"],
)
def test_it_is_logged_once_and_the_game_goes_on_from_its_journal(table, monkeypatch, faults, where, name):
    with monkeypatch.context() as patch:
        patch.setattr(where, name, fail)
        table.wait(1).press() if where is transitions else table.wait(2)
    assert [record.exc_info[0] for record in faults] == [ZeroDivisionError]
    faults.clear()
    assert where is Watcher or table.words == "Oops! Something went wrong. The game is safe"
    table.wait(5)
    if "Saved game" in table.words:
        table.press()
    assert (table.press().answer["turn"], table.answer["roll"]) == ("yellow", 5)
