"""What a camera is to the rest of the program, and its mock."""

from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from boardside.hardware.errors import DeviceError

Frame = NDArray[np.uint8]
"""Height x width x 3, in OpenCV's order: blue, green, red."""

MIN_SIZE = (1280, 720)
"""The smallest picture, in pixels, in which the pieces can be read."""
CLOSED = "Camera is closed: open it again"


class Camera(Protocol):
    """What the rest of the program needs of a camera."""

    def capture(self) -> Frame:
        """A fresh frame, or DeviceError after about two seconds."""

    def rest(self, resting: bool) -> None:
        """Say whether frames are wanted only about once a second, so that the sensor may slow down."""

    def close(self) -> None:
        """Let the camera go. Never raises or hangs, and may be called again."""


@runtime_checkable
class Focusing(Protocol):
    """A camera whose lens can be told to focus again."""

    def refocus(self) -> None:
        """Begin to focus, without waiting for the result."""


class MockCamera:
    """A camera that sees whatever it was last given with `show`. After `unplug`, `capture` raises
    `DeviceError`.

    It stands for the device, not for one handle on it: it still works after `close`, so code that reopens its
    camera can be given the same one.

    Args:
        frame: The first picture: height x width x 3 bytes, in BGR order.
    """

    def __init__(self, frame: Frame) -> None:
        self.closed = self.resting = False
        self._plugged = True
        self.show(frame)

    def show(self, frame: Frame) -> None:
        if frame.dtype != np.uint8 or frame.ndim != 3 or frame.shape[2] != 3:
            raise ValueError(f"A frame is height x width x 3 of uint8, not {frame.shape} of {frame.dtype}")
        self._frame = frame

    def capture(self) -> Frame:
        if not self._plugged:
            raise DeviceError("camera", "Camera is unplugged: plug it back in")
        return self._frame

    def rest(self, resting: bool) -> None:
        self.resting = resting

    def unplug(self) -> None:
        self._plugged = False

    def plug(self) -> None:
        self._plugged = True

    def close(self) -> None:
        self.closed = True
