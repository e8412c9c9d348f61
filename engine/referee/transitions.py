"""One input in, the next state and its effects out. The caller passes the time and does the I/O."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from boardside.engine.game import Game
from boardside.engine.history import History
from boardside.engine.reading import Reading, Status
from boardside.engine.referee import menu
from boardside.engine.referee.flow import (
    Outbox,
    committed,
    drawn,
    is_overrun,
    offering,
    renamed,
    ruled,
    ruled_on_view,
    sighted,
    with_game,
)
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
from boardside.engine.referee.press import needs_view, pressed
from boardside.engine.referee.state import State
from boardside.engine.referee.tracking.stacks import add_evidence
from boardside.engine.referee.undo import oops

HOLD_S = 2.0
DOUBLE_PRESS_S = 0.8
"""A press this soon after the last one is the same press."""
MENU_IDLE_S = 12.0
OOPS_WAITS_S = {True: MENU_IDLE_S, False: 3.0}
"""How long the second button's answer stands: an offer, or that there is nothing to take back."""
COMPUTER_WAITS_S = 2.0
"""Before it rolls, so that everybody has heard whose turn it is."""
PRESS_WAITS_S = {True: 2.0, False: 0.9}
"""How long a press waits for the view to clear: while something moves or the camera is gone, and
while something rests on it."""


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
    by_name, shelf = {game.name: game for game in games}, {history.game.name: history for history in saved}
    game = by_name[next(iter(shelf or by_name))]
    state = State(by_name, game, now, shelf=shelf, options=frozenset(options), computers=computers or {})
    return ruled(with_game(state, game), [])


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
    if state.drawing:
        after = drawn(after, given.value, out) if isinstance(given, Drawn) else after
    else:
        after = after if state.computer_rolls and not state.menu else replace(after, calm_since=after.now)
        after = _timed(_given(_timed(after, out), given, out), out)
    return after, tuple(out)


def _given(state: State, given: Input, out: Outbox) -> State:
    match given:
        case Seen(reading) if not state.drawing:
            return _seen(state, reading, out)
        case Renamed(player, name):
            return renamed(state, player, name, out)
        case Added(game):
            return replace(state, games={**state.games, game.name: state.games.get(game.name, game)})
        case Offered(history) if not state.drawing:
            return offering(state, history, out)
        case ButtonDown():
            return replace(state, button=replace(state.button, down_at=state.now, answers=state.question))
        case ButtonUp() if state.button.down_at is not None:
            return _tapped(replace(state, button=replace(state.button, down_at=None)), out)
        case Oops() if not state.drawing:
            return oops(state, out)
        case Thought(plan, advice) if plan == state.plan and not state.drawing:
            return ruled(replace(state, plan=replace(plan, advice=advice)), out)
        case Chose(item) if not state.drawing:
            return menu.picked(state, item, out)
        case Corrected(position) if not state.drawing:
            return menu.corrected(state, position, out)
    return state


def _seen(state: State, reading: Reading, out: Outbox) -> State:
    readable = reading.status is Status.OK or reading.partial or reading.surveyed
    if reading.game and reading.game != state.game.name and readable:
        state = with_game(state, state.games[reading.game])
    old, reading = state.view, add_evidence(state.game, reading)
    if reading is old.raw and not old.moving:
        return state
    view = (
        old.seeing(state.game, reading, state.now)
        if reading.status is Status.MOVING
        else sighted(state, reading)
    )
    state = replace(state, view=view)
    if view == old:
        return state
    if not view.moving and (view.reading != old.reading or not old.clear):
        state = replace(state, nudged=False)
    if view.usable != old.usable or not (view.moving or view.clear):
        state = replace(state, asked=False, rebuff=None)
    after = state if view.moving else ruled_on_view(state, out)
    if after.ruling.refusal and after.history is state.history and is_overrun(state):
        after = committed(state, out)
    # If the board has moved the game on, an open menu is about a moment that is over.
    return after if after.history is state.history else replace(after, menu=None)


def _tapped(state: State, out: Outbox) -> State:
    if state.oops_at is not None:
        return replace(state, oops_at=None, button=replace(state.button, acted_at=state.now))
    if state.menu:
        return menu.stepped(state, state.menu)
    if state.offers_aim:
        out.append(Aim())
        return state
    if state.now - state.button.acted_at < DOUBLE_PRESS_S:
        return state
    return replace(state, button=replace(state.button, acted_at=state.now, waiting_since=state.now))


def _computer_is_ready(state: State) -> bool:
    idle = state.view.clear and state.menu is None and state.button.down_at is None
    idle = idle and state.oops_at is None
    return idle and state.computer_rolls and state.now - state.calm_since >= COMPUTER_WAITS_S


def _timed(state: State, out: Outbox) -> State:
    """What falls due: a hold, the menu's closing, the computer's roll, or a press that has waited."""
    button = state.button
    if state.drawing:
        return state
    if button.down_at is not None and state.now - button.down_at >= HOLD_S - 1e-6:
        state = replace(state, button=replace(button, down_at=None, waiting_since=None), oops_at=None)
        return menu.chosen(state, state.menu, out) if state.menu else menu.opened(state)
    if state.menu and button.down_at is None and state.now - state.menu.touched >= MENU_IDLE_S:
        return replace(state, menu=None)
    if state.oops_at is not None and state.now - state.oops_at >= OOPS_WAITS_S[state.last_turn is not None]:
        return replace(state, oops_at=None)
    if button.waiting_since is None:
        return pressed(state, out) if _computer_is_ready(state) else state
    is_camera_lost = state.view.camera_lost_at is not None
    if state.now - button.waiting_since >= PRESS_WAITS_S[state.view.moving or is_camera_lost]:
        return replace(state, button=replace(button, waiting_since=None), nudged=True)
    if needs_view(state):
        return replace(state, nudged=True)
    return pressed(replace(state, button=replace(button, waiting_since=None, acted_at=state.now)), out)
