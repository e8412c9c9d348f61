"""PiCamera over the real picamera2, over a fake libcamera."""

import gc
import os
import sys
import time
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest

from boardside.hardware import pi_camera
from boardside.hardware.errors import DeviceError
from boardside.hardware.pi_camera import PiCamera
from tests.support import fake_libcamera as libcamera
from tests.support.isolated import isolated

with_picamera2 = isolated("picamera2")
NO_PICTURES = r"^Camera sends no pictures: switch off and reseat the ribbon cable at both ends$"


def attach(modes=libcamera.MODULE_2, **features):
    sensor = libcamera.Camera(modes, **features)
    libcamera.install(sensor)
    pi_camera.DEV = Path.cwd()
    pi_camera.CAPTURE_TIMEOUT_S = pi_camera.CLOSE_TIMEOUT_S = 20  # a busy machine is not a loose cable
    return sensor


def colours(frame):
    """The first and last pixels, which differ if a row's padding has slipped in."""
    return {tuple(frame[0, 0]), tuple(frame[-1, -1])}


def lens_of(camera, sensor):
    for _ in range(pi_camera.BUFFERS + 1):  # controls ride on the requests that go back to the sensor
        camera.capture()
    return sensor.applied["AfMode"], sensor.applied["LensPosition"]


def lens_after_opening(sensor):
    with closing(PiCamera()) as camera:
        return lens_of(camera, sensor)


@with_picamera2
def test_module_2_gives_fresh_full_field_bgr_frames():
    sensor = attach(libcamera.MODULE_2)
    camera = PiCamera(mains_hz=60)
    camera.refocus()  # its lens is fixed
    first = camera.capture()
    assert sensor.mode == ("SRGGB10_CSI2P", (1640, 1232), (0, 0, 3280, 2464))
    assert (first.shape, first.dtype, first.flags.c_contiguous) == ((1232, 1640, 3), "uint8", True)

    for red in range(3 * pi_camera.BUFFERS):  # an unreleased request would starve the camera
        sensor.scene_rgb = (red, 20, 30)
        assert colours(camera.capture()) == {(30, 20, red)}
    assert colours(first) == {(50, 100, 200)}

    sensor.applied.pop("NoiseReductionMode")
    assert sensor.applied == {  # and nothing that locks exposure or white balance
        "AeFlickerMode": 1,
        "AeFlickerPeriod": 8333,
        "FrameDurationLimits": (33_333, 100_000),
    }
    assert sensor.main.buffer_count == 3

    camera.close()
    camera.close()
    assert not sensor.acquired
    with pytest.raises(DeviceError, match="closed"):
        camera.capture()


@with_picamera2
def test_a_resting_sensor_is_slowed_until_it_is_wanted():
    sensor, camera, limits = attach(), PiCamera(), []
    for resting in (True, False):
        camera.rest(resting)
        for _ in range(pi_camera.BUFFERS + 1):
            camera.capture()
        limits.append(sensor.applied["FrameDurationLimits"])
    assert limits == [(200_000, 200_000), (33_333, 100_000)]


@with_picamera2
def test_module_3_sees_the_full_field_and_focuses_once():
    sensor = attach(libcamera.MODULE_3, lens=True)
    assert lens_after_opening(sensor) == (libcamera.controls.AfModeEnum.Manual, sensor.sharp_at)
    assert sensor.mode == ("SRGGB10_CSI2P", (2304, 1296), (0, 0, 4608, 2592))
    assert sensor.main.size == libcamera.Size(2304, 1296)
    assert (sensor.scans, sensor.applied["AeFlickerPeriod"]) == (1, 10_000)


@with_picamera2
def test_a_focus_that_succeeded_is_trusted_whatever_its_number():
    sensor = attach(libcamera.SMALLEST, lens=True)
    for sensor.sharp_at in (0.3, 4.1, 9.3):
        assert lens_after_opening(sensor) == (libcamera.controls.AfModeEnum.Manual, sensor.sharp_at)


@pytest.mark.parametrize("ends", ["Failed", "Scanning"], ids=["fails", "hangs"])
@with_picamera2
def test_without_a_good_focus_the_lens_is_set_for_60_cm(ends):
    sensor = attach(libcamera.SMALLEST, lens=True)
    sensor.focus_ends = ends
    if ends == "Scanning":
        pi_camera.FOCUS_TIMEOUT_S = 0.1
    assert lens_after_opening(sensor) == (libcamera.controls.AfModeEnum.Manual, 1 / 0.6)


@with_picamera2
def test_frames_keep_coming_during_a_refocus_and_one_that_fails_keeps_the_last_focus():
    sensor, modes = attach(libcamera.SMALLEST, lens=True), libcamera.controls.AfModeEnum
    camera = PiCamera()
    lens_of(camera, sensor)

    def lens_after_scan(number):
        while (sensor.scans, sensor.applied["AfMode"]) != (number, modes.Manual):
            camera.capture()
        return sensor.applied["LensPosition"]

    sensor.sharp_at = 6.5
    camera.refocus()
    assert lens_after_scan(2) == 6.5
    sensor.focus_ends = "Failed"
    camera.refocus()
    assert lens_after_scan(3) == 6.5

    sensor.focus_ends = "Scanning"
    with mock.patch("boardside.hardware.autofocus.MOST_FRAMES", float("inf")):
        for _ in range(2):  # a scan is left to run
            camera.refocus()
            assert (lens_of(camera, sensor)[0], sensor.scans) == (modes.Auto, 4)
    with mock.patch("boardside.hardware.autofocus.MOST_FRAMES", 1):
        assert lens_after_scan(4) == 6.5


