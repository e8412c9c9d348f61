"""The players and the date of a game in journal format 1 or 2, which kept them in a separate file."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from boardside.firmware.storage.json_file import read_json_file

FOLDER, FORMAT = "players", 1


class Roster(NamedTuple):
    """Who played a game, and when."""

    names: Mapping[str, str]
    """By seat."""
    when: float | None
    """In seconds since 1970."""


def read_roster(journal: Path) -> Roster:
    """Read a journal's roster. Without that file there are no names, and the date is the journal's own."""
    match read_json_file(journal.parent / FOLDER / f"{journal.stem}.json", FORMAT):
        case {"names": dict(names), "when": int(when)}:
            return Roster({seat: name for seat, name in names.items() if isinstance(name, str)}, when)
    with suppress(OSError):
        return Roster({}, journal.stat().st_mtime)
    return Roster({}, None)
