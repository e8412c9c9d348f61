"""What the rules can say of a board, and a computer player's advice. They are data, never sentences."""

from dataclasses import dataclass, field

from boardside.engine.chores import Chore
from boardside.engine.position import Position


@dataclass(frozen=True)
class Refusal:
    """Why a board will not do: a rule's number and its values, never a sentence.

    `GamePack.words.refusal` words a game's own reasons. `missing`, `extra` and `steps-left` are worded by
    Boardside.

    Attributes:
        rule: Such as `M19`, as in docs/guide/rules.md.
        reason: A key for the wording, such as `too-far`.
        piece: The piece that it is about, if any.
        place: The place that it is about, if any.
        numbers: For the wording: the steps taken and the roll, say.
        repair: What would put the board right.
    """

    rule: str
    reason: str
    piece: str = ""
    place: str = ""
    numbers: tuple[int, ...] = ()
    repair: tuple[Chore, ...] = ()


@dataclass(frozen=True)
class Move:
    """A legal turn.

    Attributes:
        finished: The board when the turn is over.
        chores: What leads there from the player's own move, such as a send-back. With none, the two are the
            same.
    """

    finished: Position
    chores: tuple[Chore, ...] = ()


@dataclass(frozen=True)
class Unchanged:
    """The verdict on a board that is as it was before the roll. It ends a turn only if staying is legal.

    Attributes:
        rule: The rule that says to move.
        may_move: False for a pass.
        may_stay: Whether the turn can end on this board. With `None`, that is for `Match.moves` to say.
    """

    rule: str
    may_move: bool
    may_stay: bool | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Reveal:
    """The verdict on a board where something hidden has been legally shown. It is journalled at once, and
    cannot be taken back.

    Attributes:
        place: Where it lies.
        piece: What it has turned out to be.
    """

    place: str
    piece: str


@dataclass(frozen=True)
class Unfinished:
    """The verdict on a legal move that is under way: the player has more to do before it can end the turn.

    Attributes:
        rule: The number of the rule that asks for more.
        finished: The board once the chores are done.
        chores: What is still to be moved.
        answers: If something must be shown: all that it could turn out to be.
        skip: The turn, if the player declines to show it.
    """

    rule: str
    finished: Position
    chores: tuple[Chore, ...]
    answers: tuple[Reveal, ...] = ()
    skip: Move | None = None


Verdict = Move | Unchanged | Reveal | Unfinished | Refusal


@dataclass(frozen=True)
class Advice:
    """A computer player's move, and its reason as data, never a sentence."""

    move: Move
    """The move: one of `Match.moves`."""
    board: Position
    """What a person should make: a key of `Match.boards`, or the unchanged position for a pass or a stay."""
    reason: str = ""
    """One of `Game.reasons`."""
    place: str = ""
    piece: str = ""
    chores: tuple[Chore, ...] = ()
    """What leads from `board` to the finished position, where the move gets its own pieces sent back."""
