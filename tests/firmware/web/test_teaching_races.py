"""Teaching a race on a phone. Each test counts the taps, and a drag or a stroke counts as one."""

import math
import re
from contextlib import contextmanager
from functools import partial
from itertools import chain, pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.shop_races import BOARDS
from boardside.engine.errors import BadInput
from boardside.engine.position import Position
from boardside.firmware.games import game_named
from boardside.firmware.games.board_files import parse_board
from boardside.firmware.own_boards.library import kept_boards
from boardside.firmware.teach.mistakes import reword_errors
from boardside.hardware.camera import MockCamera
from tests.firmware.web.test_teaching import barriers, idle, on_screen
from tests.support import shop_races
from tests.support.browsing import opened
from tests.support.serving import served


class Parent:
    def __init__(self, player, camera, name):
        self.player, self.page, self.camera, self.name, self.taps = player, player.page, camera, name, 0
        self.picture = partial(shop_races.picture, name)

    def tap(self, name):
        idle(self.page).locator("#teach").get_by_role("button", name=name, exact=True).tap()
        self.taps += 1

    def on_picture(self, points):
        self.page.evaluate("scrollTo(0, 0)")
        return on_screen(self.page, points, shop_races.shot(self.name).size[0])

    def stroke(self, *points):
        self.player.stroke(self.on_picture(points))
        self.taps += 1

    def tap_square(self, number):
        (spot,) = self.on_picture([shop_races.middles(self.name)[str(number)]])
        self.page.touchscreen.tap(**spot)
        self.taps += 1

    def marks(self, selector):
        """The middle of each, in the picture's pixels."""
        script = "all => all.map((each) => each.getAttribute('transform').match(/[\\d.]+/g).map(Number))"
        return self.page.locator(f"#lesson-draft {selector}").evaluate_all(script)

    def drag_corners(self):
        for ring, corner in zip(self.marks(".handle"), shop_races.grid_corners(self.name), strict=True):
            self.stroke(ring, corner)

    def show_pieces_and_save(self):
        assert barriers(self.player) == []
        self.tap("On to the pieces")
        expect(self.page.locator(".placings li")).to_have_count(4)
        self.camera.show(self.picture(BOARDS[self.name].pack.rules.full_set_up))
        self.tap("They are there")
        self.tap("Save this board")
        expect(self.page.locator("#lesson")).to_contain_text("I know this board now")


@contextmanager
def teaching(browser, folder, name, title, **draws):
    camera = MockCamera(shop_races.picture(name))
    with (
        served(folder, camera=camera, draws=draws) as station,
        opened(browser, station.address, "phone") as player,
    ):
        player.tab("teach")
        parent = Parent(player, camera, name)
        parent.tap(title)
        expect(player.page.locator("#teach")).to_have_attribute("data-stage", "places")
        player.page.wait_for_function("() => document.getElementById('lesson-photo').naturalWidth > 0")
        yield parent


