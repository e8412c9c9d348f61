"""Teach a Migration board from the photobooth's pictures, then score the reader on other pictures of it.

Usage: python -m benchmarks.taught FOLDER [--art ART] [--cards] [--seed N] [--each N] [--samples N]

It needs the `booth` extra. Pictures that are in FOLDER already are kept. The lesson gets only pictures and
four rough corners, and is shown the positions that `boardside teach` asks for.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.photobooth.shoot import conditions_in, shoot
from benchmarks.photobooth.table import Kit
from benchmarks.studio import LESSON_SEED, Studio
from benchmarks.taught_board import ARTS, BOARD_FILE, CELLS, GRID, verdict, write_kit
from boardside.firmware import teach
from boardside.firmware.games.board_files import read_board
from boardside.firmware.image_files import load_picture
from boardside.vision.appearance import corners

ORDINARY = ("daylight", "warm-lamp", "dim", "shadow", "tilted", "webcam", "messy", "faded")
OTHERS = ("standing", "hand")
MUST_READ = 0.95


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--art", choices=list(ARTS), default="loud")
    parser.add_argument("--cards", action="store_true", help="fix marker cards to the board")
    parser.add_argument("--seed", type=int, default=77)
    parser.add_argument("--each", type=int, default=20, help="pictures per condition")
    parser.add_argument("--samples", type=int, default=16, help="rays per pixel")
    arguments = parser.parse_args()
    folder, pack = arguments.folder, read_board(BOARD_FILE)
    write_kit(folder / "kit", arguments.art, arguments.cards)
    kit, readers = Kit(folder / "kit"), []
    conditions = {name: each | {"samples": arguments.samples} for name, each in conditions_in().items()}
    for standing in (False, True):  # one family's penguins are counters, and another's are pawns
        studio = Studio(kit, folder / "lesson", conditions["daylight"] | {"standing": standing}, LESSON_SEED)
        lesson = teach.with_grid(teach.begin(studio.picture({})), studio.rough(corners(GRID)), CELLS)
        board = studio.taught(lesson, pack)
        board.keep(folder / ("pawns" if standing else "counters"))
        readers.append(board.reader())
    photos, chosen = folder / f"seed-{arguments.seed}", {name: conditions[name] for name in ORDINARY + OTHERS}
    shoot(kit, photos, folder / "kit" / "positions.jsonl", chosen, arguments.each, arguments.seed)

    counts: dict[str, Counter[str]] = defaultdict(Counter)
    lines = (photos / "truth.jsonl").read_text(encoding="utf-8").splitlines()
    for truth in {truth["file"]: truth for truth in map(json.loads, lines)}.values():
        reading = readers[truth["condition"] == "standing"].read(load_picture(photos / truth["file"]))
        counts[truth["condition"]][result := verdict(reading, truth["pieces"])] += 1
        if result != "exact" and (result == "wrong" or truth["tier"] != "blocked"):
            print(
                f"{truth['file']}: {result}, {reading.hint} {' '.join(reading.places[:4])}", file=sys.stderr
            )
    ordinary = sum((counts[condition] for condition in ORDINARY), Counter[str]())
    print(f"{'condition':<14} exact declined wrong")
    for name, count in {**counts, "ordinary tier": ordinary}.items():
        print(f"{name:<14} {count['exact']:>5} {count['declined']:>8} {count['wrong']:>5}")
    return int(any(c["wrong"] for c in counts.values()) or ordinary["exact"] < MUST_READ * ordinary.total())


if __name__ == "__main__":
    sys.exit(main())
