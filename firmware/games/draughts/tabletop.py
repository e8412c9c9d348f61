"""Draughts on the page's table."""

from dataclasses import dataclass

from boardside.engine.games.draughts.game import USUAL_LAYOUT
from boardside.engine.games.draughts.rules import MAN, MEN_A_SIDE, OPPONENT, count_pieces_of
from boardside.engine.match import Match
from boardside.engine.position import Position
from boardside.firmware.games.base.tabletop import Tabletop


@dataclass(frozen=True)
class DraughtsTabletop(Tabletop):
    """Draughts for the page and the simulator. Progress is the number of pieces captured."""

    def piece_of(self, player: str) -> str:
        return MAN[player]

    def progress(self, match: Match, player: str) -> tuple[int, int]:
        return MEN_A_SIDE - count_pieces_of(match.position, OPPONENT[player]), MEN_A_SIDE

    def set_up(self, players: int, options: frozenset[str]) -> tuple[Position, bool]:
        return USUAL_LAYOUT.set_up, False
