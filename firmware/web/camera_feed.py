"""The camera's picture for the pages that ask. It is made on the camera's thread, and sent on the
server's."""

from collections.abc import Callable
from functools import partial

from boardside.firmware.language import _, current_language
from boardside.firmware.own_boards.library import Library
from boardside.firmware.web.hub import Hub
from boardside.firmware.web.viewfinder import Glimpse
from boardside.hardware.camera import Frame
from boardside.vision.reader import Sight

GLIMPSE_EVERY_S = 0.3

Soon = Callable[[Callable[[], None]], None]
"""Has a job done on the server's thread."""


class CameraFeed:
    def __init__(self, hub: Hub, soon: Soon, library: Library, simulated: bool) -> None:
        self._hub, self._soon, self._library, self._simulated = hub, soon, library, simulated
        self._watched, self._sent_at, self._sent = False, float("-inf"), (0, 0, "")

    def look(self, frame: Frame | None, sight: Sight | None, now: float) -> None:
        # The simulator gives the same frame until something changes. A camera's are all new.
        key = id(frame), id(sight), current_language()
        stale = not self._simulated or key != self._sent
        if self._watched and stale and now - self._sent_at >= GLIMPSE_EVERY_S:
            self._sent_at, self._sent = now, key
            if frame is None:
                self._soon(partial(self._send, b"", {"ok": False, "verdict": _("No camera")}))
            else:
                glimpse, pack = (
                    Glimpse.of(frame, sight),
                    self._library.pack_of(sight.reading) if sight else None,
                )
                self._soon(partial(self._send, glimpse.jpeg(), glimpse.notes(pack)))

    def _send(self, photo: bytes, notes: dict[str, object]) -> None:
        if self._watched:
            self._hub.publish("photo", photo)
            self._hub.publish("camera", notes)

    def refresh(self) -> None:
        """No picture of the room is kept for longer than somebody looks."""
        self._watched = self._hub.wanted("camera")
        if not self._watched:
            self._sent = (0, 0, "")
            self._hub.retract("photo")
            self._hub.retract("camera")
