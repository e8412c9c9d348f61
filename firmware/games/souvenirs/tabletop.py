"""Vacation Souvenirs on the page's table."""

from dataclasses import dataclass

from boardside.engine.games.souvenirs.choices import VISIBLE
from boardside.engine.games.souvenirs.game import Souvenirs
from boardside.engine.games.souvenirs.match import SouvenirsMatch
from boardside.engine.games.souvenirs.pieces import BACK, FIGURES, ZONE_SIZE, traveller
from boardside.engine.position import Position
from boardside.firmware.games.base.tabletop import Tabletop


@dataclass(frozen=True)
class SouvenirsTabletop(Tabletop):
    """Vacation Souvenirs for the page and the simulator. Progress is the number of souvenirs bought."""

    _rules: Souvenirs
    cover: str = BACK

    def piece_of(self, player: str) -> str:
        return traveller(player)

    def progress(self, match: SouvenirsMatch, player: str) -> tuple[int, int]:
        return match.bought.count(player), ZONE_SIZE

    def set_up(self, players: int, options: frozenset[str]) -> tuple[Position, bool]:
        """The board for a new game.

        If numbers stay up, it has no travellers yet, so all can be read (S15).
        """
        face_up = VISIBLE in options
        return self._rules.full_set_up.without(*FIGURES[0 if face_up else players :]), face_up
