"""Train the detector from nothing, and write `vision/pieces/detector.onnx`.

Usage: python -m benchmarks.detector.train, with the `train` extra installed. It takes about an hour of one
core that has bfloat16 instructions, and 4 GB.
"""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from benchmarks.detector.network import Network
from benchmarks.detector.optimiser import Optimiser
from benchmarks.detector.scenes import Scene, scene
from benchmarks.detector.targets import CROP_MM, example
from boardside.vision.pieces import decoding, detector

STEPS, BATCH = 42_000, 12
FIRST_SCENES, STEPS_PER_SCENE = 600, 3
"""Making a scene costs about a step, so scenes are kept, and a new one joins them every few steps."""
WARM_UP_STEPS, DECAY_SHARE = 200, 0.9
REPORT_STEPS = 2000


def losses(outputs: Tensor, classes: Tensor, maps: Tensor) -> Tensor:
    """Of the classes, the feet, the offsets, and the sizes. A small piece counts nearly as much as a large
    one."""
    outputs, classes, maps = (each[..., 2:-2, 2:-2] for each in (outputs, classes, maps))
    on_piece = (classes == decoding.TOP) | (classes == decoding.UNDER)
    weights = (on_piece * torch.exp(-maps[:, decoding.LOG_RADIUS]))[:, None]
    feet = functional.binary_cross_entropy_with_logits(
        outputs[:, decoding.FEET], maps[:, decoding.FEET], reduction="none"
    ) - functional.binary_cross_entropy(maps[:, decoding.FEET], maps[:, decoding.FEET], reduction="none")
    errors = functional.smooth_l1_loss(outputs, maps, reduction="none", beta=0.08) * weights
    return torch.stack(
        [
            functional.cross_entropy(outputs[:, decoding.CLASSES], classes),
            16 * (feet * (classes != decoding.COVER)[:, None]).mean(),
            1.5 * errors[:, decoding.OFFSET].mean(),
            1.5 * errors[:, decoding.LOG_RADIUS].mean() + 0.5 * errors[:, decoding.LOG_HEIGHT].mean(),
        ]
    )


def export(network: Network, path: Path) -> None:
    blank = torch.zeros(1, detector.INPUTS, CROP_MM, CROP_MM)
    sizes = {"features": {2: "height", 3: "width"}}
    torch.onnx.export(
        network, (blank,), path, input_names=["features"], dynamic_axes=sizes, opset_version=13, dynamo=False
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=detector.WEIGHTS, help="it is rewritten at each report")
    out = parser.parse_args().out
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    network = Network().to(memory_format=torch.channels_last)
    network.head.bias.data[decoding.FEET] = -4
    optimiser = Optimiser(network, muon_rate=0.005, weight_decay=0, precision=torch.bfloat16)
    scenes, total = list[Scene](), torch.zeros(4)
    for step in range(1, STEPS + 1):
        while len(scenes) < FIRST_SCENES + step // STEPS_PER_SCENE:
            scenes.append(scene(len(scenes)))
        rng = np.random.default_rng(step)
        # Later scenes have had fewer turns, so they are drawn more often.
        batch = [example(rng, scenes[int(len(scenes) * rng.random() ** 0.6)]) for _ in range(BATCH)]
        inputs, classes, maps = (torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True))
        with torch.autocast("cpu", torch.bfloat16):
            outputs = network(inputs.contiguous(memory_format=torch.channels_last))
        parts = losses(outputs.float(), classes, maps)
        parts.sum().backward()
        rate = min(step / WARM_UP_STEPS, 1, (STEPS - step) / (DECAY_SHARE * STEPS) + 0.01)
        optimiser.step(rate)
        total += parts.detach()
        if step % REPORT_STEPS == 0:
            print(step, (total / REPORT_STEPS).numpy().round(4), flush=True)
            total.zero_()
            export(network, out)


if __name__ == "__main__":
    main()
