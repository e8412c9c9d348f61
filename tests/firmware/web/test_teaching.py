"""Teaching a board on the page, with a camera that shows rendered pictures."""

import re
from contextlib import ExitStack
from unittest import mock
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from boardside.engine.position import Position
from boardside.firmware.games.board_files import read_board
from boardside.firmware.own_boards.library import kept_boards
from boardside.firmware.web.network import listen
from boardside.hardware.camera import MockCamera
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


def idle(page):
    """Unlike a click, a key does not wait for a step to end."""
    expect(page.locator("#teach")).to_have_attribute("aria-busy", "false")
    return page


def tab_to(page, target, key="Tab"):
    idle(page)
    for _stop in range(20):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{key} does not lead to {target}")


def enter(player, name):
    """By keyboard alone, from where the last step left the focus."""
    expect(player.page.locator('#teach[aria-busy="false"] :focus')).to_have_count(1)
    button = player.button(name)
    earlier = button.evaluate("element => element.compareDocumentPosition(document.activeElement) & 4")
    tab_to(player.page, button, "Shift+Tab" if earlier else "Tab")
    player.page.keyboard.press("Enter")


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def resize(page, name, count):
    page.get_by_label(name).fill(str(count))
    page.get_by_label(name).blur()


def marks(page):
    return dict(
        page.locator(".cell").evaluate_all("all => all.map(({dataset}) => [dataset.cell, dataset.mark])")
    )


def drawn(page):
    """All that is marked on the picture, whichever place has the focus."""
    return re.sub(r' tabindex="-?\d"', "", page.locator("#lesson-draft").inner_html())


def barriers(player):
    assert player.fits()
    return player.barriers()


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
    enter(player, "They are there")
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


@pytest.mark.slow
def test_a_grid_is_taught_and_then_refereed(browser, tmp_path):
    camera = MockCamera(carnival.picture_without_cards(Position()))
    corners = carnival.pixels(carnival.corners(carnival.taught_board.GRID))
    rows = [
        line.split()
        for line in re.search('"""(.*)"""', carnival.BOARD_FILE.read_text(), re.S)[1].strip().splitlines()
    ]
    with served(tmp_path, camera=camera) as station, opened(browser, station.address) as player:
        page = player.page
        page.get_by_role("link", name="Teach").click()
        assert (
            player.open_pdf(page.locator("#teach").get_by_role("link", name="PDF for A4")) == "cards-1-a4.pdf"
        )
        player.button("Vacation Migration").click()
        for name, count in (("Columns", 7), ("Rows", 11)):
            resize(page, name, count)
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
        enter(player, "On to the pieces")

        expect(page.locator('[data-name="colony:red"]')).to_have_text("Red'scolony")
        enter(player, "They are there")
        expect(page.locator("#lesson-error")).to_contain_text(
            re.compile(r"nothing shows on (a6|\w+'s colony):")
        )
        assert barriers(player) == []
        for team in ("green", "purple"):
            (row := idle(page).locator(f'.placings [data-piece="penguin:{team}"]')).get_by_role(
                "button"
            ).press("Enter")
            expect(row).to_have_count(0)
        show_all(player, camera, carnival.picture_without_cards)
        before = (ship := page.locator('.placings [data-piece="ship:blue"]')).get_attribute("data-places")
        enter(player, "Other places")
        expect(ship).not_to_have_attribute("data-places", before)
        show_all(player, camera, carnival.picture_without_cards)

        page.locator('.shown[data-key="penguin:green"]').click()
        player.button("One piece at a time").click()
        show_pieces(player, camera, carnival.picture_without_cards, {"penguin:green": "penguin:red"})
        expect(page.locator("#lesson .warning")).to_contain_text("look too alike")
        page.get_by_role("button", name="✓ green").click()
        expect(player.button("We don't use it")).to_be_visible()
        idle(page).get_by_role("button", name="We don't use it").press("Enter")
        expect(page.locator("#lesson .warning")).to_have_count(0)
        enter(player, "Save this board")
        expect(page.locator("#lesson")).to_contain_text("I know this board now")

        teams = [(f"colony:{team}", f"penguin:{team}") for team in ("red", "yellow") * 2]
        camera.show(
            carnival.picture_without_cards(Position.of([("a6", "shark"), *teams]), turn=84, exposure=0.7)
        )
        player.tab("play")
        player.reads("2 red 2 yellow Press to start")
        expect(page.locator("#table svg")).to_have_attribute("aria-label", "The board: <i>Carnival")
    (kept,) = kept_boards(tmp_path)
    assert kept.pack.rules.name == read_board(carnival.BOARD_FILE).rules.name
    assert kept.taught.card_set is None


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
        expect(page.locator("#lesson-error")).to_contain_text(re.compile(r"no way from dot \d+ to dot \d+\."))
        expect(page.locator(".dot")).to_have_text([str(number) for number in range(1, 31)])
        player.button("Join all neighbours").click()
        player.button("On to the pieces").click()
        expect(page.locator(".placings li").first).to_have_attribute("data-piece", "token:back")
        expect(page.locator("#lesson-places polygon")).to_have_count(30)
        expect(page.locator("#lesson-places .caption")).to_have_count(30)
        player.button("Other places").click()
        expect(page.locator(".placings li")).to_have_count(9)
        player.button("Start again").click()
        page.locator("#sheet").get_by_role("button", name="Start again").click()
        expect(page.locator("#lesson")).to_contain_text("marker cards")
        assert page.request.get(f"{station.address}teach/1.jpg").status == 404


