"""The screens that only Vacation Migration has: the round start, jumps, send-backs and line-ups."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from boardside.engine.chores import Chore
from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.match import MigrationMatch
from boardside.engine.games.migration.pieces import DECKS, FREE, PENGUINS, SHARK, SHIPS, penguin, ship
from boardside.firmware.games.base.pictures import Pictures
from boardside.firmware.games.migration.landmarks import Landmarks
from boardside.firmware.games.migration.minimap import bearing, draw_map
from boardside.firmware.games.migration.sprites import mascot, sprite
from boardside.firmware.games.migration.words import MigrationWords
from boardside.firmware.language import N_, _, capitalise, format_message, ngettext
from boardside.firmware.screens.canvas import HEIGHT, MEDIUM, SMALL, WIDTH, Screen
from boardside.firmware.screens.icons import icon
from boardside.firmware.screens.layouts import MAP_WIDTH, footer, small_die

COLUMN = 43
SHIP_NAMES = {"blue": N_("Blue"), "orange": N_("Orange")}
BESIDE_MAP = WIDTH - MAP_WIDTH


@dataclass(frozen=True)
class MigrationPictures(Pictures):
    """The icons, the map and the screens of Vacation Migration."""

    _board: Board
    _words: MigrationWords

    def icon(self, name: str, size: int) -> Image.Image:
        return sprite(name, size)

    def mascot(self, player: str) -> Image.Image:
        return mascot(player)

    def map(self, chores: Sequence[Chore] = (), marked: Sequence[str] = ()) -> Image.Image:
        return draw_map(self._board, chores, marked)

    def chores(self, match: MigrationMatch, left: Sequence[Chore]) -> Screen:
        if left[0].piece == SHARK and match.cards_by_hand:
            return self._draw_own_cards(match)
        if left[0].piece not in PENGUINS:
            return self._draw_round_start(match, {chore.piece for chore in left})
        return self._draw_melting(left) if left[0].rule == "M23" else self._draw_send_back(left[0])

    def _swims_west(self, match: MigrationMatch) -> bool:
        return any(bearing(self._board, chore) == 180 for chore in match.chores if chore.piece == SHARK)

    def _shark_sprite(self, match: MigrationMatch, size: int) -> Image.Image:
        """The shark, facing the way that it swims."""
        fish = sprite(SHARK, size)
        return fish.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if self._swims_west(match) else fish

    def _draw_own_cards(self, match: MigrationMatch) -> Screen:
        """The round start for players who draw the ships' cards themselves."""
        screen = Screen()
        screen.picture(sprite(SHIPS[0], 28), 14, 14)
        screen.text(_("Draw the cards, move the ships"), (30, 0, WIDTH - 30, 30), SMALL)
        screen.picture(self._shark_sprite(match, 28), 14, 42)
        screen.picture(icon("arrow", 14, 180 * self._swims_west(match)), 14, 57)
        screen.text(_("Then the shark swims one square"), (30, 31, WIDTH - 30, 33), SMALL)
        screen.step = _("Draw the cards"), False
        return screen

    def _draw_round_start(self, match: MigrationMatch, waiting: set[str]) -> Screen:
        """Both ships with their numbers, and the shark with its way. Those not `waiting` have a tick."""
        screen, (shark,) = Screen(), match.position.places_of(SHARK)
        screen.text(_("Move ships and shark"), (0, 0, WIDTH, 10), SMALL)
        for index, (deck, card) in enumerate(zip(DECKS, match.cards, strict=True)):
            left = index * COLUMN
            screen.picture(sprite(ship(deck), 24), left + 20, 19)
            screen.text(_(SHIP_NAMES[deck]), (left, 29, COLUMN - 2, 11), SMALL)
            self._draw_destination(
                screen, left, _("Free") if card == FREE else str(card), done=ship(deck) not in waiting
            )
        left = 2 * COLUMN
        screen.picture(self._shark_sprite(match, 26), left + 21, 20)
        screen.text(_("Shark"), (left, 29, COLUMN - 1, 10), SMALL)
        if SHARK in waiting:
            screen.draw.rounded_rectangle((left, 41, left + COLUMN - 3, HEIGHT - 1), 3, fill=1)
            screen.image.paste(0, (left + 2, 44), icon("arrow", 17, 180 * self._swims_west(match)))
            screen.text(shark, (left + 19, 42, COLUMN - 22, 21), SMALL, ink=0)
        else:
            self._draw_destination(screen, left, shark, done=True)
        steps = [
            f"{_(SHIP_NAMES[deck])} {_('Free') if card == FREE else card}"
            for deck, card in zip(DECKS, match.cards, strict=True)
            if ship(deck) in waiting
        ]
        screen.step = (steps or [f"{_('Shark')} {shark}"])[0], False
        return screen

    @staticmethod
    def _draw_destination(screen: Screen, left: int, text: str, done: bool) -> None:
        """Where a ship or the shark goes: on a bright panel until it is `done`, and then with a tick."""
        if done:
            screen.text(text, (left, 40, COLUMN - 2, 10), SMALL)
            screen.picture(icon("tick", 15), left + 20, 57)
        else:
            screen.draw.rounded_rectangle((left, 41, left + COLUMN - 3, HEIGHT - 1), 3, fill=1)
            screen.text(text, (left + 1, 42, COLUMN - 4, 21), ink=0)

    def _with_map(self, chores: Sequence[Chore]) -> Screen:
        screen = Screen()
        screen.picture(self.map(chores), WIDTH - 21, HEIGHT // 2)
        return screen

    def _draw_send_back(self, chore: Chore) -> Screen:
        """Penguins that jump from the shark or are seen by a ship, and where they go."""
        screen = self._with_map([chore])
        for index, cause in enumerate(chore.causes):
            screen.picture(sprite(cause, 30), 15 + 31 * index + 10 * (len(chore.causes) - 1), 12)
        if len(chore.causes) == 1:
            screen.text(
                _("Jump!") if chore.causes == (SHARK,) else ngettext("Seen!", "Seen!", chore.count),
                (33, 4, BESIDE_MAP - 33, 20),
            )
        self._draw_party(screen, chore, 34)
        who = capitalise(self._words.piece(chore.piece, chore.count))
        way = format_message(
            _("to {target}"), target=Landmarks(self._board, self._words).written(chore.target or "")
        )
        screen.text(f"{who}, {self._words.place(chore.source or '')}\n{way}", (0, 43, BESIDE_MAP, 21))
        screen.step = f"{self._words.place(chore.source or '')} {way}", False
        return screen

    def _draw_party(self, screen: Screen, chore: Chore, y: int) -> None:
        """One symbol for each penguin, and an arrow the way that they go."""
        x = (BESIDE_MAP - 17 * chore.count - 20) // 2 + 8
        for index in range(chore.count):
            screen.picture(sprite(chore.piece, 16), x + 17 * index, y)
        screen.picture(icon("arrow", 16, bearing(self._board, chore) or 0), x + 17 * chore.count + 3, y)

    def _draw_melting(self, left: Sequence[Chore]) -> Screen:
        """The ice melts, and its crew lines up beyond the equator."""
        line = [chore for chore in left if chore.rule == "M23"]
        screen = self._with_map(line)
        screen.text(_("The ice melts!"), (0, 0, BESIDE_MAP, 12), SMALL)
        self._draw_party(
            screen, Chore(line[0].piece, len(line), line[0].source, line[len(line) // 2].target), 23
        )
        squares = " ".join(chore.target or "" for chore in line)
        screen.text(_("Line up on\n{squares}").format(squares=squares), (0, 34, BESIDE_MAP, 30))
        return screen

    def line_up(self, match: MigrationMatch) -> Screen:
        screen, half, teams = Screen(), WIDTH // 2, self._words.teams(match)
        # Where a language's colours are too long to stand beside them, the symbols alone name the teams.
        has_room_for_names = all(SMALL.width(team) <= half - 22 for team in teams)
        for index, (player, team) in enumerate(zip(match.players, teams, strict=True)):
            left, top = index % 2 * half, index // 2 * 25
            if len(match.players) > 2:
                screen.picture(sprite(player, 20), left + 10, top + 12)
                if has_room_for_names:
                    screen.text(team, (left + 21, top + 1, half - 22, 23), SMALL)
                else:
                    screen.caption(self._words.player(player))
                    screen.text(str(len(match.position.places_of(penguin(player)))), (left + 21, top, 24, 24))
            else:
                screen.picture(sprite(player, 32), left + half // 2, 16)
                screen.text(team, (left, 34, half, 16), MEDIUM)
        return screen

    def player(self, match: MigrationMatch, player: str) -> Screen:
        screen = Screen()
        screen.picture(sprite(player, 32), 35, 16)
        screen.text(self._words.player(player), (0, 33, 72, 18))
        return screen

    def foreseen(
        self, match: MigrationMatch, after: MigrationMatch, chores: Sequence[Chore]
    ) -> Screen | None:
        if not chores:
            return None
        sent = [chore for chore in chores if set(chore.causes) & set(SHIPS)]
        screen = self._with_map(sent or chores)
        screen.picture(sprite(sent[0].causes[0], 28) if sent else icon("tick", 26), 14, 14)
        small_die(screen, match, 14, 40)
        refuge = Landmarks(self._board, self._words).written(sent[0].target or "") if sent else ""
        text = (
            format_message(_("Careful! Seen: back to {refuge}"), refuge=refuge)
            if sent
            else _("The ice melts!")
        )
        screen.text(text, (30, 0, BESIDE_MAP - 30, 50))
        footer(screen, _("Sure? Press") if sent else _("Press"), press=True, width=BESIDE_MAP)
        return screen
