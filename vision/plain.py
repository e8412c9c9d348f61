"""Plain counters and pawns on photographed art, which may have their colours too.

Each pixel speaks for a piece's colour, against it, or neither. A piece is found where a patch of its colour
is exactly some of its outlines. Wherever too little speaks against one more, the place is in doubt.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

import cv2
import numpy as np

from vision.appearance import Body, Sample, middle
from vision.arrays import WHITE, Array, above, blobs, disc, gathered, opened, stamp, window
from vision.atlas import Atlas
from vision.cover import Fit, Patch, best_pose
from vision.found import Found
from vision.hiding import hiding_spots
from vision.light import from_white
from vision.odds import odds
from vision.outlines import outline
from vision.pose import Pose
from vision.rivals import has_seams, same_size, size_tells, undisputed
from vision.shades import Light, apart, distance
from vision.uprights import UprightFinder

FLAT: Light = (0.85, 1.12)
ROUNDED: Light = (0.66, 1.25)
BY_PIECES: Light = (0.72, 1.08)
UNSHADED: Light = (0.86, 1.08)
"""The light on the art near a piece, which may shade it; and where nothing does."""
NEAR, NEAR_ROUNDED = 36, 46
"""A pixel this many levels from a piece's colour may be a part of it."""
LEAD, ART_LEAD = 8, 14
"""A pixel is the piece's, or the art's, if it is this many levels nearer to that one."""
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
ON_A_BASE = 10
"""A base's colour is measured, not foretold, so what differs from it by this many levels is something."""
MARK_MM = 3
"""The least radius of such a thing. The shadow of a counter is thinner..."""
SHADOW_MM = 45
"""...but a pawn's reaches this far."""
TOUCH_MM = 2
"""Two pieces' feet may seem to overlap by this much."""
SPILL_SHARE, OVERLAPPING = 0.075, 0.78
"""Counters overlap if more than this share of one shows beside them, or if their middles are nearer than
this share of a diameter."""
LEAST_PATCH_MM2 = 20
PEEPING_MM2, BESIDE_MM = 24, 2.5
LOOSE_SHARE = 0.24
"""This share of a piece in its colour, with no piece to explain it, is a stranger."""
PAD_MM = 16


@dataclass(frozen=True, eq=False)
class Evidence:
    """Three masks. Where the art has the piece's colour, a pixel is `possible` but not `sure`."""

    sure: Array
    possible: Array
    away: Array
    """Each pixel's distance from the colour."""


@dataclass(frozen=True, eq=False)
class Plains:
    found: list[Found] = field(default_factory=list)
    crowded: list[Found] = field(default_factory=list)
    colours: dict[str, Array] = field(default_factory=dict)
    """For each piece, where it is `sure`."""
    loose: Array | None = None
    hiding: set[tuple[str, str]] = field(default_factory=set)
    """Each place on which a piece could lie unseen, with that piece."""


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


def _contested(aways: Mapping[Sample, Array], off_art: Array) -> dict[Sample, Evidence]:
    """A pixel is possible for the colours that are nearly nearest, and sure for the nearest of each size."""
    nearest, contested = reduce(np.minimum, aways.values()), {}
    for sample, away in aways.items():
        seen, near = _weighed(away, off_art, body_of(sample)), away < nearest + ART_LEAD
        best = reduce(np.minimum, (aways[other] for other in aways if not size_tells(sample, other)))
        contested[sample] = Evidence(seen.sure & near & (away <= best), seen.possible & near, away)
    return contested


def _weighed(away: Array, off_art: Array, body: Body) -> Evidence:
    possible = (away < (NEAR_ROUNDED if body.height_mm else NEAR)) & ~(off_art + ART_LEAD < away)
    return Evidence((possible & (away + LEAD < off_art)).view(np.uint8), possible.view(np.uint8), away)


