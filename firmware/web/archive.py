"""Games as stories: the one in play, and past ones to step through."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path

from boardside.engine.errors import BadInput
from boardside.engine.events import Event, Started
from boardside.engine.history import History
from boardside.engine.no_die import is_over
from boardside.engine.position import Position
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import Complaint, _, current_language
from boardside.firmware.storage.journal import Journal, moments, read_journal
from boardside.firmware.storage.roster import sitting_of
from boardside.firmware.storage.saved_games import Reopened, read_to_carry_on, saved_games
from boardside.firmware.transcript import plain_opening, sentences, standing
from boardside.firmware.web.art import layout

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

    def lines(self, events: Sequence[Event], pack: GamePack) -> list[str]:
        if not events or not isinstance(events[0], Started):
            return []
        telling = events[0], current_language()
        if not (self._history and self._of == telling and self._of[0] is events[0]):
            self._of, self._told = telling, 1
            self._history = History.begin(pack.rules, events[0])
            self._lines.clear()
            self._lines.append(plain_opening(self._history, pack))
        for event in events[self._told :]:
            before, self._history = self._history, self._history.after(event)
            self._lines.extend(sentences(before, event, self._history, pack))
        self._told = len(events)
        return list(self._lines)


def _read(path: Path, boards: dict[str, GamePack]) -> Journal:
    """Its board is added to `boards`."""
    journal = read_journal(path)
    if journal.pack:
        boards.setdefault(journal.pack.rules.name, journal.pack)
    return journal


def listing(folder: Path, before: int | None, boards: dict[str, GamePack]) -> dict[str, object]:
    """The newest games, or those older than `before`."""
    older = [item for item in saved_games(folder).items() if before is None or item[0] < before]
    games = []
    for number, path in reversed(older[-GAMES_A_PAGE:]):
        journal = _read(path, boards)
        history, pack = journal.history, journal.pack
        games.append(
            {
                "number": number,
                "game": history and history.game.name,
                "opening": history and pack and plain_opening(history, pack),
                "standing": history and pack and standing(history, pack),
                "when": sitting_of(path).when,
                "unfinished": history is not None and not is_over(history.match),
                "damaged": journal.damage is not None,
            }
        )
    return {"games": games, "more": len(older) > GAMES_A_PAGE}


def steps(folder: Path, number: int, boards: dict[str, GamePack]) -> dict[str, object]:
    """A step for each change of the board, with only the places that change. Raises `KeyError`."""
    journal = _read(saved_games(folder)[number], boards)
    if (history := journal.history) is None or (pack := journal.pack) is None:
        raise Complaint(_("Game {number} cannot be read: its file is damaged.").format(number=number))
    game = history.game
    board = game.dressed(history.started.position)
    found: list[dict[str, object]] = [{"lines": [plain_opening(history, pack)], "places": board.to_json()}]
    lines: list[str] = []
    for before, event, after in moments(journal):
        lines += sentences(before, event, after, pack)
        if (now := game.dressed(after.match.position)) != board:
            if len(found) == MOST_STEPS:
                text = _("This game has over {count} steps. Read it with boardside replay.")
                raise Complaint(text.format(count=MOST_STEPS))
            found.append({"lines": lines, "places": _changes(board, now)})
            board, lines = now, []
    if lines:
        found.append({"lines": lines, "places": {}})
    return {"game": game.name, "layout": layout(pack), "steps": found}


def reopened(folder: Path, number: int) -> Reopened:
    """A game that was neither won nor drawn, though it was abandoned. Raises `KeyError`."""
    if number not in saved_games(folder):
        raise KeyError(number)
    try:
        number, journal = read_to_carry_on(folder, number)
    except BadInput as error:
        raise Complaint(_("Game {number} cannot be carried on.").format(number=number), str(error)) from None
    assert journal.history is not None
    return Reopened(journal.history, journal, number)


def _changes(before: Position, after: Position) -> dict[str, Sequence[str]]:
    return {place: after.at(place) for place, _piece in (before - after) + (after - before)}
