"""What matters most in each state of the referee. The screen and the voice both follow this one order."""

from enum import Enum, auto

from engine.referee import State
from engine.referee.ruling import Stage
from firmware.screens.advice import computer_stays, hint_in

TUMBLE_S = 0.7


class Situation(Enum):
    """The first that holds is the one that matters."""

    MENU = auto()
    TUMBLING = auto()
    UNSEEN = auto()
    MISCORRECTED = auto()
    MISTAKE = auto()
    SET_UP = auto()
    OFFER = auto()
    OVER = auto()
    CHORES = auto()
    NEXT = auto()
    GUESS = auto()
    DOUBT = auto()
    STAY = auto()
    GUIDED = auto()
    COMPUTER_STAYS = auto()
    HINT = auto()
    ACCEPTED = auto()
    UNFINISHED = auto()
    MOVE = auto()


def situation_in(state: State) -> Situation:
    history, ruling, stage = state.playing, state.ruling, state.ruling.stage
    roll = history.match.roll if history else None
    holds = {
        Situation.MENU: state.menu,
        Situation.TUMBLING: roll and state.now - state.rolled_at < TUMBLE_S,
        Situation.UNSEEN: state.cannot_see,
        Situation.MISCORRECTED: state.may_withdraw,
        Situation.MISTAKE: state.mistake,
        Situation.SET_UP: state.history is None or stage in (Stage.SET_UP, Stage.READY),
        Situation.OFFER: stage is Stage.OFFER,
        Situation.OVER: stage is Stage.OVER,
        Situation.CHORES: not roll and stage is Stage.CHORES,
        Situation.NEXT: not roll,
        Situation.GUESS: state.guess,
        Situation.DOUBT: ruling.doubt,
        Situation.STAY: state.asked,
        Situation.GUIDED: stage is Stage.GUIDED,
        Situation.COMPUTER_STAYS: computer_stays(state),
        Situation.HINT: hint_in(state),
        Situation.ACCEPTED: stage is Stage.MOVED and history and not history.blind,
        Situation.UNFINISHED: ruling.unfinished,
    }
    return next(situation for situation in Situation if holds.get(situation, True))
