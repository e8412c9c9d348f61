"""The one interface between the referee and every game.

A `Game` holds the fixed facts and a `Match` is one moment of one play of it. Chance takes its turn like a
player: the rules say which draw is due, and its outcome is supplied from outside.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from boardside.engine.chores import Chore
from boardside.engine.errors import BadInput, quoted
from boardside.engine.position import Position

Value = int | str
"""The outcome of a draw: a roll, a card or a player."""

DIE = "dice"
FIRST_PLAYER = "first"
FACES = (1, 2, 3, 4, 5, 6)
EASY, MEDIUM, HARD = LEVELS = ("easy", "medium", "hard")
OWN_DIE, OWN_CARDS, LITTLE_ONES, COOPERATIVE = "own_die", "own_cards", "little_ones", "cooperative"
"""House rules that the referee itself acts on, in any game that has them among its options."""
OF_ONE_SET_UP = ("first:", "saw:")
"""How the options begin that `Game.noticed` takes from the table."""


@dataclass(frozen=True)
class Chance:
    """A draw that is due. Every entry of `options` is equally likely."""

    name: str
    options: tuple[Value, ...]


@dataclass(frozen=True)
class Refusal:
    """Why a board will not do: a rule's number and its values, never a sentence.

    `GamePack.words.refusal` words a game's own reasons. `missing`, `extra` and `steps-left` are worded by
    Boardside.

    Attributes:
        rule: Such as `M19`, as in docs/rules.md.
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
        may_stay: Whether the turn can end on this board.
    """

    rule: str
    """The rule that says to move."""
    may_move: bool
    """False for a pass."""
    may_stay: bool | None = field(default=None, compare=False)
    """Whether the turn can end on this board. With `None`, that is for `Match.moves` to say."""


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
    """One of `Match.moves`."""
    board: Position
    """What a person should make: a key of `Match.boards`, or the unchanged position for a pass or a stay."""
    reason: str = ""
    """One of `Game.reasons`."""
    place: str = ""
    piece: str = ""
    chores: tuple[Chore, ...] = ()
    """What leads from `board` to the finished position, where the move gets its own pieces sent back."""


class Match(Protocol):
    """One moment of one game. It is frozen: each step gives the next moment.

    While `chance` names a draw, pass its outcome to `drawn`. While a `roll` waits, `judge` a board, and pass
    the `Move` to `played`. A game with no die has neither a `chance` nor a `roll`: a move is always due,
    until the game is over. Positions here leave out the pieces that the rules imply (`Game.implied`).

    Example:
        match = match.drawn(4)
        verdict = match.judge(board)
        if isinstance(verdict, Move):
            match = match.played(verdict)
    """

    @property
    def position(self) -> Position:
        """The board once `chores` are done."""

    @property
    def chores(self) -> tuple[Chore, ...]:
        """What the last draw or move asks the players to do."""

    @property
    def players(self) -> tuple[str, ...]:
        """Everybody who began the game."""

    @property
    def away(self) -> frozenset[str]:
        """Players who have left for now."""

    @property
    def finishers(self) -> tuple[str, ...]:
        """Earlier winners, when the others play on."""

    @property
    def round(self) -> int: ...

    @property
    def options(self) -> tuple[str, ...]:
        """With these and the first position, `Game.start` gives this game again."""

    @property
    def may_play_on(self) -> bool:
        """Whether there is a winner, and the others can play for the next place."""

    @property
    def tallies(self) -> tuple[str, ...]:
        """Counts that the referee keeps and no camera sees, which the players may put right."""

    @property
    def turn(self) -> str | None:
        """`None` once the game is over, and before the first move of a game that either player may start."""

    @property
    def roll(self) -> int | None: ...

    @property
    def winner(self) -> str | None: ...

    @property
    def chance(self) -> Chance | None:
        """The next draw; `None` while a roll waits for its move, and once the game is won."""

    def drawn(self, value: Value) -> "Match":
        """After the draw that `chance` names. Raises `BadInput` for a value that it cannot have."""

    def completed(self, seen: Position) -> Position:
        """A board as the camera saw it, with what the rules say lies out of its sight."""

    def objection(self, seen: Position) -> Refusal | None:
        """The game's own account of why a board is not `position`, between turns, if it has one."""

    def judge(self, seen: Position) -> Verdict:
        """Rule on a whole board, while a roll waits for its move."""

    def boards(self) -> Mapping[Position, Move]:
        """Each changed board that can end this turn, and the move that it means.

        Looking one up is quick. Listing them, like `moves`, may not be: the referee asks `engine.search`.
        """

    def moves(self) -> tuple[Move, ...]:
        """Every way to end this turn; for a pass, the unchanged position."""

    def played(self, move: Move) -> "Match":
        """After a turn that `judge` or the players accepted. Raises `BadInput` for an impossible board."""

    def revealed(self, reveal: Reveal) -> "Match":
        """Raises `BadInput` if that cannot be shown now."""

    def recounted(self, tally: str) -> "Match":
        """With the next value of one of `tallies`."""

    def distance_left(self, position: Position) -> int:
        """How far the player on turn would be from winning, in the game's own steps."""

    def flaw(self, position: Position) -> Refusal | None:
        """Why play could not go on from this board, whatever led to it."""

    def adopted(self, position: Position) -> "Match":
        """The same moment, on another board that has no `flaw`."""

    def unwatched(self) -> "Match":
        """The same moment, having forgotten the players' own pieces: for play with no camera."""

    def left_by(self, player: str) -> "Match": ...

    def rejoined_by(self, player: str) -> "Match": ...

    def played_on(self) -> "Match":
        """The winner stands aside, and the others play for the next place."""


