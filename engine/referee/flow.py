"""The steps that move a game on: recording an event, drawing, and ruling afresh."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from boardside.engine import events
from boardside.engine.chores import undone
from boardside.engine.events import Event
from boardside.engine.game import DIE, Game, Match, Refusal, Value
from boardside.engine.history import History
from boardside.engine.no_die import has_die
from boardside.engine.reading import Reading
from boardside.engine.referee.judging.advice import (
    Plan,
    match_to_advise,
    plan_for,
    rule_on_computer,
    seats_among,
)
from boardside.engine.referee.judging.any_roll import any_roll
from boardside.engine.referee.judging.blind import believe_blind
from boardside.engine.referee.judging.no_die import rule_without_die
from boardside.engine.referee.judging.ruling import (
    dealt,
    is_dealt_after,
    rule_on_game,
    rule_on_set_up,
    shows_new_game,
)
from boardside.engine.referee.judging.stages import Ruling, Stage
from boardside.engine.referee.messages import Draw, Effect, Record, Think
from boardside.engine.referee.state import State
from boardside.engine.referee.tracking.belief import Belief, believe
from boardside.engine.referee.tracking.lines import Possibilities
from boardside.engine.referee.tracking.no_die import believe_without_die
from boardside.engine.referee.tracking.set_up import believe_set_up
from boardside.engine.referee.tracking.view import View

Outbox = list[Effect]
"""Collects the effects of one step."""


def sighted(state: State, raw: Reading) -> View:
    """The view, with a still picture's reading made sense of."""
    game, history, view = state.game, state.history, state.view
    if not raw.surveyed or raw.game != game.name:
        after = view.believing(game, raw, Belief(raw), state.now)
        is_as_it_should_be = history and after.board_in(game, history.match) == history.match.position
        return after.anchored() if is_as_it_should_be else after
    if state.playing and state.playing.blind:
        return view.believing(game, raw, believe_blind(state.playing, raw), state.now)
    if history is None:
        return view.believing(game, raw, believe_set_up(game, raw, state.options), state.now)
    after, match = _believed(state, history, raw, state.settled), history.match
    deals = history.by_hand and match.chance is not None and match.chance.name != DIE
    if deals and after.board_in(game, match) != match.position and not state.undoing:
        deal = dealt(history, after)
        after = after if isinstance(deal, Refusal) else _believed(state, deal[0], raw, deal[1] == state.dealt)
    elif after.board_in(game, match) == match.position:
        return after if after.hidden else after.anchored()
    if state.offered:
        fresh = view.believing(game, raw, believe_set_up(game, raw, state.options), state.now)
        return fresh if fresh.clear and _is_set_up_afresh(state, fresh) else after
    return after


def _is_set_up_afresh(state: State, view: View) -> bool:
    assert state.history is not None
    if state.game.name in state.asked_for:
        return False
    as_left = view.usable is not None and view.usable.pieces == state.left_as.get(state.game.name)
    return not as_left and shows_new_game(state.history, view, state.options)


