"""How often the reader's evidence is right, by the probability that it gives.

Usage: python -m benchmarks.calibration FOLDER...

Each FOLDER holds the photobooth's pictures of our kits with their `truth.jsonl`, or is a `seed-N` folder of
`benchmarks.taught`. Every list of contents on every place is one claim, whether or not the picture is `ok`.
"""

import json
import sys
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from benchmarks.photobooth.score import judged
from benchmarks.photobooth.table import Position
from boardside.engine.reading import Reading
from boardside.firmware.games import kit_reader
from boardside.firmware.image_files import load_picture
from boardside.firmware.own_boards.library import open_board
from boardside.vision.reader import Reader

STEPS = (0.1, 0.5, 0.9, 0.99)
"""Each band of probability starts at one of these. The last must be right as often as it says."""


@cache
def _open_reader(boards: Path | None) -> Reader:
    return open_board(next(boards.glob("*.toml"))).reader() if boards else kit_reader()


def read_folder(folder: Path) -> Iterator[tuple[Reader, Path, Position]]:
    """Each picture, with its reader and its true position."""
    lines = (folder / "truth.jsonl").read_text(encoding="utf-8").splitlines()
    for truth in {truth["file"]: truth for truth in map(json.loads, lines)}.values():
        boards = folder.parent / ("pawns" if truth["condition"] == "standing" else "counters") / "boards"
        yield _open_reader(boards if boards.exists() else None), folder / truth["file"], truth["pieces"]


def list_claims(reading: Reading, truth: Position) -> Iterator[tuple[bool, float, bool]]:
    """Whether each claims that the place is empty, its probability, and whether it is right."""
    for place, said in reading.evidence.items():
        chances = defaultdict[frozenset[tuple[str, str, int]], float](float)
        for pieces, chance in said.contents:
            chances[frozenset(judged({place: list(pieces)}))] += said.seen * chance
        for claim, chance in chances.items():
            yield not claim, chance, claim == judged({place: truth.get(place, [])})


def main(folders: list[Path]) -> int:
    bands, pictures = defaultdict(list), 0
    for reader, path, truth in (each for folder in folders for each in read_folder(folder)):
        pictures += 1
        for empty, chance, right in list_claims(reader.read(load_picture(path)), truth):
            if band := bisect_right(STEPS, chance):
                bands["empty" if empty else "pieces", STEPS[band - 1]].append((chance, right))
    print(f"{pictures} pictures\nclaim   from   claims  given   right")
    for (claim, start), each in sorted(bands.items()):
        given, hits = (sum(column) / len(each) for column in zip(*each, strict=True))
        print(f"{claim:<7} {start:<5} {len(each):>7}  {given:.4f}  {hits:.4f}")
    surest = [each for (_, start), each in bands.items() if start == STEPS[-1]]
    return int(not surest or any(sum(hit for _, hit in each) < STEPS[-1] * len(each) for each in surest))


if __name__ == "__main__":
    sys.exit(main([*map(Path, sys.argv[1:])]) if sys.argv[1:] else __doc__)
