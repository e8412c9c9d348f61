"""What goes into the referee, and what it asks for. Every input is valid in every state."""

from dataclasses import dataclass

from engine.events import Event
from engine.game import Advice, Chance, Game, Match, Value
from engine.position import Position
from engine.reading import Reading
from engine.referee.advice import Plan
from engine.referee.state import Item


@dataclass(frozen=True)
class Seen:
    reading: Reading


@dataclass(frozen=True)
class ButtonDown:
    pass


@dataclass(frozen=True)
class ButtonUp:
    pass


@dataclass(frozen=True)
class Tick:
    """Time has passed."""


@dataclass(frozen=True)
class Drawn:
    """The answer to a `Draw`."""

    value: Value


@dataclass(frozen=True)
class Chose:
    """An item of the menu, picked without the button. One that is not on offer does nothing."""

    item: Item


@dataclass(frozen=True)
class Corrected:
    """The players say that the camera is wrong, and that this is the board."""

    position: Position


@dataclass(frozen=True)
class Thought:
    """The answer to a `Think`."""

    plan: Plan
    advice: Advice


@dataclass(frozen=True)
class Added:
    """A board has been taught, and may now be seen."""

    game: Game


Input = Added | Seen | ButtonDown | ButtonUp | Tick | Drawn | Chose | Corrected | Thought


@dataclass(frozen=True)
class Record:
    """Journal this before showing anything."""

    event: Event
    game: str


@dataclass(frozen=True)
class Draw:
    """Draw this, and answer with `Drawn` before any other input."""

    chance: Chance


@dataclass(frozen=True)
class Think:
    """Work out `answer`, on any thread, and hand it back at any time."""

    game: Game
    match: Match
    plan: Plan

    def answer(self) -> Thought:
        return Thought(self.plan, self.game.choose(self.match, self.plan.level, self.plan.luck))


@dataclass(frozen=True)
class SwitchOff:
    pass


@dataclass(frozen=True)
class Pair:
    """Show the code that lets a phone in."""


Effect = Record | Draw | Think | SwitchOff | Pair
