"""A slow reader, a blurred picture, a glitch on the bus, and a parent with no terminal."""

import re
import threading
import urllib.error
import urllib.request
import zipfile
from contextlib import closing, contextmanager
from itertools import pairwise
from types import SimpleNamespace

import cv2
import pytest

from boardside.engine.referee.dialogue import Action, Item
from boardside.engine.referee.messages import ButtonDown, ButtonUp, Chose, Tick
from boardside.firmware import drivers
from boardside.firmware.config.preferences import Preferences
from boardside.firmware.config.settings import Settings
from boardside.firmware.games import kit_reader
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime import threads
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.runtime.devices import ManagedCamera, ManagedDisplay
from boardside.firmware.runtime.loop import Loop
from boardside.firmware.runtime.threads import LiveRunner
from boardside.firmware.sim.camera import Shot
from boardside.firmware.sim.mock_table import MockTable
from boardside.firmware.station import Station
from boardside.firmware.storage.saved_games import Store
from boardside.firmware.web import host, network
from boardside.hardware.button import MockButton
from boardside.hardware.camera import MockCamera
from boardside.hardware.clock import MockClock, MonotonicClock
from boardside.hardware.display import MockDisplay
from boardside.hardware.errors import DeviceError
from tests.firmware.runtime.test_real_libraries import until
from tests.support.notation import position
from tests.support.running import boardside
from tests.support.scenes import drawn, shot
from tests.support.serving import served


@contextmanager
def running(run, stop):
    thread = threading.Thread(target=run)
    thread.start()
    try:
        yield
    finally:
        stop()
        thread.join()


def test_a_slow_first_reading_is_a_start_and_no_fault_of_the_camera(tmp_path, monkeypatch):
    monkeypatch.setattr(threads, "SILENT_CAMERA_S", 0.2)
    reading, done, clock, screens = threading.Event(), threading.Event(), MonotonicClock(), set()

    def look(*given):
        reading.set()
        done.wait()
        return kit_reader().look(*given)

    managed_camera = ManagedCamera(lambda: MockCamera(shot(drawn(position()))), SimpleNamespace(look=look))
    live = LiveRunner(clock, managed_camera, ManagedDisplay(MockDisplay), MockButton, None)
    with closing(Store(tmp_path)) as store:
        loop = Loop(store, store.open(), ChanceSource(), Library(), live.show, live.say, now=clock.now())
        loop.watchers.append(lambda loop: reading.is_set() and screens.add(loop.screen.words))
        with running(lambda: live.run(loop), lambda: (done.set(), live.stop())):
            until(reading.is_set)
            began = loop.state.now
            until(lambda: loop.state.now - began > 1)
            assert screens == {"Starting..."}
            done.set()
            until(lambda: "Press to start" in loop.screen.words)


