"""The referee: `step(state, input, now)` gives the next state and its effects, and touches nothing."""

from boardside.engine.referee.state import State
from boardside.engine.referee.transitions import start, step

__all__ = ["State", "start", "step"]
