"""Counters of two sizes and about one colour: a huddle of the small can pass for the large, and a part of the
large for the small.
"""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from vision.appearance import Sample
from vision.arrays import Array, disc, sampled
from vision.found import Found
from vision.shades import Light, apart, distance

SAME_SIZE = 1.3
ONE_FACE: Light = (0.92, 1.08)
EDGE_MM, SEAM, SEAM_SHARE = 2, 26, 0.05
"""This far inside a counter's edge, at most this share of it is so many levels from its colour."""
SAME_COLOUR = 12
OVERLAPPING = 0.78
"""Two counters overlap if their middles are nearer than this share of their radii together."""


def same_size(first: Sample, second: Sample) -> bool:
    return 1 / SAME_SIZE < first.radius_mm / second.radius_mm < SAME_SIZE


def size_tells(first: Sample, second: Sample) -> bool:
    """Whether these are two counters that their outlines tell apart."""
    flat = not any((each.body and each.body.height_mm) or each.carrier for each in (first, second))
    return flat and not same_size(first, second)


def has_seams(picture: Array, piece: Found, colour: Array) -> bool:
    face = disc(piece.sample.radius_mm - EDGE_MM)
    points = np.argwhere(face) - len(face) // 2 + piece.pixel.round()
    return bool((distance(sampled(picture, points[None]), colour, ONE_FACE) > SEAM).mean() > SEAM_SHARE)


def undisputed(colours: Mapping[Found, Array]) -> list[Found]:
    """Of two kinds on one spot, neither counts, unless the small is only a part of the large."""
    counters = sorted((piece for piece in colours if not piece.standing), key=lambda p: p.sample.radius_mm)
    disputed = set()
    for small, large in combinations(counters, 2):
        reach = OVERLAPPING * (small.sample.radius_mm + large.sample.radius_mm)
        if small.sample is not large.sample and small.distance(large) < reach:
            is_part = (
                size_tells(small.sample, large.sample)
                and small.distance(large) < large.sample.radius_mm - small.sample.radius_mm + EDGE_MM
                and apart(colours[small], colours[large], ONE_FACE) < SAME_COLOUR
            )
            disputed |= {small} if is_part else {small, large}
    return [piece for piece in colours if piece not in disputed]
