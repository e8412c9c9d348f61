"""Questions about a turn's boards that need no list of them all.

A game with few boards to a turn needs nothing here: `Match.boards` answers. One with many is `Searchable`.
"""

from collections import ChainMap
from collections.abc import Collection, Mapping
from typing import Any, Protocol, runtime_checkable

from boardside.engine.chores import Chore, find_repairs
from boardside.engine.match import Match
from boardside.engine.no_die import MatchWithoutDie
from boardside.engine.position import Position
from boardside.engine.verdicts import Move, Unchanged


@runtime_checkable
class Searchable(Protocol):
    """A `Match` that answers the referee's questions about a turn without listing all its boards.

    Write all four methods if a turn can have thousands of boards. There is no need to inherit from this.
    """

    def boards_around(self, sure: Position, free: Collection[str]) -> Mapping[Position, Move]:
        """The legal boards that have the mover's pieces as in `sure`, and any others on `free` places.

        It may give other legal boards as well.
        """

    def examples(self, lifted: Position, put: Position) -> Mapping[Position, Move]:
        """A few legal boards: enough to show each way to go on, once pieces are `lifted` and `put`."""

    def steps_to(self, board: Position) -> tuple[Chore, ...]:
        """Which piece went where, to make this board."""

    def first_leg(self, board: Position) -> Position:
        """The board at which a move to `board` pauses, or `board` itself if it goes straight there."""


def merge_boards(maps: list[Any]) -> Mapping[Position, Move]:
    """Several maps of boards as one, without listing them. The first that has a board says what it means."""
    merged: Mapping[Position, Move] = maps[0] if len(maps) == 1 else ChainMap(*maps)
    return merged


def boards_around(match: Match, sure: Position, free: Collection[str]) -> Mapping[Position, Move]:
    """As `Searchable.boards_around`, for any match."""
    return match.boards_around(sure, free) if isinstance(match, Searchable) else match.boards()


def examples(match: Match, lifted: Position, put: Position) -> Mapping[Position, Move]:
    """As `Searchable.examples`, for any match."""
    return match.examples(lifted, put) if isinstance(match, Searchable) else match.boards()


def steps_to(match: Match, board: Position) -> tuple[Chore, ...]:
    """Which piece went where, to make this board. For a legal board, these are legal steps."""
    if isinstance(match, MatchWithoutDie) or (match.roll and isinstance(match, Searchable)):
        return match.steps_to(board)
    return find_repairs(match.position, board)


def first_leg(match: Match, board: Position) -> Position:
    """Where a move to this board pauses, as a crew does on the equator. Most moves go straight there."""
    return match.first_leg(board) if match.roll and isinstance(match, Searchable) else board


def may_stay(match: Match) -> bool:
    """Whether the turn can end with the board unchanged."""
    verdict = match.judge(match.position)
    if isinstance(verdict, Unchanged) and verdict.may_stay is not None:
        return verdict.may_stay
    return Move(match.position) in match.moves()
