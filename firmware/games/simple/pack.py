"""A simple game, put together."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from boardside.engine.chores import undo_chores
from boardside.engine.match import Match
from boardside.engine.position import Position
from boardside.engine.simple import SimpleGame
from boardside.firmware.games.base.drafting import Drafting
from boardside.firmware.games.base.tabletop import Tabletop
from boardside.firmware.games.pack import GamePack
from boardside.firmware.games.simple.pictures import SimplePictures
from boardside.firmware.games.simple.words import SimpleNarration, SimpleWords
from boardside.firmware.kit.design import KitDesign

PROGRESS_SLOTS = 5


@dataclass(frozen=True)
class SimpleTabletop(Tabletop):
    """A simple game for the page and the simulator. Progress is the share of the steps that are made."""

    _game: SimpleGame

    def piece_of(self, player: str) -> str:
        return self._game.piece_of(player)

    def progress(self, match: Match, player: str) -> tuple[int, int]:
        left, whole = (
            self._game.steps_left(each, player) for each in (match.position, self._game.full_set_up)
        )
        return max(0, PROGRESS_SLOTS * (whole - left) // whole), PROGRESS_SLOTS

    def own_moves(self, match: Match) -> Iterable[Position]:
        moves = self._game.moves(match.position, match.turn or "", match.roll or 0)
        return [undo_chores(move.finished, move.chores) for move in moves]

    def set_up(self, players: int, options: frozenset[str]) -> tuple[Position, bool]:
        return self._game.set_up_for(self._game.seats[:players]), False


def simple_pack(game: SimpleGame, kit: KitDesign, wording: Mapping[str, str] | None = None) -> GamePack:
    """A whole game from its rules and its kit, with default screens, words and voice.

    Name a function that returns this in the entry point group `boardside.games`, and every command knows the
    game. To replace a default, use `dataclasses.replace` on the result.

    Args:
        game: The rules.
        kit: Such as `simple_kit` makes.
        wording: A few words for each `Chore.rule` and `Refusal.reason` of the game's own. A refusal's may
        have `{piece}`, `{place}`, and its numbers as `{0}` and `{1}`.
    """
    words, tabletop = SimpleWords(kit, wording or {}), SimpleTabletop(game)
    pictures, set_up = SimplePictures(game.seats, kit, words), game.set_up_for(game.seats[:2])
    return GamePack(game, kit, words, pictures, SimpleNarration(words), tabletop, Drafting(), set_up)
