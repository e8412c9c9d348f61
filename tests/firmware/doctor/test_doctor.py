"""`boardside doctor` on a made-up Pi: real luma and gpiozero, device files in a folder, a simulated table."""

import os
import pwd
import re
import shutil
import signal
import sys
import tomllib
from contextlib import closing
from dataclasses import replace
from functools import partial
from importlib import metadata
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from gpiozero.pins.mock import MockFactory

from boardside.firmware import cli, drivers
from boardside.firmware.config import settings
from boardside.firmware.doctor import bench, libraries, screens, system
from boardside.firmware.games import all_games, game_named, kit_reader
from boardside.firmware.screens import aim as aiming
from boardside.firmware.sim.camera import Shot, photograph
from boardside.firmware.sim.rig import table_for
from boardside.firmware.voice.sounds import sound
from boardside.hardware import pi_camera
from boardside.hardware.button import PushButton
from boardside.hardware.camera import MockCamera
from boardside.hardware.display import DRIVERS, Oled
from tests.support.fake_alsa import HDMI, JACK, USB, attach
from tests.support.fake_bus import FakeBus
from tests.support.fake_ribbon import Ribbon
from tests.support.isolated import require
from tests.support.paths import ROOT
from tests.support.running import boardside
from tests.support.scenes import drawn, shot


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """All is well with it. `finger` answers the doctor's question."""
    it = SimpleNamespace(bus=FakeBus().install(monkeypatch), pins=MockFactory(), root=tmp_path, finger="tap")
    it.camera = MockCamera(shot(drawn()))

    def write(name, content=b"", mode=0o644):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
        (tmp_path / name).chmod(mode)

    def program(name, body):
        write(f"bin/{name}", f"#!/bin/sh\n{body}\n".encode(), 0o755)

    def open_button(on_edge, pin):
        button = PushButton(on_edge, pin, it.pins)
        if it.finger == "stuck":
            button._edges.closed = True
        if it.finger:
            it.pins.pin(pin).drive_low()
        if it.finger == "tap":
            it.pins.pin(pin).drive_high()
        return button

    it.write, it.program = write, program
    for node in ("i2c-1", "gpiochip0", "video0", "snd/pcmC0D0p"):
        write(f"dev/{node}", mode=0o660)
    write("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (400_000).to_bytes(4))
    write("boardside.toml", b'camera = "usb"\nspeaker = "default"\n')
    program("aplay", "exit 0")
    write("spoken.wav", sound("good"))
    program(
        "espeak-ng",
        f"{shutil.which('cat')} - > '{tmp_path}/text'; {shutil.which('cat')} '{tmp_path}/spoken.wav'",
    )
    program("systemctl", "echo inactive")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(settings, "MACHINE_FILE", tmp_path / "boardside.toml")
    attach(monkeypatch, tmp_path, JACK)
    monkeypatch.setattr(system, "ROOT", tmp_path)
    monkeypatch.setattr(system, "_service_user", lambda: None)
    monkeypatch.setattr(libraries, "BUTTON", libraries.BUTTON[:1])  # lgpio starts a thread for good
    monkeypatch.setattr(drivers, "PushButton", open_button)
    monkeypatch.setattr(drivers, "UsbCamera", lambda device, mains_hz: it.camera)
    monkeypatch.setattr(bench, "HOLD_S", 0.01)
    monkeypatch.setattr(bench, "LOOK_EVERY_S", 0.01)
    return it


doctor = partial(boardside, "doctor", "--wait", "0.01")


def test_a_sound_pi_passes_every_check_and_is_left_dark(pi):
    result = doctor()
    assert (result.code, result.err) == (0, "")
    assert re.findall(r"^(\w+) {2,}(\w+)", result.out, re.M) == [("ok", name) for name in cli.CHECKS]
    assert (pi.bus.lit, pi.bus.open_handles, pi.camera.closed) == (False, 0, True)


@pytest.mark.parametrize(
    ("harm", "check", "fix"),
    [
        (lambda pi: pi.write("boardside.toml", b"camera = 'usb'\nmains = 60"), "settings", "mean mains_hz?"),
        (lambda pi: (pi.root / "dev/i2c-1").unlink(), "i2c", "sudo make install"),
        (lambda pi: pi.bus.unplug(), "oled", "check SDA and SCL"),
        (lambda pi: setattr(pi, "finger", "hold"), "oled", 'oled_driver = "sh1106"'),
        (lambda pi: setattr(pi, "finger", None), "button", "between GPIO17 and ground"),
        (lambda pi: setattr(pi, "finger", "stuck"), "button", "two diagonal"),
        (lambda pi: pi.camera.unplug(), "camera, view", "plug it back in"),
        (lambda pi: pi.camera.show(shot(drawn(), exposure=0.1)), "view", "switch on a light"),
        (lambda pi: pi.camera.show(shot(None)), "view", "put the board under the camera"),
        (lambda pi: pi.program("aplay", "exit 1"), "speaker", "aplay -L"),
        (lambda pi: (pi.root / "bin/aplay").unlink(), "speaker", "install alsa-utils"),
        (lambda pi: (pi.root / "bin/espeak-ng").unlink(), "speaker", "apt install espeak-ng"),
        (
            lambda pi: pi.write("boardside.toml", b'camera = "usb"\nspeaker = "default"\nvoice = "piper"\n'),
            "speaker",
            "piper",
        ),
    ],
)
def test_each_fault_comes_with_its_fix_and_fails_the_command(pi, harm, check, fix):
    harm(pi)
    result = doctor()
    assert (result.code, result.err) == (1, f"boardside: faults found in: {check}\n")
    assert fix in re.search(r"^FAULT .*\n +fix: (.*)", result.out, re.M)[1]


def test_the_doctor_speaks_the_familys_language_and_prints_english(pi):
    pi.write("boardside.toml", b'camera = "usb"\nspeaker = "default"\nlanguage = "es"\n')
    pi.camera.show(shot(drawn(), exposure=0.1))
    result = doctor()
    assert (pi.root / "text").read_text().startswith("¡Hola!")
    assert "switch on a light" in result.out


def test_the_second_button_is_checked_and_one_that_is_busy_spares_the_first(pi):
    pi.write("boardside.toml", b"oops_pin = 27")
    assert "no push of Oops came" in doctor("--only", "button").out
    with closing(PushButton(print, 27, pi.pins)):
        out = doctor("--only", "button").out
    assert ("a press arrived on GPIO17" in out, "GPIO27 is busy" in out) == (True, True)


def test_a_slow_bus_is_noted_but_is_no_fault(pi):
    pi.write("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (100_000).to_bytes(4))
    result = doctor("--only", "i2c")
    assert result.code == 0
    assert re.search(r"100 kHz.*\n.*i2c_arm_baudrate=400000", result.out)


def test_under_sudo_the_permissions_are_those_of_the_service(pi, monkeypatch):
    node = (pi.root / "dev/i2c-1").stat()
    user, groups = SimpleNamespace(pw_name="boardside", pw_uid=node.st_uid + 1, pw_gid=node.st_gid + 1), []
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(os, "getgrouplist", lambda name, group: groups)
    monkeypatch.setattr(system, "_service_user", lambda: user)
    outside = doctor("--only", "permissions")
    assert outside.failed_with("permissions")
    assert "boardside may not use /dev/i2c-1" in outside.out
    assert '"switch off" cannot shut the Pi down' in outside.out
    groups.append(node.st_gid)
    pi.write(system.POWER_RULE)
    assert doctor("--only", "permissions").code == 0


@pytest.mark.parametrize(
    ("name", "version", "words"),
    [("gpiozero", "2.0.1.post2", "is older than 2.0.1.post3"), ("pillow", "14.0.0", "is too new")],
)
def test_a_library_of_the_wrong_version(pi, monkeypatch, name, version, words):
    real = metadata.version
    monkeypatch.setattr(metadata, "version", lambda asked: version if asked == name else real(asked))
    result = doctor("--only", "libraries")
    assert result.failed_with("libraries")
    assert f"{name} {version} {words}" in result.out


def test_picamera2_over_the_wrong_numpy(pi, monkeypatch):
    pi.write("site/picamera2.py", b"raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(pi.root / "site")
    monkeypatch.delitem(sys.modules, "picamera2", raising=False)
    assert "fix: pip has put its own NumPy over apt's" in doctor("--only", "libraries", "--camera", "pi").out


@pytest.mark.parametrize(
    ("call", "limit", "check", "words"),
    [
        ("import", "LOAD_TIMEOUT_S", "libraries", "takes too long to load"),
        ("start", "OPEN_TIMEOUT_S", "camera", "sends no pictures"),
    ],
)
def test_a_hang_in_libcamera_is_a_fault_and_not_a_hung_doctor(pi, monkeypatch, call, limit, check, words):
    require("picamera2")
    ribbon = Ribbon(pi.root / "ribbon", wedged_in=call)
    monkeypatch.syspath_prepend(ribbon.folder)
    monkeypatch.setattr(pi_camera, limit, 0.3)
    result = doctor("--only", check, "--camera", "pi")
    assert not ribbon.outwaited
    assert result.failed_with(check)
    assert words in result.out
    assert "picamera2" not in sys.modules


@pytest.mark.parametrize(
    ("speaker", "cards", "routed", "verdict", "words"),
    [
        (
            "default",
            [JACK, USB],
            0,
            "FAULT",
            'card 0, bcm2835 Headphones\n.*USB Audio Device, set speaker = "auto"',
        ),
        ("default", [HDMI, USB], 0, "FAULT", "card 0, vc4-hdmi-0"),
        ("default", [HDMI, USB], 1, "ok", "card 1, USB Audio Device"),
        ("default", [HDMI, USB], None, "note", 'set speaker = "auto"'),
        ("default", [JACK, HDMI], 0, "ok", "card 0, bcm2835 Headphones"),
        ("plughw:CARD=Headphones", [JACK, USB], 0, "ok", "card 0, bcm2835 Headphones"),
        ("auto", [JACK, HDMI, USB], 2, "ok", "card 2, USB Audio Device.*alsamixer -c 2"),
        ("auto", [JACK, HDMI], None, "skip", 'no speaker.*\n.*"plughw:CARD=Headphones,DEV=0"$'),
        ("", [JACK, USB], None, "skip", 'sound is off.*\n.*set speaker = "auto"'),
    ],
)
def test_the_doctor_says_which_card_the_sound_goes_to(
    pi, monkeypatch, speaker, cards, routed, verdict, words
):
    attach(monkeypatch, pi.root, *cards)
    pi.write("boardside.toml", f'speaker = "{speaker}"'.encode())
    if routed is not None:
        pi.program("aplay", f"echo \"Slave: Hardware PCM card {routed} 'name' device 0 subdevice 0\" >&2")
    result = doctor("--only", "speaker")
    assert (result.out.split()[0], result.code) == (verdict, int(verdict == "FAULT"))
    assert re.search(words, result.out)


def test_the_least_versions_are_those_of_the_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    known = libraries.ALWAYS + libraries.CAMERA + libraries.OLED + libraries.BUTTON
    checked = {f"{each.name}>={each.least}" for each in known}
    checked |= {f"{each.name}<{each.below}" for each in known if each.below}
    assert checked == {*project["dependencies"], *extras["pi"], *extras["pi-system"]}


def test_a_running_service_is_paused_by_root_alone_and_always_resumed(pi, monkeypatch):
    pi.program("systemctl", f'echo "$@" >> "{pi.root}/asked"; echo active')
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    assert doctor().failed_with("run this with sudo")
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(pi.camera, "capture", lambda: signal.raise_signal(signal.SIGHUP))
    assert doctor("--only", "camera").failed_with("interrupted")
    asked = (pi.root / "asked").read_text().replace(" boardside.service", "").splitlines()
    assert asked == ["is-active", "is-active", "stop", "--no-block start"]


@pytest.mark.parametrize("chip", DRIVERS)
@pytest.mark.parametrize("driver", DRIVERS)
def test_the_pattern_has_four_whole_sides_only_under_the_right_driver(monkeypatch, chip, driver):
    bus, oled, pattern = FakeBus(chip).install(monkeypatch), Oled(driver), screens.draw_pattern(driver)
    oled.show(pattern.image)
    glass = np.array(bus.picture())
    oled.close()
    assert (glass[[0, -1]].all() and glass[:, [0, -1]].all()) == (chip == driver)
    assert not pattern.overflowed


def aimed(picture):
    return aiming.assess_aim(kit_reader().look(picture), picture.shape[1::-1], game_named("migration"))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "Good!"),
        ({"height_mm": 370}, "Higher"),
        ({"height_mm": 900}, "Lower"),
        ({"turn": 0, "height_mm": 450}, "Turn camera"),
        ({"turn": 0, "height_mm": 500, "shift_mm": (-200, 0), "size": (1400, 1700)}, "Left"),
        ({"exposure": 0.1}, "Too dark"),
        ({"blur_px": 5}, "Blurry. Focus the camera"),
    ],
)
def test_the_oled_says_what_to_do_with_the_camera(changes, words):
    screen = aiming.draw_aim(aimed(shot(drawn(), **changes)))
    assert (screen.words, screen.overflowed) == (words, False)


