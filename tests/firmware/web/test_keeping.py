"""The page and the simulator lose nothing that people did."""

import json
import shutil
import signal

import pytest
from playwright.sync_api import expect

from boardside.engine.events import Abandoned, Drew, Showed
from boardside.engine.referee.judging.stages import Stage
from boardside.firmware.config.preferences import Preferences
from boardside.firmware.config.settings import Settings
from boardside.firmware.own_boards.library import Library
from boardside.firmware.sim import kept_table
from boardside.firmware.storage.journal import read_journal
from boardside.firmware.storage.saved_games import saved_games
from tests.firmware.runtime.test_real_libraries import until
from tests.firmware.web.test_pointing import SET_UP, rolled
from tests.support.browsing import opened
from tests.support.following import Follower, at_the_table, saved
from tests.support.paths import DATA
from tests.support.running import process
from tests.support.serving import served


def test_a_restart_in_mid_turn_keeps_the_table_the_roll_and_what_was_chosen(browser, tmp_path):
    with opened(browser, None) as player:
        page = player.page
        with served(tmp_path, True, "souvenirs", {"dice": [1]}) as station:
            player.visit(station.address)
            follower, port = Follower(player, station), station.page.port
            follower.settle()
            player.tab("settings")
            page.get_by_label("Name for Canoe").fill("Ana")
            page.get_by_label("Who plays Museum").select_option(label="Computer, easy")
            player.button("All may stop early").click()
            player.tab("play")
            player.button("Start").click()
            player.reads("Ana starts")
            follower.press()
            follower.drag("b5", "b6")
            hidden = follower.hidden
        expect(page.locator("#offline")).to_have_text("Looking for Boardside…")

        with served(tmp_path, True, port=port) as station:
            follower = Follower(player, station)
            assert (follower.state.settings.options, follower.state.settings.computers) == (
                {"fast"},
                {"museum": "easy"},
            )
            follower.settle()
            follower.press("Carry on")
            player.awaits("token")
            expect(page.locator("#story")).to_contain_text("Ana rolls 1")
            assert follower.hidden == hidden

            player.button("More").click()
            for _ in range(2):
                page.locator("#sheet").get_by_role("button", name="Switch off").click()
        expect(page.locator("#offline")).to_contain_text("The simulator has ended")
        player.errors[:] = [error for error in player.errors if "ERR_CONNECTION" not in error]


def test_a_past_game_is_carried_on_and_a_young_one_outlasts_another_board(browser, tmp_path):
    saved(tmp_path, SET_UP, Drew("dice", 1), Showed("b6", "token:3"), Abandoned(), game="souvenirs")
    rolled(tmp_path, "R d4, shark b7", 2)
    with at_the_table(browser, tmp_path) as follower:
        page, player = follower.page, follower.player
        player.tab("past")
        expect(page.locator("#games li").last).to_contain_text("abandoned in round 1")
        player.button("Carry on: Game 1").click()
        expect(page.locator("body")).to_have_attribute("data-phase", "play")
        follower.settle()
        assert (follower.state.game.name, follower.state.roll, follower.hidden["b6"]) == (
            "souvenirs",
            1,
            "token:3",
        )
        assert [read_journal(path).history.over for path in saved_games(tmp_path).values()] == [False, False]

        follower.drag("b5", "c5")
        follower.drag(SET_UP.places_of("traveller:museum")[0], "d5")
        for title, game in (("Vacation Migration", "migration"), ("Vacation Souvenirs", "souvenirs")):
            player.button(title).click()
            until(lambda game=game: follower.state.game.name == game)
            follower.settle()
            assert follower.state.ruling.stage is Stage.OFFER


def test_the_device_offers_a_past_game_and_names_who_played_then(browser, tmp_path):
    with served(tmp_path) as station, opened(browser, station.address, "phone") as player:
        page = player.page
        page.get_by_label("Name for Red").fill("<b>Zoë")
        player.button("Start").click()
        player.button("New game").click()
        page.locator("#sheet").get_by_role("button", name="New game").click()
        page.get_by_label("Name for Red").fill("Sam")
        page.get_by_label("Name for Yellow").fill("\u200d")
        player.tab("past")
        expect(page.locator("#toast")).to_contain_text("A name needs a letter")
        today = page.evaluate("new Date().toLocaleDateString('en', { dateStyle: 'medium' })")
        expect(page.locator("#games a")).to_contain_text(f"<b>Zoë (5 red), 5 yellowGame 1 · {today}")
        player.button("Carry on: Game 1").click()
        expect(page.locator("body")).to_have_attribute("data-phase", "offer")


def test_choices_lapse_when_the_file_is_edited_and_a_flag_outranks_them(tmp_path):
    shutil.copytree(DATA / "page-1", tmp_path, dirs_exist_ok=True)
    Preferences(tmp_path, Settings()).keep_choices(frozenset({"own_die"}), {"red": "hard"})
    kept, edited = Preferences(tmp_path, Settings()), Settings(house_rules=frozenset({"fast"}))
    assert (kept.settings.house_rules, kept.settings.computers) == ({"own_die"}, (("red", "hard"),))
    assert (kept.settings.language, kept.names) == ("es", {"canoe": "Zoë"})
    assert Preferences(tmp_path, edited).settings.house_rules == {"fast"}
    assert Preferences(tmp_path, Settings(), ["computers"]).settings.computers == ()


@pytest.mark.parametrize(
    "boxes",
    [None, {"souvenirs": 3}, {"souvenirs": [["shark", "b5", None, None]]}, {"souvenirs": [[[], {}, 1, 2]]}],
)
def test_a_table_that_is_lost_or_damaged_is_laid_out_by_the_journal(tmp_path, boxes):
    shutil.copy(DATA / "journal-format-1-souvenirs.jsonl", path := tmp_path / "game-0001.jsonl")
    (tmp_path / kept_table.FILE).write_text(json.dumps({"format": 1, "game": [], "boxes": boxes}))
    journal = read_journal(path)
    room, match = kept_table.restore_room(tmp_path, Library(), (journal,), None, 1), journal.history.match
    assert (room.game, room.piece_box.position) == ("souvenirs", match.position)
    assert {(each.home, each.underside) for each in room.piece_box._items} >= set(match.known) != set()


@pytest.mark.slow
def test_the_simulator_starts_with_the_table_that_it_left(tmp_path):
    saved(tmp_path, SET_UP, Drew("dice", 1), game="souvenirs")
    tables = []
    for _ in range(2):
        with process("sim", "--no-browser", "--port", 0, "--state", tmp_path) as child:
            assert b"The table is at" in child.stdout.readline()
            child.send_signal(signal.SIGINT)
            assert child.wait(60) == 0
        tables.append(json.loads((tmp_path / kept_table.FILE).read_text()))
    assert tables[0] == tables[1]
    assert tables[0]["game"] == "souvenirs"
