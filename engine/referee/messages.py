"""What goes into the referee, and what it asks for. Every input is valid in every state."""

from collections.abc import Mapping
from dataclasses import dataclass

from boardside.engine.events import Event
from boardside.engine.game import Game
from boardside.engine.history import History
from boardside.engine.match import Chance, Match, Value
from boardside.engine.position import Position
from boardside.engine.reading import Reading
from boardside.engine.referee.dialogue import Item
from boardside.engine.referee.judging.advice import Plan
from boardside.engine.verdicts import Advice


@dataclass(frozen=True)
class Seen:
    """An input for `step`: the camera's latest reading.

    Attributes:
        reading: While anything moves over the board, give `Reading(Status.MOVING)`.
    """

    reading: Reading


@dataclass(frozen=True)
class ButtonDown:
    """An input for `step`: the button has gone down.

    After two seconds it counts as a hold, which opens the menu, so give a `Tick` now and then meanwhile.
    """


@dataclass(frozen=True)
class ButtonUp:
    """An input for `step`: the button has been let go.

    That makes a press, unless it was held, or another came less than 0.8 s before.
    """


@dataclass(frozen=True)
class Oops:
    """An input for `step`: the second button has been pushed.

    One push offers to take the last turn back, and another does it. A press of the main button says no.
    """


@dataclass(frozen=True)
class Tick:
    """An input for `step`: time has passed.

    Give about ten a second, so that holds, waiting presses and the computer's rolls fall due.
    """


@dataclass(frozen=True)
class Drawn:
    """An input for `step`: the answer to a `Draw`.

    Attributes:
        value: One of the draw's options.
    """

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


@dataclass(frozen=True)
class Offered:
    """An unfinished game takes the place of the one on its board, and waits for a press."""

    history: History


@dataclass(frozen=True)
class Renamed:
    """The person in a seat has a new name, from this turn on. An empty name clears it."""

    player: str
    name: str


Input = (
    Renamed
    | Added
    | Offered
    | Seen
    | ButtonDown
    | ButtonUp
    | Oops
    | Tick
    | Drawn
    | Chose
    | Corrected
    | Thought
)


@dataclass(frozen=True)
class Record:
    """An effect of `step`: keep this event before showing anything, so that a power cut loses nothing.

    Attributes:
        event: For `History.after`.
        game: The name of the board that it is played on.
    """

    event: Event
    game: str


@dataclass(frozen=True)
class Draw:
    """An effect of `step`: roll or draw this, and answer with `Drawn` before any other input.

    Attributes:
        chance: Its `name`, and its `options`, which are equally likely.
    """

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
    """Shut the device down."""


@dataclass(frozen=True)
class Pair:
    """Show the code that lets a phone in."""


@dataclass(frozen=True)
class Retell:
    """Tell this game's rules again as they come up."""


@dataclass(frozen=True)
class Aim:
    """Show how to move the camera, until a press."""


@dataclass(frozen=True)
class OpenPage:
    """Open the page to the home network and show a code, or shut it again."""

    opening: bool


@dataclass(frozen=True)
class KeepChoices:
    """The players have chosen these house rules and computer players for the games to come."""

    options: frozenset[str]
    computers: Mapping[str, str]


Effect = KeepChoices | Record | Draw | Think | SwitchOff | Pair | Retell | Aim | OpenPage
