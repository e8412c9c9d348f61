"""Where each board may lie in a picture, by three methods that fail in different ways."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import cv2
import numpy as np

from boardside.vision.appearance import Box
from boardside.vision.arrays import Array, halve
from boardside.vision.geometry.by_art.align import Fit, view_texture
from boardside.vision.geometry.by_art.frames import Frame, find_frames, match_frames
from boardside.vision.geometry.by_art.keypoints import find_keypoints, match_keypoints
from boardside.vision.geometry.by_art.lattice import find_lattices
from boardside.vision.geometry.by_art.rivals import correlate_turns, shift_by
from boardside.vision.geometry.by_art.template import Template
from boardside.vision.geometry.by_art.texture import CELL_PX
from boardside.vision.geometry.markers import Pyramid
from boardside.vision.geometry.placement import Plane

SEARCH_PIXELS = 400_000
MOST_KEYPOINTS = 1500
MOST_GUESSES = 3
"""From one method, or from one lattice."""
LEAST_LIKENESS = 0.15
"""A guess that correlates less than this is not worth aligning."""
SMALL_SHARE = 0.45
"""Of the picture. A busy part that is larger was searched closely enough with the whole."""
BUMP_SHARE = 0.3
"""A bump moves a board by up to this share of its width."""
BEYOND_CELLS = 3
"""A board may reach this far beyond the lines that were found."""

_HALF = np.array([[0.5, 0, -0.25], [0, 0.5, -0.25], [0, 0, 1]])
_Guess = tuple[float, Template, Array]
"""How good it is, the board, and the homography from its template to the small picture."""


def guess(pyramid: Pyramid, templates: Sequence[Template], last: Fit | None = None) -> Iterator[list[Fit]]:
    """The guesses of each method in turn. The quickest comes first, and a later one runs only if it is asked
    for. A board may be small in the picture, so its busy part is then searched more closely, and so are
    the part around the `last` fit, and the inside of a frame."""
    whole = _Guesser(pyramid, templates, (0, 0, *pyramid.size))
    yield from whole.guess()
    parts = whole.find_busy_part(), _find_part_around(last) if last else None, whole.find_framed_part()
    for part in filter(None, parts):
        yield from _Guesser(pyramid, templates, part).guess()


def _find_part_around(fit: Fit) -> Box | None:
    """The box in which a board would still lie after a bump, if that is a small part of the picture."""
    start, end = fit.outline.min(axis=0), fit.outline.max(axis=0)
    reach = BUMP_SHARE * (end - start)
    start, end = (np.clip(each, 0, fit.pyramid.size) for each in (start - reach, end + reach))
    (left, top), (width, height) = start.tolist(), (end - start).tolist()
    is_small = 0 < width * height < SMALL_SHARE * np.prod(fit.pyramid.size)
    return (left, top, width, height) if is_small else None


class _Guesser:
    """Runs each method on one part of a picture."""

    def __init__(self, pyramid: Pyramid, templates: Sequence[Template], part: Box) -> None:
        self._pyramid, self._templates = pyramid, templates
        scale = min(1.0, np.sqrt(SEARCH_PIXELS / (part[2] * part[3])))
        level = int(np.log2(1 / scale))
        left, top, width, height = (round(length) >> level for length in part)
        crop = pyramid[level][top : top + height, left : left + width]
        size = [max(1, round(length * scale)) for length in part[2:]]
        self._small = cv2.resize(crop, size, interpolation=cv2.INTER_AREA)
        across, down = np.divide(crop.shape[1::-1], size) * (1 << level)
        self._to_picture = (
            shift_by((left << level) - 0.5, (top << level) - 0.5)
            @ np.diag([across, down, 1])
            @ shift_by(0.5, 0.5)
        )
        unit, (x, y) = np.hypot(*pyramid.size) / 2, np.subtract(pyramid.size, 1) / 2
        self._to_ideal = np.diag([1 / unit, 1 / unit, 1]) @ shift_by(-x, -y) @ self._to_picture

    def guess(self) -> Iterator[list[Fit]]:
        for method in (self._by_frames, self._by_lattices, self._by_keypoints):
            for guesses in method():
                best = sorted(guesses, key=lambda each: -each[0])[:MOST_GUESSES]
                yield [Fit(template, self._pyramid, self._to_plane(pose)) for _, template, pose in best]

    def find_busy_part(self) -> Box | None:
        """The box around the most edges, in the picture's pixels, if that is a small part of it."""
        grey = cv2.cvtColor(self._small, cv2.COLOR_BGR2GRAY)
        side = max(grey.shape) // 16 | 1
        edges = cv2.blur(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3))), (side, side))
        busy = cv2.dilate((edges > edges.max() / 3).astype(np.uint8), np.ones((side, side)))
        stats = cv2.connectedComponentsWithStats(busy)[2][1:]
        if not len(stats):
            return None
        left, top, width, height, _area = stats[stats[:, cv2.CC_STAT_AREA].argmax()].tolist()
        if width * height > SMALL_SHARE * grey.size or min(width, height) < 2 * side:
            return None
        return self._enlarge(left, top, width, height)

    def find_framed_part(self) -> Box | None:
        """The box around the largest four-sided shape that is a small part of the picture.

        A board's own edge may lie too far from its places to be in its template.
        """
        height, width = self._small.shape[:2]
        for frame in self._frames:
            left, top, wide, high = cv2.boundingRect(
                np.clip(frame.corners, 0, (width - 1, height - 1)).astype(np.float32)
            )
            if wide * high < SMALL_SHARE * width * height:
                return self._enlarge(left, top, wide, high)
        return None

    def _enlarge(self, left: int, top: int, width: int, height: int) -> Box:
        """A box of the small copy of a whole picture, in that picture's pixels."""
        across, down = self._to_picture.diagonal()[:2].tolist()
        return left * across, top * down, width * across, height * down

    @cached_property
    def _frames(self) -> list[Frame]:
        return find_frames(self._small)

    def _to_plane(self, homography: Array) -> Plane:
        return Plane(self._pyramid.size, self._to_ideal @ homography, barrel=0)

    def _by_frames(self) -> Iterator[list[_Guess]]:
        matches = ((each, match_frames(each.frames, self._frames)) for each in self._templates)
        yield [(match[0], each, match[1]) for each, match in matches if match and match[0] > LEAST_LIKENESS]

    def _by_keypoints(self) -> Iterator[list[_Guess]]:
        keypoints = find_keypoints(self._small, MOST_KEYPOINTS)
        matches = ((each, match_keypoints(each.keypoints, keypoints)) for each in self._templates)
        yield [(match[0], each, np.linalg.pinv(match[1])) for each, match in matches if match]

    def _by_lattices(self) -> Iterator[list[_Guess]]:
        for lattice in find_lattices(self._small):
            to_cells = shift_by(-BEYOND_CELLS, -BEYOND_CELLS) @ np.diag([1 / CELL_PX, 1 / CELL_PX, 1])
            to_picture = lattice.homography @ to_cells
            width, height = ((cells + 2 * BEYOND_CELLS) * CELL_PX for cells in lattice.size)
            seen = halve(view_texture(self._pyramid, self._to_plane(to_picture), (width, height)))
            slid = ((each, _slide(each, seen)) for each in self._templates)
            yield [(best[0], each, to_picture @ best[1]) for each, best in slid if best[0] > LEAST_LIKENESS]


def _slide(template: Template, seen: Array) -> tuple[float, Array]:
    """The best correlation of a template with a texture of half its fineness, and the pose that gives it."""
    rows, columns = template.window
    best = 0.0, np.eye(3)
    for scores, turn in correlate_turns(seen, template.coarse):
        _, top, _, (x, y) = cv2.minMaxLoc(scores)
        if top > best[0]:
            best = (
                top,
                np.linalg.inv(_HALF) @ shift_by(x, y) @ turn @ _HALF @ shift_by(-columns.start, -rows.start),
            )
    return best[0] / (float(np.vdot(template.coarse, template.coarse)) + 1), best[1]
