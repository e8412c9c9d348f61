"""Changing who sits where: names, the computer's seats, little seats, and players who leave."""

from boardside.engine import events
from boardside.engine.game import lasting_options
from boardside.engine.history import assign_seat
from boardside.engine.match import active_players
from boardside.engine.referee.flow import Outbox, rejudge
from boardside.engine.referee.messages import KeepChoices, Record
from boardside.engine.referee.starting import match_for_everybody
from boardside.engine.referee.state import State


def list_players(state: State) -> tuple[str, ...]:
    """Who can leave or rejoin; before a game, who could play."""
    match = state.playing.match if state.playing else match_for_everybody(state)
    return tuple(player for player in match.players if player not in match.finishers)


def list_set_up_players(state: State) -> tuple[str, ...]:
    """Who would play from the set-up on the table, in the game's own order."""
    preview, order = state.ruling.preview, list_players(state.with_settings(options=frozenset()))
    return tuple(player for player in order if preview and player in preview.players)


def rename(state: State, player: str, name: str, out: Outbox) -> State:
    """Name a seat for the games to come, and from this turn on in the game in play."""
    state, history = state.with_settings(names={**state.settings.names, player: name}), state.playing
    if history is None or history.over or player not in history.match.players:
        return state
    if history.names.get(player, "") == name:
        return state
    return _record_change(state, events.Named(player, name), out)


def give_seat(state: State, player: str, level: str, out: Outbox) -> State:
    """Give a seat to the computer at that level, or with none to a person."""
    if state.playing is None:
        state = state.with_settings(computers=assign_seat(state.settings.computers, player, level))
        out.append(KeepChoices(lasting_options(state.settings.options), state.settings.computers))
        return state
    state = _record_change(state, events.Seated(player, level), out)
    is_nameless = not level and player not in state.play.history.names
    return rename(state, player, state.settings.names.get(player, ""), out) if is_nameless else state


def toggle_option(state: State, choice: str, out: Outbox) -> State:
    """Switch a house rule or a little seat, in the game in play or else for the next."""
    options = state.game.chosen(state.options, choice, list_set_up_players(state))
    if state.playing is None:
        out.append(KeepChoices(lasting_options(options), state.settings.computers))
        return rejudge(state.with_settings(options=options), out)
    in_force = state.game.with_options(state.playing.match, options).options
    return _record_change(state.with_play(plan=None, confirmed=None), events.ChangedRules(in_force), out)


def pick_prize(state: State, player: str, prize: str, out: Outbox) -> State:
    return _record_change(state, events.Picked(player, prize), out)


def toggle_absence(state: State, player: str) -> State:
    """Before a game with no camera: mark a player as absent or present. Somebody must be left."""
    absent = state.settings.absent ^ {player}
    return state if absent.issuperset(list_players(state)) else state.with_settings(absent=absent)


def leave_or_rejoin(state: State, player: str) -> events.Left | events.Rejoined | None:
    """The event by which a player of the game in play would do so, if they may."""
    match = state.play.history.match
    if player in match.away:
        return events.Rejoined(player)
    return None if match.winner or len(active_players(match)) == 1 else events.Left(player)


def _record_change(state: State, event: events.Event, out: Outbox) -> State:
    """Unlike other events, a choice or a change of player leaves what has been seen of the turn as it is."""
    out.append(Record(event, state.game.name))
    return rejudge(state.with_play(history=state.play.history.after(event)), out)
