"""The parent's side of a process that holds a camera: requests with a time limit, and its frames."""

import threading
from collections.abc import Mapping, Sequence
from typing import Any

from boardside.hardware.camera import CLOSED, Frame
from boardside.hardware.child_process import ChildProcess
from boardside.hardware.errors import DeviceError, reported_as
from boardside.hardware.shared_frame import SharedFrame

GRACE_S = 0.5  # for the child's own time-out to fire before ours
FREE_MEMORY = "check the free memory"


class CameraChild:
    """A child process that runs a camera's worker module. After a failure, every request fails alike.

    Args:
        environment: Defaults for the child's environment variables.
        crashed: The error line for a child that ends unasked.
    """

    def __init__(self, module: str, environment: Mapping[str, str], crashed: str) -> None:
        self._turn, self._capturing = threading.Lock(), threading.Lock()
        self._crashed, self._closed = crashed, False
        self._failure: str | None = None
        self._shared_frame: SharedFrame | None = None
        with reported_as("camera", "Camera process cannot start", FREE_MEMORY):
            self._child = ChildProcess(module, {"OPENBLAS_NUM_THREADS": "1", **environment})

    @property
    def is_stuck(self) -> bool:
        """Whether it has been killed, but is still in the kernel."""
        return self._closed and self._child.status is None

    def ask(self, request: list[object], limit_s: float, overdue: str, files: Sequence[int] = ()) -> Any:
        """Send a request, and return its answer. Raises `DeviceError`.

        With no answer in time, the child is killed and the error's message is `overdue`.
        """
        with self._turn:
            if self._failure is not None:
                raise DeviceError("camera", self._failure)
            try:
                reply = self._child.ask(request, limit_s + GRACE_S, files)
            except TimeoutError as error:
                self._end(overdue)
                raise DeviceError("camera", str(self._failure)) from error
            except (EOFError, OSError):
                self._end(self._crashed)
                raise DeviceError("camera", str(self._failure)) from None
            except BaseException:  # its answer would be taken for that of the next request
                self._end(CLOSED)
                raise
            if "failure" in reply:
                self._failure = reply["failure"]
                raise DeviceError("camera", reply["failure"]) from RuntimeError(reply["cause"])
            return reply["answer"]

    def capture(self, limit_s: float, overdue: str) -> Frame:
        """A frame in shared memory, which stays as it is for as long as it is kept."""
        with self._capturing, reported_as("camera", "Camera has no room for a picture", FREE_MEMORY):
            shared_frame = self._shared_frame
            if shared_frame is None or shared_frame.in_use:
                shared_frame = self._shared_frame = SharedFrame()
            return shared_frame.frame(self.ask(["capture"], limit_s, overdue, [shared_frame.file]))

    def close(self, patience_s: float = 0) -> None:
        """End the child. It is killed unless it exits within `patience_s`."""
        self._end(CLOSED, patience_s)
        self._shared_frame = None

    def _end(self, why: str, patience_s: float = 0) -> None:
        if not self._closed:
            self._closed, self._failure = True, why
            self._child.end(patience_s)
