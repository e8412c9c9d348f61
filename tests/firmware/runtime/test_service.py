"""`boardside play` as a service: systemd's socket, missing devices, dozing, and switching off."""

import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from boardside.firmware.games import kit_reader
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime import idle
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.runtime.devices import NO_SOUND, ManagedCamera, ManagedDisplay
from boardside.firmware.runtime.loop import Loop
from boardside.firmware.runtime.systemd import Notifier
from boardside.firmware.runtime.threads import NO_BUTTON, NO_SCREEN, LiveRunner
from boardside.firmware.storage.saved_games import Store
from boardside.hardware.button import MockButton
from boardside.hardware.camera import MockCamera
from boardside.hardware.clock import MockClock
from boardside.hardware.display import Oled
from boardside.hardware.errors import DeviceError
from tests.firmware.runtime.test_real_libraries import until
from tests.support.fake_bus import FakeBus
from tests.support.notation import position
from tests.support.paths import ROOT
from tests.support.running import process
from tests.support.scenes import drawn, shot

MOCKS = ["--camera", "mock", "--display", "mock", "--port", "0"]


@pytest.fixture
def systemd(monkeypatch):
    """Listens where NOTIFY_SOCKET says."""
    name = f"boardside-test-{os.urandom(8).hex()}"
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
    monkeypatch.setenv("WATCHDOG_USEC", "400000")
    monkeypatch.delenv("WATCHDOG_PID", raising=False)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0{name}")
        listener.settimeout(60)
        yield listener


def waiting(listener):
    listener.setblocking(False)
    heard = []
    try:
        while True:
            heard.append(listener.recv(4096).decode())
    except BlockingIOError:
        return heard


def test_ready_is_said_once_a_status_on_change_and_the_watchdog_fed_in_time(systemd):
    notifier = Notifier(os.environ)
    for now, status in [(0, "a"), (0.05, "a"), (0.06, "b\nREADY=1"), (0.11, "b\nREADY=1")]:
        notifier.alive(status, now)
    assert waiting(systemd) == ["READY=1\nSTATUS=a\nWATCHDOG=1", "STATUS=b READY=1", "WATCHDOG=1"]


def test_another_process_s_watchdog_is_not_fed(systemd):
    Notifier({**os.environ, "WATCHDOG_PID": str(os.getpid() + 1)}).alive("a", 0)
    assert waiting(systemd) == ["READY=1\nSTATUS=a"]


