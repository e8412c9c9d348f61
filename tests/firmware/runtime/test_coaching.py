"""A first game's tips, the reminders, and the end of a game."""

import json
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from boardside.engine.events import Drew, Moved, Started, Undid
from boardside.engine.referee.prompting import choose_prompt
from boardside.engine.referee.state import Wins
from boardside.firmware.games import game_named
from boardside.firmware.games.migration import coach as migration
from boardside.firmware.games.souvenirs import coach as souvenirs
from boardside.firmware.screens import scenes
from boardside.firmware.sim.mock_table import MockTable
from boardside.firmware.storage import index
from boardside.firmware.storage.index import Index
from boardside.firmware.storage.saved_games import Store
from boardside.firmware.storage.tally import tally_wins
from tests.support import gallery
from tests.support.notation import position
from tests.support.paths import DATA

pytestmark = pytest.mark.usefixtures("perfect_readings")

SAIL = "Put one, two or three penguins"


@pytest.fixture
def table(tmp_path):
    with closing(MockTable(tmp_path)) as table:
        yield table


def rolled(table):
    table.load_dice(3, first=["red"], blue=["free"], orange=["free"])
    return table.set_up("migration").press().do_chores().press()


def test_a_rule_is_told_once_in_a_picture_and_a_sentence_and_again_only_when_asked(table):
    assert SAIL in rolled(table).answer["said"]
    assert table.words == "Red Move 3 steps"
    assert table.wait(3).words == "1, 2 or 3 penguins ride your iceberg Move 3 steps"
    assert table.wait(6).words == "Red Move 3 steps"
    table.choose("new_game").restart()
    assert SAIL not in rolled(table).answer["said"]
    assert SAIL in table.choose("tips").answer["said"]


def test_a_picture_is_due_until_it_has_been_up_since_there_may_be_no_speaker(table, tmp_path):
    rolled(table).choose("new_game").restart()
    assert "sail" not in str(json.loads((tmp_path / "tips.json").read_text())["shown"])
    assert "ride your iceberg" in rolled(table.choose("sound")).wait(3).words
    assert json.loads((tmp_path / "tips.json").read_text())["shown"] == ["migration:sail"]


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1, "spoken": 3}', '{"format": 1, "shown": [[]]}'])
def test_a_spoilt_list_of_tips_only_has_them_told_again(tmp_path, text):
    (tmp_path / "tips.json").write_text(text)
    with closing(MockTable(tmp_path)) as table:
        assert SAIL in rolled(table).answer["said"]


def test_every_tip_is_in_the_gallery():
    shown = {(state.game.name, name) for name, state in gallery.tips()}
    assert shown == {("migration", n) for n in migration.TIPS} | {("souvenirs", n) for n in souvenirs.TIPS}


def test_after_half_a_minute_of_nothing_there_is_a_reminder_and_at_most_two(table):
    rolled(table)
    said, screens = table._rig.said, []
    said.clear()
    for seconds in (28, 2, 30, 30, 30):
        screens.append(table.wait(seconds).words)
    assert [utterance.lines[0] for utterance in said] == ["No hurry!"] * 2
    assert screens.index("No hurry! Move 3 steps") == 1


def save(folder, *games, **names):
    """Each game is won by that team, or by nobody."""
    with closing(Store(folder)) as store:
        for team in games:
            start = position("shark h7", "RY")
            events = [Started("migration", start, names=tuple(names.items())), Drew("first", team or "red")]
            events += [Drew("blue", "free"), Drew("orange", "free"), Drew("dice", 1)]
            board = start.moved("shark", "h7", "g7")
            won = board.moved(f"penguin:{team}", f"colony:{team}", f"cabana:{team}", 5) if team else board
            store.record("migration", [*events, Moved(won)], game_named("migration"))
    return store


def test_the_tally_goes_by_the_name_that_a_winner_had_then(tmp_path):
    save(tmp_path, "red", None, "yellow", red="Ana")
    save(tmp_path, "yellow", "red", red="Tom", yellow="Ana")
    wanted = Wins("Ana", "yellow", 2), Wins("", "yellow", 1), Wins("Tom", "red", 1)
    assert tally_wins(Index(tmp_path, lambda: {"red": "Bo", "yellow": "Cy"})) == wanted


