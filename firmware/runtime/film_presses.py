"""Working out the presses that a filmed game needs, by trying them on a copy of the referee's state.

A film shows only boards. It shows neither the button nor who was chosen to start.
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
        """Mistakes, then presses. Of two trials of one film, the cheaper is the likelier."""
        return self.mistakes, self.inputs.count(ButtonDown())

    def with_reading(self, reading: Reading) -> "Trial":
        """Add a reading, after the fewest presses that make it legal. If none do, count a mistake."""
        unpressed = self._with_inputs(Seen(reading))
        if not unpressed.state.view.clear:
            return unpressed
        if is_accepted(unpressed.state):
            return replace(unpressed, board=reading)
        for pressed in self._try_presses():
            if is_accepted((trial := pressed._with_inputs(Seen(reading))).state):
                return replace(trial, board=reading)
        return replace(unpressed, mistakes=self.mistakes + 1)

    def finish(self) -> "Trial":
        """Add the presses that make the last move final, since no later move will."""
        if self._with_inputs(Seen(self.board)).state.ruling.stage is not Stage.MOVED:
            return self
        history = self.state.history
        return next((trial for trial in self._try_presses() if trial.state.history is not history), self)

    def _try_presses(self) -> Iterator["Trial"]:
        """Yield trials with one press on the last accepted board, then two, up to a stay for every player."""
        trial = self._with_inputs(Seen(self.board))
        players = trial.state.history.match.players if trial.state.history else ()
        for _press in range(PRESSES_FOR_A_STAY * len(players)):
            if trial.state.ruling.stage is Stage.OVER:
                return
            yield (trial := trial._with_inputs(*PRESS))

    def _with_inputs(self, *inputs: Input) -> "Trial":
        """Add inputs, and step the referee through them."""
        state = self.state
        for given in inputs:
            state, effects = referee.step(state, given, state.now + INPUT_S)
            if self.first is not None and any(map(_is_first_player_draw, effects)):
                state, effects = referee.step(state, Drawn(self.first), state.now)
        return replace(self, state=state, inputs=(*self.inputs, *inputs))


def try_first_players(state: State, set_up: Reading) -> list[Trial]:
    """Start a game from `set_up` with a press, in one trial for each player who may be first."""
    chance = state.ruling.preview.chance if state.ruling.preview else None
    firsts = chance.options if chance and chance.name == FIRST_PLAYER else [None]
    return [Trial(state, set_up, first)._with_inputs(Seen(set_up), *PRESS) for first in firsts]


def is_accepted(state: State) -> bool:
    """Whether a game is under way, and the referee sees its board and has nothing against it."""
    ruling = state.ruling
    asks_about_a_stay = ruling.shows_next_move and ruling.unchanged
    in_order = not (ruling.refusal or asks_about_a_stay or state.must_roll or state.is_drawing)
    return state.playing is not None and state.view.clear and in_order


def _is_first_player_draw(effect: object) -> bool:
    return isinstance(effect, Draw) and effect.chance.name == FIRST_PLAYER