def test_ready_is_not_lost_while_the_socket_is_away(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    notifier = Notifier({"NOTIFY_SOCKET": "notify"})
    notifier.alive("a", 0)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("notify")
        notifier.alive("a", 1)
        assert waiting(listener) == ["READY=1\nSTATUS=a"]


def test_the_command_is_ready_despite_a_broken_file_and_a_missing_camera(tmp_path, systemd):
    (tmp_path / "pi.toml").write_text(f"camera = 'usb'\n][\nusb_device = '{tmp_path}/absent'")
    with process(
        "play", "--settings", tmp_path / "pi.toml", "--display", "mock", "--button", "mock", "--port", 0
    ) as child:
        try:
            heard = systemd.recv(4096)
            assert heard.startswith(b"READY=1\n")
            while heard.count(b"WATCHDOG=1") < 3 or b"STATUS=No USB camera" not in heard:
                heard += systemd.recv(4096)
        finally:
            child.send_signal(signal.SIGTERM)
        assert child.wait(60) == 0
        assert b"line 2: cannot read ']['" in child.stderr.readline()


@contextmanager
def device(folder, monkeypatch, missing=(), complaints=()):
    """The threaded loop on a clock that the test moves. Take a name out of `missing` to plug it in."""
    clock, bus = MockClock(), FakeBus().install(monkeypatch)
    it = SimpleNamespace(clock=clock, bus=bus, missing=set(missing), said=[], button=None, pauses=[])
    it.camera = MockCamera(shot(drawn(position())))

    def opener(name, make):
        def open_device(*given):
            if name in it.missing:
                raise DeviceError(name, f"No {name}: plug it in")
            setattr(it, name, make(*given))
            return getattr(it, name)

        return open_device

    managed_camera, panel = (
        ManagedCamera(opener("camera", lambda: it.camera), kit_reader()),
        ManagedDisplay(opener("oled", Oled)),
    )
    it.speech = SimpleNamespace(say=it.said.append, fault=None, close=lambda: None)
    it.live = LiveRunner(
        clock,
        managed_camera,
        panel,
        opener("button", MockButton),
        it.speech,
        Notifier(os.environ),
        complaints,
    )
    wait = it.live._wake_camera.wait
    monkeypatch.setattr(it.live._wake_camera, "wait", lambda pause: it.pauses.append(pause) or wait(0.02))

    def skip(seconds):
        clock.advance(seconds)
        until(lambda: it.loop.state.now == clock.now())

    it.skip, it.after = skip, lambda condition: until(lambda: condition() or skip(0.25))
    with closing(Store(folder)) as store:
        it.loop = Loop(store, store.open(), ChanceSource(1), Library(), it.live.show, it.live.say)
        thread = threading.Thread(target=it.live.run, args=(it.loop,))
        thread.start()
        try:
            yield it
        finally:
            it.live.stop()
            thread.join()


def tap(it):
    it.button.down()
    it.skip(0.1)
    it.button.up()


@pytest.mark.parametrize(
    ("name", "is_named"),
    [
        ("camera", lambda it: "No camera" in it.loop.screen.words),
        ("button", lambda it: it.loop.screen.words == NO_BUTTON),
        ("oled", lambda it: any(said.lines == (NO_SCREEN,) for said in it.said)),
    ],
)
def test_a_missing_device_is_named_and_picked_up_when_it_appears(
    tmp_path, monkeypatch, systemd, name, is_named
):
    heard = []

    def status():
        heard.extend(line for each in waiting(systemd) for line in each.split("\n") if "STATUS" in line)
        return heard[-1] if heard else None

    with device(tmp_path, monkeypatch, missing=[name]) as it:
        it.after(lambda: status() == f"STATUS=No {name}: plug it in" and is_named(it))
        it.missing.clear()
        it.after(lambda: status() == "STATUS=Running" and "Press to start" in it.loop.screen.words)
        tap(it)
        it.after(
            lambda: it.loop.state.playing and it.bus.picture().tobytes() == it.loop.screen.image.tobytes()
        )


def test_a_missing_speaker_is_named_on_the_screen(tmp_path, monkeypatch):
    with device(tmp_path, monkeypatch) as it:
        it.speech.fault = DeviceError("speaker", "No sound")
        until(lambda: it.loop.screen.words == NO_SOUND)
        it.after(lambda: "Press to start" in it.loop.screen.words)


def test_complaints_take_turns_with_the_game_until_a_press(tmp_path, monkeypatch):
    with device(tmp_path, monkeypatch, complaints=["One", "Two"]) as it:
        for words in ("One", "Press to start", "Two", "One", "Press to start"):
            it.after(lambda words=words: words in it.loop.screen.words)
        tap(it)
        for _ in range(12):
            it.skip(2)
            assert it.loop.screen.words not in ("One", "Two")
        assert [said.lines for said in it.said].count(("One.",)) == 1


def test_an_idle_device_dims_then_sleeps_and_a_press_only_wakes_it(tmp_path, monkeypatch):
    with device(tmp_path, monkeypatch) as it:

        def settles_at(*wanted):
            until(lambda: (it.bus.lit, it.bus.contrast, round(it.pauses[-1], 3), it.camera.resting) == wanted)

        it.after(lambda: "Press to start" in it.loop.screen.words)
        settles_at(True, 0xCF, 0.1, False)
        it.skip(idle.DIM_AFTER_S + 1)
        settles_at(True, 1, 0.5, False)
        it.skip(idle.SLEEP_AFTER_S)
        settles_at(False, 1, 1.0, True)
        tap(it)
        settles_at(True, 0xCF, 0.1, False)
        it.skip(3)
        assert "Press to start" in it.loop.screen.words
        assert not it.loop.state.playing


def test_a_hung_main_loop_stops_feeding_the_watchdog(tmp_path, monkeypatch, systemd):
    hung, freed = threading.Event(), threading.Event()
    with device(tmp_path, monkeypatch) as it:
        it.loop.listeners.append(lambda *_: hung.set() or freed.wait())
        try:
            hung.wait()
            waiting(systemd)
            it.clock.advance(10)
            frames = len(it.pauses)
            until(lambda: len(it.pauses) > frames + 5)  # the other threads go on
            assert waiting(systemd) == []
        finally:
            freed.set()
        until(lambda: any("WATCHDOG=1" in each for each in waiting(systemd)))


@pytest.mark.parametrize("allowed", [True, False])
def test_switch_off_asks_for_a_shutdown_and_waits_for_it(tmp_path, systemd, allowed):
    answer = "exit 0" if allowed else "echo Access denied >&2; exit 1"
    (tmp_path / "systemctl").write_text(f'#!/bin/sh\necho "$@" > "$STATE_DIRECTORY/asked"\n{answer}\n')
    (tmp_path / "systemctl").chmod(0o755)
    # With no other folder in PATH, the real systemctl cannot be reached.
    environment = os.environ | {
        "PATH": str(tmp_path),
        "PYTHONPATH": str(ROOT),
        "STATE_DIRECTORY": str(tmp_path),
    }
    command = [sys.executable, ROOT / "tests/install/switch_off.py", *MOCKS]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as child:
        try:
            until(lambda: any("STATUS=Switching off" in each for each in waiting(systemd)))
        finally:
            child.terminate()
        ending = child.wait(60), child.stderr.read()
    assert (tmp_path / "asked").read_text() == "--no-ask-password --no-wall poweroff\n"
    assert ending == (
        (0, "") if allowed else (1, "boardside: the Pi could not be switched off: Access denied\n")
    )
