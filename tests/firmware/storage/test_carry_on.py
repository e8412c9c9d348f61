"""A game owns its players, names and rules, and is one game however often it is carried on."""

import json
import shutil
from contextlib import closing, contextmanager

import pytest

from boardside.engine.referee.messages import Renamed
from boardside.engine.referee.state import Wins
from boardside.firmware.config.preferences import Preferences
from boardside.firmware.config.settings import Settings
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.storage.index import Index
from boardside.firmware.storage.journal import read_journal
from boardside.firmware.storage.saved_games import Store, saved_games
from boardside.firmware.storage.tally import tally_wins
from boardside.firmware.web import archive
from tests.support.notation import position
from tests.support.paths import DATA
from tests.support.perfect_rig import PerfectRig
from tests.support.running import OPENING, PRESS, board, boardside, facts, script
from tests.support.serving import in_asyncio, served, session, until, visiting

pytestmark = pytest.mark.usefixtures("perfect_readings")

CASES = DATA / "cases" / "saved"


def copy_of(case, folder):
    shutil.copytree(CASES / case, folder, dirs_exist_ok=True)
    return folder


@contextmanager
def switched_on(folder, **names):
    with closing(Store(folder)) as store:
        rig = PerfectRig(store, ChanceSource(1))
        for seat, name in names.items():
            rig.loop.handle(Renamed(seat, name), 0)
        yield rig


def show(rig, lying):
    rig.show_board("migration", lying)
    rig.wait(1)


def press(rig):
    rig.press()
    rig.wait(1)


def carry_on(rig, number):
    rig.loop.handle(archive.reopen_game(rig.store.folder, number), rig.clock.now())


def start(rig):
    rig.chance.give("first", ["red"])
    show(rig, position("shark h7", size=2))
    press(rig)
    show(rig, rig.loop.state.ruling.position)


def win(rig):
    show(rig, rig.loop.state.history.match.position.moved("penguin:red", "colony:red", "cabana:red", 2))
    rig.choose("let_stand")


@in_asyncio
async def test_each_game_comes_back_as_it_was_and_the_preferences_stay(tmp_path):
    with served(copy_of("carry-on-leaks", tmp_path), simulator=True) as station:
        async with session(station) as http, visiting(http) as visitor:
            await visitor.gets("scene")
            for number, rules, seats in ((1, ("calm_ships", "own_die"), {"yellow": "hard"}), (2, (), {})):
                await visitor.send("carry-on", number=number)
                await until(
                    lambda rules=rules: (game := station.loop.state.playing) and game.match.options == rules
                )
                assert station.loop.state.playing.computers == seats
                await visitor.gets(
                    "scene",
                    lambda scene, seats=seats: (scene["phase"], scene["computers"]) == ("play", seats),
                )
    assert (list(saved_games(tmp_path)), list(tmp_path.glob("preferences*"))) == ([1, 2], [])


def test_a_win_counts_once_and_keeps_its_name_however_often_its_game_is_carried_on(tmp_path):
    before = tally_wins(Index(copy_of("tally-twice", tmp_path), lambda: {"red": "Ana"}))
    for _ in range(2):
        with switched_on(tmp_path) as rig:
            carry_on(rig, 1)
            carry_on(rig, 1)
            press(rig)
            rig.choose("new_game")
    assert tally_wins(Index(tmp_path, lambda: {"red": "Ana"})) == before == (Wins("Ana", "red", 1),)
    assert list(saved_games(tmp_path)) == [1]


def test_resume_carries_an_abandoned_game_on_and_it_is_then_the_latest(tmp_path):
    lines = list(map(json.loads, (CASES / "resume-abandoned.jsonl").read_text().splitlines()))
    for flags in (["--resume", 1], []):
        answers = script(
            lines, "--state", tmp_path if not flags else copy_of("resume-abandoned", tmp_path), *flags
        ).answers
        assert facts(answers[-1]) == ("move", "yellow", 3, None)
    assert list(saved_games(tmp_path)) == [1, 2]


def test_a_game_that_is_over_cannot_be_resumed(tmp_path):
    with switched_on(tmp_path) as rig:
        start(rig)
        win(rig)
    assert script([PRESS], "--state", tmp_path, "--resume", 1).failed_with(
        "game 1 cannot be carried on: it is over"
    )


