"""All that the program needs of one game: its rules, its kit, and its pictures and words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from PIL import Image

from boardside.engine.chores import Chore
from boardside.engine.game import Advice, Game, Match, Refusal, Unfinished, Value
from boardside.engine.position import Position
from boardside.firmware.games.coach import PLAIN, Coach
from boardside.firmware.games.drafting import Drafting
from boardside.firmware.games.tabletop import Tabletop
from boardside.firmware.kit.design import KitDesign
from boardside.firmware.kit.raster import appearance_of
from boardside.firmware.screens.canvas import Screen
from boardside.firmware.voice.lines import Line, Telling
from boardside.vision.appearance import Appearance


class Words(Protocol):
    """For the screen and the transcript, in the current language."""

    def title(self) -> str: ...

    def player(self, name: str) -> str:
        """As a heading: "Red". It takes no article in any language, so it fits any sentence."""

    def called(self, name: str) -> str:
        """The same inside a line: "red"."""

    def option(self, option: str) -> str:
        """One of a match's `options`, for a transcript."""

    def house_rule(self, option: str) -> str:
        """The same as the menu has it, or nothing for an option that is no house rule."""

    def piece(self, piece: str, count: int = 1) -> str:
        """As in "Put ... on c4": "the shark", "2 red"."""

    def place(self, place: str) -> str: ...

    def within(self, place: str) -> str:
        """With its preposition: "on c4", "in the cabana"."""

    def side(self, side: str) -> str:
        """The board's top, bottom, left or right."""

    def choice(self, choice: str, options: frozenset[str], preview: Match | None) -> str:
        """A line of the menu before a game, with its present value."""

    def tally(self, match: Match, tally: str) -> str: ...

    def steps(self, match: Match) -> str:
        """What the roll allows."""

    def victory(self, match: Match) -> str: ...

    def refusal(self, refusal: Refusal, turn: str | None) -> str: ...

    def reason(self, advice: Advice) -> str:
        """Why a hint is a good move."""

    def chore(self, chore: Chore) -> str:
        """A line of a transcript."""

    def draw(self, name: str, value: Value) -> str:
        """A card, for a transcript."""

    def teams(self, match: Match) -> list[str]:
        """Each player, as they began."""

    def board(self, position: Position) -> list[str]:
        """The board as lines of text."""


class Pictures(Protocol):
    def icon(self, name: str, size: int) -> Image.Image:
        """A piece or a player, in a square."""

    def mascot(self, player: str) -> Image.Image:
        """About 44 pixels square."""

    def map(self, chores: Sequence[Chore] = (), marked: Sequence[str] = ()) -> Image.Image:
        """The board, at most 43 x 64, with an arrow for each chore and these places lit."""

    def chores(self, match: Match, left: Sequence[Chore]) -> Screen:
        """What to do next, and why. `left` are the chores that are not done yet."""

    def foreseen(self, match: Match, after: Match, chores: Sequence[Chore]) -> Screen | None:
        """What will follow if the move on the board is made final; `None` if it is only the next turn."""

    def unfinished(self, match: Match, unfinished: Unfinished) -> Screen: ...

    def line_up(self, match: Match) -> Screen:
        """Who would play, above the bottom line."""

    def player(self, match: Match, player: str) -> Screen:
        """Whose turn it is, in the top left 72 x 52 pixels."""


class Narration(Protocol):
    """For the voice, in the current language."""

    def piece(self, piece: str, count: int = 1) -> str:
        """With its article: "the 2 red penguins"."""

    def place(self, place: str) -> str:
        """As a child sees it: "the little island at C9"."""

    def line_up(self, match: Match) -> tuple[Line, ...]:
        """Who would play."""

    def chore(self, match: Match, left: Sequence[Chore]) -> Telling:
        """The first of the chores that are `left`, and its cause."""

    def foreseen(self, match: Match, after: Match, chores: Sequence[Chore]) -> Telling:
        """The news in a legal move, if any, and its sound. With `chores`, it also asks for the press."""

    def unfinished(self, match: Match, unfinished: Unfinished) -> Telling: ...

    def refusal(self, refusal: Refusal) -> Line:
        """A reason that only this game has, without its repair."""

    def victory(self, match: Match) -> Line:
        """What follows the winner's name."""


@dataclass(frozen=True)
class GamePack:
    """All that Boardside needs of one game on one board. `game_named`, `read_board` and `simple_pack` give
    one.

    Attributes:
        rules: The `Game`.
        kit: What is printed.
        appearance: What a `Reader` needs to know of that.
        words: Its wording for the screen and the transcript.
        pictures: Its screens.
        narration: Its wording for the voice.
        tabletop: What the page and the simulator need.
        drafting: How a board of one's own is marked on a photograph.
        coach: Its tips for a first game, and its praise at the end.
    """

    rules: Game
    kit: KitDesign
    words: Words
    pictures: Pictures
    narration: Narration
    tabletop: Tabletop
    drafting: Drafting
    demo_set_up: Position
    """A game short enough to watch."""
    secrets: tuple[str, ...] = ()
    """What simulated players shuffle under the pieces that hide something."""
    cells: Mapping[str, tuple[tuple[int, int], ...]] = field(default_factory=dict)
    """Each place's columns and lines on the map, from 0 at the top left."""
    board_text: str = ""
    """A board file that gives this board again. A built-in board has none."""
    summary: str = ""
    """The board in a line, for `boardside check`."""
    cautions: tuple[str, ...] = ()
    """What is allowed, but may not be what the board's author meant."""
    coach: Coach = PLAIN

    def __hash__(self) -> int:
        return hash(self.rules.name)

    @property
    def kind(self) -> str:
        """The game, whatever the board."""
        return self.kit.game

    @cached_property
    def appearance(self) -> Appearance:
        return appearance_of(self.kit, self.rules.piles, self.rules.name)
