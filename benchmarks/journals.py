"""How the time to open a journal grows with its length, and the time to list 3,000 games."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from boardside.engine.events import Drew, Event, Moved, Started
from boardside.engine.verdicts import Move
from boardside.firmware.games import game_named
from boardside.firmware.storage.journal import LARGEST_JOURNAL_BYTES, encode_event, parse_journal

GAMES = 3000
MOST_GROWTH, LISTING_S = 1.5, 1.5
"""The time for each megabyte of the largest journal, against one of a tenth its size; and for the list."""


def journal(size: int, seed: int) -> bytes:
    """Of nearly this size: real rolls and cards, in a game where nobody leaves the colony."""
    pack, rng = game_named("migration"), random.Random(seed)
    game = pack.rules
    match = game.deal(game.seats, frozenset(), None, 0).match
    lines = [
        encode_event(Started(game.name, match.position), pack),
        encode_event(Drew("first", match.players[0]), pack),
    ]
    while (size := size - len(lines[-1])) > 1000:
        event: Event
        if chance := match.chance:
            event = Drew(chance.name, rng.choice(chance.options))
            match = match.drawn(event.value)
        else:
            event, match = Moved(match.position), match.played(Move(match.position))
        lines.append(encode_event(event, pack))
    return b"".join(lines)


def opening_s(data: bytes) -> float:
    began = time.process_time()
    assert parse_journal(data).damage is None
    return time.process_time() - began


def listing_s(folder: str) -> float:
    began = time.monotonic()
    subprocess.run(
        [sys.executable, "-m", "boardside", "games", "--state", folder], capture_output=True, check=True
    )
    return time.monotonic() - began


def main() -> None:
    short, long = (opening_s(journal(LARGEST_JOURNAL_BYTES // part, 0)) for part in (10, 1))
    print(f"Opening 1.6 MB: {short:.2f} s; 16 MB: {long:.2f} s", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        for number in range(1, GAMES + 1):
            Path(folder, f"game-{number:04}.jsonl").write_bytes(journal(30_000, number))
        first, again = listing_s(folder), listing_s(folder)
    print(f"Listing {GAMES} games of 30 kB: {again:.2f} s; {first:.0f} s if none has been listed before")
    sys.exit(long > 10 * MOST_GROWTH * short or again > LISTING_S)


if __name__ == "__main__":
    main()
