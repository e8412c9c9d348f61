"""What a game draws on the OLED."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from PIL import Image

from boardside.engine.chores import Chore
from boardside.engine.match import OwnMatch
from boardside.engine.verdicts import Unfinished
from boardside.firmware.screens.canvas import Screen
from boardside.firmware.screens.icons import die


class Pictures(ABC):
    """A game's icons, and the screens that only it can draw."""

    @abstractmethod
    def icon(self, name: str, size: int) -> Image.Image:
        """A piece or a player, in a square."""

    @abstractmethod
    def map(self, chores: Sequence[Chore] = (), marked: Sequence[str] = ()) -> Image.Image:
        """The board, at most 43 x 64, with an arrow for each chore and these places lit."""

    @abstractmethod
    def chores(self, match: OwnMatch, left: Sequence[Chore]) -> Screen:
        """What to do next, and why. `left` are the chores that are not done yet."""

    @abstractmethod
    def line_up(self, match: OwnMatch) -> Screen:
        """Show who would play if the game started now. The bottom line is left free."""

    @abstractmethod
    def player(self, match: OwnMatch, player: str) -> Screen:
        """Whose turn it is, in the top left 72 x 52 pixels."""

    def mascot(self, player: str) -> Image.Image:
        """A player's picture, about 44 pixels square."""
        return self.icon(player, 44)

    def dice(self, match: OwnMatch, size: int) -> Image.Image:
        """The roll that waits for its move, `size` pixels high and about as wide."""
        return die(match.roll or 0, size)

    def foreseen(self, match: OwnMatch, after: OwnMatch, chores: Sequence[Chore]) -> Screen | None:
        """Show what will follow if the move on the board is made final; `None` if only the next turn does."""
        return self.chores(match, chores) if chores else None

    def unfinished(self, match: OwnMatch, unfinished: Unfinished) -> Screen:
        """What a move that is under way still needs."""
        return self.chores(match, unfinished.chores)
