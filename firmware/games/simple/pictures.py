"""A simple game on the OLED."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

from PIL import Image, ImageDraw

from boardside.engine.chores import Chore
from boardside.engine.match import Match
from boardside.firmware.games.base.pictures import Pictures
from boardside.firmware.games.simple.kit import emblem
from boardside.firmware.games.simple.words import SimpleWords
from boardside.firmware.kit.design import KitDesign
from boardside.firmware.screens.canvas import HEIGHT, MEDIUM, SMALL, WIDTH, Screen
from boardside.firmware.screens.icons import LIT, render_one_bit
from boardside.firmware.screens.layouts import MAP_WIDTH
from boardside.vision.appearance import middle

MAP_PX, RING_PX = (36, 57), 3


@cache
def _icon(seat: int, size: int) -> Image.Image:
    return render_one_bit(partial(emblem, seat=seat, colour=LIT), size, size, size / 13)


@dataclass(frozen=True)
class SimplePictures(Pictures):
    """The default icons, map and screens, made from a kit's places and its seats' shapes."""

    _seats: tuple[str, ...]
    _kit: KitDesign
    _words: SimpleWords

    def icon(self, name: str, size: int) -> Image.Image:
        return _icon(self._seats.index(name.rpartition(":")[2]), size)

    def map(self, chores: Sequence[Chore] = (), marked: Sequence[str] = ()) -> Image.Image:
        """The board, with a ring where a piece stands, and a solid dot where it belongs."""
        middles = {place: middle(box) for place, box in self._kit.places.items()}
        low, high = (
            [pick(point[axis] for point in middles.values()) for axis in (0, 1)] for pick in (min, max)
        )
        at = {
            place: [
                RING_PX + round((point[n] - low[n]) / (high[n] - low[n] or 1) * (MAP_PX[n] - 1))
                for n in (0, 1)
            ]
            for place, point in middles.items()
        }
        image = Image.new("1", (MAP_PX[0] + 2 * RING_PX, MAP_PX[1] + 2 * RING_PX))
        draw = ImageDraw.Draw(image)
        draw.point([n for point in at.values() for n in point], fill=1)
        for chore in chores:
            if chore.source and chore.target:
                draw.line(at[chore.source] + at[chore.target], fill=1)
        hollow, solid = [chore.source for chore in chores], [*marked, *(chore.target for chore in chores)]
        for fill, places in ((0, hollow), (1, solid)):
            for x, y in (at[place] for place in places if place):
                draw.ellipse((x - RING_PX, y - RING_PX, x + RING_PX, y + RING_PX), fill=fill, outline=1)
        return image

    def chores(self, match: Match, left: Sequence[Chore]) -> Screen:
        screen, first, beside = Screen(), left[0], WIDTH - MAP_WIDTH
        screen.picture(self.map(left), WIDTH - MAP_WIDTH // 2, HEIGHT // 2)
        screen.text(self._words.news(first), (0, 0, beside, 38), MEDIUM)
        screen.picture(self.icon(first.piece, 20), 10, 51)
        screen.text(f"{first.source or '-'} » {first.target or '-'}", (21, 40, beside - 21, 22), MEDIUM)
        return screen

    def line_up(self, match: Match) -> Screen:
        screen, width = Screen(), WIDTH // len(match.players)
        for index, player in enumerate(match.players):
            screen.picture(self.icon(player, 29), index * width + width // 2, 25)
            screen.caption(self._words.called(player))
        return screen

    def player(self, match: Match, player: str) -> Screen:
        screen = Screen()
        screen.picture(self.icon(player, 36), 36, 18)
        screen.text(self._words.player(player), (0, 38, 72, 12), SMALL)
        return screen
