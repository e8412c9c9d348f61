"""The Pi camera in a process of its own.

libcamera's bindings keep Python's global lock, so a call that hangs stops every thread of its process. And
picamera2 decides at import which Pi it is on, and writes that into the environment. A new process for each
try is the cure for both.
"""

from contextlib import closing

from boardside.hardware import pi_camera
from boardside.hardware.camera import Frame
from boardside.hardware.camera_child import FREE_MEMORY, CameraChild
from boardside.hardware.errors import DeviceError
from boardside.hardware.pi_camera import NO_PICTURES, RESEAT, SLOW_LIBRARY

ENVIRONMENT = {"LIBCAMERA_LOG_LEVELS": "*:ERROR"}
"""Unless told otherwise, libcamera would log its greeting at every try."""
CRASHED = f"Camera process ended: {FREE_MEMORY}, then {RESEAT}"

_stuck_workers: list[CameraChild] = []
"""Workers that were killed but are stuck in the kernel. A new one would get stuck behind them."""


class _Worker(CameraChild):
    """One run of `camera_worker`."""

    def __init__(self) -> None:
        super().__init__("boardside.hardware.camera_worker", ENVIRONMENT, CRASHED)

    def _end(self, why: str, patience_s: float = 0) -> None:
        super()._end(why, patience_s)
        if self.is_stuck:
            _stuck_workers.append(self)


def try_library() -> None:
    """Check in a child process that picamera2 loads. Raises `DeviceError`."""
    with closing(_Worker()) as worker:
        worker.ask(["load"], pi_camera.LOAD_TIMEOUT_S, SLOW_LIBRARY)


class PiCameraProcess:
    """A `PiCamera` in a child process, which is killed if it hangs. After a failure, make a new one.

    Frames arrive in shared memory, and each stays as it is for as long as it is kept.

    Args:
        mains_hz: 50 or 60, against the flicker of lamps.

    Raises:
        DeviceError: As `PiCamera` does.
    """

    def __init__(self, mains_hz: int = 50) -> None:
        _stuck_workers[:] = [worker for worker in _stuck_workers if worker.is_stuck]
        if _stuck_workers:
            raise DeviceError("camera", f"Camera is stuck in its driver: {RESEAT}")
        self._worker, self._resting = _Worker(), False
        try:
            self._worker.ask(["load"], pi_camera.LOAD_TIMEOUT_S, SLOW_LIBRARY)
            self._worker.ask(["open", mains_hz], pi_camera.OPEN_TIMEOUT_S, NO_PICTURES)
            self._worker.ask(["focus"], pi_camera.FOCUS_TIMEOUT_S, NO_PICTURES)
        except BaseException:
            self.close()
            raise

    def capture(self) -> Frame:
        return self._worker.capture(pi_camera.CAPTURE_TIMEOUT_S, NO_PICTURES)

    def rest(self, resting: bool) -> None:
        if resting != self._resting:
            self._worker.ask(["rest", resting], pi_camera.CAPTURE_TIMEOUT_S, NO_PICTURES)
            self._resting = resting

    def refocus(self) -> None:
        """As `PiCamera.refocus`."""
        self._worker.ask(["refocus"], pi_camera.CAPTURE_TIMEOUT_S, NO_PICTURES)

    def close(self) -> None:
        self._worker.close(pi_camera.CLOSE_TIMEOUT_S)
