"""What a press means at each stage. It always means "go on", and never rerolls."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from boardside.engine.events import Overrode, WentFirst
from boardside.engine.game import lasting
from boardside.engine.history import History
from boardside.engine.no_die import has_die
from boardside.engine.reading import Status
from boardside.engine.referee.flow import (
    Outbox,
    committed,
    draw_next,
    gone_blind,
    moved_on,
    opened,
    record_moves,
    recorded,
    ruled,
    started,
    with_own_draws,
    withdrawn,
)
from boardside.engine.referee.judging.stages import Doubt, Stage, Supposed
from boardside.engine.referee.state import State
from boardside.engine.referee.undo import redone
from boardside.engine.search import may_stay


def needs_view(state: State) -> bool:
    """Whether a press must wait until the board is in plain sight."""
    stage, view = state.ruling.stage, state.view
    if view.clear or stage in (Stage.OFFER, Stage.OVER) or (state.playing and state.playing.blind):
        return False
    if state.offers_blind_play:
        return False
    # A roll judges nothing, so an arm that reaches over for the button need not hold it up.
    return not (stage is Stage.NEXT and view.moving and view.reading == view.usable)


def pressed(state: State, out: Outbox) -> State:
    state = replace(state, rebuff=None)
    question, meant = state.question, state.button.answers
    state = replace(state, button=replace(state.button, answers=None))
    if question and question != meant:  # the press is older than the question
        return _nudge(state, out)
    if question is Status.CAMERA:
        return gone_blind(state, out)
    if doubt := state.doubt:
        return _say_yes(state, doubt, out)
    if state.may_withdraw:
        return withdrawn(state, out)
    if state.guess and state.shown and state.ruling.stage is not Stage.UNCERTAIN:
        game, match = state.game, state.shown.match
        board = state.view.board_in(game, match) if has_die(game) else state.view.board(game, match.position)
        return ruled(replace(state, view=replace(state.view.anchored(), told=board), nudged=False), out)
    return PRESSES[state.ruling.stage](state, out)


def _nudge(state: State, out: Outbox) -> State:
    return replace(state, nudged=True)


def _say_yes(state: State, doubt: Doubt, out: Outbox) -> State:
    """What was supposed is so. A move then gets its tick, and the next press makes it final."""
    board = state.ruling.position
    if doubt.supposed is Supposed.BOARD:
        return ruled(recorded(moved_on(state), Overrode(board), out), out)
    return ruled(replace(state, answered=state.answered | {(doubt, board)}, nudged=False), out)


def _start(state: State, out: Outbox) -> State:
    assert state.ruling.preview is not None
    return opened(started(moved_on(state), state.ruling.preview, out), out)


def _resume(state: State, out: Outbox) -> State:
    assert state.history is not None
    # With no die, an undone move that still lies on the board would be taken for a new one.
    undoing = bool(state.history.taken_back) and not has_die(state.game)
    asked_for = state.asked_for - {state.game.name}
    return ruled(replace(state, offered=False, undoing=undoing, asked_for=asked_for), out)


def _draw(state: State, out: Outbox) -> State:
    state = with_own_draws(moved_on(state), out)
    assert state.history is not None
    return ruled(replace(state, settled=True), out) if state.history.by_hand else draw_next(state, out)


def _after_chores(state: State, out: Outbox) -> State:
    if state.may_redo:
        return redone(state, out)
    return _draw(state, out) if state.ruling.lax else _nudge(state, out)


def _stay(state: State, out: Outbox) -> State:
    """M31: an unchanged board ends a turn only if staying is legal; if it is a choice, after a question."""
    ruling = state.ruling
    assert state.history is not None
    if not has_die(state.game):
        return _settle(state, state.history, out)
    if ruling.unchanged is None or ruling.refusal or not may_stay(ruling.turn or state.history.match):
        return _nudge(state, out)
    if ruling.unchanged.may_move and not (state.asked or ruling.early):
        return replace(state, asked=True)
    return committed(state, out)


def _settle(state: State, history: History, out: Outbox) -> State:
    """With no die, a press makes the last move final. Before the first, it lets the computer start."""
    if state.ruling.refusal or state.ruling.guess or not state.view.clear:
        return _nudge(state, out)
    if history.match.turn is None and history.computers:
        return record_moves(state, [WentFirst(next(iter(history.computers)))], out)
    return _nudge(ruled(replace(state, settled=True), out), out)


def _take_first_line(state: State, out: Outbox) -> State:
    return ruled(replace(state, ruling=replace(state.ruling, lines=state.ruling.lines[:1])), out)


def _offer_rematch(state: State, out: Outbox) -> State:
    assert state.history is not None
    view, last = replace(state.view, agreed=state.view.usable), state.history
    # The rules and seats of other games stay as they were chosen.
    kinds = {option.partition(":")[0] for option in (*state.game.options, *last.started.options)}
    options = {option for option in state.options if option.partition(":")[0] not in kinds}
    computers = {seat: level for seat, level in state.computers.items() if seat not in last.match.players}
    state = replace(
        state,
        options=lasting(frozenset({*options, *last.started.options})),
        computers={**computers, **last.computers},
    )
    return ruled(replace(state, history=None, view=view, rematch=last.started.position), out)


PRESSES: Mapping[Stage, Callable[[State, Outbox], State]] = {
    Stage.SET_UP: _nudge,
    Stage.READY: _start,
    Stage.OFFER: _resume,
    Stage.CHORES: _after_chores,
    Stage.NEXT: _draw,
    Stage.MOVE: _stay,
    Stage.UNCERTAIN: _take_first_line,
    Stage.GUIDED: _nudge,
    Stage.FINISHING: _nudge,
    Stage.MOVED: committed,
    Stage.OVER: _offer_rematch,
}
