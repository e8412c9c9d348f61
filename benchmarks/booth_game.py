"""A whole game in the photobooth: simulated players move, and the real loop gets a render of each board."""

import random
import sys
import tempfile
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from benchmarks.photobooth.score import judged
from benchmarks.studio import Studio
from boardside.engine.position import Position
from boardside.engine.reading import Reading, Status
from boardside.firmware.games.pack import GamePack
from boardside.firmware.own_boards.board import OwnBoard
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim.players import SETTLE_S, Players
from boardside.firmware.sim.rig import Rig
from boardside.firmware.storage.saved_games import Store

MOST_NUDGES = 6
BUMP_EVERY = 12
"""After so many boards the room is drawn afresh, with the board and the camera somewhere else."""
MUST_READ = 0.9
"""At the first look: the photobooth's target for pieces that stand."""


def _find_opposites(pack: GamePack) -> dict[str, str]:
    """Where half a turn takes each place. One with no opposite stays."""
    cells = {place: spots[0] for place, spots in pack.cells.items()}
    right, bottom = (min(axis) + max(axis) for axis in zip(*cells.values(), strict=True))
    opposite = {(right - x, bottom - y): place for place, (x, y) in cells.items()}
    return {place: opposite.get(cell, place) for place, cell in cells.items()}


class BoothPlayers(Players):
    """Each board is photographed. They nudge what the screen asks about."""

    def __init__(self, rig: Rig, pack: GamePack, studio: Studio) -> None:
        super().__init__(rig, pack, random.Random(studio.seed), careless=0)
        self._studio, self.boards, self.nudged, self.wrong = studio, 0, 0, 0
        self._turned, self._opposites = False, _find_opposites(pack)

    def _change_board(self, board: Position, description: str) -> str:
        self._board, nudges = board, Counter[str]()
        self.boards += 1
        while (reading := self._look(nudges)).status is not Status.OK and nudges.total() < MOST_NUDGES:
            print(f"{description} {reading.hint} {' '.join(reading.places)}", file=sys.stderr)
            nudges.update(list(reading.places or self._pack.rules.places))
        self.nudged += bool(nudges)
        seen = judged(reading.pieces.to_json())
        if self.boards == 1 and judged(board.to_json()) != seen == judged(self._turn_round(board).to_json()):
            # The board is the same either way up, so its places go by the referee's names from here on.
            self._board, self._turned = (board := self._turn_round(board)), True
        if differences := seen ^ judged(board.to_json()):
            print(
                f"{description} Read as {reading.status}, and wrong in {sorted(differences)}", file=sys.stderr
            )
            self.wrong += 1
        return description

    def is_well_refereed(self) -> bool:
        """Whether no board was wrong, and few needed a nudge."""
        return self.wrong == 0 and self.nudged <= (1 - MUST_READ) * self.boards

    def _turn_round(self, board: Position) -> Position:
        return Position.of((self._opposites[place], piece) for place, piece in board)

    def _look(self, nudges: Counter[str]) -> Reading:
        if self._turned:
            nudges = Counter({self._opposites[place]: count for place, count in nudges.items()})
        condition = self._studio.condition | ({"nudges": nudges} if nudges else {})
        seed = self._studio.seed + 100 * (self.boards // BUMP_EVERY)
        studio = replace(self._studio, condition=condition, seed=seed)
        self._rig.set_moving()
        self._rig.wait(0.1)
        board = self._pack.rules.dressed(self._board)
        self._rig.show(studio.picture((self._turn_round(board) if self._turned else board).to_json()))
        self._rig.wait(SETTLE_S)
        return self._rig.loop.state.view.reading


def referee_game(
    board: OwnBoard,
    set_up: Position,
    studio: Studio,
    players: type[BoothPlayers] = BoothPlayers,
    dice_seed: int | None = None,
) -> bool:
    """Play to the end, print how it went, and say whether that was well."""
    with tempfile.TemporaryDirectory() as scratch, closing(Store(Path(scratch))) as store:
        chance = ChanceSource(studio.seed if dice_seed is None else dice_seed)
        rig = Rig(store, chance, library=Library(first=board))
        family = players(rig, board.pack, studio)
        steps = list(family.play(set_up))
    print(f"{rig.loop.report()['winner']} won after {len(steps)} steps")
    print(f"{family.boards} boards: {family.nudged} needed a nudge, and {family.wrong} were wrong")
    return family.is_well_refereed()