def test_a_table_that_looks_like_a_set_up_does_not_start_a_game_in_its_place(tmp_path):
    with switched_on(copy_of("resume-abandoned", tmp_path)) as rig:
        show(rig, position(teams="GP"))
        carry_on(rig, 1)
        press(rig)
        assert (rig.loop.state.playing.match.roll, list(saved_games(tmp_path))) == (3, [1, 2])


def test_a_name_changes_only_from_the_turn_at_which_it_was_changed(tmp_path):
    with switched_on(tmp_path, red="Ana") as rig:
        start(rig)
        press(rig)
        rig.loop.handle(Renamed("red", "Bo"), rig.clock.now())
        rig.choose("new_game")
    with switched_on(tmp_path, red="Cy") as rig:
        carry_on(rig, 1)
        show(rig, rig.loop.state.history.match.position)
        press(rig)
        win(rig)
        rig.loop.handle(Renamed("red", "Di"), rig.clock.now())
    story = boardside("replay", "--state", tmp_path).out
    assert [part in story for part in ("Ana rolls", "Ana is now Bo", "Bo wins", "Cy", "Di")] == [
        1,
        1,
        1,
        0,
        0,
    ]
    (tmp_path / "index.jsonl").unlink()
    assert tally_wins(Index(tmp_path, lambda: {"red": "Di"})) == (Wins("Bo", "red", 1),)


def test_an_old_game_has_the_names_of_the_file_beside_it(tmp_path):
    (copy_of("resume-abandoned", tmp_path) / "players").mkdir()
    (tmp_path / "players/game-0001.json").write_text('{"format": 1, "names": {"red": "Ana"}, "when": 5}')
    with switched_on(tmp_path, red="Bo") as rig:
        carry_on(rig, 1)
        assert rig.loop.state.history.names == {"red": "Ana"}
    assert "Ana rolls 3" in boardside("replay", 1, "--state", tmp_path).out


def test_a_rematch_has_the_last_games_rules_and_seats_but_does_not_keep_them(tmp_path):
    with switched_on(copy_of("carry-on-leaks", tmp_path)) as rig:
        kept = []
        rig.loop.keep_choices = lambda *choices: kept.append(choices)
        carry_on(rig, 1)
        press(rig)
        win(rig)
        press(rig)
        state = rig.loop.state
        assert (state.settings.options, state.settings.computers, kept) == (
            {"calm_ships", "own_die"},
            {"yellow": "hard"},
            [],
        )


def test_damage_in_mid_journal_says_how_many_turns_are_gone_and_the_game_goes_on_once(tmp_path):
    moves = [board("RR b3, orange b10, shark g7"), PRESS, board("RR b3, Y c3, orange b10, shark g7"), PRESS]
    script([*OPENING, *moves], "--state", tmp_path)
    path = tmp_path / "game-0001.jsonl"
    path.write_bytes(path.read_bytes().replace(b'"value": 3', b'"value": 4', 1))
    assert (
        script([{"wait": 0}], "--state", tmp_path).answers[0]["screen"]
        == "Saved game damaged. 2 turns are lost"
    )
    for _ in range(2):
        with switched_on(tmp_path) as rig:
            carry_on(rig, 1)
    assert (list(saved_games(tmp_path)), read_journal(tmp_path / "game-0002.jsonl").continues) == ([1, 2], 1)


@pytest.mark.parametrize(
    ("had_good_ones", "names", "word"), [(True, {"red": "Cy"}, "last good"), (False, {}, "Check")]
)
def test_damaged_preferences_give_way_to_the_last_good_ones(tmp_path, had_good_ones, names, word):
    if had_good_ones:
        (tmp_path / "preferences.json").write_text('{"format": 2, "names": {"red": "Cy"}}')
        assert Preferences(tmp_path, Settings()).warning == ""
    shutil.copy(CASES / "preferences-cut.json", tmp_path / "preferences.json")
    preferences = Preferences(tmp_path, Settings())
    assert (preferences.names, word in preferences.warning) == (names, True)
    assert Preferences(tmp_path, Settings()).names == names


@in_asyncio
async def test_the_screen_says_that_the_last_good_preferences_are_in_use(tmp_path):
    Preferences(tmp_path, Settings()).save()
    shutil.copy(CASES / "preferences-cut.json", tmp_path / "preferences.json")
    with served(tmp_path) as station:
        await until(lambda: station.loop.screen.words == "Settings damaged. Using the last good ones")
