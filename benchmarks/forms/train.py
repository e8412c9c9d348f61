"""Train the network of forms from nothing, and write `vision/pieces/forms.onnx`.

Usage: python -m benchmarks.forms.train, with the `train` extra installed. It takes about an hour of one
core, and 3 GB. It runs the detector, so train it again after that.
"""

import argparse
from collections.abc import Sequence
from itertools import permutations
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import nn

from benchmarks.detector.optimiser import Optimiser
from benchmarks.forms.network import make_network
from benchmarks.forms.scenes import closeups
from boardside.vision.arrays import Array
from boardside.vision.pieces import forms
from boardside.vision.pieces.detector import Detector

SCENES, STEPS, BATCH = 8000, 13_000, 96
WARM_UP_STEPS, REPORT_STEPS = 200, 1000
_CHANNEL_ORDERS = [[*order, *np.add(order, 3), *range(6, forms.INPUTS)] for order in permutations(range(3))]


def _vary(rng: Generator, closeup: forms.Closeup) -> Array:
    """Its features, recoloured at random, and mirrored in any way that keeps its lean."""
    planes = closeup.make_features()[_CHANNEL_ORDERS[rng.integers(6)], :: rng.choice((-1, 1))]
    return planes if closeup.ground is not None else np.rot90(planes, int(rng.integers(4)), (1, 2))


def train(examples: Sequence[tuple[forms.Closeup, forms.Form]], steps: int) -> nn.Sequential:
    torch.manual_seed(0)
    network = make_network().to(memory_format=torch.channels_last)
    optimiser = Optimiser(network, muon_rate=0.01, weight_decay=0.01, precision=torch.float32)
    rng, total = np.random.default_rng(0), 0.0
    for step in range(1, steps + 1):
        batch = [examples[number] for number in rng.integers(len(examples), size=BATCH)]
        inputs = torch.from_numpy(np.stack([_vary(rng, closeup) for closeup, _ in batch]))
        outputs = network(inputs.contiguous(memory_format=torch.channels_last))
        loss = nn.functional.cross_entropy(outputs.flatten(1), torch.tensor([form for _, form in batch]))
        loss.backward()
        rate = min(step / WARM_UP_STEPS, (steps - step) / steps + 0.01)
        optimiser.step(rate)
        total += loss.item()
        if step % REPORT_STEPS == 0:
            print(step, round(total / REPORT_STEPS, 4), flush=True)
            total = 0
    return network


def export(network: nn.Sequential, path: Path) -> None:
    blank = torch.zeros(1, forms.INPUTS, forms.SIDE, forms.SIDE)
    torch.onnx.export(network, (blank,), path, input_names=["features"], opset_version=13, dynamo=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=forms.WEIGHTS)
    out = parser.parse_args().out
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    detector = Detector()
    examples = [each for seed in range(SCENES) for each in closeups(seed, detector)]
    print(len(examples), "close-ups", flush=True)
    export(train(examples, STEPS), out)


if __name__ == "__main__":
    main()
