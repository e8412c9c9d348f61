"""The real gpiozero Button over its own mock pins, and the mock button."""

import gc
import sys

import pytest
from gpiozero.pins.mock import MockFactory

from boardside.hardware.button import MockButton, PushButton
from boardside.hardware.errors import DeviceError


@pytest.fixture
def pins():
    factory = MockFactory()
    yield factory
    factory.reset()


def tap(pin):
    pin.drive_low()
    pin.drive_high()


def test_reports_both_edges_until_closed(pins):
    edges = []
    button = PushButton(edges.append, pin=27, pin_factory=pins)
    assert (pins.pin(27).pull, pins.pin(27).bounce) == ("up", 0.02)
    tap(pins.pin(27))
    tap(pins.pin(27))
    button.close()
    button.close()
    tap(pins.pin(27))
    assert edges == [True, False, True, False]


def test_a_button_held_since_before_the_start_is_not_a_press(pins):
    edges = []
    pin = pins.pin(17)
    pin.pull = "up"
    pin.drive_low()
    button = PushButton(edges.append, pin_factory=pins)
    pin.drive_high()
    tap(pin)
    button.close()
    assert edges == [True, False]


def test_a_raising_callback_is_logged_and_hears_the_next_edge(pins, caplog, faults):
    edges = []

    def on_edge(down):
        edges.append(down)
        raise RuntimeError("bug in the game")

    button = PushButton(on_edge, pin_factory=pins)
    tap(pins.pin(17))
    button.close()
    assert edges == [True, False]
    assert "bug in the game" in caplog.text
    faults.clear()


def test_works_though_the_caller_keeps_no_reference(pins):
    edges = []
    PushButton(edges.append, pin_factory=pins)
    gc.collect()
    tap(pins.pin(17))
    assert edges == [True, False]


def test_a_pin_is_busy_until_its_button_is_closed(pins):
    edges = []
    first = PushButton(print, pin_factory=pins)
    with pytest.raises(DeviceError, match=r"^Button pin GPIO17 is busy"):
        PushButton(edges.append, pin_factory=pins)
    first.close()
    second = PushButton(edges.append, pin_factory=pins)
    tap(pins.pin(17))
    second.close()
    assert edges == [True, False]


@pytest.mark.parametrize("pin", [2, 3, 28, -1])
def test_a_pin_that_is_absent_or_carries_i2c(pins, pin):
    with pytest.raises(DeviceError, match=f"^Button cannot use GPIO{pin}: ") as caught:
        PushButton(print, pin=pin, pin_factory=pins)
    assert caught.value.device == "button"


@pytest.mark.parametrize("library", ["gpiozero", "lgpio"])
def test_missing_library(monkeypatch, library):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(DeviceError, match=f"^Button library {library} does not load"):
        PushButton(print)


def test_mock_reports_changes_until_closed():
    edges = []
    button = MockButton(edges.append)
    for action in (button.up, button.down, button.down, button.up, button.close, button.down):
        action()
    assert edges == [True, False]
