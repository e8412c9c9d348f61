"""Everything on one flattened board: the pieces, and whatever is left that is neither piece nor art."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, product

import cv2
import numpy as np

from vision import audit
from vision.arrays import WHITE, Array, above, blobs, brightest_channel, darkest_channel, disc, opened, stamp
from vision.atlas import Atlas
from vision.carriers import CarrierFinder
from vision.discs import DiscFinder, without_doubles
from vision.found import Found
from vision.heaps import Index, find_heaps, forgive_underlay, forgive_wide_underlay
from vision.light import printed
from vision.likeness import alike
from vision.overlay import Overlay
from vision.pawns import PawnFinder
from vision.placement import Placement
from vision.plain import PlainFinder
from vision.pose import Pose
from vision.checks.places import Survey
from vision.stands import StandFinder
from vision.tones import Highlights

ART_BLUR_MM = 0.65
FOCUS_BLURS_MM = (0.3, 0.6, 0.9, 1.3)
"""Photographed art has a camera's blur already. It gets whichever of these suits the picture."""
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
    inks: Array
    carriers: list[Found]
    ceilings: Array | None = None


class Surveyor:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas, samples = atlas, atlas.appearance.samples
        self.art = cv2.GaussianBlur(atlas.art, (0, 0), ART_BLUR_MM)
        self._photographed = atlas.appearance.photographed
        blurs = FOCUS_BLURS_MM if self._photographed else ()
        self._arts = [cv2.GaussianBlur(atlas.art, (0, 0), blur) for blur in blurs]
        self._unsure = {name for pair in alike(samples) for name in pair} if self._photographed else set()
        self._plain = PlainFinder(atlas, self._unsure)
        samples = tuple(sample for sample in samples if not sample.body)
        self._overlays = {sample: Overlay(sample) for sample in samples if self._photographed}
        discs = sorted(
            (sample for sample in samples if not sample.carrier), key=lambda sample: sample.radius_mm
        )
        self._discs = [DiscFinder(list(same)) for _, same in groupby(discs, lambda sample: sample.radius_mm)]
        self._stands = [StandFinder(f.samples) for f in self._discs if any(s.stand for s in f.samples)]
        self._carriers = [CarrierFinder(sample) for sample in samples if sample.carrier]
        self._pawns = PawnFinder(atlas)
        self._near = cv2.dilate(atlas.watched, np.ones((25, 25), np.uint8))

    def expected(self, even: Array, inks: Array) -> Array:
        """The empty board as this picture would show it."""
        return printed(self._in_focus(even, inks), inks)

    def _in_focus(self, even: Array, inks: Array) -> Array:
        if not self._photographed:
            return self.art
        watched = self._atlas.watched[::3, ::3] > 0
        seen = even[::3, ::3][watched][None]
        misfits = [
            np.minimum(cv2.absdiff(printed(art[::3, ::3][watched][None], inks), seen), DIFFERENT).sum()
            for art in self._arts
        ]
        return self._arts[int(np.argmin(misfits))]

    def survey(
        self,
        placement: Placement,
        poses: list[Pose],
        even: Array,
        inks: Array,
        highlights: Highlights | None = None,
    ) -> Survey:
        """Printed discs are sought in `even`. All else is judged with the `highlights`, if there are any."""
        art = self._in_focus(even, inks)
        expected = printed(art, inks)
        different = opened(above(brightest_channel(cv2.absdiff(even, expected)), DIFFERENT), 1) & self._near
        boxes = [box for _, box in blobs(cv2.dilate(different, disc(1.5)), LEAST_BLOB_MM2)]
        if self._photographed:
            ink = different * np.uint8(WHITE)
        else:
            ink = cv2.subtract(np.full(self._atlas.shape, WHITE, np.uint8), darkest_channel(even))
        spots = [finder.candidates(ink, boxes) for finder in self._discs]
        searches = [(finder, at[self._atlas.owns(at)]) for finder, at in zip(self._discs, spots, strict=True)]
        discs = without_doubles(
            [piece for finder, at in searches for piece in finder.identify(even, expected, inks, at)]
        )
        carriers = [piece for finder in self._carriers for piece in finder.find(even, expected, boxes, discs)]
        carriers = [piece for piece in carriers if self._atlas.owns(piece.pixel)]
        self._lay_carriers(placement, expected, inks, carriers)
        scene = _Scene(placement, poses, even, expected, inks, carriers)
        if highlights is not None:
            bright = printed(art, highlights.inks)
            self._lay_carriers(placement, bright, highlights.inks, carriers)
            scene = _Scene(
                placement, poses, highlights.even, bright, highlights.inks, carriers, highlights.ceilings
            )
        survey, strangers = self._account(scene, discs, closely=False)
        if not strangers.any() or blobs(strangers, ARM_MM2) or not self._discs:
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
        discs = [piece for piece in discs if piece.sample.name not in self._unsure]
        if self._photographed:
            expected = expected.copy()
            for piece in discs:
                self._overlays[piece.sample].lay(even, expected, scene.inks, piece)
        if scene.ceilings is not None:
            expected = cv2.min(expected, scene.ceilings)
        plains = self._plain.find(even, expected, scene.inks, scene.poses, discs, scene.ceilings)
        found, crowded, figures = discs + plains.found, plains.crowded, None
        if closely:
            figures = self._figures(placement, scene.poses, [piece for piece in discs if piece.sample.stand])
        if closely and self._pawns.in_use:
            taken = self._mask(placement, [piece for piece in discs if piece.whole], EDGE_MM)
            shared = self._mask(placement, [piece for piece in discs if not piece.whole], 0.5)
            pawns, crowded = self._pawns.find(even, expected, taken | shared, scene.poses)
            found += pawns
        painted = [piece for piece in found if self._is_painted(piece)]
        riders = [piece for piece in found if piece not in painted]
        strangers, contrast = self._audit(
            placement, even, expected, riders, scene.carriers + painted, figures
        )
        if plains.loose is not None:
            strangers |= plains.loose
        if self._photographed:
            found = self._without_underlay(found, strangers)

        def colour_of(piece: str, index: Index) -> Array:
            if self._pawns.in_use:
                return self._pawns.colour_of(even, expected, piece, index)
            return plains.colours.get(piece, np.zeros_like(strangers))[index]

        unexplained, piles = strangers.copy(), self._atlas.appearance.piles
        heaps = find_heaps(self._atlas, found, strangers, colour_of)
        heaps |= {place for place, piece in plains.hiding if piles.get(place) == piece}
        doubts = {place for place, piece in plains.hiding if piles.get(place) != piece}
        return Survey(found + scene.carriers, strangers, crowded, contrast, heaps, doubts), unexplained

    def _is_painted(self, piece: Found) -> bool:
        """Whether it is in the expected picture, so that the audit can look for things on top of it."""
        return self._plain.is_base(piece.sample) or (
            piece.sample in self._overlays and not piece.sample.stand
        )

    def _without_underlay(self, found: list[Found], strangers: Array) -> list[Found]:
        """What lies under a stand is partly hidden. It is neither named, nor a stranger."""
        stands = [piece for piece in found if piece.sample.stand]
        widest = max((s.radius_mm for s in self._atlas.appearance.samples if not s.stand), default=0)
        forgive_wide_underlay(strangers, stands, widest)
        return [
            piece
            for piece in found
            if piece.sample.stand or all(piece.distance(stand) > piece.sample.radius_mm for stand in stands)
        ]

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
        if self._photographed:  # the paint's edge is a guess, and the art beside it may be any colour
            halos = cv2.bitwise_or(halos, rims)
        for piece in (
            piece for piece in riders if piece.standing or (piece.sample.stand and figures is not None)
        ):
            reach = PAWN_SHADOW_MM if piece.standing else 2 * PAWN_SHADOW_MM
            for tile, x, y in self._copies(placement, piece, reach):
                cv2.circle(shaded[tile], (round(x), round(y)), reach, (1,), -1)
        strangers, contrast = audit.strangers(self._atlas, even, expected, audit.Masks(halos, rims, shaded))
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
