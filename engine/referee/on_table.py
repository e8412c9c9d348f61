"""What is on the table: a board being set up, a saved game that waits, or a game in play."""

from dataclasses import dataclass

from boardside.engine.events import Drew
from boardside.engine.history import History
from boardside.engine.position import Position
from boardside.engine.referee.judging.advice import Plan
from boardside.engine.referee.judging.stages import Doubt
from boardside.engine.referee.tracking.view import NEVER
from boardside.engine.verdicts import Refusal


@dataclass(frozen=True)
class SettingUp:
    """No game has begun on this board."""

    rematch: Position | None = None
    """The last game's set-up, if the players have asked to play again."""


@dataclass(frozen=True)
class SavedGame:
    """An unfinished game that waits for a press, or on the shelf for its board."""

    history: History
    left_as: Position | None = None
    """What the camera saw when it was put aside. That is never taken for a new set-up."""
    is_requested: bool = False
    """The players have chosen to carry it on, whatever lies on the table."""


@dataclass(frozen=True)
class Undoing:
    """Pieces are being guided back after an undo, which is nobody's mistake."""

    seen: Position | None = None
    """What the camera saw at the undo. While that is unchanged, a press withdraws the undo."""


@dataclass(frozen=True)
class InPlay:
    """A game in play: its journal, and what the referee has seen of this turn but not journalled."""

    history: History
    chores_done: bool = False
    """The last chores have been seen done. With no die: a press has made the last move final."""
    undoing: Undoing | None = None
    own_cards: tuple[Drew, ...] = ()
    """The cards that the players have drawn themselves, once their chores have been seen done."""
    has_vouched_for_cards: bool = False
    """They have said that a piece which has not moved did have its card drawn."""
    confirmed: Position | None = None
    """The end of the move that was last seen whole, or to which the players have said yes."""
    answered: frozenset[tuple[Doubt, Position]] = frozenset()
    """The doubts about a board to which they have said yes."""
    plan: Plan | None = None
    """What a computer player has been asked, for its own move or for a hint."""
    mistake_at_hint: Refusal | None = None
    """What was wrong with the board when a hint was asked for."""
    is_drawing: bool = False
    """A `Draw` has gone out, and has not been answered yet."""
    rolled_at: float = NEVER
    moved_at: float = NEVER
    """When the last move was journalled."""


OnTable = SettingUp | SavedGame | InPlay
