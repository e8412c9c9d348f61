"""What judging a board, and choosing a move, cost on our board and on one of 16 x 20 squares.

Usage: python -m benchmarks.judging

Five swimmers have a 6, and may swim any way. Each board is judged once, by a whole step of the referee, with
nothing cached from another position. Then `play --script` is run on the big board with rolls of 1 and of 6.
"""

import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from boardside.engine import referee
from boardside.engine.events import Started
from boardside.engine.game import HARD
from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.board_reader import built_in_board, parse_board
from boardside.engine.games.migration.game import Migration
from boardside.engine.games.migration.match import MigrationMatch
from boardside.engine.games.migration.matching import pips_to
from boardside.engine.games.migration.routes import reach, routes
from boardside.engine.games.migration.turns import find_turn_matching
from boardside.engine.history import History
from boardside.engine.position import Position
from boardside.engine.reading import Evidence, Hint, Reading, Status
from boardside.engine.referee.messages import Seen
from boardside.engine.referee.on_table import InPlay

HERE = Path(__file__).parent
JUDGING_MS, CHOOSING_MS, TIME_RATIO, MEMORY_RATIO = 20, 500, 1.2, 1.1
POSITIONS, REPEATS = 20, 3
RED, OPTIONS = "penguin:red", ("swim_any_way",)


def milliseconds(job: Callable[[], object]) -> float:
    began = time.process_time()
    job()
    return 1000 * (time.process_time() - began)


def history_at_random(game: Migration, rng: random.Random) -> History:
    board, history = game.board, History.begin(game, Started(game.name, game.full_set_up, OPTIONS))
    assert isinstance(history.match, MigrationMatch)
    ship = rng.choice(sorted(board.stops["orange"].values()))
    swimmers = [(place, RED) for place in rng.sample(sorted(board.north - {ship}), 5)]
    position = game.full_set_up.without(RED) + Position.of([*swimmers, (ship, "ship:orange")])
    return replace(
        history,
        match=replace(history.match, position=position, has_first_player=True, waiting=("red",), roll=6),
    )


def readings(history: History, rng: random.Random) -> Iterator[Reading]:
    """Unchanged, legal and illegal; each in plain sight, and with a hand over a dozen squares."""
    match, game = history.match, history.game
    assert isinstance(match, MigrationMatch)
    ways, north = match.ways(), sorted(match.rules.board.north)
    legal = ways.board(rng.choice(sorted(ways.list_moves())))
    for board in (match.position, legal, legal.moved(RED, legal.places_of(RED)[0], rng.choice(north))):
        for hidden in ((), tuple(north[(first := rng.randrange(len(north) - 12)) : first + 12])):
            evidence = {
                at: Evidence(0.0) if at in hidden else Evidence(1.0, ((board.at(at), 1.0),))
                for at in game.places
            }
            status, hint = (Status.BLOCKED, Hint.COVERED) if hidden else (Status.OK, None)
            yield Reading(status, game.name, board, hint, hidden, evidence=evidence)


def worst_ms(board: Board) -> tuple[float, float]:
    game, rng, judging, choosing = Migration(board), random.Random(0), list[float](), list[float]()
    for _ in range(POSITIONS):
        history = history_at_random(game, rng)
        state = replace(referee.start([game]), on_table=InPlay(history, chores_done=True))
        for reading in readings(history, rng):
            for cached in (routes, reach, pips_to, find_turn_matching):
                cached.cache_clear()
            judging.append(milliseconds(partial(referee.step, state, Seen(reading), 0)))
        choosing.append(milliseconds(partial(history.game.choose, history.match, HARD, 0)))
    return max(judging), max(choosing)


def script(roll: int) -> str:
    """Two rounds, in each of which both teams have that roll, and spend it on one swimmer."""
    teams = {RED: ["d7", "h9", "l7", "f13", "k13"], "penguin:yellow": ["e9", "i7", "m9", "g11", "j11"]}
    chance = {"first": ["red"], "blue": ["free"] * 3, "orange": ["free"] * 3, "dice": [roll] * 4}
    set_up = {f"colony:{piece.partition(':')[2]}": [piece] * 5 for piece in teams} | {"a3": ["shark"]}

    def board(shark: str) -> dict[str, object]:
        return {"board": {at: [piece] for piece in teams for at in teams[piece]} | {shark: ["shark"]}}

    press = {"press": 0.1}
    lines = [
        {"restart": {"rules": OPTIONS}, "chance": chance, "board": set_up},
        press,
        board("b3"),
        {"choose": "let_stand"},
    ]
    for shark, swimmer in (("b3", 3), ("c3", 4)):
        lines += [press, board(shark)] * (shark != "b3")
        for places in teams.values():
            places[swimmer] = f"{places[swimmer][0]}{int(places[swimmer][1:]) + roll}"
            lines += [press, board(shark)]
    return "".join(json.dumps(line) + "\n" for line in lines)


def cost(roll: int) -> tuple[float, float]:
    """Seconds of CPU, and the peak in MB."""
    command = [sys.executable, "-m", "boardside", "play", "--script", "-", "--board", str(HERE / "big.toml")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin is not None
        assert process.stdout is not None
        process.stdin.write(script(roll))
        process.stdin.close()
        last = json.loads(process.stdout.read().splitlines()[-1])
        usage = os.wait4(process.pid, 0)[2]
    if (last["awaits"], last["turn"], last["roll"]) != ("press", "yellow", roll):
        sys.exit(f"the last move was not taken, so its time would mean nothing: {last['screen']}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> int:
    # A child's peak starts from its parent's size, so these come first.
    runs = [(cost(1), cost(6)) for _ in range(REPEATS)]
    (seconds, peak), (seconds_6, peak_6) = (min(each) for each in zip(*runs, strict=True))
    print(f"rolls of 1: {seconds:.1f} s, {peak:.0f} MB; of 6: {seconds_6:.1f} s, {peak_6:.0f} MB")
    rows = [
        ("time of 6 over 1", seconds_6 / seconds, TIME_RATIO),
        ("memory of 6 over 1", peak_6 / peak, MEMORY_RATIO),
    ]
    big = parse_board((HERE / "big.toml").read_text(encoding="utf-8"))
    for name, board in (("our board", built_in_board()), ("the big board", big)):
        judging, choosing = worst_ms(board)
        rows += [
            (f"judging on {name}, ms", judging, JUDGING_MS),
            (f"`hard` on {name}, ms", choosing, CHOOSING_MS),
        ]
    for name, value, most in rows:
        print(f"{name:<32}{value:8.2f}   at most {most}")
    return int(any(value > most for _, value, most in rows))


if __name__ == "__main__":
    sys.exit(main())
