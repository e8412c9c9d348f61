"""What the page draws on the board, and what "Do it for me" does, lead where the referee wants."""

import pytest
from playwright.sync_api import expect

from boardside.engine.events import Drew, Seated, Showed
from boardside.engine.position import Position
from boardside.engine.referee.judging.stages import Stage
from boardside.firmware.games import game_named
from tests.support.following import at_the_table, saved
from tests.support.notation import position
from tests.support.serving import lay

RED, CANOE = "penguin:red", "traveller:canoe"
SET_UP = game_named("souvenirs").rules.full_set_up.without("traveller:motocross", "traveller:winter")


def rolled(folder, board, roll, *seats):
    draws = (Drew("first", "red"), Drew("blue", "free"), Drew("orange", "free"))
    saved(folder, position("shark a7"), *seats, *draws, position(board), Drew("dice", roll))


def routes(follower):
    return [(arrow.get("from"), arrow.get("to")) for arrow in follower.arrows]


@pytest.mark.parametrize("seats", [(), (Seated("red", "hard"),)], ids=["hint", "computer"])
def test_a_crew_is_led_to_the_equator_and_its_line_up_is_ticked_off(browser, tmp_path, seats):
    rolled(tmp_path, "RRR e6, RR cabana, shark b7", 1, *seats)
    with at_the_table(browser, tmp_path) as follower:
        follower.press("Carry on")
        if not seats:
            follower.player.button("Where can I go?").click()
            expect(follower.page.locator('[data-goal="e7"]')).to_be_visible()
            expect(follower.page.locator('[data-goal$="8"]')).to_have_count(0)
            follower.hint()
        assert routes(follower) == [("e6", "e7")]
        follower.drag("e6", "e7")
        for done, target in enumerate(("d8", "e8", "f8")):
            assert routes(follower) == [("e7", at) for at in ("d8", "e8", "f8")[done:]]
            assert follower.state.ruling.refusal is None
            follower.drag("e7", target)
        assert (routes(follower), follower.state.ruling.stage) == ([], Stage.MOVED)


def test_a_dot_warns_of_the_crew_that_is_seen_and_one_can_be_left_behind_and_undone(browser, tmp_path):
    rolled(tmp_path, "blue c4, shark b7", 3)
    with at_the_table(browser, tmp_path) as follower:
        page, player = follower.page, follower.player
        follower.press("Carry on")
        player.button("Where can I go?").click()
        expect(page.locator('.caught[data-goal="d2"]')).to_have_text("3")
        expect(page.locator('.whole[data-goal="a4"]')).to_be_visible()

        follower.changing(lambda: [player.tap(place) for place in ("colony:red",) * 3 + ("d2",)])
        expect(page.locator("[data-goal]")).to_have_count(0)
        follower.changing(lambda: [player.tap(place) for place in ("d2",) * 3 + ("colony:red",)])
        expect(player.piece(RED, "d2")).to_have_count(2)

        follower.press()
        follower.undo()
        assert routes(follower) == [("d2", "colony:red")]
        follower.follow_all()
        follower.press()  # by the space bar, which must not open the dialog again
        expect(page.locator("#sheet")).to_be_hidden()
        assert follower.state.roll == 3


def test_a_missed_token_is_turned_back_and_a_missing_one_costs_no_move(browser, tmp_path):
    saved(tmp_path, SET_UP, Drew("dice", 1), Showed("b6", "token:4"), game="souvenirs")
    with at_the_table(browser, tmp_path) as follower:
        page, player, before = follower.page, follower.player, follower.hidden
        follower.press("Carry on")
        follower.changing(lambda: player.tap("b6"))
        assert routes(follower) == [("b6", "b6")]
        expect(page.locator(".arrow image")).to_have_count(0)
        follower.follow_all()
        assert (follower.state.ruling.stage, follower.hidden) == (Stage.MOVED, before)

        follower.drag("d5", "token:back")
        follower.tidy()
        assert (follower.state.ruling.stage, follower.hidden) == (Stage.MOVED, before)
        expect(player.piece(CANOE, "b6")).to_have_count(1)

        follower.press()
        player.button("Where can I go?").click()
        expect(page.locator(".ring[data-goal]").first).to_be_visible()
        for ring in page.locator(".ring").all():
            box, spot = ring.bounding_box(), player.spot(ring.get_attribute("data-goal"))
            assert box["x"] + box["width"] / 2 == pytest.approx(spot["x"], abs=1)


def test_after_an_undo_the_token_that_was_bought_goes_back(browser, tmp_path):
    saved(tmp_path, SET_UP, Drew("dice", 1), Showed("b6", "token:1"), game="souvenirs")
    with at_the_table(browser, tmp_path, draws={"dice": [1]}) as follower:
        before = follower.hidden
        follower.press("Carry on")
        follower.changing(lambda: follower.player.tap("b6"))
        follower.follow_all()
        follower.press()
        other = next(at for at, face in before.items() if face != "token:1" and at not in ("b5", "c8"))
        follower.changing(lambda: follower.player.tap(other))
        follower.drag(other, before[other])
        follower.undo()
        follower.tidy()
        assert follower.hidden == before


def test_a_set_up_is_finished_with_the_teams_that_were_laid_out(browser, tmp_path):
    teams = Position.of([("colony:green", "penguin:green")] * 3 + [("colony:purple", "penguin:purple")] * 2)
    with at_the_table(browser, tmp_path) as follower:
        lay(follower.station, teams.moved("penguin:green", "colony:green", "d4"))
        follower.settle()
        follower.tidy()
        assert follower.state.ruling.preview.position.without("shark") == teams


def test_numbers_stay_up_through_the_set_up_and_under_a_traveller(browser, tmp_path):
    with at_the_table(browser, tmp_path, game="souvenirs") as follower:
        player, things = follower.player, follower.station.room.piece_box
        player.button("Canoe starts. Change?").click()
        follower.changing(player.button("Numbers stay up").click)
        follower.press()
        match = follower.state.history.match
        assert (match.turn, match.position, match.position.places_of("token:back")) == (
            "museum",
            things.position,
            (),
        )

        follower.changing(lambda: [player.tap("b5") for _ in range(2)])
        assert things.position == match.position.without(CANOE)
        follower.changing(lambda: player.tap("b5"))
        assert things.position == match.position