def votes_of(seen: Evidence, off_art: Array, in_the_way: Array) -> Array:
    """1 for the piece, -1 against it, and 0 for neither. A blurred edge goes to the piece."""
    near: Array = cv2.dilate(opened(seen.sure, 1), disc(1))
    sure = near & (seen.sure | ((seen.away <= off_art) & (1 - in_the_way)))
    return np.asarray(sure.astype(np.float32) - (1 - (sure | seen.possible | in_the_way)))


def body_of(sample: Sample) -> Body:
    assert sample.body is not None
    return sample.body


class PlainFinder:
    def __init__(self, atlas: Atlas, unsure: Collection[str]) -> None:
        """The pieces named in `unsure` have look-alikes, and are never found."""
        self._atlas, self._unsure = atlas, unsure
        self._samples = [sample for sample in atlas.appearance.samples if sample.body]
        stands = any(sample.stand for sample in atlas.appearance.samples)
        self._bases = [s for s in self._samples if s.carrier or (stands and not s.stand)]
        self._own = cv2.dilate(atlas.field, np.ones((7, 7), np.uint8))
        self._standing = {s: body_of(s) for s in self._samples if body_of(s).height_mm and s not in self._bases}
        self._uprights = UprightFinder(atlas, self._standing, unsure)

    def is_base(self, sample: Sample) -> bool:
        """Whether other pieces may lie on this plain one."""
        return sample in self._bases

    def find(
        self, even: Array, expected: Array, inks: Array, poses: Sequence[Pose], discs: Sequence[Found], ceilings: Array | None = None
    ) -> Plains:
        """`discs` are in `expected` already. The pieces on which others may lie are painted into it."""
        if not self._samples:
            return Plains()
        unpainted = expected.copy()
        ceilings = np.full_like(even, 255) if ceilings is None else ceilings
        plains = self._find(even, expected, inks, ceilings, poses, discs, BY_PIECES)
        if plains.hiding:
            # A dark piece on paler art of its hue passes for shade, and leaves its place in doubt.
            again = self._find(even, unpainted, inks, ceilings, poses, discs, UNSHADED)
            if not again.hiding and len(again.found) > len(plains.found):
                expected[:], plains = unpainted, again
        return plains

    def _find(
        self,
        even: Array,
        expected: Array,
        inks: Array,
        ceilings: Array,
        poses: Sequence[Pose],
        discs: Sequence[Found],
        light: Light,
    ) -> Plains:
        colours = {sample: from_white(colour_of(sample), inks) + WHITE for sample in self._samples}
        picture = even.astype(np.float32)
        found, crowded, seen = dict[Found, Array](), list[Found](), dict[Sample, Evidence]()
        aways = {sample: distance(picture, np.minimum(colours[sample], ceilings), light_on(body_of(sample))) for sample in colours}
        for layer in (self._bases, [sample for sample in self._samples if sample not in self._bases]):
            if not layer:
                continue
            off_art = from_art(picture, expected, self._atlas.field, light)
            rivals = self._samples if layer is self._bases else layer
            seen |= _contested({sample: aways[sample] for sample in rivals}, off_art)
            on_bases = covered_by(list(found), self._atlas.shape, -1.5) & (off_art > ON_A_BASE)
            patches = [
                patch
                for sample in layer
                if sample not in self._standing
                for patch in self._patches(sample, picture, seen, off_art, on_bases, discs)
            ]
            pose = best_pose([patch for patch in patches if body_of(patch.sample).height_mm], poses)
            for patch in patches:
                pieces, is_crowded = self._pieces(patch, pose)
                measured = {piece: self._colour(picture, seen[patch.sample], piece) for piece in pieces}
                if all(self._is_own(picture, piece, colour, {s: np.minimum(c, ceilings[round(piece.y), round(piece.x)]) for s, c in colours.items()}) for piece, colour in measured.items()):
                    found |= measured
                    crowded += pieces if is_crowded else []
                    for piece, colour in measured.items() if layer is self._bases else ():
                        _paint(expected, piece, colour, ceilings)
        kept = [piece for piece in found if piece.sample in self._bases]
        kept += undisputed({piece: colour for piece, colour in found.items() if piece not in kept})
        if self._standing:
            board = expected.copy()
            for piece in kept:
                if piece.sample not in self._bases:
                    _paint(board, piece, found[piece], ceilings)
            votes = odds(picture, board, self._own, {s: colours[s] for s in self._standing}, ceilings)
            uprights = self._uprights.find(votes, poses)
            kept, crowded = kept + uprights.found, crowded + uprights.crowded
            for sample in self._standing:
                seen[sample] = Evidence(votes[sample].sure, seen[sample].possible & self._own & above(votes[sample].votes, -0.99), seen[sample].away)
        return Plains(
            kept,
            crowded,
            {sample.name: opened(seen[sample].sure, 1) for sample in self._samples},
            self._loose(seen, kept, discs) | self._marks(picture, expected, [*kept, *discs]),
            self._hiding(even, expected, seen, [*kept, *discs]),
        )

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

    def _is_own(self, picture: Array, piece: Found, colour: Array, colours: dict[Sample, Array]) -> bool:
        sample = piece.sample
        away = {other: apart(colour, colours[other], light_on(body_of(other))) for other in colours}
        own = away.pop(sample)
        limit = SAME_ROUNDED if body_of(sample).height_mm else SAME
        rivals = (other for other in away if same_size(sample, other))
        smaller = (
            other for other in away if other.radius_mm < sample.radius_mm and size_tells(sample, other)
        )
        may_be_huddle = sample not in self._bases and any(away[other] < SAME for other in smaller)
        if may_be_huddle and has_seams(picture, piece, colour):
            return False
        return own < limit and all(away[other] > CLEARLY * own + 2 for other in rivals)

    def _loose(self, seen: dict[Sample, Evidence], found: list[Found], discs: Sequence[Found]) -> Array:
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

    def _marks(self, picture: Array, expected: Array, found: list[Found]) -> Array:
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

    def _hiding(
        self, even: Array, expected: Array, seen: dict[Sample, Evidence], found: list[Found]
    ) -> set[tuple[str, str]]:
        covered = covered_by([piece for piece in found if piece.standing], self._atlas.shape, 1)
        hiding = set()
        for sample in (sample for sample in self._samples if not sample.carrier):
            free = self._atlas.field.copy()
            for piece in found:
                if not piece.sample.carrier and (piece.sample.stand or not sample.stand):
                    reach = piece.sample.radius_mm + sample.radius_mm - TOUCH_MM
                    cv2.circle(free, (round(piece.x), round(piece.y)), round(reach), (0,), -1)
            spots = hiding_spots(even, expected, seen[sample].possible, covered, free, sample.radius_mm)
            places = self._atlas.places_under(spots) if spots.any() else ()
            hiding |= {(place, sample.name) for place in places}
        return hiding


def covered_by(pieces: Sequence[Found], shape: tuple[int, int], beyond_mm: float) -> Array:
    mask = np.zeros(shape, np.uint8)
    for piece in pieces:
        if piece.outline is None:
            radius = round(4 * (piece.sample.radius_mm + beyond_mm))
            cv2.circle(mask, (round(4 * piece.x), round(4 * piece.y)), radius, (1,), -1, shift=2)
        else:
            grown = cv2.dilate(np.pad((piece.outline > 0.3).view(np.uint8), 4), disc(beyond_mm))
            stamp(mask, grown, piece.x, piece.y, grown)
    return mask


def _paint(expected: Array, piece: Found, colour: Array, ceilings: Array) -> None:
    spot, radius = (round(4 * piece.x), round(4 * piece.y)), round(4 * piece.sample.radius_mm)
    burnt = colour > ceilings[round(piece.y), round(piece.x)] - 4.0
    cv2.circle(expected, spot, radius, np.where(burnt, 255, colour).tolist(), -1, shift=2)
    np.minimum(expected, ceilings, out=expected)
