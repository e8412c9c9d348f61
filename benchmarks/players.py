"""The computer players and the simulator against their targets, in CPU time on one core.

Usage: python -m benchmarks.players [--games N] [--seed N] [--jobs N] [PART...]

The parts are `speed`, `strength`, `migration` and `souvenirs`; the last two compare `simulate` with `TABLE`.
"""

import argparse
import math
import statistics
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from boardside.engine.game import Game
from boardside.engine.games.migration.board_reader import built_in_board
from boardside.engine.games.migration.game import Migration
from boardside.engine.games.migration.match import MigrationMatch
from boardside.engine.verdicts import Advice
from boardside.firmware.balance.playout import Plan, play_out
from boardside.firmware.balance.tally import summarise_run
from boardside.firmware.balance.workers import play_plans
from boardside.firmware.games import game_named

HARD_WINS, EASY_WINS, MOVE_MS, GAMES_A_SECOND = 0.76, 0.25, 100, 15
TIMED_GAMES = 200
TABLE_GAMES = 1000
FALSE_ALARM = 0.001
"""The chance that any of the shares strays too far by luck alone."""
ROUNDING = 0.005

Check = tuple[str, bool]


class Row(NamedTuple):
    """From a separate simulation, written from the rules alone, of 1,000 games a row. Shares are in per
    cent."""

    style: str
    median: int
    p95: int
    minutes: int
    by_order: tuple[int, ...]
    send_backs: int = 0
    by_colour: tuple[int, ...] = ()


TABLE = {
    "migration": (
        Row("random", 71, 109, 41, (50, 50), 72, (61, 42, 39, 58)),
        Row("random", 67, 102, 50, (32, 33, 35), 90, (44, 23, 27, 39)),
        Row("random", 68, 100, 62, (23, 26, 23, 28), 110, (30, 16, 18, 37)),
        Row("greedy", 14, 20, 8, (59, 41), 10, (52, 48, 48, 51)),
        Row("greedy", 14, 19, 10, (42, 34, 24), 14, (32, 34, 35, 33)),
        Row("greedy", 14, 19, 12, (31, 27, 21, 20), 18, (22, 24, 30, 24)),
    ),
    "souvenirs": (
        Row("random", 50, 92, 17, (54, 46)),
        Row("random", 44, 76, 22, (32, 35, 33)),
        Row("random", 41, 68, 27, (26, 25, 24, 26)),
        Row("greedy", 15, 21, 5, (51, 49)),
        Row("greedy", 12, 17, 6, (37, 32, 32)),
        Row("greedy", 11, 14, 7, (25, 24, 25, 25)),
    ),
}


@dataclass(frozen=True)
class TimedMigration(Migration):
    seconds: list[float] = field(default_factory=list)

    def choose(self, match: MigrationMatch, level: str, luck: int) -> Advice:
        began = time.process_time()
        advice = super().choose(match, level, luck)
        self.seconds.append(time.process_time() - began)
        return advice


def simulated(game: Game, styles: tuple[str, ...], arguments: argparse.Namespace) -> dict[str, Any]:
    plan = Plan(game, styles, seed=arguments.seed)
    return summarise_run(plan, play_plans([plan], arguments.games, arguments.jobs, lambda games: None)[0])


def speed(arguments: argparse.Namespace) -> Iterator[Check]:
    game, games = TimedMigration(built_in_board()), min(arguments.games, TIMED_GAMES)
    for number in range(games):
        play_out(Plan(game, ("hard", "greedy"), seed=arguments.seed), number)
    ms = sorted(1000 * seconds for seconds in game.seconds)
    p99 = ms[math.ceil(0.99 * len(ms)) - 1]
    times = f"median {statistics.median(ms):.1f} ms, 99th percentile {p99:.1f}, most {ms[-1]:.1f}"
    yield f"{len(ms)} hard moves: {times}", p99 <= MOVE_MS
    began = time.process_time()
    for number in range(games):
        play_out(Plan(game, ("greedy",) * 4, seed=arguments.seed), number)
    rate = games / (time.process_time() - began)
    yield f"{rate:.1f} greedy four-player games a second", rate >= GAMES_A_SECOND


def strength(arguments: argparse.Namespace) -> Iterator[Check]:
    game = game_named("migration").rules
    hard, medium, easy = (
        simulated(game, (level, "greedy"), arguments)["wins"]["by_seat"][0]
        for level in ("hard", "medium", "easy")
    )
    between = easy["share"] < medium["share"] < hard["share"]
    for wins, met in (
        (hard, hard["share"] >= HARD_WINS),
        (medium, between),
        (easy, easy["share"] <= EASY_WINS),
    ):
        yield (
            f"{wins['style']} beats greedy in {wins['share']:.1%} ({wins['low']:.1%}-{wins['high']:.1%})",
            met,
        )


def agreement(name: str, arguments: argparse.Namespace) -> Iterator[Check]:
    for row in TABLE[name]:
        run = simulated(game_named(name).rules, (row.style,) * len(row.by_order), arguments)
        # The table's whole numbers may be 1 off, and a 95th percentile is twice as unsteady as a median.
        lengths = [
            ("rounds", run["rounds"]["median"], row.median, 0.05),
            ("95th", run["rounds"]["p95"], row.p95, 0.1),
            ("minutes", run["minutes"]["median"], row.minutes, 0.05),
            ("send-backs", run["send_backs"]["mean"], row.send_backs, 0.05),
        ]
        wins = run["wins"]
        shares = [
            *zip(wins["by_turn_order"], row.by_order, strict=True),
            *zip(wins["by_colour"].values(), row.by_colour, strict=False),
        ]
        words = [f"{what} {ours:.4g}/{theirs}" for what, ours, theirs, _ in lengths if theirs]
        words.append("wins " + " ".join(f"{100 * ours['share']:.0f}/{theirs}" for ours, theirs in shares))
        near = all(abs(ours - theirs) <= max(1, slack * theirs) for _, ours, theirs, slack in lengths)
        fair = all(_same_share(ours, theirs / 100, arguments.games) for ours, theirs in shares)
        yield f"{name}, {len(row.by_order)} {row.style}, ours/theirs: {', '.join(words)}", near and fair


def _same_share(ours: dict[str, float], theirs: float, games: int) -> bool:
    spread = math.sqrt(theirs * (1 - theirs) * (1 + games / TABLE_GAMES) / ours["games"])
    compared = sum(len(row.by_order) + len(row.by_colour) for rows in TABLE.values() for row in rows)
    sigmas = statistics.NormalDist().inv_cdf(1 - FALSE_ALARM / compared / 2)  # Bonferroni's correction
    return abs(ours["share"] - theirs) <= sigmas * spread + ROUNDING


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2024)
    parser.add_argument("--jobs", type=int, default=1, help="for all but the timings")
    arguments = parser.parse_args()
    parts = {"speed": speed(arguments), "strength": strength(arguments)}
    parts |= {name: agreement(name, arguments) for name in TABLE}
    if not set(arguments.parts) <= set(parts) or min(arguments.games, arguments.jobs) < 1:
        parser.error(f"the parts are {', '.join(parts)}, and the counts start from 1")
    missed = 0
    for part in arguments.parts or parts:
        for line, met in parts[part]:
            print(f"{'ok' if met else 'MISSED':<7}{line}", flush=True)
            missed += not met
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
