"""Teach a Migration board in other art, with no marker cards, and referee a whole game on it.

Usage: python -m benchmarks.taught_game FOLDER [--art ART] [--seed N] [--samples N]

It needs the `booth` extra. The lesson is in daylight, and the game under a warm lamp.
"""

import argparse
import sys
from pathlib import Path

from benchmarks.booth_game import referee_game
from benchmarks.photobooth.messes import Tidy
from benchmarks.photobooth.shoot import conditions_in
from benchmarks.photobooth.table import Kit
from benchmarks.studio import LESSON_SEED, Studio
from benchmarks.taught_board import ARTS, BOARD_FILE, CELLS, GRID, write_kit
from boardside.firmware import teach
from boardside.firmware.games.board_files import read_board
from boardside.vision.appearance import corners
from boardside.vision.arrays import Array


class Roomy(Tidy):
    """The booth spaces pieces as if all were the widest, so a penguin beside a ship needs more room."""

    def _huddle(self, riders: list[str], room: Array, tries: int = 20) -> Array:
        return super()._huddle(riders, room + 2 * (len(set(riders)) > 1), tries)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--art", choices=list(ARTS), default="loud")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--samples", type=int, default=16, help="rays per pixel")
    arguments = parser.parse_args()
    folder, pack, rays = arguments.folder, read_board(BOARD_FILE), {"samples": arguments.samples}
    write_kit(folder / "kit", arguments.art)
    kit, conditions = Kit(folder / "kit"), conditions_in()

    studio = Studio(kit, folder / "lesson", conditions["daylight"] | rays | {"standing": False}, LESSON_SEED)
    lesson = teach.with_grid(teach.begin(studio.picture({})), studio.rough(corners(GRID)), CELLS)
    evening = Studio(kit, folder / "game", conditions["warm-lamp"] | rays, arguments.seed, Roomy)
    return int(not referee_game(studio.taught(lesson, pack), pack.demo_set_up, evening))


if __name__ == "__main__":
    sys.exit(main())
