"""The steps that move a game on: recording an event, drawing, and ruling afresh."""

from dataclasses import replace

from engine import events
from engine.chores import undone
from engine.events import Event
from engine.game import DIE, Game, Match, Refusal, Value
from engine.history import History
from engine.reading import Reading
from engine.referee.advice import Plan, plan_for, rule_on_computer, seats_among
from engine.referee.belief import Belief, believe
from engine.referee.messages import Draw, Effect, Record, Think
from engine.referee.ruling import Ruling, Stage, rule_on_game, rule_on_set_up, shows_new_game, standing_board
from engine.referee.set_up import believe_set_up
from engine.referee.state import State
from engine.referee.view import View

Outbox = list[Effect]
"""Collects the effects of one step."""


def sighted(state: State, raw: Reading) -> View:
    """The view, with a still picture's reading made sense of."""
    game, history, view = state.game, state.history, state.view
    if not raw.surveyed or raw.game != game.name or (state.playing and state.playing.blind):
        return view.believing(game, raw, Belief(raw), state.now)
    if history is None:
        return view.believing(game, raw, believe_set_up(game, raw, state.options), state.now)
    match, plan = history.match, state.plan
    was = match.position if state.settled else undone(match.position, match.chores)
    advised = plan.advice.board if plan and plan.advice and not plan.hint else None
    belief = believe(game, match, raw, was, view.anchor, advised)
    after = view.believing(game, raw, belief, state.now)
    if after.board_in(game, match) == match.position:
        return after if belief.hidden else after.anchored()
    if state.offered:
        fresh = view.believing(game, raw, believe_set_up(game, raw, state.options), state.now)
        return fresh if fresh.clear and shows_new_game(history, fresh, state.options) else after
    return after


def ruled(state: State, out: Outbox, hinting: bool = False) -> State:
    """Rule on the board as it now is. The game may have changed, and with it what the picture means."""
    view = state.view
    if view.raw and view.raw.surveyed:
        after = sighted(state, view.raw)
        state = replace(state, view=replace(after, moving=True, since=view.since) if view.moving else after)
    return ruled_on_view(state, out, hinting)


def ruled_on_view(state: State, out: Outbox, hinting: bool = False) -> State:
    if state.playing is None:  # what the players said of the camera was about a game
        state = replace(state, view=state.view.uncorrected(), plan=None)
    history, view = state.history, state.view
    if state.playing is None and view.clear and view.usable:
        state = replace(state, options=state.game.noticed(view.usable.pieces, state.options))
    if history is None or (state.offered and shows_new_game(history, view, state.options)):
        return replace(state, ruling=rule_on_set_up(state.game, view, state.options, state.rematch))
    if state.offered:
        return replace(state, ruling=Ruling(Stage.OFFER, history.match.position))
    camera_is_back = history.blind and not history.match.roll and view.usable is not None
    if camera_is_back and (board := standing_board(history.game, history.match, view)):
        return ruled(recorded(state, events.Overrode(board), out), out)
    plan = plan_for(history, hinting or bool(state.plan and state.plan.hint), state.plan)
    if plan and plan != state.plan:
        out.append(Think(history.game, history.match, plan))
    ruling = _ruling(history, view, plan, state.settled)
    if ruling.refusal and view.corrected and view.reading == view.usable:
        plain = _ruling(history, view.uncorrected(), plan, state.settled)
        ruling = replace(ruling, miscorrected=plain.refusal is None)
    state = replace(state, plan=plan)
    if ruling.reveal and view.clear:
        return ruled(recorded(state, events.Showed(ruling.reveal.place, ruling.reveal.piece), out), out)
    if ruling.stage is Stage.NEXT:
        state = replace(state, settled=True, undoing=False)
    return replace(state, ruling=ruling)


def _ruling(history: History, view: View, plan: Plan | None, settled: bool) -> Ruling:
    if plan and not plan.hint:
        return rule_on_computer(history, view, plan.advice)
    return rule_on_game(history, view, settled)


def withdrawn(state: State, out: Outbox) -> State:
    """The camera was right after all."""
    return ruled(replace(state, view=state.view.uncorrected(), nudged=False, asked=False), out)


def recorded(state: State, event: Event, out: Outbox) -> State:
    out.append(Record(event, state.game.name))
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
        state = replace(state, rolled_at=state.now, plan=None)
    return carried_on(state, out)


def carried_on(state: State, out: Outbox) -> State:
    assert state.history is not None
    match = state.history.match
    return draw_next(state, out) if match.chance and not match.chores else ruled(state, out)


def started(state: State, match: Match, out: Outbox) -> State:
    start = events.Started(state.game.name, match.position, match.options)
    return seats_taken(recorded(replace(state, rematch=None), start, out), out)


def seats_taken(state: State, out: Outbox) -> State:
    """The computer's seats in a new or resumed game: those that it had, and those that it has been given."""
    assert state.history is not None
    had = state.history.computers
    for player, level in seats_among(state.computers, state.history.match).items():
        if had.get(player) != level:
            state = recorded(state, events.Seated(player, level), out)
    return replace(state, computers={**had, **state.computers})


def opened(state: State, out: Outbox) -> State:
    """A new game's own draws follow at once. Its first roll is a player's, and waits for their press."""
    assert state.history is not None
    chance = state.history.match.chance
    return ruled(state, out) if chance is None or chance.name == DIE else draw_next(state, out)


def unseen_match(state: State) -> Match:
    """The game that starts when no camera can say who plays."""
    game = state.game
    matches = (game.start(game.full_set_up, options) for options in (state.options, frozenset[str]()))
    return next(match for match in matches if not isinstance(match, Refusal))


def gone_blind(state: State, out: Outbox) -> State:
    """Dice and cards only. With no game under way, everybody plays who is not marked absent."""
    fresh = state.playing is None
    if fresh:
        match = unseen_match(state)
        state = started(state, match, out)
        for player in sorted(state.absent & set(match.players)):
            state = recorded(state, events.Left(player), out)
    state = recorded(state, events.WentBlind(), out)
    state = replace(state, view=replace(state.view.uncorrected(), usable=None))
    return opened(state, out) if fresh else ruled(state, out)


def with_game(state: State, game: Game) -> State:
    """Another board is on the table. The game in play goes on the shelf, and the other one comes off it."""
    shelf = dict(state.shelf)
    if state.history is not None and not state.history.over:
        shelf[state.game.name] = state.history
    saved = shelf.pop(game.name, None)
    view = View(
        state.view.reading if state.view.reading.game is None else View().reading,
        state.view.moving,
        state.now,
    )
    fresh = State(state.games, game, state.now, view, saved, shelf=shelf, offered=saved is not None)
    return replace(
        fresh,
        button=state.button,
        options=state.options,
        sound=state.sound,
        may_pair=state.may_pair,
        computers=state.computers,
    )
