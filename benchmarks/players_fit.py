"""Fits the weights of the hard Migration player, and rewrites engine/games/migration/ai/weights.py.

Usage: python -m benchmarks.players_fit [--games N] [--passes N] [--seed N]

Least-squares policy iteration: the turns left at the start of a turn are 1 more than the mean, over the die
and the undrawn cards, of the turns left after the best move. The positions come from self-play with slips.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from boardside.engine.games.migration.ai import weights as weights_file
from boardside.engine.games.migration.ai.forecast import Forecast, Known
from boardside.engine.games.migration.ai.outlook import PHASES, Outlook, Weights
from boardside.engine.games.migration.ai.players import estimate_turns_after
from boardside.engine.games.migration.board_reader import built_in_board
from boardside.engine.games.migration.game import Migration
from boardside.engine.games.migration.match import MigrationMatch
from boardside.engine.games.migration.parties import Places
from boardside.engine.match import FACES
from boardside.engine.verdicts import Move

Array = NDArray[np.float64]
Sample = tuple[Array, list[NDArray[np.float32]]]
"""A turn's features, and for each roll the expected features after each promising move."""

FEATURES = [(phase, name) for phase, names in PHASES.items() for name in names]
FIRSTS = {phase: FEATURES.index((phase, names[0])) if names else 0 for phase, names in PHASES.items()}
FIRST_GUESS = {"base": 1.0, "rows": 0.3, "columns": 0.3, "voyages": 1.1, "danger": 0.3}
SLIPS = 0.12
KEPT = 8
"""Of each roll's moves, for the sweeps to choose among."""
RIDGE = 1e-5
SWEEPS = 8


def by_phase(weights: Array) -> Weights:
    return {phase: weights[first : first + len(PHASES[phase])].tolist() for phase, first in FIRSTS.items()}


def expected(outlook: Outlook, futures: Mapping[Places, float]) -> Array:
    total = np.zeros(len(FEATURES))
    for places, share in futures.items():
        phase, features = outlook.features(places)
        total[FIRSTS[phase] : FIRSTS[phase] + len(features)] += np.multiply(share, features)
    return total


def sample(match: MigrationMatch, weights: Weights) -> tuple[Sample, Move]:
    """With the best move for the roll that really came."""
    options, best = [], Move(match.position)
    forecast = Forecast(match.ways(), Known(match.heading, match.undrawn))
    outlook = Outlook(match.ways(), forecast.later_danger)
    for roll in FACES:
        ways = replace(match, roll=roll).ways()
        turns = estimate_turns_after(ways, forecast, ways.by_outcome() or [ways.before], weights)
        kept = sorted(turns, key=turns.__getitem__)[:KEPT]
        options.append(np.array([expected(outlook, forecast.futures(places)) for places in kept], np.float32))
        if roll == match.roll:
            best = Move(ways.board(kept[0]))
    return (expected(Outlook(ways, forecast.danger), {ways.before: 1}), options), best


def self_play(rng: random.Random, weights: Weights) -> Iterator[Sample]:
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
    parser.add_argument("--games", type=int, default=80, help="for each pass")
    parser.add_argument("--passes", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng, samples = random.Random(arguments.seed), list[Sample]()
    weights = np.array([FIRST_GUESS.get(name, 0.0) for _, name in FEATURES])
    for _ in range(arguments.passes):
        samples += [each for _ in range(arguments.games) for each in self_play(rng, by_phase(weights))]
        weights = solved(samples, weights)
        print(f"fitted to {len(samples)} turns", flush=True)
    lines = [f'"""{weights_file.__doc__}"""', "", "WEIGHTS: dict[str, dict[str, float]] = {"]
    for phase, values in by_phase(weights).items():
        each = [f'        "{name}": {value:.4f},' for name, value in zip(PHASES[phase], values, strict=True)]
        lines += [f'    "{phase}": {{', *each, "    },"] if each else []
    Path(weights_file.__file__).write_text("\n".join([*lines, "}", ""]))


if __name__ == "__main__":
    main()
