"""Keeping devices going: each is opened when it is there, named once when it is not, and picked up again."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Generic, Protocol, TypeVar

from PIL import Image

from boardside.engine.reading import Hint, Reading, Status
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime.recovery import FaultLog
from boardside.firmware.screens import aim
from boardside.hardware.camera import Camera, Focusing, Frame
from boardside.hardware.display import Brightness, Display
from boardside.hardware.errors import DeviceError
from boardside.vision.reader import Sight
from boardside.vision.watcher import Looker, Watcher

RETRY_S = 1.0
REST, LONGEST_REST_S = 3, 10.0
"""After a camera has failed to open, so many times as long passes before the next try, up to a limit."""
PROBE_S = 1.0
"""An unchanged picture is sent again this often, which is how an unplugged panel is noticed."""
BLURRED_S, REFOCUS_EVERY_S = 5.0, 30.0
"""Pictures that stay blurred for the first of these are focused again, and then at most so often."""
NO_CAMERA = Reading(Status.CAMERA)

log = logging.getLogger("boardside")


class Closable(Protocol):
    def close(self) -> None: ...


D = TypeVar("D", bound=Closable)
T = TypeVar("T")


class Kept(Generic[D]):
    def __init__(self, open_device: Callable[[], D]) -> None:
        self._open = open_device
        self._device: D | None = None
        self._retry_at = float("-inf")
        self.fault: DeviceError | None = None
        self._named: set[str] = set()
        self._stale = False
        self.failures = 0
        """In a row."""

    def reopen(self) -> None:
        """Its settings have changed. Any thread may say so."""
        self._stale = True

    def use(self, action: Callable[[D], T], now: float) -> T | None:
        """The action's result, or `None` while the device is missing."""
        if self._stale:
            self._stale = False
            self.close()
        if self._device is None and now < self._retry_at:
            return None
        try:
            if self._device is None:
                self._device = self._open()
            result = action(self._device)
        except DeviceError as error:
            if str(error) not in self._named:
                log.warning("%s", error)
                self._named.add(str(error))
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


class Eye(Kept[Camera]):
    """The camera and the watcher behind it."""

    def __init__(self, open_camera: Callable[[], Camera], reader: Looker) -> None:
        super().__init__(open_camera)
        self._reader, self._watcher = reader, Watcher(reader)
        self.frame: Frame | None = None
        self.resting = False
        self.waiting: tuple[float, bool] | None = None
        """While the camera is at work: since when, and whether it is being opened. Reading is not timed."""
        self._size, self._faults = (0, 0), FaultLog()
        self._refocus_at: float | None = None

    def look(self, clock: Callable[[], float]) -> Reading:
        self.frame = None  # so that two frames are never held at once
        began, failures, opening = clock(), self.failures, self._device is None or self._stale
        self.waiting = began, opening
        self.frame = self.use(partial(self._capture, clock), began)
        if opening and self.failures > failures:
            # Looking for a Pi camera starts a process, which would keep a small Pi busy for good.
            self._retry_at = max(self._retry_at, clock() + min(REST * (clock() - began), LONGEST_REST_S))
        self.waiting = None
        if self.frame is None:
            self.blink()
            return NO_CAMERA
        self._size = self.frame.shape[1], self.frame.shape[0]
        try:
            reading = self._watcher.see(self.frame, self._picture_time(clock))
        except Exception as error:  # one picture must not end a game
            self._faults.note("reading a picture", error)
            self.blink()
            return Reading(Status.NO_BOARD, hint=Hint.NO_MARKERS)
        if reading.hint is not Hint.BLURRED:  # a hand is seen to move, or to cover the board
            self._refocus_at = None
        elif self._refocus_at is None:
            self._refocus_at = clock() + BLURRED_S
        return reading

    def next_look_at(self, began: float, pause_s: float) -> float:
        """When to look again, after a look that began then."""
        return began + pause_s

    def aim(self, library: Library) -> aim.Aim | None:
        """Any thread may ask."""
        sight = self.sight
        return aim.aim(sight, self._size, library.pack_of(sight.reading)) if sight else None

    @property
    def sight(self) -> Sight | None:
        return self._watcher.sight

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

    def blink(self) -> None:
        """Forget what was seen."""
        self._watcher = Watcher(self._reader)


class Panel(Kept[Display]):
    def __init__(self, open_display: Callable[[], Display]) -> None:
        super().__init__(open_display)
        self._shown: tuple[bytes, Brightness] | None = None
        self._shown_at = float("-inf")

    def show(self, image: Image.Image, now: float, brightness: Brightness = Brightness.FULL) -> None:
        def put_up(display: Display) -> None:
            display.set_brightness(brightness)
            display.show(image)

        wanted = image.tobytes(), brightness
        if wanted != self._shown or self.fault or now - self._shown_at >= PROBE_S:
            self._shown, self._shown_at = wanted, now
            self.use(put_up, now)
