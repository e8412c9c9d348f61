"""A kind reminder when nothing has happened for a while."""

from collections.abc import Hashable

from boardside.engine.referee import State
from boardside.engine.referee.judging.stages import Stage

AFTER_S = 30.0
MOST = 2
SHOWN_S = 3.0


class Reminders:
    def __init__(self) -> None:
        self._moment: Hashable = None
        self._activity: Hashable = None
        self._quiet_since = 0.0
        self._given = 0
        self._shown_until = float("-inf")

    def follow(self, state: State) -> bool:
        """Whether one is due now. A waving hand puts the next one off, but earns no more of them."""
        history = state.playing
        moment = history and (len(history.line), state.ruling.stage, state.ruling.chores[:1])
        activity = moment, state.view.since, state.dialogue.button, state.menu, state.undo_offer
        if moment != self._moment:
            self._moment, self._given = moment, 0
        if activity != self._activity:
            self._activity, self._quiet_since, self._shown_until = activity, state.now, float("-inf")
        due_at = self._quiet_since + AFTER_S
        if history is None or state.ruling.stage is Stage.OVER or self._given >= MOST or state.now < due_at:
            return False
        self._given, self._quiet_since, self._shown_until = self._given + 1, state.now, due_at + SHOWN_S
        return True

    def showing(self, state: State) -> bool:
        return state.now < self._shown_until
