"""What to say in each `Situation`."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from boardside.engine.game import DIE
from boardside.engine.history import History
from boardside.engine.no_die import has_die
from boardside.engine.referee import State
from boardside.engine.search import steps_to
from boardside.firmware.games.pack import GamePack
from boardside.firmware.screens.advice import hint_in, hinted_steps
from boardside.firmware.screens.situation import Situation, situation_in, up_next
from boardside.firmware.voice import advice, menu, no_die, play, trouble
from boardside.firmware.voice.lines import Telling, telling


@dataclass(frozen=True)
class Topic:
    key: Hashable
    """Within one history, topics with the same key are the same news."""
    tell: Callable[[], Telling]
    """Called only when the topic is to be told, which keeps the other steps cheap."""


def what_matters(state: State, pack: GamePack) -> Topic | None:
    """`None` while it is too early to say: a hand is at work, or a wrong board may yet be put right."""
    return _topic(pack, state, situation_in(state))


def _topic(pack: GamePack, state: State, situation: Situation) -> Topic | None:
    history = state.shown
    match = history.match if history and state.playing else None
    match situation:
        case Situation.MENU if opened := state.menu:
            return Topic(opened, lambda: menu.item(pack, state, opened))
        case Situation.OOPS:
            return Topic(("oops", state.oops_at), lambda: trouble.oops(pack, state.last_turn))
        case Situation.TUMBLING:
            return Topic("tumble", lambda: telling(sound="die"))
        case _ if state.button.waiting_since is not None:
            return None
        case Situation.UNSEEN if state.offers_aim:
            return Topic("aim", trouble.offer_of_aiming)
        case Situation.UNSEEN if state.offers_blind_play:
            return Topic("blind", trouble.offer_of_blind_play)
        case Situation.DOUBT:
            return Topic(state.ruling.doubts[0], lambda: trouble.ask_about(pack, state.ruling))
        case Situation.UNSEEN if reading := state.cannot_see:
            return Topic(("unseen", trouble.cause(reading)), lambda: trouble.cannot_see(pack, reading))
        case Situation.UNDONE if way := state.ruling.refusal:
            return Topic(("undo", way), lambda: trouble.way_back(pack, way, may_redo=True))
        case Situation.SET_UP if state.invites:
            return Topic("rematch", play.rematch)
        case Situation.MISCORRECTED:
            return Topic("miscorrected", trouble.miscorrected)
        case Situation.MISTAKE if refusal := state.mistake:
            # While a board is being laid out, each piece changes the count but is no news.
            key = refusal if match else (refusal.reason, refusal.piece)
            sound = "oops" if match or state.nudged else None
            return Topic(key, lambda: trouble.mistake(pack, refusal, match, sound, state.roll is not None))
        case Situation.SET_UP:
            return _set_up(pack, state)
    assert history is not None
    match situation:
        case Situation.OFFER:
            return Topic("offer", lambda: play.offer(pack, history.match))
        case Situation.OVER:
            return Topic("over", lambda: play.winner(pack, history.match, state.wins))
        case Situation.ROLL_FIRST:
            return Topic("roll-first", lambda: play.roll_first(pack, up_next(state)))
        case Situation.CHORES:
            return _chores(pack, state, history)
        case Situation.NEXT:
            return _next(pack, state, history)
    return (_turn if has_die(state.game) else _turn_without_die)(pack, state, history, situation)


def _set_up(pack: GamePack, state: State) -> Topic | None:
    if preview := state.ruling.preview:
        return Topic((preview.players, len(preview.position)), lambda: play.ready(pack, preview))
    if state.view.usable is None:
        return Topic("hello", play.hello)
    return None


def _next(pack: GamePack, state: State, history: History) -> Topic:
    match = history.match
    if state.computer_rolls:
        return Topic("mine", lambda: telling(advice.computers_turn(pack, match), sound="good"))
    is_roll = match.chance is not None and match.chance.name == DIE
    return Topic("next", lambda: play.next_step(pack, history, state.ruling.chores, is_roll))


def _chores(pack: GamePack, state: State, history: History) -> Topic | None:
    ruling = state.ruling
    if refusal := ruling.refusal:
        return Topic(("undo", refusal), lambda: trouble.way_back(pack, refusal)) if state.undoing else None
    if not ruling.chores:
        return None
    first = ruling.chores[0]
    return Topic((first.piece, first.source, first.rule), lambda: play.chore(pack, history, ruling.chores))


def _turn(pack: GamePack, state: State, history: History, situation: Situation) -> Topic | None:
    match, ruling = history.match, state.ruling
    match situation:
        case Situation.GUESS:
            return Topic(ruling.guess, lambda: trouble.guess(pack, ruling.guess))
        case Situation.STAY if ruling.early:
            return Topic("stayed", lambda: play.stayed(pack, match))
        case Situation.STAY:
            return Topic("stay", play.stay)
        case _ if ruling.refusal or ruling.guess or (situation is Situation.GUIDED and not ruling.chores):
            return None
        case Situation.GUIDED:
            step, first = ruling.chores[0], ruling.chores == steps_to(match, ruling.position)
            return Topic((step.source, step.target), lambda: advice.computers_move(pack, match, step, first))
        case Situation.COMPUTER_STAYS:
            return Topic("stays", lambda: advice.computer_stays(match))
        case Situation.HINT if hint := hint_in(state):
            return Topic("hint", lambda: advice.hint(pack, hint, hinted_steps(state)))
        case Situation.ACCEPTED:
            return Topic(
                ruling.position, lambda: play.accepted(pack, history, ruling.position, ruling.chores)
            )
        case Situation.UNFINISHED if unfinished := ruling.unfinished:
            key = unfinished.finished, unfinished.rule, frozenset(chore.piece for chore in unfinished.chores)
            return Topic(key, lambda: pack.narration.unfinished(match, unfinished))
    if history.own_die:
        return Topic("own", lambda: play.own_turn(pack, history))
    stuck = bool(ruling.unchanged and not ruling.unchanged.may_move)
    return Topic("roll", lambda: play.roll(pack, history, stuck, state.nudged))


def _turn_without_die(pack: GamePack, state: State, history: History, situation: Situation) -> Topic | None:
    ruling = state.ruling
    match situation:
        case Situation.UNCERTAIN:
            return Topic(ruling.guess, lambda: no_die.which_first(pack, ruling))
        case Situation.GUESS | Situation.ACCEPTED | Situation.UNFINISHED:
            return _turn(pack, state, history, situation)
        case _ if ruling.refusal or ruling.guess or (situation is Situation.GUIDED and not ruling.chores):
            return None
        case Situation.GUIDED:
            return Topic(ruling.chores[0], lambda: no_die.computers_move(pack, history, ruling))
        case Situation.HINT if hint := hint_in(state):
            return Topic("hint", lambda: no_die.hint(pack, hint, hinted_steps(state)))
    reminders = ruling.reminders if situation is Situation.REMINDER else ()
    return Topic("turn", lambda: no_die.turn(pack, history, reminders, state.nudged))
