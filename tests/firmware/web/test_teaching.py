"""Teaching a board on the page, with a camera that shows rendered pictures."""

import re

from playwright.sync_api import expect

from engine.position import Position
from firmware.games.board_files import read_board
from firmware.own_boards.library import kept_boards
from hardware.camera import MockCamera
from tests.support import carnival, meadow
from tests.support.browsing import opened
from tests.support.serving import served

MARKS = {"ISLE": "Safe island", "BERG": "Safe iceberg", "B": "blue ship", "O": "orange ship"}


def on_screen(page, points, width):
    box = page.locator("#lesson-draft").bounding_box()
    return [
        {"x": box["x"] + x * box["width"] / width, "y": box["y"] + y * box["width"] / width}
        for x, y in points
    ]


def show_all(player, camera, picture):
    """What the page lists goes where it says, three to a home."""
    rows = player.page.locator(".placings li")
    expect(rows.first).to_be_visible()
    listed = [
        (row.get_attribute("data-piece"), row.get_attribute("data-places").split()) for row in rows.all()
    ]
    placed = [(at, piece) for piece, places in listed for at in places for _ in range(3 if ":" in at else 1)]
    expect(player.page.locator("#lesson-places image")).to_have_count(len(dict(placed)))
    camera.show(picture(Position.of(placed)))
    player.button("They are there").click()
    expect(player.page.locator(f'.shown[data-key="{listed[0][0]}"]')).to_be_visible()


def show_pieces(player, camera, picture, looks):
    """`looks` says what the family puts down for each piece."""
    asked = player.page.locator(".asked")
    for piece, lying in looks.items():
        expect(asked).to_have_attribute("data-piece", piece)
        place = asked.get_attribute("data-place")
        player.button("Another place").click()
        expect(asked).not_to_have_attribute("data-place", place)
        camera.show(picture(Position.of([(asked.get_attribute("data-place"), lying)])))
        player.button("It is there").click()


def test_a_grid_is_taught_and_then_refereed(browser, tmp_path):
    camera = MockCamera(carnival.picture(Position()))
    corners = carnival.pixels(carnival.corners(carnival.taught_board.GRID))
    rows = [
        line.split()
        for line in re.search('"""(.*)"""', carnival.BOARD_FILE.read_text(), re.S)[1].strip().splitlines()
    ]
    with served(tmp_path, camera=camera) as station, opened(browser, station.address) as player:
        page = player.page
        page.get_by_role("link", name="Teach").click()
        with page.expect_download() as download:
            page.locator("#teach").get_by_role("link", name="PDF for A4").click()
        assert download.value.path().read_bytes().startswith(b"%PDF")
        player.button("Vacation Migration").click()
        for name, count in (("Columns", 7), ("Rows", 11)):
            page.get_by_label(name).fill(str(count))
            page.get_by_label(name).blur()
        expect(page.locator(".cell")).to_have_count(77)

        targets = on_screen(page, corners, carnival.SHOT.size[0])
        handle = page.get_by_label("Top left corner")
        while max(abs(handle.bounding_box()[axis] - targets[0][axis]) for axis in "xy") > 150:
            player.button("Turn the grid").click()
        for index, target in enumerate(targets):
            page.locator(".handle").nth(index).hover()
            page.mouse.down()
            page.mouse.move(**target)
            page.mouse.up()

        cells = {f"{'abcdefg'[x]}{11 - y}": mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        tool = None
        for cell, mark in sorted(cells.items(), key=lambda item: item[1]):
            if mark not in ".=" or cell == "a6":
                if tool != (
                    wanted := {"=": "Equator", **MARKS}.get(mark.rstrip("12345678"), f"{mark}'s home")
                ):
                    page.locator("#draft-tools").get_by_role("button", name=(tool := wanted)).click()
                page.locator(f'[data-cell="{cell}"]').dispatch_event("click")
        page.get_by_label("Its name").fill("<i>Carnival")
        player.button("On to the pieces").click()

        player.button("They are there").click()
        expect(page.locator("#lesson-error")).to_contain_text("nothing shows on")
        for team in ("green", "purple"):
            (row := page.locator(f'.placings [data-piece="penguin:{team}"]')).get_by_role("button").click()
            expect(row).to_have_count(0)
        show_all(player, camera, carnival.picture)
        before = (ship := page.locator('.placings [data-piece="ship:blue"]')).get_attribute("data-places")
        player.button("Other places").click()
        expect(ship).not_to_have_attribute("data-places", before)
        show_all(player, camera, carnival.picture)

        page.locator('.shown[data-key="penguin:green"]').click()
        player.button("One piece at a time").click()
        show_pieces(player, camera, carnival.picture, {"penguin:green": "penguin:red"})
        expect(page.locator("#lesson .warning")).to_contain_text("look too alike")
        page.get_by_role("button", name="✓ green").click()
        player.button("We don't use it").click()
        expect(page.locator("#lesson .warning")).to_have_count(0)
        player.button("Save this board").click()
        expect(page.locator("#lesson")).to_contain_text("I know this board now")

        teams = [(f"colony:{team}", f"penguin:{team}") for team in ("red", "yellow") * 2]
        camera.show(carnival.picture(Position.of([("a6", "shark"), *teams]), turn=84, exposure=0.7))
        page.get_by_role("link", name="Play").click()
        player.reads("2 red 2 yellow Press to start")
        expect(page.locator("#table svg")).to_have_attribute("aria-label", "The board: <i>Carnival")
    (kept,) = kept_boards(tmp_path)
    assert kept.pack.rules.name == read_board(carnival.BOARD_FILE).rules.name


def test_dots_are_tapped_and_joined(browser, tmp_path):
    camera = MockCamera(meadow.picture(Position()))
    with served(tmp_path, camera=camera) as station, opened(browser, station.address) as player:
        page = player.page
        page.get_by_role("link", name="Teach").click()
        player.button("Vacation Souvenirs").click()
        player.button("Plain dot").click()
        points = carnival.pixels(list(meadow.DOTS.values()), meadow.SIZE_MM)
        page.wait_for_function("() => document.getElementById('lesson-photo').naturalWidth > 0")
        for index, spot in enumerate(on_screen(page, points, carnival.SHOT.size[0])):
            if index == 6:
                player.button("Dot with a token").click()
            page.mouse.click(**spot)
        player.button("On to the pieces").click()
        expect(page.locator("#lesson-error")).to_be_visible()
        player.button("Join all neighbours").click()
        player.button("On to the pieces").click()
        expect(page.locator(".placings li").first).to_have_attribute("data-piece", "token:back")
        expect(page.locator("#lesson-places polygon")).to_have_count(30)
        player.button("Start again").first.click()
        expect(page.locator("#lesson")).to_contain_text("marker cards")
        assert page.request.get(f"{station.address}teach/1.jpg").status == 404
