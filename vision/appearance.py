"""What a kit looks like. Lengths are millimetres on the assembled board, y down; pictures are BGR."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, width and height."""
Quad = tuple[Point, Point, Point, Point]
"""Clockwise from the top left."""
Picture = NDArray[np.uint8]

EMPTY_PX_PER_MM = 2
SAMPLE_PX_PER_MM = 8


@dataclass(frozen=True)
class Sheet:
    name: str
    box: Box
    markers: Mapping[int, Box]
    """Upright ArUco markers of DICT_4X4_1000, by id."""
    cards: Mapping[int, Quad] = field(default_factory=dict)
    """Markers that lie any way round."""

    @property
    def outlines(self) -> dict[int, Quad]:
        return {**{marker: corners(box) for marker, box in self.markers.items()}, **self.cards}


@dataclass(frozen=True)
class Patch:
    """A spot of flat colour, and a spot of bare paper in the same light."""

    colour: Point
    paper: Point


@dataclass(frozen=True)
class Body:
    """The shape of a piece that is all one colour: a cylinder, or a pawn with a waist and a head."""

    radius_mm: float
    height_mm: float = 0
    waisted: bool = False


@dataclass(frozen=True, eq=False)
class Sample:
    """A round piece, filling a square picture of `SAMPLE_PX_PER_MM`."""

    name: str
    picture: Picture
    carrier: bool = False
    """It is pale, and other pieces lie on top of it."""
    pawn: bool = False
    """A standing pawn in the colour of its rim may take its place."""
    stand: bool = False
    """A toy figure may stand on it, and another piece may lie under it."""
    body: Body | None = None
    """It is plain, and is known by its colour and this shape. Only on a photographed board."""

    @property
    def radius_mm(self) -> float:
        return float(self.picture.shape[0]) / SAMPLE_PX_PER_MM / 2


@dataclass(frozen=True, eq=False)
class Appearance:
    game: str
    empty: Picture
    """The board with nothing on it, at `EMPTY_PX_PER_MM`."""
    sheets: tuple[Sheet, ...]
    places: Mapping[str, Box]
    samples: tuple[Sample, ...]
    patches: tuple[Patch, ...] = ()
    piles: Mapping[str, str] = field(default_factory=dict)
    """Places where pieces may be heaped, each with its piece."""
    photographed: bool = False
    """`empty` and the samples come from a camera. The art may have any colours, and is known only within the
    places' convex hull and on the cards."""

    @property
    def size_mm(self) -> tuple[int, int]:
        height, width = self.empty.shape[:2]
        return width // EMPTY_PX_PER_MM, height // EMPTY_PX_PER_MM


def middle(box: Box) -> Point:
    return box[0] + box[2] / 2, box[1] + box[3] / 2


def corners(box: Box) -> Quad:
    """Clockwise from the top left, as ArUco gives them."""
    left, top, width, height = box
    return (left, top), (left + width, top), (left + width, top + height), (left, top + height)
