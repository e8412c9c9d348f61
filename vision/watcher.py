"""Following a camera: the board is read once it has been still for a moment."""

from typing import Protocol

import cv2
import numpy as np

from boardside.engine.reading import Reading, Status
from boardside.vision.appearance import Picture
from boardside.vision.arrays import Array, brightest_channel, disc
from boardside.vision.geometry.placement import Placement
from boardside.vision.reader import ReadResult

STILL_S = 0.2
RESTLESS_S = 1.5
"""A picture that never settles, under a flickering lamp or a television, is read anyway after this long..."""
RESTLESS_EVERY_S = 0.4
"""...this often, and believed when two readings in a row agree."""
RETRY_S = 1.0
"""A declined picture is read again this often: its noise may be kinder."""
RECHECK_S = 5.0
"""So is an accepted one, in case a change was too faint to notice."""
THUMB_PX = 200
CHANGE = 0.09
"""A change of this share of the paper's level, in any spot and channel, is motion."""
NOISE_FACTOR = 7
EXPOSURE_STEP = 1.3
MOVING = Reading(Status.MOVING)


class PictureReader(Protocol):
    """A `Reader`, or something that chooses one."""

    def look(self, picture: Picture, earlier: Placement | None = None) -> ReadResult: ...


class Watcher:
    """Turns a stream of frames into readings. It reads when motion stops, and now and then afterwards."""

    def __init__(self, reader: PictureReader) -> None:
        self._reader = reader
        self._placement: Placement | None = None
        self._region: Array | None = None
        """The playing area in a thumbnail. What moves beside it does not count."""
        self._still: Array | None = None
        """The thumbnail that later ones are held against, so that slow motion adds up."""
        self._still_since = self._moving_since = self._read_at = 0.0
        self._read_level = 0.0
        self._latest = self.reading = MOVING
        self._settled = False
        self._result: ReadResult | None = None

    @property
    def last_result(self) -> ReadResult | None:
        """What the latest reading rests on; `None` while the picture changes."""
        return None if self.reading.status is Status.MOVING else self._result

    def see(self, frame: Picture, now: float) -> Reading:
        """The board as of this frame; `Status.MOVING` while it changes."""
        thumb = _thumbnail(frame)
        still = self._still if self._still is not None and self._still.shape == thumb.shape else None
        if still is None:  # the first frame, or one of another shape
            self._placement, self._region, self._settled = None, None, True
        level = _mean_levels(thumb, self._region)[1]
        if still is None or _has_changed(thumb, still, self._region):
            if self._settled:
                self._moving_since, self._settled, self._latest, self.reading = now, False, MOVING, MOVING
            self._still, self._still_since = thumb, now
        if now - self._still_since >= STILL_S - 1e-6:
            if not self._settled:
                self.reading, self._settled = self._read(frame, thumb, now), True
            elif self._is_due(level, now):
                self._reconsider(frame, thumb, now)
        elif now - self._moving_since >= RESTLESS_S and now - self._read_at >= RESTLESS_EVERY_S:
            before, after = self._latest, self._read(frame, thumb, now)
            if not _are_alike(after, self.reading):
                self.reading = after if _agree(before, after) else MOVING
        return self.reading

    def _reconsider(self, frame: Picture, thumb: Array, now: float) -> None:
        """Read an unchanged picture again.

        A worse reading must come twice, so that noise alone cannot replace a good one.
        """
        before, after = self._latest, self._read(frame, thumb, now)
        if not _are_alike(after, self.reading) and (after.status is Status.OK or _are_alike(before, after)):
            self.reading = after

    def _is_due(self, level: float, now: float) -> bool:
        """Whether to read a still picture again, because time has passed or the exposure has changed."""
        exposure_moved = not 1 / EXPOSURE_STEP < level / self._read_level < EXPOSURE_STEP
        return exposure_moved or now - self._read_at >= (RECHECK_S if self._latest.countable else RETRY_S)

    def _read(self, frame: Picture, thumb: Array, now: float) -> Reading:
        """Read a frame, and remember where the board lies in it."""
        self._result = None  # so that two are never held at once
        result = self._result = self._reader.look(frame, self._placement)
        if result.trackable:
            self._placement = result.placement
        self._region = None
        if result.trackable and result.placement is not None:
            outline = result.placement.outline * thumb.shape[1] / frame.shape[1]
            self._region = np.zeros(thumb.shape[:2], np.uint8)
            cv2.fillConvexPoly(self._region, outline.round().astype(np.int32), (1,))
            self._region = cv2.erode(self._region, disc(2.5))
        self._read_at, self._read_level, self._latest = (
            now,
            _mean_levels(thumb, self._region)[1],
            result.reading,
        )
        return result.reading


def _are_alike(a: Reading, b: Reading) -> bool:
    """Whether two readings say the same. The edge of a hand wavers between squares."""
    return (
        a.hint is b.hint
        and a.status is b.status
        and a.pieces == b.pieces
        and (a.countable or not _changed_places(a, b))
    )


def _agree(a: Reading, b: Reading) -> bool:
    """Whether nothing has changed that both can see. A hand that fidgets hides now one piece, now another."""
    if not (a.surveyed and b.surveyed and a.game == b.game):
        return _are_alike(a, b)
    return all(a.evidence[place].may_hide or b.evidence[place].may_hide for place in _changed_places(a, b))


def _changed_places(a: Reading, b: Reading) -> set[str]:
    """The places whose likeliest pieces differ. Unlike `Reading.pieces`, those include any on a line."""
    one, other = (
        {
            (place, said.contents[0][0])
            for place, said in each.evidence.items()
            if said.contents and said.contents[0][0]
        }
        for each in (a, b)
    )
    return {place for place, _ in one ^ other}


def _thumbnail(frame: Picture) -> Array:
    height = max(1, THUMB_PX * frame.shape[0] // frame.shape[1])
    twice = cv2.resize(frame, (2 * THUMB_PX, 2 * height), interpolation=cv2.INTER_LINEAR)
    return cv2.blur(cv2.resize(twice, (THUMB_PX, height), interpolation=cv2.INTER_AREA), (2, 2))


def _mean_levels(thumb: Array, region: Array | None) -> Array:
    """Each channel's mean within the region, plus 1."""
    return np.asarray(np.add(cv2.mean(thumb, region)[:3], 1))


def _has_changed(thumb: Array, earlier: Array, region: Array | None) -> bool:
    """Whether anything changed, other than exposure and white balance."""
    levels = _mean_levels(earlier, region)
    matched = cv2.transform(thumb, np.diag(levels / _mean_levels(thumb, region)))
    change = brightest_channel(cv2.absdiff(matched, earlier))
    noise = min(cv2.mean(change, region)[0], 3.0)
    return bool(cv2.minMaxLoc(change, region)[1] > max(CHANGE * levels.max(), NOISE_FACTOR * noise, 4))
