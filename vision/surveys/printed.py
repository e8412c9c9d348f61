"""A printed kit, whose art and pieces are known exactly: the pieces, and whatever else is there."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, product

import cv2
import numpy as np

from engine.reading import Hint
from vision.arrays import WHITE, Array, above, blobs, brightest_channel, darkest_channel, disc, opened, stamp
from vision.checks import audit
from vision.checks.heaps import Index, find_heaps, forgive_underlay
from vision.checks.places import Survey
from vision.checks.quality import ColourCheck, check_exposure
from vision.declined import Declined
from vision.geometry.atlas import Atlas
from vision.geometry.placement import Placement
from vision.geometry.pose import Pose
from vision.lighting.flat_field import Lighting, printed, restored
from vision.pieces.carriers import CarrierFinder
from vision.pieces.discs import DiscFinder, without_doubles
from vision.pieces.found import Found
from vision.pieces.pawns import PawnFinder
from vision.pieces.stands import StandFinder

ART_BLUR_MM = 0.65
WASHED_OUT, MOST_STRETCH = 2, 5
"""A picture whose colours need this much stretching is washed out; and one that needs this much is mostly
noise. Both by trial."""
DIFFERENT = 0.12 * WHITE
"""Pieces are sought wherever the picture differs from the art by this much."""
EDGE_MM = 1.5
HALO_MM = 2.5
"""Around a piece lie its card edge, its shadow and the paper that the scissors left."""
LEAST_BLOB_MM2 = 40
PEEPING_MM2 = 24
"""This much of a team's colour, right beside a piece, may be another piece that lies under it."""
PEEPING_REACH_MM = 4
PAWN_SHADOW_MM = 50
FIGURE_MM = ((8, 11), (16, 14), (24, 14), (31, 11), (39, 9))
"""Heights and radii that enclose a toy figure, whichever way it faces."""
FIGURE_POSES = 5
ARM_MM2 = 7000
"""One blob this large is no huddle of pieces, and is not searched for them."""


@dataclass(frozen=True, eq=False)
class _Scene:
    placement: Placement
    poses: list[Pose]
    even: Array
    expected: Array
    carriers: list[Found]
    white: float
    washed_out: bool
    arms: Array | int = 0


