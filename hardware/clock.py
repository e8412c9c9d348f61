"""Time for measuring intervals. Most Pis have no real-time clock, so their wall time can jump."""

import time
from typing import Protocol


class Clock(Protocol):
    """What the rest of the program needs of a clock."""

    def now(self) -> float:
        """Seconds since an arbitrary start. Never goes backwards."""


class MonotonicClock:
    """The system's monotonic clock."""

    def now(self) -> float:
        return time.monotonic()


class MockClock:
    """A clock that moves only when told to."""

    def __init__(self, start: float = 0.0) -> None:
        self._now = start

    def now(self) -> float:
        return self._now

    def advance(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError(f"A clock cannot go back {-seconds} s")
        self._now += seconds
