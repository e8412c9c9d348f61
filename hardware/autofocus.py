"""A lens that is focused on request and otherwise held still. Continuous autofocus would chase hands."""

import threading
from typing import Any

USUAL_DIOPTRES = 1 / 0.6
MOST_FRAMES = 150
"""The longest scan. It is counted in frames, so a dim room makes it slow but not wrong."""

# Values of libcamera's enumerations.
MANUAL, AUTO = 0, 1
START = 0
SCANNING, FOCUSED = 1, 2


def set_controls(picam: Any, controls: dict[str, Any]) -> None:
    """Set camera controls under picamera2's request lock.

    It sends its pending controls and then clears them, which would lose any that were set in between.
    """
    with picam.request_lock:
        picam.set_controls(controls)


class Autofocus:
    """Follows a scan from picamera2's own thread, frame by frame, so that captures need not wait for it."""

    def __init__(self, picam: Any) -> None:
        self._picam, self._dioptres = picam, USUAL_DIOPTRES
        self._frames, self._begun = 0, False
        self._lock, self._still = threading.Lock(), threading.Event()
        self._still.set()
        picam.post_callback = self._follow

    def start(self) -> None:
        """Begin a scan, unless one is running."""
        with self._lock:
            if self._still.is_set():
                self._frames, self._begun = 0, False
                set_controls(self._picam, {"AfMode": AUTO, "AfTrigger": START})
                self._still.clear()

    def finish(self, timeout_s: float) -> None:
        """Wait for the scan, and give it up after so long."""
        self._still.wait(timeout_s)
        with self._lock:
            if not self._still.is_set():
                self._hold()

    def _follow(self, request: Any) -> None:
        with self._lock:
            if self._still.is_set():
                return
            metadata = request.get_metadata()
            state = metadata.get("AfState")
            self._frames += 1
            self._begun |= state == SCANNING  # the first frames were exposed before the scan
            if self._begun and state == FOCUSED:
                # Any position counts: on a real module the scale can be off by several dioptres.
                self._dioptres = float(metadata.get("LensPosition", self._dioptres))
            if (self._begun and state not in (SCANNING, None)) or self._frames >= MOST_FRAMES:
                self._hold()

    def _hold(self) -> None:
        """End the scan, and fix the lens at the last focus that succeeded."""
        set_controls(self._picam, {"AfMode": MANUAL, "LensPosition": self._dioptres})
        self._still.set()
