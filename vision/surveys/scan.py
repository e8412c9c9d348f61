"""Running the detector on a photographed board, whose pieces need not be known yet."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from engine.reading import Hint
from vision.appearance import Example
from vision.arrays import Array, blobs, disc, opened, window
from vision.checks import quality
from vision.checks.audit import CRUMB_MM2
from vision.declined import Declined
from vision.geometry.atlas import Atlas
from vision.geometry.pose import Pose
from vision.lighting.background import Background, Light
from vision.pieces.detector import MULTIPLE_MM, STRIDE_MM, Detector, Thing, features
from vision.pieces.examples import cut_out

KNOWN_MM, OVERHANG_MM = 3, 14
"""Around the playing area the art is known for the first of these, and things are sought for the second."""
CROWDED = 0.88
"""With less than this share of the board bare, the pieces sway the light, and it is fitted again without
them."""


@dataclass(frozen=True, eq=False)
class Scan:
    """What is on the board, before anything is named."""

    things: list[Thing]
    covered: Array
    """A mask of hands, and of whatever else has no foot."""
    contrast: float
    flat: Array
    light: Light
    below: Array
    """The point straight under the camera."""

    def example(self, thing: Thing) -> Example:
        return cut_out(thing, self.flat, self.light)


class Scanner:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas, self._detector = atlas, Detector()
        rows, columns = window(*atlas.play_box, OVERHANG_MM, atlas.shape)
        index = self._index = _whole_multiple(rows, atlas.shape[0]), _whole_multiple(columns, atlas.shape[1])
        self._corner = np.array([index[1].start, index[0].start], np.float32)
        self._known = cv2.dilate(atlas.field, disc(KNOWN_MM))
        self._background, self._colours = Background(atlas.art, self._known), quality.ColourCheck(atlas)
        self._coloured = not quality.is_grey(atlas.art)
        down, across = np.mgrid[index].astype(np.float32)
        self._pixels = np.array([across, down])

    def scan(self, flat: Array, pose: Pose, placed: bool) -> Scan:
        """`placed` says that the art was found. Raises `Declined`."""
        light, index = self._background.light(flat), self._index
        quality.check_exposure(light.white)
        if self._coloured and quality.is_grey(flat):  # the flat-field correction would tint it
            raise Declined(Hint.GREY)
        even, expected = self._background.corrected(flat, light)
        if placed:
            self._colours.check(even, self._atlas.art)
        lean = (self._pixels - pose.below.astype(np.float32)[:, None, None]) / np.float32(pose.height_mm)
        planes = features(even[index], expected[index], self._known[index], lean)
        detection = self._detector.detect(planes)

        bare = self._whole(detection.bare)
        if cv2.mean(bare, self._atlas.field)[0] < CROWDED:
            light = self._background.light(flat, bare)
        things = [
            replace(t, foot=t.foot + self._corner, cells=t.cells + self._corner) for t in detection.things
        ]
        # Beyond the known art, only the head of something that stands on the board is of any interest.
        inside = [thing for thing in things if self._known[round(thing.foot[1]), round(thing.foot[0])]]
        things = [
            t for t in things if t in inside or any(each.standing and each.touches(t) for each in inside)
        ]
        strange = self._whole(((detection.covered > 0.5) | detection.footless).astype(np.uint8))
        covered = np.zeros_like(strange)
        cv2.drawContours(
            covered,
            [rim for rim, _ in blobs(opened(strange, 2) & self._atlas.field, CRUMB_MM2)],
            -1,
            (1,),
            -1,
        )
        contrast = quality.sharpness(even, expected, (bare > 0.5) & (self._atlas.watched > 0))
        return Scan(things, covered, contrast, flat, light, pose.below)

    def _whole(self, cells: Array) -> Array:
        """One of the detector's maps, on the atlas."""
        whole = np.zeros(self._atlas.shape, cells.dtype)
        whole[self._index] = cv2.resize(
            cells, None, fx=STRIDE_MM, fy=STRIDE_MM, interpolation=cv2.INTER_NEAREST
        )
        return whole


def _whole_multiple(span: slice, limit: int) -> slice:
    """About the same span, of a length that the detector takes."""
    length = min(span.stop - span.start + MULTIPLE_MM // 2, limit) // MULTIPLE_MM * MULTIPLE_MM
    start = min(max(0, (span.start + span.stop - length) // 2), limit - length)
    return slice(start, start + length)
