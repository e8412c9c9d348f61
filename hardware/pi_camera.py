"""A Raspberry Pi camera module on the ribbon cable, through picamera2.

A loose cable can block any call into libcamera for ever. So one daemon thread makes every such call,
and callers wait for it only so long. That is no help when the call keeps Python's global lock: a program
that must outlive such a hang uses `camera_process`, which runs this driver in a child.
"""

import atexit
import os
import re
import threading
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import Queue
from typing import Any, TypeVar

from boardside.hardware.autofocus import Autofocus, set_controls
from boardside.hardware.camera import CLOSED, MIN_SIZE, Frame
from boardside.hardware.errors import DeviceError, cause_of, reported_as

LOAD_TIMEOUT_S = 45.0  # from a cold SD card, while the rest of the system starts
OPEN_TIMEOUT_S = 15.0
FOCUS_TIMEOUT_S = 5.0
CAPTURE_TIMEOUT_S = 2.0
CLOSE_TIMEOUT_S = 2.0
GRACE_S = 0.25  # for picamera2's own time-out to fire before ours

BUFFERS = 3
FULL_FIELD_SHARE = 0.95  # binned modes can lose a few rows at the sensor's edge
FRAME_DURATION_US = (33_333, 100_000)  # the video default would cap exposure at 33 ms in a dim room
RESTING_FRAME_DURATION_US = (200_000, 200_000)
FLICKER_PERIOD_US = {50: 10_000, 60: 8_333}
FLICKER_MANUAL = 1  # in libcamera's enumeration

DEV = Path("/dev")
SHORTAGE = re.compile("cannot allocate memory|failed to allocate", re.IGNORECASE)

RESEAT = "switch off and reseat the ribbon cable at both ends"
NOT_PERMITTED = "No permission for the camera: join the group video"
NO_PICTURES = f"Camera sends no pictures: {RESEAT}"
NO_MEMORY = "Not enough memory for the camera: stop other programs, or raise cma in config.txt"
SLOW_LIBRARY = "Camera library picamera2 takes too long to load: restart the Pi if this lasts"

# In some picamera2 releases a second, failed open stops the first one's frames.
_in_use = threading.Lock()

T = TypeVar("T")


class PiCamera:
    """A Raspberry Pi camera on the ribbon connector, through picamera2.

    It gives the sensor's whole field of view, with fixed focus and automatic exposure and white balance.
    `capture` gives a fresh BGR picture. Only one can be open at a time.

    Args:
        mains_hz: 50 or 60, against the flicker of lamps.
        focus: Whether to `focus` on opening.

    Raises:
        DeviceError: If there is none, or another program has it.

    Example:
        with closing(PiCamera()) as camera:
            reading = kit_reader().read(camera.capture())
    """

    def __init__(self, mains_hz: int = 50, *, focus: bool = True) -> None:
        if mains_hz not in FLICKER_PERIOD_US:
            raise DeviceError("camera", f"Camera cannot cancel {mains_hz} Hz flicker: choose 50 or 60")
        if not _in_use.acquire(blocking=False):
            raise DeviceError("camera", "Camera is still held by this program: restart it if this lasts")
        self._picam: Any = None
        self._lens: Autofocus | None = None
        self._closed = self._resting = False
        self._jobs: Queue[Callable[[], None] | None] = Queue()
        self._thread = threading.Thread(target=self._serve, name="pi-camera", daemon=True)
        self._thread.start()
        atexit.register(self.close)
        try:
            self._call(load_library, LOAD_TIMEOUT_S, SLOW_LIBRARY)
            self._call(lambda: self._open(mains_hz), OPEN_TIMEOUT_S)
            if focus:
                self.focus()
        except BaseException:
            self.close()
            raise

    def capture(self) -> Frame:
        return self.lend(lambda frame: frame.copy())

    def lend(self, use: Callable[[Frame], T]) -> T:
        """Call `use` on a fresh frame and return its result. It must not keep the frame, which is no copy."""
        return self._call(lambda: self._with_fresh_frame(use), CAPTURE_TIMEOUT_S + GRACE_S)

    def refocus(self) -> None:
        """Start to focus again, and return at once. Frames keep coming, blurred while the lens moves.

        If no focus is found the lens goes back to where it was. A fixed lens does nothing.
        """
        if (lens := self._lens) is not None:
            self._call(lens.start, CAPTURE_TIMEOUT_S)

    def focus(self) -> None:
        """`refocus`, and wait up to five seconds for the result."""
        if (lens := self._lens) is not None:
            self.refocus()
            lens.finish(FOCUS_TIMEOUT_S)

    def rest(self, resting: bool) -> None:
        if resting != self._resting and not self._closed:
            limits = {"FrameDurationLimits": RESTING_FRAME_DURATION_US if resting else FRAME_DURATION_US}
            self._call(lambda: set_controls(self._picam, limits), CAPTURE_TIMEOUT_S)
            self._resting = resting

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        atexit.unregister(self.close)
        self._jobs.put(None)
        self._thread.join(CLOSE_TIMEOUT_S)

    def _call(self, function: Callable[[], T], timeout: float, if_late: str = NO_PICTURES) -> T:
        """Run `function` on the camera's thread, and give up on it after `timeout` seconds."""
        if self._closed:
            raise DeviceError("camera", CLOSED)
        outcome: Future[T] = Future()

        def job() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(function())
                except Exception as error:
                    # Whoever keeps the error would keep half-made buffers alive, through its frames.
                    traceback.clear_frames(error.__traceback__)
                    outcome.set_exception(error)

        self._jobs.put(job)
        with reported_as("camera", "Camera failed", RESEAT):
            try:
                return outcome.result(timeout)
            except TimeoutError as error:
                outcome.cancel()
                raise DeviceError("camera", if_late) from error
            except (OSError, RuntimeError, MemoryError) as error:
                if isinstance(error, MemoryError) or SHORTAGE.search(cause_of(error)):
                    raise DeviceError("camera", NO_MEMORY) from error
                raise

    # Everything below runs on the camera's thread.

    def _serve(self) -> None:
        for job in iter(self._jobs.get, None):
            job()
        if self._picam is not None:
            # A job that timed out stays queued, and stopping would wait behind it.
            with suppress(Exception):
                self._picam.cancel_all_and_flush()
            with suppress(Exception):
                self._picam.close()
            self._picam = self._lens = None
        _in_use.release()

    def _open(self, mains_hz: int) -> None:
        self._picam = picam = _open_ribbon_camera()
        atexit.unregister(picam.close)  # it can hang; our own hook cannot
        mode = _full_field_mode(_sensor_modes(picam))
        wanted = {
            "FrameDurationLimits": FRAME_DURATION_US,
            "AeFlickerMode": FLICKER_MANUAL,
            "AeFlickerPeriod": FLICKER_PERIOD_US[mains_hz],
        }
        picam.configure(
            picam.create_video_configuration(
                # libcamera names formats by word, not by byte: RGB888 is blue first in memory.
                main={"size": mode["size"], "format": "RGB888"},
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
                buffer_count=BUFFERS,
                controls={name: value for name, value in wanted.items() if name in picam.camera_controls},
            )
        )
        picam.start()
        self._with_fresh_frame(len)
        if {"AfMode", "LensPosition"} <= picam.camera_controls.keys():
            self._lens = Autofocus(picam)

    def _with_fresh_frame(self, use: Callable[[Frame], T]) -> T:
        from picamera2 import MappedArray

        try:
            # flush skips frames whose exposure began before this call.
            request = self._picam.capture_request(flush=True, wait=CAPTURE_TIMEOUT_S)
        except TimeoutError:
            self._picam.cancel_all_and_flush()
            raise
        try:
            with MappedArray(request, "main") as mapped:
                return use(mapped.array)
        finally:
            request.release()