def test_a_win_from_before_journals_had_names_counts_as_it_did(tmp_path):
    for number, names in enumerate(({"red": "Ana"}, {}), 1):
        shutil.copy(DATA / "cases/saved/tally-twice/game-0001.jsonl", tmp_path / f"game-000{number}.jsonl")
        tally_wins(Index(tmp_path, lambda names=names: names))
    assert tally_wins(Index(tmp_path, lambda: {"red": "Tom"})) == (
        Wins("Ana", "red", 1),
        Wins("Tom", "red", 1),
    )


def test_a_journal_is_read_again_only_when_it_has_changed(tmp_path, monkeypatch):
    store = save(tmp_path, "red", "yellow")
    tally_wins(Index(tmp_path))
    read, reader = [], index.read_journal
    monkeypatch.setattr(index, "read_journal", lambda path: read.append(path.name) or reader(path))
    store.record("migration", [Undid(1)], game_named("migration"))
    assert (tally_wins(Index(tmp_path)), read) == ((Wins("", "red", 1),), ["game-0002.jsonl"])


@pytest.mark.parametrize("winners", [3, {"red": 2}, "cut short"])
def test_a_spoilt_list_of_winners_is_made_again(tmp_path, winners):
    save(tmp_path, "red")
    tally_wins(Index(tmp_path))
    line = json.dumps(json.loads((tmp_path / "index.jsonl").read_text()) | {"winners": winners})
    (tmp_path / "index.jsonl").write_text(line[:-9] if winners == "cut short" else line)
    assert tally_wins(Index(tmp_path)) == (Wins("", "red", 1),)


def test_the_end_has_a_word_for_everybody_and_the_tally_and_then_an_invitation(tmp_path):
    save(tmp_path, "red")
    with closing(MockTable(tmp_path)) as table:
        table.load_dice(1, first=["red"], blue=["free"], orange=["free"]).set_up("migration").press()
        table.show(position("RRRR cabana, R e11, YY cabana, shark b7", "RY").to_json()).choose("let_stand")
        table.press().move("penguin:red", "e11", "cabana:red").press()
        assert "Yellow got 2 penguins to Hawaii. Red has won 2 times." in table.answer["said"]
        assert [table.wait(4).words.removesuffix(" Press to play again") for _ in range(3)][1:] == [
            "Red wins! Yellow got 2 penguins to Hawaii",
            "Red wins! Red 2",
        ]
        assert (table.press().wait(20).words, table.problem) == (
            "Play again! Back to the start Vacation Migration",
            None,
        )


@pytest.mark.parametrize(("name", "shown"), [("{0} <b>", "{0} <b> 7"), ("李", "Red 7"), ("W" * 20, "WWWW")])
def test_any_name_fits_the_tally(name, shown):
    table = gallery.finished().wait(60)
    screen = scenes.draw(choose_prompt(replace(table.state, wins=(Wins(name, "red", 7),))), table.pack)
    assert (shown in screen.words, screen.overflowed) == (True, False)


@pytest.mark.parametrize(
    ("place", "spoken"),
    [
        ("f5", "the whale beside blue number 7, F5"),
        ("a5", "blue number 5, A5"),
        ("a9", "the island, at the edge on the red colony's side, A9"),
        ("d2", "the square 5 steps before the equator and 3 steps in from the red colony's side, D2"),
        ("colony:red", "the colony"),
        ("cabana:red", "the cabana"),
    ],
)
def test_a_place_is_named_by_what_a_child_sees(place, spoken):
    assert game_named("migration").narration.place(place) == spoken


def test_no_place_on_a_board_with_landmarks_is_named_by_its_coordinate_alone():
    for pack in map(game_named, ("migration", "souvenirs")):
        for place in pack.rules.places:
            assert len(pack.narration.place(place).split(place.upper())[0].split()) >= 2
