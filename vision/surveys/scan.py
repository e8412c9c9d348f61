"""Running the detector on a photographed board, whose pieces need not be known yet."""

import struct
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np

from engine.reading import Hint
from vision.appearance import Example
from vision.arrays import Array, Index, above, blobs, disc, opened, window
from vision.checks import quality
from vision.checks.audit import CRUMB_MM2
from vision.checks.bare.faint import measure_rim
from vision.declined import Declined
from vision.geometry.atlas import Atlas
from vision.geometry.pose import Pose
from vision.lighting.background import Background, Light
from vision.pieces.detector import MULTIPLE_MM, STRIDE_MM, Detection, Detector, Thing, features
from vision.pieces.examples import cut_out
from vision.pieces.windows import Window
from vision.surveys.changes import choose_side, cover, find_changes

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
    height_mm: float
    """The camera's."""
    even: Array
    expected: Array
    """The scanned part of the picture with its light evened out, and of the empty board in that light."""
    windows: list[Window]
    """Where in that part the detector looked. The rest had not changed."""
    examples: dict[bytes, Example]
    """Those that have been cut out, by `_key`. A thing that has not changed keeps its own."""

    def example(self, thing: Thing) -> Example:
        if (key := _key(thing)) not in self.examples:
            self.examples[key] = cut_out(thing, self.flat, self.light)
        return self.examples[key]


def _key(thing: Thing) -> bytes:
    """No two runs of the detector give just the same foot and size."""
    return thing.foot.tobytes() + struct.pack("ddi", thing.radius_mm, thing.mass, len(thing.cells))


def scanned_part(atlas: Atlas) -> Index:
    rows, columns = window(*atlas.play_box, OVERHANG_MM, atlas.shape)
    return _whole_multiple(rows, atlas.shape[0]), _whole_multiple(columns, atlas.shape[1])


class Scanner:
    """Until it is told to `forget`, it looks closely only where the picture has changed."""

    def __init__(self, atlas: Atlas, hiding_places: Mapping[float, Array] | None = None) -> None:
        """`hiding_places` are as in `Ground`."""
        self._atlas, self._detector, self._hiding_places = atlas, Detector(), hiding_places or {}
        self._side = choose_side(atlas.appearance.samples)
        self._examples: dict[bytes, Example] = {}
        self._rims: dict[bytes, float | None] = {}
        self._last: tuple[Array, Detection] | None = None
        """Each pixel as it was when the detector last looked there, and what it found."""
        index = self._index = scanned_part(atlas)
        self._corner = np.array([index[1].start, index[0].start], np.float32)
        self.revisit(())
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
        lean = (self._pixels - pose.below.astype(np.float32)[:, None, None]) / np.float32(pose.height_mm)
        planes = features(even[index], expected[index], self._known[index], lean)
        detection, windows = self._detect(planes, even[index])

        bare = self._whole(detection.bare)
        if placed:  # red men on all the blue squares must not pass for swapped channels
            self._colours.check(cv2.copyTo(even, above(bare, 0.5), self._atlas.art.copy()), self._atlas.art)
        if cv2.mean(bare, self._atlas.field)[0] < CROWDED:
            light = self._background.light(flat, bare)
        rimmed = self._add_rims(detection.things, even[index], expected[index])
        things = [thing.shift(self._corner) for thing in rimmed]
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
        self._examples = {key: self._examples[key] for key in map(_key, things) if key in self._examples}
        camera, part = (pose.below, pose.height_mm), (even[index], expected[index])
        return Scan(things, covered, contrast, flat, light, *camera, *part, windows, self._examples)

    def revisit(self, places: Iterable[str]) -> None:
        """Next time, look closely at these places even if they have not changed."""
        labels = self._atlas.labels[self._index][::STRIDE_MM, ::STRIDE_MM]
        self._due = np.zeros(labels.shape, np.uint8)
        for place in places:
            self._due[labels == self._atlas.place_names.index(place)] = 1

    def forget(self) -> None:
        self._last, self._examples, self._rims = None, {}, {}

    def _add_rims(self, things: list[Thing], even: Array, expected: Array) -> list[Thing]:
        """A thing that has not changed keeps its rim."""
        earlier, known, keys = self._rims, self._known[self._index], list(map(_key, things))
        self._rims = {
            key: earlier[key]
            if key in earlier
            else measure_rim(thing, even, expected, known, self._hiding_places)
            for key, thing in zip(keys, things, strict=True)
        }
        return [replace(thing, rim=self._rims[key]) for key, thing in zip(keys, things, strict=True)]

    def _detect(self, planes: Array, even: Array) -> tuple[Detection, list[Window]]:
        if self._last:
            looked_at, earlier = self._last
            changes = find_changes(even, looked_at, self._known[self._index], self._hiding_places)
            if (windows := cover(changes | self._due, self._side)) is not None:
                # The rest keeps its old pixels, so that a slow change adds up.
                for each in windows:
                    looked_at[each.core] = even[each.core]
                self._last = looked_at, self._detector.detect_changes(planes, earlier, windows)
                return self._last[1], windows
        self.forget()
        self._last = even.copy(), self._detector.detect(planes)
        return self._last[1], [Window.of_all(even.shape)]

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
