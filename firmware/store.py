"""The folder of saved games: one journal for each, numbered in order, and never deleted."""

import fcntl
import os
import re
from collections.abc import Sequence
from pathlib import Path

from engine.errors import BadInput
from engine.events import Event, Started
from firmware.journal import Journal, line_for, read_journal

_NAME = re.compile(r"game-([0-9]{1,9})\.jsonl")


def default_folder() -> Path:
    """systemd's state directory under the service, and otherwise the user's own."""
    if given := os.environ.get("STATE_DIRECTORY"):
        return Path(given.split(":")[0])
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state") / "boardside"


def saved_games(folder: Path) -> dict[int, Path]:
    """By number, the oldest first. A Pi has no clock that could order them."""
    try:
        paths = list(folder.iterdir())
    except FileNotFoundError:
        return {}
    return dict(sorted((int(name[1]), path) for path in paths if (name := _NAME.fullmatch(path.name))))


class Store:
    """Writes the game in play. A write that fails raises `OSError`, and the next one makes up for it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock: int | None = None
        self._lines: list[bytes] = []
        self._path: Path | None = None
        """The game's file; `None` until it is given a number."""
        self._in_step = False

    def open(self, number: int | None = None) -> Journal:
        """Take the folder for this program alone, and take up the latest game, or the one asked for."""
        try:
            self._take_folder()
            games = saved_games(self.folder)
        except BlockingIOError:
            raise BadInput(f"another Boardside is using {self.folder}; stop it, or pass --state") from None
        except OSError:
            games = {}  # the first write fails in the same way, and warns
        if number is not None and number not in games:
            raise BadInput(f"there is no saved game {number} in {self.folder}")
        if not games:
            return Journal()
        latest = max(games)
        journal = read_journal(games[latest if number is None else number])
        self.take_up(journal.events)
        # A damaged file is left as it is, and an older game becomes the latest: both go on in a new file.
        if journal.damage is None and number in (None, latest):
            self._path, self._in_step = games[latest], journal.whole
        return journal

    def take_up(self, events: Sequence[Event]) -> None:
        self._lines, self._path, self._in_step = [line_for(event) for event in events], None, False

    def record(self, events: Sequence[Event]) -> None:
        """The events are on the disk when this returns."""
        lines = []
        for event in events:
            if isinstance(event, Started):
                self.take_up(())
            lines.append(line_for(event))
            self._lines.append(lines[-1])
        appending, self._in_step = self._in_step, False
        if appending and self._path is not None and self._path.exists():
            _write(self._path, b"".join(lines), "ab")
        else:
            self._write_whole()
        self._in_step = True

    def _write_whole(self) -> None:
        folder = self._take_folder()
        path = self._path or self.folder / f"game-{max(saved_games(self.folder), default=0) + 1:04}.jsonl"
        draft = self.folder / "draft.tmp"
        _write(draft, b"".join(self._lines), "wb")
        draft.replace(path)
        self._path = path
        os.fsync(folder)

    def _take_folder(self) -> int:
        """The lock is on the folder itself, so it works on a read-only disk and dies with the process."""
        if self._lock is not None and not self.folder.exists():
            self.close()
        if self._lock is None:
            self.folder.mkdir(parents=True, exist_ok=True)
            handle = os.open(self.folder, os.O_RDONLY | os.O_DIRECTORY)
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError:
                os.close(handle)
                raise
            self._lock = handle
        return self._lock

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None


def _write(path: Path, data: bytes, mode: str) -> None:
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
