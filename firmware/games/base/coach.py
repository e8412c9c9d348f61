"""What a game adds for a child who cannot read: landmarks, a first game's tips, and a word at the end."""

from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image

from boardside.engine.match import OwnMatch
from boardside.engine.position import Position
from boardside.engine.referee.judging.stages import Ruling
from boardside.firmware.language import _, ngettext


@dataclass(frozen=True)
class Tip:
    """One rule, in a picture and a sentence."""

    name: str
    """Its key in tips.json, which lists the tips that have been given."""
    picture: Image.Image
    """At most 44 pixels square."""
    written: str
    spoken: str


class Coach:
    """A game's help for young players. By default it has no landmarks and no tips."""

    def spot(self, place: str, position: Position) -> str | None:
        """Name a place aloud by the pieces around it; `None` if `Narration.place` says as much."""
        return None

    def way(self, source: str, target: str) -> str | None:
        """The way between two places in steps, such as "2 steps forward"; `None` if the game has no words."""
        return None

    def back(self, count: int) -> str:
        """The words for taking a piece back, when it has gone this many steps too far."""
        return ngettext("back one step", "back {count} steps", count).format(count=count)

    def tips(self, match: OwnMatch, ruling: Ruling) -> Iterator[Tip]:
        """The rules that matter now, the most pressing first."""
        return iter(())

    def praise(self, match: OwnMatch, player: str) -> str:
        """Something true of this player's game, with `{player}` left as a placeholder."""
        return _("{player} played to the very end")


PLAIN = Coach()
