"""Standing pawns. Each patch of a team's colour must be exactly the outline of some pawns, as they lean."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.appearance import Sample, middle
from vision.arrays import Array, above, blobs, darkest_channel, disc, opened, window
from vision.atlas import Atlas
from vision.found import Found
from vision.pose import Pose

PROFILE_MM = ((0, 6.4), (2, 6.4), (5.5, 5.2), (9, 4.0), (12.5, 3.3), (16, 2.9))
"""Heights and radii of a common pawn's body."""
HEAD_MM = (19.5, 4.5)
APART_MM = 11.5
"""No two feet are nearer than this."""
MOST_IN_A_PATCH = 6
HUE_REACH = 13
"""In OpenCV's half degrees."""
SKIN_HUES, BEYOND_SKIN = slice(6, 19), 160
"""Skin, wood, card and crumbs have these hues, but less saturation than this."""
HALF_COVERED = 0.62
"""A pixel at a pawn's edge is more pawn than board if some channel is down to this share of the art."""
PAD_MM = 16
LEAST_SATURATION = 95
LEAST_PATCH_MM2 = 45
FILLED = 0.8
"""The share of a pawn's outline that must not be bare board."""
OWN_MM2 = 28
"""How much colour only this pawn must explain."""
ROOM = 0.93
"""If one more pawn's outline would be this well filled, it may be hiding there."""
ONE_PAWN_MM2 = 110
POSE_MM2 = 900
"""How much colour is fitted under each pose, to choose one."""
PLAUSIBLE = 9.0
"""Poses this much more surprising than the likeliest are not tried."""


@dataclass(frozen=True, eq=False)
class Patch:
    sample: Sample
    corner: tuple[int, int]
    """Its top left pixel in the atlas."""
    votes: Array
    """1 for the team's colour, -1 for bare board, and 0 where something else is in the way."""
    own: Array
    """Where a foot stands on this tile's own sheet, or very nearly."""
    on_board: Array
    """Its middle, in millimetres."""


def outline(pose: Pose, point: Array) -> Array:
    """A pawn at `point` as a square mask with its foot in the middle."""
    lean, fine = pose.lean(point), 4
    stretch = float(np.hypot(1, np.hypot(*lean)))
    reach = int(min(np.abs(lean).max(), 2.0) * HEAD_MM[0] * 1.1 + max(7, HEAD_MM[1] * stretch * 1.1)) + 1
    mask = np.zeros(((2 * reach + 1) * fine,) * 2, np.uint8)

    def seen(height: float, radius: float) -> tuple[tuple[int, int], float]:
        nearer = pose.height_mm / (pose.height_mm - height)
        x, y = (lean * height * nearer + reach + 0.5) * fine
        return (round(x), round(y)), radius * nearer * fine

    heights, radii = np.array(PROFILE_MM).T
    for height in np.arange(0, heights[-1] + 1):
        centre, radius = seen(height, float(np.interp(height, heights, radii)))
        cv2.circle(mask, centre, round(radius), (255,), -1)
    centre, radius = seen(*HEAD_MM)
    bearing = float(np.degrees(np.arctan2(lean[1], lean[0])))
    cv2.ellipse(mask, centre, (round(radius * stretch), round(radius)), bearing, 0, 360, (255,), -1)
    return (
        cv2.resize(mask, None, fx=1 / fine, fy=1 / fine, interpolation=cv2.INTER_AREA).astype(np.float32)
        / 255
    )


