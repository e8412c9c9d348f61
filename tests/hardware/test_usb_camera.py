"""UsbCamera over a fake cv2.VideoCapture."""

import os
import struct
import sys
import threading
import time

import cv2
import numpy as np
import pytest

from boardside.firmware.config.settings import Settings
from boardside.firmware.drivers import open_camera
from boardside.hardware import usb_camera
from boardside.hardware.errors import DeviceError
from boardside.hardware.usb_camera import UsbCamera

MJPG = cv2.VideoWriter.fourcc(*"MJPG")
COLOUR = (200, 120, 40)


def number_of(frame):
    return sum(int(frame[4, 16 * bit + 8, 1] > 128) << bit for bit in range(16))


class FakeWebcam:
    """Like a V4L2 camera: 640x480 unless it is first asked for MJPG. Frames carry their number.

    As in OpenCV's own back end, a damaged JPEG is reported as a success, with the picture before it.
    """

    def __init__(self):
        self.largest = (1920, 1080)
        self.opens = self.plugged = True
        self.damage = []
        """Each spoils the bytes of one frame."""
        self.offers_mjpg = True
        self.flowing = threading.Event()
        self.flowing.set()
        self.blocked = threading.Event()
        self.released = threading.Event()
        self.grabbed = self.decoded = 0
        self.threads = set()
        self._progress = threading.Condition()

    def __call__(self, path, backend):
        self.opened_as = (path, backend)
        self._size, self._compressed = [640, 480], False
        self._converts, self._picture = True, None
        return self

    def isOpened(self):
        return self.opens

    def set(self, name, value):
        if name == cv2.CAP_PROP_FOURCC:
            self._compressed = value == MJPG and self.offers_mjpg
        elif name == cv2.CAP_PROP_CONVERT_RGB:
            self._converts = bool(value)
        elif self._compressed or not self.offers_mjpg:
            axis = [cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT].index(name)
            self._size[axis] = min(value, self.largest[axis])
        return True

    def get(self, name):
        assert name == cv2.CAP_PROP_FOURCC
        return float(MJPG if self._compressed else cv2.VideoWriter.fourcc(*"YUYV"))

    def grab(self):
        self.threads.add(threading.current_thread())
        time.sleep(0.001)
        if not self.flowing.is_set():
            self.blocked.set()
            self.flowing.wait()
        with self._progress:
            self.grabbed += 1
            self._progress.notify_all()
        return self.plugged

    def retrieve(self):
        self.threads.add(threading.current_thread())
        self.decoded += 1
        frame = np.full((self._size[1], self._size[0], 3), COLOUR, np.uint8)
        frame[:8, :256] = np.repeat([255 * (self.grabbed >> bit & 1) for bit in range(16)], 16)[:, None]
        spoil = self.damage.pop(0) if self.damage else None
        if self._converts:
            self._picture = self._picture if spoil else frame
            return True, self._picture
        jpeg = cv2.imencode(".jpg", frame)[1].tobytes()
        return True, np.frombuffer(spoil(jpeg) if spoil else jpeg, np.uint8)[None]

    def release(self):
        self.threads.add(threading.current_thread())
        self.released.set()

    def await_frames(self, count):
        with self._progress:
            goal = self.grabbed + count
            assert self._progress.wait_for(lambda: self.grabbed >= goal, timeout=10)
            return self.grabbed


