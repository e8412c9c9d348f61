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
    """It is kept in tips.json once the tip has been told."""
    picture: Image.Image
    """At most 44 pixels square."""
    written: str
    spoken: str


class Coach:
    """For a game that adds nothing of its own."""

    def spot(self, place: str, position: Position) -> str | None:
        """Aloud, a place by the pieces around it, where that says more than `Narration.place`."""
        return None

    def back(self, count: int) -> str:
        """The repair for so many steps too far."""
        return ngettext("back one step", "back {count} steps", count).format(count=count)

    def tips(self, match: OwnMatch, ruling: Ruling) -> Iterator[Tip]:
        """The rules that matter now, the most pressing first."""
        return iter(())

    def praise(self, match: OwnMatch, player: str) -> str:
        """Something true of this player's game, with a hole for `{player}`."""
        return _("{player} played to the very end")


PLAIN = Coach()
