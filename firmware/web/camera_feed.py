"""Sending the camera's picture to the pages that subscribe to it."""

from collections.abc import Callable
from functools import partial

from boardside.firmware.language import _, current_language
from boardside.firmware.own_boards.library import Library
from boardside.firmware.web.hub import Hub
from boardside.firmware.web.viewfinder import Preview
from boardside.hardware.camera import Frame
from boardside.vision.reader import ReadResult

PREVIEW_EVERY_S = 0.3

CallSoon = Callable[[Callable[[], None]], None]
"""Schedules a job on the server's thread."""


class CameraFeed:
    """Encodes previews on the camera's thread, and publishes them on the server's."""

    def __init__(self, hub: Hub, call_soon: CallSoon, library: Library, simulated: bool) -> None:
        self._hub, self._call_soon, self._library, self._is_simulated = hub, call_soon, library, simulated
        self._is_watched = False
        self._sent_at = float("-inf")
        self._sent_key = (0, 0, "")

    def on_frame(self, frame: Frame | None, sight: ReadResult | None, now: float) -> None:
        """Send a preview of this frame, if somebody is watching and one is due."""
        # The simulator gives the same frame until something changes. A camera's are all new.
        key = id(frame), id(sight), current_language()
        is_new = not self._is_simulated or key != self._sent_key
        if self._is_watched and is_new and now - self._sent_at >= PREVIEW_EVERY_S:
            self._sent_at, self._sent_key = now, key
            if frame is None:
                self._call_soon(partial(self._send, b"", {"ok": False, "verdict": _("No camera")}))
            else:
                preview = Preview.of(frame, sight)
                pack = self._library.pack_of(sight.reading) if sight else None
                self._call_soon(partial(self._send, preview.encode_jpeg(), preview.describe(pack)))

    def _send(self, photo: bytes, notes: dict[str, object]) -> None:
        if self._is_watched:
            self._hub.publish("photo", photo)
            self._hub.publish("camera", notes)

    def refresh(self) -> None:
        """Check whether anybody is watching. If not, discard the last picture, which shows the room."""
        self._is_watched = self._hub.is_wanted("camera")
        if not self._is_watched:
            self._sent_key = (0, 0, "")
            self._hub.retract("photo")
            self._hub.retract("camera")
