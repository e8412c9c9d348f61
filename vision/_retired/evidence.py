"""What each pixel of photographed art says of a plain piece's colour: for it, against it, or neither."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from vision.appearance import Body, Sample
from vision.arrays import WHITE, Array, disc, opened
from vision.rivals import size_tells
from vision.shades import Light, distance

FLAT: Light = (0.85, 1.12)
ROUNDED: Light = (0.66, 1.25)
BY_PIECES: Light = (0.72, 1.08)
UNSHADED: Light = (0.86, 1.08)
"""The light on the art near a piece, which may shade it; and where nothing does."""
NEAR, NEAR_ROUNDED = 36, 46
"""A pixel this many levels from a piece's colour may be a part of it."""
LEAD, ART_LEAD = 8, 14
"""A pixel is the piece's, or the art's, if it is this many levels nearer to that one."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """Three masks. Where the art has the piece's colour, a pixel is `possible` but not `sure`."""

    sure: Array
    possible: Array
    away: Array
    """Each pixel's distance from the colour."""


def colour_of(sample: Sample) -> Array:
    return np.asarray(
        sample.picture[len(sample.picture) // 2, len(sample.picture) // 2] * np.float32(WHITE / 255)
    )


def light_on(body: Body) -> Light:
    return ROUNDED if body.height_mm else FLAT


def from_art(even: Array, expected: Array, known: Array, light: Light = BY_PIECES) -> Array:
    """Each pixel's distance from the art; not a number where that is unknown."""
    return np.where(known > 0, distance(even, expected, light), np.float32("nan"))


def evidence(even: Array, off_art: Array, colour: Array, body: Body) -> Evidence:
    return _weighed(distance(even, colour, light_on(body)), off_art, body)


def contested(aways: Mapping[Sample, Array], off_art: Array, contrast: float = 1) -> dict[Sample, Evidence]:
    """A pixel is possible for the colours that are nearly nearest, and sure for the nearest of each size.

    Where the colours have only a share of the taught `contrast`, the art needs only that share of its lead.
    """
    nearest, claims = reduce(np.minimum, aways.values()), {}
    for sample, away in aways.items():
        seen, near = _weighed(away, off_art, body_of(sample), contrast), away < nearest + ART_LEAD
        best = reduce(np.minimum, (aways[other] for other in aways if not size_tells(sample, other)))
        claims[sample] = Evidence(seen.sure & near & (away <= best), seen.possible & near, away)
    return claims


def _weighed(away: Array, off_art: Array, body: Body, contrast: float = 1) -> Evidence:
    possible = (away < (NEAR_ROUNDED if body.height_mm else NEAR)) & ~(off_art + contrast * ART_LEAD < away)
    return Evidence((possible & (away + LEAD < off_art)).view(np.uint8), possible.view(np.uint8), away)


def votes_of(seen: Evidence, off_art: Array, in_the_way: Array) -> Array:
    """1 for the piece, -1 against it, and 0 for neither. A blurred edge goes to the piece."""
    near: Array = cv2.dilate(opened(seen.sure, 1), disc(1))
    sure = near & (seen.sure | ((seen.away <= off_art) & (1 - in_the_way)))
    return np.asarray(sure.astype(np.float32) - (1 - (sure | seen.possible | in_the_way)))


def body_of(sample: Sample) -> Body:
    assert sample.body is not None
    return sample.body
