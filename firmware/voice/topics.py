"""What matters now, for each state of the referee. It follows the order of `screens.scenes.draw`."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from engine.game import DIE
from engine.history import History
from engine.referee import State
from engine.referee.ruling import Stage
from engine.search import steps_to
from firmware.games import pack_for
from firmware.games.pack import GamePack
from firmware.screens.advice import computer_stays, hint_in, hinted_steps
from firmware.screens.scenes import TUMBLE_S
from firmware.voice import advice, menu, play, trouble
from firmware.voice.lines import Telling, telling


@dataclass(frozen=True)
class Topic:
    key: Hashable
    """Within one history, topics with the same key are the same news."""
    tell: Callable[[], Telling]
    """Called only when the topic is to be told, which keeps the other steps cheap."""


def what_matters(state: State) -> Topic | None:
    """`None` while it is too early to say: a hand is at work, or a wrong board may yet be put right."""
    pack, history, ruling = pack_for(state.game.name), state.history, state.ruling
    match = state.playing.match if state.playing else None
    if opened := state.menu:
        return Topic(opened, lambda: menu.item(pack, state, opened))
    if match and match.roll and state.now - state.rolled_at < TUMBLE_S:
        return Topic("tumble", lambda: telling(sound="die"))
    if state.button.waiting_since is not None:
        return None
    if reading := state.cannot_see:
        return Topic(("unseen", trouble.cause(reading)), lambda: trouble.cannot_see(pack, reading))
    untouched = state.view.since < state.button.acted_at and not state.nudged
    if state.rematch and ruling.stage is Stage.SET_UP and untouched:
        return Topic("rematch", play.rematch)
    if state.may_withdraw:
        return Topic("miscorrected", trouble.miscorrected)
    if refusal := state.mistake:
        # While a board is being laid out, each piece changes the count but is no news.
        key = refusal if match else (refusal.reason, refusal.piece)
        sound = "oops" if match or state.nudged else None
        return Topic(key, lambda: trouble.mistake(pack, refusal, match, sound))
    if history is None or ruling.stage in (Stage.SET_UP, Stage.READY):
        return _set_up(pack, state)
    if ruling.stage is Stage.OFFER:
        return Topic("offer", lambda: play.offer(pack, history.match))
    if ruling.stage is Stage.OVER:
        return Topic("over", lambda: play.winner(pack, history.match))
    return _turn(pack, state, history) if history.match.roll else _between_turns(pack, state, history)


def _set_up(pack: GamePack, state: State) -> Topic | None:
    if preview := state.ruling.preview:
        return Topic((preview.players, len(preview.position)), lambda: play.ready(pack, preview))
    if state.view.usable is None:
        return Topic("hello", play.hello)
    return None


def _between_turns(pack: GamePack, state: State, history: History) -> Topic | None:
    match, ruling = history.match, state.ruling
    if state.computer_rolls:
        return Topic("mine", lambda: telling(advice.computers_turn(pack, match), sound="good"))
    if ruling.stage is not Stage.CHORES:
        is_roll = match.chance is not None and match.chance.name == DIE
        return Topic("next", lambda: play.next_step(pack, history, ruling.chores, is_roll))
    if refusal := ruling.refusal:
        return Topic(("undo", refusal), lambda: trouble.way_back(pack, refusal)) if state.undoing else None
    if not ruling.chores:
        return None
    first = ruling.chores[0]
    return Topic((first.piece, first.source, first.rule), lambda: play.chore(pack, history, ruling.chores))


def _turn(pack: GamePack, state: State, history: History) -> Topic | None:
    match, ruling = history.match, state.ruling
    if ruling.guess:
        return Topic(ruling.guess, lambda: trouble.guess(pack, ruling.guess)) if state.guess else None
    if doubt := ruling.doubt:
        return Topic((doubt, state.asked), lambda: play.doubt(pack, doubt, state.asked))
    if state.asked:
        return Topic("stay", play.stay)
    if ruling.stage is Stage.GUIDED:
        if ruling.refusal or not ruling.chores:
            return None
        step, first = ruling.chores[0], ruling.chores == steps_to(match, ruling.position)
        return Topic((step.source, step.target), lambda: advice.computers_move(pack, match, step, first))
    if computer_stays(state):
        return Topic("stays", lambda: advice.computer_stays(match))
    if ruling.stage is Stage.MOVED and not history.blind:
        return Topic(ruling.position, lambda: play.accepted(pack, history, ruling.position, ruling.chores))
    if unfinished := ruling.unfinished:
        key = unfinished.finished, unfinished.rule, frozenset(chore.piece for chore in unfinished.chores)
        return Topic(key, lambda: pack.narration.unfinished(match, unfinished))
    if ruling.refusal:
        return None
    if hint := hint_in(state):
        return Topic("hint", lambda: advice.hint(pack, hint, hinted_steps(state)))
    stuck = bool(ruling.unchanged and not ruling.unchanged.may_move)
    return Topic("roll", lambda: play.roll(pack, history, stuck, state.nudged))