class PawnFinder:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._samples = [sample for sample in atlas.appearance.samples if sample.pawn]
        self.in_use = bool(self._samples)
        hues = np.array([_rim_hue(sample) for sample in self._samples])
        apart = np.abs((np.arange(256)[:, None] - hues + 90) % 180 - 90)
        self._teams = np.zeros(256, np.uint8)
        if self._samples:
            self._teams[:] = np.where(apart.min(axis=1) <= HUE_REACH, apart.argmin(axis=1) + 1, 0)
        self._least_saturation = np.full(256, LEAST_SATURATION, np.uint8)
        self._least_saturation[SKIN_HUES] = BEYOND_SKIN
        self._own = cv2.dilate((atlas.labels >= 0).astype(np.uint8), np.ones((7, 7), np.uint8))
        art = self.teams_in(atlas.art)
        self._camouflage = [
            cv2.dilate(opened(_is(art, n + 1), 1), disc(1.5)) for n in range(len(self._samples))
        ]

    def teams_in(self, even: Array) -> Array:
        """For each pixel, 1 + the number of the team whose colour it has, or 0."""
        hue, saturation, _ = cv2.split(cv2.cvtColor(even, cv2.COLOR_BGR2HSV))
        return np.asarray(cv2.LUT(hue, self._teams) * (saturation >= cv2.LUT(hue, self._least_saturation)))

    def colour_of(self, even: Array, expected: Array, piece: str, index: tuple[slice, slice]) -> Array:
        """Within a box, a mask of a team's colour where the art does not have it."""
        number = [sample.name for sample in self._samples].index(piece)
        mine: Array = _is(self.teams_in(even[index]), number + 1) & _half_covered(
            even[index], expected[index]
        )
        return cv2.bitwise_and(mine, 1 - self._camouflage[number][index])

    def find(
        self, even: Array, expected: Array, taken: Array, poses: Sequence[Pose]
    ) -> tuple[list[Found], list[Found]]:
        """The pawns, and those of them in whose huddle another could be hiding.

        `expected` is the board without them, and `taken` marks the discs that were found.
        """
        dark = _half_covered(even, expected)
        patches = list(self._patches(self.teams_in(even) * (dark > taken), dark > taken, taken))
        pose = _best_pose(patches, [p for p in poses if p.surprise <= poses[0].surprise + PLAUSIBLE])
        found, crowded = [], []
        for patch in patches:
            shape = outline(pose, patch.on_board)
            fit = _Fit(patch.votes, shape)
            feet = fit.solve()
            own = [(x, y) for x, y in feet if patch.own[y, x]]
            if own and fit.is_sound(feet, own, patch.own):
                pawns = [
                    Found(patch.sample, x + patch.corner[0], y + patch.corner[1], 1, shape) for x, y in own
                ]
                found += pawns
                crowded += pawns if fit.has_room(feet, patch.own) else []
        return found, crowded

    def _patches(self, teams: Array, dark: Array, taken: Array) -> Iterator[Patch]:
        for number, sample in enumerate(self._samples):
            mine = opened(cv2.morphologyEx(_is(teams, number + 1), cv2.MORPH_CLOSE, disc(1.5)), 1.5)
            if not mine.any():
                continue
            mine |= cv2.dilate(mine, disc(1)) & dark & (teams == 0)
            in_the_way = cv2.dilate(above(teams, 0) & (1 - _is(teams, number + 1)), disc(1))
            unknown = in_the_way | taken | self._camouflage[number]
            for tile in self._atlas.tiles:
                # A pawn of the next sheet may lean in from beyond the tile, so its foot needs room there.
                colours, own = (np.pad(mask[tile.index], PAD_MM) for mask in (mine, self._own))
                bare = np.pad(1 - unknown[tile.index], PAD_MM) & (1 - colours)
                for rim, box in blobs(cv2.dilate(colours, disc(2.5)), LEAST_PATCH_MM2):
                    rows, columns = index = window(*box, PAD_MM, colours.shape)
                    inside = np.zeros(colours[index].shape, np.uint8)
                    cv2.drawContours(inside, [rim], -1, (1,), -1, offset=(-columns.start, -rows.start))
                    colour = cv2.bitwise_and(colours[index], inside)
                    if colour.sum() >= LEAST_PATCH_MM2 and cv2.bitwise_and(colour, own[index]).any():
                        origin = np.array([tile.index[1].start, tile.index[0].start]) - PAD_MM
                        corner = int(origin[0] + columns.start), int(origin[1] + rows.start)
                        on_board = origin + middle(box) - tile.shift
                        yield Patch(
                            sample, corner, colour.astype(np.float32) - bare[index], own[index], on_board
                        )


def _half_covered(even: Array, expected: Array) -> Array:
    return 1 - above(darkest_channel(cv2.divide(even, expected, scale=100)), 100 * HALF_COVERED)


def _is(labels: Array, value: int) -> Array:
    return np.asarray(labels == value).view(np.uint8)


