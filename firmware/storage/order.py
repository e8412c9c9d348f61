"""The order in which saved games were last played.

A Pi has no reliable clock. So this is the order of their numbers, except for games that were carried on.
"""

from collections.abc import Collection
from pathlib import Path

from boardside.firmware.storage.json_file import read_json_file, write_json_file

FILE, FORMAT = "carried-on.json", 1
MOST_LISTED = 100


def _read(folder: Path) -> dict[int, int]:
    """Read the games that were carried on, the latest last, each with the highest game number at the time."""
    stored = read_json_file(folder / FILE, FORMAT).get("games")
    pairs = (each for each in stored if isinstance(each, list)) if isinstance(stored, list) else ()
    return {each[0]: each[1] for each in pairs if list(map(type, each)) == [int, int]}


def sort_latest_first(folder: Path, numbers: Collection[int]) -> list[int]:
    """Sort game numbers, the most recently played first."""
    ranks = {number: (after, rank) for rank, (number, after) in enumerate(_read(folder).items(), 1)}
    return sorted(numbers, key=lambda number: ranks.get(number, (number, 0)), reverse=True)


def put_first(folder: Path, number: int, numbers: Collection[int]) -> None:
    """Record that this game is now the most recently played of `numbers`."""
    if sort_latest_first(folder, numbers)[:1] != [number]:
        others = [item for item in _read(folder).items() if item[0] != number]
        write_json_file(folder / FILE, FORMAT, {"games": [*others[-MOST_LISTED:], (number, max(numbers))]})
