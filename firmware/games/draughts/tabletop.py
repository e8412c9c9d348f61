"""Draughts on the page's table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from boardside.engine.game import Match
from boardside.engine.games.draughts.game import USUAL_LAYOUT
from boardside.engine.games.draughts.rules import MAN, MEN_A_SIDE, OPPONENT, count
from boardside.engine.position import Position
from boardside.vision.appearance import Point


@dataclass(frozen=True)
class DraughtsTabletop:
    cover: str | None = None
    harbours: Mapping[str, Point] = field(default_factory=dict, compare=False)

    def piece_of(self, player: str) -> str:
        return MAN[player]

    def progress(self, match: Match, player: str) -> tuple[int, int]:
        return MEN_A_SIDE - count(match.position, OPPONENT[player]), MEN_A_SIDE

    def watched(self, match: Match) -> Mapping[str, tuple[str, int]]:
        return {}

    def made(self, match: Match) -> Iterable[Position]:
        return match.boards()

    def set_up(self, players: int, options: frozenset[str]) -> tuple[Position, bool]:
        return USUAL_LAYOUT.set_up, False