def _rim_hue(sample: Sample) -> int:
    size = sample.picture.shape[0]
    spot = sample.picture[size // 2 : size // 2 + 1, size // 20 : size // 20 + 1]
    return int(cv2.cvtColor(spot, cv2.COLOR_BGR2HSV)[0, 0, 0])


def _best_pose(patches: Sequence[Patch], poses: Sequence[Pose]) -> Pose:
    """The pawns themselves say how much they lean: under the right pose, the fewest outlines fit best."""
    areas = {patch: int((patch.votes > 0).sum()) for patch in patches}
    telling, budget = [], POSE_MM2
    for patch in sorted((patch for patch in patches if areas[patch] > ONE_PAWN_MM2), key=areas.__getitem__):
        if budget > 0:
            telling.append(patch)
            budget -= areas[patch]
    ladder = sorted(poses, key=lambda pose: pose.height_mm)

    @cache
    def merit(rung: int) -> float:
        fits = [_Fit(patch.votes, outline(ladder[rung], patch.on_board)) for patch in telling]
        return sum(fit.total(fit.solve()) for fit in fits) - ladder[rung].surprise

    near = max(range(1 if len(ladder) > 1 else 0, len(ladder), 3), key=merit)
    return ladder[max(range(max(0, near - 1), min(len(ladder), near + 2)), key=merit)]


Foot = tuple[int, int]


class _Fit:
    """Covering one patch with outlines."""

    def __init__(self, votes: Array, shape: Array) -> None:
        self._votes, self._shape, self._area = votes, shape, float(shape.sum())

    def cover(self, feet: Sequence[Foot]) -> Array:
        size, (height, width) = len(self._shape), self._votes.shape
        padded = np.zeros((height + size, width + size), np.float32)
        for x, y in feet:
            np.maximum(
                padded[y : y + size, x : x + size], self._shape, out=padded[y : y + size, x : x + size]
            )
        return padded[size // 2 : size // 2 + height, size // 2 : size // 2 + width]

    def _sums(self, values: Array, feet: Sequence[Foot]) -> Array:
        """The sum of `values` under a pawn at each spot that is free of `feet`."""
        sums = cv2.filter2D(values, -1, self._shape, borderType=cv2.BORDER_CONSTANT)
        for foot in feet:
            cv2.circle(sums, foot, int(APART_MM), (-1e6,), -1)
        return sums

    def gains(self, feet: Sequence[Foot]) -> Array:
        return self._sums(self._votes * (1 - self.cover(feet)), feet)

    def _with_best(self, feet: Sequence[Foot]) -> list[Foot]:
        x, y = cv2.minMaxLoc(self.gains(feet))[3]
        return [*feet, (x, y)]

    def total(self, feet: Sequence[Foot]) -> float:
        return float((self._votes * self.cover(feet)).sum())

    def _settled(self, feet: list[Foot]) -> list[Foot]:
        for _ in range(3 if len(feet) > 1 else 0):
            before = set(feet)
            for _ in feet:
                feet = self._with_best(feet[1:])
            if set(feet) == before:
                break
        return feet

    def solve(self) -> list[Foot]:
        feet: list[Foot] = []
        while (
            len(feet) < MOST_IN_A_PATCH
            and (left := (self._votes > 0) & (self.cover(feet) < 0.5)).sum() > OWN_MM2
        ):
            tries = [self._settled(self._with_best(feet))]
            if feet:
                # The first outline may sit astride two pawns: start again from what it leaves over.
                x, y = cv2.minMaxLoc(self._sums(left.astype(np.float32) + 0.3 * self._votes, []))[3]
                fresh = [(x, y)]
                while len(fresh) <= len(feet):
                    fresh = self._with_best(fresh)
                tries.append(self._settled(fresh))
            more = max(tries, key=self.total)
            if self.total(more) < self.total(feet) + OWN_MM2:
                break
            feet = more
        return feet

    def is_sound(self, feet: Sequence[Foot], own: Sequence[Foot], where: Array) -> bool:
        for foot in own:
            mine, others = self.cover([foot]), self.cover([other for other in feet if other != foot])
            bare = float((mine * (self._votes < 0)).sum())
            if bare > (1 - FILLED) * self._area or (mine * (1 - others) * (self._votes > 0)).sum() < OWN_MM2:
                return False
        left_over = (self._votes > 0) & (cv2.dilate(self.cover(feet), disc(1)) < 0.3) & (where > 0)
        return bool(opened(left_over.view(np.uint8), 1.5).sum() < OWN_MM2 / 2)

    def has_room(self, feet: Sequence[Foot], where: Array) -> bool:
        filled = self._sums((self._votes >= 0).astype(np.float32), feet)
        coloured = self._sums((self._votes > 0).astype(np.float32), feet)
        return bool(((filled > ROOM * self._area) & (coloured > 0.55 * self._area) & (where > 0)).any())
