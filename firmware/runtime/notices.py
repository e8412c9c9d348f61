"""Showing lasting warnings in turn, with the game's own screen in between."""

from collections.abc import Sequence

from boardside.firmware.runtime.loop import NOTICE_S

EVERY_S = 2 * NOTICE_S


class Notices:
    """Picks the next warning to show, every `EVERY_S`."""

    def __init__(self, now: float) -> None:
        self._due_at = now + NOTICE_S  # the loop may begin with a notice of its own
        self._shown_count = 0

    def take_due(self, warnings: Sequence[str], now: float) -> str | None:
        """The next of these warnings, if it is time for one."""
        if not warnings or now < self._due_at:
            return None
        self._due_at, self._shown_count = now + EVERY_S, self._shown_count + 1
        return warnings[(self._shown_count - 1) % len(warnings)]
