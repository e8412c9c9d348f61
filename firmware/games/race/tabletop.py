"""A race on the page's table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from boardside.engine.games.race.game import Race
from boardside.engine.games.race.match import RaceMatch
from boardside.engine.games.race.track import counter
from boardside.engine.position import Position
from boardside.firmware.games.base.tabletop import Tabletop
from boardside.firmware.games.race.board_art import BoardArt
from boardside.firmware.games.simple.pack import PROGRESS_SLOTS
from boardside.vision.appearance import Point


@dataclass(frozen=True)
class RaceTabletop(Tabletop):
    """A race for the page and the simulator. Progress is the pieces home, or how far a lone one is."""

    _game: Race
    _art: BoardArt

    @property
    def harbours(self) -> Mapping[str, Point]:
        return self._art.harbours

    def piece_of(self, player: str) -> str:
        return counter(player)

    def progress(self, match: RaceMatch, player: str) -> tuple[int, int]:
        track, steps = match.walks.track, match.steps_of(player)
        if len(steps) > 1 or track.is_home(player, steps[0]):
            slots = len(steps) if len(steps) > 1 else PROGRESS_SLOTS
            return slots * sum(track.is_home(player, step) for step in steps) // len(steps), slots
        return PROGRESS_SLOTS * steps[0] // track.last_step(player), PROGRESS_SLOTS

    def own_moves(self, match: RaceMatch) -> Iterable[Position]:
        boards = (turn.board_at(0) for turn in match.choices.turns)
        return [board for board in boards if board != match.position]

    def set_up(self, players: int, options: frozenset[str]) -> tuple[Position, bool]:
        """Two players sit opposite each other."""
        seats = self._game.seats
        is_opposite = players == 2 and len(seats) == 4 and not self._game.board.track.is_numbered
        return self._game.set_up_for(
            seats[::2] if is_opposite else seats[:players], self._game.board.rules.pieces
        ), False