class PrintedSurveyor:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas, samples = atlas, atlas.appearance.samples
        self._art = cv2.GaussianBlur(atlas.art, (0, 0), ART_BLUR_MM)
        self._lighting, self._colours = Lighting(atlas), ColourCheck(atlas)
        discs = sorted(
            (sample for sample in samples if not sample.carrier), key=lambda sample: sample.radius_mm
        )
        self._discs = [DiscFinder(list(same)) for _, same in groupby(discs, lambda sample: sample.radius_mm)]
        self._stands = [StandFinder(f.samples) for f in self._discs if any(s.stand for s in f.samples)]
        self._carriers = [CarrierFinder(sample) for sample in samples if sample.carrier]
        self._pawns = PawnFinder(atlas)
        self._near = cv2.dilate(atlas.watched, np.ones((25, 25), np.uint8))

    def survey(self, placement: Placement, poses: list[Pose], flat: Array, placed: bool) -> Survey:
        """`placed` says that every sheet's art was found. Raises `Declined`."""
        even, inks, white = self._lighting.corrected(flat)
        check_exposure(white)
        if placed:
            self._colours.check(even, self._art)
        even, inks, stretch = restored(even, inks)
        if placed and stretch > MOST_STRETCH:
            raise Declined(Hint.COLOURS)
        expected = printed(self._art, inks)
        different = opened(above(brightest_channel(cv2.absdiff(even, expected)), DIFFERENT), 1) & self._near
        boxes = [box for _, box in blobs(cv2.dilate(different, disc(1.5)), LEAST_BLOB_MM2)]
        ink = cv2.subtract(np.full(self._atlas.shape, WHITE, np.uint8), darkest_channel(even))
        spots = [finder.candidates(ink, boxes) for finder in self._discs]
        searches = [(finder, at[self._atlas.owns(at)]) for finder, at in zip(self._discs, spots, strict=True)]
        discs = without_doubles(
            [piece for finder, at in searches for piece in finder.identify(even, expected, inks, at)]
        )
        carriers = [piece for finder in self._carriers for piece in finder.find(even, expected, boxes, discs)]
        carriers = [piece for piece in carriers if self._atlas.owns(piece.pixel)]
        self._lay_carriers(placement, expected, inks, carriers)
        scene = _Scene(placement, poses, even, expected, carriers, white, stretch > WASHED_OUT)
        survey, strangers = self._account(scene, discs, closely=False)
        arms = np.zeros_like(strangers)
        cv2.drawContours(arms, [rim for rim, _ in blobs(strangers, ARM_MM2)], -1, (1,), -1)
        scene, strangers = replace(scene, arms=arms), cv2.subtract(strangers, arms)
        if not strangers.any() or not self._discs:
            return survey

        # Something is left over: discs with a side covered, pawns, or a thing that is no piece.
        around = cv2.dilate(strangers, np.ones((9, 9), np.uint8))
        for finder, at in searches:
            hopeful = at[around[at[:, 1].astype(int), at[:, 0].astype(int)] > 0]
            hidden = finder.identify_hidden(even, expected, inks, hopeful)
            discs = without_doubles(
                discs + [piece for piece in hidden if piece.whole or _may_be_covered(piece, discs + carriers)]
            )
        for stands in self._stands:
            discs = without_doubles(discs + stands.find(even, inks, strangers))
        return self._account(scene, discs, closely=True)[0]

    def _account(self, scene: _Scene, discs: list[Found], closely: bool) -> tuple[Survey, Array]:
        """The survey that these printed discs lead to, and its strangers before any were taken for heaps.

        `closely` allows for toy figures, and for pawns in place of printed discs.
        """
        placement, even, expected = scene.placement, scene.even, scene.expected
        found, crowded, figures = list(discs), list[Found](), None
        if closely:
            figures = self._figures(placement, scene.poses, [piece for piece in discs if piece.sample.stand])
        if closely and self._pawns.in_use:
            taken = self._mask(placement, [piece for piece in discs if piece.whole], EDGE_MM)
            shared = self._mask(placement, [piece for piece in discs if not piece.whole], 0.5)
            pawns, crowded = self._pawns.find(even, expected, taken | shared | scene.arms, scene.poses)
            found += pawns
        strangers, contrast = self._audit(placement, even, expected, found, scene.carriers, figures)
        unexplained = strangers.copy()
        heaps = find_heaps(self._atlas, found, strangers, partial(self._colour_of, scene))
        survey = Survey(
            found + scene.carriers, strangers, crowded, contrast, heaps, set(), scene.white, scene.washed_out
        )
        return survey, unexplained

    def _colour_of(self, scene: _Scene, piece: str, index: Index) -> Array:
        if self._pawns.in_use:
            return self._pawns.colour_of(scene.even, scene.expected, piece, index)
        return np.zeros(scene.even[index].shape[:2], np.uint8)

    def _lay_carriers(
        self, placement: Placement, expected: Array, inks: Array, carriers: list[Found]
    ) -> None:
        """Paint them into `expected`: what lies on them is then judged as if it lay on the board."""
        for finder, piece in product(self._carriers, carriers):
            for tile, x, y in self._copies(placement, piece) if piece.sample is finder.sample else ():
                stamp(expected[tile], printed(finder.look, inks), x, y, disc(piece.sample.radius_mm))

    def _audit(
        self,
        placement: Placement,
        even: Array,
        expected: Array,
        riders: list[Found],
        carriers: list[Found],
        figures: Array | None = None,
    ) -> tuple[Array, float]:
        edges = self._mask(placement, riders, EDGE_MM)
        halos = cv2.dilate(
            edges if figures is None else cv2.bitwise_or(edges, figures), disc(HALO_MM - EDGE_MM)
        )
        rims, shaded = np.zeros_like(edges), np.zeros_like(edges)
        for piece in carriers:
            for tile, x, y in self._copies(placement, piece):
                cv2.circle(rims[tile], (round(x), round(y)), round(piece.sample.radius_mm), (1,), 5)
        for piece in (
            piece for piece in riders if piece.standing or (piece.sample.stand and figures is not None)
        ):
            reach = PAWN_SHADOW_MM if piece.standing else 2 * PAWN_SHADOW_MM
            for tile, x, y in self._copies(placement, piece, reach):
                cv2.circle(shaded[tile], (round(x), round(y)), reach, (1,), -1)
        strangers, contrast = audit.unexplained_foreground(
            self._atlas, even, expected, audit.Masks(halos, rims, shaded)
        )
        forgive_underlay(strangers, [piece for piece in riders if piece.sample.stand])
        if not self._pawns.in_use:
            return strangers, contrast
        beside = cv2.dilate(halos | rims, disc(PEEPING_REACH_MM - 1))
        loose = audit.darker(even, expected) & self._atlas.watched & (1 - edges)
        for _, (x, y, width, height) in blobs(opened(loose, 1.5), PEEPING_MM2 / 2):
            index = slice(y, y + height), slice(x, x + width)
            coloured = opened(loose[index] & (self._pawns.teams_in(even[index]) > 0), 1.5)
            if coloured.sum() >= PEEPING_MM2 and (coloured & beside[index]).any():
                strangers[index] |= coloured
        return strangers, contrast

    def _figures(self, placement: Placement, poses: list[Pose], stands: list[Found]) -> Array:
        """Wherever toy figures on these discs could reach in the picture."""
        mask = np.zeros(self._atlas.shape, np.uint8)
        for piece, pose in product(stands, poses[:FIGURE_POSES]):
            lean = pose.lean(piece.pixel - self._atlas.tiles[self._atlas.tile_at(piece.x, piece.y)].shift)
            for (tile, x, y), (height, radius) in product(self._copies(placement, piece, 60), FIGURE_MM):
                across, down = lean * height * pose.height_mm / (pose.height_mm - height)
                cv2.circle(mask[tile], (round(x + across), round(y + down)), radius, (1,), -1)
        return mask

    def _copies(
        self, placement: Placement, found: Found, beyond_mm: float = 10
    ) -> Iterator[tuple[tuple[slice, slice], float, float]]:
        """Each tile that a piece may reach, and its middle within that tile."""
        tiles, own = self._atlas.tiles, self._atlas.tile_at(found.x, found.y)
        point = found.pixel - tiles[own].shift
        reach = beyond_mm + (found.sample.radius_mm if found.outline is None else len(found.outline) / 2)
        for number, tile in enumerate(tiles):
            left, top, width, height = tile.sheet.box
            if (
                left - reach < point[0] < left + width + reach
                and top - reach < point[1] < top + height + reach
            ):
                x, y = placement.on_sheet(own, point, number) + tile.shift
                yield tile.index, float(x - tile.index[1].start), float(y - tile.index[0].start)

    def _mask(self, placement: Placement, pieces: list[Found], beyond_mm: float) -> Array:
        mask = np.zeros(self._atlas.shape, np.uint8)
        for piece in pieces:
            for tile, x, y in self._copies(placement, piece):
                if piece.outline is None:
                    radius = round(4 * (piece.sample.radius_mm + beyond_mm))
                    cv2.circle(mask[tile], (round(4 * x), round(4 * y)), radius, (1,), -1, shift=2)
                else:
                    shape = cv2.dilate(np.pad(above(piece.outline, 0.3), 2), disc(beyond_mm))
                    stamp(mask[tile], shape, x, y, shape)
        return mask


def _may_be_covered(piece: Found, others: list[Found]) -> bool:
    """Half a small disc is much like a shiny pawn, so something must be seen to lie on it."""
    reach = piece.sample.radius_mm - EDGE_MM
    return not piece.sample.pawn or any(
        piece.distance(other) < reach + other.sample.radius_mm for other in others
    )
