"""Dozing when nobody plays, so that the OLED does not burn in."""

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
    AWAKE = auto()
    DIM = auto()
    ASLEEP = auto()


class Idle:
    """A press or a moved piece is activity. Dusk, or somebody walking past, is not."""

    def __init__(self, now: float) -> None:
        self._active_at = now
        self._board: Position | None = None
        self._waking = False

    def alertness(self, now: float) -> Alertness:
        quiet = now - self._active_at
        return (
            Alertness.AWAKE
            if quiet < DIM_AFTER_S
            else Alertness.DIM
            if quiet < SLEEP_AFTER_S
            else Alertness.ASLEEP
        )

    def lets_through(self, given: Input, now: float) -> bool:
        """False for both edges of a press on a dark screen, which only wakes it."""
        match given:
            case ButtonDown():
                self._waking = self.alertness(now) is Alertness.ASLEEP
            case Chose() | Corrected() | Offered() | Oops():
                self._active_at = now
            case Seen(reading) if (reading.countable or reading.surveyed) and reading.pieces != self._board:
                self._board, self._active_at = reading.pieces, now
        if isinstance(given, ButtonDown | ButtonUp):
            self._active_at = now
            return not self._waking
        return True
