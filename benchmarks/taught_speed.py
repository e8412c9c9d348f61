"""The speed of a taught board's reader in play, on one thread, as a ratio to the photobooth's baseline.

Usage: python -m benchmarks.taught_speed FOLDER [--seed N] [--turns N] [--samples N]

FOLDER is one that `benchmarks.taught` has filled. Each turn is rendered before and after two penguins move,
with fresh noise. The picture after it is timed, and must not be read wrongly.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import random
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import cv2

from benchmarks.photobooth.shoot import conditions_in
from benchmarks.photobooth.table import Kit, Position
from benchmarks.speed import yardstick
from benchmarks.studio import Studio
from benchmarks.taught_board import PILES, PLACES, random_position, verdict
from boardside.firmware.own_boards.library import open_board
from boardside.vision.appearance import Picture
from boardside.vision.reader import Reader, ReadResult

REPEATS, MOVED = 5, 2
TARGET = 2.0


def move_penguins(position: Position, rng: random.Random) -> Position:
    """From anywhere to an empty place, which may be a home of their own colour."""
    after = {place: list(pieces) for place, pieces in position.items()}
    penguins = [(at, piece) for at, there in position.items() for piece in there if piece in PILES.values()]
    for place, penguin in rng.sample(penguins, MOVED):
        free = [at for at in PLACES if at not in after and PILES.get(at, penguin) == penguin]
        after[place].remove(penguin)
        after[rng.choice(free)] = [penguin]
    return {place: pieces for place, pieces in after.items() if pieces}


def time_turn(reader: Reader, before: Picture, after: Picture) -> tuple[dict[str, float], ReadResult]:
    """Median milliseconds of each job, and what was read in play."""
    times = defaultdict(list)

    def timed(name: str, job: Callable[[], ReadResult | None]) -> ReadResult | None:
        began = time.process_time()
        result = job()
        times[name].append(1000 * (time.process_time() - began))
        return result

    for _ in range(REPEATS):
        timed("baseline", lambda: yardstick(after))
        earlier = timed("a fresh look", lambda: reader.look(before))
        assert earlier is not None
        reader.learn(earlier, earlier.reading.pieces)
        sight = timed("in play", lambda: reader.look(after, earlier.placement))  # noqa: B023
    assert sight is not None
    return {name: statistics.median(each) for name, each in times.items()}, sight


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--samples", type=int, default=16, help="rays per pixel")
    arguments = parser.parse_args()
    folder, condition = arguments.folder, conditions_in()["daylight"] | {"samples": arguments.samples}
    board = open_board(next((folder / "counters" / "boards").glob("*.toml")))
    cv2.setNumThreads(1)
    turns, in_play, afresh = [], Counter[str](), Counter[str]()
    for seed in range(arguments.seed, arguments.seed + arguments.turns):
        studio, rng = Studio(Kit(folder / "kit"), folder / "turns", condition, seed), random.Random(seed)
        moved = move_penguins(position := random_position(rng), rng)
        again = replace(studio, condition=condition | {"samples": arguments.samples + 1})  # for other noise
        before, after = studio.picture(position), again.picture(moved)
        times, sight = time_turn(board.reader(), before, after)
        turns.append(times)
        in_play[verdict(sight.reading, moved)] += 1
        afresh[verdict(board.reader().read(after), moved)] += 1
    medians = {name: statistics.median(turn[name] for turn in turns) for name in turns[0]}
    for name, ms in medians.items():
        print(f"{name:<14}{ms:6.1f} ms {ms / medians['baseline']:6.2f} x")
    print(f"in play: at most {TARGET} x. It read {dict(in_play)}, and a fresh look {dict(afresh)}")
    return int(in_play["wrong"] > 0 or medians["in play"] > TARGET * medians["baseline"])


if __name__ == "__main__":
    sys.exit(main())
