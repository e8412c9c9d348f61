"""The referee's whole state, and what it says about itself."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from boardside.engine.chores import Chore
from boardside.engine.events import Drew, Moved
from boardside.engine.game import DIE, Game, Refusal, Reveal, loose_pieces
from boardside.engine.history import Checkpoint, History
from boardside.engine.no_die import has_die
from boardside.engine.position import Position
from boardside.engine.reading import Hint, Reading, Status
from boardside.engine.referee.entry import Entry, Option
from boardside.engine.referee.judging.advice import Plan
from boardside.engine.referee.judging.stages import Doubt, Ruling, Stage, Supposed
from boardside.engine.referee.tracking.view import NEVER, View

PATIENCE_S = 2.5
"""How long a wrong or unreadable board stands before the referee speaks up unasked."""
HAND_PATIENCE_S, RESTLESS_S = 4.0, 10.0
"""The same for a hand that rests on the board, and for one that is still counting steps."""
CUT_OFF_S = 10.0
"""How long the board stays out of the picture before a press starts aiming."""
CAMERA_GONE_S, UNPRESSED_S = 5.0, 2.0
"""How long the camera must be gone, and the button left alone, before play with no camera is offered."""
AWAITS = {
    Stage.SET_UP: "board",
    Stage.CHORES: "pieces",
    Stage.MOVE: "move",
    Stage.GUIDED: "pieces",
    Stage.OVER: "nothing",
}


class Action(Enum):
    """The menu's items, in its order. Scripts and the page know each by its name, in lower case."""

    BACK = auto()
    SKIP = auto()
    OTHER_MOVE = auto()
    UNDO = auto()
    REDO = auto()
    CAMERA_WRONG = auto()
    CAMERA_RIGHT = auto()
    LET_STAND = auto()
    SHOW = auto()
    HINT = auto()
    HOUSE_RULES = auto()
    COMPUTER = auto()
    PLAYERS = auto()
    RECOUNT = auto()
    AGREE_DRAW = auto()
    PLAY_ON = auto()
    DICE_ONLY = auto()
    OTHER_GAME = auto()
    NEW_GAME = auto()
    SOUND = auto()
    TIPS = auto()
    AIM = auto()
    PAIR = auto()
    OPEN_PAGE = auto()
    SWITCH_OFF = auto()


@dataclass(frozen=True)
class Item:
    """A line of the menu. Without a `value` it leads on to the lines that have one."""

    action: Action
    value: int | str | bool | Option | Reveal | None = None

    @property
    def name(self) -> str:
        """For the page and for scripts: `undo:2`, `new_game`."""
        value = self.value.piece if isinstance(self.value, Reveal) else self.value
        return self.action.name.lower() + ("" if value is None or value is True else f":{value}")


@dataclass(frozen=True)
class Menu:
    items: tuple[Item, ...]
    touched: float
    index: int = 0
    parent: Action | None = None
    entry: Entry | None = None

    @property
    def item(self) -> Item:
        return self.items[self.index]


@dataclass(frozen=True)
class Button:
    down_at: float | None = None
    """When it went down, until it is let go or has counted as a hold."""
    acted_at: float = float("-inf")
    waiting_since: float | None = None
    """When a press came that waits for the hand to leave the board."""
    answers: Hashable = None
    """The question that was on the screen when it went down. A press says yes to no other."""


class Wins(NamedTuple):
    name: str
    seat: str
    """Where they last won. It is empty for the computer."""
    games: int


