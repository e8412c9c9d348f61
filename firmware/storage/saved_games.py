"""The folder of saved games: one journal for each, numbered in order, and never deleted."""

import fcntl
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from boardside.engine.errors import BadInput
from boardside.engine.events import Event, Resumed, Started
from boardside.engine.no_die import is_over
from boardside.engine.referee.messages import Offered
from boardside.firmware.games import all_games
from boardside.firmware.games.pack import GamePack
from boardside.firmware.storage import order
from boardside.firmware.storage.journal import (
    Journal,
    encode_event,
    encode_journal,
    game_of,
    parse_journal,
    read_journal,
    read_start,
)
from boardside.firmware.text_files import write_atomically

SERVICE_FOLDER = Path("/var/lib/boardside")
RECENT_GAMES = 100
"""A game on a board of the family's own is offered again only if it is among this many latest games."""
_NAME = re.compile(r"game-([0-9]{1,9})\.jsonl")

LatestJournals = tuple[Journal, ...]
"""The latest journal of each board, the newest first."""


def default_folder() -> Path:
    """systemd's state directory under the service, and otherwise the user's own."""
    if given := os.environ.get("STATE_DIRECTORY"):
        return Path(given.split(":")[0])
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state") / "boardside"


def saved_games(folder: Path) -> dict[int, Path]:
    """List the files of the saved games, by number, the oldest first.

    Args:
        folder: `~/.local/state/boardside`, or `/var/lib/boardside` under the service. A missing folder
            has no games.
    """
    try:
        paths = list(folder.iterdir())
    except FileNotFoundError:
        return {}
    return dict(sorted((int(name[1]), path) for path in paths if (name := _NAME.fullmatch(path.name))))


@dataclass(frozen=True)
class Reopened(Offered):
    """A past game to carry on, with its journal and its number among the saved games."""

    journal: Journal
    number: int = 0
    """0 for a game that is not from this folder."""


def read_to_carry_on(folder: Path, number: int) -> tuple[int, Journal]:
    """Read a game to carry on, and return its number and its journal.

    If it was damaged and has been continued in another file, that one is read. Raises `BadInput` unless the
    game is unfinished or abandoned.
    """
    games = saved_games(folder)
    if number not in games:
        raise BadInput(f"there is no saved game {number} in {folder}")
    journal = read_journal(games[number])
    for later in (each for each in games if each > number and journal.damage):
        if read_start(games[later]).continues == number:
            return read_to_carry_on(folder, later)
    if journal.history is None:
        raise BadInput(f"game {number} cannot be carried on: {journal.damage or 'it is empty'}")
    if is_over(journal.history.match):
        raise BadInput(f"game {number} cannot be carried on: it is over")
    return number, journal


@dataclass(eq=False)
class _JournalFile:
    """One game's journal lines, and how many of them its file holds."""

    game: str
    lines: list[bytes] = field(default_factory=list)
    path: Path | None = None
    """`None` until the game is given a number."""
    may_append: bool = False
    """Whether the file ends exactly after `written` lines. If not, it must be rewritten."""
    written: int = 0