def test_a_second_tab_shares_the_draft_and_wipes_nothing(browser, tmp_path):
    camera = MockCamera(carnival.picture(Position()))
    with served(tmp_path, camera=camera) as station, opened(browser, station.address) as player:
        page = player.page
        page.get_by_role("link", name="Teach").click()
        player.button("Vacation Migration").click()
        resize(page, "Columns", 7)
        page.get_by_label("Its name").fill("Ours")
        before, second = drawn(page), page.context.new_page()
        second.goto(page.url)
        expect(second.get_by_label("Its name")).to_have_value("Ours")
        assert drawn(second) == before

        resize(second, "Rows", 11)
        expect(page.locator(".cell")).to_have_count(77)
        second.close()
        page.reload()
        expect(page.locator(".cell")).to_have_count(77)
        expect(page.get_by_label("Its name")).to_have_value("Ours")


def test_a_grids_marks_last_as_long_as_its_lesson(browser, tmp_path):
    camera = MockCamera(carnival.picture(Position()))
    with ExitStack() as device:
        address = device.enter_context(served(tmp_path, camera=camera)).address
        with opened(browser, address) as player:
            page, cells = player.page, player.page.locator(".cell")
            page.get_by_role("link", name="Teach").click()
            player.button("Vacation Migration").press("Enter")
            expect(cells).to_have_count(96)
            untouched, photo = drawn(page), page.locator("#lesson-photo").get_attribute("src")

            # The board's top is at the picture's right, and arrows go as the picture lies.
            expect(page.locator('#lesson-draft [tabindex="0"]')).to_have_count(5)
            tab_to(page, page.get_by_label("Top left corner"), "Shift+Tab")
            keys(page, "Shift+ArrowUp", "Shift+Tab", "9", "ArrowDown", "ArrowDown", "Enter")
            keys(page, "ArrowLeft", "6", "Enter", *["ArrowDown"] * 5, "ArrowLeft", "Space")
            marked = marks(page)
            assert [marked[cell] for cell in ("c12", "c11", "h10")] == ["green", "O1", "O2"]

            resize(page, "Columns", 7)
            resize(page, "Rows", 11)
            expect(cells).to_have_count(77)
            assert marks(page)["c11"] == "green"
            assert not {"O1", "O2"} & {*marks(page).values()}
            resize(page, "Rows", 14)
            expect(cells).to_have_count(98)
            assert [marks(page)[cell] for cell in ("c14", "c11", "c7")] == ["green", "O1", "="]
            resize(page, "Columns", 8)
            resize(page, "Rows", 12)
            expect(cells).to_have_count(96)
            assert marks(page) == marked

            for refused in (21, 4, 100, 7.5, ""):
                resize(page, "Rows", refused)
                expect(page.get_by_label("Rows")).to_have_value("12")
                expect(page.locator("#draft-tools .warning")).to_contain_text(
                    "3 to 16 columns and 5 to 20 rows"
                )
            resize(page, "Columns", 9)
            expect(cells).to_have_count(108)
            page.get_by_label("Its name").fill("Ours")
            before = drawn(page)
            player.button("Start again").click()
            expect(page.locator("#sheet")).to_contain_text("Start again?")
            keys(page, "Escape")
            page.reload()
            expect(cells).to_have_count(108)
            assert drawn(page) == before
            expect(page.get_by_label("Columns")).to_have_value("9")
            expect(page.get_by_label("Its name")).to_have_value("Ours")
            assert barriers(player) == []

            device.close()
            with mock.patch("tests.support.serving.listen", return_value=listen(urlsplit(address).port)):
                device.enter_context(served(tmp_path, camera=camera))
            player.button("Vacation Migration").click()
            expect(cells).to_have_count(96)
            assert drawn(page) == untouched
            assert page.locator("#lesson-photo").get_attribute("src") != photo
            expect(page.get_by_label("Its name")).to_have_value("")
            player.errors[:] = [error for error in player.errors if "ERR_CONNECTION" not in error]


