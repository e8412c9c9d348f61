"""The journal's format: JSON Lines, one event a line, each with a checksum. docs/formats.md describes it."""

import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from engine import events
from engine.errors import BadInput, quoted
from engine.events import JOURNAL_FORMAT, Event, Started
from engine.game import Game
from engine.history import History
from firmware.boards import pack_of
from firmware.games import game_named, pack_for, remember
from firmware.json_lines import LONGEST_LINE_BYTES, parse_object

LARGEST_JOURNAL_BYTES = 16_000_000


@dataclass(frozen=True)
class Journal:
    """As much of a file as is good."""

    events: tuple[Event, ...] = ()
    history: History | None = None
    whole: bool = True
    """The file holds exactly these events, so the next can be appended."""
    damage: str | None = None
    """What is wrong, if it is worse than a last line torn by a power cut."""


def _checksum(record: dict[str, object]) -> int:
    return zlib.crc32(json.dumps(record, sort_keys=True).encode())


def line_for(event: Event) -> bytes:
    record = events.to_json(event)
    if isinstance(event, Started):
        record = {"format": JOURNAL_FORMAT, **record}
        if text := pack_for(event.game).board_text:
            record["board"] = text
    return json.dumps({**record, "crc": _checksum(record)}).encode() + b"\n"


def read_journal(path: Path) -> Journal:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_JOURNAL_BYTES + 1)
    except OSError as error:
        return Journal(whole=False, damage=f"it cannot be read: {error.strerror}")
    if len(data) > LARGEST_JOURNAL_BYTES:
        return Journal(whole=False, damage=f"it is larger than {LARGEST_JOURNAL_BYTES // 10**6} MB")
    return parse_journal(data)


def game_of(path: Path) -> str | None:
    """The kind of game in a file, from its first line alone."""
    try:
        with path.open("rb") as file:
            history = parse_journal(file.readline(LONGEST_LINE_BYTES)).history
    except OSError:
        return None
    return history.game.name if history else None


def parse_journal(data: bytes) -> Journal:
    good: list[Event] = []
    history, lines = None, data.split(b"\n")
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                event, history = _read_line(line, history)
                good.append(event)
        except BadInput as error:
            torn = number == len(lines) and (bool(good) or line.startswith(b'{"format'[: len(line)]))
            return Journal(tuple(good), history, False, None if torn else f"line {number}: {error}")
    return Journal(tuple(good), history, whole=not lines[-1])


def _read_line(line: bytes, history: History | None) -> tuple[Event, History]:
    record = parse_object(line)
    if history is None and record.get("format") != JOURNAL_FORMAT:
        raise BadInput(
            f"its format is {quoted(record.get('format'))}, and this release reads {JOURNAL_FORMAT}"
        )
    if record.pop("crc", None) != _checksum(record):
        raise BadInput("its checksum is wrong")
    game = history.game if history else _game_in(record)
    event = events.from_json(record, game)
    if history is not None:
        return event, history.after(event)
    if not isinstance(event, Started):
        raise BadInput("the game has no start")
    return event, History.begin(game, event)


def _game_in(record: dict[str, object]) -> Game:
    if "board" not in record:
        return game_named(record.get("game")).rules
    if not isinstance(text := record["board"], str):
        raise BadInput(f"its board is {quoted(text)}, and no board file")
    pack = pack_of(text, "its board")
    if pack.rules.name != record.get("game"):
        raise BadInput(f"its board is not that of {quoted(record.get('game'))}")
    with suppress(KeyError):
        return pack_for(pack.rules.name).rules
    return remember(pack).rules


def moments(journal: Journal) -> Iterator[tuple[History, Event, History]]:
    """Each event after the start, with the game before and after it."""
    if journal.history is not None:
        before = History.begin(journal.history.game, journal.history.started)
        for event in journal.events[1:]:
            after = before.after(event)
            yield before, event, after
            before = after
