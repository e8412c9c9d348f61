"""`boardside kit`."""

from argparse import Namespace

from firmware.games import game_named
from firmware.kit.writer import write_kit


def run(arguments: Namespace) -> None:
    write_kit(game_named(arguments.game).kit, arguments.paper, arguments.out)
    print(arguments.out / "kit.pdf")
