"""Who won each saved game, by the name that they had then. A journal is read again only if it has grown."""

import json
import logging
import threading
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.errors import BadInput
from engine.history import History
from engine.referee.state import Wins
from firmware.storage.journal import read_journal
from firmware.storage.json_lines import lines_of, parse_object
from firmware.storage.saved_games import saved_games
from firmware.text_files import write_whole

FILE, FORMAT = "winners.jsonl", 1
COOPERATIVE = "cooperative"

log = logging.getLogger("boardside")


class Winners:
    def __init__(self, folder: Path, names: Callable[[], Mapping[str, str]] = dict) -> None:
        self._folder, self._names, self._lock = folder, names, threading.Lock()
        self._games: dict[int, dict[str, Any]] = {}

    def tally(self) -> tuple[Wins, ...]:
        """The most wins first. It is empty while `catch_up` is at work on another thread."""
        if self._lock.locked():
            return ()
        self.catch_up()
        names, counts, seats = self._names(), Counter[tuple[str, str]](), {}
        for entry in self._games.values():
            for seat, then in entry["winners"].items():
                name = then or names.get(seat, "")
                who = (name, "") if name else ("", seat)
                counts[who], seats[who] = counts[who] + 1, seat
        return tuple(Wins(who[0], seats[who], count) for who, count in counts.most_common())

    def catch_up(self) -> None:
        """The first time after an upgrade this reads every game, so the device does it beside the play."""
        with self._lock:
            known = self._games or self._read()
            try:
                self._games = {
                    n: self._entry(n, path, known.get(n)) for n, path in saved_games(self._folder).items()
                }
                if self._games != known:
                    lines = (json.dumps(entry) + "\n" for entry in self._games.values())
                    write_whole(self._folder / FILE, "".join(lines).encode(), 0o600)
            except OSError as error:
                log.warning("%s is not saved: %s", self._folder / FILE, error.strerror)

    def _read(self) -> dict[int, dict[str, Any]]:
        """A line that cannot be used is made again from its journal."""
        entries = {}
        with suppress(OSError), (self._folder / FILE).open("rb") as file:
            for _number, line in lines_of(file):
                with suppress(BadInput):
                    match entry := parse_object(line):
                        case {"format": 1, "game": int(game), "size": int(), "winners": dict(winners)}:
                            if all(isinstance(name, str) for name in winners.values()):
                                entries[game] = entry
        return entries

    def _entry(self, number: int, path: Path, known: dict[str, Any] | None) -> dict[str, Any]:
        size = path.stat().st_size
        if known and known["size"] == size:
            return known
        return {
            "format": FORMAT,
            "game": number,
            "size": size,
            "winners": self._of(read_journal(path).history),
        }

    def _of(self, history: History | None) -> dict[str, str]:
        """Each winner's seat and name. The computer has neither."""
        match = history.match if history else None
        if history is None or match is None or not (first := next(iter(match.finishers), match.winner)):
            return {}
        seats = match.players if COOPERATIVE in match.options else (first,)
        people = {seat: self._names().get(seat, "") for seat in seats if seat not in history.computers}
        return people or {"": ""}
