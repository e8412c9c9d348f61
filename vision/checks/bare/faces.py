"""Seeking a piece by the art that its face hides.

A pixel votes for a kind if it has that kind's colour where the art has another, and against it if it shows
such art. So the smallest bite out of a printed line gives away a counter on its own colour, and an unbroken
line proves that none lies across it.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from boardside.vision.appearance import Sample
from boardside.vision.arrays import Array, disc, mask_above
from boardside.vision.checks.bare.cells import add_channels, shrink, take_logs
from boardside.vision.checks.bare.comparison import Comparison
from boardside.vision.checks.bare.inks import number_inks
from boardside.vision.checks.camouflage import may_be_flat, may_be_plain_counter
from boardside.vision.pieces.examples import examples_of
from boardside.vision.pieces.things import STRIDE_MM

WEIGHTS = np.diag([0.4, 1, 1])
"""Of lightness, which a shadow changes too, and of the two axes of colour."""
NEARER = 2
"""A pixel votes for whichever it is this many times nearer to, the piece or the art."""
ROUGHLY, ROUGH_VOTE = 1.2, 0.1
"""A counter may have faded, so a pixel that is only this much nearer to it gives it this small a vote."""
FAINTEST, STARK = 0.05, 0.18
"""Its vote for a piece grows from nothing to one between these distances from the art."""
UNLIKE = 0.12
"""It votes against one only if it is this far from its colour, which is known less well than the art's."""
EDGE_MM = 2
"""A face is judged from this far inside its edge, since its middle is known only to a cell."""
BESIDE_MM, BESIDE_WEIGHT = 5, 2
"""Art that has slipped looks bitten all along a line, so votes this near a face count against it."""
COUNTER_MM2 = 5.5, 6
"""The votes that show a plain counter, and those that rule it out. By trial."""
OTHER_SHARES = 0.12, 0.4
"""The same for any other piece, as shares of its area. Some of it has other colours than its main one."""
TAKEN_WEIGHT = 0.15
"""A pixel that another piece covers votes against with this weight, since its edge is only roughly known."""
SPECK_SHARE, BLUR_MM = 0.4, 2
"""A speck covers less than this share of a face, and has no art within this distance."""
NEGLIGIBLE = 0.3
"""Weaker signs than this add next to nothing to those of a rim."""


