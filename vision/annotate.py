"""Drawing what the reader saw on the picture that it saw it in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from boardside.vision.appearance import Picture, Point, Sample, corners, middle
from boardside.vision.arrays import Array, blobs
from boardside.vision.geometry.placement import Placement
from boardside.vision.reader import ReadResult

GRID, SURE, DOUBT = (200, 110, 0), (40, 230, 40), (255, 0, 255)


@dataclass(frozen=True, eq=False)
class Ring:
    """The outline of one piece, and whether it is surely on one place."""

    sample: Sample
    outline: Array
    sure: bool


@dataclass(frozen=True, eq=False)
class Marks:
    """What to draw over a picture, as outlines in its pixels."""

    places: list[Array] = field(default_factory=list)
    foreground: list[Array] = field(default_factory=list)
    pieces: list[Ring] = field(default_factory=list)


def marks_of(result: ReadResult) -> Marks:
    """The outlines of a result's places, pieces and unexplained foreground."""
    marks = Marks()
    if placement := result.placement:
        for box in placement.atlas.appearance.places.values():
            sheet = int(placement.atlas.sheets_of(np.array(middle(box))))
            marks.places.append(placement.to_picture(sheet, np.array(corners(box), dtype=float)))
        for rim, _ in [] if result.foreground is None else blobs(result.foreground, 0):
            marks.foreground.append(_in_picture(placement, rim[:, 0]))
        ring = np.exp(2j * np.pi * np.arange(24) / 24).view(float).reshape(-1, 2)
        for piece in result.pieces:
            outline = placement.to_picture(piece.sheet, piece.point + ring * piece.found.sample.radius_mm)
            marks.pieces.append(Ring(piece.found.sample, outline, len(piece.places) == 1))
    return marks


def annotate(picture: Picture, result: ReadResult, caption: str) -> Picture:
    """Draw a result and a caption on a copy of its picture."""
    canvas, scale, marks = picture.copy(), max(picture.shape[:2]) / 1600, marks_of(result)
    thickness = max(1, round(2 * scale))
    for outline in marks.places:
        _draw_outline(canvas, outline, GRID, (thickness + 1) // 2)
    for outline in marks.foreground:
        _draw_outline(canvas, outline, DOUBT, thickness)
    for piece in marks.pieces:
        _draw_outline(canvas, piece.outline, SURE if piece.sure else DOUBT, thickness)
        if not piece.sample.carrier:
            x, y = piece.outline.min(axis=0)
            _draw_label(canvas, piece.sample.name.rpartition(":")[2], x, y - 2, 0.5 * scale)
    _draw_label(canvas, caption, 10 * scale, 34 * scale, 0.9 * scale)
    return canvas


def _in_picture(placement: Placement, pixels: Array) -> Array:
    return np.asarray(placement.locate(pixels) * (1 << placement.level))


def _draw_outline(canvas: Picture, points: Array, colour: tuple[int, int, int], thickness: int) -> None:
    cv2.polylines(
        canvas, [np.clip(points, -1e5, 1e5).round().astype(np.int32)], True, colour, thickness, cv2.LINE_AA
    )


def _draw_label(canvas: Picture, text: str, x: float, y: float, size: float) -> None:
    font, weight = cv2.FONT_HERSHEY_SIMPLEX, max(1, round(2 * size))
    (width, height), below = cv2.getTextSize(text, font, size, weight)
    left, base = round(x), round(y)
    cv2.rectangle(canvas, (left - 1, base - height - 1), (left + width + 1, base + below), (0, 0, 0), -1)
    cv2.putText(canvas, text, (left, base), font, size, (255, 255, 255), weight, cv2.LINE_AA)


def draw_outlines(picture: Picture, places: Mapping[str, Sequence[Point]]) -> Picture:
    """Draw each place's outline and name on a copy of the picture."""
    canvas, scale = picture.copy(), max(picture.shape[:2]) / 1600
    for place, outline in places.items():
        _draw_outline(canvas, np.array(outline), SURE, max(1, round(2 * scale)))
        x, y = np.mean(outline, axis=0)
        _draw_label(canvas, place, x - 4.5 * scale * len(place), y, 0.5 * scale)
    return canvas
