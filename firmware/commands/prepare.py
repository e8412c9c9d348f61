"""`boardside prepare`: draw the built-in kits for the reader once, so that no start has to."""

from argparse import Namespace

from boardside.firmware.games import all_games, is_built_in
from boardside.firmware.kit import cache
from boardside.firmware.kit.raster import reader_pictures


def run(arguments: Namespace) -> None:
    for pack in filter(is_built_in, all_games().values()):
        for edition in pack.kit.editions:
            cache.save_pictures(edition, reader_pictures(edition), cache.INSTALLED)