def _believed(state: State, history: History, raw: Reading, settled: bool) -> View:
    if not has_die(state.game):
        belief = believe_without_die(_possibilities(state, history, state.plan), raw, state.view.anchor)
        return state.view.believing(state.game, raw, belief, state.now)
    match, plan = history.match, state.plan
    was = match.position if settled else undone(match.position, match.chores)
    if history.by_hand and match.chance and match.chance.name == DIE and was == match.position:
        match = match if state.undoing else any_roll(match)
    advised = plan.advice.board if plan and plan.advice and not plan.hint else None
    belief = believe(state.game, match, raw, was, state.view.anchor, advised)
    return state.view.believing(state.game, raw, belief, state.now)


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
    if history is None or (state.offered and _is_set_up_afresh(state, view)):
        return replace(state, ruling=rule_on_set_up(state.game, view, state.options, state.rematch))
    if state.offered:
        return replace(state, ruling=Ruling(Stage.OFFER, history.match.position))
    if history.watched and view.clear:  # nobody has moved without the camera, so nothing was missed
        return ruled(replace(recorded(state, events.SawAgain(), out), settled=False), out)
    plan = plan_for(history, hinting or bool(state.plan and state.plan.hint), state.plan)
    if plan and plan != state.plan:
        out.append(Think(history.game, match_to_advise(history), plan))
    ruling = _ruling(state, history, view, plan)
    if _shows_what_is_asked(state.game, history, view, ruling):
        return ruled(replace(state, view=view.uncorrected()), out, hinting)
    if (ruling.refusal or ruling.early) and view.corrected and view.reading == view.usable:
        plain = _ruling(state, history, view.uncorrected(), plan)
        if (
            ruling.stage is Stage.NEXT and not plain.early
        ):  # a move before its roll, on the players' word alone
            ruling = _ruling(replace(state, undoing=True), history, view, plan)
        ruling = replace(ruling, miscorrected=ruling.refusal is not None and plain.refusal is None)
    state = _vouch(replace(state, plan=plan, ruling=ruling))
    ruling = state.ruling
    if not has_die(state.game):
        if ruling.events and view.clear:
            return record_moves(state, ruling.events, out)
        return replace(state, undoing=state.undoing and ruling.stage is Stage.CHORES)
    if ruling.reveal and view.clear:
        showed = events.Showed(ruling.reveal.place, ruling.reveal.piece)
        return ruled(recorded(with_own_draws(state, out), showed, out), out)
    if ruling.stage is Stage.MOVED and ruling.early and view.clear and _needs_no_press(state):
        return committed(state, out)
    if history.match.roll and ruling.stage is not Stage.CHORES:
        return replace(state, undoing=False)
    if ruling.stage is Stage.NEXT or ruling.turn or ruling.cards:
        done = ruling.cards if ruling.stage is Stage.NEXT or ruling.turn else ()
        state = replace(state, settled=True, undoing=False, dealt=done or state.dealt)
    return state


def _shows_what_is_asked(game: Game, history: History, view: View, ruling: Ruling) -> bool:
    """Whether only a report that was once called wrong stands between the players and the next step."""
    if not view.misreadings or view.told is not None or ruling.stage not in (Stage.CHORES, Stage.FINISHING):
        return False
    plain = view.uncorrected()
    return plain.clear and plain.board_in(game, history.match) == ruling.position


def _vouch(state: State) -> State:
    """A move that has been seen whole, or said yes to, is not asked about when its pieces are tidied."""
    ruling = state.ruling
    if ruling.unchanged:
        return replace(state, vouched=None, answered=frozenset())
    open_doubts = tuple(each for each in ruling.doubts if (each, ruling.position) not in state.answered)
    ruling = replace(ruling, doubts=() if ruling.position == state.vouched else open_doubts)
    is_ticked = ruling.stage is Stage.MOVED and not ruling.doubts
    return replace(state, ruling=ruling, vouched=ruling.position if is_ticked else state.vouched)


def _ruling(state: State, history: History, view: View, plan: Plan | None) -> Ruling:
    if not has_die(history.game):
        return rule_without_die(_possibilities(state, history, plan), view)
    if plan and not plan.hint:
        return rule_on_computer(history, view, plan.advice)
    return rule_on_game(history, view, state.settled, state.undoing, state.dealt)


def _possibilities(state: State, history: History, plan: Plan | None) -> Possibilities:
    advice = plan.advice if plan and not plan.hint else None
    return Possibilities(history, state.ruling.lines, advice, state.settled, state.undoing)


def record_moves(state: State, moves: Iterable[Event], out: Outbox) -> State:
    """Journal what the board shows in a game with no die."""
    state = moved_on(state)
    for event in moves:
        state = recorded(state, event, out)
    return ruled(state, out)


def _needs_no_press(state: State) -> bool:
    """Whether what follows the move on the board is the players' own to roll or draw."""
    ruling, history = state.ruling, state.shown
    assert history is not None
    if ruling.doubts:
        return False
    return history.own_die or history.after(events.Moved(ruling.position, ruling.chores)).by_hand


def is_overrun(state: State) -> bool:
    """Whether the move that had its tick has been followed by a round start that moved its pieces again."""
    ruling, history = state.ruling, state.playing
    if history is None or ruling.stage is not Stage.MOVED or ruling.doubts or not state.view.clear:
        return False
    return is_dealt_after(reduce(History.after, ruling.cards, history), state.view, ruling)


def moved_on(state: State) -> State:
    view = state.view.moved_on(state.game, state.ruling.position)
    return replace(state, view=view, nudged=False, asked=False)


