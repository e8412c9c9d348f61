"""A race on the OLED."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw

from boardside.engine.chores import Chore
from boardside.engine.games.race.dice import faces_of
from boardside.engine.games.race.match import TAKE_OFF, RaceMatch
from boardside.engine.games.race.track import Track, owner_of
from boardside.firmware.games.base.pictures import Pictures
from boardside.firmware.games.race.figures import ANIMALS
from boardside.firmware.games.race.words import RaceWords
from boardside.firmware.screens.canvas import HEIGHT, MEDIUM, SMALL, WIDTH, Screen
from boardside.firmware.screens.icons import DARK, LIT, die, render_one_bit
from boardside.firmware.screens.layouts import MAP_WIDTH, message

MAP_PX, RING_PX, WIDEST_CELL_PX = (36, 57), 3, 7


@cache
def _icon(player: str, size: int) -> Image.Image:
    return render_one_bit(lambda pen: ANIMALS[player](pen, LIT, DARK), size, size, size / 12.6)


@dataclass(frozen=True)
class RacePictures(Pictures):
    """The players' animals, the map, and the screens that are made from them."""

    _track: Track
    _words: RaceWords

    def icon(self, name: str, size: int) -> Image.Image:
        return _icon(owner_of(name), size)

    def dice(self, match: RaceMatch, size: int) -> Image.Image:
        faces = faces_of(match.throw or 0)
        if len(faces) == 1:
            return super().dice(match, size)
        image, side = Image.new("1", (size + 6, size)), (size + 4) // 2 | 1
        image.paste(die(faces[0], side), (0, 0))
        image.paste(die(faces[1], side), (image.width - side, size - side))
        return image

    def map(self, chores: Sequence[Chore] = (), marked: Sequence[str] = ()) -> Image.Image:
        """A dot for each square, with a ring where a piece stands, and a solid disc where it belongs."""
        columns, rows = self._track.size
        pitch = min(WIDEST_CELL_PX, MAP_PX[0] / max(columns - 1, 1), MAP_PX[1] / max(rows - 1, 1))

        def point(column: float, row: float) -> tuple[int, int]:
            return RING_PX + round(column * pitch), RING_PX + round((rows - 1 - row) * pitch)

        image = Image.new("1", (point(columns - 1, 0)[0] + RING_PX + 1, point(0, 0)[1] + RING_PX + 1))
        draw, middles = ImageDraw.Draw(image), {}
        for place, cells in self._track.cells.items():
            (west, south), (east, north) = min(cells), max(cells)
            middles[place] = point((west + east) / 2, (south + north) / 2)
            draw.rectangle((*point(west, north), *point(east, south)), outline=1)
        for chore in chores:
            if chore.source and chore.target:
                draw.line((middles[chore.source], middles[chore.target]), fill=1)
        hollow, solid = [chore.source for chore in chores], [*marked, *(chore.target for chore in chores)]
        for fill, places in ((0, hollow), (1, solid)):
            for x, y in (middles[place] for place in places if place):
                draw.ellipse((x - RING_PX, y - RING_PX, x + RING_PX, y + RING_PX), fill=fill, outline=1)
        return image

    def chores(self, match: RaceMatch, left: Sequence[Chore]) -> Screen:
        first, beside, words = left[0], WIDTH - MAP_WIDTH, self._words
        if first.rule == TAKE_OFF:
            return message(self.icon(first.piece, 32), words.news(first))
        screen = Screen()
        screen.picture(self.map(left[:1]), WIDTH - MAP_WIDTH // 2, HEIGHT // 2)
        screen.text(words.news(first), (0, 0, beside, 40), MEDIUM)
        screen.picture(self.icon(first.piece, 20), 10, 52)
        route = " » ".join(words.place(place or "") for place in (first.source, first.target))
        screen.text(route, (21, 41, beside - 21, 22), MEDIUM)
        return screen

    def line_up(self, match: RaceMatch) -> Screen:
        """Each player's animal, above the number of their pieces in a game that has teams."""
        screen, width, has_teams = Screen(), WIDTH // len(match.players), match.walks.rules.pieces > 1
        for index, (player, team) in enumerate(zip(match.players, self._words.teams(match), strict=True)):
            screen.picture(self.icon(player, 29), index * width + width // 2, 17 if has_teams else 25)
            if has_teams:
                screen.text(str(match.teams[player]), (index * width, 34, width, 16), MEDIUM)
            screen.caption(self._words.called(player) if has_teams else team)
        return screen

    def player(self, match: RaceMatch, player: str) -> Screen:
        screen = Screen()
        screen.picture(self.icon(player, 36), 36, 18)
        screen.text(self._words.player(player), (0, 38, 72, 12), SMALL)
        return screen
