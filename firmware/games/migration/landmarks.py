"""Places by what a child sees there: the whale, blue number 5, the island with Yellow next to it."""

from dataclasses import dataclass

from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.pieces import PENGUINS, cabana, colour_of
from boardside.engine.position import Position
from boardside.firmware.games.migration.squares import creature_on
from boardside.firmware.games.migration.words import MigrationWords
from boardside.firmware.language import N_, _, format_message

COLD_LIFE = (N_("the whale"), N_("the fish"), N_("the seal"))
WARM_LIFE = (N_("the turtle"), N_("the fish"), N_("the jellyfish"))
NUMBERS = {"blue": N_("blue number {number}"), "orange": N_("orange number {number}")}
AROUND = {
    (0, -1): N_("the square just past {landmark}"),
    (-1, 0): N_("the square beside {landmark}"),
    (1, 0): N_("the square beside {landmark}"),
    (0, 1): N_("the square just before {landmark}"),
    **dict.fromkeys([(-1, -1), (1, -1), (-1, 1), (1, 1)], N_("the square near {landmark}")),
}
"""How to name a square by a landmark that lies this many columns and rows from it."""


@dataclass(frozen=True)
class Landmarks:
    """Names the places of one board by what is printed on or near them."""

    _board: Board
    _words: MigrationWords
    _has_creatures: bool = True
    """Whether sea creatures are printed. A family's own board may have been taught, and have none."""

    def printed(self, place: str) -> str | None:
        """The landmark that is printed on this very place, if any."""
        board = self._board
        if board.is_home(place):
            return _("the cabana") if place == cabana(colour_of(place)) else _("the colony")
        if board.is_safe(place):
            return _("the island") if place in board.islands else _("the safe iceberg")
        if board.row(place) == board.equator:
            return _("the equator")
        for deck, stops in board.stops.items():
            for number in (card for card, square in stops.items() if square == place):
                return _(NUMBERS[deck]).format(number=number)
        kind = creature_on(board, place) if self._has_creatures else None
        return None if kind is None else _((COLD_LIFE if board.is_south(place) else WARM_LIFE)[kind])

    def spoken(self, place: str, position: Position | None = None) -> str:
        """A place's name for the voice: the nearest landmark first, and then the square's name."""
        here, square = self.printed(place), place.upper()
        if here and self._board.is_home(place):
            return here
        around = self._neighbours(place)
        beside = (at for way, at in around.items() if 0 in way)
        teams = [p for at in beside for p in (position or Position()).at(at) if p in PENGUINS]
        if here and teams and self._board.is_safe(place):
            player = self._words.player(colour_of(teams[0]))
            return _("{landmark} with {player} next to it, {square}").format(
                landmark=here, player=player, square=square
            )
        if here:
            return _("{landmark} at {square}").format(landmark=here, square=square)
        for way, neighbour in around.items():
            if landmark := self.printed(neighbour):
                return f"{format_message(_(AROUND[way]), landmark=landmark)}, {square}"
        return _("square {square}").format(square=square)

    def written(self, place: str) -> str:
        """A place's name for the screen, to follow "to"."""
        board = self._board
        if not board.is_safe(place) or board.is_home(place):
            return self._words.place(place)
        return (_("island {place}") if place in board.islands else _("iceberg {place}")).format(place=place)

    def _neighbours(self, place: str) -> dict[tuple[int, int], str]:
        """The squares around a place, by their offset in columns and rows. Homes are left out."""
        column, row = self._board.cells[place][0]
        cells = {way: self._board.grid.get((column + way[0], row + way[1])) for way in AROUND}
        return {way: at for way, at in cells.items() if at and not self._board.is_home(at)}
