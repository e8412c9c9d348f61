"""Lasting troubles take turns on the screen, with the game's own screen in between."""

from collections.abc import Sequence

from boardside.firmware.runtime.loop import NOTICE_S

EVERY_S = 2 * NOTICE_S


class Notices:
    def __init__(self, now: float) -> None:
        self._due = now + NOTICE_S  # the loop may begin with a notice of its own
        self._shown = 0

    def due(self, troubles: Sequence[str], now: float) -> str | None:
        if not troubles or now < self._due:
            return None
        self._due, self._shown = now + EVERY_S, self._shown + 1
        return troubles[(self._shown - 1) % len(troubles)]
