"""The simulator's Teach tab, and games that have only one board."""

from dataclasses import replace
from unittest import mock

import pytest
from playwright.sync_api import expect

from boardside.engine.errors import BadInput
from boardside.firmware.games import all_games
from boardside.firmware.own_boards.library import kept_boards
from boardside.firmware.sim.camera import to_picture
from boardside.firmware.sim.practice import PracticeBoard
from boardside.firmware.teach import for_game
from boardside.firmware.teach.steps import LessonSession
from boardside.vision.appearance import corners, middle
from tests.firmware.web.test_teaching import barriers, on_screen
from tests.support.browsing import opened
from tests.support.serving import served

PACK = all_games()["draughts"]
SHOT = PracticeBoard.of(PACK).shot


@pytest.mark.slow
def test_a_practice_board_is_taught_and_then_played_on(browser, tmp_path):
    a8, h1 = PACK.kit.places["a8"], PACK.kit.places["h1"]
    grid = corners((*a8[:2], h1[0] + h1[2] - a8[0], h1[1] + h1[3] - a8[1]))
    with served(tmp_path, simulator=True) as station, opened(browser, station.address) as player:
        page = player.page
        player.tab("teach")
        page.locator("#lesson").get_by_role("button", name="English Draughts").click()
        expect(page.locator(".handle")).to_have_count(4)
        page.wait_for_function("() => document.getElementById('lesson-photo').naturalWidth > 0")
        assert barriers(player) == []
        # Its top is marked at the far end from the print's, which is as good.
        targets = on_screen(page, to_picture([*grid[2:], *grid[:2]], SHOT, PACK.kit.size_mm), SHOT.size[0])
        for index, target in enumerate(targets):
            page.locator(".handle").nth(index).hover()
            page.mouse.down()
            page.mouse.move(**target)
            page.mouse.up()
        for step in ("On to the pieces", "They are there", "Save this board"):
            player.button(step).click()
        expect(page.locator("#lesson")).to_contain_text("go to Play")

        player.tab("play")
        player.reads("White Black Press to start")
        player.press()
        player.awaits("move")
        player.button("Bump the board").click()
        player.drag("c3", "d4")
        player.reads("Black")
        player.drag("d4", "c3")
        player.drag("a3", "a4")
        expect(page.locator("body")).not_to_have_attribute("data-problem", "")
    assert kept_boards(tmp_path) == []


def test_places_that_make_no_grid_are_tapped_in_turn():
    places = {
        at: (x + 3 * (number % 2), y, *size)
        for number, (at, (x, y, *size)) in enumerate(PACK.kit.places.items())
    }
    crooked = replace(PACK, cells={}, kit=replace(PACK.kit, places=places))
    assert for_game.cells_of(replace(PACK, cells={})) == PACK.cells
    assert for_game.cells_of(crooked) == {}

    classroom = LessonSession(lambda board, practice: None)
    points = to_picture([middle(PACK.kit.places[at]) for at in PACK.rules.places], SHOT, PACK.kit.size_mm)
    with (
        mock.patch.dict(all_games(), draughts=crooked),
        mock.patch("boardside.firmware.teach.steps.parse_board", return_value=crooked),
    ):
        classroom.take("photograph", {"game": "draughts"}, None)
        assert (classroom.view["marking"], classroom.view["places"]) == ("names", PACK.rules.places)
        with pytest.raises(BadInput, match="Tap every place"):
            classroom.take("lay-out", {"points": [[*point] for point in points[1:]]}, None)
        classroom.take("lay-out", {"points": [[*point] for point in points]}, None)
        classroom.take("show-all", {}, None)
        assert (classroom.view["position"], classroom.view["lacking"], classroom.view["misread"]) == (
            {},
            None,
            None,
        )
