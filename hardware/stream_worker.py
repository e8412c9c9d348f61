"""The process that reads a stream for `StreamCamera`. It ends at its first failure.

It takes every frame off the network as it comes, so that none grows old, and hands over only those that are
asked for. Nothing that a library prints or raises here leaves the process, since it may quote the address.
"""

import os
import select
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import cast

import cv2

from boardside.hardware import stream_camera as lines
from boardside.hardware.camera import Frame
from boardside.hardware.child_process import channel_to_parent, receive, send
from boardside.hardware.shared_frame import FrameWriter

MOST_LAG_S = 3.0
MJPEG = cv2.VideoWriter.fourcc(*"MJPG")
FFMPEG_WARNINGS = "24"  # the log level at which it gives an HTTP status
CAUSES = {
    "Unauthorized": lines.REFUSED,
    "Forbidden": lines.REFUSED,
    "Not Found": lines.NOT_FOUND,
    "Failed to resolve": lines.UNKNOWN_HOST,
    "Connection refused": lines.NO_ANSWER,
    "No route to host": lines.NO_ANSWER,
    "unreachable": lines.NO_ANSWER,
    "timed out": lines.NO_ANSWER,
    "timeout triggered": lines.NO_ANSWER,
    "certificate": lines.UNTRUSTED,
}
"""OpenCV only says that a stream did not open. These words in FFmpeg's log say why."""


class StreamFailure(Exception):
    """The stream cannot be read. The argument is a message of `stream_camera`, with `{}` for its name."""


class Stream:
    """An open video stream. Its methods raise `StreamFailure`."""

    def __init__(self, url: str, open_timeout_s: float, read_timeout_s: float) -> None:
        options = {
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: round(1000 * open_timeout_s),
            cv2.CAP_PROP_READ_TIMEOUT_MSEC: round(1000 * read_timeout_s),
            cv2.CAP_PROP_N_THREADS: 1,  # each further thread holds a frame back
        }
        with _captured_output() as log:
            self._video = cv2.VideoCapture(url, cv2.CAP_FFMPEG, [n for pair in options.items() for n in pair])
            log_text = os.pread(log, 65_536, 0).decode(errors="replace")
        if not self._video.isOpened():
            raise StreamFailure(
                next((cause for words, cause in CAUSES.items() if words in log_text), lines.NO_VIDEO)
            )
        # Each JPEG stands alone, so those that nobody asks for need not be decoded.
        is_mjpeg = self._video.get(cv2.CAP_PROP_FOURCC) == MJPEG
        self._undecoded = is_mjpeg and self._video.set(cv2.CAP_PROP_FORMAT, -1)
        self._least_delay_s = float("inf")
        self._shape: tuple[int, ...] | None = None

    def advance(self) -> None:
        """Wait for the next frame."""
        if not self._video.grab():
            raise StreamFailure(lines.LOST)
        # Other video must all be decoded. If that is too slow, only a new connection drops the backlog.
        if not self._undecoded and (sent_at := self._video.get(cv2.CAP_PROP_POS_MSEC) / 1000) > 0:
            delay_s = time.monotonic() - sent_at
            self._least_delay_s = min(self._least_delay_s, delay_s)
            if delay_s - self._least_delay_s > MOST_LAG_S:
                raise StreamFailure(lines.LAGGING)

    def frame(self) -> Frame | None:
        """Decode the frame that `advance` waited for. Returns `None` if it is damaged."""
        whole, data = self._video.retrieve()
        frame = cv2.imdecode(data, cv2.IMREAD_COLOR) if whole and self._undecoded else data
        if not whole or frame is None:
            return None
        if frame.shape != (self._shape or frame.shape):  # the shared memory has one size
            raise StreamFailure(lines.RESIZED)
        self._shape = frame.shape
        return cast("Frame", frame)


@contextmanager
def _captured_output() -> Iterator[int]:
    """Send standard output and error to a file in memory, and afterwards to the null device."""
    log = os.memfd_create("boardside-stream-log")
    _redirect_output(log)
    try:
        yield log
    finally:
        _redirect_output(os.open(os.devnull, os.O_WRONLY))


def _redirect_output(file: int) -> None:
    for standard in (1, 2):
        os.dup2(file, standard)


def relay(stream: Stream, channel: socket.socket) -> None:
    """Answer each request with the first whole frame that arrives after it."""
    writer = FrameWriter()
    while True:
        is_wanted = bool(select.select([channel], [], [], 0)[0])
        stream.advance()
        if is_wanted and (frame := stream.frame()) is not None:
            _request, (frame_file,) = receive(channel)
            send(channel, {"answer": writer.write(frame_file, frame)})
            os.close(frame_file)


def main() -> None:
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = FFMPEG_WARNINGS
    with channel_to_parent() as channel, suppress(EOFError, ConnectionError):
        receive(channel)
        send(channel, {"answer": None})  # OpenCV has loaded
        (_open, name, *arguments), _files = receive(channel)
        try:
            stream = Stream(*arguments)
            send(channel, {"answer": None})
            relay(stream, channel)
        except StreamFailure as failure:
            send(channel, {"failure": str(failure).format(name), "cause": ""})
            while True:  # the parent must be able to ask, to be told
                receive(channel)


if __name__ == "__main__":
    main()
