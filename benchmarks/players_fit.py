"""Fits the weights of the hard Migration player, and rewrites engine/games/migration/weights.py.

Usage: python -m benchmarks.players_fit [--games N] [--passes N] [--seed N]

Least-squares policy iteration: the turns left at the start of a turn are 1 more than the mean, over the die
and the undrawn cards, of the turns left after the best move. The positions come from self-play with slips.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.game import FACES, Move
from engine.games.migration import weights as weights_file
from engine.games.migration.board import built_in_board
from engine.games.migration.forecast import Forecast, Known
from engine.games.migration.game import Migration
from engine.games.migration.match import MigrationMatch
from engine.games.migration.outlook import FEATURES, outlook
from engine.games.migration.players import prospects

Array = NDArray[np.float64]
Sample = tuple[Array, list[Array]]
"""A turn's features, and for each roll the expected features after each promising move."""

FIRST_GUESS = {"playing": 1.0, "rows": 0.3, "columns": 0.3, "voyages": 1.1, "danger": 0.3}
SLIPS = 0.12
RIDGE = 1e-4
SWEEPS = 12


def sample(match: MigrationMatch, weights: Sequence[float]) -> tuple[Sample, Move]:
    """With the best move for the roll that really came."""
    features, options, best = cache(outlook(match.rules, match.waiting[0]).features), [], Move(match.position)
    for roll in FACES:
        ways = replace(match, roll=roll).ways()
        made = ways.by_outcome() or {ways.before: ways.before}
        forecast = Forecast(ways, Known(match.heading, match.undrawn))
        turns = prospects(ways, forecast, made, weights)
        futures = map(forecast.futures, turns)
        options.append(np.array([np.dot([*f.values()], [*map(features, f)]) for f in futures]))
        if roll == match.roll:
            best = Move(ways.board(min(turns, key=turns.__getitem__)))
    return (np.array(features(ways.before), dtype=np.float64), options), best


def self_play(rng: random.Random, weights: Sequence[float]) -> Iterator[Sample]:
    game = Migration(built_in_board())
    players = rng.sample(game.seats, rng.choice((2, 2, 2, 3)))
    match = game.deal(players, frozenset(), rng.choice((5, 5, 5, 5, 4, 3)), rng.getrandbits(32)).match
    while not match.winner:
        if chance := match.chance:
            match = match.drawn(rng.choice(chance.options))
            continue
        assert isinstance(match, MigrationMatch)
        seen, move = sample(match, weights)
        yield seen
        if rng.random() < SLIPS:
            move = game.yardstick(match, rng.random() < 0.5, rng.getrandbits(32)).move
        match = match.played(move)


def solved(samples: Sequence[Sample], weights: Array) -> Array:
    now = np.array([features for features, _ in samples])
    for _ in range(SWEEPS):
        then = np.array([np.mean([o[np.argmin(o @ weights)] for o in rolls], axis=0) for _, rolls in samples])
        matrix = now.T @ (now - then) / len(now) + RIDGE * np.eye(len(FEATURES))
        weights = (weights + np.linalg.solve(matrix, now.mean(axis=0))) / 2
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60, help="for each pass")
    parser.add_argument("--passes", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng, samples = random.Random(arguments.seed), list[Sample]()
    weights = np.array([FIRST_GUESS.get(name, 0.0) for name in FEATURES])
    for _ in range(arguments.passes):
        samples += [each for _ in range(arguments.games) for each in self_play(rng, weights.tolist())]
        weights = solved(samples, weights)
        print(f"fitted to {len(samples)} turns", flush=True)
    lines = "".join(f'    "{name}": {weight:.4f},\n' for name, weight in zip(FEATURES, weights, strict=True))
    Path(weights_file.__file__).write_text(f'"""{weights_file.__doc__}"""\n\nWEIGHTS = {{\n{lines}}}\n')


if __name__ == "__main__":
    main()
