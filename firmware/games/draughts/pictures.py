"""Draughts on the OLED."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from PIL import Image, ImageDraw

from boardside.engine.chores import Chore
from boardside.engine.games.draughts.rules import KING, SIZE, SQUARES, WHITE
from boardside.engine.match import Match
from boardside.engine.no_die import hops_of, owner_of
from boardside.engine.verdicts import Unfinished
from boardside.firmware.games.base.pictures import Pictures
from boardside.firmware.games.draughts.discs import CROWN
from boardside.firmware.games.draughts.words import DraughtsWords
from boardside.firmware.kit.pen import Pen
from boardside.firmware.language import _
from boardside.firmware.screens.canvas import HEIGHT, MEDIUM, SMALL, WIDTH, Screen
from boardside.firmware.screens.icons import DARK, LIT, render_one_bit
from boardside.firmware.screens.layouts import FOOTER_TOP, MAP_WIDTH

SQUARE_PX = 5
BESIDE_MAP = WIDTH - MAP_WIDTH


@cache
def _icon(side: str, is_king: bool, size: int) -> Image.Image:
    """A piece's icon: lit for White, an outline for Black, and with a crown for a king."""

    def draw(pen: Pen) -> None:
        face, marks = (LIT, DARK) if side == WHITE else (DARK, LIT)
        pen.dot(0, 0, 9.1, face, LIT, max(1.2, 24 / size))
        if is_king:
            with pen.at(0, 0.4, 0.68):
                pen.path(CROWN, marks)
        else:
            pen.dot(0, 0, 5.4, None, marks, max(0.8, 19 / size))

    return render_one_bit(draw, size, size, size / 20)


def _middle(square: str) -> tuple[int, int]:
    """The pixel in the middle of a square on the map."""
    column, row = SQUARES[square]
    return 3 + column * SQUARE_PX, 3 + (SIZE - 1 - row) * SQUARE_PX


@dataclass(frozen=True)
class DraughtsPictures(Pictures):
    """The icons, the map and the screens of draughts."""

    _words: DraughtsWords

    def icon(self, name: str, size: int) -> Image.Image:
        return _icon(owner_of(name), name in KING.values(), size)

    def mascot(self, player: str) -> Image.Image:
        return _icon(player, True, 44)

    def map(self, chores: Sequence[Chore] = (), marked: Sequence[str] = ()) -> Image.Image:
        """The board: a ring where a piece stands, a dot where it belongs, and a cross where one comes off."""
        image = Image.new("1", (SIZE * SQUARE_PX + 2,) * 2)
        draw, hops = ImageDraw.Draw(image), hops_of(chores)
        draw.rectangle((0, 0, image.width - 1, image.height - 1), outline=1)
        draw.point([*product(range(3, image.width, SQUARE_PX), repeat=2)], fill=1)
        for hop in hops:
            draw.line((*_middle(hop.source or ""), *_middle(hop.target or "")), fill=1)
        for x, y in (_middle(chore.source) for chore in chores if chore.source and not chore.target):
            draw.line((x - 2, y - 2, x + 2, y + 2), fill=1)
            draw.line((x - 2, y + 2, x + 2, y - 2), fill=1)
        hollow, solid = [hop.source for hop in hops], [*marked, *(chore.target for chore in chores)]
        for fill, squares in ((0, hollow), (1, solid)):
            for x, y in map(_middle, filter(None, squares)):
                draw.ellipse((x - 2, y - 2, x + 2, y + 2), fill=fill, outline=1)
        return image

    def chores(self, match: Match, left: Sequence[Chore]) -> Screen:
        """Ask for a king to be crowned. The bottom line is left free, to say whose turn it is."""
        screen, crowning = Screen(), left[0]
        screen.picture(self.map([crowning]), WIDTH - MAP_WIDTH // 2, FOOTER_TOP // 2)
        screen.picture(self.icon(crowning.piece, 26), 13, 13)
        screen.text(_("A king!"), (28, 0, BESIDE_MAP - 28, 26), MEDIUM)
        screen.text(
            _("Put a second one on {place}").format(place=crowning.target), (0, 27, BESIDE_MAP, 24), SMALL
        )
        return screen

    def foreseen(self, match: Match, after: Match, chores: Sequence[Chore]) -> Screen | None:
        return None

    def unfinished(self, match: Match, unfinished: Unfinished) -> Screen:
        screen, left = Screen(), unfinished.chores
        screen.picture(self.map(left), WIDTH - MAP_WIDTH // 2, HEIGHT // 2)
        screen.text(_("Take off what you jumped"), (0, 0, BESIDE_MAP, 40 if left else HEIGHT), MEDIUM)
        if left:
            screen.picture(self.icon(left[0].piece, 20), 10, 53)
            places = " ".join(chore.source or "" for chore in left)
            screen.text(places, (22, 42, BESIDE_MAP - 22, 22), MEDIUM)
        return screen

    def line_up(self, match: Match) -> Screen:
        screen = Screen()
        for index, player in enumerate(match.players):
            screen.picture(self.icon(player, 34), WIDTH // 4 + index * WIDTH // 2, 18)
            screen.text(self._words.player(player), (index * WIDTH // 2, 38, WIDTH // 2, 12), SMALL)
        return screen

    def player(self, match: Match, player: str) -> Screen:
        screen = Screen()
        screen.picture(self.icon(player, 29), 36, 14)
        screen.text(_("{player}'s turn").format(player=self._words.player(player)), (0, 29, 72, 22), SMALL)
        return screen
