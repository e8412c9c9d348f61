"""What the reader could mistake on a taught board: one kind of piece for another."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from boardside.engine.reading import SURE
from boardside.vision.appearance import Example, Sample
from boardside.vision.pieces.examples import examples_of
from boardside.vision.pieces.kinds import Kinds

BLUR_MM, FADE = 0.7, 0.15
"""How much worse than in the lesson a piece may look on another day. By trial."""


def find_confusable_pairs(samples: Sequence[Sample]) -> list[tuple[str, str]]:
    """The pairs of kinds that are not told apart in a slightly worse picture than they were taught from."""
    examples = {sample.name: examples_of(sample) for sample in samples}
    kinds, pairs = Kinds(examples), set()
    for name, each in examples.items():
        for ratios in kinds.likelihoods(list(map(_degrade, each))):
            others = dict(zip(kinds.names, ratios, strict=True))
            if others.pop(name) < SURE * ratios.sum():
                rival = max(others, key=others.__getitem__)
                pairs.add((min(name, rival), max(name, rival)))
    return sorted(pairs)


def _degrade(example: Example) -> Example:
    """Fade and blur an example a little."""
    faded = cv2.transform(example.picture, (1 - FADE) * np.eye(3) + FADE / 3)
    return replace(example, picture=np.asarray(cv2.GaussianBlur(faded, (0, 0), BLUR_MM), np.uint8))
