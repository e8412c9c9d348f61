"""Making sense of a new picture, by what the game on the table leads the referee to expect."""

from boardside.engine.chores import undo_chores
from boardside.engine.match import DIE
from boardside.engine.no_die import has_die
from boardside.engine.reading import Reading
from boardside.engine.referee.judging.any_roll import any_roll
from boardside.engine.referee.judging.blind import believe_blind
from boardside.engine.referee.judging.ruling import draw_own_cards, shows_new_game
from boardside.engine.referee.on_table import InPlay, SavedGame, SettingUp
from boardside.engine.referee.state import State
from boardside.engine.referee.tracking.belief import Belief, believe
from boardside.engine.referee.tracking.lines import Possibilities
from boardside.engine.referee.tracking.no_die import believe_without_die
from boardside.engine.referee.tracking.set_up import believe_set_up
from boardside.engine.referee.tracking.view import View
from boardside.engine.verdicts import Refusal


def update_view(state: State, raw: Reading) -> View:
    """The view once the camera has given this reading of a still picture."""
    game, history, on_table = state.game, state.history, state.on_table
    if not raw.surveyed or raw.game != game.name:  # there is no evidence to weigh
        view = _believe(state, raw, Belief(raw))
        is_as_expected = history and view.board_in(game, history.match) == history.match.position
        return view.with_anchor() if is_as_expected else view
    if state.playing and state.playing.blind:
        return _believe(state, raw, believe_blind(state.playing, raw))
    if isinstance(on_table, SettingUp):
        return _view_as_set_up(state, raw)

    play = on_table if isinstance(on_table, InPlay) else InPlay(on_table.history)
    view, match = _view_in_game(state, play, raw), play.history.match
    if view.board_in(game, match) == match.position:
        return view if view.hidden else view.with_anchor()
    view = _view_with_own_cards(state, play, raw, view)
    if isinstance(on_table, SavedGame):
        as_set_up = _view_as_set_up(state, raw)
        return as_set_up if as_set_up.clear and is_set_up_afresh(state, on_table, as_set_up) else view
    return view


def is_set_up_afresh(state: State, saved: SavedGame, view: View) -> bool:
    """Whether the players have set up a new game in place of the one that is offered."""
    is_as_left = view.usable is not None and view.usable.pieces == saved.left_as
    if saved.is_requested or is_as_left:
        return False
    return shows_new_game(saved.history, view, state.settings.options)


def list_possibilities(state: State, play: InPlay) -> Possibilities:
    """With no die: the lines of play that the board may show."""
    advice = play.plan.advice if play.plan and not play.plan.hint else None
    return Possibilities(play.history, state.ruling.lines, advice, play.chores_done, bool(play.undoing))


def _believe(state: State, raw: Reading, belief: Belief) -> View:
    return state.view.with_belief(state.game, raw, belief, state.now)


def _view_as_set_up(state: State, raw: Reading) -> View:
    return _believe(state, raw, believe_set_up(state.game, raw, state.settings.options))


def _view_in_game(state: State, play: InPlay, raw: Reading) -> View:
    anchor, match, plan = state.view.anchor, play.history.match, play.plan
    if not has_die(state.game):
        return _believe(state, raw, believe_without_die(list_possibilities(state, play), raw, anchor))
    before_chores = match.position if play.chores_done else undo_chores(match.position, match.chores)
    rolls_next = match.chance is not None and match.chance.name == DIE and before_chores == match.position
    if rolls_next and play.history.by_hand and not play.undoing:
        match = any_roll(match)
    advised = plan.advice.board if plan and plan.advice and not plan.hint else None
    return _believe(state, raw, believe(state.game, match, raw, before_chores, anchor, advised))


def _view_with_own_cards(state: State, play: InPlay, raw: Reading, view: View) -> View:
    """The view again, if it shows cards that the players have drawn themselves."""
    chance = play.history.match.chance
    if not play.history.by_hand or chance is None or chance.name == DIE or play.undoing:
        return view
    drawn = draw_own_cards(play.history, view)
    if isinstance(drawn, Refusal):
        return view
    history, cards = drawn
    return _view_in_game(state, InPlay(history, cards == play.own_cards, plan=play.plan), raw)
