"""Running the detector on a photographed board, whose pieces need not be known yet."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import compress

import cv2
import numpy as np

from boardside.engine.reading import Hint
from boardside.vision.appearance import Example
from boardside.vision.arrays import Array, Index, disc, fill_blobs, mask_above, open_mask, window
from boardside.vision.checks import quality
from boardside.vision.checks.audit import CRUMB_MM2
from boardside.vision.checks.bare.cells import enlarge, shrink
from boardside.vision.checks.bare.comparison import Comparison
from boardside.vision.checks.bare.faint import measure_rims
from boardside.vision.declined import Declined
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.geometry.pose import Pose
from boardside.vision.lighting.background import BackgroundModel, Light
from boardside.vision.pieces.decoding import DetectorOutput
from boardside.vision.pieces.detector import INPUTS, Detector, make_features
from boardside.vision.pieces.examples import cut_out
from boardside.vision.pieces.forms import Setting
from boardside.vision.pieces.networks import MULTIPLE_MM
from boardside.vision.pieces.things import STRIDE_MM, Detection
from boardside.vision.pieces.windows import Window
from boardside.vision.taught.changes import ChangeFinder, cover_with_windows, take_in_touched

OVERHANG_MM = 14
"""Objects are sought this far around it."""
SWAYED = 0.2
"""Pieces that lie close can pass for shade. If the light changes by this logarithm anywhere, once it is
fitted without them, the detector looks again."""
SPECK_SHARE = 1 / 3
"""A patch with no foot is left to the bare check, if it has less than this share of the smallest piece."""
CROWDED = 0.88
"""With less than this share of the board bare, the pieces sway the light, and it is fitted again without
them.
"""


@dataclass(frozen=True, eq=False)
class Scan:
    """What is on the board, before anything is named."""

    detections: list[Detection]
    """A detection that has not changed since the last scan is the same Python object."""
    covered: Array
    """A mask of hands, and of whatever else has no foot."""
    contrast: float
    flat: Array
    light: Light
    below: Array
    """The point straight under the camera."""
    height_mm: float
    """The camera's height."""
    corrected: Array
    background: Array
    """The scanned part of the picture with its light evened out, and of the empty board in that light."""
    corner: Array
    """Where that part begins."""
    watched: Array
    """A mask of its cells that lie on the playing area."""
    windows: list[Window]
    """Where in that part the detector looked. The rest had not changed."""

    def compare(self, scanned: Index) -> Comparison:
        """What the bare check needs of the scanned part."""
        return Comparison(self.corrected, self.background, self.covered[scanned], self.light.colours)

    def example(self, detection: Detection) -> Example:
        return cut_out(detection, self.flat, self.light)

    def locate(self, detection: Detection) -> Setting:
        lean = (detection.foot - self.below) / self.height_mm
        return Setting(self.corrected, self.background, detection.foot - self.corner, lean)


@dataclass(frozen=True, eq=False)
class _Planes:
    """The detector's input, worked out only where it looks."""

    corrected: Array
    background: Array
    known: Array
    below: Array
    height_mm: float

    @property
    def shape(self) -> tuple[int, ...]:
        return INPUTS, *self.known.shape

    def __getitem__(self, index: tuple[slice, slice, slice]) -> Array:
        channels, rows, columns = index
        down, across = (np.arange(length, dtype=np.float32) for length in self.known.shape)
        across, down = across[columns] - self.below[0], down[rows, None] - self.below[1]
        lean = np.empty((2, len(down), len(across)), np.float32)
        lean[0], lean[1] = across, down
        corrected, background, known = (
            each[rows, columns] for each in (self.corrected, self.background, self.known)
        )
        return make_features(corrected, background, known, lean / self.height_mm)[channels]


