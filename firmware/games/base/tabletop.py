"""What the page and the simulator need to know of a game, beyond its rules and its kit."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from boardside.engine.match import OwnMatch
from boardside.engine.position import Position
from boardside.engine.referee.prompts import Prompt
from boardside.firmware.kit.design import Drawing
from boardside.vision.appearance import Point


class Tabletop(ABC):
    """A game as it lies on the page's table."""

    @abstractmethod
    def piece_of(self, player: str) -> str:
        """The piece that stands for a player."""

    @abstractmethod
    def progress(self, match: OwnMatch, player: str) -> tuple[int, int]:
        """How many things a player has, and how many it takes to win."""

    @abstractmethod
    def set_up(self, players: int, options: frozenset[str]) -> tuple[Position, bool]:
        """The board for a new game, and whether every cover is then turned over."""

    @property
    def cover(self) -> str | None:
        """The face-down piece, which has one of the game's secrets on its other side."""
        return None

    @property
    def harbours(self) -> Mapping[str, Point]:
        """Where pieces rest in the board's margin while they are out of play."""
        return {}

    @property
    def prizes(self) -> Mapping[str, Mapping[str, Drawing]]:
        """For each seat, what it can win and choose. Each is drawn within 15 mm around the origin."""
        return {}

    def chosen_prizes(self, match: OwnMatch, player: str) -> tuple[str, ...]:
        """Those of `prizes` that a player has."""
        return ()

    @property
    def decks(self) -> Mapping[str, Sequence[tuple[str, str | None]]]:
        """For each piece that cards move: the words on each card, and where it sends the piece."""
        return {}

    def explain_handling(self, prompt: Prompt) -> str:
        """How to do, with a finger, what is asked for now, if that is not plain."""
        return ""

    def watched(self, match: OwnMatch) -> Mapping[str, tuple[str, int]]:
        """The places that a piece can see. For each: that piece, and the smallest party it sees there."""
        return {}

    def own_moves(self, match: OwnMatch) -> Iterable[Position]:
        """The boards of `Match.boards` that a player's own move makes, before any line-up or send-back."""
        boards: Iterable[Position] = match.boards()
        return boards
