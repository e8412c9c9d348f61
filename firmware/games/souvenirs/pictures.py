"""The screens that only Vacation Souvenirs has. They lead with pictures, for players who cannot read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw

from boardside.engine.chores import Chore
from boardside.engine.games.souvenirs.board import Board
from boardside.engine.games.souvenirs.choices import VISIBLE
from boardside.engine.games.souvenirs.match import SouvenirsMatch
from boardside.engine.games.souvenirs.pieces import BACK, FACES_UP, FIGURES, TOKENS, ZONE_SIZE
from boardside.engine.verdicts import Unfinished
from boardside.firmware.games.base.pictures import Pictures
from boardside.firmware.games.souvenirs.drawings import DRAWINGS, EMBLEMS, LINE
from boardside.firmware.games.souvenirs.words import SouvenirsWords
from boardside.firmware.kit.pen import Pen
from boardside.firmware.language import _
from boardside.firmware.screens.canvas import HEIGHT, MEDIUM, SMALL, WIDTH, Screen
from boardside.firmware.screens.icons import DARK, LIT, icon, render_one_bit
from boardside.firmware.screens.layouts import FOOTER_TOP, MAP_WIDTH, footer, small_die

MAP_PX, WIDEST_PITCH, RING = (42, 63), 12, 7
BIG_TOKEN = 50


@cache
def _drawing_icon(name: str, size: int) -> Image.Image:
    """One of `DRAWINGS` as an icon: its shapes are lit, with dark lines between them."""

    def draw(pen: Pen) -> None:
        for path, _fill in DRAWINGS[name]:
            pen.path(path, None, LIT, 1.5)
        for path, fill in DRAWINGS[name]:
            if fill or size > 24:
                pen.path(
                    path, fill and (DARK if fill == LINE else LIT), DARK, 25 / size if size > 24 else 0.8
                )
        for path, fill in DRAWINGS[name][:1]:
            if fill is None:  # a string or a handle, with nothing behind it
                pen.path(path, None, LIT, 1)

    return render_one_bit(draw, size, size, size / 25)


@cache
def _token_icon(piece: str, size: int) -> Image.Image:
    def draw(pen: Pen) -> None:
        pen.dot(0, 0, 17, LIT)
        if piece == BACK:
            pen.box((-9.5, -5, 19, 13.5), DARK, radius=1.5)
            pen.box((-4, -9, 8, 6), None, DARK, 2, radius=1)
        elif size < 30:
            pen.text(0, 10.5, piece[-1], 30, DARK, 0.5)
        else:
            pen.text(-3.8, 10, piece[-1], 29, DARK, 0.5)
            for pip in range(count := int(piece[-1])):
                pen.dot(9.4, (pip - (count - 1) / 2) * 5.2, 2, DARK)

    return render_one_bit(draw, size, size, size / 34)


def _draw_zone(screen: Screen, count: int, left: int, top: int, size: int = 7) -> None:
    """Draw six boxes in a row, with one filled for each souvenir bought."""
    for slot in range(ZONE_SIZE):
        x = left + slot * (size + 2)
        screen.draw.rectangle((x, top, x + size - 1, top + size - 1), fill=int(slot < count), outline=1)


@dataclass(frozen=True)
class SouvenirsPictures(Pictures):
    """The icons, the map and the screens of Vacation Souvenirs."""

    _board: Board
    _words: SouvenirsWords

    def icon(self, name: str, size: int) -> Image.Image:
        return (
            _token_icon(name, size)
            if name in TOKENS
            else _drawing_icon(EMBLEMS[name.rpartition(":")[2]], size)
        )

    def map(self, chores: Sequence[Chore] = (), marked: Sequence[str] = ()) -> Image.Image:
        """The board, with a ring where a piece stands, and a solid dot where it belongs."""
        board = self._board
        across, down = (
            min(WIDEST_PITCH, MAP_PX[0] // board.columns),
            min(WIDEST_PITCH, MAP_PX[1] // board.lines),
        )
        wide, high = max(across, RING), max(down, RING)
        image = Image.new("1", ((board.columns - 1) * across + wide, (board.lines - 1) * down + high))
        draw = ImageDraw.Draw(image)
        at = {dot: (x * across + wide // 2, y * down + high // 2) for dot, (x, y) in board.cells.items()}
        for x, y in at.values():
            arms = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] * (min(across, down) > 4)
            draw.point([(x, y), *arms], fill=1)
        for chore in chores:
            if chore.source and chore.target:
                draw.line((at[chore.source], at[chore.target]), fill=1)
        hollow = [(chore.source, 0) for chore in chores]
        solid = [(dot, 1) for dot in (*marked, *(chore.target for chore in chores))]
        for x, y, fill in ((*at[dot], fill) for dot, fill in hollow + solid if dot):
            draw.ellipse((x - 3, y - 3, x + 3, y + 3), fill=fill, outline=1)
        return image

    def line_up(self, match: SouvenirsMatch) -> Screen:
        """Each traveller over its number, from the one who starts."""
        screen, width = Screen(), WIDTH // len(match.players)
        for index, player in enumerate(match.players):
            screen.picture(self.icon(player, 29), index * width + width // 2, 14)
            screen.picture(
                _token_icon(FACES_UP[match.numbers[player] - 1], 20), index * width + width // 2, 40
            )
            screen.caption(f"{self._words.called(player)} {match.numbers[player]}")
        return screen

    def player(self, match: SouvenirsMatch, player: str) -> Screen:
        screen = Screen()
        screen.picture(self.icon(player, 32), 18, 16)
        screen.picture(_token_icon(FACES_UP[match.numbers[player] - 1], 24), 54, 16)
        screen.text(self._words.player(player), (0, 33, 72, 10), SMALL)
        _draw_zone(screen, match.bought.count(player), 10, 44)
        return screen

    def chores(self, match: SouvenirsMatch, left: Sequence[Chore]) -> Screen:
        """Only the map: this game's only chores between turns are repairs, which have their own screen."""
        screen = Screen()
        screen.picture(self.map(left), WIDTH - MAP_WIDTH // 2, HEIGHT // 2)
        return screen

    def unfinished(self, match: SouvenirsMatch, unfinished: Unfinished) -> Screen:
        screen, turn = Screen(), match.turn or ""
        (goal,) = unfinished.finished.places_of(f"traveller:{turn}")
        face_up = [chore.piece for chore in unfinished.chores if chore.piece in FACES_UP]
        is_taken = not set(unfinished.finished.at(goal)) & set(TOKENS)
        if unfinished.answers:
            screen.picture(_token_icon(BACK, BIG_TOKEN), 25, 25)
            screen.picture(icon("undo", 22), 66, 11)
            screen.text(_("Turn it over!"), (52, 22, WIDTH - 52, 29), MEDIUM)
            footer(screen, _("Lift {who} off {place}").format(who=self._words.called(turn), place=goal))
        elif face_up:
            screen.picture(_token_icon(face_up[0], BIG_TOKEN), 25, 25)
            screen.caption(_("Seen: {number}.").format(number=face_up[0][-1]))
            if buyer := match.buyer(face_up[0]):
                screen.picture(icon("gift", 34), 80, 19)
                cheer = _("Yes!") if buyer == turn else _("For {who}!").format(who=self._words.person(buyer))
                screen.text(cheer, (52, 38, WIDTH - 52, 13))
            else:
                screen.picture(icon("undo", 24), 66, 12)
                screen.text(_("Not this time"), (52, 24, WIDTH - 52, 27))
            footer(screen, _("Take it to the shop") if is_taken else _("Turn it back"))
        else:
            return self._draw_last_steps(match, unfinished, goal, is_taken)
        small_die(screen, match, WIDTH - 8, 7)
        return screen

    def _draw_last_steps(
        self, match: SouvenirsMatch, unfinished: Unfinished, goal: str, is_taken: bool
    ) -> Screen:
        """What is left once a token has been seen: to take it or put it back, and to stand on the dot."""
        token = next((chore for chore in unfinished.chores if chore.piece not in FIGURES), None)
        screen = self.chores(match, [token] if token else unfinished.chores)
        screen.picture(self.icon(token.piece if token else match.turn or "", 30), 28, 15)
        small_die(screen, match, 66, 15)
        if token is None:
            request = _("Stand on {place}")
        else:
            request = _("Take the token off {place}") if is_taken else _("Put the token back on {place}")
        screen.text(request.format(place=goal), (0, 32, WIDTH - MAP_WIDTH, 32))
        return screen

    def foreseen(
        self, match: SouvenirsMatch, after: SouvenirsMatch, chores: Sequence[Chore]
    ) -> Screen | None:
        """If a move buys a souvenir, ask the child to choose one (S9), and show how full their zone is."""
        if after.bought == match.bought:
            return None
        screen, buyer = Screen(), after.bought[-1]
        screen.picture(icon("gift", 46), 24, 25)
        screen.picture(self.icon(buyer, 22), 64, 11)
        screen.picture(icon("tick", 20), 92, 11)
        small_die(screen, match, WIDTH - 8, 10)
        screen.text(_("Choose one!"), (50, 23, WIDTH - 50, 15), MEDIUM)
        _draw_zone(screen, after.bought.count(buyer), 53, FOOTER_TOP - 13, 10)
        screen.caption(_("{count} of {all}.").format(count=after.bought.count(buyer), all=ZONE_SIZE))
        next_step = (
            _("Next: {who}").format(who=self._words.person(after.turn))
            if after.turn
            else _("Press to finish")
        )
        # Where numbers stay up, nothing has asked for the token yet, and the traveller hides it.
        footer(screen, _("Take it, then press") if VISIBLE in match.options else next_step, press=True)
        return screen