@pytest.mark.slow
def test_a_spiral_is_traced_and_a_turn_is_played_on_its_picture(browser, tmp_path):
    with teaching(browser, tmp_path, "goose", "Goose", first=["red"], dice=["2+4"]) as parent:
        page, player, squares = parent.page, parent.player, list(shop_races.middles("goose").values())
        step = math.dist(*squares[:2])
        # The finger stops half a square short, which leaves the last numbers out of place.
        halves = [(here, np.mean([here, there], axis=0).tolist()) for here, there in pairwise(squares)]
        parent.stroke(*chain(*halves))
        parent.tap("Ladder, snake or jump")
        assert max(map(math.dist, parent.marks(".dot"), squares)) > 0.4 * step
        for _drag in range(6):  # the camera's tilt also crowds the far squares
            pairs = zip(parent.marks(".dot"), squares, strict=True)
            mark, square = max(pairs, key=lambda pair: math.dist(*pair))
            # A finger that moves less than a few pixels is tapping, so this one overshoots.
            parent.stroke(mark, np.add(square, step).tolist(), square)
        assert max(map(math.dist, parent.marks(".dot"), squares)) < 0.15 * step
        page.reload()
        expect(page.get_by_label("Square 6: Ladder, snake or jump »12")).to_be_visible()
        parent.show_pieces_and_save()
        assert parent.taps == 12

        player.tab("play")
        parent.camera.show(parent.picture(Position.of([("1", "counter:red"), ("3", "counter:blue")])))
        player.reads("red blue Press to start")
        photo = page.locator("#table img")
        expect(photo).to_have_attribute("src", re.compile(r"/photos/goose/\d+\.jpg"))
        page.wait_for_function("() => document.querySelector('#table img').naturalWidth > 0")
        player.press()
        player.reads("Counters off!")
        parent.camera.show(parent.picture())
        player.reads("Red starts!")
        player.press()
        player.reads("Move 6 steps")
        parent.camera.show(parent.picture(Position.of([("6", "counter:red")])))
        player.reads("Over the bridge! 6 » 12")
        expect(page.locator('#table .arrow[data-from="6"][data-to="12"]')).to_be_attached()
        parent.camera.show(parent.picture(Position.of([("12", "counter:red")])))
        player.reads("Blue next")
        assert player.fits()
    assert [board.pack.rules.name for board in kept_boards(tmp_path)] == ["goose"]


@pytest.mark.slow
def test_rows_are_marked_by_their_corners_and_each_jump_by_its_ends(browser, tmp_path):
    with teaching(browser, tmp_path, "ladders", "Snakes and Ladders") as parent:
        parent.drag_corners()
        parent.tap("Closer")
        for ends in BOARDS["ladders"].board.rules.jumps.items():
            for square in ends:
                parent.tap_square(square)
        taps = parent.taps
        for square in (80, 100):  # the last square lies beside a corner's ring
            parent.tap_square(square)
        expect(parent.page.get_by_label("Square 80: Ladder, snake or jump »100")).to_be_visible()
        parent.tap("Remove a mark")
        parent.tap_square(80)
        parent.taps = taps
        parent.show_pieces_and_save()
        assert parent.taps == 9 + 2 * len(BOARDS["ladders"].board.rules.jumps)
    assert [board.pack.rules for board in kept_boards(tmp_path)] == [BOARDS["ladders"].pack.rules]


@pytest.mark.slow
def test_a_cross_is_marked_by_its_corners_and_the_colours_of_its_yards(browser, tmp_path):
    with teaching(browser, tmp_path, "ludo", "Ludo") as parent:
        parent.drag_corners()
        for number, colour in enumerate(("Green", "Red", "Blue"), 1):  # the last is then right by itself
            parent.page.get_by_label(f"Yard {number}").select_option(label=colour)
            parent.taps += 2
        parent.show_pieces_and_save()
        assert parent.taps == 14
    assert [board.pack.rules for board in kept_boards(tmp_path)] == [BOARDS["ludo"].pack.rules]


POINTS = [[n, n] for n in range(20)]


@pytest.mark.parametrize(
    ("draft", "message"),
    [
        ({}, "Mark the track first. It has 6 to 200 squares."),
        ({"corners": [], "columns": 18, "rows": 18}, "Mark the track first"),
        ({"points": POINTS, "jumps": [[3, 9], [9, 3]]}, "round in a circle, through square 3"),
        ({"points": POINTS, "jumps": [[n, 1] for n in range(14, 20)]}, "Nobody could get from square 13"),
        ({"points": POINTS, "jumps": [[3, 9]], "waits": [[3, 1]]}, "Square 3 has two marks"),
        ({"points": POINTS, "players": ["red", "red"]}, "a colour of their own"),
        ({"points": POINTS, "players": ['"\n']}, '"players" cannot be'),
        ({"points": POINTS, "jumps": [[3]]}, "list of pairs"),
        ({"points": POINTS, "repeats": ["3"]}, '"repeats" cannot be'),
    ],
)
def test_a_draft_that_makes_no_race_is_refused_in_the_pages_words(draft, message):
    pack = game_named("ladders")
    with pytest.raises(BadInput, match=message), reword_errors(pack, str):
        parse_board(pack.drafting.file(draft, "")[0])
