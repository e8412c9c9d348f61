"""Running the detector on a photographed board, whose pieces need not be known yet."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from boardside.engine.reading import Hint
from boardside.vision.appearance import Example
from boardside.vision.arrays import Array, Index, above, disc, fill_blobs, opened, window
from boardside.vision.checks import quality
from boardside.vision.checks.audit import CRUMB_MM2
from boardside.vision.checks.bare.faint import measure_rim
from boardside.vision.declined import Declined
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.geometry.pose import Pose
from boardside.vision.lighting.background import Background, Light
from boardside.vision.pieces.decoding import Detection
from boardside.vision.pieces.detector import INPUTS, MULTIPLE_MM, Detector, features
from boardside.vision.pieces.examples import cut_out
from boardside.vision.pieces.things import STRIDE_MM, Thing
from boardside.vision.pieces.windows import Window
from boardside.vision.taught.changes import ChangeFinder, choose_sides, cover

KNOWN_MM, OVERHANG_MM = 3, 14
"""Around the playing area the art is known for the first of these, and things are sought for the second."""
CROWDED = 0.88
"""With less than this share of the board bare, the pieces sway the light, and it is fitted again without
them."""


@dataclass(frozen=True, eq=False)
class Scan:
    """What is on the board, before anything is named."""

    things: list[Thing]
    """One that has not changed since the last scan is the same object."""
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

    def example(self, thing: Thing) -> Example:
        return cut_out(thing, self.flat, self.light)


@dataclass(frozen=True, eq=False)
class _Planes:
    """The detector's input, worked out only where it looks."""

    even: Array
    expected: Array
    known: Array
    below: Array
    height_mm: float

    @property
    def shape(self) -> tuple[int, ...]:
        return INPUTS, *self.known.shape

    def __getitem__(self, index: tuple[slice, slice, slice]) -> Array:
        channels, rows, columns = index
        down, across = (np.arange(length, dtype=np.float32) for length in self.known.shape)
        lean = np.array(np.meshgrid(across[columns] - self.below[0], down[rows] - self.below[1], copy=False))
        even, expected, known = (each[rows, columns] for each in (self.even, self.expected, self.known))
        return features(even, expected, known, lean / self.height_mm)[channels]


@dataclass(eq=False)
class _Memory:
    """What is kept from one picture to the next."""

    light: Light
    """As it was fitted to all of the board, when that was last looked at."""
    looked_at: Array
    """Each pixel as it was when the detector last looked there, so that a slow change adds up."""
    detection: Detection
    things: dict[tuple[float, ...], Thing] = field(default_factory=dict)
    """On the atlas and with their rims, by their foot and size in the detection."""


def scanned_part(atlas: Atlas) -> Index:
    rows, columns = window(*atlas.play_box, OVERHANG_MM, atlas.shape)
    return _whole_multiple(rows, atlas.shape[0]), _whole_multiple(columns, atlas.shape[1])


