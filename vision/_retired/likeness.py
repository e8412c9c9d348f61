"""What the reader could not tell apart on a photographed board: two pieces, or a piece and the art."""

from collections.abc import Sequence
from itertools import combinations, groupby

import cv2
import numpy as np

from vision.appearance import SAMPLE_PX_PER_MM, Sample
from vision.arrays import WHITE, Array, disc
from vision.atlas import Atlas
from vision.discs import DiscFinder
from vision.evidence import body_of, colour_of, evidence, from_art, light_on
from vision.hiding import hiding_spots
from vision.shades import apart, distance

ALIKE_LEVELS = 22
ALIKE_PRINTS = 0.965
"""A correlation."""
HIDDEN_SHARE = 0.88
DULLER = 0.65
"""Other light may leave only this share of the difference between a piece and the art."""


def alike(samples: Sequence[Sample]) -> list[tuple[str, str]]:
    plain = [sample for sample in samples if sample.body]
    prints = sorted((sample for sample in samples if not sample.body), key=lambda sample: sample.radius_mm)
    pairs = [(a, b) for a, b in combinations(plain, 2) if min(_apart(a, b), _apart(b, a)) < ALIKE_LEVELS]
    pairs += [(a, b) for a in plain for b in prints if _hides_on(a, b)]
    for _, same_size in groupby(prints, lambda sample: sample.radius_mm):
        if len(group := list(same_size)) > 1:
            close = np.triu(DiscFinder(group).likenesses() > ALIKE_PRINTS, 1)
            pairs += [(group[a], group[b]) for a, b in np.argwhere(close)]
    return sorted((min(a.name, b.name), max(a.name, b.name)) for a, b in pairs)


def _apart(seen: Sample, wanted: Sample) -> float:
    return apart(colour_of(seen), colour_of(wanted), light_on(body_of(wanted)))


def _hides_on(plain: Sample, other: Sample) -> bool:
    """Whether a printed disc has a patch of a plain piece's colour and size."""
    scale = 1 / SAMPLE_PX_PER_MM
    face = cv2.resize(other.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) * (WHITE / 255)
    near = distance(face, colour_of(plain), light_on(body_of(plain))) < ALIKE_LEVELS
    near &= np.hypot(*(np.indices(near.shape) - (len(near) - 1) / 2)) <= other.radius_mm
    shape = disc(plain.radius_mm - 1).astype(np.float32)
    filled = cv2.filter2D(near.astype(np.float32), -1, shape / shape.sum(), borderType=cv2.BORDER_CONSTANT)
    return bool(filled.max() > HIDDEN_SHARE)


def vanishing(atlas: Atlas, sample: Sample) -> tuple[str, ...]:
    """The places on whose art a plain piece could lie unseen."""
    if sample.body is None:
        return ()
    body, colour = body_of(sample), colour_of(sample)
    art: Array = colour + (cv2.GaussianBlur(atlas.art, (0, 0), 0.6) - colour) * np.float32(DULLER)
    seen = evidence(art, from_art(art, art, atlas.field), colour, body)
    spots = hiding_spots(art, art, seen.possible, np.zeros_like(atlas.field), atlas.field, body.radius_mm)
    return atlas.places_under(spots)
