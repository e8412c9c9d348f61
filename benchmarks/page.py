"""From a press on one page to its screen on the last of 20, in a real Chromium; and `play`'s memory.

The device is a real `boardside play` process. Its camera is a mock with 2304 x 1296 frames, which one of the
pages is watching.
"""

import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

PAGES, PRESSES = 20, 40
MOST_MS, MOST_MB = 100, 200
DEVICE = """
import sys
from boardside.firmware import cli
from boardside.firmware import station
from boardside.firmware.games import game_named
from boardside.firmware.sim.rig import draw_table, table_for
from boardside.firmware.sim.camera import Shot, photograph
from boardside.hardware.camera import MockCamera

class Camera(MockCamera):
    def capture(self):
        return super().capture().copy()

def open_camera(settings):
    table, rules = table_for(game_named("migration")), game_named("migration").rules
    board = table.draw(table.arrange(rules.full_set_up))
    draw_table.cache_clear()
    return Camera(photograph(board, Shot(size=(2304, 1296), height_mm=640)))

station.open_camera = open_camera
sys.exit(cli.main(sys.argv[1:]))
"""
NOTE_CHANGES = """() => new MutationObserver(() => (window.changes ??= []).push(Date.now()))
    .observe(document.getElementById("words"), { childList: true })"""
PRESS = '() => { const now = Date.now(); document.getElementById("press").click(); return now; }'


def press_ms(pages: list[Page]) -> float:
    for page in pages:
        page.evaluate("window.changes = []")
    pressed = pages[0].evaluate(PRESS)
    time.sleep(0.4)
    return float(max(page.evaluate("window.changes[0] ?? Infinity") for page in pages) - pressed)


def open_menu(page: Page) -> None:
    """In the menu, every press changes the screen."""
    page.keyboard.down("Space")
    page.get_by_role("status").filter(has_text="Back to the game").wait_for(state="attached")
    page.keyboard.up("Space")


def peak_mb(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def measure(address: str, pid: int) -> tuple[list[float], float]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages = [browser.new_page(viewport={"width": 390, "height": 780}) for _ in range(PAGES)]
        for page in pages:
            page.goto(address)
            page.locator("body[data-awaits=press]").wait_for()
            page.evaluate(NOTE_CHANGES)
        pages[-1].get_by_role("link", name="Camera").click()
        open_menu(pages[0])
        times = [press_ms(pages) for _ in range(PRESSES)]
        for game in ("migration", "souvenirs"):
            for path in (f"kits/{game}/a4.pdf", f"art/{game}/board.svg", "games"):
                assert pages[0].request.get(address + path).ok
        return times, peak_mb(pid)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--display", "web", "--button", "web", "--port", "0", "--state", folder]
        with subprocess.Popen(
            [sys.executable, "-c", DEVICE, "play", *flags], stdout=subprocess.PIPE
        ) as device:
            try:
                assert device.stdout is not None
                times, peak = measure(device.stdout.readline().decode().split()[-1], device.pid)
            finally:
                device.send_signal(signal.SIGTERM)
    print(f"{PAGES} pages: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms of {PRESSES}")
    print(f"the device's peak: {peak:.0f} MB")
    return int(max(times) > MOST_MS or peak > MOST_MB)


if __name__ == "__main__":
    sys.exit(main())
