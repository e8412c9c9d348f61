"""The steps that move a game on: recording an event, drawing, and ruling afresh."""

from dataclasses import replace

from engine import events
from engine.events import Event
from engine.game import DIE, Value
from engine.history import History
from engine.referee.messages import Cue, Draw, Effect, Record
from engine.referee.ruling import Ruling, Stage, rule_on_game, rule_on_set_up, shows_new_game, standing_board
from engine.referee.state import State

Outbox = list[Effect]
"""Collects the effects of one step."""


def ruled(state: State, out: Outbox) -> State:
    """Rule on the board as it now is."""
    history, view = state.history, state.view
    if history is None or (state.offered and shows_new_game(history, view)):
        return replace(state, ruling=rule_on_set_up(state.game, view, state.options, state.rematch))
    if state.offered:
        return replace(state, ruling=Ruling(Stage.OFFER, history.match.position))
    camera_is_back = history.blind and not history.match.roll and view.usable is not None
    if camera_is_back and (board := standing_board(history.game, history.match, view)):
        return ruled(recorded(state, events.Overrode(board), out), out)
    ruling = rule_on_game(history, view, state.settled)
    if ruling.stage is Stage.NEXT:
        state = replace(state, settled=True, undoing=False)
    return replace(state, ruling=ruling)


def recorded(state: State, event: Event, out: Outbox) -> State:
    out.append(Record(event))
    if isinstance(event, events.Started):
        history = History.begin(state.game, event)
    else:
        assert state.history is not None
        history = state.history.after(event)
    # After an undo the match's last chores are long done: the way back is a plain repair.
    undid = isinstance(event, events.Undid)
    return replace(state, history=history, offered=False, settled=undid, undoing=undid)


def draw_next(state: State, out: Outbox) -> State:
    """Ask for the draw that is due, unless an undo has fixed its outcome."""
    assert state.history is not None
    chance = state.history.match.chance
    assert chance is not None
    owed = state.history.owed_value(chance.name)
    if owed is not None:
        return drawn(state, owed, out)
    out.append(Draw(chance))
    return replace(state, drawing=True)


def drawn(state: State, value: Value, out: Outbox) -> State:
    """Draws follow one another until there is a roll to play or a chore to do."""
    assert state.history is not None
    chance = state.history.match.chance
    assert chance is not None
    state = recorded(replace(state, drawing=False), events.Drew(chance.name, value), out)
    if chance.name == DIE:
        out.append(Cue.ROLL)
        state = replace(state, rolled_at=state.now)
    return carried_on(state, out)


def carried_on(state: State, out: Outbox) -> State:
    assert state.history is not None
    match = state.history.match
    return draw_next(state, out) if match.chance and not match.chores else ruled(state, out)


def gone_blind(state: State, out: Outbox) -> State:
    """Dice and cards only. With no game under way, everybody plays who is not marked absent."""
    fresh = state.playing is None
    if fresh:
        state = recorded(
            state, events.Started(state.game.name, state.game.full_set_up, tuple(sorted(state.options))), out
        )
        for player in sorted(state.absent):
            state = recorded(state, events.Left(player), out)
    state = recorded(state, events.WentBlind(), out)
    state = replace(state, view=replace(state.view, usable=None, told=None, misreadings={}))
    return draw_next(state, out) if fresh else ruled(state, out)
