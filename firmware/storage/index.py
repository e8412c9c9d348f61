"""A cache of each saved game's result, so that listing the games replays only those that have changed."""

import json
import os
import threading
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from boardside.engine.errors import BadInput
from boardside.engine.events import JOURNAL_FORMAT
from boardside.firmware.storage.journal import LARGEST_JOURNAL_BYTES, Journal, read_journal
from boardside.firmware.storage.json_lines import lines_of, parse_object
from boardside.firmware.storage.saved_games import saved_games
from boardside.firmware.text_files import write_atomically

FILE, FORMAT = "index.jsonl", 2


@dataclass(frozen=True)
class Entry:
    """What the index knows about one saved game, by its number."""

    game: int
    stamp: str
    """The journal's size and modification time. While they are unchanged, it is not opened."""
    digest: str
    """A checksum of the journal, which identifies it even in a copy of the folder."""
    winners: Mapping[str, str] = field(default_factory=dict)
    """Each winner's name at the time, by seat. A win by the computer has an empty seat and name."""
    lines: Mapping[str, str] = field(default_factory=dict)
    """A one-line summary of the game, by the name of each `Wording` that has been asked for."""
    has_names: bool = False
    """Whether the journal holds the players' names.

    If not, a nameless win goes to the seat's player today.
    """
    continues: int | None = None
    """As in `Journal`."""


@dataclass(frozen=True)
class Wording:
    """A way to sum a game up in one line. Its results are cached under `name`."""

    name: str
    line: Callable[[Journal], str]


class Index:
    """The entries for one folder of saved games. `names` gives each seat's player today."""

    def __init__(self, folder: Path, names: Callable[[], Mapping[str, str]] = dict) -> None:
        self._folder, self.names, self._lock = folder, names, threading.Lock()
        self._entries: list[Entry] = []

    @property
    def is_busy(self) -> bool:
        """Whether another thread is bringing the index up to date."""
        return self._lock.locked()

    def entries(self, wording: Wording | None = None) -> list[Entry]:
        """Bring the index up to date, and return its entries, the oldest first.

        The first time, this reads every game, so the device calls it on a background thread.
        """
        with self._lock:
            known = self._entries or self._read()
            by_number, by_digest = {e.game: e for e in known}, {e.digest: e for e in known}
            self._entries = [
                self._make_entry(number, path, by_number.get(number), by_digest, wording)
                for number, path in saved_games(self._folder).items()
            ]
            if self._entries != known:
                self._write()
            return self._entries

    def _make_entry(
        self, number: int, path: Path, old: Entry | None, by_digest: dict[str, Entry], wording: Wording | None
    ) -> Entry:
        """Make a game's entry: from `old`, from an identical file's entry, or else from its journal."""
        stamp = digest = ""
        with suppress(OSError):  # `read_journal` names the cause
            status = path.stat()
            stamp = f"{status.st_size}:{status.st_mtime_ns}"
            digest = old.digest if old and old.stamp == stamp else _digest(path)
        entry = old if digest and old and old.digest == digest else None
        if entry is None and digest and (identical := by_digest.get(digest)):
            today = {seat: self.names().get(seat, "") for seat in identical.winners}
            entry = identical if identical.has_names else replace(identical, winners=today)
        if entry is None or (wording and wording.name not in entry.lines):
            journal = read_journal(path)
            entry = entry or self._fill_in(Entry(number, stamp, digest), journal, old)
            if wording:
                entry = replace(entry, lines={**entry.lines, wording.name: wording.line(journal)})
            by_digest[digest] = entry
        return entry if entry is old and old.stamp == stamp else replace(entry, game=number, stamp=stamp)

    def _fill_in(self, entry: Entry, journal: Journal, old: Entry | None) -> Entry:
        """Fill an entry in from its journal.

        A win in an older format keeps the name it was first counted under.
        """
        won_by = journal.history.won_by if journal.history else {}
        people = {seat: name for seat, name in won_by.items() if name is not None}
        has_names = journal.format == JOURNAL_FORMAT
        if old and old.winners.keys() == people.keys() and people and not old.has_names:
            people, has_names = dict(old.winners), False
        elif not has_names:
            people = {seat: name or self.names().get(seat, "") for seat, name in people.items()}
        winners = people or ({"": ""} if won_by else {})
        return replace(entry, winners=winners, has_names=has_names, continues=journal.continues)

    def _read(self) -> list[Entry]:
        """Read the index's file. A bad line is skipped, and its entry is later rebuilt from the journal."""
        entries = []
        with suppress(OSError), (self._folder / FILE).open("rb") as file:
            for _number, line in lines_of(file):
                with suppress(BadInput):
                    match parse_object(line):
                        case {
                            "format": 1 | 2,
                            "game": int(game),
                            "stamp": str(stamp),
                            "digest": str(digest),
                            "winners": dict(winners),
                            "lines": dict(lines),
                            **more,
                        } if all(isinstance(text, str) for text in (*winners.values(), *lines.values())):
                            has_names, continues = more.get("has_names") is True, more.get("continues")
                            continues = continues if type(continues) is int else None
                            entries.append(Entry(game, stamp, digest, winners, lines, has_names, continues))
        return entries

    def _write(self) -> None:
        """Write the index's file, but only as the folder's owner: the service cannot read root's."""
        lines = (json.dumps({"format": FORMAT, **vars(entry)}) + "\n" for entry in self._entries)
        with suppress(OSError):
            if self._folder.stat().st_uid == os.geteuid():
                write_atomically(self._folder / FILE, "".join(lines).encode(), 0o600)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(LARGEST_JOURNAL_BYTES + 1)
    return f"{len(data)}:{zlib.crc32(data)}:{zlib.adler32(data)}"
