"""All that the program needs of one game: its rules, its kit, and its pictures and words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from boardside.engine.game import Game
from boardside.engine.position import Position
from boardside.firmware.games.base.coach import PLAIN, Coach
from boardside.firmware.games.base.drafting import Drafting
from boardside.firmware.games.base.narration import Narration
from boardside.firmware.games.base.pictures import Pictures
from boardside.firmware.games.base.tabletop import Tabletop
from boardside.firmware.games.base.words import Words
from boardside.firmware.kit.design import KitDesign
from boardside.firmware.kit.raster import appearance_of
from boardside.vision.appearance import Appearance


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
    """The set-up of a game that is short enough to watch."""
    secrets: tuple[str, ...] = ()
    """The hidden sides of the face-down pieces, which simulated players shuffle."""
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
        """The name of the game, whichever board it is on."""
        return self.kit.game

    @cached_property
    def appearance(self) -> Appearance:
        """What a `Reader` needs to know of the kit. It is drawn on first use."""
        return appearance_of(self.kit, self.rules.piles, self.rules.name)