@dataclass(eq=False)
class _Memory:
    """What is kept from one picture to the next."""

    light: Light
    """As it was fitted to all of the board, when that was last looked at."""
    looked_at: Array
    """Each pixel as it was when the detector last looked there, so that a slow change adds up."""
    output: DetectorOutput
    detections: dict[tuple[float, ...], Detection] = field(default_factory=dict)
    """The detections, in the atlas and with their rims, keyed by their foot and size in the detector's
    output.
    """


def scanned_part(atlas: Atlas) -> Index:
    """The part of the atlas that the detector is run on."""
    rows, columns = window(*atlas.play_box, OVERHANG_MM, atlas.shape)
    return _whole_multiple(rows, atlas.shape[0]), _whole_multiple(columns, atlas.shape[1])


class Scanner:
    """Runs the detector on each picture.

    Until told to `forget`, it does so only where the picture has changed.
    """

    def __init__(self, atlas: Atlas, hiding_places: Mapping[float, Array] | None = None) -> None:
        """`hiding_places` are as in `Ground`."""
        self._atlas, self._detector, self._hiding_places = atlas, Detector(), hiding_places or {}
        radius = min((each.radius_mm for each in atlas.appearance.samples), default=0)
        self._speck_mm2 = max(CRUMB_MM2, SPECK_SHARE * np.pi * radius**2)
        self._memory: _Memory | None = None
        index = self._index = scanned_part(atlas)
        self._corner = np.array([index[1].start, index[0].start], np.float32)
        self._field_cells = shrink(atlas.field[index])
        self._near_field = cv2.dilate(self._field_cells, disc(2)) > 0
        self._watched_cells = atlas.watched[index][::STRIDE_MM, ::STRIDE_MM].copy()
        self.revisit(())
        self._known = atlas.known
        self._changes = ChangeFinder(self._known[index], self._hiding_places)
        self._model, self._colours = BackgroundModel(atlas.art, self._known), quality.ColourCheck(atlas)
        self._coloured = not quality.is_grey(atlas.art)

    def scan(self, flat: Array, pose: Pose, is_registered: bool) -> Scan:
        """Detect the objects in a flat picture.

        `is_registered` says that the art was found. Raises `Declined`.
        """
        if memory := self._memory:
            light = self._model.follow(flat, memory.light)
            corrected, background, planes = self._correct(flat, light, pose)
            changes = self._changes.find(planes.corrected, memory.looked_at)
            changes = take_in_touched(changes, memory.output.detections)
            if (windows := cover_with_windows(changes | self._to_revisit)) is not None:
                for each in windows:
                    memory.looked_at[each.core] = planes.corrected[each.core]
                memory.output = self._detector.detect_changes(planes, memory.output, windows)
                return self._make_scan(flat, pose, light, (corrected, background), memory, windows)

        self.forget()
        light = self._model.fit_light(flat)
        corrected, background, planes = self._correct(flat, light, pose)
        output = self._detector.detect(planes)
        unswayed = self._model.refit_light(flat, light, self._to_atlas(output.bare))
        if self._model.measure_difference(light, unswayed) > SWAYED:
            light = unswayed
            corrected, background, planes = self._correct(flat, light, pose)
            output = self._detector.detect(planes)
        memory = _Memory(light, planes.corrected.copy(), output)
        if is_registered:  # red men on all the blue squares must not pass for swapped channels
            bare = mask_above(self._to_atlas(memory.output.bare), 0.5)
            self._colours.check(cv2.copyTo(corrected, bare, self._atlas.art.copy()), self._atlas.art)
        self._memory = memory
        return self._make_scan(
            flat, pose, light, (corrected, background), memory, [Window.of_all(planes.known.shape)]
        )

    def revisit(self, places: Iterable[str]) -> None:
        """Next time, look closely at these places even if they have not changed."""
        labels = self._atlas.labels[self._index][::STRIDE_MM, ::STRIDE_MM]
        self._to_revisit = np.zeros(labels.shape, np.uint8)
        for place in places:
            self._to_revisit[labels == self._atlas.place_names.index(place)] = 1

    def forget(self) -> None:
        self._memory = None

    def _correct(self, flat: Array, light: Light, pose: Pose) -> tuple[Array, Array, _Planes]:
        """The picture with its light evened out, the empty board in that light, and the detector's input."""
        quality.check_exposure(light.white)
        if self._coloured and quality.is_grey(flat):  # the flat-field correction would tint it
            raise Declined(Hint.GREY)
        corrected, background = self._model.correct(flat, light)
        parts = corrected[self._index], background[self._index], self._known[self._index]
        return (
            corrected,
            background,
            _Planes(*parts, (pose.below - self._corner).astype(np.float32), pose.height_mm),
        )

    def _make_scan(
        self,
        flat: Array,
        pose: Pose,
        light: Light,
        pictures: tuple[Array, Array],
        memory: _Memory,
        windows: list[Window],
    ) -> Scan:
        """Make the `Scan` from the detector's output."""
        (corrected, background), output = pictures, memory.output
        parts = corrected[self._index], background[self._index]
        if cv2.mean(output.bare, self._field_cells)[0] < CROWDED:
            light = self._model.refit_light(flat, light, self._to_atlas(output.bare))
        detections = self._list_detections(memory, *parts)
        covered = self._find_covered(output)
        contrast = quality.measure_sharpness(*parts, mask_above(output.bare, 0.5) & self._watched_cells)
        camera = pose.below, pose.height_mm
        where = self._corner, self._watched_cells
        return Scan(detections, covered, contrast, flat, light, *camera, *parts, *where, windows)

    def _find_covered(self, output: DetectorOutput) -> Array:
        """The `covered` of a scan."""
        cells: Array = mask_above(output.covered, 0.5) | output.footless
        if not cv2.erode(cells, np.ones((2, 2), np.uint8))[self._near_field].any():  # specks at most
            return np.zeros(self._atlas.shape, np.uint8)
        return fill_blobs(open_mask(self._to_atlas(cells), 2) & self._atlas.field, self._speck_mm2)

    def _list_detections(self, memory: _Memory, corrected: Array, background: Array) -> list[Detection]:
        """The detections on the board, in the pixels of the atlas. Unchanged ones are reused."""
        # No two runs of the detector give just the same foot and size.
        keys = {
            each: (*each.foot.tolist(), each.radius_mm, each.mass, len(each.cells))
            for each in self._keep_on_board(memory.output.detections)
        }
        new = [each for each, key in keys.items() if key not in memory.detections]
        carriers = [each for each in keys if each.under]
        grounded = [each for each in new if not any(other.bears(each) for other in carriers)]
        rims = measure_rims(grounded, corrected, background, self._known[self._index], self._hiding_places)
        memory.detections |= {
            keys[each]: replace(each, rim=rims.get(each)).shift(self._corner) for each in new
        }
        memory.detections = {key: memory.detections[key] for key in keys.values()}
        return list(memory.detections.values())

    def _keep_on_board(self, detections: list[Detection]) -> list[Detection]:
        """Beyond the known art there is nothing to compare with, and any print can pass for a foot."""
        x, y = np.reshape([each.foot for each in detections], (-1, 2)).round().astype(int).T
        return list(compress(detections, self._known[self._index][y, x]))

    def _to_atlas(self, cells: Array) -> Array:
        """One of the detector's maps, on the atlas."""
        whole = np.zeros(self._atlas.shape, cells.dtype)
        whole[self._index] = enlarge(cells)
        return whole


def _whole_multiple(span: slice, limit: int) -> slice:
    """About the same span, of a length that the detector takes."""
    length = min(span.stop - span.start + MULTIPLE_MM // 2, limit) // MULTIPLE_MM * MULTIPLE_MM
    start = min(max(0, (span.start + span.stop - length) // 2), limit - length)
    return slice(start, start + length)
