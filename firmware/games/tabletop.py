"""What the page and the simulator need to know of a game, beyond its rules and its kit."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from boardside.engine.game import Match
from boardside.engine.position import Position
from boardside.vision.appearance import Point


class Tabletop(Protocol):
    @property
    def cover(self) -> str | None:
        """The piece that has one of the game's secrets on its other side."""

    @property
    def harbours(self) -> Mapping[str, Point]:
        """Where pieces rest in the board's margin while they are out of play."""

    def piece_of(self, player: str) -> str: ...

    def progress(self, match: Match, player: str) -> tuple[int, int]:
        """How many things a player has, of how many that it takes to win."""

    def watched(self, match: Match) -> Mapping[str, tuple[str, int]]:
        """Each place that is in a piece's view: that piece, and the smallest party that it sees there."""

    def made(self, match: Match) -> Iterable[Position]:
        """Of `Match.boards`, those that a player's own move makes, before any line-up or send-back."""

    def set_up(self, players: int, options: frozenset[str]) -> tuple[Position, bool]:
        """The board for a new game, and whether every cover is then turned over."""
