"""The error type, the clocks, the mock camera, and what importing the package does."""

import pickle

import numpy as np
import pytest

from boardside.hardware.camera import MockCamera
from boardside.hardware.clock import MockClock, MonotonicClock
from boardside.hardware.errors import DeviceError, reported_as
from tests.support.isolated import run_python


def test_an_error_is_one_line_and_names_its_device():
    error = pickle.loads(pickle.dumps(DeviceError("oled", "No OLED:\n  check the wires")))
    assert (error.device, str(error)) == ("oled", "No OLED: check the wires")


@pytest.mark.parametrize(
    ("inner", "cause"), [(OSError("No memory.\nMore words"), "No memory"), (KeyError(), "KeyError")]
)
def test_a_library_error_is_reported_by_its_innermost_cause(inner, cause):
    with pytest.raises(DeviceError) as caught, reported_as("camera", "Camera failed", "restart"):
        raise RuntimeError("did not complete") from inner
    assert str(caught.value) == f"Camera failed ({cause}): restart"


def test_the_real_clock_is_the_monotonic_one(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 12.5)
    assert MonotonicClock().now() == 12.5


def test_the_mock_clock_goes_only_forwards():
    clock = MockClock()
    clock.advance(1.5)
    clock.advance(2)
    with pytest.raises(ValueError, match="cannot go back"):
        clock.advance(-1)
    assert clock.now() == 3.5


def test_the_mock_camera_returns_the_array_it_was_shown():
    first, second = np.zeros((2, 4, 6, 3), np.uint8)
    camera = MockCamera(first)
    assert camera.capture() is first
    camera.show(second)
    camera.unplug()
    with pytest.raises(DeviceError, match="unplugged"):
        camera.capture()
    camera.close()
    camera.plug()
    assert camera.capture() is second


@pytest.mark.parametrize(("shape", "dtype"), [((4, 6), np.uint8), ((4, 6, 4), np.uint8), ((4, 6, 3), float)])
def test_the_mock_camera_refuses_what_no_camera_gives(shape, dtype):
    with pytest.raises(ValueError, match="A frame is"):
        MockCamera(np.zeros(shape, dtype))


def test_imports_and_mocks_load_no_pi_library_and_start_nothing(tmp_path):
    script = """
import sys, threading
from boardside.hardware import button, camera, clock, display, pi_camera, usb_camera
button.MockButton(print), display.MockDisplay()
print(sorted({"cv2", "gpiozero", "lgpio", "luma", "picamera2", "RPi", "smbus2"} & set(sys.modules)))
print(threading.active_count())
"""
    assert run_python(["-c", script], tmp_path).split() == ["[]", "1"]
    assert list(tmp_path.iterdir()) == []
