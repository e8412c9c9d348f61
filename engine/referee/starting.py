"""Beginning a game, and changing over to another: a new one, a saved one, or one on another board."""

from dataclasses import replace

from boardside.engine import events
from boardside.engine.game import Game, lasting_options
from boardside.engine.history import History
from boardside.engine.match import DIE, Match
from boardside.engine.no_die import has_die
from boardside.engine.referee.dialogue import Dialogue
from boardside.engine.referee.flow import Outbox, draw_next, record, rejudge
from boardside.engine.referee.judging.advice import seats_among
from boardside.engine.referee.judging.stages import Ruling, Stage
from boardside.engine.referee.on_table import InPlay, SavedGame, SettingUp, Undoing
from boardside.engine.referee.state import State
from boardside.engine.referee.tracking.view import View
from boardside.engine.verdicts import Refusal


def begin_game(state: State, match: Match, out: Outbox) -> State:
    return _make_first_draws(_record_start(state, match, out), out)


def _record_start(state: State, match: Match, out: Outbox) -> State:
    """The new game takes its seats and names from the settings, and keeps them for itself."""
    settings = state.settings
    people = (seat for seat in match.players if seat not in settings.computers)
    names = tuple((seat, settings.names[seat]) for seat in people if settings.names.get(seat))
    state = record(state, events.Started(state.game.name, match.position, match.options, names), out)
    for player, level in seats_among(settings.computers, match).items():
        state = record(state, events.Seated(player, level), out)
    return state


def _make_first_draws(state: State, out: Outbox) -> State:
    """A new game's own draws follow at once. Its first roll is a player's, and waits for their press."""
    history = state.play.history
    waits = history.match.chance is None or history.match.chance.name == DIE or history.by_hand
    return rejudge(state, out) if waits else draw_next(state, out)


def match_for_everybody(state: State) -> Match:
    """The game that starts when no camera can say who plays."""
    game = state.game
    matches = (game.start(game.full_set_up, each) for each in (state.settings.options, frozenset[str]()))
    return next(match for match in matches if not isinstance(match, Refusal))


def go_blind(state: State, out: Outbox) -> State:
    """Play on with dice and cards only. With no game under way, everybody plays who is not marked absent."""
    is_new = state.playing is None
    if is_new:
        match = match_for_everybody(state)
        state = _record_start(state, match, out)
        for player in sorted(state.settings.absent & set(match.players)):
            state = record(state, events.Left(player), out)
    state = record(state, events.WentBlind(), out)
    state = replace(state, view=replace(state.view.without_corrections(), usable=None, anchor=None))
    return _make_first_draws(state, out) if is_new else rejudge(state, out)


def take_up(state: State) -> State:
    """Put the game on the table into play, if it was only offered."""
    if not isinstance(saved := state.on_table, SavedGame):
        return state
    # With no die, an undone move that still lies on the board would be taken for a new one.
    is_undoing = bool(saved.history.taken_back) and not has_die(state.game)
    return replace(state, on_table=InPlay(saved.history, undoing=Undoing() if is_undoing else None))


def offer_rematch(state: State, out: Outbox) -> State:
    """Ask for the last game's set-up, with its rules and seats. Those of other games stay as chosen."""
    last, settings = state.play.history, state.settings
    kinds = {option.partition(":")[0] for option in (*state.game.options, *last.started.options)}
    options = {option for option in settings.options if option.partition(":")[0] not in kinds}
    computers = {seat: level for seat, level in settings.computers.items() if seat not in last.match.players}
    state = state.with_settings(
        options=lasting_options(frozenset({*options, *last.match.options})),
        computers={**computers, **last.computers},
    )
    view = replace(state.view, agreed=state.view.usable)
    return rejudge(replace(state, on_table=SettingUp(last.started.position), view=view), out)


def switch_board(state: State, game: Game) -> State:
    """Another board is on the table. The game in play goes on the shelf, and the other one comes off it."""
    shelf, old, view = dict(state.shelf), state.on_table, state.view
    if isinstance(old, SavedGame) and not old.history.over:
        shelf[state.game.name] = old
    elif isinstance(old, InPlay) and not old.history.over:
        shelf[state.game.name] = SavedGame(old.history, view.usable.pieces if view.usable else None)
    on_table = shelf.pop(game.name, None) or SettingUp()
    reading = view.reading if view.reading.game is None else View().reading
    return replace(
        state,
        game=game,
        on_table=on_table,
        shelf=shelf,
        view=View(reading, view.moving, state.now, camera_lost_at=view.camera_lost_at),
        ruling=Ruling(Stage.SET_UP),
        dialogue=Dialogue(state.dialogue.button),
    )


def offer_game(state: State, history: History, out: Outbox) -> State:
    """Offer a saved game that the players have asked for. With another board in view, it is shelved."""
    name, saved = history.game.name, SavedGame(history, is_requested=True)
    state = replace(state, games={name: history.game, **state.games})
    if name != state.game.name:
        return replace(state, shelf={**state.shelf, name: saved})
    switched = switch_board(replace(state, on_table=saved), state.game)
    return rejudge(replace(switched, view=state.view.without_corrections()), out)


def request_saved_game(state: State, name: str | None) -> State:
    """Have that board's saved game offered whatever lies on the table, if it has one."""
    if name == state.game.name and isinstance(state.on_table, SavedGame):
        return replace(state, on_table=replace(state.on_table, is_requested=True))
    if name is not None and name in state.shelf:
        return replace(state, shelf={**state.shelf, name: replace(state.shelf[name], is_requested=True)})
    return state


def list_requested(state: State) -> list[str]:
    """The boards whose saved game the players have asked for."""
    waiting = {**state.shelf, state.game.name: state.on_table}
    return [name for name, each in waiting.items() if isinstance(each, SavedGame) and each.is_requested]
