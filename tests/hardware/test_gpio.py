"""PushButton as on a Pi 5: real gpiozero, rpi-lgpio and lgpio, over fake kernel calls."""

import os
import sys
from pathlib import Path
from queue import Queue

import pytest

from boardside.hardware import gpio
from boardside.hardware.button import PushButton
from boardside.hardware.errors import DeviceError
from tests.support.fake_gpio import ALERT, PULL_UP, FakeGpio
from tests.support.isolated import isolated

with_lgpio = isolated("lgpio", "_lgpio", "RPi")


def tap(board, edges):
    heard = []
    for level in (0, 1):
        board.set_level(17, level)
        heard.append(edges.get(timeout=10))
    return heard


def factory_of(button):
    return type(button._button.pin_factory).__name__


@pytest.mark.parametrize("chip", [0, 4, 15])
@pytest.mark.parametrize("factory", ["RPiGPIOFactory", "LGPIOFactory"])
@with_lgpio
def test_finds_the_header_on_any_chip_and_survives_a_raising_callback(factory, chip):
    board, edges = FakeGpio(header=chip), Queue()
    if factory == "LGPIOFactory":
        sys.modules["RPi"] = None

    def on_edge(down):
        edges.put(down)
        raise RuntimeError("bug in the game")

    button = PushButton(on_edge)
    assert factory_of(button) == factory
    assert board.modes == {(chip, 17): ALERT | PULL_UP}
    assert board.debounce_us == {(chip, 17): 20_000}
    assert tap(board, edges) + tap(board, edges) == [True, False, True, False]
    button.close()
    assert (board.handles, board.modes) == ({}, {})


@with_lgpio
def test_falls_back_when_edge_detection_fails():
    """The original RPi.GPIO opens well on a new kernel, and fails only at this step."""
    board, edges = FakeGpio(), Queue()
    board.alerts_to_refuse = 1
    button = PushButton(edges.put)
    assert factory_of(button) == "LGPIOFactory"
    assert tap(board, edges) == [True, False]
    assert list(board.handles.values()) == [board.header]


@with_lgpio
def test_each_refusal_names_its_cure_and_leaves_the_pin_usable():
    board, edges = FakeGpio(), Queue()

    board.permitted = False
    with pytest.raises(DeviceError, match=r"^No permission for the button's GPIO pin: join the group gpio$"):
        PushButton(edges.put)
    board.permitted = True

    board.busy.add(17)
    with pytest.raises(DeviceError, match=r"^Button pin GPIO17 is busy") as kept:
        PushButton(edges.put)
    board.busy.clear()
    assert (kept.value.device, board.handles) == ("button", {})

    PushButton(edges.put).close()
    PushButton(edges.put)
    with pytest.raises(DeviceError, match=r"^Button pin GPIO17 is busy"):
        PushButton(print)
    assert tap(board, edges) == [True, False]


@pytest.mark.parametrize("directory", ["writable", "deleted", "overridden"])
@with_lgpio
def test_a_machine_without_a_header_is_refused_and_its_directory_untouched(directory):
    """Nothing can be made in a deleted directory, even by root, so it stands in for a read-only one."""
    top = Path.cwd()
    gpio.DEV = top
    sys.modules["RPi"] = None  # so that a real header, if there is one, is left alone
    (top / "game").mkdir()
    os.chdir("game")
    if directory == "deleted":
        (top / "game").rmdir()
    if directory == "overridden":
        os.environ["LG_WD"] = str(top)
    before = os.stat(".").st_ino, dict(os.environ), list(top.rglob("*"))

    with pytest.raises(DeviceError, match=r"^No GPIO header for the button: run this on a Raspberry Pi$"):
        PushButton(print)
    assert (os.stat(".").st_ino, dict(os.environ), list(top.rglob("*"))) == before