def load_library() -> None:
    """Import picamera2. Raises `DeviceError`."""
    cure = "apt install python3-picamera2, and keep apt's NumPy in the venv"
    with reported_as("camera", "Camera library picamera2 does not load", cure):
        import_module("picamera2")


def _open_ribbon_camera() -> Any:
    from picamera2 import Picamera2

    ribbon = [index for index, info in enumerate(Picamera2.global_camera_info()) if "/usb" not in info["Id"]]
    if not ribbon:
        # libcamera leaves out, without an error, a camera whose media device it may not open.
        if not all(os.access(node, os.R_OK | os.W_OK) for node in DEV.glob("media[0-9]*")):
            raise DeviceError("camera", NOT_PERMITTED)
        raise DeviceError("camera", f"No Pi camera found: {RESEAT}")

    # In two steps, because a failed __init__ leaves a pipe open and may leave the camera claimed.
    picam = Picamera2.__new__(Picamera2)
    try:
        picam.__init__(ribbon[0])
    except Exception as error:
        _discard(picam)
        cause = cause_of(error.__context__ or error)  # older releases do not say "raise from"
        if "busy" in cause.lower():
            raise DeviceError("camera", "Camera is busy: stop the other program that uses it") from error
        if "permission" in cause.lower():
            raise DeviceError("camera", NOT_PERMITTED) from error
        raise
    return picam


def _discard(picam: Any) -> None:
    """Free what a half-built Picamera2 holds, so that retrying does not run out of files."""
    with suppress(Exception):
        picam.close()
    with suppress(Exception):
        if not picam.notifymeread.closed:
            picam.notifymeread.close()
            os.close(picam.notifyme_w)


def _sensor_modes(picam: Any) -> Sequence[dict[str, Any]]:
    """List the sensor's modes without allocating buffers.

    picamera2 configures each mode in turn to learn its crop, and would allocate four buffers for each.
    """
    from picamera2.allocators import Allocator

    real, picam.allocator = picam.allocator, Allocator()  # the base class allocates nothing
    try:
        return list(picam.sensor_modes)
    finally:
        picam.allocator = real


def _full_field_mode(modes: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """The smallest sensor mode that is wide enough and uncropped. Most modes see only the middle."""

    def field(mode: dict[str, Any]) -> int:
        _, _, width, height = mode["crop_limits"]
        return int(width * height)

    raw = [mode for mode in modes if "crop_limits" in mode]
    least = FULL_FIELD_SHARE * max(map(field, raw), default=0)
    usable = [mode for mode in raw if field(mode) >= least and mode["size"][0] >= MIN_SIZE[0]]
    if not usable:
        raise DeviceError("camera", f"Camera is under {MIN_SIZE[0]} pixels wide: use Camera Module 2 or 3")
    return min(usable, key=lambda mode: (mode["size"][0] * mode["size"][1], -mode["bit_depth"]))
