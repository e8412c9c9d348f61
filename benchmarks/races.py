"""Referee a whole game of a race in the photobooth: on our kit, or on a shop's board with standing pawns.

Usage: python -m benchmarks.races FOLDER GAME [--shop] [--seed N] [--samples N]

It needs the `booth` extra. A shop's board is taught in daylight, and every game is played under a warm lamp.
"""

import argparse
import sys
from pathlib import Path

from benchmarks.booth_game import BoothPlayers, referee_game
from benchmarks.photobooth.shoot import conditions_in
from benchmarks.photobooth.table import Kit, Settings
from benchmarks.race_games import GAMES, SLIPS, SlippingPlayers, count_happenings, find_seed
from benchmarks.shop_races import BOARDS, ShopBoard
from benchmarks.studio import LESSON_SEED, Studio
from benchmarks.taught_board import write_booth_kit
from boardside.firmware import teach
from boardside.firmware.games import game_named
from boardside.firmware.kit.writer import write_kit
from boardside.firmware.own_boards.board import OwnBoard
from boardside.vision.appearance import corners, middle


class SlippingBoothPlayers(SlippingPlayers, BoothPlayers):
    def is_well_refereed(self) -> bool:
        print(f"Slips, and what the referee called them: {self.complaints}")
        return super().is_well_refereed() and self.complaints == {slip: slip for slip in SLIPS}


def teach_shop_board(shop: ShopBoard, folder: Path, condition: Settings) -> OwnBoard:
    studio = Studio(Kit(folder / "kit"), folder / "lesson", condition, LESSON_SEED)
    lesson, places = teach.begin(studio.picture({})), shop.design.places
    if shop.cell_mm:
        lesson = teach.with_grid(lesson, studio.rough(corners(shop.grid)), shop.pack.cells)
    else:
        dots = studio.rough(list(map(middle, places.values())))
        lesson = teach.with_dots(lesson, dict(zip(places, dots, strict=True)))
    return studio.taught(lesson, shop.pack)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("game", choices=list(GAMES))
    parser.add_argument("--shop", action="store_true", help=f"for {', '.join(BOARDS)}")
    parser.add_argument("--seed", type=int, default=1, help="of the room")
    parser.add_argument("--samples", type=int, default=16, help="rays per pixel")
    arguments = parser.parse_args()
    folder, conditions = arguments.folder, conditions_in()
    changes = {"samples": arguments.samples, "standing": arguments.shop}
    if arguments.shop:
        write_booth_kit(BOARDS[arguments.game].design, folder / "kit")
        board = teach_shop_board(BOARDS[arguments.game], folder, conditions["daylight"] | changes)
    else:
        board = OwnBoard(game_named(arguments.game))
        write_kit(board.pack.kit, "a4", folder / "kit")
    dice = find_seed(board.pack)
    print(dict(count_happenings(board.pack, board.pack.demo_set_up, dice)))
    evening = Studio(Kit(folder / "kit"), folder / "game", conditions["warm-lamp"] | changes, arguments.seed)
    return int(not referee_game(board, board.pack.demo_set_up, evening, SlippingBoothPlayers, dice))


if __name__ == "__main__":
    sys.exit(main())