@with_picamera2
def test_focusing_does_not_count_against_the_limit_for_opening():
    sensor = attach(libcamera.SMALLEST, lens=True)
    pi_camera.OPEN_TIMEOUT_S, pi_camera.FOCUS_TIMEOUT_S = 1.5, 20
    expose = sensor._expose

    def slowly(request, began_ns):
        time.sleep(0.16 * (sensor.applied.get("AfMode") == libcamera.controls.AfModeEnum.Auto))
        expose(request, began_ns)

    sensor._expose = slowly
    assert lens_after_opening(sensor) == (libcamera.controls.AfModeEnum.Manual, sensor.sharp_at)


@with_picamera2
def test_opening_takes_no_more_camera_memory_than_running():
    attach(libcamera.MODULE_3)
    with closing(PiCamera()):
        assert libcamera.DmaHeap.peak == libcamera.DmaHeap.in_use() > 3 * 2304 * 1296 * 3


@with_picamera2
def test_a_shortage_of_camera_memory_is_named_and_passes():
    attach(libcamera.MODULE_3)
    libcamera.DmaHeap.capacity = 30e6
    with pytest.raises(DeviceError, match=r"^Not enough memory for the camera: stop other") as kept:
        PiCamera()
    assert (libcamera.DmaHeap.in_use(), kept.value.device) == (0, "camera")
    libcamera.DmaHeap.capacity = 40e6
    assert colours(PiCamera().capture()) == {(50, 100, 200)}


@with_picamera2
def test_passes_over_a_webcam_and_sets_no_control_that_the_camera_lacks():
    webcam = libcamera.Camera(libcamera.VGA_ONLY, id="/base/axi/usb@200000-1:1.0-046d:0825")
    sensor = attach(flicker=False)
    libcamera.MANAGER.cameras = [webcam]
    with pytest.raises(DeviceError, match=r"^No Pi camera found"):
        PiCamera()
    libcamera.MANAGER.cameras = [webcam, sensor]
    assert PiCamera().capture().shape == (1232, 1640, 3)
    assert (webcam.acquired, sensor.acquired) == (False, True)


@with_picamera2
def test_a_hung_capture_times_out_and_the_camera_recovers():
    sensor = attach()
    camera = PiCamera()

    def capture_while_stalled():
        sensor.stalled, pi_camera.CAPTURE_TIMEOUT_S = True, 0.1
        with pytest.raises(DeviceError, match=NO_PICTURES):
            camera.capture()
        pi_camera.CAPTURE_TIMEOUT_S = 20

    for _ in range(pi_camera.BUFFERS):  # each abandoned job would keep a buffer once frames came back
        capture_while_stalled()
    sensor.stalled = False
    assert colours(camera.capture()) == {(50, 100, 200)}

    capture_while_stalled()
    camera.close()
    assert not sensor.acquired
    sensor.stalled = False
    assert colours(PiCamera().capture()) == {(50, 100, 200)}


@pytest.mark.parametrize("call", ["start", "close", "exit"])
@with_picamera2
def test_a_wedged_driver_holds_up_neither_the_caller_nor_the_exit(call):
    """Only if it lets other threads run. The other kind is `PiCameraProcess`'s to survive."""
    sensor = attach()
    pi_camera.CLOSE_TIMEOUT_S = 0.1
    if call == "start":
        sensor.responsive.clear()
        pi_camera.OPEN_TIMEOUT_S = 0.2
        with pytest.raises(DeviceError, match=NO_PICTURES):
            PiCamera()
    else:
        camera = PiCamera()
        sensor.responsive.clear()
        if call == "close":
            camera.close()
    with pytest.raises(DeviceError, match=r"^Camera is still held by this program"):
        PiCamera()


@with_picamera2
def test_each_refusal_names_its_cure_and_leaves_the_camera_usable():
    sensor = attach()

    def refusal():
        with pytest.raises(DeviceError) as caught:
            PiCamera()
        assert caught.value.device == "camera"
        return str(caught.value)

    def open_files():
        gc.collect()
        return len(os.listdir("/proc/self/fd"))

    before = open_files()
    libcamera.MANAGER.cameras = []
    assert refusal() == "No Pi camera found: switch off and reseat the ribbon cable at both ends"
    Path("media0").touch()
    with mock.patch("os.access", return_value=False):
        assert refusal() == "No permission for the camera: join the group video"
    libcamera.MANAGER.cameras = [libcamera.Camera(libcamera.VGA_ONLY)]
    assert refusal() == "Camera is under 1280 pixels wide: use Camera Module 2 or 3"
    libcamera.MANAGER.cameras = [sensor]
    sensor.busy = True
    assert refusal() == "Camera is busy: stop the other program that uses it"
    sensor.busy, libcamera.DmaHeap.permitted = False, False
    assert refusal() == "No permission for the camera: join the group video"
    libcamera.DmaHeap.permitted = True
    assert open_files() == before

    camera = PiCamera()
    assert refusal() == "Camera is still held by this program: restart it if this lasts"
    assert colours(camera.capture()) == {(50, 100, 200)}


def test_a_library_built_for_another_numpy(monkeypatch, tmp_path):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(DeviceError, match=r"does not load \(numpy.dtype size changed\): .* apt's NumPy"):
        PiCamera()


def test_missing_library(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(DeviceError, match=r"^Camera library picamera2 does not load .* python3-picamera2"):
        PiCamera()


def test_unknown_mains_frequency():
    with pytest.raises(DeviceError, match=r"55 Hz flicker: choose 50 or 60$"):
        PiCamera(mains_hz=55)
