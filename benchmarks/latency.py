"""From a press to the first picture on the OLED, on the threaded loop; and resuming a very long game."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import random
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from PIL import Image

from boardside.engine import events
from boardside.engine.chores import apply_chores
from boardside.engine.history import History
from boardside.engine.position import Position
from boardside.engine.referee.judging.stages import Stage
from boardside.firmware.games import game_named, kit_reader
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.runtime.devices import ManagedCamera, ManagedDisplay
from boardside.firmware.runtime.loop import Loop
from boardside.firmware.runtime.threads import LiveRunner
from boardside.firmware.sim.camera import Shot, photograph
from boardside.firmware.sim.rig import table_for
from boardside.firmware.storage.saved_games import Store
from boardside.hardware.button import MockButton
from boardside.hardware.camera import Frame, MockCamera
from boardside.hardware.clock import MonotonicClock
from boardside.hardware.display import MockDisplay

PRESSES = 40
MOST_MS, MOST_RESUME_S = 50, 1.0
PATIENCE_S = 30
USUAL_ROUNDS = 26
GAME = game_named("migration").rules


class HangingCamera(MockCamera):
    hung = False

    def capture(self) -> Frame:
        while self.hung:
            time.sleep(0.05)
        return super().capture()


class TimedDisplay(MockDisplay):
    changed_at = 0.0

    def show(self, image: Image.Image) -> None:
        if self.image is None or image.tobytes() != self.image.tobytes():
            self.changed_at = time.perf_counter()
        super().show(image)


def until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"nothing happened in {PATIENCE_S} s")
        time.sleep(0.002)


def press_times_ms(folder: Path, hang: bool) -> list[float]:
    clock, table, rng = MonotonicClock(), table_for(game_named(GAME.name)), random.Random(0)
    camera, display, buttons, times = (
        HangingCamera(photograph(None, Shot())),
        TimedDisplay(),
        [],
        list[float](),
    )

    def open_button(on_edge: Callable[[bool], None]) -> MockButton:
        buttons.append(MockButton(on_edge))
        return buttons[0]

    def lay(board: Position) -> None:
        camera.show(photograph(table.draw(table.arrange(GAME.dressed(board))), Shot()))
        until(
            lambda: loop.state.view.clear and loop.state.view.reading.pieces.without(*GAME.implied) == board
        )

    live = LiveRunner(
        clock, ManagedCamera(lambda: camera, kit_reader()), ManagedDisplay(lambda: display), open_button, None
    )
    with closing(Store(folder)) as store:
        loop = Loop(store, store.open(), ChanceSource(1), Library(), live.show, live.say, now=clock.now())
        thread = threading.Thread(target=live.run, args=(loop,), daemon=True)
        thread.start()
        lay(GAME.full_set_up)
        camera.hung = hang
        while len(times) < PRESSES:
            time.sleep(0.85)
            state = loop.state
            if state.ruling.stage is Stage.CHORES and not hang:
                lay(state.ruling.position)
            elif (
                state.ruling.stage is Stage.MOVE
                and not hang
                and state.history
                and state.history.match.boards()
            ):
                match = state.history.match
                board = min(match.boards(), key=lambda board: match.distance_left(board) + rng.random())
                lay(apply_chores(board, match.boards()[board].chores))
            time.sleep(0.05)
            buttons[0].down()
            released = time.perf_counter()
            buttons[0].up()
            time.sleep(0.06)  # less than one frame of the tumbling die
            # A press on a screen that is waiting for something changes nothing, and there is nothing to time.
            if loop.state.history != state.history:
                until(lambda released=released: display.changed_at > released)  # type: ignore[misc]
                times.append(1000 * (display.changed_at - released))
        camera.hung = False
        live.stop()
        thread.join()
    return times


def resume_seconds(folder: Path) -> tuple[int, float]:
    rng, started = random.Random(0), events.Started(GAME.name, GAME.full_set_up)
    history, journal = History.begin(GAME, started), list[events.Event]([started])
    while (match := history.match).round <= 10 * USUAL_ROUNDS:
        if match.chance:
            journal.append(events.Drew(match.chance.name, rng.choice(match.chance.options)))
        else:  # players who dawdle, so that nobody wins
            moves = rng.sample(match.moves(), len(match.moves()))[:20]
            journal.append(
                events.Moved(max(moves, key=lambda move: match.distance_left(move.finished)).finished)
            )
        history = history.after(journal[-1])
    with closing(Store(folder)) as store:
        store.record(GAME.name, journal, game_named(GAME.name))
    began = time.perf_counter()
    with closing(Store(folder)) as store:
        loop = Loop(store, store.open(), ChanceSource(), Library(), lambda image: None, lambda said: None)
    assert loop.state.history == history
    return len(journal), time.perf_counter() - began


def main() -> int:
    worst = 0.0
    for hang in (False, True):
        with tempfile.TemporaryDirectory() as folder:
            times = press_times_ms(Path(folder), hang)
        worst = max(worst, *times)
        camera = "hung" if hang else "working"
        print(
            f"camera {camera}: median {statistics.median(times):.1f} ms, worst {max(times):.1f} "
            f"ms of {len(times)}"
        )
    with tempfile.TemporaryDirectory() as folder:
        count, seconds = resume_seconds(Path(folder))
    print(f"resuming {10 * USUAL_ROUNDS} rounds of four players, {count} events: {seconds:.2f} s")
    return int(worst > MOST_MS or seconds > MOST_RESUME_S)


if __name__ == "__main__":
    sys.exit(main())
