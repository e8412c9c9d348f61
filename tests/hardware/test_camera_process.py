"""The Pi camera as the device opens it: the real picamera2 in a child process, over a fake libcamera."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

import boardside.hardware
from boardside.firmware.drivers import Settings, open_camera
from boardside.hardware import pi_camera
from boardside.hardware.errors import DeviceError
from tests.support.fake_ribbon import PATIENT, Ribbon
from tests.support.isolated import require

NO_PICTURES = r"^Camera sends no pictures: switch off and reseat the ribbon cable at both ends$"


@pytest.fixture
def ribbon(tmp_path, monkeypatch):
    require("picamera2")
    ribbon = Ribbon(tmp_path, modes="SMALLEST")
    monkeypatch.syspath_prepend(tmp_path)
    for name, seconds in PATIENT.items():
        monkeypatch.setattr(pi_camera, name, seconds)
    return ribbon


def opened():
    return closing(open_camera(Settings()))


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def shared_frames():
    """How many this process holds."""
    held = set()
    for entry in list(os.scandir("/proc/self/fd")):
        with suppress(OSError):
            if "memfd:boardside-frame" in os.readlink(entry):
                held.add(entry.stat().st_ino)
    return len(held)


def corners(frame):
    return {tuple(frame[0, 0]), tuple(frame[-1, -1])}


def test_frames_are_fresh_and_last_as_long_as_they_are_kept(ribbon):
    ribbon.set(modes="MODULE_3", lens=True, sharp_at=7.0)
    with ThreadPoolExecutor() as pool:  # the camera outlives the thread that opened it
        camera = pool.submit(open_camera, Settings(mains_hz=60)).result()

    def settled():
        for _ in range(pi_camera.BUFFERS + 1):
            camera.capture()
        return ribbon.told.applied

    with closing(camera):
        assert ribbon.told.pid != os.getpid()
        assert ribbon.told.hardware == boardside.hardware.__file__
        row = camera.capture()[-1]
        ribbon.set(scene_rgb=(1, 2, 3))
        camera.rest(True)
        applied = settled()
        assert (applied["AeFlickerPeriod"], applied["LensPosition"]) == (8333, 7.0)
        assert applied["FrameDurationLimits"] == [200_000, 200_000]
        frame = camera.capture()
        assert (frame.shape, frame.flags.c_contiguous, corners(frame)) == ((1296, 2304, 3), True, {(3, 2, 1)})
        assert (tuple(row[-1]), shared_frames()) == ((50, 100, 200), 2)

        ribbon.set(sharp_at=5.5)
        camera.refocus()
        until(lambda: settled()["LensPosition"] == 5.5)
        frame = camera.capture()
    assert corners(frame) == {(3, 2, 1)}
    del row, frame
    assert (shared_frames(), ribbon.told.acquired, running(ribbon.told.pid)) == (0, False, False)
    camera.close()
    with pytest.raises(DeviceError, match="closed"):
        camera.capture()


def test_a_hang_that_keeps_the_global_lock_is_killed_wherever_it_comes(ribbon, monkeypatch):
    def killed():
        return not (ribbon.outwaited or running(ribbon.told.pid))

    with opened():
        ribbon.set(wedged_in="stop")
        monkeypatch.setattr(pi_camera, "CLOSE_TIMEOUT_S", 0.3)
    assert killed()

    ribbon.set(wedged_in=None)
    with opened() as camera:
        ribbon.set(wedged_in="queue_request")
        until(lambda: ribbon.wedged)
        monkeypatch.setattr(pi_camera, "CAPTURE_TIMEOUT_S", 0.01)
        with pytest.raises(DeviceError, match=NO_PICTURES):
            camera.capture()
        assert killed()

    ribbon.set(wedged_in="start")
    monkeypatch.setattr(pi_camera, "OPEN_TIMEOUT_S", 0.01)
    with pytest.raises(DeviceError, match=NO_PICTURES):
        opened()
    assert killed()


def test_a_killed_child_is_named_and_leaves_nothing_behind(ribbon):
    with opened() as camera:
        assert ribbon.told.pid != os.getpid()
        camera.capture()
        os.kill(ribbon.told.pid, signal.SIGKILL)
        with pytest.raises(DeviceError, match=r"^Camera process ended"):
            camera.capture()
        assert not Path(f"/proc/{ribbon.told.pid}").exists()
    assert shared_frames() == 0


def test_a_hung_child_dies_with_its_killed_parent(ribbon):
    program = "from boardside.hardware.camera_process import PiCameraProcess; PiCameraProcess()"
    ribbon.set(wedged_in="start")
    path = {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", program], env=os.environ | path) as parent:
        try:
            until(lambda: ribbon.wedged)
        finally:
            parent.kill()
    until(lambda: not running(ribbon.told.pid))
    assert not ribbon.outwaited


def test_no_child_is_started_while_one_is_stuck_in_the_kernel(ribbon, monkeypatch):
    ribbon.set(busy=True)
    with monkeypatch.context() as stuck:
        stuck.setattr("boardside.hardware.child_process.ChildProcess.status", None)
        with pytest.raises(DeviceError, match=r"^Camera is busy"):
            opened()
        with pytest.raises(DeviceError, match=r"^Camera is stuck in its driver"):
            opened()
    with pytest.raises(DeviceError, match=r"^Camera is busy"):
        opened()


def test_a_pi_5_finds_its_camera_once_udev_has_finished(ribbon, monkeypatch):
    for platform in ("vc4", "pisp"):  # one of the places where picamera2 looks
        folder = ribbon.folder / f"libcamera-home/libcamera/src/libcamera/pipeline/rpi/{platform}/data"
        folder.mkdir(parents=True)
        (folder / "rpi_apps.yaml").touch()
    monkeypatch.setenv("HOME", str(ribbon.folder / "libcamera-home"))
    ribbon.set(pi_5="booting")
    with pytest.raises(DeviceError, match=r"^No Pi camera found"):
        opened()
    ribbon.set(pi_5="ready")
    with opened() as camera:
        assert camera.capture().shape == (720, 1280, 3)


def test_a_cold_import_does_not_count_against_the_limit_for_opening(ribbon, monkeypatch):
    ribbon.set(slow={"import": 2.1}, limits=PATIENT | {"OPEN_TIMEOUT_S": 1.5})
    monkeypatch.setattr(pi_camera, "OPEN_TIMEOUT_S", 1.5)
    with opened() as camera:
        assert corners(camera.capture()) == {(50, 100, 200)}
