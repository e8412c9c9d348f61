"""Taking turns back: the "Oops" button, and withdrawing an undo."""

from dataclasses import replace

from boardside.engine import events
from boardside.engine.no_die import has_die
from boardside.engine.referee.flow import Outbox, recorded, ruled, with_own_draws
from boardside.engine.referee.state import State

DOUBLE_PUSH_S = 0.3
"""A push this soon after the offer is a bounce of the same finger."""


def oops(state: State, out: Outbox) -> State:
    """The first push offers to take the last turn back, and the second does it."""
    if state.oops_at is None or state.last_turn is None:
        return replace(state, oops_at=state.now, menu=None, asked=False, rebuff=None)
    if state.now - state.oops_at < DOUBLE_PUSH_S:
        return state
    state = replace(state, nudged=False)
    if state.own_move_lies and has_die(state.game):
        return _guide_back(state, out)
    if state.own_move_lies:
        state = recorded(state, events.Moved(state.ruling.position, state.ruling.chores), out)
    return ruled(recorded(state, events.Undid(1), out), out)


def _guide_back(state: State, out: Outbox) -> State:
    """The move is not in the journal yet, so only its pieces go back. The roll stands."""
    state = with_own_draws(replace(state, ruling=replace(state.ruling, roll=None)), out)
    view = state.view.uncorrected()
    lying = view.usable.pieces if view.usable else None
    return ruled(replace(state, view=view, undoing=True, undone_on=lying, settled=True, oops_at=None), out)


def redone(state: State, out: Outbox) -> State:
    """What was undone is journalled again, so the journal needs no event of its own for this."""
    assert state.history is not None
    for event in state.history.taken_back:
        assert state.history is not None
        # A roll that comes again shows its token again by itself.
        if not (isinstance(event, events.Showed) and event in state.history.draws[-1:]):
            state = recorded(state, event, out)
    # With no die, a board that is still as the undo left it would take the last move back again.
    return ruled(replace(state, nudged=False, undoing=False, settled=not has_die(state.game)), out)
