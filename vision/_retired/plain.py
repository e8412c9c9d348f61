"""Plain counters and pawns on photographed art, which may have their colours too.

Icebergs and tokens come first, then counters, then what stands. A piece is found where a patch of its colour
is exactly some of its outlines. Wherever too little speaks against one more, the place is in doubt.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from vision.appearance import Sample, middle
from vision.arrays import WHITE, Array, above, blobs, disc, opened, sampled, window
from vision.atlas import Atlas
from vision.cover import Fit, Patch, best_pose
from vision.evidence import (
    BY_PIECES,
    UNSHADED,
    Evidence,
    body_of,
    colour_of,
    contested,
    evidence,
    from_art,
    light_on,
    votes_of,
)
from vision.found import Found, covered_by
from vision.leftovers import BESIDE_MM, ON_A_BASE, TOUCH_MM, Leftovers
from vision.light import from_white
from vision.outlines import outline
from vision.pose import Pose
from vision.rivals import OVERLAPPING, has_seams, same_size, size_tells, undisputed
from vision.shades import Light, apart, distance
from vision.uprights import UprightFinder

__all__ = [
    "Evidence",
    "PlainFinder",
    "Plains",
    "body_of",
    "colour_of",
    "covered_by",
    "evidence",
    "from_art",
    "light_on",
    "votes_of",
]

SAME, SAME_ROUNDED = 32, 42
"""How many levels a whole piece may be from its sample..."""
CLEARLY = 1.4
"""...and how many times further it must be from every other of about its size."""
SAME_PIECE = 24
"""How many levels a pixel may be from the rest of its patch."""
BLOOM_MM = 0.4
"""Light spreads, so that a dark piece on pale art looks this much smaller all round."""
OWN_SHARE = 0.15
"""The share of a piece's outline that must show its colour, and not the art's."""
SPILL_SHARE = 0.075
"""A counter lies on another if more than this share of one shows beside it."""
BURNT_LEVELS = 4
"""A piece this near the ceiling is burnt out, and follows the ceiling."""
GREY_LEVELS, LEAST_CONTRAST = 10, 0.5
"""Art with less colour than this cannot show that it has faded."""
LEAST_PATCH_MM2 = 20
PAD_MM = 16


@dataclass(frozen=True, eq=False)
class Plains:
    found: list[Found] = field(default_factory=list)
    crowded: list[Found] = field(default_factory=list)
    colours: dict[str, Array] = field(default_factory=dict)
    """For each piece, where it is `sure`."""
    loose: Array | None = None
    hiding: set[tuple[str, str]] = field(default_factory=set)
    """Each place on which a piece could lie unseen, with that piece."""


@dataclass(frozen=True, eq=False)
class _View:
    picture: Array
    ceilings: Array
    colours: dict[Sample, Array]
    """In this picture's light, under no ceiling."""
    aways: dict[Sample, Array]
    contrast: float
    poses: Sequence[Pose]
    discs: Sequence[Found]