class Scanner:
    """Until it is told to `forget`, it looks closely only where the picture has changed."""

    def __init__(self, atlas: Atlas, hiding_places: Mapping[float, Array] | None = None) -> None:
        """`hiding_places` are as in `Ground`."""
        self._atlas, self._detector, self._hiding_places = atlas, Detector(), hiding_places or {}
        self._sides = choose_sides(atlas.appearance.samples)
        self._memory: _Memory | None = None
        index = self._index = scanned_part(atlas)
        self._corner = np.array([index[1].start, index[0].start], np.float32)
        self.revisit(())
        self._known = cv2.dilate(atlas.field, disc(KNOWN_MM))
        self._changes = ChangeFinder(self._known[index], self._hiding_places)
        self._background, self._colours = Background(atlas.art, self._known), quality.ColourCheck(atlas)
        self._coloured = not quality.is_grey(atlas.art)

    def scan(self, flat: Array, pose: Pose, placed: bool) -> Scan:
        """`placed` says that the art was found. Raises `Declined`."""
        if memory := self._memory:
            light = self._background.follow(flat, memory.light)
            even, expected, planes = self._even_out(flat, light, pose)
            changes = self._changes.find(planes.even, memory.looked_at)
            if (windows := cover(changes | self._due, self._sides)) is not None:
                for each in windows:
                    memory.looked_at[each.core] = planes.even[each.core]
                memory.detection = self._detector.detect_changes(planes, memory.detection, windows)
                return self._gather(flat, pose, light, (even, expected), memory, windows)

        self.forget()
        light = self._background.light(flat)
        even, expected, planes = self._even_out(flat, light, pose)
        memory = _Memory(light, planes.even.copy(), self._detector.detect(planes))
        if placed:  # red men on all the blue squares must not pass for swapped channels
            bare = above(self._whole(memory.detection.bare), 0.5)
            self._colours.check(cv2.copyTo(even, bare, self._atlas.art.copy()), self._atlas.art)
        self._memory = memory
        return self._gather(flat, pose, light, (even, expected), memory, [Window.of_all(planes.known.shape)])

    def revisit(self, places: Iterable[str]) -> None:
        """Next time, look closely at these places even if they have not changed."""
        labels = self._atlas.labels[self._index][::STRIDE_MM, ::STRIDE_MM]
        self._due = np.zeros(labels.shape, np.uint8)
        for place in places:
            self._due[labels == self._atlas.place_names.index(place)] = 1

    def forget(self) -> None:
        self._memory = None

    def _even_out(self, flat: Array, light: Light, pose: Pose) -> tuple[Array, Array, _Planes]:
        """The picture with its light evened out, the empty board in that light, and the detector's input."""
        quality.check_exposure(light.white)
        if self._coloured and quality.is_grey(flat):  # the flat-field correction would tint it
            raise Declined(Hint.GREY)
        even, expected = self._background.corrected(flat, light)
        parts = even[self._index], expected[self._index], self._known[self._index]
        return even, expected, _Planes(*parts, (pose.below - self._corner).astype(np.float32), pose.height_mm)

    def _gather(
        self,
        flat: Array,
        pose: Pose,
        light: Light,
        evened: tuple[Array, Array],
        memory: _Memory,
        windows: list[Window],
    ) -> Scan:
        (even, expected), detection = evened, memory.detection
        bare, parts = self._whole(detection.bare), (even[self._index], expected[self._index])
        if cv2.mean(bare, self._atlas.field)[0] < CROWDED:
            light = self._background.light(flat, bare)
        things = self._list_things(memory, *parts)
        strange = self._whole(((detection.covered > 0.5) | detection.footless).astype(np.uint8))
        covered = fill_blobs(opened(strange, 2) & self._atlas.field, CRUMB_MM2)
        contrast = quality.sharpness(even, expected, (bare > 0.5) & (self._atlas.watched > 0))
        camera = pose.below, pose.height_mm
        return Scan(things, covered, contrast, flat, light, *camera, *parts, windows)

    def _list_things(self, memory: _Memory, even: Array, expected: Array) -> list[Thing]:
        """On the atlas."""
        earlier, memory.things = memory.things, {}
        for thing in memory.detection.things:
            # No two runs of the detector give just the same foot and size.
            key = (*thing.foot.tolist(), thing.radius_mm, thing.mass, len(thing.cells))
            if key not in earlier:
                rim = measure_rim(thing, even, expected, self._known[self._index], self._hiding_places)
                earlier[key] = replace(thing, rim=rim).shift(self._corner)
            memory.things[key] = earlier[key]
        things = memory.things.values()
        # Beyond the known art, only the head of something that stands on the board is of any interest.
        inside = [thing for thing in things if self._known[round(thing.foot[1]), round(thing.foot[0])]]
        return [t for t in things if t in inside or any(each.standing and each.touches(t) for each in inside)]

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