@pytest.fixture
def webcam(monkeypatch, tmp_path):
    fake = FakeWebcam()
    for name in ("usb-Acme-video-index1", "usb-Acme-video-index0"):
        (tmp_path / name).touch()
    monkeypatch.setattr(usb_camera, "BY_ID", tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", fake)
    yield fake
    fake.plugged = False
    fake.flowing.set()


def refusal(*args):
    with pytest.raises(DeviceError) as caught:
        UsbCamera(*args)
    assert caught.value.device == "camera"
    return str(caught.value)


def test_opens_the_capture_node_by_id_at_full_hd(webcam, tmp_path):
    frame = UsbCamera().capture()
    assert webcam.opened_as == (str(tmp_path / "usb-Acme-video-index0"), cv2.CAP_V4L2)
    assert (frame.shape, frame.dtype) == ((1080, 1920, 3), np.uint8)


def test_opens_a_named_device_and_accepts_720p(webcam, tmp_path):
    webcam.largest = (1280, 720)
    (tmp_path / "video8").touch()
    assert UsbCamera(str(tmp_path / "video8")).capture().shape == (720, 1280, 3)
    assert webcam.opened_as[0] == str(tmp_path / "video8")


def test_keeps_the_queue_empty_and_decodes_only_the_newest_frame(webcam):
    camera = UsbCamera()
    newest = webcam.await_frames(20)
    assert number_of(camera.capture()) >= newest
    assert webcam.decoded == 2  # the one checked on opening, and this one


def test_one_thread_makes_every_call_and_releases_the_device(webcam):
    camera = UsbCamera()
    camera.capture()
    camera.close()
    camera.close()
    assert webcam.released.wait(10)
    assert [thread.name for thread in webcam.threads] == ["usb-camera"]
    with pytest.raises(DeviceError, match="closed"):
        camera.capture()


DAMAGE = {
    "no start": lambda jpeg: jpeg[2:],
    "no header": lambda jpeg: jpeg[:2] + jpeg[700:],
    "no end": lambda jpeg: jpeg[: len(jpeg) // 2],
    "empty": lambda jpeg: b"",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_frame_never_passes_for_a_fresh_one(webcam, damage):
    camera = UsbCamera()
    newest, webcam.damage = webcam.await_frames(3), [DAMAGE[damage]] * 2
    frame = camera.capture()
    assert (webcam.damage, number_of(frame) >= newest + 2) == ([], True)
    assert np.abs(frame[-1, -1] - np.array(COLOUR)).max() < 4


@pytest.mark.parametrize("pad", [lambda j: j + bytes(9000), lambda j: j[:-2] + b"\0\1\2" + j[-2:]])
def test_a_padded_frame_is_sound_and_is_not_logged(webcam, capfd, pad):
    camera, webcam.damage = UsbCamera(), [pad] * 20
    assert camera.capture().shape == (1080, 1920, 3)
    assert (len(webcam.damage), capfd.readouterr().err) == (19, "")


def test_a_webcam_that_sends_only_damaged_frames_is_named(webcam):
    webcam.damage = [DAMAGE["no end"]] * 20
    assert refusal().startswith("USB camera sends damaged pictures")


def test_a_webcam_with_no_mjpg_is_converted_by_opencv(webcam):
    webcam.offers_mjpg = False
    assert tuple(UsbCamera().capture()[-1, -1]) == COLOUR


@pytest.mark.parametrize(("mains_hz", "choice"), [(50, 1), (60, 2)])
def test_the_mains_frequency_of_the_settings_reaches_the_webcam(webcam, monkeypatch, mains_hz, choice):
    calls = []
    monkeypatch.setattr(usb_camera.fcntl, "ioctl", lambda device, *call: calls.append(call))
    open_camera(Settings(camera="usb", mains_hz=mains_hz)).close()
    assert calls == [(0xC008561C, struct.pack("Ii", 0x980918, choice))]


@pytest.mark.parametrize("size", [(640, 480), (1280, 400), (1024, 768)])
def test_too_few_pixels(webcam, size):
    webcam.largest = size
    assert refusal() == f"USB camera gives only {size[0]}x{size[1]}: use one with 1280x720 or more"
    assert webcam.released.wait(10)


def test_no_camera(webcam, tmp_path):
    (tmp_path / "usb-Acme-video-index0").unlink()
    assert refusal() == "No USB camera found: plug one in"
    assert refusal(str(tmp_path / "video3")).startswith(f"No USB camera at {tmp_path / 'video3'}: plug it in")


def test_no_permission(webcam, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    assert refusal().endswith("video-index0: join the group video")


def test_busy(webcam):
    webcam.opens = False
    assert refusal().endswith("does not open: stop any other program that uses it")
    assert webcam.released.wait(10)


def test_real_opencv_refuses_a_file_that_is_no_camera(tmp_path):
    (tmp_path / "video0").touch()
    assert "does not open" in refusal(str(tmp_path / "video0"))


def test_missing_library(webcam, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    assert refusal().startswith("Camera library OpenCV does not load (")


def test_an_error_inside_opencv(webcam, monkeypatch):
    def retrieve():
        raise cv2.error("bad JPEG\nin function imdecode")

    monkeypatch.setattr(webcam, "retrieve", retrieve)
    assert refusal() == "USB camera failed (bad JPEG): unplug it and plug it in again"


def test_unplugged_and_reopened(webcam):
    camera = UsbCamera()
    webcam.plugged = False
    assert webcam.released.wait(10)
    with pytest.raises(DeviceError, match=r"^USB camera is unplugged"):
        camera.capture()
    camera.close()
    webcam.plugged = True
    assert UsbCamera().capture().shape == (1080, 1920, 3)


def test_a_blocked_read_holds_up_neither_capture_nor_close(webcam, monkeypatch):
    camera = UsbCamera()
    monkeypatch.setattr(usb_camera, "CAPTURE_TIMEOUT_S", 0.05)
    monkeypatch.setattr(usb_camera, "CLOSE_TIMEOUT_S", 0.05)
    webcam.flowing.clear()
    assert webcam.blocked.wait(10)
    with pytest.raises(DeviceError, match=r"^USB camera sends no pictures"):
        camera.capture()
    camera.close()
    assert not webcam.released.is_set()  # releasing under a blocked read is not safe
    webcam.flowing.set()
    assert webcam.released.wait(10)


def test_a_camera_that_never_sends_does_not_open(webcam, monkeypatch):
    monkeypatch.setattr(usb_camera, "OPEN_TIMEOUT_S", 0.05)
    monkeypatch.setattr(usb_camera, "CLOSE_TIMEOUT_S", 0.05)
    webcam.flowing.clear()
    assert refusal().startswith("USB camera sends no pictures")
