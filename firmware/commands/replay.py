"""`boardside replay`: one saved game as a transcript."""

from argparse import Namespace
from pathlib import Path

from boardside.engine.errors import BadInput
from boardside.firmware.language import capitalise
from boardside.firmware.storage.journal import read_journal, replay_events
from boardside.firmware.storage.saved_games import default_folder, saved_games
from boardside.firmware.transcript import describe_event, describe_result, describe_start


def run(arguments: Namespace) -> None:
    path = _find_journal(arguments.which, arguments.state or default_folder())
    journal = read_journal(path)
    if (history := journal.history) is None or (pack := journal.pack) is None:
        raise BadInput(f"{path} is not a saved game: {journal.damage or 'it is empty'}")
    print(describe_start(history, pack))
    for step in replay_events(journal):
        for line in describe_event(*step, pack):
            print(line)
    print("", *pack.words.board(history.match.position), sep="\n")
    print(f"\n{capitalise(describe_result(history, pack))}.")
    if journal.damage:
        print(f"The rest of the file is damaged: {journal.damage}. Turns lost: {journal.lost_turns}.")


def _find_journal(which: str | None, folder: Path) -> Path:
    """Find the journal that `which` names: a game's number, a path, or by default the latest game."""
    if which is not None and not (which.isascii() and which.isdigit() and len(which) < 10):
        return Path(which)
    games = saved_games(folder)
    number = max(games, default=0) if which is None else int(which)
    if number not in games:
        raise BadInput(f"there is no saved game{f' {number}' if which else ''} in {folder}")
    return games[number]
