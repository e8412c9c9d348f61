"""`boardside kit`."""

from argparse import Namespace

from firmware.games.board_files import chosen_pack
from firmware.kit.writer import write_kit


def run(arguments: Namespace) -> None:
    write_kit(chosen_pack(arguments.game, arguments.board).kit, arguments.paper, arguments.out)
    print(arguments.out / "kit.pdf")
