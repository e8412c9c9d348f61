"""Finding a board by its art among 16: the time from cold, the delay to a press meanwhile, and the memory.

Usage: python -m benchmarks.finding FOLDER

The boards are taught into FOLDER by a process of their own, once. All pictures are the simulator's, at
1640 x 1232. Each board is sought with its game set up on it, somewhere else under the camera.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import multiprocessing
import resource
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2

from benchmarks import taught_board
from benchmarks.cupboard import Chequers
from benchmarks.latency import MOST_MS, TimedDisplay, until
from benchmarks.memory import MOST_MB
from benchmarks.speed import yardstick
from boardside.engine.games.migration import board_reader as migration
from boardside.engine.games.migration import board_writer as migration_writer
from boardside.engine.games.souvenirs import board_reader as souvenirs
from boardside.engine.games.souvenirs import board_writer as souvenirs_writer
from boardside.engine.position import Position
from boardside.firmware import teach
from boardside.firmware.allocator import limit_heap
from boardside.firmware.games import all_games
from boardside.firmware.games.board_files import read_board
from boardside.firmware.games.pack import GamePack
from boardside.firmware.image_files import load_picture
from boardside.firmware.own_boards.board import OwnBoard
from boardside.firmware.own_boards.library import Library, kept_boards
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.runtime.devices import ManagedCamera, ManagedDisplay
from boardside.firmware.runtime.loop import Loop
from boardside.firmware.runtime.threads import LiveRunner
from boardside.firmware.sim.camera import Shot, photograph, to_picture
from boardside.firmware.sim.practice import PracticeBoard
from boardside.firmware.sim.table import Table
from boardside.firmware.storage.saved_games import Store
from boardside.firmware.teach import for_game
from boardside.hardware.button import MockButton
from boardside.hardware.camera import MockCamera
from boardside.hardware.clock import MonotonicClock
from boardside.vision.appearance import Picture, Point, corners, middle
from boardside.vision.geometry.by_art.finder import Finder
from boardside.vision.geometry.markers import Pyramid

MOST_TIMES, PRESSES = 15, 40
LESSON, ELSEWHERE = (
    Shot(height_mm=600),
    Shot(height_mm=660, tilt=14, turn=79, shift_mm=(25, -15), exposure=0.7),
)
CHEQUERS = (
    *(Chequers(), Chequers(border=(150, 190, 215)), Chequers(dark=(60, 85, 125))),
    *(Chequers(dark=(140, 90, 50), square_mm=40), Chequers(light=(120, 130, 215), dark=(45, 45, 45))),
    *(Chequers(lines=(30, 150, 200)), Chequers(dark=(120, 60, 110), border_mm=8)),
    *(Chequers(light=(225, 225, 225), dark=(110, 110, 110), border_mm=30), Chequers(dark=(140, 130, 30))),
    Chequers(light=(110, 160, 200), dark=(110, 160, 200), lines=(30, 30, 30)),
    Chequers(light=(215, 200, 170), dark=(110, 60, 30), border=(90, 90, 90)),
)
FILES = {
    "migration": migration_writer.text_of_board(migration.built_in_board()),
    "souvenirs": souvenirs_writer.text_of_board(souvenirs.built_in_board()),
    "draughts": 'format = 1\ngame = "draughts"\n',
}
UNKNOWN_FILE = "unknown.jpg"
UNKNOWN = Chequers(count=6, square_mm=50, dark=(40, 120, 190))


@dataclass(frozen=True)
class Owned:
    """A board in the cupboard."""

    pack: GamePack
    draw: Callable[[Position], Picture]
    size_mm: Point
    corners_mm: tuple[Point, ...] = ()
    """Of its grid. With none, it has its pack's dots."""


def _own_table(pack: GamePack, table: Table) -> Owned:
    boxes = table.design.places.values()
    xs, ys = zip(*(point for box in boxes for point in corners(box)), strict=True)
    grid = corners((min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)))
    outline = () if pack.kind == "souvenirs" else grid
    return Owned(pack, lambda position: table.draw(table.arrange(position)), table.design.size_mm, outline)


def _own_chequers(board: Chequers) -> Owned:
    return Owned(
        all_games()["draughts"], lambda pieces: board.draw(pieces.to_json()), board.size_mm, board.grid_mm
    )


def cupboard() -> Iterator[Owned]:
    yield from map(_own_chequers, CHEQUERS)
    for art in ("loud", "patches"):
        design = replace(taught_board.DESIGN, draw_board=partial(taught_board.draw_board, art=art))
        yield _own_table(read_board(taught_board.BOARD_FILE), Table(design))
    for name in ("migration", "souvenirs", "draughts"):
        yield _own_table(all_games()[name], PracticeBoard.of(all_games()[name]).table)


