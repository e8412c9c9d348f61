"""A printed kit, whose art and pieces are known exactly: the pieces, and whatever else is there."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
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
from vision.lighting.flat_field import BareBoard, Lighting
from vision.lighting.inks import Flags, ink_terms, likely_printers, printed, restoring
from vision.pieces.carriers import CarrierFinder
from vision.pieces.discs import DiscFinder, Piece, at_usual_scale, usual_scale, without_doubles
from vision.pieces.pawns import PawnFinder
from vision.pieces.stands import StandFinder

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
FIGURE_MM = ((8, 11), (16, 14), (24, 14), (31, 11), (39, 9))
"""Heights and radii that enclose a toy figure, whichever way it faces."""
FIGURE_POSES = 5
OTHER_SCALES = (0.86, 1.14)
COLOURFUL, COLOURFUL_MM2 = 0.25 * WHITE, 30
"""On a board with no colour, so much must show on the pieces. Otherwise it may be the camera that has none."""
ARM_MM2 = 7000
"""One blob this large is no huddle of pieces, and is not searched for them."""


@dataclass(frozen=True, eq=False)
class _Scene:
    placement: Placement
    poses: list[Pose]
    even: Array
    expected: Array
    carriers: list[Piece]
    white: float
    washed_out: bool
    arms: Array | int = 0


class PrintedSurveyor:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas, samples = atlas, atlas.appearance.samples
        self._flags, self._lighting, self._bare = Flags(atlas), Lighting(atlas), BareBoard(atlas)
        discs = sorted(
            (sample for sample in samples if not sample.carrier), key=lambda sample: sample.radius_mm
        )
        self._discs = [DiscFinder(list(same)) for _, same in groupby(discs, lambda sample: sample.radius_mm)]
        stands = [finder.samples for finder in self._discs if any(each.stand for each in finder.samples)]
        self._stands = cache(lambda scale: [StandFinder(same, scale) for same in stands])
        self._carriers = cache(lambda scale: [CarrierFinder(each, scale) for each in samples if each.carrier])
        self._pawns = PawnFinder(atlas)
        self._near = cv2.dilate(atlas.watched, np.ones((25, 25), np.uint8))

    def survey(self, placement: Placement, poses: list[Pose], flat: Array, placed: bool) -> Survey:
        """`placed` says that every sheet's art was found. Raises `Declined`."""
        even, inks, printers, white, stretch = self._corrected(flat, placed)
        bare = self._bare.expected(even, inks)
        different = opened(above(brightest_channel(cv2.absdiff(even, bare)), DIFFERENT), 1) & self._near
        boxes = [box for _, box in blobs(cv2.dilate(different, disc(1.5)), LEAST_BLOB_MM2)]
        ink = cv2.subtract(np.full(self._atlas.shape, WHITE, np.uint8), darkest_channel(even))
        scene = _Scene(placement, poses, even, bare, [], white, stretch > WASHED_OUT)

        def spots(finder: DiscFinder, boxes: list[tuple[int, int, int, int]], scale: float) -> Array:
            found = finder.candidates(ink, boxes, scale)
            return np.asarray(found[self._atlas.owns(found)])

        def whole_discs(boxes: list[tuple[int, int, int, int]], scale: float) -> list[Piece]:
            return [
                piece
                for finder in self._discs
                for piece in finder.identify(even, bare, printers, spots(finder, boxes, scale), scale)
            ]

        discs = at_usual_scale(without_doubles(whole_discs(boxes, 1)))
        scene = self._with_carriers(scene, bare, boxes, discs, printers)
        survey, strangers = self._account(scene, discs, closely=False)
        arms = np.zeros_like(strangers)
        cv2.drawContours(arms, [rim for rim, _ in blobs(strangers, ARM_MM2)], -1, (1,), -1)
        scene, strangers = replace(scene, arms=arms), cv2.subtract(strangers, arms)
        if not strangers.any() or not self._discs:
            return survey

        # Something is left over: discs of another scale or with a side covered, pawns, or no piece at all.
        around = cv2.dilate(strangers, np.ones((9, 9), np.uint8))
        left = [box for _, box in blobs(around, 0)]
        if rescaled := [piece for scale in OTHER_SCALES for piece in whole_discs(left, scale)]:
            discs = at_usual_scale(without_doubles(discs + rescaled))
            scene = self._with_carriers(scene, bare, boxes, discs, printers)
        scale, usual = usual_scale(discs), _usual_inks(discs, printers)
        for finder in self._discs:
            at = spots(finder, boxes, scale)
            hopeful = at[around[at[:, 1].astype(int), at[:, 0].astype(int)] > 0]
            hidden = finder.identify_hidden(even, scene.expected, np.array([usual, *printers]), hopeful, scale)
            under = discs + scene.carriers
            discs = without_doubles(discs + [each for each in hidden if each.whole or _may_be_covered(each, under)])
        for stands in self._stands(scale):
            discs = without_doubles(discs + stands.find(even, printers[0], strangers))
        return self._account(scene, discs, closely=True)[0]

    def _corrected(self, flat: Array, placed: bool) -> tuple[Array, Array, Array, float, float]:
        inks, known = self._flags.inks(flat)
        even, white = self._lighting.evened(flat, inks)
        check_exposure(white)
        best = max(inks, key=lambda each: np.linalg.svd(each, compute_uv=False)[1])
        stretch, most = restoring(best)
        if placed and not known.any():
            ColourCheck(self._atlas).check(even, self._atlas.art)
        if most > MOST_STRETCH:
            colourful = above(brightest_channel(even) - darkest_channel(even), COLOURFUL) & self._near
            if placed and opened(colourful, 1).sum() < COLOURFUL_MM2:
                raise Declined(Hint.GREY if most > 4 * MOST_STRETCH else Hint.COLOURS)
            return even, inks, likely_printers(np.zeros((0, 3, 3))), white, 1
        if placed and np.linalg.det(best) < -0.01 / most**3:
            raise Declined(Hint.COLOURS)
        if most > 1:
            even, inks, best = printed(even, stretch), stretch @ inks, stretch @ best
        return even, inks, likely_printers(np.array([best, *inks])), white, most

    def _with_carriers(
        self, scene: _Scene, bare: Array, boxes: list[tuple[int, int, int, int]], discs: list[Piece], printers: Array
    ) -> _Scene:
        """They are painted into `expected`: what lies on them is then judged as if it lay on the board."""
        expected, carriers = bare.copy(), []
        for finder in self._carriers(usual_scale(discs)):
            look = np.clip(ink_terms(finder.look) @ _usual_inks(discs, printers).T + WHITE, 0, 255)
            for piece in finder.find(scene.even, bare, boxes, discs):
                if self._atlas.owns(piece.pixel):
                    carriers.append(piece)
                    for tile, x, y in self._copies(scene.placement, piece):
                        stamp(expected[tile], look, x, y, disc(round(piece.radius_mm)))
        return replace(scene, expected=expected, carriers=carriers)

    def _account(self, scene: _Scene, discs: list[Piece], closely: bool) -> tuple[Survey, Array]:
        """The survey that these printed discs lead to, and its strangers before any were taken for heaps.

        `closely` allows for toy figures, and for pawns in place of printed discs.
        """
        placement, even, expected = scene.placement, scene.even, scene.expected
        found, crowded, figures = list(discs), list[Piece](), None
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
            [*found, *scene.carriers], strangers, [*crowded], contrast, heaps, set(), scene.white, scene.washed_out
        )
        return survey, unexplained

    def _colour_of(self, scene: _Scene, piece: str, index: Index) -> Array:
        if self._pawns.in_use:
            return self._pawns.colour_of(scene.even, scene.expected, piece, index)
        return np.zeros(scene.even[index].shape[:2], np.uint8)

    def _audit(
        self,
        placement: Placement,
        even: Array,
        expected: Array,
        riders: list[Piece],
        carriers: list[Piece],
        figures: Array | None = None,
    ) -> tuple[Array, float]:
        edges = self._mask(placement, riders, EDGE_MM)
        halos = cv2.dilate(
            edges if figures is None else cv2.bitwise_or(edges, figures), disc(HALO_MM - EDGE_MM)
        )
        rims = np.zeros_like(edges)
        for piece in carriers:
            for tile, x, y in self._copies(placement, piece):
                cv2.circle(rims[tile], (round(x), round(y)), round(piece.radius_mm), (1,), 5)
        strangers, contrast = audit.unexplained_foreground(
            self._atlas, even, expected, audit.Masks(halos, rims)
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

    def _figures(self, placement: Placement, poses: list[Pose], stands: list[Piece]) -> Array:
        """Wherever toy figures on these discs could reach in the picture."""
        mask = np.zeros(self._atlas.shape, np.uint8)
        for piece, pose in product(stands, poses[:FIGURE_POSES]):
            lean = pose.lean(piece.pixel - self._atlas.tiles[self._atlas.tile_at(piece.x, piece.y)].shift)
            for (tile, x, y), (height, radius) in product(self._copies(placement, piece, 60), FIGURE_MM):
                across, down = lean * height * pose.height_mm / (pose.height_mm - height)
                cv2.circle(mask[tile], (round(x + across), round(y + down)), radius, (1,), -1)
        return mask

    def _copies(
        self, placement: Placement, found: Piece, beyond_mm: float = 10
    ) -> Iterator[tuple[tuple[slice, slice], float, float]]:
        """Each tile that a piece may reach, and its middle within that tile."""
        tiles, own = self._atlas.tiles, self._atlas.tile_at(found.x, found.y)
        point = found.pixel - tiles[own].shift
        reach = beyond_mm + (found.radius_mm if found.outline is None else len(found.outline) / 2)
        for number, tile in enumerate(tiles):
            left, top, width, height = tile.sheet.box
            if (
                left - reach < point[0] < left + width + reach
                and top - reach < point[1] < top + height + reach
            ):
                x, y = placement.on_sheet(own, point, number) + tile.shift
                yield tile.index, float(x - tile.index[1].start), float(y - tile.index[0].start)

    def _mask(self, placement: Placement, pieces: list[Piece], beyond_mm: float) -> Array:
        mask = np.zeros(self._atlas.shape, np.uint8)
        for piece in pieces:
            for tile, x, y in self._copies(placement, piece):
                if piece.outline is None:
                    radius = round(4 * (piece.radius_mm + beyond_mm))
                    cv2.circle(mask[tile], (round(4 * x), round(4 * y)), radius, (1,), -1, shift=2)
                else:
                    shape = cv2.dilate(np.pad(above(piece.outline, 0.3), 2), disc(beyond_mm))
                    stamp(mask[tile], shape, x, y, shape)
        return mask


def _may_be_covered(piece: Piece, others: list[Piece]) -> bool:
    """Half a small disc is much like a shiny pawn, so something must be seen to lie on it."""
    reach = piece.radius_mm - EDGE_MM
    return not piece.sample.pawn or any(
        piece.distance(other) < reach + other.radius_mm for other in others
    )


def _usual_inks(discs: list[Piece], printers: Array) -> Array:
    inks = [piece.inks for piece in discs if piece.inks is not None]
    return np.asarray(np.mean(inks, axis=0) if inks else printers[0])
