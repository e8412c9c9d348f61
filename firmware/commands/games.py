"""`boardside games`: the saved games, the oldest first."""

import sys
from argparse import Namespace
from importlib import metadata

from boardside.firmware.language import current_language
from boardside.firmware.storage.index import Index, Wording
from boardside.firmware.storage.journal import Journal
from boardside.firmware.storage.saved_games import default_folder
from boardside.firmware.transcript import describe_result, describe_start


def run(arguments: Namespace) -> None:
    folder = arguments.state or default_folder()
    wording = Wording(f"{current_language()} {metadata.version('boardside')}", _summarise)
    entries = Index(folder).entries(wording)
    if not entries:
        print(f"There are no saved games in {folder}.", file=sys.stderr)
    for entry in entries:
        print(f"{entry.game:>4}  {entry.lines[wording.name]}")


def _summarise(journal: Journal) -> str:
    history, pack = journal.history, journal.pack
    about = (
        [describe_start(history, pack), describe_result(history, pack)]
        if history and pack
        else ["nothing to read"]
    )
    return "; ".join(about + ([f"damaged: {journal.damage}"] if journal.damage else []))