class Store:
    """Writes the journals of the games in play.

    A write that fails raises `OSError`. Its lines stay in memory, and `catch_up` writes them later.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock: int | None = None
        self._files: dict[str, _JournalFile] = {}
        """The latest game on each board."""
        self._unwritten: list[_JournalFile] = []
        """The games with unwritten lines, the oldest first.

        One stays here even after a new game on its board.
        """
        self.asked_for: str | None = None
        """The board of the game that `open` was asked for."""

    def open(self, number: int | None = None) -> LatestJournals:
        """Lock the folder, and load the latest game on each board. Game `number`, if given, comes first."""
        with suppress(OSError):
            self.catch_up()
        try:
            self._lock_folder()
            games = saved_games(self.folder)
        except BlockingIOError:
            raise BadInput(f"another Boardside is using {self.folder}; stop it, or pass --state") from None
        except OSError:
            games = {}  # the first write fails in the same way, and warns
        latest: dict[str | None, int] = {}
        for count, each in enumerate(order.sort_latest_first(self.folder, games), 1):
            name = game_of(games[each])
            if name or not latest:  # an unreadable file is reported only if it is the newest
                latest.setdefault(name, each)
            if count >= RECENT_GAMES and set(all_games()) <= set(latest):
                break
        journals = {name: read_journal(games[each]) for name, each in latest.items()}
        self._files = {name: self._open_file(journals[name], latest[name]) for name in latest if name}
        self.asked_for = None
        if number is not None:
            asked = self.carry_on(*read_to_carry_on(self.folder, number))
            self.asked_for = asked.history.game.name if asked.history else None
            journals = {self.asked_for: asked} | journals | {self.asked_for: asked}
        return tuple(journals.values())

    def _open_file(self, journal: Journal, number: int) -> _JournalFile:
        """Prepare to append to a saved game. A damaged file is left alone, and the game gets a new one."""
        name = journal.history.game.name if journal.history else ""
        if journal.damage:
            return _JournalFile(name, encode_journal(replace(journal, continues=number)))
        lines = encode_journal(journal)
        return _JournalFile(name, lines, saved_games(self.folder)[number], journal.whole, len(lines))

    def take_up(self, saved: Iterable[Journal]) -> None:
        """Make these the games in play, each to be written to a new file."""
        self._files = {
            journal.history.game.name: _JournalFile(journal.history.game.name, encode_journal(journal))
            for journal in saved
            if journal.history
        }

    def path_of(self, game: str) -> Path | None:
        """The file of the latest game on this board."""
        return self._files[game].path if game in self._files else None

    def carry_on(self, number: int, journal: Journal) -> Journal:
        """Make an older game the latest on its board, and return its journal, resumed if it was abandoned.

        It is written at the next `catch_up`.
        """
        assert journal.history is not None
        games, name = saved_games(self.folder), journal.history.game.name
        held = (file for file in (*self._files.values(), *self._unwritten) if file.path == games.get(number))
        file = next(held, None) if number in games else None
        if file:  # it may have lines that the disk lacks
            journal = parse_journal(b"".join(file.lines))
        elif number in games:
            file = self._open_file(journal, number)
        self._files[name] = file = file or _JournalFile(name, encode_journal(journal))
        if file.path:
            order.put_first(self.folder, number, games)
        if journal.history and journal.history.abandoned and journal.pack:
            file.lines.append(encode_event(Resumed(), journal.pack))
            resumed = journal.history.after(Resumed())
            journal = replace(journal, events=(*journal.events, Resumed()), history=resumed)
        if file not in self._unwritten and file.written < len(file.lines):
            self._unwritten.append(file)
        return journal

    def record(self, game: str, events: Sequence[Event], pack: GamePack) -> None:
        """Append events to a game's journal. They are on the disk when this returns."""
        if isinstance(events[0], Started):
            self._files[game] = _JournalFile(game)
        file = self._files[game]
        file.lines += [encode_event(event, pack) for event in events]
        if file not in self._unwritten:
            self._unwritten.append(file)
        self.catch_up()

    @property
    def unsaved(self) -> list[str]:
        """The board of each game that is not wholly on the disk."""
        return [file.game for file in self._unwritten]

    def catch_up(self) -> None:
        """Write all that can be written. Raises the first `OSError`."""
        failures, may_number = list[OSError](), True
        for file in list(self._unwritten):
            try:
                if file.path or may_number:  # a later game must not take an earlier one's number
                    self._write(file)
                    self._unwritten.remove(file)
            except OSError as error:
                failures.append(error)
                may_number = may_number and file.path is not None
        if failures:
            raise failures[0]

    def _write(self, file: _JournalFile) -> None:
        may_append = file.may_append
        file.may_append = False  # until this write has succeeded
        if may_append and file.path is not None and file.path.exists():
            _append(file.path, b"".join(file.lines[file.written :]))
        else:
            self._rewrite(file)
        file.may_append, file.written = True, len(file.lines)

    def _rewrite(self, file: _JournalFile) -> None:
        self._lock_folder()
        path = file.path or self.folder / f"game-{max(saved_games(self.folder), default=0) + 1:04}.jsonl"
        write_atomically(path, b"".join(file.lines))
        file.path = path

    def _lock_folder(self) -> int:
        """Create the folder if need be, and lock it.

        The lock is on the folder itself, so it works on a read-only disk and dies with the process.
        """
        if self._lock is not None and not self.folder.exists():
            self._unlock()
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
        with suppress(OSError):
            self.catch_up()
        self._unlock()

    def _unlock(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None


def _append(path: Path, data: bytes) -> None:
    with path.open("ab") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
