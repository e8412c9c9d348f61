"""One input in, the next state and its effects out. The caller passes the time and does the I/O."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from boardside.engine.game import Game
from boardside.engine.history import History
from boardside.engine.reading import Reading, Status
from boardside.engine.referee import menu, overruling
from boardside.engine.referee.dialogue import HOLD_S, Menu, OverrideRefused, StayQuestion
from boardside.engine.referee.flow import Outbox, commit_move, is_overrun, judge_view, rejudge, take_draw
from boardside.engine.referee.messages import (
    Added,
    Aim,
    ButtonDown,
    ButtonUp,
    Chose,
    Corrected,
    Drawn,
    Effect,
    Input,
    Offered,
    Oops,
    Renamed,
    Seen,
    Thought,
)
from boardside.engine.referee.observing import update_view
from boardside.engine.referee.on_table import SavedGame
from boardside.engine.referee.players import rename
from boardside.engine.referee.press import needs_view, press
from boardside.engine.referee.starting import offer_game, switch_board
from boardside.engine.referee.state import Settings, State
from boardside.engine.referee.tracking.stacks import add_evidence
from boardside.engine.referee.undo import push_oops

DOUBLE_PRESS_S = 0.8
"""A press this soon after the last one is the same press."""
MENU_IDLE_S = 12.0
UNDO_OFFER_S, NOTHING_TO_UNDO_S = 12.0, 3.0
"""How long the second button's answer stands."""
COMPUTER_WAITS_S = 2.0
"""How long the computer waits before it rolls, so that everybody has heard whose turn it is."""
WAIT_FOR_STILLNESS_S, WAIT_FOR_COVER_S = 2.0, 0.9
"""How long a press waits for a clear view: while something moves or the camera is gone, and while something
rests on the board."""


def start(
    games: Iterable[Game],
    saved: Iterable[History] = (),
    options: Iterable[str] = (),
    now: float = 0.0,
    computers: Mapping[str, str] | None = None,
) -> State:
    """The referee at switch-on.

    Args:
        games: The rules of every board that may be seen.
        saved: Unfinished games. It offers the first, until it sees another's board.
        options: House rules for the next game.
        now: The time, in seconds from any start.
        computers: The level of each seat that the computer plays.

    Example:
        state = start([game_named("migration").rules])
    """
    by_name = {game.name: game for game in games}
    shelf = {history.game.name: SavedGame(history) for history in saved}
    game = by_name[next(iter(shelf or by_name))]
    state = State(by_name, game, now, shelf=shelf, settings=Settings(frozenset(options), computers or {}))
    return rejudge(switch_board(state, game), [])


def step(state: State, given: Input, now: float) -> tuple[State, tuple[Effect, ...]]:
    """Give the referee one input. It does no I/O, and every input is valid in every state.

    Args:
        state: It is left as it is.
        given: `Seen`, `ButtonDown`, `ButtonUp`, `Oops`, `Tick` or `Drawn`.
        now: The time, on the clock that `start` had.

    Returns:
        The next state, and what the caller must do. Keep each `Record`, and answer a `Draw` with `Drawn`
        before any other input. There are other effects, which may be passed over in a game with no computer
        player.

    Example:
        state, effects = step(state, Seen(reading), now=1.5)
    """
    out: Outbox = []
    after = replace(state, now=max(now, state.now))
    if state.is_drawing:
        after = take_draw(after, given.value, out) if isinstance(given, Drawn) else after
        return after, tuple(out)
    if state.menu or not state.computer_rolls:
        after = after.with_dialogue(computer_due_since=after.now)
    after = _act_on_time(after, out)
    after = _act_on_input(after, given, out)
    after = _act_on_time(after, out)
    return after, tuple(out)