def with_own_draws(state: State, out: Outbox) -> State:
    """Journal what the board shows of the players' own cards and die."""
    ruling = state.ruling
    for draw in (*ruling.cards, *filter(None, [ruling.roll])):
        state = recorded(state, draw, out)
    return replace(state, ruling=replace(ruling, cards=(), roll=None, history=None))


def committed(state: State, out: Outbox) -> State:
    """The move on the board is final."""
    ruling, history = state.ruling, state.history
    assert history is not None
    moved = events.Moved(ruling.position, ruling.chores)
    after = recorded(with_own_draws(moved_on(state), out), moved, out)
    is_camera_back = history.blind and state.view.clear
    return ruled(after, out) if is_camera_back else carried_on(after, out)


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
    undone_on = state.view.usable.pieces if undid and state.view.usable else None
    return replace(
        state,
        view=state.view.uncorrected() if undid else state.view,
        history=history,
        vouched=None,
        answered=frozenset(),
        offered=False,
        settled=undid,
        undoing=undid,
        undone_on=undone_on,
        dealt=(),
        oops_at=None,
        moved_at=state.now if isinstance(event, events.Moved) else state.moved_at,
        ruling=replace(state.ruling, lines=()),
        plan=state.plan if has_die(state.game) else None,
    )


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
    due = match.chance and not match.chores and not state.history.by_hand
    return draw_next(state, out) if due else ruled(state, out)


def started(state: State, match: Match, out: Outbox) -> State:
    """The new game takes its seats and names from the players' choices, and keeps them for itself."""
    people = (seat for seat in match.players if seat not in state.computers)
    names = {seat: state.names[seat] for seat in people if state.names.get(seat)}
    start = events.Started(state.game.name, match.position, match.options, tuple(names.items()))
    state = recorded(replace(state, rematch=None, asked_for=state.asked_for - {state.game.name}), start, out)
    for player, level in seats_among(state.computers, match).items():
        state = recorded(state, events.Seated(player, level), out)
    return state


def noted(state: State, event: events.Seated | events.Named, out: Outbox) -> State:
    """Journal a change of player, which leaves the board and the turn as they are."""
    assert state.history is not None
    out.append(Record(event, state.game.name))
    return ruled(replace(state, history=state.history.after(event)), out)


def renamed(state: State, player: str, name: str, out: Outbox) -> State:
    state, history = replace(state, names={**state.names, player: name}), state.playing
    if history is None or history.over or player not in history.match.players:
        return state
    return state if history.names.get(player, "") == name else noted(state, events.Named(player, name), out)


def opened(state: State, out: Outbox) -> State:
    """A new game's own draws follow at once. Its first roll is a player's, and waits for their press."""
    assert state.history is not None
    chance = state.history.match.chance
    waits = chance is None or chance.name == DIE or state.history.by_hand
    return ruled(state, out) if waits else draw_next(state, out)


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
    state = replace(state, view=replace(state.view.uncorrected(), usable=None, anchor=None))
    return opened(state, out) if fresh else ruled(state, out)


def with_game(state: State, game: Game) -> State:
    """Another board is on the table. The game in play goes on the shelf, and the other one comes off it."""
    shelf, left_as = dict(state.shelf), dict(state.left_as)
    if state.history is not None and not state.history.over:
        shelf[state.game.name] = state.history
        if state.playing and state.view.usable:
            left_as[state.game.name] = state.view.usable.pieces
    saved = shelf.pop(game.name, None)
    view = View(
        state.view.reading if state.view.reading.game is None else View().reading,
        state.view.moving,
        state.now,
        camera_lost_at=state.view.camera_lost_at,
    )
    fresh = State(state.games, game, state.now, view, saved, shelf=shelf, offered=saved is not None)
    return replace(
        fresh,
        left_as=left_as,
        button=state.button,
        options=state.options,
        sound=state.sound,
        may_pair=state.may_pair,
        may_open=state.may_open,
        computers=state.computers,
        names=state.names,
        asked_for=state.asked_for,
        wins=state.wins,
    )


def offering(state: State, history: History, out: Outbox) -> State:
    """With another board in view, the game waits on the shelf."""
    name = history.game.name
    state = replace(state, games={name: history.game, **state.games}, asked_for=state.asked_for | {name})
    if name != state.game.name:
        return replace(state, shelf={**state.shelf, name: history})
    after = with_game(replace(state, history=history, offered=False), state.game)
    return ruled(replace(after, view=state.view.uncorrected()), out)
