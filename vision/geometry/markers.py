"""Finding ArUco markers, in as small a copy of the picture as shows them."""

from functools import cache

import cv2

from boardside.vision.arrays import Array, Index, halve

DICTIONARY = cv2.aruco.DICT_4X4_1000
CELLS = 6
"""Across a marker, with its black border."""
SEARCH_PX = 1300
"""Markers are first sought in a copy whose long side is at most this."""
LARGEST_SEARCH_PX = 2700

Markers = list[tuple[int, Array]]
"""Each marker's id, and its four corners in the whole picture."""


class Pyramid:
    """A picture and its halvings, each made when first needed."""

    def __init__(self, picture: Array) -> None:
        self._levels = [picture]
        self.size = picture.shape[1], picture.shape[0]

    def __getitem__(self, level: int) -> Array:
        while len(self._levels) <= level:
            self._levels.append(halve(self._levels[-1]))
        return self._levels[level]

    def crop(self, level: int, index: Index) -> Array:
        """A part of one level. If that has not been made, only this part of it is."""
        if level < len(self._levels):
            return self._levels[level][index]
        rows, columns = (slice(2 * span.start, 2 * span.stop) for span in index)
        return halve(self.crop(level - 1, (rows, columns)))

    def level_within(self, long_side_px: int) -> int:
        """The first level whose long side is at most this."""
        return ((int(max(self.size)) - 1) // long_side_px).bit_length()


def to_level(points: Array, level: int) -> Array:
    """Convert pixels of the whole picture to those of a level of its pyramid."""
    return (points + 0.5) / (1 << level) - 0.5


@cache
def _detector(thorough: bool) -> cv2.aruco.ArucoDetector:
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = 11 if thorough else 15
    settings.adaptiveThreshWinSizeMax = 35 if thorough else 15
    settings.adaptiveThreshWinSizeStep = 12
    settings.adaptiveThreshConstant = 7 if thorough else 14
    settings.minMarkerPerimeterRate = 0.02 if thorough else 0.045
    settings.maxMarkerPerimeterRate = 0.6
    settings.polygonalApproxAccuracyRate = 0.05
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
    settings.minDistanceToBorder = 1
    return cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(DICTIONARY), settings)


def find_markers(pyramid: Pyramid, level: int, thorough: bool, banded: bool = False) -> Markers:
    """Find the markers in one level of a pyramid.

    `banded` first fills in the pale lines that a printer's blocked nozzles leave across black.
    """
    grey = cv2.cvtColor(pyramid[level], cv2.COLOR_BGR2GRAY)
    if banded:
        grey = cv2.morphologyEx(grey, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_RECT, (3, 3)))
    elif thorough:
        sharper = cv2.addWeighted(
            cv2.GaussianBlur(grey, (0, 0), 0.6), 2, cv2.GaussianBlur(grey, (0, 0), 2), -1, 0
        )
        grey = cv2.normalize(sharper, sharper, 0, 255, cv2.NORM_MINMAX)
    outlines, ids, _ = _detector(thorough).detectMarkers(grey)
    if ids is None:
        return []
    return [
        (int(i), (o.reshape(4, 2) + 0.5) * (1 << level) - 0.5)
        for i, o in zip(ids.ravel(), outlines, strict=True)
    ]


def find_ids(pyramid: Pyramid, long_side_px: int = SEARCH_PX) -> set[int]:
    """The ids that a thorough search finds, in a copy of the picture of at most this size."""
    return {marker for marker, _ in find_markers(pyramid, pyramid.level_within(long_side_px), thorough=True)}
