"""The threaded loop of `boardside play`, on the real Pi libraries over fakes of what lies under them."""

import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import pytest
from gpiozero.pins.mock import MockFactory

import boardside.firmware.runtime.threads as live_module
from boardside.firmware import station
from boardside.firmware.commands import play
from boardside.firmware.games import kit_reader
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.runtime.devices import ManagedCamera, ManagedDisplay
from boardside.firmware.runtime.loop import Loop
from boardside.firmware.runtime.threads import LiveRunner
from boardside.firmware.storage.saved_games import Store
from boardside.hardware.button import MockButton, PushButton
from boardside.hardware.camera import MockCamera
from boardside.hardware.clock import MonotonicClock
from boardside.hardware.display import MockDisplay, Oled
from tests.support.fake_bus import FakeBus
from tests.support.fake_gpio import FakeGpio
from tests.support.fake_ribbon import Ribbon
from tests.support.isolated import isolated
from tests.support.notation import position
from tests.support.running import boardside, process, script
from tests.support.scenes import drawn, shot


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def fixed_chance():
    chance = ChanceSource()
    for name, values in {"first": ["red"], "blue": ["free"], "orange": ["free"], "dice": [3, 5]}.items():
        chance.give(name, values)
    return chance


@contextmanager
def playing(folder, camera, open_display, open_button):
    chance, clock = fixed_chance(), MonotonicClock()
    live = LiveRunner(
        clock, ManagedCamera(lambda: camera, kit_reader()), ManagedDisplay(open_display), open_button, None
    )
    with closing(Store(folder)) as store:
        loop = Loop(store, store.open(), chance, Library(), live.show, live.say, now=clock.now())
        thread = threading.Thread(target=live.run, args=(loop,))
        thread.start()
        try:
            yield loop
        finally:
            live.stop()
            thread.join()


@pytest.mark.parametrize("chip", ["ssd1306", "sh1106"])
def test_turns_through_the_real_button_and_oled_drivers(tmp_path, monkeypatch, chip):
    bus, pins = FakeBus(chip=chip).install(monkeypatch), MockFactory()
    camera = MockCamera(shot(drawn(position())))
    with playing(tmp_path, camera, partial(Oled, chip), partial(PushButton, pin_factory=pins)) as loop:

        def shows(words):
            until(
                lambda: loop.screen.words == words and bus.picture().tobytes() == loop.screen.image.tobytes()
            )

        def press():
            until(lambda: loop.state.now - loop.state.dialogue.button.acted_at > 1)
            pins.pin(17).drive_low()
            pins.pin(17).drive_high()

        shows("5 red 5 yellow Press to start")
        press()
        shows("Move ships and shark Blue Free Orange Free Shark g7")
        camera.show(shot(drawn(position("shark g7"))))
        shows("Red starts! Press to roll")
        press()
        shows("Red Move 3 steps")
        bus.unplug()
        camera.show(shot(drawn(position("RR b3, shark g7"))))
        until(lambda: loop.state.awaits == "press")
        bus.plug()
        shows("Yellow next Press to roll")
        press()
        shows("Yellow Move 5 steps")
    assert bus.picture().getbbox() is None