def checked_level(level: str) -> str:
    if level not in LEVELS:
        raise BadInput(f"no such level: {quoted(level)}; choose from {', '.join(LEVELS)}")
    return level


def active_players(match: Match) -> tuple[str, ...]:
    return tuple(p for p in match.players if p not in match.away and p not in match.finishers)


def lasting(options: frozenset[str]) -> frozenset[str]:
    """Those that the players chose, for this game and the next."""
    return frozenset(option for option in options if not option.startswith(OF_ONE_SET_UP))


def winners(match: Match) -> tuple[str, ...]:
    """Who took first place: nobody yet, one player, or all who played together."""
    first = next(iter(match.finishers), match.winner)
    if first is None:
        return ()
    return match.players if COOPERATIVE in match.options else (first,)


@runtime_checkable
class WithCards(Protocol):
    """A `Match` that can be played with `own_cards`."""

    def cards_shown(self, seen: Position) -> tuple[Value, ...] | Refusal:
        """The cards that are due, in order, as the board shows that the players drew them."""


def loose_pieces(match: Match) -> tuple[str, ...]:
    """Those that `Match.completed` puts right wherever they lie, if the match names any as `loose`."""
    return tuple(getattr(match, "loose", ()))


def look_alikes(game: "Game") -> Mapping[str, str]:
    """`Game.seen_as`, also of a game from another package that does not define it."""
    return getattr(game, "seen_as", {})


def pieces_of(player: str | None, game: "Game") -> tuple[str, ...]:
    return tuple(piece for piece in game.pieces if piece.endswith(f":{player}"))


@dataclass(frozen=True)
class Deal:
    """A game that was set up with no table."""

    match: Match
    hidden: Mapping[str, str]
    """For each place that hides something, the piece that a `Reveal` there shows."""


class Game(Protocol):
    """The fixed facts of a game on one board. It draws no random numbers, and does no I/O.

    `game_named(...).rules` gives one, and `SimpleGame` is the short way to write one.

    Example:
        game = game_named("migration").rules
        match = game.start(game.full_set_up, frozenset())
    """

    @property
    def name(self) -> str: ...

    @property
    def places(self) -> Collection[str]: ...

    @property
    def pieces(self) -> Collection[str]: ...

    @property
    def implied(self) -> tuple[str, ...]:
        """Pieces whose places follow from the others, and which are never judged."""

    @property
    def portable(self) -> tuple[str, ...]:
        """Pieces that may be carried off or put down anywhere, so that one astride a line stops nothing."""

    @property
    def piles(self) -> Mapping[str, str]:
        """Places where pieces may be stacked, each with its piece. Those that never shrink come first."""

    @property
    def seen_as(self) -> Mapping[str, str]:
        """Each piece that the camera may take for another, with that other: a king, which is two men stacked,
        for a man. A lesson leaves them out. A game need not define this."""
        return {}

    @property
    def full_set_up(self) -> Position:
        """A set-up for every player, from which to start when no camera can say who plays."""

    @property
    def options(self) -> tuple[str, ...]:
        """The names of the house rules."""

    @property
    def draws(self) -> Mapping[str, tuple[Value, ...]]:
        """Every value that each die or deck can give."""

    @property
    def seats(self) -> tuple[str, ...]:
        """Everybody who can play, in the order of play."""

    @property
    def reasons(self) -> tuple[str, ...]:
        """Every reason that `choose` can give."""

    @property
    def sends_back(self) -> str | None:
        """The rule of the chores that send pieces back, in a game that has any."""

    def dressed(self, position: Position) -> Position:
        """The position with its implied pieces."""

    def noticed(self, seen: Position, options: frozenset[str]) -> frozenset[str]:
        """The options, with whatever must be remembered of a board on its way to a set-up."""

    def choices(self, players: Sequence[str]) -> tuple[str, ...]:
        """The lines of the menu before a game."""

    def chosen(self, options: frozenset[str], choice: str, players: Sequence[str]) -> frozenset[str]: ...

    def start(self, seen: Position, options: frozenset[str]) -> Match | Refusal:
        """Begin from a set-up, or say why this board is not one. Other games' options are passed over."""

    def deal(self, players: Sequence[str], options: frozenset[str], size: int | None, luck: int) -> Deal:
        """A game that the first of `players` starts, with teams of `size` or the usual. Raises `BadInput`."""

    def choose(self, match: Match, level: str, luck: int) -> Advice:
        """A computer player's move, from what the table knows. The same arguments give the same move.

        `choose(match, "hard", 0)` is the hint. Raises `BadInput` unless a move is due.
        """

    def yardstick(self, match: Match, greedy: bool, luck: int) -> Advice:
        """The move of the game's greedy player, or else any legal one. It has no reason."""

    def ask(self, question: Mapping[str, object]) -> dict[str, object]:
        """Answer one line of `boardside ask`. Raises `BadInput`."""
