"""The fixed facts of a game: the base class of the built-in games and of add-ons alike."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from boardside.engine.errors import BadInput, short_repr
from boardside.engine.luck import pick
from boardside.engine.match import DIE, FACES, LITTLE, Match, OwnMatch, Value
from boardside.engine.position import Position
from boardside.engine.seating import Seating
from boardside.engine.verdicts import Advice, Move, Refusal

EASY, MEDIUM, HARD = LEVELS = ("easy", "medium", "hard")
SET_UP_OPTIONS = ("first:", "saw:")
"""How the options begin that hold for one set-up only, such as who starts."""


@dataclass(frozen=True)
class Deal:
    """A game that was set up with no table."""

    match: Match
    hidden: Mapping[str, str]
    """For each place that hides something, the piece that a `Reveal` there shows."""


class Game(ABC):
    """The fixed facts of a game on one board. It draws no random numbers, and does no I/O.

    A game must write `name`, `places`, `pieces`, `seats`, `full_set_up` and `start`. All else has a default:
    one die, no house rules, and a computer player that goes furthest. `SimpleGame` also writes the `Match`.
    A player's pieces are those whose names end in `:` and the player's name.

    Example:
        game = game_named("migration").rules
        match = game.start(game.full_set_up, frozenset())
    """

    name: str
    """As in `--game`, and in its entry point."""
    implied: tuple[str, ...] = ()
    """Pieces whose places follow from the others, and which are never judged."""
    portable: tuple[str, ...] = ()
    """Pieces that may be carried off or put down anywhere, so that one astride a line stops nothing."""
    options: tuple[str, ...] = ()
    """The names of the house rules."""
    reasons: tuple[str, ...] = ("best", "pass")
    """Every reason that `choose` can give."""
    sends_back: str | None = None
    """The rule of the chores that send pieces back, in a game that has any."""
    has_few_moves: bool = False
    """Whether a roll allows so few moves that the menu can offer each whole."""

    # The board and its set-up.

    @property
    @abstractmethod
    def places(self) -> Collection[str]:
        """The name of every place on the board."""

    @property
    @abstractmethod
    def pieces(self) -> Collection[str]:
        """The name of every kind of piece."""

    @property
    @abstractmethod
    def seats(self) -> tuple[str, ...]:
        """Everybody who can play, in the order of play."""

    @property
    @abstractmethod
    def full_set_up(self) -> Position:
        """A set-up for every player, from which to start when no camera can say who plays."""

    @abstractmethod
    def start(self, seen: Position, options: frozenset[str]) -> Match | Refusal:
        """Begin from a set-up, or say why this board is not one. Other games' options are passed over."""

    @property
    def piles(self) -> Mapping[str, str]:
        """Places where pieces may be stacked, each with its piece. Those that never shrink come first."""
        return {}

    @property
    def draws(self) -> Mapping[str, tuple[Value, ...]]:
        """Every value that each die or deck can give."""
        return {DIE: FACES}

    def dressed(self, position: Position) -> Position:
        """The position with its implied pieces."""
        return position

    # House rules.

    def choices(self, players: Sequence[str]) -> tuple[str, ...]:
        """The lines of the house rules' menu before a game."""
        return tuple(option for option in self.options if not option.startswith(LITTLE))

    @property
    def changeable(self) -> tuple[str, ...]:
        """The `options` that may change in mid-game. With any, write `with_options` too."""
        return ()

    def with_options(self, match: OwnMatch, options: frozenset[str]) -> Match:
        """The same moment under other options. They differ only in those that are `changeable`."""
        raise BadInput("this game's rules cannot change")

    def chosen(self, options: frozenset[str], choice: str, players: Sequence[str]) -> frozenset[str]:
        """The options once one of `choices` has been picked."""
        return options ^ {choice}

    def noticed(self, seen: Position, options: frozenset[str]) -> frozenset[str]:
        """The options, with whatever must be remembered of a board on its way to a set-up."""
        return options

    # Play with no table.

    def deal(self, players: Sequence[str], options: frozenset[str], size: int | None, luck: int) -> Deal:
        """A game that the first of `players` starts, with teams of `size` or the usual. Raises `BadInput`."""
        self.check_no_team_size(size)
        absent = (piece for seat in self.seats if seat not in players for piece in pieces_of(seat, self))
        match = self.start_or_raise(self.full_set_up.without(*absent), options)
        return Deal(match.reseated(Seating(tuple(players))), {})

    def check_no_team_size(self, size: int | None) -> None:
        if size is not None:
            raise BadInput(f"{self.name} has no teams, so no team size")

    def start_or_raise(self, set_up: Position, options: frozenset[str]) -> Match:
        """As `start`, but a refusal is raised as `BadInput`."""
        match = self.start(set_up, options)
        if isinstance(match, Refusal):
            raise BadInput(f"these players cannot start a game ({match.rule})")
        return match

    def choose(self, match: OwnMatch, level: str, luck: int) -> Advice:
        """A computer player's move, from what the table knows. The same arguments give the same move.

        `choose(match, "hard", 0)` is the hint. Raises `BadInput` unless a move is due.
        """
        advice = self.yardstick(match, check_level(level) != EASY, luck)
        return replace(advice, reason="pass" if advice.board == match.position else "best")

    def yardstick(self, match: OwnMatch, greedy: bool, luck: int) -> Advice:
        """The baseline for comparing players: the move that goes furthest if `greedy`, or else any."""
        # Where a move is accepted both before its chores and after them, a person makes the first board.
        boards = sorted(match.boards().items(), key=lambda item: len(item[1].chores))
        by_end = {move.finished: Advice(Move(move.finished), at, chores=move.chores) for at, move in boards}
        if not by_end:
            return Advice(Move(match.position), match.position)
        nearest = min(map(match.distance_left, by_end))
        ends = [end for end in sorted(by_end) if not greedy or match.distance_left(end) == nearest]
        return by_end[pick(ends, luck)]

    def ask(self, question: Mapping[str, object]) -> dict[str, object]:
        """Answer one line of `boardside ask`. Raises `BadInput`."""
        raise BadInput(f"{self.name} answers no questions")


def check_level(level: str) -> str:
    if level not in LEVELS:
        raise BadInput(f"no such level: {short_repr(level)}; choose from {', '.join(LEVELS)}")
    return level


def lasting_options(options: frozenset[str]) -> frozenset[str]:
    """The options that the players chose for this game and the next, without those of one set-up."""
    return frozenset(option for option in options if not option.startswith(SET_UP_OPTIONS))


def pieces_of(player: str | None, game: Game) -> tuple[str, ...]:
    return tuple(piece for piece in game.pieces if piece.endswith(f":{player}"))