class FaceSearch:
    """Looks for the face of each kind of piece."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self._faces = [_Face(sample) for sample in samples]
        self._colours = np.array([[face.colour for face in self._faces]], np.uint8)

    def find_hiding_places(self, art: Array) -> Array:
        """For each cell, from 0 to 1, whether a plain counter there would hide no more than specks."""
        logs, hides = _soften(art), np.zeros(shrink(art).shape[:2], np.float32)
        for face in self._faces:
            if face.is_counter:
                colour = _weigh_logs(np.array([[face.colour]], np.uint8))
                unlike = mask_above(_square(logs - colour), UNLIKE**2)
                marks = _drop_specks(unlike, np.zeros_like(unlike), SPECK_SHARE * face.area_mm2)
                hides = np.maximum(hides, face.weigh_against(marks))
        return hides

    def seek(self, pictures: Comparison, drift: Array, free: Array, shaded: Array) -> Array:
        """For each cell, the signs that a piece has its middle there. From 1 up, they are enough.

        `drift` is as from `measure_drift`, and `free` marks the pixels that nothing is known to cover. Those
        that are `shaded` by a standing piece do not vote for another, whose colour a shadow can have.
        """
        seen, art = _soften(pictures.corrected), _soften(pictures.background)
        to_art, levels = _square(seen - art), np.zeros(shrink(free).shape, np.float32)
        changed = np.flatnonzero(mask_above(to_art, FAINTEST**2) & free)
        if not (len(changed) and self._faces):
            return levels

        def pick(picture: Array) -> Array:
            return picture.reshape(-1, 1, 3).take(changed, axis=0)

        # Few pixels have changed, so only those are asked whether they vote for a piece.
        inks = pick(art) + cv2.transform(drift[number_inks(pick(pictures.background))], WEIGHTS)
        colours = _weigh_logs(cv2.transform(self._colours, pictures.colours))
        to_ink, to_faces = _square(pick(seen) - inks), _square(pick(seen) - colours)
        rough = (to_ink > ROUGHLY**2 * to_faces) * [ROUGH_VOTE * face.is_counter for face in self._faces]
        most = np.maximum(to_ink > NEARER**2 * to_faces, rough)
        votes = np.clip((to_ink - FAINTEST**2) / STARK**2, 0, most)
        unlike, taken = np.maximum(NEARER**2 * to_art, UNLIKE**2), np.float32(TAKEN_WEIGHT) * (1 - free)
        for face, colour, own in zip(self._faces, colours[0], votes.T, strict=True):
            if own.sum() < NEGLIGIBLE * face.enough_mm2:
                continue
            hidden = np.zeros(free.shape, np.float32)
            hidden.flat[changed] = own
            if face.stands:
                hidden[shaded > 0] = 0
            shown = (_square(cv2.subtract(seen, np.append(colour, 0.0))) > unlike) & free
            allowed = face.weigh_against(shown + taken)
            if face.may_show(hidden, allowed):
                hidden = _drop_specks(hidden, shown | (1 - free), SPECK_SHARE * face.area_mm2)
                levels = np.maximum(levels, face.weigh_for(hidden) * allowed)
        return levels


def _drop_specks(hidden: Array, beyond: Array, largest_mm2: float) -> Array:
    """Keep only the patches that are large, or that may go on into the mask `beyond`.

    A speck that has gone whole may have been a crumb or a glint in the empty board's picture.
    """
    count, patches = cv2.connectedComponents(cv2.dilate(mask_above(hidden, 0), disc(BLUR_MM)))
    areas, touching = (np.bincount(patches[mask > 0], minlength=count) for mask in (hidden, beyond))
    return np.asarray(hidden * ((areas > largest_mm2) | (touching > 0))[patches.astype(np.intp)])


def _weigh_logs(picture: Array) -> Array:
    return cv2.transform(take_logs(picture), WEIGHTS)


def _soften(picture: Array) -> Array:
    """In weighted logs. Softened, a thin line looks much the same to a sharp camera and a blurred one."""
    return _weigh_logs(cv2.GaussianBlur(picture, (3, 3), 0))


def _square(differences: Array) -> Array:
    return add_channels(differences * differences)


class _Face:
    """One kind's main colour, and the kernels that count the votes on it."""

    def __init__(self, sample: Sample) -> None:
        self.colour = np.median(np.vstack([example.colours for example in examples_of(sample)]), axis=0)
        self.is_counter = may_be_plain_counter(sample)
        self.stands = not may_be_flat(sample)
        area = self.area_mm2 = math.pi * sample.radius_mm**2
        self.enough_mm2, too_many = COUNTER_MM2 if self.is_counter else (area * each for each in OTHER_SHARES)
        inside, face, around = (
            disc((sample.radius_mm + mm) / STRIDE_MM) * np.float32(STRIDE_MM**2)
            for mm in (-EDGE_MM, EDGE_MM / 2, EDGE_MM / 2 + BESIDE_MM)
        )
        self._box = face.shape
        face = np.pad(face, (len(around) - len(face)) // 2)
        self._for = (face - BESIDE_WEIGHT * (around - face)) / self.enough_mm2
        self._against = inside / too_many

    def weigh_for(self, votes: Array) -> Array:
        return cv2.filter2D(shrink(votes), -1, self._for)

    def may_show(self, votes: Array, allowed: Array) -> bool:
        """Whether these votes count for anything where a face is `allowed`. A box's sum is a quick bound."""
        most = cv2.boxFilter(shrink(votes), -1, self._box, normalize=False) * (STRIDE_MM**2 / self.enough_mm2)
        return bool(
            (most * allowed).max() > NEGLIGIBLE and (self.weigh_for(votes) * allowed).max() > NEGLIGIBLE
        )

    def weigh_against(self, votes: Array) -> Array:
        """1 with up to half of the votes that rule it out, and 0 with all of them."""
        share = cv2.filter2D(shrink(votes.astype(np.float32)), -1, self._against)
        return np.asarray(np.clip(2 - 2 * share, 0, 1))
