"""What matters most in each state of the referee. The screen and the voice both follow this one order."""

from enum import Enum, auto

from boardside.engine.game import Match, Move
from boardside.engine.no_die import has_die
from boardside.engine.referee import State
from boardside.engine.referee.judging.stages import Stage
from boardside.firmware.screens.advice import computer_stays, hint_in

TUMBLE_S = 0.7
REMINDER_S = 6.0
"""How long a chore that nothing waits for, such as a crowning, stays up."""


class Situation(Enum):
    """The first that holds is the one that matters."""

    MENU = auto()
    OOPS = auto()
    TUMBLING = auto()
    UNSEEN = auto()
    MISCORRECTED = auto()
    UNDONE = auto()
    MISTAKE = auto()
    SET_UP = auto()
    OFFER = auto()
    OVER = auto()
    DOUBT = auto()
    ROLL_FIRST = auto()
    CHORES = auto()
    NEXT = auto()
    UNCERTAIN = auto()
    GUESS = auto()
    STAY = auto()
    REMINDER = auto()
    GUIDED = auto()
    COMPUTER_STAYS = auto()
    HINT = auto()
    ACCEPTED = auto()
    UNFINISHED = auto()
    MOVE = auto()


def situation_in(state: State) -> Situation:
    history, ruling, stage = state.playing, state.ruling, state.ruling.stage
    has_rolled = bool(ruling.turn or (history and history.match.roll))
    in_turn = has_rolled if has_die(state.game) else stage is not Stage.CHORES
    holds = {
        Situation.MENU: state.menu,
        Situation.OOPS: state.oops_at is not None,
        Situation.TUMBLING: state.roll and state.now - state.rolled_at < TUMBLE_S,
        Situation.UNSEEN: state.cannot_see,
        Situation.MISCORRECTED: state.may_withdraw,
        Situation.UNDONE: state.may_redo,
        Situation.MISTAKE: state.mistake,
        Situation.SET_UP: state.history is None or stage in (Stage.SET_UP, Stage.READY),
        Situation.OFFER: stage is Stage.OFFER,
        Situation.OVER: stage is Stage.OVER,
        Situation.ROLL_FIRST: state.must_roll,
        Situation.CHORES: stage is Stage.CHORES,
        Situation.NEXT: not in_turn,
        Situation.UNCERTAIN: stage is Stage.UNCERTAIN,
        Situation.GUESS: state.guess,
        Situation.DOUBT: ruling.doubts,
        Situation.STAY: state.asked or (ruling.early and ruling.unchanged),
        Situation.REMINDER: ruling.reminders and state.now - state.moved_at < REMINDER_S,
        Situation.GUIDED: stage is Stage.GUIDED,
        Situation.COMPUTER_STAYS: computer_stays(state),
        Situation.HINT: hint_in(state),
        Situation.ACCEPTED: stage is Stage.MOVED and history and not history.blind,
        Situation.UNFINISHED: ruling.unfinished,
    }
    return next(situation for situation in Situation if holds.get(situation, True))


def up_next(state: State) -> Match:
    """The game once the move on the board, if there is one, is final."""
    assert state.shown is not None
    match = state.shown.match
    return match.played(Move(state.ruling.position)) if state.ruling.stage is Stage.MOVED else match
