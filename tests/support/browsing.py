"""A real Chromium at the page, which notes every console error and every request that leaves the device."""

import os
import time
from contextlib import contextmanager
from urllib.parse import unquote

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.needs import program
from tests.support.serving import DOUBLE_PRESS_S, PATIENCE_S

SIZES = {
    "desktop": {"viewport": {"width": 1366, "height": 650}},
    "phone": {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True},
    "small phone": {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True},
    "phone on its side": {"viewport": {"width": 720, "height": 390}, "has_touch": True, "is_mobile": True},
    "television": {"viewport": {"width": 1920, "height": 1080}},
}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def chromium():
    # The headless shell is the same browser with no user interface, and starts far sooner.
    names = [
        os.environ.get("CHROMIUM"),
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    path = program(*filter(None, names), package="chromium-headless-shell")
    expect.set_options(timeout=1000 * PATIENCE_S)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        try:
            yield browser
        finally:
            browser.close()


class Player:
    def __init__(self, page, touch):
        self.page, self.touch, self.errors = page, touch, []
        self._fingers = page.context.new_cdp_session(page)
        self._pressed_at = 0.0

    def visit(self, address):
        own = (address, f"blob:{address}", "data:")
        self.page.on("request", lambda sent: sent.url.startswith(own) or self.errors.append(sent.url))
        self.page.goto(address)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def awaits(self, what, problem=""):
        expect(self.page.locator(f'body[data-awaits="{what}"][data-problem="{problem}"]')).to_be_attached()

    def reads(self, words):
        expect(self.page.locator("#words")).to_contain_text(words)

    def press(self):
        time.sleep(max(0, self._pressed_at + 3 * DOUBLE_PRESS_S - time.monotonic()))
        self.tap_button()
        self._pressed_at = time.monotonic()

    def tap_button(self):
        if self.touch:
            self.page.tap("#press")
        else:
            self.page.keyboard.press("Space")

    def tab(self, name):
        self.page.locator(f'nav a[href="#{name}"]').click()

    def in_view(self, selector):
        """Wholly, with no scrolling."""
        box, size = self.page.locator(selector).bounding_box(), self.page.viewport_size
        return all(
            -1 <= box[at] <= size[long] + 1 - box[long] for at, long in (("x", "width"), ("y", "height"))
        )

    def piece(self, piece, place):
        return self.page.locator(f'#table [data-piece="{piece}"][data-on="{place}"]')

    def spot(self, place):
        """A place, or where a piece rests off the board."""
        box = self.page.locator(f'#table :is([data-place="{place}"], [data-rest="{place}"])').bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def tap(self, place):
        self.page.evaluate("scrollTo(0, 0)")
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(**self.spot(place))

    def drag(self, source, target, aside=(0, 0)):
        """`aside` is how far from the target's middle it ends, in pixels."""
        self.page.evaluate("scrollTo(0, 0)")
        start, end = self.spot(source), self.spot(target)
        end = {"x": end["x"] + aside[0], "y": end["y"] + aside[1]}
        half = {axis: (start[axis] + end[axis]) / 2 for axis in start}
        if self.touch:
            self.stroke([start, half, end])
            return
        mouse = self.page.mouse
        mouse.move(**start)
        mouse.down()
        mouse.move(**half)
        mouse.move(**end)
        mouse.up()

    def stroke(self, points):
        """A finger comes down on the first point, and goes up at the last.

        It rests before it goes up. Chrome would otherwise see a fling, and spend the next tap on stopping it.
        """
        start, *others = points
        for kind, touching in (("Start", [start]), *(("Move", [point]) for point in others), ("End", [])):
            if not touching:
                self.page.wait_for_timeout(100)
            self._fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touching})

    def open_pdf(self, link):
        """Its file's name. Chrome holds back a download from a plain HTTP address that is not this
        computer's, so the link must be none."""
        assert (link.get_attribute("download"), link.get_attribute("target")) == (None, "_blank")
        answer = self.page.request.get(link.evaluate("link => link.href"))
        way, _, name = answer.headers["content-disposition"].partition("; filename*=UTF-8''")
        assert (way, answer.body()[:4]) == ("inline", b"%PDF")
        return unquote(name)

    def barriers(self):
        """What axe finds serious or critical in all that is showing."""
        found = Axe().run(self.page).response["violations"]
        return [
            (each["id"], node["html"][:120])
            for each in found
            if each["impact"] in ("serious", "critical")
            for node in each["nodes"]
        ]

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]


@contextmanager
def opened(browser, address, size="desktop", script=""):
    with browser.new_context(**SIZES[size], reduced_motion="reduce") as context:
        page = context.new_page()
        page.set_default_timeout(1000 * PATIENCE_S)
        player = Player(page, "phone" in size)
        page.on("console", lambda line: line.type in ("error", "warning") and player.errors.append(line.text))
        page.on("pageerror", lambda error: player.errors.append(str(error)))
        page.add_init_script(script)
        if address:
            player.visit(address)
        yield player
        assert player.errors == []
