"""Studying one piece on a board that is known only empty: where it is, its shape, and its picture."""

from dataclasses import dataclass
from enum import Enum

import cv2
import numpy as np

from vision import audit, shades
from vision.appearance import Appearance, Body, Picture, Point
from vision.arrays import WHITE, Array, above, blobs, disc, opened, peak_near, sampled, stamp, window
from vision.atlas import Atlas
from vision.evidence import NEAR, NEAR_ROUNDED, ROUNDED, evidence, from_art, light_on, votes_of
from vision.locate import locate
from vision.markers import Pyramid
from vision.odds import STRONG, odds
from vision.outlines import outline
from vision.placement import Placement
from vision.pose import Pose, poses
from vision.quality import check_framing
from vision.rectify import flattened, lattice
from vision.register import Registrar
from vision.survey import Surveyor
from vision.tones import Tones, evened, undone
from vision.uprights import is_shaded

PHOTO_PX_PER_MM = 4
RADII_MM, TALLEST_MM = (5.0, 30.0), 50.0
WIDEST_STANDING_MM = 14.0
ONE_THING_MM = 5
"""Changes within twice this of one another are parts of one thing."""
AROUND_MM = 24
LARGEST_MM2 = 3400
STANDS_GAIN = 0.07
"""A piece stands if that explains this share more of its outline."""
ONE_COLOUR, MOSTLY_ONE_COLOUR = 0.94, 0.8
"""The share of a plain piece that has its colour: of a counter, and of a shiny pawn or a carrier."""
LEFT_OVER = 0.15
"""This share of a piece's area may have changed beside it."""
PLAIN_TO_SEE = 0.55
"""This share of it must differ from the art under it."""


class Trouble(Enum):
    LOST = "lost"
    NOTHING = "nothing"
    SEVERAL = "several"
    LARGE = "large"
    FAINT = "faint"
    SHAPE = "shape"


class Unclear(Exception):
    def __init__(self, trouble: Trouble, places: tuple[str, ...] = ()) -> None:
        super().__init__(trouble.value)
        self.trouble, self.places = trouble, places


@dataclass(frozen=True, eq=False)
class Study:
    place: str | None
    body: Body
    plain: bool
    photo: Picture
    """Flattened, in the empty board's light, with the foot in the middle."""
    camera: tuple[float, float, float]
    """Where the camera hung, in millimetres from the foot."""


@dataclass(frozen=True, eq=False)
class _Shape:
    body: Body
    mask: Array
    foot: Point
    merit: float


