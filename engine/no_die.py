"""Games with no die, such as draughts: the players just take turns, and nobody presses to move."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import NoReturn

from boardside.engine.chores import Chore, apply_chores
from boardside.engine.errors import BadInput
from boardside.engine.game import Game
from boardside.engine.match import Match, Value
from boardside.engine.position import Position


class GameWithoutDie(Game):
    """A `Game` with no chance. Its matches are `MatchWithoutDie`."""

    @property
    def draws(self) -> Mapping[str, tuple[Value, ...]]:
        return {}

    @property
    def seen_as(self) -> Mapping[str, str]:
        """For each piece that the camera may take for another, that other piece.

        A king, which is two men stacked, may be taken for a man. Teaching a board leaves such pieces out.
        """
        return {}


class MatchWithoutDie(Match):
    """A `Match` of two players in which a move is always due, until it is won or drawn.

    Its `turn` is `None` while either player may start: `moves`, `judge` and `played` then take either's. Its
    `chores` are those that nothing waits for, such as crowning a king. `adopted` also works out whose turn it
    is, from who has moved.
    """

    chance = None

    @property
    @abstractmethod
    def is_draw(self) -> bool:
        """Whether the game has ended with no winner."""

    @property
    @abstractmethod
    def is_stalled(self) -> bool:
        """Whether nobody has made progress for so long that a draw is in order."""

    @abstractmethod
    def agree_draw(self) -> Match:
        """End the game with no winner. Raises `BadInput` if it is over."""

    @abstractmethod
    def start_with(self, player: str) -> Match:
        """Give the first move to this player. Raises `BadInput` unless either may start."""

    @abstractmethod
    def steps_to(self, board: Position) -> tuple[Chore, ...]:
        """How a move to this board is made: each hop in order, and then each piece that comes off."""

    def left_by(self, player: str) -> NoReturn:
        raise BadInput("this game has no player to spare")

    def unwatched(self) -> NoReturn:
        raise BadInput("this game cannot be played with no camera")


def has_die(game: Game) -> bool:
    return not isinstance(game, GameWithoutDie)


def look_alikes(game: Game) -> Mapping[str, str]:
    """The game's `seen_as`. In a game with a die, every piece shows as itself."""
    return game.seen_as if isinstance(game, GameWithoutDie) else {}


def without_die(match: Match) -> MatchWithoutDie:
    """The match, for what only a game with no die can do. Raises `BadInput` for any other."""
    if not isinstance(match, MatchWithoutDie):
        raise BadInput("that can happen only in a game with no die")
    return match


def is_draw(match: Match) -> bool:
    return isinstance(match, MatchWithoutDie) and match.is_draw


def is_stalled(match: Match) -> bool:
    return isinstance(match, MatchWithoutDie) and match.is_stalled


def is_over(match: Match) -> bool:
    return match.winner is not None or is_draw(match)


def awaits_move(match: Match) -> bool:
    """Whether a move is due: after a roll, or with no die at any time before the end."""
    return not is_over(match) if isinstance(match, MatchWithoutDie) else bool(match.roll)


def owner_of(piece: str) -> str:
    """The player named at the end of a piece's name: `white` for `man:white`."""
    return piece.rpartition(":")[2]


def mover_of(match: Match, board: Position) -> str:
    """Whose move leads to this board. Before the first move, only the board can tell."""
    return match.turn or next((owner_of(piece) for _, piece in board - match.position), match.players[0])


def hops_of(steps: Sequence[Chore]) -> list[Chore]:
    """Those of a move's steps that go from one place to another."""
    return [step for step in steps if step.source and step.target]


def split_routes(steps: Sequence[Chore]) -> list[list[Chore]]:
    """Group the hops of one or more moves into routes, each made by one piece without a break."""
    routes: list[list[Chore]] = []
    for hop in hops_of(steps):
        if routes and (routes[-1][-1].piece, routes[-1][-1].target) == (hop.piece, hop.source):
            routes[-1].append(hop)
        else:
            routes.append([hop])
    return routes


def find_hops_and_captures_left(
    before: Position, steps: Sequence[Chore], seen: Position
) -> tuple[Chore, ...] | None:
    """The steps of a move that `seen` does not show yet, or `None` if it shows anything but a part of it."""
    hops, removals = hops_of(steps), [step for step in steps if step.target is None]
    left = [step for step in removals if seen.count(step.source or "", step.piece)]
    done = [step for step in removals if step not in left]
    # A jump that comes full circle looks the same before and after, until something has been taken off.
    for count in sorted(range(len(hops) + 1), reverse=bool(done)):
        if apply_chores(before, [*hops[:count], *done]) == seen:
            return (*hops[count:], *left)
    return None