def _act_on_input(state: State, given: Input, out: Outbox) -> State:
    match given:
        case Renamed(player, name):
            return rename(state, player, name, out)
        case Added(game):
            return replace(state, games={**state.games, game.name: state.games.get(game.name, game)})
        case ButtonDown():
            return state.with_button(down_at=state.now, answers=state.question)
        case ButtonUp() if state.dialogue.button.down_at is not None:
            return _tap(state.with_button(down_at=None), out)
        case _ if state.is_drawing:  # a waiting press has just rolled, and the rest must wait for the die
            return state
        case Seen(reading):
            return _see(state, reading, out)
        case Offered(history):
            return offer_game(state, history, out)
        case Oops():
            return push_oops(state, out)
        case Thought(plan, advice) if plan == state.plan:
            return rejudge(state.with_play(plan=replace(plan, advice=advice)), out)
        case Chose(item):
            return menu.pick(state, item, out)
        case Corrected(position):
            return overruling.correct_camera(state, position, out)
    return state


def _see(state: State, reading: Reading, out: Outbox) -> State:
    is_readable = reading.status is Status.OK or reading.partial or reading.surveyed
    if reading.game and reading.game != state.game.name and is_readable:
        state = switch_board(state, state.games[reading.game])
    old, reading = state.view, add_evidence(state.game, reading)
    if reading is old.raw and not old.moving:
        return state
    is_moving = reading.status is Status.MOVING
    view = old.with_reading(state.game, reading, state.now) if is_moving else update_view(state, reading)
    state = replace(state, view=view)
    if view == old:
        return state

    # What was said about the last board does not hold for this one.
    if not view.moving and (view.reading != old.reading or not old.clear):
        state = state.with_dialogue(explain_now=False)
    if view.usable != old.usable or not (view.moving or view.clear):
        state = state.closing(StayQuestion, OverrideRefused)

    after = state if view.moving else judge_view(state, out)
    if after.ruling.refusal and after.history is state.history and is_overrun(state):
        after = commit_move(state, out)
    # If the board has moved the game on, an open menu is about a moment that is over.
    return after if after.history is state.history else after.closing(Menu)


def _tap(state: State, out: Outbox) -> State:
    """The button has been let go before it counted as a hold. In a game, that queues a press."""
    if state.undo_offer:
        return state.with_dialogue(open=None).with_button(acted_at=state.now)
    if state.menu:
        return menu.show_next(state, state.menu)
    if state.offers_aim:
        out.append(Aim())
        return state
    if state.now - state.dialogue.button.acted_at < DOUBLE_PRESS_S:
        return state
    return state.with_button(acted_at=state.now, waiting_since=state.now)


def _act_on_time(state: State, out: Outbox) -> State:
    """Do what has fallen due: a hold, the menu's closing, the computer's roll, or a press that has waited."""
    button = state.dialogue.button
    if state.is_drawing:
        return state
    if button.down_at is not None and state.now - button.down_at >= HOLD_S - 1e-6:
        state = state.with_button(down_at=None, waiting_since=None)
        return menu.choose(state, state.menu, out) if state.menu else menu.open_menu(state)
    if _has_timed_out(state):
        return state.with_dialogue(open=None)
    if button.waiting_since is None:
        return press(state, out) if _is_computer_ready(state) else state

    is_unsteady = state.view.moving or state.view.camera_lost_at is not None
    if state.now - button.waiting_since >= (WAIT_FOR_STILLNESS_S if is_unsteady else WAIT_FOR_COVER_S):
        return state.with_button(waiting_since=None).with_dialogue(explain_now=True)
    if needs_view(state):
        return state.with_dialogue(explain_now=True)
    return press(state.with_button(waiting_since=None, acted_at=state.now), out)


def _has_timed_out(state: State) -> bool:
    """Whether the open menu, or the second button's answer, has been left alone for too long."""
    if state.menu:
        return state.dialogue.button.down_at is None and state.now - state.menu.touched >= MENU_IDLE_S
    if state.undo_offer:
        return state.now - state.undo_offer.since >= (UNDO_OFFER_S if state.last_turn else NOTHING_TO_UNDO_S)
    return False


def _is_computer_ready(state: State) -> bool:
    dialogue = state.dialogue
    is_idle = state.view.clear and not (state.menu or state.undo_offer) and dialogue.button.down_at is None
    return is_idle and state.computer_rolls and state.now - dialogue.computer_due_since >= COMPUTER_WAITS_S