class PlainFinder:
    def __init__(self, atlas: Atlas, unsure: Collection[str]) -> None:
        """The pieces named in `unsure` have look-alikes, and are never found."""
        self._atlas, self._unsure = atlas, unsure
        self._samples = [sample for sample in atlas.appearance.samples if sample.body]
        stands = any(sample.stand for sample in atlas.appearance.samples)
        self._bases = [s for s in self._samples if s.carrier or (stands and not s.stand)]
        self._own = cv2.dilate(atlas.field, np.ones((7, 7), np.uint8))
        self._riders = [sample for sample in self._samples if sample not in self._bases]
        self._standing = [sample for sample in self._riders if body_of(sample).height_mm]
        self._leftovers = Leftovers(atlas, self._samples, self._bases)
        self._uprights = UprightFinder(atlas, self._standing, unsure)

    def is_base(self, sample: Sample) -> bool:
        """Whether other pieces may lie on this plain one."""
        return sample in self._bases

    def find(
        self,
        even: Array,
        expected: Array,
        inks: Array,
        poses: Sequence[Pose],
        discs: Sequence[Found],
        ceilings: Array | None = None,
    ) -> Plains:
        """`discs` are in `expected` already. The pieces on which others may lie are painted into it."""
        if not self._samples:
            return Plains()
        ceilings = np.full_like(even, 255) if ceilings is None else ceilings
        picture, unpainted = even.astype(np.float32), expected.copy()
        colours = {sample: from_white(colour_of(sample), inks) + WHITE for sample in self._samples}
        aways = {
            sample: distance(picture, np.minimum(colour, ceilings), light_on(body_of(sample)))
            for sample, colour in colours.items()
        }
        view = _View(picture, ceilings, colours, aways, self._contrast(expected), poses, discs)
        plains = self._find(view, expected, BY_PIECES)
        if plains.hiding:
            # A dark piece on paler art of its hue passes for shade, and leaves its place in doubt.
            again = self._find(view, unpainted, UNSHADED)
            if not again.hiding and len(again.found) > len(plains.found):
                expected[:], plains = unpainted, again
        return plains

    def _contrast(self, expected: Array) -> float:
        """How much of their taught colourfulness the art's colours have, up to all."""
        field = self._atlas.field[::4, ::4] > 0
        now, then = (np.ptp(art[::4, ::4][field], axis=1).mean() for art in (expected, self._atlas.art))
        return float(np.clip((now + GREY_LEVELS) / (then + GREY_LEVELS), LEAST_CONTRAST, 1))

    def _find(self, view: _View, expected: Array, light: Light) -> Plains:
        seen: dict[Sample, Evidence] = {}
        bases, crowded = self._layer(view, self._bases, seen, expected, light, ())
        for piece, colour in bases.items():
            _paint(expected, piece, colour, view.ceilings)
        counters, _ = self._layer(view, self._riders, seen, expected, light, list(bases))
        counters = {piece: counters[piece] for piece in undisputed(counters)}
        found, doubts = [*bases, *counters], set[tuple[str, str]]()
        # No shade is excused here, or a counter that was missed as shade would be missed again.
        off_art = from_art(view.picture, expected, self._atlas.field, UNSHADED)
        unshaded = (
            contested({sample: view.aways[sample] for sample in self._riders}, off_art, view.contrast)
            if self._riders
            else {}
        )
        coloured = {sample: each.possible for sample, each in (seen | unshaded).items()}
        if self._standing:
            board = expected.copy()
            for piece, colour in counters.items():
                _paint(board, piece, colour, view.ceilings)
            uprights = self._uprights.find(view.picture, board, view.colours, view.ceilings, view.poses)
            found, crowded, doubts = found + uprights.found, crowded + uprights.crowded, uprights.doubts
            for sample in self._riders:
                if sample in self._standing:
                    sure = uprights.sure[sample]
                    coloured[sample] = coloured[sample] & uprights.possible[sample]
                else:
                    sure = cv2.subtract(seen[sample].sure, uprights.shadows)
                seen[sample] = replace(seen[sample], sure=sure)
        left, everything = self._leftovers, [*found, *view.discs]
        return Plains(
            found,
            crowded,
            {sample.name: opened(seen[sample].sure, 1) for sample in self._samples},
            left.loose(seen, found, view.discs) | left.marks(view.picture, expected, everything),
            left.hiding(view.picture, expected, coloured, everything) | doubts,
        )

    def _layer(
        self,
        view: _View,
        layer: Sequence[Sample],
        seen: dict[Sample, Evidence],
        expected: Array,
        light: Light,
        bases: Sequence[Found],
    ) -> tuple[dict[Found, Array], list[Found]]:
        """The bases or the counters, with their colours, and the crowded. Their evidence goes into `seen`."""
        if not layer:
            return {}, []
        picture, found, crowded = view.picture, dict[Found, Array](), list[Found]()
        off_art = from_art(picture, expected, self._atlas.field, light)
        rivals = self._samples if layer is self._bases else layer
        seen |= contested({sample: view.aways[sample] for sample in rivals}, off_art)
        on_bases = covered_by(bases, self._atlas.shape, -1.5) & (off_art > ON_A_BASE)
        patches = [
            patch
            for sample in layer
            if sample not in self._standing
            for patch in self._patches(sample, picture, seen, off_art, on_bases, view.discs)
        ]
        pose = best_pose([patch for patch in patches if body_of(patch.sample).height_mm], view.poses)
        for patch in patches:
            pieces, is_crowded = self._pieces(patch, pose)
            measured = {piece: self._colour(picture, seen[patch.sample], piece) for piece in pieces}
            if all(self._is_own(view, piece, colour) for piece, colour in measured.items()):
                found |= measured
                crowded += pieces if is_crowded else []
        return found, crowded

    def _patches(
        self,
        sample: Sample,
        picture: Array,
        seen: dict[Sample, Evidence],
        off_art: Array,
        on_bases: Array,
        discs: Sequence[Found],
    ) -> Iterator[Patch]:
        solid = opened(seen[sample].sure | (seen[sample].possible & on_bases), 1)
        if sample.name in self._unsure or not solid.any():
            return
        over = [
            other
            for other in self._samples
            if other is not sample
            and (body_of(other).height_mm or (sample in self._bases and not other.carrier))
        ]
        for rim, box in blobs(cv2.dilate(solid, disc(body_of(sample).radius_mm / 2)), 0):
            rows, columns = index = window(*box, PAD_MM, solid.shape)
            inside = np.zeros_like(solid[index])
            cv2.drawContours(inside, [rim], -1, (1,), -1, offset=(-columns.start, -rows.start))
            if (solid[index] & inside).sum() < LEAST_PATCH_MM2:
                continue
            in_the_way = np.zeros_like(inside)
            for other in over:
                in_the_way |= cv2.dilate(opened(seen[other].sure[index], 1.5), disc(2))
            if sample.carrier:  # what lies on it may have the colour of the art that it covers
                hull = cv2.fillConvexPoly(
                    np.zeros_like(inside),
                    cv2.convexHull(cv2.findNonZero(cv2.bitwise_and(solid[index], inside))),
                    (1,),
                )
                for other in over:
                    in_the_way |= hull & seen[other].possible[index]
            for piece in discs if sample in self._bases else ():
                spot = round(piece.x) - columns.start, round(piece.y) - rows.start
                cv2.circle(in_the_way, spot, round(piece.sample.radius_mm + 1), (1,), -1)
            # These pieces' own colour tells them from the art better than their sample's does.
            colour = np.median(picture[index][solid[index] & inside > 0], axis=0)
            mine, own = seen[sample], evidence(picture[index], off_art[index], colour, body_of(sample))
            sure = (mine.sure[index] | (own.sure & (own.away < SAME_PIECE))) & inside
            part = Evidence(sure, mine.possible[index] | (own.possible & (own.away < SAME_PIECE)), own.away)
            tile = self._atlas.tiles[self._atlas.tile_at(*middle(box))]
            votes = votes_of(part, off_art[index], in_the_way)
            yield Patch(
                sample, (columns.start, rows.start), votes, self._own[index], middle(box) - tile.shift
            )

    def _pieces(self, patch: Patch, pose: Pose) -> tuple[list[Found], bool]:
        """The pieces that make up a patch, if any do, and whether their huddle could hide another."""
        body = body_of(patch.sample)
        shape = outline(pose, patch.on_board, body)
        core = outline(pose, patch.on_board, replace(body, radius_mm=body.radius_mm - BLOOM_MM))
        own_mm2 = OWN_SHARE * np.pi * body.radius_mm**2
        fit = Fit(patch.votes, core, 2 * body.radius_mm - TOUCH_MM, own_mm2)
        feet = fit.solve()
        own = [(x, y) for x, y in feet if patch.own[y, x]]
        # Colour that lies apart may be a crumb, and what is beside a carrier is the audit's to judge.
        beside = cv2.dilate(above(fit.cover(feet), 0.3), disc(0 if patch.sample.carrier else BESIDE_MM + 1))
        if not own or not fit.is_sound(feet, own, cv2.bitwise_and(patch.own, beside)):
            return [], False
        is_counter = not (body.height_mm or self.is_base(patch.sample))
        if is_counter and (
            fit.spill(feet) > SPILL_SHARE * shape.sum()
            or fit.closest(feet) < OVERLAPPING * 2 * (body.radius_mm - BLOOM_MM)
        ):
            return [], False
        spots = [fit.finer(foot, feet) + patch.corner for foot in own]
        pieces = [Found(patch.sample, x, y, 1, shape if body.height_mm else None) for x, y in spots]
        return pieces, bool(body.height_mm) and fit.has_room(feet, patch.own)

    def _colour(self, picture: Array, seen: Evidence, piece: Found) -> Array:
        reach = round(piece.sample.radius_mm) + 2 if piece.outline is None else len(piece.outline)
        index = window(piece.x, piece.y, 1, 1, reach, picture.shape)
        inside = cv2.erode(covered_by([piece], self._atlas.shape, 0)[index], disc(1))
        if piece.sample in self._bases or piece.standing:  # others may lie on it, or lean over it
            inside = inside & seen.possible[index]
        return np.asarray(np.median(picture[index][inside > 0], axis=0)) if inside.any() else np.zeros(3)

    def _is_own(self, view: _View, piece: Found, colour: Array) -> bool:
        sample, ceiling = piece.sample, sampled(view.ceilings, piece.pixel[None])[0]
        colours = {other: np.minimum(own, ceiling) for other, own in view.colours.items()}
        away = {other: apart(colour, colours[other], light_on(body_of(other))) for other in colours}
        own = away.pop(sample)
        limit = SAME_ROUNDED if body_of(sample).height_mm else SAME
        rivals = (other for other in away if same_size(sample, other))
        smaller = (
            other for other in away if other.radius_mm < sample.radius_mm and size_tells(sample, other)
        )
        may_be_huddle = sample not in self._bases and any(away[other] < SAME for other in smaller)
        if may_be_huddle and has_seams(view.picture, piece, colour):
            return False
        return own < limit and all(away[other] > CLEARLY * own + 2 for other in rivals)


def _paint(expected: Array, piece: Found, colour: Array, ceilings: Array) -> None:
    spot, radius = (round(4 * piece.x), round(4 * piece.y)), round(4 * piece.sample.radius_mm)
    burnt = colour > sampled(ceilings, piece.pixel[None])[0] - float(BURNT_LEVELS)
    cv2.circle(expected, spot, radius, np.where(burnt, 255, colour).tolist(), -1, shift=2)
    np.minimum(expected, ceilings, out=expected)
