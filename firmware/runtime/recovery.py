"""Recovering from a bug in the program itself. A game can be rebuilt from its events alone."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce

from boardside.engine import referee
from boardside.engine.events import Event, Started
from boardside.engine.history import History
from boardside.engine.referee import State
from boardside.engine.referee.on_table import SavedGame
from boardside.engine.referee.starting import list_requested, request_saved_game

log = logging.getLogger("boardside")


class FaultLog:
    """Logs each distinct exception once, though it may recur at every frame."""

    def __init__(self) -> None:
        self._logged: set[str] = set()

    def note(self, doing: str, error: Exception) -> None:
        if (key := f"{doing} {error!r}") not in self._logged:
            self._logged.add(key)
            log.error("Something went wrong while %s. Play goes on.", doing, exc_info=error)


def reload(state: State, journals: Mapping[str, Sequence[Event]]) -> State:
    """Build a fresh referee from each game's events. It keeps the settings, but forgets what it saw."""
    histories = {
        name: reduce(History.after, events[1:], History.begin(state.games[name], events[0]))
        for name, events in journals.items()
        if events and isinstance(events[0], Started)
    }
    on_table = histories.pop(state.game.name, None)
    if on_table and (on_table.abandoned or (on_table.over and state.history is None)):
        on_table = None
    games = [state.game, *(game for game in state.games.values() if game is not state.game)]
    fresh = referee.start(games, filter(None, [on_table]), state.settings.options, state.now)
    shelf = {name: SavedGame(history) for name, history in histories.items() if not history.over}
    fresh = replace(fresh, games=state.games, shelf=shelf, settings=state.settings, wins=state.wins)
    in_play = [state.game.name] if state.playing else []
    return reduce(request_saved_game, [*list_requested(state), *in_play], fresh)