class Studio:
    def __init__(self, empty: Appearance) -> None:
        self._atlas = Atlas(empty)
        self._registrar, self._tones = Registrar(self._atlas), Tones(self._atlas)
        self._surveyor = Surveyor(self._atlas)

    def study(self, picture: Picture, carrier: bool) -> Study:
        """Raises `Declined` if the board is not in view, and `Unclear` if no one piece is."""
        atlas, pyramid = self._atlas, Pyramid(picture)
        placement, flat, found = self._registrar.register(pyramid, locate(pyramid, [atlas]), near=False)
        check_framing(placement)
        if not found.all():
            raise Unclear(Trouble.LOST)
        gain, inks = self._tones.measured(flat)
        even = evened(flat, gain, inks)
        expected = self._surveyor.expected(even, inks)
        thing = self._only_change(even, expected)
        places = atlas.places_under(thing)
        left, top, width, height = cv2.boundingRect(thing)
        rows, columns = index = window(left, top, width, height, AROUND_MM, atlas.shape)
        corner = np.array([columns.start, rows.start]) - atlas.tiles[0].shift
        pose = poses(placement.plane)[0]
        around = Pose(pose.below - corner, pose.height_mm, 0)
        shape, plain = _shape(even[index], expected[index], thing[index], atlas.field[index], around, carrier)
        if shape is None:
            raise Unclear(Trouble.SHAPE if plain else Trouble.FAINT, places)
        foot = corner + shape.foot
        x, y = pose.below - foot
        photo = self._photo(picture, placement, gain, inks, foot, len(shape.mask) + 5)
        place = atlas.place_at(*(foot + atlas.tiles[0].shift))
        return Study(place, shape.body, plain, photo, (float(x), float(y), pose.height_mm))

    def _only_change(self, even: Array, expected: Array) -> Array:
        nothing = np.zeros(self._atlas.shape, np.uint8)
        strangers, _ = audit.strangers(
            self._atlas, even, expected, audit.Masks(nothing, nothing, nothing + 1)
        )
        odd = opened(shades.odd(even, expected) & self._atlas.field, 1.5)
        things = []
        for rim, _ in blobs(cv2.dilate(cv2.bitwise_or(strangers, odd), disc(ONE_THING_MM)), 0):
            inside = cv2.drawContours(nothing.copy(), [rim], -1, (1,), -1)
            thing = cv2.erode(inside, disc(ONE_THING_MM))
            if (thing & strangers).any() or (thing & odd).sum() > audit.CRUMB_MM2:
                things.append(thing)
        if not things:
            raise Unclear(Trouble.NOTHING)
        if (largest := max(things, key=np.sum)).sum() > LARGEST_MM2:
            raise Unclear(Trouble.LARGE, self._atlas.places_under(largest))
        if len(things) > 1:
            raise Unclear(Trouble.SEVERAL, tuple(p for t in things for p in self._atlas.places_under(t)[:1]))
        return np.asarray(things[0])

    def _photo(
        self, picture: Picture, placement: Placement, gain: Array, inks: Array, foot: Array, side_mm: int
    ) -> Picture:
        points = lattice(side_mm, side_mm, PHOTO_PX_PER_MM) - side_mm / 2 + foot
        light = sampled(gain, points + self._atlas.tiles[0].shift)
        colours = undone(flattened(picture, placement.to_picture(0, points)) * light, inks)
        on_board = sampled(cv2.dilate(self._atlas.field, disc(4)), points + self._atlas.tiles[0].shift) > 0
        on_board |= np.linalg.norm(points - foot, axis=-1) < side_mm / 2 - 2
        return np.asarray(np.where(on_board[..., None], colours, WHITE).round(), dtype=np.uint8)


def _shape(
    even: Array, expected: Array, thing: Array, known: Array, pose: Pose, carrier: bool
) -> tuple[_Shape | None, bool]:
    """The piece's shape, and whether it is plain. Without a shape, whether it was at least plain to see."""
    changed = shades.odd(even, expected) & thing
    if not (core := opened(changed, 1.5) > 0).any():
        return None, False
    off_art, colour = from_art(even, expected, known), _commonest(even[core])
    if not carrier and (pawn := _pawn(even, expected, thing, known, pose, colour)):
        return pawn, True
    seen = evidence(even, off_art, colour, Body(1, 1))
    votes = votes_of(seen, off_art, np.zeros_like(thing))
    votes[(votes > 0) & (cv2.dilate(thing, disc(3)) == 0)] = 0
    shape = _flat(votes, pose, RADII_MM[0])
    if not carrier and shape.body.radius_mm <= WIDEST_STANDING_MM:
        standing = max((_standing(votes, pose, shape, waisted) for waisted in (True, False)), key=_merit)
        shape = standing if standing.merit > shape.merit + STANDS_GAIN * shape.mask.sum() else shape
    inside = _placed(shape, thing.shape, -1.5)
    stands = shape.body.height_mm > 0
    near = shades.distance(even, colour, light_on(shape.body)) < (NEAR_ROUNDED if stands else NEAR)
    if inside.any() and near[inside].mean() >= (MOSTLY_ONE_COLOUR if stands or carrier else ONE_COLOUR):
        if (votes[inside] > 0).mean() < PLAIN_TO_SEE:
            return None, False
        if _explains(shape, changed):
            return shape, True
    differs = cv2.morphologyEx(
        above(shades.difference(even, expected), audit.DARKER), cv2.MORPH_CLOSE, disc(2)
    )
    solid = np.zeros_like(thing)
    cv2.drawContours(solid, [rim for rim, _ in blobs(differs & thing, 0)], -1, (1,), -1)
    shape = _flat(solid * np.float32(2) - 1, pose, RADII_MM[0])
    if (
        carrier
        or not _explains(shape, changed)
        or solid[_placed(shape, thing.shape, -1.5)].mean() < ONE_COLOUR
    ):
        return None, True
    return shape, False


