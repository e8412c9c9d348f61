"""Presses, chores and minutes of a typical game under each of the family's house rules.

Casual players go through the real loop and button. The referee is given perfect readings, not pictures.
"""

import argparse
import random
import statistics
import tempfile
from contextlib import closing
from pathlib import Path

from boardside.engine.events import Drew, Moved
from boardside.engine.match import DIE
from boardside.engine.position import Position
from boardside.engine.reading import Reading, Status
from boardside.engine.referee.messages import ButtonUp
from boardside.firmware.balance.playout import ROUND_START_S, TURN_S
from boardside.firmware.games import game_named
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim.players import Players
from boardside.firmware.sim.rig import Rig
from boardside.firmware.storage.saved_games import Store

RULES = {
    "migration": ((), ("own_die",), ("own_die", "own_cards"), ("little_ones",), ("little_ones", "own_die")),
    "souvenirs": ((), ("own_die",), ("little_ones",)),
}
CASUAL = 0.5


class SeenPlayers(Players):
    def _change_board(self, board: Position, description: str) -> str:
        self._board, game = board, self._pack.rules
        standing = {place for place, piece in board if piece in game.portable}
        seen = Position.of(item for item in board if item[0] not in standing or item[1] in game.portable)
        reading = Reading(Status.OK, game.name, seen)
        self._rig.managed_camera.look = lambda clock: reading  # type: ignore[method-assign]
        self._rig.wait(0.1)
        return description


def played(game: str, rules: tuple[str, ...], seed: int) -> dict[str, float]:
    pack, heard = game_named(game), list[object]()
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        rig = Rig(store, ChanceSource(seed), rules)
        rig.loop.listeners.append(lambda item, _now: heard.append(item))
        steps = list(SeenPlayers(rig, pack, random.Random(seed), CASUAL).play(pack.demo_set_up))
    turns = sum(isinstance(item, Moved) for item in heard)
    cards = sum(isinstance(item, Drew) and item.name not in (DIE, "first") for item in heard)
    return {
        "turns": turns,
        "presses": heard.count(ButtonUp()),
        "chores": sum(step.startswith("Chore") for step in steps),
        "minutes": (turns * TURN_S + cards / 2 * ROUND_START_S) / 60,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=31)
    count = parser.parse_args().games
    for game, each in RULES.items():
        for rules in each:
            games = [played(game, rules, seed) for seed in range(count)]
            medians = (f"{statistics.median(g[key] for g in games):.3g} {key}" for key in games[0])
            print(f"{game}, {' + '.join(rules) or 'plain rules'}: {', '.join(medians)}", flush=True)


if __name__ == "__main__":
    main()