@dataclass(frozen=True)
class State:
    """The referee's whole state. It is frozen: `start` gives the first, and `step` each next one.

    These attributes are for other programs; the rest are the referee's own.

    Attributes:
        game: The rules of the board on the table.
        playing: The `History` of the game in play, or `None`.
        awaits: `board`, `press`, `move`, `pieces`, `token` or `nothing`.
        problem: A rule's number or another word for what is wrong, once it is time to say so.
        mistake: The `Refusal` behind that, if the board is at fault.
    """

    games: Mapping[str, Game]
    game: Game
    """The game on the table."""
    now: float = 0.0
    view: View = field(default_factory=View)
    history: History | None = None
    ruling: Ruling = field(default_factory=lambda: Ruling(Stage.SET_UP))
    button: Button = field(default_factory=Button)
    menu: Menu | None = None
    shelf: Mapping[str, History] = field(default_factory=dict)
    """Unfinished games of the boards that are not on the table."""
    offered: bool = False
    """`history` is a saved game that the players have not taken up yet."""
    settled: bool = False
    """The last chores have been seen done. With no die: a press has made the last move final."""
    undoing: bool = False
    """The pieces are being guided back, which is nobody's mistake."""
    drawing: bool = False
    rolled_at: float = float("-inf")
    moved_at: float = float("-inf")
    """When the last move was journalled."""
    nudged: bool = False
    """A press could not move play on, so the reason is due at once."""
    asked: bool = False
    """A press has asked a question, and another says yes."""
    vouched: Position | None = None
    """The end of the move that was last seen whole in this turn, or to which the players have said yes."""
    answered: frozenset[tuple[Doubt, Position]] = frozenset()
    """The doubts about a board to which they have said yes in this turn."""
    rebuff: Refusal | None = None
    """Why the board could not be let stand."""
    options: frozenset[str] = frozenset()
    """House rules for the next game."""
    absent: frozenset[str] = frozenset()
    """Who sits out a game that starts with no camera."""
    computers: Mapping[str, str] = field(default_factory=dict)
    """The computer's seats and their levels, for the next game. A game in play has its own."""
    names: Mapping[str, str] = field(default_factory=dict)
    """What the people in some seats are called, likewise."""
    plan: Plan | None = None
    calm_since: float = 0.0
    """Since when `computer_rolls` has held, with the menu closed."""
    rematch: Position | None = None
    sound: bool = True
    may_pair: bool = False
    """The page is open to the home network, so the menu can let a phone in."""
    may_open: bool = False
    """The button may open the page to the home network, and shut it again."""
    dealt: tuple[Drew, ...] = ()
    """The players' own cards, not yet journalled, whose chores have been seen done."""
    undone_on: Position | None = None
    """What the camera saw at the undo, if that was the last event."""
    oops_at: float | None = None
    """When the second button offered to take a turn back."""
    wins: tuple[Wins, ...] = ()
    """The family's tally, by name, the most first. The caller keeps it up."""
    left_as: Mapping[str, Position] = field(default_factory=dict)
    """Each board as it lay when its game was shelved or offered. That is never taken for a new set-up."""
    asked_for: frozenset[str] = frozenset()
    """Boards whose saved game the players have chosen to carry on, whatever lies on the table."""

    @property
    def playing(self) -> History | None:
        return None if self.offered else self.history

    @property
    def shown(self) -> History | None:
        """`history`, with what the board shows of the players' own die and cards."""
        return (self.ruling.history if self.playing else None) or self.history

    @property
    def roll(self) -> int | None:
        """The roll that waits for its move, if it was the referee's."""
        return None if self.playing is None or self.playing.own_die else self.playing.match.roll

    @property
    def seats(self) -> Mapping[str, str]:
        """The computer's, in the game on the table or else in the next."""
        is_next = self.history is None or self.ruling.stage in (Stage.SET_UP, Stage.READY)
        return self.computers if is_next or self.history is None else self.history.computers

    @property
    def own_move_lies(self) -> bool:
        """Whether the board shows a person's whole move, which is not final yet."""
        history = self.shown
        if self.playing is None or history is None or history.blind or self.ruling.stage is not Stage.MOVED:
            return False
        return not has_die(self.game) or history.match.turn not in history.computers

    @property
    def last_turn(self) -> Checkpoint | None:
        """Where the second button would go back to."""
        if self.playing is None or self.shown is None:
            return None
        if not self.own_move_lies:
            return next(reversed(self.playing.checkpoints), None)
        if has_die(self.game):
            return self.shown.before_roll
        return self.playing.after(Moved(self.ruling.position)).checkpoints[-1]

    @property
    def may_redo(self) -> bool:
        """Whether a press withdraws the undo, since nobody has begun to put the pieces back."""
        usable = self.view.usable
        untouched = usable is not None and usable.pieces == self.undone_on
        return self.undoing and untouched and self.view.clear and self.ruling.stage is Stage.CHORES

    @property
    def must_roll(self) -> bool:
        """Whether somebody has moved before their roll, which a press then makes."""
        ruling, history = self.ruling, self.shown
        if history is None or not ruling.early or not self.view.clear or history.own_die:
            return False
        return ruling.stage in (Stage.NEXT, Stage.MOVED) and not ruling.doubts

    @property
    def invites(self) -> bool:
        """Whether a rematch has been asked for, and the last game still lies on the board."""
        usable, agreed = self.view.usable, self.view.agreed
        as_it_ended = usable is None or agreed is None or usable.pieces == agreed.pieces
        return (
            self.rematch is not None and self.ruling.stage is Stage.SET_UP and as_it_ended and not self.nudged
        )

    @property
    def computer_rolls(self) -> bool:
        """Whether the next thing to happen is the computer's roll, which needs no press."""
        history = self.playing
        if history is None or history.blind or self.ruling.stage is not Stage.NEXT:
            return False
        match = history.match
        return match.turn in history.computers and match.chance is not None and match.chance.name == DIE

    @property
    def cannot_see(self) -> Reading | None:
        """The reading that keeps the board from being judged, once it is time to say so."""
        view, stage = self.view, self.ruling.stage
        if stage in (Stage.OVER, Stage.OFFER) or (self.playing and self.playing.blind):
            return None
        if view.clear:
            doing_chores = stage in (Stage.CHORES, Stage.GUIDED) and not self.ruling.refusal
            waiting = doing_chores or (stage is Stage.MOVE and not self.ruling.miscorrected)
            lost = self.mistake is not None and self.mistake.reason == "missing"
            is_in_the_way = view.is_newly_hidden or (view.hidden and view.hidden.hint is Hint.COVERED)
            is_due = self.nudged or lost or (doing_chores and is_in_the_way and self._out_of_patience)
            return view.hidden if waiting and is_due and view.told is None else None
        if view.reading == view.usable or view.reading.status is Status.MOVING:
            return Reading(Status.MOVING) if self.nudged or self.now - view.since >= RESTLESS_S else None
        patience = HAND_PATIENCE_S if view.reading.hint is Hint.COVERED else PATIENCE_S
        urgent = (
            self.nudged or view.reading.status is Status.CAMERA or (stage is Stage.SET_UP and not view.moving)
        )
        return view.reading if urgent or self.now - view.since >= patience else None

    @property
    def offers_blind_play(self) -> bool:
        """Whether the camera has been lost for a while, so that a press goes on with dice and cards only."""
        reading, since = self.cannot_see, self.view.camera_lost_at
        if reading is None or reading.status is not Status.CAMERA or since is None or not has_die(self.game):
            return False
        is_left_alone = self.now - self.button.acted_at >= UNPRESSED_S or self.button.answers is Status.CAMERA
        return since == NEVER or (self.now - since >= CAMERA_GONE_S and is_left_alone)

    @property
    def doubt(self) -> Doubt | None:
        """What the players are asked about the board that is supposed."""
        return next(iter(self.ruling.doubts), None) if self.view.clear else None

    @property
    def question(self) -> Hashable:
        """What a press would say yes to. It is `None` if nothing is being asked."""
        if self.offers_blind_play:
            return Status.CAMERA
        return self.guess or (self.doubt and (self.doubt, self.ruling.position)) or None

    @property
    def offers_aim(self) -> bool:
        reading = self.cannot_see
        is_ill_aimed = reading is not None and reading.hint in (Hint.CUT_OFF, Hint.FAR)
        return is_ill_aimed and self.now - self.view.since >= CUT_OFF_S

    @property
    def mistake(self) -> Refusal | None:
        """What is wrong on the board, once it is time to say so."""
        if self.rebuff or not self.view.clear:
            return self.rebuff
        ruling = self.ruling
        if ruling.refusal:
            due = self.nudged or (self._out_of_patience and not self.undoing and not self.invites)
            return ruling.refusal if due and not self.asked else None
        if self.nudged and ruling.stage is Stage.CHORES and self.shown:
            due_first = tuple(c for c in ruling.chores if c.piece not in loose_pieces(self.shown.match))
            return (
                Refusal(due_first[0].rule, "not-yet", due_first[0].piece, repair=due_first)
                if due_first
                else None
            )
        return None

    @property
    def guess(self) -> tuple[Chore, ...]:
        """The move that the players are asked about, once it is time to."""
        return self.ruling.guess if self.view.clear and self._out_of_patience else ()

    @property
    def may_withdraw(self) -> bool:
        """Whether the mistake that is being told comes of a correction, which a press then takes back."""
        return self.ruling.miscorrected and self.mistake is not None and self.rebuff is None

    @property
    def _out_of_patience(self) -> bool:
        return self.nudged or self.now - self.view.since >= PATIENCE_S

    @property
    def problem(self) -> str | None:
        if reading := self.cannot_see:
            return Status.BLOCKED.value if reading.status is Status.MOVING else reading.status.value
        if self.mistake:
            return self.mistake.rule
        if self.guess and not self.ruling.lax:
            return Status.UNSURE.value
        if self.must_roll:
            return "roll-first"
        if self.doubt:
            return "missing" if self.doubt.supposed is Supposed.COUNT else Status.UNSURE.value
        if self.nudged and self.ruling.unfinished:
            return self.ruling.unfinished.rule
        return self.ruling.unchanged.rule if self.nudged and self.ruling.unchanged else None

    @property
    def awaits(self) -> str:
        if self.asked or self.question:
            return "press"
        if self.ruling.early and self.ruling.unchanged:
            return "press"
        if unfinished := self.ruling.unfinished:
            return "token" if unfinished.answers else "pieces"
        return AWAITS.get(self.ruling.stage, "press")
