"""A printed kit, whose art and pieces are known exactly: the pieces, and whatever else is there."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

import cv2
import numpy as np

from boardside.vision.arrays import (
    WHITE,
    Array,
    Index,
    above,
    blobs,
    brightest_channel,
    darkest_channel,
    disc,
    fill_blobs,
    opened,
    stamp,
)
from boardside.vision.checks import audit
from boardside.vision.checks.heaps import Rims, find_heaps, find_underlays, forgive_underlay
from boardside.vision.checks.places import Survey
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.geometry.placement import Placement
from boardside.vision.geometry.pose import Pose
from boardside.vision.pieces.discs import (
    SAME_SCALE,
    DiscFinder,
    Piece,
    at_usual_scale,
    usual_scale,
    without_doubles,
)
from boardside.vision.pieces.found import Found
from boardside.vision.printed import footprints
from boardside.vision.printed.carriers import CarrierFinder
from boardside.vision.printed.correction import Corrected, Corrector
from boardside.vision.printed.pawns import PawnFinder
from boardside.vision.printed.stands import StandFinder

DIFFERENT = 0.12 * WHITE
"""Pieces are sought wherever the picture differs from the art by this much."""
EDGE_MM = 1.5
HALO_MM = 2.5
"""Around a piece lie its card edge, its shadow and the paper that the scissors left."""
LEAST_BLOB_MM2 = 40
OTHER_SCALES = (0.86, 1.14)
"""Where something is left over, discs are sought again from these scales."""
REACH_MM = 18
"""And carriers are sought this far around it."""
ARM_MM2 = 7000
"""One blob this large is no huddle of pieces, and is not searched for them."""

Boxes = list[tuple[int, int, int, int]]


@dataclass(frozen=True, eq=False)
class _Scene:
    placement: Placement
    poses: list[Pose]
    picture: Corrected
    ink: Array
    """How far each pixel's darkest channel is from white."""
    boxes: Boxes
    """Around all that differs from the bare board."""


@dataclass(frozen=True, eq=False)
class _Layout:
    """The printed pieces that have been found so far."""

    discs: list[Piece]
    carriers: list[Piece]
    inks: Array
    """The usual ones of the discs."""
    expected: Array
    """The bare board with the carriers painted in, so that what lies on them is judged as if it lay on it."""


