"""The Pi camera in a process of its own.

libcamera's bindings keep Python's global lock, so a call that hangs stops every thread of its process. And
picamera2 decides at import which Pi it is on, and writes that into the environment. A new process for each
try is the cure for both.
"""

import threading
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from hardware import pi_camera
from hardware.camera import Frame
from hardware.child_process import ChildProcess
from hardware.errors import DeviceError, reported_as
from hardware.shared_frame import SharedFrame

GRACE_S = 0.5  # for the child's own time-out to fire before ours
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "LIBCAMERA_LOG_LEVELS": "*:ERROR"}
"""Unless told otherwise, libcamera would log its greeting at every try."""
FREE_MEMORY = "check the free memory"

_unburied: list[ChildProcess] = []
"""Killed, but stuck in the kernel. Another would only get stuck behind them."""


class _Worker:
    """One run of `camera_worker`. After a failure, every request fails in the same way."""

    def __init__(self) -> None:
        self._turn, self._closed = threading.Lock(), False
        self._failure: str | None = None
        with reported_as("camera", "Camera process cannot start", FREE_MEMORY):
            self._child = ChildProcess("hardware.camera_worker", ENVIRONMENT)

    def ask(self, request: list[object], limit_s: float, files: Sequence[int] = ()) -> Any:
        with self._turn:
            if self._failure is not None:
                raise DeviceError("camera", self._failure)
            try:
                reply = self._child.ask(request, limit_s + GRACE_S, files)
            except TimeoutError as error:
                self._end(pi_camera.SLOW_LIBRARY if request == ["load"] else pi_camera.NO_PICTURES)
                raise DeviceError("camera", str(self._failure)) from error
            except (EOFError, OSError):
                self._end(f"Camera process ended: {FREE_MEMORY}, then {pi_camera.RESEAT}")
                raise DeviceError("camera", str(self._failure)) from None
            except BaseException:  # its answer would be taken for that of the next request
                self._end(pi_camera.CLOSED)
                raise
            if "failure" in reply:
                self._failure = reply["failure"]
                raise DeviceError("camera", reply["failure"]) from RuntimeError(reply["cause"])
            return reply["answer"]

    def close(self) -> None:
        self._end(pi_camera.CLOSED, pi_camera.CLOSE_TIMEOUT_S)

    def _end(self, why: str, patience_s: float = 0) -> None:
        if not self._closed:
            self._closed, self._failure = True, why
            self._child.end(patience_s)
            if self._child.status is None:
                _unburied.append(self._child)


def try_library() -> None:
    """Raises `DeviceError` if picamera2 does not load. This process stays free of it."""
    with closing(_Worker()) as worker:
        worker.ask(["load"], pi_camera.LOAD_TIMEOUT_S)


class PiCameraProcess:
    """A `PiCamera` in a child process, which is killed if it hangs. After a failure, make a new one.

    Frames arrive in shared memory, and each stays as it is for as long as it is kept.

    Args:
        mains_hz: 50 or 60, against the flicker of lamps.

    Raises:
        DeviceError: As `PiCamera` does.
    """

    def __init__(self, mains_hz: int = 50) -> None:
        _unburied[:] = [child for child in _unburied if child.status is None]
        if _unburied:
            raise DeviceError("camera", f"Camera is stuck in its driver: {pi_camera.RESEAT}")
        self._worker, self._resting = _Worker(), False
        self._capturing = threading.Lock()
        self._room: SharedFrame | None = None
        try:
            self._worker.ask(["load"], pi_camera.LOAD_TIMEOUT_S)
            self._worker.ask(["open", mains_hz], pi_camera.OPEN_TIMEOUT_S)
            self._worker.ask(["focus"], pi_camera.FOCUS_TIMEOUT_S)
        except BaseException:
            self.close()
            raise

    def capture(self) -> Frame:
        with self._capturing, reported_as("camera", "Camera has no room for a picture", FREE_MEMORY):
            room = self._room
            if room is None or room.in_use:
                room = self._room = SharedFrame()
            return room.frame(self._worker.ask(["capture"], pi_camera.CAPTURE_TIMEOUT_S, [room.file]))

    def rest(self, resting: bool) -> None:
        if resting != self._resting:
            self._worker.ask(["rest", resting], pi_camera.CAPTURE_TIMEOUT_S)
            self._resting = resting

    def refocus(self) -> None:
        """As `PiCamera.refocus`."""
        self._worker.ask(["refocus"], pi_camera.CAPTURE_TIMEOUT_S)

    def close(self) -> None:
        self._worker.close()
        self._room = None