def test_the_outline_on_the_oled_follows_the_board():
    def middle(across):
        image = aiming.draw_aim(aimed(shot(drawn(), turn=0, height_mm=700, shift_mm=(across, 0)))).image
        solid = cv2.erode(np.array(image, np.uint8)[:, : aiming.VIEW], np.ones((3, 3), np.uint8))
        return np.nonzero(solid)[1].mean()

    assert middle(-150) + 5 < middle(0) < middle(150) - 5


@pytest.mark.parametrize("game", ["migration", "souvenirs", "draughts", "goose"])
@pytest.mark.parametrize(
    ("turn", "shift"), [(3, (170, 0)), (93, (120, -90)), (183, (0, -90)), (268, (-130, 90))]
)
def test_following_the_advice_ends_with_the_board_in_view(game, turn, shift):
    table = table_for(game_named(game))
    board, place = table.draw(table.arrange(all_games()[game].demo_set_up)), Shot(turn=turn, shift_mm=shift)
    ways = {aiming.LEFT: (-1, 0), aiming.RIGHT: (1, 0), aiming.FORWARD: (0, -1), aiming.BACK: (0, 1)}
    for _ in range(12):
        advice = aimed(photograph(board, place)).advice
        if advice in ways:  # the camera moves one way over the board, so the board moves the other way
            step = complex(*ways[advice]) * np.exp(1j * np.radians(place.turn)) * 40
            place = replace(place, shift_mm=(place.shift_mm[0] - step.real, place.shift_mm[1] - step.imag))
        elif advice is aiming.TURN:
            place = replace(place, turn=place.turn + 90)
        elif advice is aiming.HIGHER:
            place = replace(place, height_mm=place.height_mm + 50)
        else:
            break
    assert advice is aiming.GOOD


def test_aiming_goes_on_until_a_press(pi, monkeypatch):
    pi.finger, glass = None, []
    frames = [shot(drawn(), height_mm=370)] * 2 + [shot(drawn())] * 2

    def capture():
        glass.append(pi.bus.picture().tobytes())
        if len(glass) == len(frames):
            pi.pins.pin(17).drive_low()
        return frames[len(glass) - 1]

    monkeypatch.setattr(pi.camera, "capture", capture)
    result = doctor("--aim")
    assert result.code == 0
    assert [line.split()[0] for line in result.out.splitlines()[1:]] == ["Higher", "Good!", "ok"]
    assert glass[1:] == [aiming.draw_aim(aimed(frame)).image.tobytes() for frame in frames[:-1]]


@pytest.mark.parametrize(("film", "is_hidden"), [("/home/ann/game.mp4", True), ("/srv/game.mp4", False)])
def test_a_film_that_the_sandbox_hides_from_the_service_is_noted(pi, monkeypatch, film, is_hidden):
    monkeypatch.setattr(system, "_service_user", lambda: pwd.getpwuid(os.getuid()))
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert ("cannot see" in doctor("--only", "permissions", "--camera", film).out) == is_hidden