def _pawn(
    even: Array, expected: Array, thing: Array, known: Array, pose: Pose, colour: Array
) -> _Shape | None:
    """Lit from behind, a pawn's head is twice as bright as its body, and only the odds allow for that."""
    seen = odds(even.astype(np.float32), expected, known, {"": colour}, np.full_like(even, 255))[""]
    votes = np.where(cv2.dilate(thing, disc(3)) > 0, seen.votes, np.minimum(seen.votes, 0))
    flat = _flat(votes, pose, RADII_MM[0])
    if flat.body.radius_mm > WIDEST_STANDING_MM:
        return None
    pawn, cylinder = (_standing(votes, pose, flat, waisted) for waisted in (True, False))
    inside = _placed(pawn, thing.shape, -1.5)
    is_pawn = (
        pawn.merit > max(cylinder.merit, flat.merit + STANDS_GAIN * flat.mask.sum())
        and inside.any()
        and (votes[inside] > 0).mean() >= MOSTLY_ONE_COLOUR
        and is_shaded(cv2.blur(even, (3, 3))[inside])
        and _explains(pawn, shades.odd(even, expected) & thing & (votes > -STRONG))
    )
    return pawn if is_pawn else None


def _commonest(colours: Array) -> Array:
    tries = colours[:: max(1, len(colours) // 40)]
    nears = [shades.distance(colours[None], colour, ROUNDED)[0] < NEAR_ROUNDED / 2 for colour in tries]
    return np.asarray(np.median(colours[max(nears, key=np.sum)], axis=0))


def _merit(shape: _Shape) -> float:
    return shape.merit


def _fitted(votes: Array, pose: Pose, near: Point, body: Body) -> _Shape:
    mask = outline(pose, np.array(near), body)
    sums = cv2.filter2D(votes, -1, mask, borderType=cv2.BORDER_CONSTANT)
    _, merit, _, foot = cv2.minMaxLoc(sums)
    return _Shape(body, mask, tuple(peak_near(sums, foot)), merit)


def _flat(votes: Array, pose: Pose, least_mm: float) -> _Shape:
    def best(radii: Array) -> _Shape:
        return max((_fitted(votes, pose, (0, 0), Body(float(radius))) for radius in radii), key=_merit)

    rough = best(np.arange(least_mm, RADII_MM[1] + 1)).body.radius_mm
    return best(np.clip(rough + np.arange(-0.75, 1, 0.25), *RADII_MM))


def _standing(votes: Array, pose: Pose, flat: _Shape, waisted: bool) -> _Shape:
    radius, heights = flat.body.radius_mm, np.arange(12 if waisted else 4, TALLEST_MM + 1, 2)
    for _ in range(2):
        tall = max(
            (_fitted(votes, pose, flat.foot, Body(radius, float(h), waisted)) for h in heights), key=_merit
        )
        radii = np.clip(radius + np.arange(-2, 2.1, 0.5), RADII_MM[0], WIDEST_STANDING_MM)
        bodies = (Body(float(each), tall.body.height_mm, waisted) for each in radii)
        shape = max((_fitted(votes, pose, flat.foot, body) for body in bodies), key=_merit)
        radius = shape.body.radius_mm
    return shape


def _placed(shape: _Shape, size: tuple[int, ...], beyond_mm: float) -> Array:
    mask, solid = np.zeros(size, np.uint8), above(shape.mask, 0.5)
    stamp(mask, solid, *shape.foot, solid)
    return np.asarray((cv2.dilate if beyond_mm > 0 else cv2.erode)(mask, disc(abs(beyond_mm))) > 0)


def _explains(shape: _Shape, changed: Array) -> bool:
    beside = opened(changed & ~_placed(shape, changed.shape, 1.5), 1)
    return bool(beside.sum() <= LEFT_OVER * shape.mask.sum())
