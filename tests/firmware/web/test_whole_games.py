"""Each game from the start panel to its winner and a rematch, by following only what the page draws."""

import pytest
from playwright.sync_api import expect

from boardside.engine.events import Moved
from boardside.engine.referee import transitions
from boardside.firmware.sim.things import PieceBox
from tests.support.draughts import published_boards
from tests.support.following import at_the_table, saved


def play_again(follower):
    follower.press("Play again")
    if not follower.player.touch:  # on the phone, Start lays the table too
        follower.tidy()
    follower.player.button("Start").click()
    expect(follower.page.locator("body")).to_have_attribute("data-phase", "play")
    return follower.state.history


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_migration_against_the_computer(browser, tmp_path, size, monkeypatch):
    monkeypatch.setattr(transitions, "COMPUTER_WAITS_S", 1e9)  # so that no press comes just after its roll
    draws = {
        "first": ["red"],
        "dice": [6, 6, 6, 5, 6, 1, 6, 1, 2, 1],
        "blue": [2, "free"],
        "orange": ["free"] * 3,
    }
    with at_the_table(browser, tmp_path, size, draws=draws, through_camera=size == "desktop") as follower:
        page, player = follower.page, follower.player
        expect(page.locator("#goal")).to_contain_text("from Antarctica to your cabana in Hawaii")
        follower.changing(lambda: page.get_by_label("Green plays").click())
        follower.changing(lambda: page.get_by_label("Yellow plays").click())
        follower.changing(lambda: page.get_by_label("Pieces in a team").select_option("2"))
        page.get_by_label("Name for Red").fill("Zoë")
        page.get_by_label("Who plays Green").select_option(label="Computer, hard")
        player.button("Little ones").click()
        player.button("Start").click()
        expect(page.locator("#story")).to_contain_text("Migration: Zoë (2 red), 2 green. Little ones")

        follower.play_out()
        first = follower.state.history
        assert (first.match.winner, first.computers, follower.mistakes) == ("red", {"green": "hard"}, [])
        expect(page.locator("#players .won")).to_contain_text("Zoë")
        expect(page.locator("#story")).to_contain_text("Zoë wins")
        assert play_again(follower).started.position.without("shark") == first.started.position.without(
            "shark"
        )


@pytest.fixture
def lucky(monkeypatch):
    """Each token that is turned up is the canoe's, but for the first."""
    flip, turned = PieceBox.flip, set()

    def rigged(things, place, *more):
        (token,) = (each for each in things._items if each.place == place and each.underside)
        if place not in turned:
            face = "token:1" if turned else "token:4"
            twin = next(each for each in things._items if each.underside == face and each.place not in turned)
            twin.underside, token.underside = token.underside, face
            turned.add(place)
        flip(things, place, *more)

    monkeypatch.setattr(PieceBox, "flip", rigged)


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_souvenirs_together(browser, tmp_path, size, lucky):
    with at_the_table(browser, tmp_path, size, "souvenirs") as follower:
        page, player = follower.page, follower.player
        expect(page.locator("#goal")).to_contain_text("six hidden tokens")
        player.button("All play together").click()
        player.button("Start").click()
        expect(page.locator("#story")).to_contain_text("All play together")

        follower.play_out()
        assert (follower.state.history.match.bought, follower.mistakes) == (("canoe",) * 6, [])
        assert len(follower.station.room.piece_box.taken) == 6  # the token that was nobody's has stayed
        expect(page.locator("#players .won")).to_have_count(2)
        expect(page.locator("#story li").last).to_have_text("We all win!")
        assert len(play_again(follower).match.position.places_of("token:back")) == 24
        player.tab("past")
        expect(page.locator("#games li").last).to_contain_text("everybody won")


def test_draughts_from_a_double_jump_and_a_crown_to_a_draw(browser, tmp_path):
    start, *boards = published_boards()
    saved(tmp_path, start, *map(Moved, boards[:19]), game="draughts")
    with at_the_table(browser, tmp_path, "phone", "draughts") as follower:
        page, player = follower.page, follower.player
        follower.press()
        follower.hint()
        follower.follow_all()
        expect(page.locator("#story")).to_contain_text("Black: e5 » c3 » a5")
        expect(player.piece("king:black", "a5")).to_be_attached()

        player.button("More").click()
        for _ in range(2):  # it asks whether they are sure
            player.button("Agree a draw").click()
        player.reads("It's a draw!")
        player.tab("past")
        expect(page.locator("#games li")).to_contain_text("a draw")
