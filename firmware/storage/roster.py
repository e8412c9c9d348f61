"""Who played each saved game, and when. A journal knows only seats, so this lies beside it."""

import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engine.history import History
from firmware.storage.json_file import read_kept, write_kept

FOLDER, FORMAT = "players", 1


class Sitting(NamedTuple):
    names: Mapping[str, str]
    """By seat."""
    when: float | None
    """In seconds since 1970."""


def named_in(history: History, names: Mapping[str, str]) -> dict[str, str]:
    """The people of this game who have a name."""
    people = (seat for seat in history.match.players if seat not in history.computers)
    return {seat: names[seat] for seat in people if names.get(seat)}


def _beside(journal: Path) -> Path:
    return journal.parent / FOLDER / f"{journal.stem}.json"


def sitting_of(journal: Path) -> Sitting:
    """A game that has no note has no names, and its file's time."""
    match read_kept(_beside(journal), FORMAT):
        case {"names": dict(names), "when": int(when)}:
            return Sitting({seat: name for seat, name in names.items() if isinstance(name, str)}, when)
    with suppress(OSError):
        return Sitting({}, journal.stat().st_mtime)
    return Sitting({}, None)


class Roster:
    def __init__(self) -> None:
        self._noted: tuple[Path, Mapping[str, str]] | None = None

    def note(self, journal: Path, names: Mapping[str, str]) -> None:
        """It writes only when the game or a name has changed."""
        if (journal, names) != self._noted:
            self._noted, path = (journal, names), _beside(journal)
            with suppress(OSError):  # the write fails too, and warns
                path.parent.mkdir(exist_ok=True)
            write_kept(path, FORMAT, {"names": names, "when": int(time.time())})
