"""Resident memory of the loop over ten whole games, of each kind in turn, with 2304 x 1296 frames.

The simulator runs in the same process and is counted too, in place of a camera's buffers.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import random
import resource
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from boardside.firmware.games import all_games
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim.players import Players
from boardside.firmware.sim.rig import Rig
from boardside.firmware.storage.saved_games import Store

GAMES = 10
MOST_MB, MOST_GROWTH_MB = 200, 5


def resident_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def main() -> int:
    packs, sizes = list(all_games().values()), []
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        rig = Rig(store, ChanceSource(0))
        rig.shot = replace(rig.shot, size=(2304, 1296), height_mm=640)
        for game in range(GAMES):
            pack = packs[game % len(packs)]
            sizes.append(
                max(resident_mb() for _ in Players(rig, pack, random.Random(game)).play(pack.demo_set_up))
            )
            print(f"game {game + 1}: {sizes[-1]:.0f} MB", flush=True)
            rig.press()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    growth = max(sizes[GAMES // 2 :]) - max(sizes[: GAMES // 2])
    print(f"peak {peak:.0f} MB, at most {MOST_MB}; the last five games add {growth:.1f} MB")
    return int(peak > MOST_MB or growth > MOST_GROWTH_MB)


if __name__ == "__main__":
    sys.exit(main())
