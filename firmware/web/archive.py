"""Games as stories: the one in play, and past ones to step through."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path

from engine.errors import BadInput
from engine.events import Event, Started
from engine.game import Game
from engine.history import History
from engine.position import Position
from firmware.games.pack import GamePack
from firmware.language import current_language
from firmware.storage.journal import Journal, moments, read_journal
from firmware.storage.saved_games import saved_games
from firmware.transcript import opening, sentences, standing
from firmware.web.art import layout

STORY_LINES = 400
GAMES_A_PAGE = 12
MOST_STEPS = 5000


class Story:
    """The latest lines of the game in play. Each call reads only the events that are new."""

    def __init__(self) -> None:
        self._of: tuple[Event, str] | None = None
        self._history: History | None = None
        self._told = 0
        self._lines: deque[str] = deque(maxlen=STORY_LINES)

    def lines(self, game: Game, events: Sequence[Event], pack: GamePack | None = None) -> list[str]:
        if not events or not isinstance(events[0], Started):
            return []
        if not (
            self._history and self._of and self._of[0] is events[0] and self._of[1] == current_language()
        ):
            self._of, self._told = (events[0], current_language()), 1
            self._history = History.begin(game, events[0])
            self._lines.clear()
            self._lines.append(opening(self._history, pack))
        for event in events[self._told :]:
            before, self._history = self._history, self._history.after(event)
            self._lines.extend(sentences(before, event, self._history, pack))
        self._told = len(events)
        return list(self._lines)


def _read(path: Path, boards: dict[str, GamePack] | None) -> Journal:
    """Its board is added to `boards`."""
    journal = read_journal(path)
    if boards is not None and journal.pack:
        boards.setdefault(journal.pack.rules.name, journal.pack)
    return journal


def listing(folder: Path, before: int | None, boards: dict[str, GamePack] | None = None) -> dict[str, object]:
    """The newest games, or those older than `before`."""
    older = [item for item in saved_games(folder).items() if before is None or item[0] < before]
    games = []
    for number, path in reversed(older[-GAMES_A_PAGE:]):
        journal = _read(path, boards)
        history = journal.history
        games.append(
            {
                "number": number,
                "game": history and history.game.name,
                "opening": history and opening(history, journal.pack),
                "standing": history and standing(history, journal.pack),
                "damaged": journal.damage is not None,
            }
        )
    return {"games": games, "more": len(older) > GAMES_A_PAGE}


def steps(folder: Path, number: int, boards: dict[str, GamePack] | None = None) -> dict[str, object]:
    """A step for each change of the board, with only the places that change. Raises `KeyError`."""
    journal = _read(saved_games(folder)[number], boards)
    if (history := journal.history) is None or (pack := journal.pack) is None:
        raise BadInput(f"game {number} cannot be read: {journal.damage or 'it is empty'}")
    game = history.game
    board = game.dressed(history.started.position)
    found: list[dict[str, object]] = [{"lines": [opening(history, pack)], "places": board.to_json()}]
    lines: list[str] = []
    for before, event, after in moments(journal):
        lines += sentences(before, event, after, pack)
        if (now := game.dressed(after.match.position)) != board:
            if len(found) == MOST_STEPS:
                raise BadInput(f"game {number} has over {MOST_STEPS} steps; read it with boardside replay")
            found.append({"lines": lines, "places": _changes(board, now)})
            board, lines = now, []
    if lines:
        found.append({"lines": lines, "places": {}})
    return {"game": game.name, "layout": layout(pack), "steps": found}


def _changes(before: Position, after: Position) -> dict[str, Sequence[str]]:
    return {place: after.at(place) for place, _ in (before - after) + (after - before)}