class PrintedSurveyor:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas, samples = atlas, atlas.appearance.samples
        self._corrector, self._pawns = Corrector(atlas), PawnFinder(atlas)
        discs = sorted((each for each in samples if not each.carrier), key=lambda each: each.radius_mm)
        self._discs = [DiscFinder(list(same)) for _, same in groupby(discs, lambda each: each.radius_mm)]
        stands = [finder.samples for finder in self._discs if any(each.stand for each in finder.samples)]
        self._stands = cache(lambda scale: [StandFinder(same, scale) for same in stands])
        self._carriers = cache(lambda scale: [CarrierFinder(each, scale) for each in samples if each.carrier])
        self._near = cv2.dilate(atlas.watched, np.ones((25, 25), np.uint8))

    def survey(self, placement: Placement, poses: list[Pose], flat: Array, placed: bool) -> Survey:
        """`placed` says that every sheet's art was found. Raises `Declined`."""
        picture = self._corrector.correct(flat, placed)
        difference = brightest_channel(cv2.absdiff(picture.even, picture.bare))
        different = cv2.dilate(opened(above(difference, DIFFERENT), 1) & self._near, disc(1.5))
        ink = cv2.subtract(np.full(self._atlas.shape, WHITE, np.uint8), darkest_channel(picture.even))
        scene = _Scene(placement, poses, picture, ink, [box for _, box in blobs(different, LEAST_BLOB_MM2)])
        discs = self._whole_discs(scene, scene.boxes, 1)
        if abs((scale := usual_scale(discs)) - 1) > SAME_SCALE:
            discs += self._whole_discs(scene, scene.boxes, scale)
        layout = self._laid_out(scene, discs)
        survey, strangers = self._account(scene, layout)
        if not strangers.any() or not self._discs:
            return survey
        arms = fill_blobs(strangers, ARM_MM2)
        if not (strangers := cv2.subtract(strangers, arms)).any():
            return survey

        # Something is left over: discs of another scale or with a side covered, pawns, or no piece at all.
        layout = self._look_closer(scene, layout, strangers)
        pawns, crowded = self._standing(scene, layout, arms)
        figures = footprints.figures_on(
            placement, poses, (each for each in layout.discs if each.sample.stand)
        )
        return replace(self._account(scene, layout, pawns, figures)[0], crowded=[*crowded])

    def _spots(self, scene: _Scene, finder: DiscFinder, boxes: Boxes, scale: float) -> Array:
        spots = finder.candidates(scene.ink, boxes, scale)
        return np.asarray(spots[self._atlas.owns(spots)])

    def _whole_discs(self, scene: _Scene, boxes: Boxes, scale: float) -> list[Piece]:
        picture, found = scene.picture, []
        for finder in self._discs:
            spots = self._spots(scene, finder, boxes, scale)
            found += finder.identify(picture.even, picture.bare, picture.printers, spots, scale)
        return found

    def _laid_out(self, scene: _Scene, discs: list[Piece]) -> _Layout:
        picture, discs = scene.picture, at_usual_scale(without_doubles(discs))
        inks = np.mean([each.inks for each in discs if each.inks is not None] or picture.printers[:1], axis=0)
        expected, carriers = picture.bare.copy(), []
        for finder in self._carriers(usual_scale(discs)):
            for piece in finder.find(picture.even, picture.bare, inks, scene.boxes, discs):
                if self._atlas.owns(piece.pixel):
                    carriers.append(piece)
                    look = finder.look(piece, picture.even, inks)
                    for tile, x, y in footprints.copies(scene.placement, piece):
                        stamp(expected[tile], look, x, y, disc(round(piece.radius_mm)))
        return _Layout(discs, carriers, inks, expected)

    def _look_closer(self, scene: _Scene, layout: _Layout, strangers: Array) -> _Layout:
        """With the discs among the `strangers`: faint, of other scales, partly covered, or under figures."""
        picture, around = scene.picture, cv2.dilate(strangers, np.ones((9, 9), np.uint8))
        boxes = [box for _, box in blobs(around, 0)]
        rescaled = [piece for scale in OTHER_SCALES for piece in self._whole_discs(scene, boxes, scale)]
        # A faint carrier differs too little to have a box, and shows only by the art that it hides.
        wider = [(x - REACH_MM, y - REACH_MM, w + 2 * REACH_MM, h + 2 * REACH_MM) for x, y, w, h in boxes]
        layout = self._laid_out(replace(scene, boxes=scene.boxes + wider), layout.discs + rescaled)
        discs, scale = layout.discs, usual_scale(layout.discs)
        printers = np.array([layout.inks, *picture.printers])
        for finder in self._discs:
            spots = self._spots(scene, finder, scene.boxes, scale)
            spots = spots[around[spots[:, 1].astype(int), spots[:, 0].astype(int)] > 0]
            hidden = finder.identify_hidden(picture.even, layout.expected, printers, spots, scale)
            hidden = [each for each in hidden if each.whole or _may_be_covered(each, discs + layout.carriers)]
            discs = without_doubles(discs + hidden)
        for stands in self._stands(scale):
            discs = without_doubles(
                discs + stands.find(picture.even, picture.bare, [*printers[:2]], strangers)
            )
        return replace(layout, discs=discs)

    def _standing(self, scene: _Scene, layout: _Layout, arms: Array) -> tuple[list[Piece], list[Piece]]:
        """The pawns, and those of them in whose huddle another could be hiding."""
        if not self._pawns.in_use:
            return [], []
        whole = footprints.mask_of(scene.placement, (each for each in layout.discs if each.whole), EDGE_MM)
        partly = footprints.mask_of(scene.placement, (each for each in layout.discs if not each.whole), 0.5)
        return self._pawns.find(scene.picture.even, layout.expected, whole | partly | arms, scene.poses)

    def _account(
        self, scene: _Scene, layout: _Layout, pawns: list[Piece] | None = None, figures: Array | int = 0
    ) -> tuple[Survey, Array]:
        """The survey that these pieces lead to, and its strangers before any were taken for heaps."""
        picture, expected, riders = scene.picture, layout.expected, layout.discs + (pawns or [])
        faces = footprints.mask_of(scene.placement, riders, 0.5) | figures
        masks = audit.Masks(
            cv2.dilate(faces, disc(HALO_MM)), footprints.rims_of(scene.placement, layout.carriers)
        )
        strangers, contrast = audit.unexplained_foreground(self._atlas, picture.even, expected, masks)
        forgive_underlay(strangers, [piece for piece in riders if piece.sample.stand])
        rims = Rims(self._atlas.appearance.samples, picture.even, layout.discs, layout.inks)
        flat = [piece for piece in layout.discs + layout.carriers if not piece.sample.stand]
        stacks = find_underlays(self._atlas, flat, rims, expected, faces, strangers)
        unexplained = strangers.copy()

        def colour_of(piece: str, index: Index) -> Array:
            printed = rims.match(picture.even[index], expected[index])[..., rims.names.index(piece)]
            return np.asarray(printed | self._pawns.colour_of(picture.even, expected, piece, index))

        heaps = stacks | find_heaps(self._atlas, layout.discs, strangers, colour_of)
        found: list[Found] = [*riders, *layout.carriers]
        survey = Survey(found, strangers, [], contrast, heaps, set(), picture.white, picture.washed_out)
        return survey, unexplained


def _may_be_covered(piece: Piece, others: list[Piece]) -> bool:
    """Half a small disc is much like a shiny pawn, so something must be seen to lie on it."""
    reach = piece.radius_mm - EDGE_MM
    return not piece.sample.pawn or any(piece.distance(other) < reach + other.radius_mm for other in others)
