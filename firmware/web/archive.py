"""Transcripts for the page: of the game in play, and of past games to step through."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path

from boardside.engine.errors import BadInput
from boardside.engine.events import Event, Started
from boardside.engine.history import History
from boardside.engine.no_die import is_over
from boardside.engine.position import Position
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import UserError, _, current_language
from boardside.firmware.storage.journal import Journal, read_journal, replay_events
from boardside.firmware.storage.roster import read_roster
from boardside.firmware.storage.saved_games import Reopened, read_to_carry_on, saved_games
from boardside.firmware.transcript import describe_event, describe_result, describe_start_with_names
from boardside.firmware.web.art import describe_layout

STORY_LINES = 400
GAMES_PER_PAGE = 12
MOST_STEPS = 5000


class Story:
    """The latest lines of the transcript of the game in play."""

    def __init__(self) -> None:
        self._started: Started | None = None
        self._language = ""
        self._history: History | None = None
        self._events_read = 0
        self._lines: deque[str] = deque(maxlen=STORY_LINES)

    def update(self, events: Sequence[Event], pack: GamePack) -> list[str]:
        """Add the events that are new, and return the lines. A new game or language starts afresh."""
        if not events or not isinstance(started := events[0], Started):
            return []
        language = current_language()
        if not (self._history and self._started is started and self._language == language):
            self._started, self._language, self._events_read = started, language, 1
            self._history = History.begin(pack.rules, started)
            self._lines.clear()
            self._lines.append(describe_start_with_names(self._history, pack))
        for event in events[self._events_read :]:
            before, self._history = self._history, self._history.after(event)
            self._lines.extend(describe_event(before, event, self._history, pack))
        self._events_read = len(events)
        return list(self._lines)


def _read_with_board(path: Path, boards: dict[str, GamePack]) -> Journal:
    """Read a journal, and add its board to `boards`."""
    journal = read_journal(path)
    if journal.pack:
        boards.setdefault(journal.pack.rules.name, journal.pack)
    return journal


def list_games(folder: Path, before: int | None, boards: dict[str, GamePack]) -> dict[str, object]:
    """List one page of saved games, newest first: the latest, or those numbered below `before`."""
    older = [item for item in saved_games(folder).items() if before is None or item[0] < before]
    games = []
    for number, path in reversed(older[-GAMES_PER_PAGE:]):
        journal = _read_with_board(path, boards)
        history, pack = journal.history, journal.pack
        games.append(
            {
                "number": number,
                "game": history and history.game.name,
                "opening": history and pack and describe_start_with_names(history, pack),
                "standing": history and pack and describe_result(history, pack),
                "when": read_roster(path).when,
                "unfinished": history is not None and not is_over(history.match),
                "damaged": journal.damage is not None,
            }
        )
    return {"games": games, "more": len(older) > GAMES_PER_PAGE}


def describe_game(folder: Path, number: int, boards: dict[str, GamePack]) -> dict[str, object]:
    """Describe a saved game as a step for each change of the board.

    After the first, a step has only the places that changed. Raises `KeyError` if there is no such game.
    """
    journal = _read_with_board(saved_games(folder)[number], boards)
    if (history := journal.history) is None or (pack := journal.pack) is None:
        raise UserError(_("Game {number} cannot be read: its file is damaged.").format(number=number))
    game = history.game
    board = game.dressed(history.started.position)
    replay: list[dict[str, object]] = [
        {"lines": [describe_start_with_names(history, pack)], "places": board.to_json()}
    ]
    lines: list[str] = []
    for before, event, after in replay_events(journal):
        lines += describe_event(before, event, after, pack)
        if (new_board := game.dressed(after.match.position)) != board:
            if len(replay) == MOST_STEPS:
                text = _("This game has over {count} steps. Read it with boardside replay.")
                raise UserError(text.format(count=MOST_STEPS))
            replay.append({"lines": lines, "places": _find_changes(board, new_board)})
            board, lines = new_board, []
    if lines:
        replay.append({"lines": lines, "places": {}})
    return {"game": game.name, "layout": describe_layout(pack), "steps": replay}


def reopen_game(folder: Path, number: int) -> Reopened:
    """Load an unfinished or abandoned game to carry on. Raises `KeyError` if there is no such game."""
    if number not in saved_games(folder):
        raise KeyError(number)
    try:
        number, journal = read_to_carry_on(folder, number)
    except BadInput as error:
        raise UserError(_("Game {number} cannot be carried on.").format(number=number), str(error)) from None
    assert journal.history is not None
    return Reopened(journal.history, journal, number)


def _find_changes(before: Position, after: Position) -> dict[str, Sequence[str]]:
    """The new contents of each place that differs."""
    return {place: after.at(place) for place, _piece in (before - after) + (after - before)}
