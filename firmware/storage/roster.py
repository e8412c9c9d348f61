"""Who played a game whose journal is of format 1 or 2, and when. That lies in a file beside it."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from boardside.firmware.storage.json_file import read_kept

FOLDER, FORMAT = "players", 1


class Sitting(NamedTuple):
    names: Mapping[str, str]
    """By seat."""
    when: float | None
    """In seconds since 1970."""


def sitting_of(journal: Path) -> Sitting:
    """A game that has no such file has no names there, and its journal's time."""
    match read_kept(journal.parent / FOLDER / f"{journal.stem}.json", FORMAT):
        case {"names": dict(names), "when": int(when)}:
            return Sitting({seat: name for seat, name in names.items() if isinstance(name, str)}, when)
    with suppress(OSError):
        return Sitting({}, journal.stat().st_mtime)
    return Sitting({}, None)