@pytest.mark.parametrize("chip", ["ssd1306", "sh1106"])
@isolated("picamera2", "lgpio", "_lgpio", "RPi", hung_after_s=240)
def test_turns_through_picamera2_rpi_lgpio_and_luma_at_once(chip):
    """The whole command, as on a Pi 5: from a settings file, past a loose ribbon or a hang, to SIGTERM."""
    ribbon, pins = Ribbon("ribbon", limits={}), FakeGpio(header=15)
    trouble = {"stalled": True} if chip == "ssd1306" else {"wedged_in": "queue_request"}
    bus = FakeBus(chip, address=0x3D).install(pytest.MonkeyPatch())
    sys.path.insert(0, str(ribbon.folder))
    Path("pi.toml").write_text(
        f'button_pin = 22\noops_pin = 27\noled_driver = "{chip}"\noled_rotation = 180\nmains_hz = 60'
    )
    loops = []
    play.ChanceSource = lambda seed: fixed_chance()
    station.Loop = lambda *given, **named: loops.append(Loop(*given, **named)) or loops[0]

    def lay(pieces):
        ribbon.show(shot(drawn(position(pieces))))

    def shows(words):
        until(lambda: loops and loops[0].screen.words == words)
        until(lambda: bus.picture().tobytes() == loops[0].screen.image.rotate(180).tobytes())

    def tap():
        until(lambda: loops[0].state.now - loops[0].state.dialogue.button.acted_at > 1)
        pins.set_level(22, 0)
        until(lambda: loops[0].state.dialogue.button.down_at is not None)
        pins.set_level(22, 1)

    def children():
        try:
            shows("5 red 5 yellow Press to start")
            tap()
            shows("Move ships and shark Blue Free Orange Free Shark g7")
            lay("shark g7")
            shows("Red starts! Press to roll")
            tap()
            shows("Red Move 3 steps")
            ribbon.set(**trouble)
            until(lambda: loops[0].state.problem == "camera")
            until(lambda: bus.picture().tobytes() == loops[0].screen.image.rotate(180).tobytes())
            assert not ribbon.outwaited
            lay("RR b3, shark g7")
            ribbon.set(stalled=False, wedged_in=None)
            shows("Yellow next Press to roll")
            tap()
            shows("Yellow Move 5 steps")
            pins.set_level(27, 0)
            shows("Take back Red's turn? Yes: Oops again No: press")
            pins.set_level(27, 1)
            pins.set_level(22, 0)
            until(lambda: loops[0].state.menu)
            pins.set_level(22, 1)
        finally:
            os.kill(os.getpid(), signal.SIGTERM)

    lay("")
    with ThreadPoolExecutor() as pool:
        played = pool.submit(children)
        result = boardside("play", "--settings", "pi.toml", "--state", "games", "--port", 0)
        played.result()

    assert result.code == 0
    assert "gpiozero.pins.lgpio" not in sys.modules  # so the pin was rpi-lgpio's
    assert (ribbon.told.mode, ribbon.told.applied["AeFlickerPeriod"]) == ([1640, 1232], 8333)
    assert (bus.lit, bus.open_handles, ribbon.told.acquired, pins.handles) == (False, 0, False, {})
    resumed = script([{"press": 0.1}], "--state", "games")
    assert (resumed.err, resumed.answers[0]["turn"], resumed.answers[0]["roll"]) == ("", "yellow", 5)


def test_a_hung_camera_is_named_and_the_button_still_works(tmp_path, monkeypatch):
    monkeypatch.setattr(live_module, "OPENING_CAMERA_S", 0.3)
    released, buttons = threading.Event(), []
    camera = MockCamera(shot(None))
    monkeypatch.setattr(camera, "capture", lambda: released.wait() and shot(None))

    def open_button(on_edge):
        buttons.append(MockButton(on_edge))
        return buttons[0]

    with playing(tmp_path, camera, MockDisplay, open_button) as loop:
        until(lambda: loop.state.problem == "camera")
        buttons[0].down()
        buttons[0].up()
        until(lambda: loop.screen.words == "Move ships and shark Blue Free Orange Free Shark b7")
        released.set()


def test_missing_devices_are_named_and_sigterm_ends_play_cleanly(tmp_path):
    missing = tmp_path / "no-such-webcam"
    arguments = ["--camera", "usb", "--usb-device", missing, "--display", "mock", "--pin", "2"]
    with process("play", "--state", tmp_path, "--port", 0, *arguments) as child:
        lines = sorted(child.stderr.readline().decode() for _ in range(2))
        child.send_signal(signal.SIGTERM)
        assert (child.wait(60), child.stderr.read()) == (0, b"")
    assert sum("camera" in line.lower() and str(missing) in line for line in lines) == 1
    assert sum("button" in line.lower() for line in lines) == 1


@pytest.mark.parametrize("attempt", range(2))
def test_sigterm_ends_play_that_was_held_up_for_longer_than_a_tick(tmp_path, attempt):
    """A signal that is handled after a wait's deadline makes `queue.SimpleQueue.get` wait for ever."""
    arguments = ["--camera", "usb", "--usb-device", tmp_path / "none", "--display", "mock", "--pin", "2"]
    with process("play", "--state", tmp_path, "--page", "off", *arguments) as child:
        try:
            assert all(child.stderr.readline() for _ in range(2))
            time.sleep(0.5 + attempt * live_module.TICK_S / 2)
            child.send_signal(signal.SIGSTOP)
            time.sleep(4 * live_module.TICK_S)
            child.send_signal(signal.SIGTERM)
            child.send_signal(signal.SIGCONT)
            assert child.wait(20) == 0
        finally:
            child.kill()
