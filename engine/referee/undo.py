"""Taking turns back: the "Oops" button, and withdrawing an undo."""

from dataclasses import replace

from boardside.engine import events
from boardside.engine.no_die import has_die
from boardside.engine.referee.dialogue import UndoOffer
from boardside.engine.referee.flow import Outbox, record, record_own_draws, rejudge
from boardside.engine.referee.on_table import Undoing
from boardside.engine.referee.state import State

DOUBLE_PUSH_S = 0.3
"""A push this soon after the offer is a bounce of the same finger."""


def push_oops(state: State, out: Outbox) -> State:
    """The first push offers to take the last turn back, and the second does it."""
    if state.undo_offer is None or state.last_turn is None:
        return state.with_dialogue(open=UndoOffer(state.now))
    if state.now - state.undo_offer.since < DOUBLE_PUSH_S:
        return state
    state = state.with_dialogue(open=None, explain_now=False)
    if state.own_move_lies and has_die(state.game):
        return _guide_back(state, out)
    if state.own_move_lies:
        state = record(state, events.Moved(state.ruling.position, state.ruling.chores), out)
    return rejudge(record(state, events.Undid(1), out), out)


def _guide_back(state: State, out: Outbox) -> State:
    """The move is not in the journal yet, so only its pieces go back. The roll stands."""
    state = record_own_draws(replace(state, ruling=replace(state.ruling, roll=None)), out)
    view = state.view.without_corrections()
    undoing = Undoing(view.usable.pieces if view.usable else None)
    return rejudge(replace(state, view=view).with_play(undoing=undoing, chores_done=True), out)


def withdraw_undo(state: State, out: Outbox) -> State:
    """Journal again what was undone, so that the journal needs no event of its own for this."""
    for event in state.play.history.taken_back:
        # A roll that comes again shows its token again by itself.
        if not (isinstance(event, events.Showed) and event in state.play.history.draws[-1:]):
            state = record(state, event, out)
    # With no die, a board that is still as the undo left it would take the last move back again.
    state = state.with_play(undoing=None, chores_done=not has_die(state.game))
    return rejudge(state.with_dialogue(explain_now=False), out)
