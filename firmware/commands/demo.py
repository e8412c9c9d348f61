"""`boardside demo`: a whole game that plays itself through the real vision, referee and screens."""

import random
import shlex
import sys
import tempfile
import time
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from boardside.firmware.games.board_files import choose_pack_or_default
from boardside.firmware.own_boards.board import OwnBoard
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.screens.terminal import Terminal
from boardside.firmware.sim.players import Players
from boardside.firmware.sim.rig import Rig
from boardside.firmware.storage.saved_games import Store

PAUSE_S = 0.45
RUSH_AFTER_S = 85
"""A long game stops pausing here, so that the demo ends within two minutes."""


def run(arguments: Namespace) -> None:
    pack = choose_pack_or_default(arguments.game, arguments.board)
    seed = random.SystemRandom().randrange(10**6) if arguments.seed is None else arguments.seed
    terminal = Terminal(
        sys.stdout, f"Boardside demo: {pack.kit.title}, through a simulated camera (--seed {seed})"
    )
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        rig = Rig(store, ChanceSource(seed), library=Library(first=OwnBoard(pack)))
        for doing in Players(rig, pack, random.Random(seed)).play(pack.demo_set_up):
            seen = rig.loop.state.view.reading.pieces
            terminal.show(rig.loop.screen, pack.words.board(seen), doing)
            if terminal.is_live and not arguments.fast and time.monotonic() - began < RUSH_AFTER_S:
                time.sleep(PAUSE_S)
    winner = rig.loop.report()["winner"]
    print(f"{str(winner).title()} wins." if winner else "It is a draw.")
    which = f"--board {shlex.quote(str(arguments.board))}" if arguments.board else f"--game {pack.kind}"
    print(f"Print the game with: boardside kit {which} --out kit")
