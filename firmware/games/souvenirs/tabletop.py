"""Vacation Souvenirs on the page's table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from boardside.engine.game import Match
from boardside.engine.games.souvenirs.choices import VISIBLE
from boardside.engine.games.souvenirs.game import Souvenirs
from boardside.engine.games.souvenirs.match import SouvenirsMatch
from boardside.engine.games.souvenirs.pieces import BACK, FIGURES, ZONE_SIZE, traveller
from boardside.engine.position import Position
from boardside.vision.appearance import Point


@dataclass(frozen=True)
class SouvenirsTabletop:
    _rules: Souvenirs
    cover: str = BACK
    harbours: Mapping[str, Point] = field(default_factory=dict, compare=False)

    def piece_of(self, player: str) -> str:
        return traveller(player)

    def progress(self, match: Match, player: str) -> tuple[int, int]:
        assert isinstance(match, SouvenirsMatch)
        return match.bought.count(player), ZONE_SIZE

    def watched(self, match: Match) -> Mapping[str, tuple[str, int]]:
        return {}

    def made(self, match: Match) -> Iterable[Position]:
        return match.boards()

    def set_up(self, players: int, options: frozenset[str]) -> tuple[Position, bool]:
        """The camera must read numbers that stay up before any traveller covers one (S15)."""
        face_up = VISIBLE in options
        return self._rules.full_set_up.without(*FIGURES[0 if face_up else players :]), face_up
