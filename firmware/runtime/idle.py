"""Dimming and blanking the screen when nobody plays, so that the OLED does not burn in."""

from enum import Enum, auto

from boardside.engine.position import Position
from boardside.engine.referee.messages import (
    ButtonDown,
    ButtonUp,
    Chose,
    Corrected,
    Input,
    Offered,
    Oops,
    Seen,
)

DIM_AFTER_S = 180.0
SLEEP_AFTER_S = 600.0


class Alertness(Enum):
    """How far the device has gone towards sleep."""

    AWAKE = auto()
    DIM = auto()
    ASLEEP = auto()


class Idle:
    """Tracks the time since the last activity.

    A press or a moved piece counts as activity. Dusk, or somebody walking past, does not.
    """

    def __init__(self, now: float) -> None:
        self._active_at = now
        self._board: Position | None = None
        self._is_waking_press = False

    def alertness(self, now: float) -> Alertness:
        idle_s = now - self._active_at
        if idle_s < DIM_AFTER_S:
            return Alertness.AWAKE
        return Alertness.DIM if idle_s < SLEEP_AFTER_S else Alertness.ASLEEP

    def admit(self, given: Input, now: float) -> bool:
        """Note any activity, and say whether the referee should get this input.

        It gets neither edge of a press on a dark screen, which only wakes the device.
        """
        match given:
            case ButtonDown():
                self._is_waking_press = self.alertness(now) is Alertness.ASLEEP
            case Chose() | Corrected() | Offered() | Oops():
                self._active_at = now
            case Seen(reading) if (reading.countable or reading.surveyed) and reading.pieces != self._board:
                self._board, self._active_at = reading.pieces, now
        if isinstance(given, ButtonDown | ButtonUp):
            self._active_at = now
            return not self._is_waking_press
        return True