@pytest.mark.slow
def test_dots_are_marked_by_keyboard_and_refused_in_the_language_of_the_moment(browser, tmp_path):
    camera = MockCamera(meadow.picture(Position()))
    with served(tmp_path, camera=camera) as station, opened(browser, station.address, "phone") as player:
        page, dots, cross = player.page, player.page.locator(".dot"), player.page.locator(".cross")
        page.get_by_role("link", name="Teach").click()
        player.button("Vacation Souvenirs").press("Enter")
        expect(cross).to_be_attached()
        tab_to(page, cross, "Shift+Tab")
        for _dot in range(3):
            keys(page, "Enter", *["Shift+ArrowRight"] * 5)
        keys(
            page,
            "2",
            "Enter",
            "3",
            "Enter",
            "Shift+Tab",
            "Enter",
            "ArrowRight",
            "Enter",
            "ArrowRight",
            "Enter",
        )
        expect(page.locator("#draft-tools")).to_contain_text("Dots with a token: 3. Lines: 2.")
        keys(page, "4", "Enter")
        expect(dots).to_have_text(["1", "2", "3"])
        expect(page.get_by_label("Plain dot 3")).to_be_focused()
        expect(page.locator('#lesson-draft [tabindex="0"]')).to_have_count(2)

        before = drawn(page)
        page.reload()
        expect(page.locator("#draft-tools")).to_contain_text("Dots with a token: 2. Lines: 1.")
        assert drawn(page) == before
        page.evaluate(
            "import('/static/link.js').then(({send}) => send('set', {key: 'language', value: 'es'}))"
        )
        expect(page.locator("#draft-tools")).to_contain_text("Puntos con ficha: 2. Líneas: 1.")
        player.button("Pasar a las piezas").press("Enter")
        expect(page.locator("#lesson-error")).to_have_text(
            "El tablero necesita exactamente 24 puntos con ficha, y tiene 2. "
            "No hay camino del punto 1 al punto 2. Pon las líneas que faltan."
        )
        expect(player.button("Pasar a las piezas")).to_be_focused()
        assert barriers(player) == []
