"""The journal's format: JSON Lines, one event a line, each with a checksum. docs/formats.md describes it."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from engine import events
from engine.errors import BadInput, quoted
from engine.events import JOURNAL_FORMATS, Event, Started
from engine.history import History
from firmware.games import game_named
from firmware.games.board_files import pack_of
from firmware.games.pack import GamePack
from firmware.storage.json_lines import LONGEST_LINE_BYTES, parse_object

LARGEST_JOURNAL_BYTES = 16_000_000


@dataclass(frozen=True)
class Journal:
    """As much of a saved game as is good.

    Attributes:
        events: In order.
        history: The game that they add up to, or `None` if not even its start can be read.
        pack: The board that it is played on.
        whole: The file holds exactly these events.
        damage: What is wrong, if it is worse than a last line torn by a power cut.
    """

    events: tuple[Event, ...] = ()
    history: History | None = None
    whole: bool = True
    """The file holds exactly these events, so the next can be appended."""
    damage: str | None = None
    """What is wrong, if it is worse than a last line torn by a power cut."""
    pack: GamePack | None = field(default=None, compare=False, repr=False)
    """The board that it is played on, which the file carries."""


def _checksum(record: dict[str, object]) -> int:
    return zlib.crc32(json.dumps(record, sort_keys=True).encode())


def line_for(event: Event, pack: GamePack) -> bytes:
    record = events.to_json(event)
    if isinstance(event, Started):
        record = {"format": events.journal_format(pack.rules), **record}
        if pack.board_text:
            record["board"] = pack.board_text
    return json.dumps({**record, "crc": _checksum(record)}).encode() + b"\n"


def read_journal(path: Path) -> Journal:
    """Read a saved game of any release. It never raises: see `Journal.damage`.

    Args:
        path: Such as `saved_games` gives.

    Example:
        winner = read_journal(path).history.match.winner
    """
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
    history, pack, lines = None, None, data.split(b"\n")
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                record = _checked(line, first=history is None)
                board = pack or _pack_in(record)
                event = events.from_json(record, board.rules)
                history, pack = history.after(event) if history else _begun(board, event), board
                good.append(event)
        except BadInput as error:
            torn = number == len(lines) and (bool(good) or line.startswith(b'{"format'[: len(line)]))
            return Journal(tuple(good), history, False, None if torn else f"line {number}: {error}", pack)
    return Journal(tuple(good), history, not lines[-1], pack=pack)


def _checked(line: bytes, first: bool) -> dict[str, object]:
    record = parse_object(line)
    if first and record.get("format") not in JOURNAL_FORMATS:
        known = " and ".join(map(str, JOURNAL_FORMATS))
        raise BadInput(f"its format is {quoted(record.get('format'))}, and this release reads {known}")
    if record.pop("crc", None) != _checksum(record):
        raise BadInput("its checksum is wrong")
    return record


def _begun(pack: GamePack, event: Event) -> History:
    if not isinstance(event, Started):
        raise BadInput("the game has no start")
    return History.begin(pack.rules, event)


def _pack_in(record: dict[str, object]) -> GamePack:
    if "board" not in record:
        return game_named(record.get("game"))
    if not isinstance(text := record["board"], str):
        raise BadInput(f"its board is {quoted(text)}, and no board file")
    pack = pack_of(text, "its board")
    if pack.rules.name != record.get("game"):
        raise BadInput(f"its board is not that of {quoted(record.get('game'))}")
    return pack


def lines_for(journal: Journal) -> list[bytes]:
    return [line_for(event, journal.pack) for event in journal.events] if journal.pack else []


def moments(journal: Journal) -> Iterator[tuple[History, Event, History]]:
    """Each event after the start, with the game before and after it."""
    if journal.history is not None:
        before = History.begin(journal.history.game, journal.history.started)
        for event in journal.events[1:]:
            after = before.after(event)
            yield before, event, after
            before = after