def test_pictures_that_stay_blurred_have_the_lens_focused_again_but_not_over_and_over():
    sharp, clock, focused = shot(drawn(position())), MockClock(), []
    camera = MockCamera(sharp)
    camera.refocus = lambda: focused.append(round(clock.now()))
    managed_camera = ManagedCamera(lambda: camera, kit_reader())
    for picture, seconds in ((sharp, 6), (cv2.GaussianBlur(sharp, (0, 0), 6), 24)):
        camera.show(picture)
        for _ in range(seconds // 2):
            clock.advance(2)
            managed_camera.look(clock.now)
    assert len(focused) == 1
    assert focused[0] > 6 + 5


def test_a_camera_that_is_slow_to_be_missed_is_not_looked_for_all_the_time():
    clock, tries = MockClock(), []

    def open_camera():
        tries.append(clock.now())
        clock.advance(2)
        raise DeviceError("camera", "No Pi camera found")

    managed_camera = ManagedCamera(open_camera, None)
    while len(tries) < 3:
        managed_camera.look(clock.now)
        clock.advance(0.5)
    assert [later - earlier for earlier, later in pairwise(tries)] == [8, 8]


@pytest.mark.parametrize(("tries", "named"), [(1, False), (2, True)])
def test_the_screen_is_called_lost_only_if_it_fails_twice_running(tmp_path, tries, named):
    display, clock, said = MockDisplay(), MockClock(), []
    live = LiveRunner(
        clock, ManagedCamera(None, None), panel := ManagedDisplay(lambda: display), MockButton, None
    )
    live.say = said.append
    with closing(Store(tmp_path)) as store:
        loop = Loop(store, store.open(), ChanceSource(), Library(), live.show, lambda utterance: None)
        display.unplug()
        for second in range(tries):
            panel.show(loop.screen.image, 2.0 * second)
            live._report_faults(loop)
    assert bool(said) == named


def test_aiming_is_offered_when_the_board_stays_cut_off_and_ends_at_a_press(tmp_path):
    with closing(MockTable(tmp_path)) as table:
        table._rig.shot = Shot(shift_mm=(0, 110))
        assert "aim" not in table.set_up("migration").words
        assert table.wait(10).words == "I can't see the board well Press to aim"
        assert table.press().words in ("Left", "Right", "Forward", "Back")
        table._rig.shot = Shot()
        assert table.set_up("migration").words == "Good! Press when done"
        assert table.press().words.endswith("Press to start")
        assert table.choose("aim").words == "Good! Press when done"


def test_the_button_alone_opens_the_page_to_phones_and_shuts_it_again(tmp_path, monkeypatch):
    at_home = []
    monkeypatch.setattr(network, "home_address", lambda: "192.168.1.20")
    monkeypatch.setattr(host, "listen", lambda port, home: at_home.append(home) or network.listen(port))
    settings = Settings(camera="mock", oled_driver="mock", button="mock")

    def pick(station, *words):
        """Holds are told to the loop with their times, so that nobody waits."""
        loop = station.loop
        for wanted in ("", "Sound, phones", *words):
            while wanted not in loop.screen.words:
                for edge in (ButtonDown(), ButtonUp()):
                    loop.handle(edge, loop.state.now + 0.1)
            loop.handle(ButtonDown(), loop.state.now + 0.1)
            loop.handle(ButtonUp(), loop.state.now + 2.1)

    def front_door(station):
        try:
            with urllib.request.urlopen(station.address, timeout=30) as answer:
                return answer.read().decode()
        except urllib.error.HTTPError as refusal:
            return refusal.read().decode()

    def settled(station, is_open):
        station.loop.handle(Tick(), station.loop.state.now)
        page = station._host.serving
        return page is not None and bool(page.pairing) == is_open

    with closing(Store(tmp_path)) as store:
        preferences = Preferences(tmp_path, settings)
        station = Station(
            store, (), ChanceSource(), preferences, Library(), network.listen(0), page_later=True
        )
        station.loop.busy = ""
        with closing(station._host):
            until(lambda: settled(station, False))
            station.loop.handle(Chose(Item(Action.OPEN_PAGE, True)), station.loop.state.now)
            assert (at_home, "The code on the screen" in front_door(station)) == ([], False)
            pick(station, "Connect a phone", "Yes, open the page")
            until(lambda: settled(station, True) and "192.168" in station.loop.screen.words)
            assert (at_home, "The code on the screen" in front_door(station)) == ([True], True)
            assert Preferences(tmp_path, settings).settings.page == "home"
            station.loop.handle(ButtonDown(), station.loop.state.now)
            station.loop.handle(ButtonUp(), station.loop.state.now)
            pick(station, "Shut phones out", "Yes, shut")
            until(lambda: settled(station, False))
            assert (at_home, Preferences(tmp_path, settings).settings.page) == ([True, False], "local")


def test_the_device_starts_with_a_saved_game_to_offer(tmp_path):
    with closing(MockTable(tmp_path)) as table:
        table.set_up("migration").press()
    with served(tmp_path) as station:
        until(lambda: station.loop.screen.words.startswith("Saved game"))
        assert station.loop.state.awaits == "press"


@pytest.mark.parametrize("picture", [False, True])
def test_a_report_has_what_a_bug_needs_and_a_picture_only_if_asked(tmp_path, monkeypatch, picture):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(drivers, "photograph", lambda *given: shot(drawn(position())))
    (tmp_path / "pi.toml").write_text("mains_hz = 60")
    flags = [
        "--camera",
        "mock",
        "--settings",
        tmp_path / "pi.toml",
        "--only",
        "settings",
        *["--picture"] * picture,
    ]
    assert boardside("doctor", "--report", tmp_path / "report.zip", *flags).code == 0
    with zipfile.ZipFile(tmp_path / "report.zip") as report:
        files = {name: report.read(name) for name in report.namelist()}
    assert ("picture.jpg" in files, files["boardside.toml"]) == (picture, b"mains_hz = 60")
    assert b"mains_hz = 60" in files["doctor.txt"]
    assert b"\nnumpy " in files["versions.txt"]
    assert re.search(rb"reading 5: [\d.]+ s.*, ok", files["timings.txt"])
    assert b"log cannot be read" in files["log.txt"]


def test_a_report_that_cannot_be_written_is_refused_before_the_checks(tmp_path):
    assert boardside("doctor", "--report", tmp_path / "no" / "report.zip").failed_with("cannot be written")
