"""Devices that may come and go: each is opened on use, logged once when missing, and tried again."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Generic, Protocol, TypeVar

from PIL import Image

from boardside.engine.reading import Hint, Reading, Status
from boardside.firmware.language import N_
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime.recovery import FaultLog
from boardside.firmware.screens import aim
from boardside.hardware.camera import Camera, Focusing, Frame
from boardside.hardware.display import Brightness, Display
from boardside.hardware.errors import DeviceError
from boardside.vision.reader import ReadResult
from boardside.vision.watcher import PictureReader, Watcher

NO_SOUND = N_("No sound. Check the speaker")
RETRY_S = 1.0
BACKOFF_FACTOR, LONGEST_REST_S = 3, 10.0
"""After a camera fails to open, the next try waits this many times as long as that took, up to a limit."""
PROBE_S = 1.0
"""An unchanged picture is sent again this often, which is how an unplugged display is noticed."""
BLURRED_S, REFOCUS_EVERY_S = 5.0, 30.0
"""The camera refocuses after `BLURRED_S` of blurred pictures, and then every `REFOCUS_EVERY_S`."""
NO_CAMERA = Reading(Status.CAMERA)

log = logging.getLogger("boardside")


class Closable(Protocol):
    """Any device."""

    def close(self) -> None: ...


D = TypeVar("D", bound=Closable)
T = TypeVar("T")


class ManagedDevice(Generic[D]):
    """A device that is opened when it is needed, and opened again after a fault."""

    def __init__(self, open_device: Callable[[], D]) -> None:
        self._open = open_device
        self._device: D | None = None
        self._retry_at = float("-inf")
        self.fault: DeviceError | None = None
        self._logged: set[str] = set()
        self._must_reopen = False
        self.failures = 0
        """How many uses in a row have failed."""

    def reopen(self) -> None:
        """Have the next use open the device afresh, as after a change of settings. Any thread may call it."""
        self._must_reopen = True

    def use(self, action: Callable[[D], T], now: float) -> T | None:
        """Run an action on the device. Returns its result, or `None` while the device is missing."""
        if self._must_reopen:
            self._must_reopen = False
            self.close()
        if self._device is None and now < self._retry_at:
            return None
        try:
            if self._device is None:
                self._device = self._open()
            result = action(self._device)
        except DeviceError as error:
            if str(error) not in self._logged:
                log.warning("%s", error)
                self._logged.add(str(error))
            self.close()
            self.fault, self._retry_at = error, now + RETRY_S
            self.failures += 1
            return None
        self.fault, self.failures = None, 0
        return result

    def close(self) -> None:
        if self._device is not None:
            self._device.close()
            self._device = None


class ManagedCamera(ManagedDevice[Camera]):
    """The camera, and the `Watcher` that turns its frames into readings."""

    def __init__(self, open_camera: Callable[[], Camera], reader: PictureReader) -> None:
        super().__init__(open_camera)
        self._reader, self._watcher = reader, Watcher(reader)
        self.frame: Frame | None = None
        self.resting = False
        self.waiting: tuple[float, bool] | None = None
        """While a call to the camera is in progress: when it began, and whether it is a slow one that opens
        or refocuses.

        `None` otherwise, even while a frame is being read.
        """
        self._size, self._faults = (0, 0), FaultLog()
        self._refocus_at: float | None = None

    def look(self, clock: Callable[[], float]) -> Reading:
        """Capture a frame and read it. A missing camera and a fault in the reader both give a reading."""
        self._fetch_frame(clock)
        if self.frame is None:
            self.forget_frames()
            return NO_CAMERA
        self._size = self.frame.shape[1], self.frame.shape[0]
        try:
            reading = self._watcher.see(self.frame, self._picture_time(clock))
        except Exception as error:  # one picture must not end a game
            self._faults.note("reading a picture", error)
            self.forget_frames()
            return Reading(Status.NO_BOARD, hint=Hint.NO_MARKERS)
        if reading.hint is not Hint.BLURRED:  # a hand is seen to move, or to cover the board
            self._refocus_at = None
        elif self._refocus_at is None:
            self._refocus_at = clock() + BLURRED_S
        return reading

    def _fetch_frame(self, clock: Callable[[], float]) -> None:
        """Replace `frame` with a new one, or with `None` if the camera is missing."""
        self.frame = None  # so that two frames are never held at once
        began, failures_before = clock(), self.failures
        is_opening = self._device is None or self._must_reopen
        self.waiting = began, is_opening
        self.frame = self.use(partial(self._capture, clock), began)
        if is_opening and self.failures > failures_before:
            # Looking for a Pi camera starts a process, which would keep a small Pi busy for good.
            self._retry_at = max(
                self._retry_at, clock() + min(BACKOFF_FACTOR * (clock() - began), LONGEST_REST_S)
            )
        self.waiting = None

    def next_look_at(self, began: float, pause_s: float) -> float:
        """When to look again, after a look that started at `began`."""
        return began + pause_s

    def aim(self, library: Library) -> aim.Aim | None:
        """Judge how well the camera is aimed, from the latest picture. Any thread may call it."""
        sight = self.sight
        return aim.assess_aim(sight, self._size, library.pack_of(sight.reading)) if sight else None

    @property
    def sight(self) -> ReadResult | None:
        return self._watcher.last_result

    def _capture(self, clock: Callable[[], float], camera: Camera) -> Frame:
        if self._refocus_at is not None and clock() >= self._refocus_at and not self.resting:
            self._refocus_at, self.waiting = clock() + REFOCUS_EVERY_S, (clock(), True)
            if isinstance(camera, Focusing):
                camera.refocus()
        self.waiting = clock(), False
        camera.rest(self.resting)
        return camera.capture()

    def _picture_time(self, clock: Callable[[], float]) -> float:
        """When the latest frame was taken."""
        return clock()

    def forget_frames(self) -> None:
        """Forget the earlier frames, so that the next still one is read afresh."""
        self._watcher = Watcher(self._reader)


class ManagedDisplay(ManagedDevice[Display]):
    """The OLED."""

    def __init__(self, open_display: Callable[[], Display]) -> None:
        super().__init__(open_display)
        self._shown: tuple[bytes, Brightness] | None = None
        self._shown_at = float("-inf")

    def show(self, image: Image.Image, now: float, brightness: Brightness = Brightness.FULL) -> None:
        """Show an image. An unchanged one is sent only after a fault, or every `PROBE_S`."""

        def send(display: Display) -> None:
            display.set_brightness(brightness)
            display.show(image)

        wanted = image.tobytes(), brightness
        if wanted != self._shown or self.fault or now - self._shown_at >= PROBE_S:
            self._shown, self._shown_at = wanted, now
            self.use(send, now)
