"""Pale discs that other pieces lie on. They are known by their rim, since the middle is mostly covered."""

from collections.abc import Sequence

import cv2
import numpy as np

from boardside.vision.appearance import SAMPLE_PX_PER_MM, Sample
from boardside.vision.arrays import WHITE, Array, disc, mask_above, sample_at, window
from boardside.vision.lighting.inks import ink_terms
from boardside.vision.pieces.discs import PrintedPiece

ANGLES = 48
RIM_MM, INSIDE_MM = 1.1, 3.9
"""How far in from the edge the rim is darkest, and the inside pale again."""
LEAST_RIM = 0.28
"""The share of the sample's contrast, in the pieces' inks, that must show between rim and inside."""
LEAST_VOTES = 0.06
"""The share of that contrast that a circle needs, on average, to be looked at."""
VISIBLE_SHARE = 0.42
COVERED_EXCUSED = 0.85
"""How far the rim under a disc is left out of that share. Some rim must always show."""
ART_SHOWS = 0.5
"""A correlation with the art."""
PAPERS = (0.85, 1.3)
"""How much darker or lighter than the board's its paper may be."""
PALE = 0.42 * WHITE
"""Even in shadow, the inside is lighter than this."""


class CarrierFinder:
    """Finds the carriers of one kind, at one scale."""

    def __init__(self, sample: Sample, scale: float) -> None:
        radius = sample.radius_mm * scale
        self.sample, self._scale, self._radius = sample, scale, radius
        size = 2 * round(radius) + 1
        centre = np.full(2, (sample.picture.shape[0] - 1) / 2)
        angles = np.arange(ANGLES) * 2 * np.pi / ANGLES
        self._ring = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        # The sample with its turn averaged away, since the turn is never found.
        soft = cv2.GaussianBlur(sample.picture, (0, 0), 0.6 * SAMPLE_PX_PER_MM)
        radii = np.arange(0, radius, 0.25)
        profile = (
            sample_at(soft, radii[:, None, None] * self._ring * SAMPLE_PX_PER_MM / scale + centre).mean(
                axis=1
            )
            * WHITE
            / 255
        )
        distance = np.hypot(*np.mgrid[:size, :size] - size // 2)
        self._template = ink_terms(profile[np.minimum(distance * 4, len(radii) - 1).astype(int)])
        self._inside = distance < radius - INSIDE_MM
        inside, edge = (ink_terms(profile[round((radius - depth) * 4)]) for depth in (INSIDE_MM, RIM_MM))
        self._step = inside - edge
        rim = np.abs(distance - (radius - RIM_MM)) < 0.9
        self._kernel = (rim / rim.sum()).astype(np.float32)

    def look(self, piece: PrintedPiece, corrected: Array, inks: Array) -> Array:
        """A picture of this one with nothing on it: in these inks, and on its own paper."""
        look = self._template @ inks.T + WHITE
        seen = cv2.getRectSubPix(corrected, self._inside.shape, (piece.x, piece.y))
        shares = seen[self._inside] / look[self._inside]
        lightest = shares[np.argsort(shares.min(axis=1))[-len(shares) // 3 :]]
        return np.asarray(np.clip(look * np.clip(lightest.mean(axis=0), *PAPERS), 0, 255))

    def find(
        self,
        corrected: Array,
        background: Array,
        inks: Array,
        boxes: Sequence[tuple[int, int, int, int]],
        discs: Sequence[PrintedPiece],
    ) -> list[PrintedPiece]:
        """Find carriers by their rims, within these boxes. `discs` may lie on them."""
        wanted = inks @ self._step
        channel = int(wanted.argmax())
        radius, found = self._radius, list[PrintedPiece]()
        riders = np.array([(rider.x, rider.y, rider.radius_mm + 1) for rider in discs]).reshape(-1, 3)
        for box in boxes:
            if max(box[2:]) < 1.5 * radius or min(box[2:]) < 0.8 * radius:
                continue
            rows, columns = window(*box, round(radius / 2), corrected.shape)
            lines, art = (
                cv2.morphologyEx(each[rows, columns, channel], cv2.MORPH_BLACKHAT, np.ones((5, 5), np.uint8))
                for each in (corrected, background)
            )
            lines = np.minimum(cv2.subtract(lines, art), round(wanted[channel] * 0.5))
            for x, y, reach in riders:
                cv2.circle(lines, (round(x) - columns.start, round(y) - rows.start), round(reach), (0,), -1)
            votes = cv2.filter2D(lines, cv2.CV_32F, self._kernel, borderType=cv2.BORDER_CONSTANT)
            least = max(0.6 * votes.max(), LEAST_VOTES * wanted[channel])
            ys, xs = np.nonzero((votes >= cv2.dilate(votes, np.ones((9, 9), np.uint8))) & (votes > least))
            for index in np.argsort(-votes[ys, xs])[:6]:
                x, y = float(xs[index] + columns.start), float(ys[index] + rows.start)
                if all(np.hypot(x - other.x, y - other.y) > radius for other in found):
                    share = self._visible_rim(corrected, background, wanted, np.array([x, y]), riders)
                    if share >= VISIBLE_SHARE and self._hides_art(
                        corrected, background, np.array([x, y]), riders
                    ):
                        found.append(PrintedPiece(self.sample, x, y, share, scale=self._scale))
        return found

    def _visible_rim(
        self, corrected: Array, background: Array, wanted: Array, middle: Array, riders: Array
    ) -> float:
        """The share of the rim that shows in the `wanted` colour, and that the art does not explain."""
        depths = np.array([RIM_MM - 0.6, RIM_MM + 0.5, INSIDE_MM])
        points = (self._radius - depths)[:, None, None] * self._ring + middle
        *rims, inside = sample_at(corrected, points).astype(float)
        step = (inside - np.minimum(*rims)) * WHITE / np.maximum(inside, PALE)
        along = step @ wanted / (wanted @ wanted)
        if (along > LEAST_RIM).mean() < VISIBLE_SHARE * (1 - COVERED_EXCUSED):
            return 0.0
        *art_rims, art_inside = sample_at(background, points).astype(float)
        likeness = along * np.linalg.norm(wanted) / (np.linalg.norm(step, axis=1) + 1e-6)
        is_new = step @ wanted > 1.5 * (art_inside - np.minimum(*art_rims)) @ wanted
        shows = (along > LEAST_RIM) & (likeness > 0.8) & is_new & (inside.min(axis=1) > PALE)
        riders = riders[np.hypot(*(riders[:, :2] - middle).T) < self._radius + riders[:, 2]]
        covered = (np.linalg.norm(points[1:, :, None] - riders[:, :2], axis=3) < riders[:, 2]).any(
            axis=(0, 2)
        )
        shows &= ~covered
        return float(shows.sum() / (ANGLES - COVERED_EXCUSED * covered.sum()))

    def _hides_art(self, corrected: Array, background: Array, middle: Array, riders: Array) -> bool:
        """A ring of lines is no carrier if the board's art shows inside it."""
        inside = disc(self._radius - INSIDE_MM)
        seen, art = (
            cv2.cvtColor(cv2.getRectSubPix(picture, inside.shape, tuple(middle)), cv2.COLOR_BGR2GRAY)
            for picture in (corrected, background)
        )
        ridden = cv2.dilate(mask_above(cv2.subtract(art, seen), 0.25 * WHITE), disc(2))
        for x, y, reach in riders - (*(middle - len(inside) // 2), 0):
            cv2.circle(ridden, (round(x), round(y)), round(reach) + 1, (1,), -1)
        free = (inside > ridden).astype(np.float32)
        seen, art = (
            (grey - cv2.blur(grey * free, (7, 7)) / (cv2.blur(free, (7, 7)) + 1e-6))[free > 0]
            for grey in (seen, art)
        )
        return bool(seen @ art <= ART_SHOWS * np.sqrt((seen @ seen) * (art @ art)))
