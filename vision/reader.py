"""A picture in, a `Reading` out. The reader gets pixels and a kit's `Appearance`, and nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import cv2
import numpy as np

from engine.reading import Hint, Reading, Status
from vision import quality
from vision.appearance import Appearance, Picture
from vision.arrays import Array
from vision.atlas import Atlas
from vision.declined import Declined
from vision.light import Lighting
from vision.locate import locate
from vision.markers import Pyramid
from vision.placement import Placement
from vision.places import Placed, conclude, place_all
from vision.pose import poses
from vision.register import Registrar
from vision.survey import Surveyor
from vision.tones import Tones

SMALLEST_PX = 64
MISSING_SHARE = 0.85


@dataclass(frozen=True, eq=False)
class Sight:
    """A reading, and what it rests on."""

    reading: Reading
    placement: Placement | None = None
    pieces: list[Placed] = field(default_factory=list)
    strangers: Array | None = None
    trackable: bool = False
    """Every sheet's art was found, so the next frame may start from this placement."""


class _KitReader:
    def __init__(self, appearance: Appearance) -> None:
        self.atlas = Atlas(appearance)
        self.registrar = Registrar(self.atlas)
        self._lighting = (Tones if appearance.photographed else Lighting)(self.atlas)
        self._colours = quality.ColourCheck(self.atlas)
        self._surveyor = Surveyor(self.atlas)

    def read(self, placement: Placement, flat: Array, found: Array) -> Sight:
        """`found` says which sheets' art lies where the placement has it."""
        try:
            return self._read(placement, flat, found)
        except Declined as declined:
            return Sight(declined.reading(self.atlas.appearance.game), placement, trackable=bool(found.all()))

    def _read(self, placement: Placement, flat: Array, found: Array) -> Sight:
        quality.check_framing(placement)
        if isinstance(self._lighting, Tones):
            even, inks, paper, highlights = self._lighting.lit(flat)
        else:
            (even, inks, paper), highlights = self._lighting.corrected(flat), None
        if paper < quality.DARKEST_PAPER:
            raise Declined(Hint.DARK)
        if self.atlas.appearance.photographed and quality.is_grey(flat):  # evening out would tint it
            raise Declined(Hint.GREY)
        if found.all():
            self._colours.check(even, self._surveyor.art)
        lenses = poses(placement.plane)
        survey = self._surveyor.survey(placement, lenses, even, inks, highlights)
        placed = place_all(placement, lenses[0], survey)
        reading = conclude(placement, survey, placed)
        unseen = reading.hint in (Hint.COVERED, Hint.STRANGER) or not found.all()
        if unseen and survey.strangers.any() and quality.is_glare(flat, survey.strangers):
            raise Declined(Hint.GLARE, reading.places)
        if unseen and paper < quality.DIM_PAPER:
            raise Declined(Hint.DARK)
        if not found.all():
            self._explain_lost_sheet(found, survey.strangers, survey.contrast)
        if survey.contrast < (quality.SOFT_ART if reading.hint is Hint.STRANGER else quality.FAINTEST_ART):
            raise Declined(Hint.BLURRED)
        return Sight(reading, placement, placed, survey.strangers, trackable=True)

    def _explain_lost_sheet(self, found: Array, strangers: Array, contrast: float) -> None:
        tile = self.atlas.tiles[int(np.argmin(found))]
        if not found.any() and contrast < quality.SOFT_ART:
            raise Declined(Hint.BLURRED)
        unseen = cv2.mean(strangers[tile.index], self.atlas.unlapped[tile.index])[0]
        if unseen > MISSING_SHARE and len(found) > 1:
            raise Declined(Hint.SHEET_MISSING, subject=tile.sheet.name)
        raise Declined(Hint.COVERED, self.atlas.places_under(strangers))


class Reader:
    def __init__(self, appearances: Iterable[Appearance]) -> None:
        self._kits = {kit.atlas: kit for kit in map(_KitReader, appearances)}

    def read(self, picture: Picture) -> Reading:
        return self.look(picture).reading

    def look(self, picture: Picture, earlier: Placement | None = None) -> Sight:
        """Read a BGR picture. While an earlier placement still fits, no markers are sought."""
        if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != np.uint8:
            raise ValueError(f"a picture is height x width x 3 bytes, not {picture.shape} of {picture.dtype}")
        if min(picture.shape[:2]) < SMALLEST_PX:
            return Sight(Declined(Hint.FAR).reading(None))
        pyramid, tracked = Pyramid(picture), None
        if earlier is not None and earlier.plane.size == pyramid.size:
            kit = self._kits[earlier.atlas]
            placement, flat, found = kit.registrar.register(pyramid, earlier, near=True)
            tracked = kit.read(placement, flat, found) if found.any() else None
            # A board turned right round fits its old place all too well, so only a clear reading is final.
            if tracked and (tracked.reading.status is Status.OK or tracked.reading.partial):
                return tracked
        try:
            placement = locate(pyramid, list(self._kits))
        except Declined as declined:
            if tracked and declined.hint is Hint.NO_MARKERS:
                return tracked
            hint = quality.why_no_board(pyramid) if declined.hint is Hint.NO_MARKERS else declined.hint
            return Sight(Declined(hint, subject=declined.subject).reading(None))
        kit = self._kits[placement.atlas]
        return kit.read(*kit.registrar.register(pyramid, placement, near=False))
