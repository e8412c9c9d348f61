"""A video file in place of a camera, through OpenCV's FFmpeg back end."""

import os
import stat
from pathlib import Path
from typing import Any, cast

import cv2

from boardside.hardware.camera import Frame
from boardside.hardware.errors import DeviceError

STEP_S = 0.1
USUAL_FPS = 25.0
DECODING_THREADS = 2  # each holds frames of its own
FFMPEG_QUIET, OPENCV_ERRORS = "-8", 2
"""Log levels."""


class Film:
    """A video file that acts as a camera.

    Each `capture` shows the film `STEP_S` later than the one before, so a slow caller misses nothing.

    Frames are turned as the file says, as a phone's player does. The last one stays.

    Raises:
        DeviceError: If the file is missing, or holds no video that can be decoded.
    """

    def __init__(self, path: Path) -> None:
        self._video = _open_video(path)
        self._video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # not every release's default
        fps = self._video.get(cv2.CAP_PROP_FPS)
        self._period_s = 1 / (fps if fps > 0 else USUAL_FPS)
        decoded, frame = self._video.read()
        if not decoded:
            self.close()
            cause = "is not a video, or is cut short or in an unknown format"
            raise DeviceError("camera", f"Film {path} {cause}: copy it again, or convert it to H.264")
        self._frame = frame
        self._next_at_s = self._start_s = max(0, self._video.get(cv2.CAP_PROP_POS_MSEC) / 1000)
        self._captures = 0
        self.ended = False
        self._grab_next()

    @property
    def position_s(self) -> float:
        """How much of the film has been decoded. Once it has `ended`, that is its length."""
        return self._next_at_s - self._start_s

    def capture(self) -> Frame:
        now_s = self._captures * STEP_S
        self._captures += 1
        while not self.ended and self.position_s <= now_s + 1e-6:
            # Every frame is fetched: only the next one's time tells how long this one stays.
            decoded, frame = self._video.retrieve()
            if decoded:
                self._frame = frame
            self._grab_next()
        return cast("Frame", self._frame)

    def rest(self, resting: bool) -> None:
        """A film has no sensor to slow down."""

    def close(self) -> None:
        self._video.release()

    def _grab_next(self) -> None:
        """Fetch the next frame, and note when it is due. Phones vary their rate, so its own time is used."""
        self.ended = not self._video.grab()
        stamp_s = 0 if self.ended else self._video.get(cv2.CAP_PROP_POS_MSEC) / 1000
        self._next_at_s = stamp_s if stamp_s > self._next_at_s else self._next_at_s + self._period_s


def _open_video(path: Path) -> cv2.VideoCapture:
    """Open a video file. Raises `DeviceError`.

    OpenCV is given a file descriptor, because it gives no reason for a failure and crashes on a name that is
    not UTF-8.
    """
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):  # opening a pipe would wait for ever
            raise DeviceError("camera", f"Film {path} is not a plain file: name a video file")
        if not found.st_size:
            raise DeviceError("camera", f"Film {path} is empty: copy it again")
        with path.open("rb") as file:
            _quieten_libraries()
            options = [cv2.CAP_PROP_N_THREADS, DECODING_THREADS]
            return cv2.VideoCapture(f"/dev/fd/{file.fileno()}", cv2.CAP_FFMPEG, options)
    except OSError as error:
        cause = f"cannot be opened ({error.strerror})"
        raise DeviceError("camera", f"Film {path} {cause}: check its name and permissions") from error


def _quieten_libraries() -> None:
    """Keep FFmpeg and OpenCV from logging lines of their own beside our error message."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", FFMPEG_QUIET)
    logging: Any = getattr(cv2.utils, "logging", cv2)  # OpenCV 4.10 has the function at its top level
    logging.setLogLevel(OPENCV_ERRORS)
