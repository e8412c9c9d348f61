"""A kind reminder when nothing has happened for a while."""

from collections.abc import Hashable

from boardside.engine.referee import State
from boardside.engine.referee.judging.stages import Stage

AFTER_S = 30.0
MOST_REMINDERS = 2
SHOWN_S = 3.0


class Reminders:
    """Times the reminders. One is due after `AFTER_S` of inactivity, up to a limit for each thing to do."""

    def __init__(self) -> None:
        self._task: Hashable = None
        self._activity: Hashable = None
        self._quiet_since = 0.0
        self._count = 0
        self._shown_until = float("-inf")

    def follow(self, state: State) -> bool:
        """Note the new state, and say whether a reminder is due now.

        A waving hand postpones the next reminder, but does not reset the count.
        """
        history = state.playing
        task = history and (len(history.line), state.ruling.stage, state.ruling.chores[:1])
        activity = task, state.view.since, state.dialogue.button, state.menu, state.undo_offer
        if task != self._task:
            self._task, self._count = task, 0
        if activity != self._activity:
            self._activity, self._quiet_since, self._shown_until = activity, state.now, float("-inf")
        due_at = self._quiet_since + AFTER_S
        if (
            history is None
            or state.ruling.stage is Stage.OVER
            or self._count >= MOST_REMINDERS
            or state.now < due_at
        ):
            return False
        self._count, self._quiet_since, self._shown_until = self._count + 1, state.now, due_at + SHOWN_S
        return True

    def is_showing(self, state: State) -> bool:
        return state.now < self._shown_until