def teach_all(folder: Path) -> None:
    """Keeps each board, and a picture that is named after its file."""
    folder.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(folder / UNKNOWN_FILE), UNKNOWN.photograph({}, ELSEWHERE))
    for owned in cupboard():
        pack, in_picture = owned.pack, partial(to_picture, shot=LESSON, size_mm=owned.size_mm)
        lesson = teach.begin(photograph(owned.draw(Position()), LESSON))
        if owned.corners_mm:
            lesson = teach.with_grid(lesson, in_picture(owned.corners_mm), pack.cells)
        else:
            dots = in_picture(list(map(middle, pack.kit.places.values())))
            lesson = teach.with_dots(lesson, dict(zip(pack.kit.places, dots, strict=True)), pack.cells)
        while asked := for_game.position_to_show(lesson, pack):
            position = Position.of((place, piece) for place in asked for piece in asked[place])
            lesson = for_game.learn_pieces(lesson, pack, asked, photograph(owned.draw(position), LESSON))
        text = pack.board_text or FILES[pack.kind]
        path = OwnBoard(pack, teach.finish(lesson), text).keep(folder)
        picture = photograph(owned.draw(pack.rules.full_set_up), ELSEWHERE)
        cv2.imwrite(str(folder / f"{path.stem}.png"), picture)


def cpu_ms(job: Callable[[], object]) -> float:
    began = time.process_time()
    job()
    return 1000 * (time.process_time() - began)


def time_finding(folder: Path) -> list[float]:
    """For each board, as a ratio to the baseline on its picture. The finder has seen no board before."""
    boards, finder, ratios = kept_boards(folder), Finder(), []
    portraits = [board.portrait for board in boards if board.portrait]
    print(f"preparing {len(portraits)} boards, once: {cpu_ms(partial(finder.prepare, portraits)):.0f} ms")

    def find(picture: Picture) -> None:
        for candidate in finder.find(Pyramid(picture), portraits)[:1]:
            candidate.confirm()

    for board in boards:
        picture = load_picture(folder / f"{Path(board.source).stem}.png")
        baseline = statistics.median(cpu_ms(partial(yardstick, picture)) for _ in range(5))
        ms = cpu_ms(partial(find, picture))
        found = [each.portrait for each in finder.find(Pyramid(picture), portraits)]
        if board.portrait not in found:
            sys.exit(f"{board.source} was not found, so its time would mean nothing")
        ratios.append(ms / baseline)
        alike = f", with {len(found) - 1} that look the same" * (len(found) > 1)
        print(f"{Path(board.source).stem:<34}{ms:6.0f} ms {ratios[-1]:5.1f} x {baseline:.0f} ms{alike}")
    return ratios


def time_presses(folder: Path) -> list[float]:
    """From a tap in the menu to the next picture on the OLED, while the boards are changed all the time."""
    clock, display, buttons, times = MonotonicClock(), TimedDisplay(), list[MockButton](), list[float]()
    library, unknown = Library(kept_boards(folder)), load_picture(folder / UNKNOWN_FILE)
    camera, files = MockCamera(unknown), sorted(folder.glob("*.png"))

    def open_button(on_edge: Callable[[bool], None]) -> MockButton:
        buttons.append(MockButton(on_edge))
        return buttons[0]

    live = LiveRunner(
        clock, ManagedCamera(lambda: camera, library), ManagedDisplay(lambda: display), open_button, None
    )
    with tempfile.TemporaryDirectory() as state, closing(Store(Path(state))) as store:
        loop = Loop(store, store.open(), ChanceSource(1), library, live.show, live.say, now=clock.now())
        thread = threading.Thread(target=live.run, args=(loop,), daemon=True)
        thread.start()
        until(lambda: buttons)
        while len(times) < PRESSES:
            camera.show(unknown if len(times) % 2 else load_picture(files[len(times) // 2 % len(files)]))
            time.sleep(0.9)
            if not loop.state.menu:  # a change of board closes it
                buttons[0].down()
                until(lambda: loop.state.menu)
                buttons[0].up()
            buttons[0].down()
            time.sleep(0.05)
            released = time.perf_counter()
            buttons[0].up()
            until(lambda released=released: display.changed_at > released or not loop.state.menu)  # type: ignore[misc]
            if display.changed_at > released:
                times.append(1000 * (display.changed_at - released))
        live.stop()
        thread.join()
    return times


def main(folder: Path) -> int:
    if not any(folder.glob("*.png")):
        teacher = multiprocessing.get_context("spawn").Process(target=teach_all, args=(folder,))
        teacher.start()
        teacher.join()
        if teacher.exitcode:
            return 1
    cv2.setNumThreads(1)
    limit_heap()  # as `play` does
    presses = time_presses(folder)
    median, worst = statistics.median(presses), max(presses)
    print(f"a press: median {median:.1f} ms, worst {worst:.1f} ms, at most {MOST_MS}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(f"peak {peak:.0f} MB, at most {MOST_MB}")
    ratios = time_finding(folder)
    median, worst = statistics.median(ratios), max(ratios)
    print(f"from cold: median {median:.1f} x, worst {worst:.1f} x, at most {MOST_TIMES}")
    return int(max(ratios) > MOST_TIMES or max(presses) > MOST_MS or peak > MOST_MB)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
