"""Working out the presses that a filmed game needs, by trying them on the referee, which is pure.

A film shows boards, and no button. Nor does it show who was chosen to start.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from boardside.engine import referee
from boardside.engine.match import FIRST_PLAYER, Value
from boardside.engine.reading import Reading
from boardside.engine.referee import State
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.messages import ButtonDown, ButtonUp, Draw, Drawn, Input, Seen

INPUT_S = 0.5
"""The time between two inputs of a trial, so that no press is taken for a bounce of the one before."""
PRESS = ButtonDown(), ButtonUp()
PRESSES_FOR_A_STAY = 2


@dataclass(frozen=True)
class Trial:
    """Inputs that the real referee has not had yet, and the state that they lead to.

    Attributes:
        board: The last board that the referee accepted.
        first: Who starts, where the game draws for that.
        mistakes: How many boards were refused.
    """

    state: State
    board: Reading
    first: Value | None = None
    inputs: tuple[Input, ...] = ()
    mistakes: int = 0

    @property
    def cost(self) -> tuple[int, int]:
        """Of two accounts of one film, that with the lower cost is the likelier."""
        return self.mistakes, self.inputs.count(ButtonDown())

    def seeing(self, reading: Reading) -> "Trial":
        """Show the reading, after the fewest presses that make it legal. If none do, it gets none."""
        plain = self._given(Seen(reading))
        if not plain.state.view.clear:
            return plain
        if accepts(plain.state):
            return replace(plain, board=reading)
        for pressed in self._presses():
            if accepts((trial := pressed._given(Seen(reading))).state):
                return replace(trial, board=reading)
        return replace(plain, mistakes=self.mistakes + 1)

    def finished(self) -> "Trial":
        """Make the last move final, as no next one will."""
        if self._given(Seen(self.board)).state.ruling.stage is not Stage.MOVED:
            return self
        history = self.state.history
        return next((trial for trial in self._presses() if trial.state.history is not history), self)

    def _presses(self) -> Iterator["Trial"]:
        """On the last accepted board: one press, two, and so on, up to a stay for every player."""
        trial = self._given(Seen(self.board))
        players = trial.state.history.match.players if trial.state.history else ()
        for _press in range(PRESSES_FOR_A_STAY * len(players)):
            if trial.state.ruling.stage is Stage.OVER:
                return
            yield (trial := trial._given(*PRESS))

    def _given(self, *inputs: Input) -> "Trial":
        state = self.state
        for given in inputs:
            state, effects = referee.step(state, given, state.now + INPUT_S)
            if self.first is not None and any(map(_draws_first, effects)):
                state, effects = referee.step(state, Drawn(self.first), state.now)
        return replace(self, state=state, inputs=(*self.inputs, *inputs))


def openings(state: State, set_up: Reading) -> list[Trial]:
    """A press on the set-up that `state` is ready to start: one trial for each player who may be first."""
    chance = state.ruling.preview.chance if state.ruling.preview else None
    firsts = chance.options if chance and chance.name == FIRST_PLAYER else [None]
    return [Trial(state, set_up, first)._given(Seen(set_up), *PRESS) for first in firsts]


def accepts(state: State) -> bool:
    """Whether a game is under way, and the referee sees its board and has nothing against it."""
    ruling = state.ruling
    asks_about_a_stay = ruling.early and ruling.unchanged
    in_order = not (ruling.refusal or asks_about_a_stay or state.must_roll or state.is_drawing)
    return state.playing is not None and state.view.clear and in_order


def _draws_first(effect: object) -> bool:
    return isinstance(effect, Draw) and effect.chance.name == FIRST_PLAYER
