"""`boardside games`: the saved games, the oldest first."""

import sys
from argparse import Namespace

from firmware.storage.journal import read_journal
from firmware.storage.saved_games import default_folder, saved_games
from firmware.transcript import opening, standing


def run(arguments: Namespace) -> None:
    folder = arguments.state or default_folder()
    games = saved_games(folder)
    if not games:
        print(f"There are no saved games in {folder}.", file=sys.stderr)
    for number, path in games.items():
        journal = read_journal(path)
        about = (
            [opening(journal.history, journal.pack), standing(journal.history, journal.pack)]
            if journal.history
            else ["nothing to read"]
        )
        print(
            f"{number:>4}  " + "; ".join(about + ([f"damaged: {journal.damage}"] if journal.damage else []))
        )
