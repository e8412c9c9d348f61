"""Teach chess sets, and read them in lights that mislead. It must be sure of nothing untrue.

Usage: python -m benchmarks.chessmen FOLDER [--seed N] [--sets N] [--samples N]

Each set has its own colours, heights and camera. It is taught in daylight, with each side as one kind.
"""

import argparse
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import boardside
from benchmarks.photobooth.chess import ChessTable
from benchmarks.photobooth.shoot import conditions_in
from benchmarks.photobooth.table import Kit, Position, Settings
from benchmarks.studio import Studio
from benchmarks.taught_board import DESIGN, verdict, write_booth_kit
from boardside.engine.reading import SURE, Reading
from boardside.firmware.kit.pen import Pen
from boardside.vision.appearance import Picture, corners
from boardside.vision.reader import Reader

SQUARE_MM, BORDER_MM = 44, 22
GRID = (BORDER_MM, BORDER_MM, 8 * SQUARE_MM, 8 * SQUARE_MM)
PLACES = {
    f"{'abcdefgh'[x]}{8 - y}": (BORDER_MM + x * SQUARE_MM, BORDER_MM + y * SQUARE_MM, SQUARE_MM, SQUARE_MM)
    for x, y in product(range(8), repeat=2)
}
OFFICERS = ("rook", "knight", "bishop", "queen", "king", "bishop", "knight", "rook")
START: Position = {
    f"{file}{rank}": [f"{side} {'pawn' if rank in (2, 7) else officer}"]
    for file, officer in zip("abcdefgh", OFFICERS, strict=True)
    for rank, side in ((1, "white"), (2, "white"), (7, "black"), (8, "black"))
}
SQUARES = (("#efe9d2", "#3f7a52"), ("#e3c48f", "#7a4a26"), ("#f4f4f0", "#303034"))
WHITES = ((0.8, 0.76, 0.62), (0.66, 0.46, 0.2), (0.82, 0.82, 0.8))
BLACKS = ((0.015, 0.015, 0.017), (0.09, 0.035, 0.015))
TILTS = ([0, 12], [15, 22], [22, 30], [30, 38])
_LOW_LAMP: Settings = {"lamp_lean": [62, 76], "lamp_share": [0.75, 0.92]}
LIGHTS: dict[str, Settings] = {
    "daylight": {},
    "low lamp": _LOW_LAMP,
    "backlight": _LOW_LAMP | {"glare": True},  # the lamp is then opposite the camera
    "spots": {"spots": 0.85},
}
EACH = 2


def draw_board(pen: Pen, colours: tuple[str, str]) -> None:
    pen.box((0, 0, *(2 * BORDER_MM + GRID[2],) * 2), colours[0])
    for place, box in PLACES.items():
        pen.box(box, colours[(ord(place[0]) + int(place[1]) + 1) % 2])
    pen.box(GRID, None, colours[1], 2)


def set_up(folder: Path, seed: int, samples: int) -> Studio:
    """One set, in daylight."""
    rng, side = random.Random(seed), 2 * BORDER_MM + GRID[2]
    draw = partial(draw_board, colours=rng.choice(SQUARES))
    design = replace(DESIGN, game="chess", size_mm=(side, side), places=PLACES, draw_board=draw, pieces=())
    write_booth_kit(design, folder / "kit")
    men = {"white": rng.choice(WHITES), "black": rng.choice(BLACKS), "king": rng.uniform(1.4, 1.8)}
    camera = {"tilt": TILTS[seed % len(TILTS)], "fill": [0.72, 0.8], "fov": 52, "samples": samples}
    condition = conditions_in()["daylight"] | men | camera | {"spots": 0, "sloppy_mm": 5}
    return Studio(Kit(folder / "kit"), folder, condition, seed, ChessTable)


def random_position(rng: random.Random) -> Position:
    men = rng.sample([*START.values()], rng.randint(10, 24))
    return dict(zip(rng.sample([*PLACES], len(men)), men, strict=True))


def name_sides(position: Position) -> Position:
    return {place: [man.split()[0]] for place, (man,) in position.items()}


def teach(studio: Studio) -> Reader:
    shown = (START, random_position(random.Random(studio.seed)))
    examples = [(studio.picture(each), name_sides(each)) for each in shown]
    return boardside.teach_grid(studio.picture({}), studio.rough(corners(GRID)), 8, 8, examples)


def photograph(studio: Studio) -> Iterator[tuple[str, Picture, Position]]:
    """Each light, with a picture in it and the sides on its places."""
    for (light, changes), number in product(LIGHTS.items(), range(EACH)):
        position = random_position(random.Random(f"{studio.seed} {light} {number}"))
        picture = replace(studio, condition=studio.condition | changes).picture(position)
        yield light, picture, name_sides(position)


def count_untrue(reading: Reading, truth: Position) -> int:
    """The places of which it is sure and wrong. A game goes by those, even in a picture that is declined."""
    sure = {place: said for place, said in reading.evidence.items() if said.sureness >= SURE}
    return sum(list(said.contents[0][0]) != truth.get(place, []) for place, said in sure.items())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sets", type=int, default=6)
    parser.add_argument("--samples", type=int, default=16, help="rays per pixel")
    arguments = parser.parse_args()
    tallies = defaultdict[str, Counter[str]](Counter)
    for seed in range(arguments.seed, arguments.seed + arguments.sets):
        studio = set_up(arguments.folder / f"set-{seed}", seed, arguments.samples)
        try:
            reader = teach(studio)
        except boardside.BadInput as error:
            print(f"set {seed}: the lesson was refused: {error}")
            continue
        for light, picture, truth in photograph(studio):
            reading = reader.read(picture)
            tallies[light].update({verdict(reading, truth): 1, "untrue places": count_untrue(reading, truth)})
    for light, tally in tallies.items():
        print(f"{light}: {dict(sorted(tally.items()))}")
    return int(not tallies or any(tally["untrue places"] for tally in tallies.values()))


if __name__ == "__main__":
    sys.exit(main())
