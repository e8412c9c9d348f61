"""Saving games as they are played, through a disk that may fail."""

import errno
import logging
from collections.abc import Callable, Sequence

from boardside.engine.events import Event
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import N_, _
from boardside.firmware.storage.saved_games import Store

RETRY_S = 5.0
DISK_FULL, DISK_TROUBLE = (
    N_("Disk full. Not saving, but play on"),
    N_("Disk trouble. Not saving, but play on"),
)
DISK_FAULTS = {
    errno.ENOSPC: DISK_FULL,
    errno.EDQUOT: DISK_FULL,
    errno.EROFS: N_("Disk is read-only. Not saving, but play on"),
}

log = logging.getLogger("boardside")


class JournalWriter:
    """Writes to the `Store`. When that fails it warns once, and tries again every `RETRY_S`."""

    def __init__(self, store: Store, announce: Callable[[str, str], None]) -> None:
        self._store, self._announce = store, announce
        self._retry_at: float | None = None
        """`None` while all is saved."""

    def record(self, game: str, events: Sequence[Event], pack: GamePack, now: float) -> None:
        self._attempt(lambda: self._store.record(game, events, pack), now)

    def save(self, now: float) -> None:
        """Write whatever the store has not yet written."""
        self._attempt(self._store.catch_up, now)

    def retry(self, now: float, at_once: bool = False) -> None:
        """Try a failed write again, if that is due or `at_once`."""
        if self._retry_at is not None and (at_once or now >= self._retry_at):
            self._attempt(self._store.catch_up, now)

    def _attempt(self, write: Callable[[], None], now: float) -> None:
        try:
            write()
        except OSError as error:
            if self._retry_at is None:
                log.warning("The game is not being saved in %s: %s", self._store.folder, error.strerror)
                self._announce("warning", _(DISK_FAULTS.get(error.errno or 0, DISK_TROUBLE)))
            self._retry_at = now + RETRY_S
        else:
            if self._retry_at is not None:
                self._announce("tick", _("Every game is saved again"))
            self._retry_at = None
