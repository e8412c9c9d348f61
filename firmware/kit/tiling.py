"""Sharing any grid among sheets that fit A4 and Letter, with no cell across a seam.

Printed boards are read against this layout, so it never changes.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, count, pairwise, product

from boardside.vision.appearance import Box, Point

SHEET_MM = (190, 264)
LEAST_MM = (80, 132)
"""Of cells on a sheet, where the grid allows: its side margin holds two markers and the bunting."""
SIDE_MM, END_MM, LANE_MM = 30, 24, 24

Seams = tuple[int, ...]
"""The first column or line of each sheet, and then their number."""


@dataclass(frozen=True)
class Tiling:
    cell: Point
    lefts: tuple[float, ...]
    """Of each column."""
    tops: tuple[float, ...]
    """Of each line."""
    across: tuple[float, ...]
    """The sheets' edges, from 0 to the board's width."""
    down: tuple[float, ...]
    lanes: tuple[float, ...]
    """The top of each strip between two lines. They hold the markers of sheets that have no margin."""

    @property
    def size(self) -> Point:
        return self.across[-1], self.down[-1]

    @property
    def field(self) -> Box:
        return SIDE_MM, END_MM, self.size[0] - 2 * SIDE_MM, self.size[1] - 2 * END_MM

    @property
    def sheets(self) -> list[Box]:
        """From the top left, as one reads."""
        spans = product(pairwise(self.down), pairwise(self.across))
        return [(left, top, right - left, bottom - top) for (top, bottom), (left, right) in spans]

    def box(self, column: int, line: int, wide: int = 1) -> Box:
        return self.lefts[column], self.tops[line], wide * self.cell[0], self.cell[1]


def tiled(columns: int, lines: int, cell: Point, cost: Callable[[Seams, Seams], float]) -> Tiling:
    """On the fewest sheets. Among those ways, the one of least `cost`, and then the most even."""
    ways_across = _splits(columns, cell[0], LEAST_MM[0], SHEET_MM[0], SIDE_MM, 0)
    lane = LANE_MM if len(ways_across[0]) > 3 else 0
    ways = product(ways_across, _splits(lines, cell[1], LEAST_MM[1], SHEET_MM[1], END_MM, lane))
    across, down = min(ways, key=lambda way: (cost(*way), _unevenness(way[0]) + _unevenness(way[1]), way))

    tops, edges, lanes, y = list[float](), [0.0], list[float](), float(END_MM)
    for index, (first, last) in enumerate(pairwise(down)):
        inner, above = lane and 0 < index < len(down) - 2, 2 * index < len(down) - 1
        start = y + lane * (inner and above)
        tops += [start + n * cell[1] for n in range(last - first)]
        if inner:
            lanes.append(y if above else tops[-1] + cell[1])
        y += (last - first) * cell[1] + lane * bool(inner)
        edges.append(y + END_MM * (last == lines))
    lefts = tuple(SIDE_MM + column * cell[0] for column in range(columns))
    sides = (0, *(lefts[seam] for seam in across[1:-1]), columns * cell[0] + 2 * SIDE_MM)
    return Tiling(cell, lefts, tuple(tops), sides, tuple(edges), tuple(lanes))


def _splits(cells: int, pitch: float, least: float, room: float, margin: float, lane: float) -> list[Seams]:
    if cells * pitch + 2 * margin <= room:
        return [(0, cells)]
    outer, inner = int((room - margin) // pitch), int((room - lane) // pitch)
    sheets = next(n for n in count(2) if 2 * outer + (n - 2) * inner >= cells)
    fewest = min(cells // sheets, math.ceil(least / pitch))
    limits = (outer, *[inner] * (sheets - 2), outer)
    return [(0, *accumulate(parts)) for parts in _parts(cells, fewest, limits)]


def _parts(cells: int, fewest: int, limits: Sequence[int]) -> Iterator[tuple[int, ...]]:
    return (parts for parts in product(*(range(fewest, most + 1) for most in limits)) if sum(parts) == cells)


def _unevenness(seams: Seams) -> int:
    return sum((last - first) ** 2 for first, last in pairwise(seams))


def meets(box: Box, other: Box) -> bool:
    return all(box[n] < other[n] + other[n + 2] and other[n] < box[n] + box[n + 2] for n in (0, 1))
