"""Train the network of forms from nothing, and write `vision/pieces/forms.onnx`.

Usage: python -m benchmarks.forms.train, with the `train` extra installed. It runs the detector, so train it
again after that.
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from benchmarks.detector.targets import recolour
from benchmarks.forms.network import make_network
from benchmarks.forms.scenes import closeups
from benchmarks.training.export import export
from benchmarks.training.loop import fit, predict
from benchmarks.training.pool import Pool
from boardside.vision.arrays import Array
from boardside.vision.pieces import forms
from boardside.vision.pieces.detector import Detector

STEPS, GROUPS, GROUP = 45_000, 2, 48
"""A step's batch is so many groups of so many close-ups. Each group is varied in its own way."""
FIRST_SCENES, SCENES_PER_STEP, KEPT_CLOSEUPS = 600, 0.6, 200_000


def generate(detector: Detector, seed: int) -> list[tuple[Array, Array]]:
    return [(closeup.make_features(), np.array(form)) for closeup, form in closeups(seed, detector)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=forms.WEIGHTS)
    parser.add_argument("--steps", type=int, default=STEPS)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    network, rng = make_network(), np.random.default_rng(0)
    pool = Pool(partial(generate, Detector()), KEPT_CLOSEUPS)

    def losses_at(step: int) -> Tensor:
        pool.fill(FIRST_SCENES + SCENES_PER_STEP * step)
        features, labels = pool.draw(GROUPS * GROUP)
        features = torch.cat([recolour(rng, group) for group in features.chunk(GROUPS)])
        features[::2] = features[::2].flip(2)  # top to bottom, which keeps the lean
        outputs = predict(network, features)
        return nn.functional.cross_entropy(outputs.flatten(1), labels.long())

    fit(network, losses_at, arguments.steps, muon_rate=0.01)
    export(network, forms.INPUTS, forms.SIDE, arguments.out)


if __name__ == "__main__":
    main()
