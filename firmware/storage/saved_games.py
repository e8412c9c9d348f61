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
    game_of,
    line_for,
    lines_for,
    parse_journal,
    read_journal,
    read_start,
)
from boardside.firmware.text_files import write_whole

SERVICE_FOLDER = Path("/var/lib/boardside")
SOUGHT_AMONG = 100
"""A game on a board of the family's own is offered again if it is among so many latest games."""
_NAME = re.compile(r"game-([0-9]{1,9})\.jsonl")

Saved = tuple[Journal, ...]
"""The latest journal of each board, the newest first."""


def default_folder() -> Path:
    """systemd's state directory under the service, and otherwise the user's own."""
    if given := os.environ.get("STATE_DIRECTORY"):
        return Path(given.split(":")[0])
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state") / "boardside"


def saved_games(folder: Path) -> dict[int, Path]:
    """The files of the saved games, by number, the oldest first. A Pi has no clock that could order them.

    Args:
        folder: `~/.local/state/boardside`, or `/var/lib/boardside` under the service. One that is missing has
        none.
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
    """0 for one from elsewhere."""


def read_to_carry_on(folder: Path, number: int) -> tuple[int, Journal]:
    """That game, with its number. If it was damaged and has gone on in another file, it is that one.

    Raises `BadInput` unless it is unfinished or abandoned.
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
class _Book:
    """One game's lines, and how far its file has them."""

    game: str
    lines: list[bytes] = field(default_factory=list)
    path: Path | None = None
    """`None` until the game is given a number."""
    in_step: bool = False
    written: int = 0


class Store:
    """Writes the games in play. A write that fails raises `OSError`, and `catch_up` makes up for it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock: int | None = None
        self._books: dict[str, _Book] = {}
        self._owed: list[_Book] = []
        """Those that have lines to write, the oldest game first. One stays here though another follows it."""
        self.asked_for: str | None = None
        """The board of the game that `open` was asked for."""

    def open(self, number: int | None = None) -> Saved:
        """Lock the folder, and take up the latest games, or first the one asked for."""
        with suppress(OSError):
            self.catch_up()
        try:
            self._take_folder()
            games = saved_games(self.folder)
        except BlockingIOError:
            raise BadInput(f"another Boardside is using {self.folder}; stop it, or pass --state") from None
        except OSError:
            games = {}  # the first write fails in the same way, and warns
        latest: dict[str | None, int] = {}
        for count, each in enumerate(order.latest_first(self.folder, games), 1):
            name = game_of(games[each])
            if name or not latest:  # a file that names no game is worth a word only if it is the newest
                latest.setdefault(name, each)
            if count >= SOUGHT_AMONG and set(all_games()) <= set(latest):
                break
        journals = {name: read_journal(games[each]) for name, each in latest.items()}
        self._books = {name: self._open_book(journals[name], latest[name]) for name in latest if name}
        self.asked_for = None
        if number is not None:
            asked = self.carry_on(*read_to_carry_on(self.folder, number))
            self.asked_for = asked.history.game.name if asked.history else None
            journals = {self.asked_for: asked} | journals | {self.asked_for: asked}
        return tuple(journals.values())

    def _open_book(self, journal: Journal, number: int) -> _Book:
        """A damaged file is left as it is, and its game goes on in a new one."""
        name = journal.history.game.name if journal.history else ""
        if journal.damage:
            return _Book(name, lines_for(replace(journal, continues=number)))
        lines = lines_for(journal)
        return _Book(name, lines, saved_games(self.folder)[number], journal.whole, len(lines))

    def take_up(self, saved: Iterable[Journal]) -> None:
        """Go on with these games, each in a new file."""
        self._books = {
            j.history.game.name: _Book(j.history.game.name, lines_for(j)) for j in saved if j.history
        }

    def path_of(self, game: str) -> Path | None:
        """The file of the latest game on this board."""
        return self._books[game].path if game in self._books else None

    def carry_on(self, number: int, journal: Journal) -> Journal:
        """Make an older game the latest on its board. Returns it as it now stands. It is written at the next
        `catch_up`."""
        assert journal.history is not None
        games, name = saved_games(self.folder), journal.history.game.name
        held = (book for book in (*self._books.values(), *self._owed) if book.path == games.get(number))
        book = next(held, None) if number in games else None
        if book:  # it may have lines that the disk lacks
            journal = parse_journal(b"".join(book.lines))
        elif number in games:
            book = self._open_book(journal, number)
        self._books[name] = book = book or _Book(name, lines_for(journal))
        if book.path:
            order.put_first(self.folder, number, games)
        if journal.history and journal.history.abandoned and journal.pack:
            book.lines.append(line_for(Resumed(), journal.pack))
            resumed = journal.history.after(Resumed())
            journal = replace(journal, events=(*journal.events, Resumed()), history=resumed)
        self._owed += [book] * (book not in self._owed and book.written < len(book.lines))
        return journal

    def record(self, game: str, events: Sequence[Event], pack: GamePack) -> None:
        """The events are on the disk when this returns."""
        if isinstance(events[0], Started):
            self._books[game] = _Book(game)
        book = self._books[game]
        book.lines += [line_for(event, pack) for event in events]
        self._owed += [book] * (book not in self._owed)
        self.catch_up()

    @property
    def unsaved(self) -> list[str]:
        """The board of each game that is not wholly on the disk."""
        return [book.game for book in self._owed]

    def catch_up(self) -> None:
        """Write all that can be written. Raises the first `OSError`."""
        failures, numbering = list[OSError](), True
        for book in list(self._owed):
            try:
                if book.path or numbering:  # a later game must not take an earlier one's number
                    self._write(book)
                    self._owed.remove(book)
            except OSError as error:
                failures.append(error)
                numbering = numbering and book.path is not None
        if failures:
            raise failures[0]

    def _write(self, book: _Book) -> None:
        appending, book.in_step = book.in_step, False
        if appending and book.path is not None and book.path.exists():
            _append(book.path, b"".join(book.lines[book.written :]))
        else:
            self._write_whole(book)
        book.in_step, book.written = True, len(book.lines)

    def _write_whole(self, book: _Book) -> None:
        self._take_folder()
        path = book.path or self.folder / f"game-{max(saved_games(self.folder), default=0) + 1:04}.jsonl"
        write_whole(path, b"".join(book.lines))
        book.path = path

    def _take_folder(self) -> int:
        """The lock is on the folder itself, so it works on a read-only disk and dies with the process."""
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
