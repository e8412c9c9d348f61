"""What is left once the plain pieces are found: their colours lying loose, and room for one more."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.appearance import Sample
from vision.arrays import Array, above, blobs, gathered, opened, window
from vision.atlas import Atlas
from vision.evidence import Evidence
from vision.found import Found, covered_by
from vision.hiding import hiding_spots
from vision.shades import distance

ON_A_BASE = 10
"""A base's colour is measured, not foretold, so what differs from it by this many levels is something."""
MARK_MM = 3
"""The least radius of such a thing. The shadow of a counter is thinner..."""
SHADOW_MM = 45
"""...but a pawn's reaches this far."""
TOUCH_MM = 2
"""Two pieces' feet may seem to overlap by this much."""
PEEPING_MM2, BESIDE_MM = 24, 2.5
LOOSE_SHARE = 0.24
"""This share of a piece in its colour, with no piece to explain it, is a stranger."""


class Leftovers:
    def __init__(self, atlas: Atlas, samples: Sequence[Sample], bases: Sequence[Sample]) -> None:
        self._atlas, self._samples, self._bases = atlas, samples, bases

    def loose(self, seen: dict[Sample, Evidence], found: list[Found], discs: Sequence[Found]) -> Array:
        """A piece's colour that no piece explains: much of it, or a little that peeps from under another."""
        riders = [piece for piece in found if piece.sample not in self._bases]
        free = self._atlas.watched & (1 - covered_by(riders, self._atlas.shape, 1.5))
        beside = covered_by([*found, *discs], self._atlas.shape, BESIDE_MM)
        loose = np.zeros(free.shape, np.uint8)
        for sample in (sample for sample in self._samples if sample not in self._bases):
            mine = opened(seen[sample].sure & free, 1)
            if mine.sum() < PEEPING_MM2:
                continue
            loose |= gathered(mine, sample.radius_mm, LOOSE_SHARE * np.pi * sample.radius_mm**2)
            for rim, box in blobs(thick := opened(mine, 1.5), PEEPING_MM2 / 2):
                index = window(*box, 0, mine.shape)
                if thick[index].sum() >= PEEPING_MM2 and (thick[index] & beside[index]).any():
                    cv2.drawContours(loose, [rim], -1, (1,), -1)
        return loose

    def marks(self, picture: Array, expected: Array, found: list[Found]) -> Array:
        """Faint things on bases. No shade is excused: washed out, a pale piece looks like it."""
        shape, riders = self._atlas.shape, [piece for piece in found if piece.sample not in self._bases]
        pawns = [piece for piece in riders if piece.standing]
        unshaded = [
            piece
            for piece in found
            if piece.sample in self._bases and all(piece.distance(pawn) > SHADOW_MM for pawn in pawns)
        ]
        bare = cv2.subtract(covered_by(unshaded, shape, -1.5), covered_by(riders, shape, 1.5))
        if not bare.any():
            return bare
        marks = opened(cv2.bitwise_and(bare, above(distance(picture, expected, (1, 1)), ON_A_BASE)), MARK_MM)
        least = min(sample.radius_mm for sample in self._samples)
        return gathered(marks, least, LOOSE_SHARE * np.pi * least**2)

    def hiding(
        self, even: Array, expected: Array, coloured: dict[Sample, Array], found: list[Found]
    ) -> set[tuple[str, str]]:
        covered = covered_by([piece for piece in found if piece.standing], self._atlas.shape, 1)
        hiding = set()
        for sample in (sample for sample in self._samples if not sample.carrier):
            free = self._atlas.field.copy()
            for piece in found:
                if not piece.sample.carrier and (piece.sample.stand or not sample.stand):
                    reach = piece.sample.radius_mm + sample.radius_mm - TOUCH_MM
                    cv2.circle(free, (round(piece.x), round(piece.y)), round(reach), (0,), -1)
            spots = hiding_spots(even, expected, coloured[sample], covered, free, sample.radius_mm)
            places = self._atlas.places_under(spots) if spots.any() else ()
            hiding |= {(place, sample.name) for place in places}
        return hiding
