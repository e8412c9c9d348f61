"""Standing pieces that are lit from behind. The side that the camera sees is then in shade, and a white
chessman can be just as dark as a black one was in the lesson.

That side gets about as much light as the board in the piece's own shadow, which lies towards the camera.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from boardside.vision.appearance import Example, Sample
from boardside.vision.arrays import Array, disc, find_percentile
from boardside.vision.checks.bare.cells import mask_detections, shrink
from boardside.vision.pieces.examples import examples_of, is_standing
from boardside.vision.pieces.palettes import to_opponent
from boardside.vision.pieces.things import STRIDE_MM, Detection
from boardside.vision.taught.candidates import Candidate
from boardside.vision.taught.scan import Scan

FRONT_MM, FRONT_DEGREES = 12, 80
"""A piece's shadow is sought this far from its foot, and this far to either side of the camera."""
DEEPEST, DEEP = 3, 0.6
"""The shade is this percentile of the light there. Below this share of the full light, it is deep."""
OF_SHADE = 0.55
"""A piece in that shade has at least this share of the level that it implies. Most have 0.7 to 1.1."""
DIMMED = 0.7
"""If every piece of a kind has more than this share of its usual level, the light does not dim that kind."""
SAME_HUE = 0.25
"""A piece in shade has its kind's chroma to within this, since only the room lights it."""
ONE_HUE = 80
"""A kind is of one hue if this percentage of its pixels are as near to its median."""
MIDDLE, LIT = 50, 85
"""The percentiles of a piece's colours that stand for all of it, and for its lit side."""


def doubt_shaded(candidates: list[Candidate], scan: Scan) -> list[Candidate]:
    """Give each standing piece even odds of being any paler kind that it could be in this picture's shade."""
    standing = [each for each in candidates if each.is_likely and each.is_standing_kind]
    plain = filter(_stands_and_is_of_one_hue, standing[0].samples if standing else ())
    kinds = [each for each in plain if _may_be_dimmed(each, standing)]
    rivals = [(each, kind) for each in standing for kind in kinds if _is_like_but_darker(each, kind)]
    if not rivals or (shade := measure_shade([each.detection for each in standing], scan)) > DEEP:
        return candidates
    ratios = {each: each.ratios.copy() for each, _ in rivals}
    for each, kind in rivals:
        if _find_colour(each.example, MIDDLE).mean() > OF_SHADE * shade * _find_usual(kind, LIT).mean():
            ratios[each][each.samples.index(kind)] = each.score
    return [replace(each, ratios=ratios[each]) if each in ratios else each for each in candidates]


def measure_shade(standing: Sequence[Detection], scan: Scan) -> float:
    """The share of its usual level that the board keeps, in the deepest shadows in front of these pieces."""
    seen, art = (shrink(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY)) for each in (scan.corrected, scan.background))
    in_front = np.zeros_like(seen)
    for each in standing:
        middle = ((each.foot - scan.corner) // STRIDE_MM).astype(int).tolist()
        reach, (across, down) = round((each.radius_mm + FRONT_MM) / STRIDE_MM), scan.below - each.foot
        bearing = math.degrees(math.atan2(down, across))
        cv2.ellipse(in_front, middle, (reach, reach), bearing, -FRONT_DEGREES, FRONT_DEGREES, (1,), -1)
    things = [each.shift(-scan.corner) for each in scan.detections if each.presence > 0.5]
    taken = cv2.dilate(mask_detections(things, seen.shape), disc(1))
    shows = (in_front & scan.watched) > taken
    # Art that has slipped a little must not pass for a shadow.
    shares = (seen[shows] + 5.0) / (cv2.erode(art, disc(1))[shows] + 5.0)
    return find_percentile(shares, DEEPEST) if shows.any() else 1


def _may_be_dimmed(kind: Sample, standing: Sequence[Candidate]) -> bool:
    """Whether a kind's pieces do not show that they are lit as they were in the lesson."""
    levels = [_find_colour(each.example, MIDDLE).mean() for each in standing if each.sample is kind]
    return bool(min(levels, default=0) < DIMMED * _find_usual(kind, MIDDLE).mean())


def _is_like_but_darker(each: Candidate, kind: Sample) -> bool:
    """Whether it was taken for a darker kind than this, and has the hue that this one has in shade."""
    own, pale = _find_colour(each.example, MIDDLE), _find_usual(kind, LIT)
    if _find_usual(each.sample, LIT).mean() >= DIMMED * pale.mean():
        return False
    seen, dimmed = to_opponent(np.array([own, pale * own.mean() / pale.mean()]))
    return math.dist(seen[1:], dimmed[1:]) < SAME_HUE


@lru_cache(maxsize=32)
def _stands_and_is_of_one_hue(kind: Sample) -> bool:
    """A figure of several hues keeps them in any shade, and is known by them."""
    chroma = to_opponent(np.vstack([each.colours for each in examples_of(kind)]))[:, 1:]
    apart = np.linalg.norm(chroma - np.median(chroma, axis=0), axis=1)
    return is_standing(kind) and find_percentile(apart, ONE_HUE) < SAME_HUE


@lru_cache(maxsize=256)
def _find_colour(example: Example, percent: int) -> Array:
    return np.asarray(np.percentile(example.colours, percent, axis=0))


@lru_cache(maxsize=32)
def _find_usual(kind: Sample, percent: int) -> Array:
    return np.asarray(np.median([_find_colour(each, percent) for each in examples_of(kind)], axis=0))
