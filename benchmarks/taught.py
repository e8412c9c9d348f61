"""Teach the carnival board from the photobooth's pictures, then score the reader on other pictures of it.

Usage: python -m benchmarks.taught FOLDER --booth PHOTOBOOTH --python ITS_PYTHON [--seed N] [--each N]

Pictures that are in FOLDER already are kept. The lesson gets only pictures and four rough corners.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.taught_board import CELLS, COUNTERS, PILES, write_kit
from engine.errors import BadInput
from engine.reading import Reading, Status
from firmware import teach
from firmware.pictures import load_picture
from vision.appearance import Picture
from vision.reader import Reader

ORDINARY = ("daylight", "warm-lamp", "dim", "shadow", "tilted", "webcam", "messy", "faded")
OTHERS = ("standing", "hand")
MUST_READ = 0.95
LESSON_SEED = 5
CORNERS = ((343, 965), (330, 294), (1358, 225), (1370, 986))
"""The grid in the lesson's empty picture, read off by eye and then moved by 4 or 5 pixels."""
NUDGES = ((0.0, 0.0), (1.2, 0.004), (-0.8, -0.006))
"""Between the lesson's pictures the board turns by these degrees, and the camera's fill changes by this."""
TRIES = 3


@dataclass(frozen=True)
class Booth:
    folder: Path
    source: Path
    python: Path

    def shoot(self, out: Path, positions: Path, condition: str, each: int, seed: int, *more: object) -> None:
        if len(list(out.glob(f"*-{condition}-{seed}-*.jpg"))) < each:
            command = [self.python, self.source / "shoot.py", self.folder / "kit", out, "--only", condition]
            command += ["--positions", positions, "--each", each, "--seed", seed, *more]
            subprocess.run(list(map(str, command)), check=True)

    def frame(self, position: dict[str, list[str]], standing: bool, step: int) -> Picture:
        """One picture of the lesson. They share a seed, and so a room, a camera and a print."""
        name = "-".join([*position, *(piece.replace(":", "-") for at in position.values() for piece in at)])
        out = self.folder / "lesson" / ((name or "empty").replace(":", "-") + "-pawn" * standing)
        out.mkdir(parents=True, exist_ok=True)
        turn, fill = NUDGES[step % len(NUDGES)]
        usual = (self.source / "conditions.toml").read_text(encoding="utf-8").partition("[daylight]")[0]
        changes = f"turn = {[turn - 5, turn + 5]}\nfill = {[0.84 + fill, 0.96 + fill]}\n"
        conditions, positions = out / "conditions.toml", out / "position.jsonl"
        conditions.write_text(
            f"{usual}[daylight]\n{changes}standing = {json.dumps(standing)}\n", encoding="utf-8"
        )
        positions.write_text(json.dumps(position) + "\n", encoding="utf-8")
        self.shoot(out, positions, "daylight", 1, LESSON_SEED, "--conditions", conditions)
        return load_picture(next(out.glob("*.jpg")))


def shown(
    lesson: teach.Lesson, pieces: Iterable[str], frame: Callable[[str, str, int], Picture]
) -> teach.Lesson:
    """Each piece goes where the lesson asks, and to another place if it is refused there."""
    for step, piece in enumerate(pieces, 1):
        refused: list[str] = []
        while True:
            place = teach.best_place(lesson, refused)
            try:
                lesson = teach.learn(
                    lesson, piece, place, frame(piece, place, step), carrier=piece == "iceberg"
                )
                break
            except BadInput as error:
                print(f"{piece}: {error}", file=sys.stderr)
                refused.append(place)
                if len(refused) == TRIES:
                    raise
    return lesson


def lessons(booth: Booth) -> tuple[teach.Lesson, teach.Lesson]:
    """One family's penguins are counters, and another's are pawns."""
    lesson = teach.with_grid(teach.begin(booth.frame({}, False, 0)), CORNERS, CELLS)
    counters = shown(lesson, COUNTERS, lambda piece, place, step: booth.frame({place: [piece]}, False, step))
    penguins = dict.fromkeys(piece for piece in COUNTERS if piece in PILES.values())
    return counters, shown(counters, penguins, lambda piece, at, step: booth.frame({at: [piece]}, True, step))


def verdict(reading: Reading, truth: dict[str, list[str]]) -> str:
    """As the photobooth judges: icebergs are left out."""
    if reading.status is not Status.OK:
        return "declined"
    wanted = sorted(
        (place, piece) for place, pieces in truth.items() for piece in pieces if piece != "iceberg"
    )
    return "exact" if list(reading.pieces.without("iceberg")) == wanted else "wrong"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--booth", type=Path, required=True, help="the folder of shoot.py")
    parser.add_argument(
        "--python", type=Path, required=True, help="a Python with the photobooth's requirements"
    )
    parser.add_argument("--seed", type=int, default=77)
    parser.add_argument("--each", type=int, default=20, help="pictures per condition")
    arguments = parser.parse_args()
    folder, booth = arguments.folder, Booth(arguments.folder, arguments.booth, arguments.python)
    write_kit(folder / "kit")
    readers = []
    for lesson in lessons(booth):
        data = teach.finish(lesson).to_bytes()
        print(f"{len(data)} bytes; {teach.look_alikes(lesson) or 'no look-alikes'}")
        readers.append(Reader([teach.Taught.from_bytes(data).appearance("migration", PILES)]))
    photos = folder / f"seed-{arguments.seed}"
    for condition in (*ORDINARY, *OTHERS):
        booth.shoot(photos, folder / "kit" / "positions.jsonl", condition, arguments.each, arguments.seed)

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
