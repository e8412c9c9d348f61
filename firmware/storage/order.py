"""Which saved games were played last. That is the order of their numbers, but for those that were carried on.

A Pi has no clock that could tell.
"""

from collections.abc import Collection
from pathlib import Path

from boardside.firmware.storage.json_file import read_kept, write_kept

FILE, FORMAT = "carried-on.json", 1
MOST_LISTED = 100


def _read(folder: Path) -> dict[int, int]:
    """Each game that was carried on, the latest last, with the highest number that any game had by then."""
    listed = read_kept(folder / FILE, FORMAT).get("games")
    pairs = (each for each in listed if isinstance(each, list)) if isinstance(listed, list) else ()
    return {each[0]: each[1] for each in pairs if list(map(type, each)) == [int, int]}


def latest_first(folder: Path, numbers: Collection[int]) -> list[int]:
    ranks = {number: (after, rank) for rank, (number, after) in enumerate(_read(folder).items(), 1)}
    return sorted(numbers, key=lambda number: ranks.get(number, (number, 0)), reverse=True)


def put_first(folder: Path, number: int, numbers: Collection[int]) -> None:
    if latest_first(folder, numbers)[:1] != [number]:
        others = [item for item in _read(folder).items() if item[0] != number]
        write_kept(folder / FILE, FORMAT, {"games": [*others[-MOST_LISTED:], (number, max(numbers))]})
