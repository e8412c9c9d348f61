"""Vacation Migration on the page's table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.match import MigrationMatch
from boardside.engine.games.migration.parties import Places
from boardside.engine.games.migration.pieces import (
    DECKS,
    LARGEST_TEAM,
    SHARK,
    SHIPS,
    cabana,
    colony,
    penguin,
    ship,
)
from boardside.engine.games.migration.sightings import field_of_view
from boardside.engine.position import Position
from boardside.firmware.games.base.tabletop import Tabletop
from boardside.firmware.games.migration.board_art import board_size
from boardside.firmware.kit import frame
from boardside.vision.appearance import Point


def built_in_harbours(board: Board) -> Mapping[str, Point]:
    """Where each ship rests in the built-in board's margin."""
    size = board_size(board)
    return {
        ship(deck): frame.in_quarter(size, quarter, 14, size[1] * 3 / 8 - 6)
        for deck, quarter in zip(DECKS, (2, 0), strict=True)
    }


@dataclass(frozen=True)
class MigrationTabletop(Tabletop):
    """Vacation Migration for the page and the simulator. Progress is the number of penguins home."""

    _board: Board
    _harbours: Mapping[str, Point] = field(compare=False)

    @property
    def harbours(self) -> Mapping[str, Point]:
        return self._harbours

    def piece_of(self, player: str) -> str:
        return penguin(player)

    def progress(self, match: MigrationMatch, player: str) -> tuple[int, int]:
        places = match.position.places_of(penguin(player))
        return places.count(cabana(player)), len(places)

    def watched(self, match: MigrationMatch) -> Mapping[str, tuple[str, int]]:
        return field_of_view(match.rules, tuple(item for item in match.position if item[1] in SHIPS))

    def own_moves(self, match: MigrationMatch) -> Iterable[Position]:
        ways = match.ways()
        examples, before = dict[tuple[str, bool], Places](), set(ways.before)
        swims = ways.swims() - {ways.before}
        for places in swims:  # one for each square and kind of move is enough to show where they lead
            examples |= {(place, len(before.difference(places)) == 1): places for place in places}
        made = [
            *(ways.board_before_line_up(*way) for way in ways.sailings()),
            *map(ways.board, sorted(examples.values())),
        ]
        return [board for board in dict.fromkeys(made) if board != match.position]

    def set_up(self, players: int, options: frozenset[str]) -> tuple[Position, bool]:
        teams = [(colony(team), penguin(team)) for team in self._board.teams[:players]] * LARGEST_TEAM
        return Position.of([*teams, (self._board.grid[0, self._board.equator], SHARK)]), False
