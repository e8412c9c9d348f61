"""The stages of a game, and the ruling that says which one it is at."""

from dataclasses import dataclass, field
from enum import Enum, auto

from boardside.engine.chores import Chore
from boardside.engine.events import Drew, Event
from boardside.engine.history import History
from boardside.engine.match import Match
from boardside.engine.position import Position
from boardside.engine.referee.tracking.lines import Line
from boardside.engine.verdicts import Refusal, Reveal, Unchanged, Unfinished


class Stage(Enum):
    """What the game is waiting for."""

    SET_UP = auto()
    """Waiting for a set-up."""
    READY = auto()
    """A press starts the game."""
    OFFER = auto()
    """A press carries on with a saved game."""
    CHORES = auto()
    """The board must be made to match."""
    NEXT = auto()
    """A press rolls, or starts a round."""
    MOVE = auto()
    """A player has rolled, or needs no die, and has no legal move on the board yet."""
    UNCERTAIN = auto()
    """With no die: the board fits more than one line of play. A press picks the one that is asked about."""
    GUIDED = auto()
    """The computer has rolled, and somebody must make its move for it."""
    FINISHING = auto()
    """A legal move is under way, and needs more than a press."""
    MOVED = auto()
    """A press makes the move final."""
    OVER = auto()


class Supposed(Enum):
    """What the referee takes to be so, though it has not seen it."""

    COUNT = auto()
    """So many pieces lie on a place, though not all of them show."""
    PARTY = auto()
    """No more pieces have moved than show. Others are out of sight, and could be under them."""
    SEND_BACK = auto()
    """A piece ended its move somewhere else, and was sent back from there."""
    CARD = auto()
    """The players drew a card for a piece that has not moved, and it said to stay there."""
    TEAMS = auto()
    """A game that began with no camera has teams of the sizes that show."""
    BOARD = auto()
    """Play with no camera has led to this board."""


@dataclass(frozen=True)
class Doubt:
    """A question for the players. A press says yes."""

    supposed: Supposed
    pieces: Chore | None = None
    """Those that it is about, and where they are supposed to have gone."""


@dataclass(frozen=True)
class Ruling:
    """What the referee makes of the board: the stage of play, and whatever is wrong or left to do."""

    stage: Stage
    position: Position = field(default_factory=Position)
    """The board that the referee wants."""
    chores: tuple[Chore, ...] = ()
    """What is left to do to reach `position`."""
    refusal: Refusal | None = None
    unchanged: Unchanged | None = None
    """The verdict, if nobody has moved since the roll."""
    doubts: tuple[Doubt, ...] = ()
    """`position` is only supposed, and is not journalled until the players have said yes to each of these."""
    unfinished: Unfinished | None = None
    """The verdict, if a legal move is under way."""
    reveal: Reveal | None = None
    """Something that has just been shown, and is yet to be journalled."""
    preview: Match | None = None
    """The game that a press would start."""
    guess: tuple[Chore, ...] = ()
    """The likeliest of a few legal moves that fit the picture. The players are asked to confirm it."""
    miscorrected: bool = False
    """The board is refused only because of the players' correction of the camera."""
    shows_next_move: bool = False
    """The board also shows the move that comes next, or the players' own round start."""
    is_optional: bool = False
    """The chores that are left, or the answer that is asked for, change nothing: play may go on without."""
    cards: tuple[Drew, ...] = ()
    """The cards that the players drew themselves, as the board shows them."""
    roll: Drew | None = None
    """A roll of their own die that fits the board. It is journalled with the cards, as play moves on."""
    history: History | None = field(default=None, compare=False, repr=False)
    """The game with those draws."""
    turn: Match | None = field(default=None, compare=False, repr=False)
    """What the board is judged by, where the roll is not known."""
    events: tuple[Event, ...] = ()
    """With no die: the moves that the board shows, which are journalled at once."""
    lines: tuple[Line, ...] = field(default=(), repr=False)
    """With no die: what the board has shown, but cannot be journalled yet. The next ruling starts there."""
    reminders: tuple[Chore, ...] = ()
    """With no die: what the last move asks for and nothing waits for, since the camera may never see it."""
