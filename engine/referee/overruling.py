"""The players overrule the referee: "The camera is wrong", and "Let it stand"."""

from collections.abc import Iterable
from dataclasses import replace

from boardside.engine import events
from boardside.engine.no_die import has_die
from boardside.engine.position import Position
from boardside.engine.referee.dialogue import Action, Item, Menu, OverrideRefused, StayQuestion
from boardside.engine.referee.entry import Entry, Option
from boardside.engine.referee.flow import Outbox, record, record_own_draws, rejudge
from boardside.engine.referee.judging.override import list_override_events
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.state import State
from boardside.engine.referee.tracking.guesses import likeliest_boards, rank_boards, rank_moves
from boardside.engine.verdicts import Reveal


def may_correct(state: State) -> bool:
    """Whether there is a board in play about which the camera could be wrong."""
    return state.playing is not None and not state.playing.blind and state.ruling.stage is not Stage.OVER


def correct_camera(state: State, board: Position, out: Outbox) -> State:
    """Take the players' word that this is the whole board."""
    if not may_correct(state):
        return state
    game, match = state.game, state.play.history.match
    view = state.view.with_correction(game, match, match.completed(board.without(*game.implied)))
    state = rejudge(replace(state, view=view).closing(Menu, StayQuestion, OverrideRefused), out)
    return state.with_dialogue(explain_now=state.ruling.refusal is not None)


def begin_correction(state: State, out: Outbox) -> State:
    """Ask through the menu what the camera has got wrong, or take it as done if only one answer will do."""
    ruling, game, view = state.ruling, state.game, state.view
    match = ruling.turn or (ruling.history or state.play.history).match
    if ruling.unfinished and ruling.unfinished.answers:
        return _ask(state, ruling.unfinished.answers)
    if ruling.stage is Stage.GUIDED:
        return continue_correction(state, ruling.position, out)
    if not has_die(game) and not state.undoing:
        return continue_correction(state, Entry.by_whole_moves(match, rank_boards(game, match, view)), out)
    if not match.roll:
        return continue_correction(state, match.position, out)
    if game.has_few_moves:
        return continue_correction(state, Entry.by_whole_moves(match, rank_moves(game, match, view)), out)
    return continue_correction(state, Entry.by_search(match, likeliest_boards(game, match, view)), out)


def continue_correction(state: State, entry: Entry | Position, out: Outbox) -> State:
    """Ask the entry's next question, or take the board that it has come to."""
    if isinstance(entry, Entry):
        return _ask(state, entry.options(), entry)
    view = state.view.with_correction(state.game, state.play.history.match, entry)
    state = rejudge(replace(state, view=view), out)
    unfinished = state.ruling.unfinished
    return _ask(state, unfinished.answers) if unfinished and unfinished.answers else state


def _ask(state: State, answers: Iterable[Option | Reveal], entry: Entry | None = None) -> State:
    items = (*(Item(Action.CAMERA_WRONG, answer) for answer in answers), Item(Action.BACK))
    return state.with_dialogue(open=Menu(items, state.now, parent=Action.CAMERA_WRONG, entry=entry))


def let_stand(state: State, out: Outbox) -> State:
    """Take the board as it is, if play can go on from it."""
    view, ruling, history = state.view, state.ruling, state.play.history
    match = (ruling.history or history).match
    board = view.board_in(state.game, match)
    if board is None or not view.clear or ruling.doubts:
        return state.with_dialogue(explain_now=True)
    if not ruling.shows_next_move and (
        ruling.stage is Stage.NEXT or (ruling.turn and board == match.position)
    ):
        return state
    if not has_die(state.game) and board == match.position:
        return state

    standing: Iterable[events.Event]
    if ruling.stage is Stage.MOVED and not (ruling.chores or ruling.shows_next_move):  # it is legal anyway
        state, standing = record_own_draws(state, out), [events.Moved(ruling.position)]
    elif flaw := match.flaw(board):
        return state.with_dialogue(open=OverrideRefused(flaw))
    else:
        standing = list_override_events(history, ruling, board)
    state = replace(state, view=replace(view, told=None))
    for event in standing:
        state = record(state, event, out)
    return rejudge(state, out)
