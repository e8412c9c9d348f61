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
"""The least that a sheet's cells should span, so that its side margin holds two markers and the bunting."""
SIDE_MM, END_MM, LANE_MM = 30, 24, 24

Seams = tuple[int, ...]
"""The first column or line of each sheet, and then their number."""


@dataclass(frozen=True)
class Tiling:
    """Where a grid's cells and the sheets that carry them lie on the assembled board, in millimetres."""

    cell: Point
    lefts: tuple[float, ...]
    """The left edge of each column."""
    tops: tuple[float, ...]
    """The top edge of each line."""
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
        """The part of the board inside its margins."""
        return SIDE_MM, END_MM, self.size[0] - 2 * SIDE_MM, self.size[1] - 2 * END_MM

    @property
    def sheets(self) -> list[Box]:
        """The box of each sheet, in reading order from the top left."""
        spans = product(pairwise(self.down), pairwise(self.across))
        return [(left, top, right - left, bottom - top) for (top, bottom), (left, right) in spans]

    def box(self, column: int, line: int, wide: int = 1) -> Box:
        """The box of a cell, or of `wide` cells side by side."""
        return self.lefts[column], self.tops[line], wide * self.cell[0], self.cell[1]


def tile_grid(columns: int, lines: int, cell: Point, cost: Callable[[Seams, Seams], float]) -> Tiling:
    """Share a grid among the fewest sheets.

    Of the ways to do so, take the least `cost`, then the most even.
    """
    ways_across = _list_splits(columns, cell[0], LEAST_MM[0], SHEET_MM[0], SIDE_MM, 0)
    lane = LANE_MM if len(ways_across[0]) > 3 else 0
    ways = product(ways_across, _list_splits(lines, cell[1], LEAST_MM[1], SHEET_MM[1], END_MM, lane))
    across, down = min(ways, key=lambda way: (cost(*way), _unevenness(way[0]) + _unevenness(way[1]), way))

    tops, edges, lanes, y = list[float](), [0.0], list[float](), float(END_MM)
    for index, (first, last) in enumerate(pairwise(down)):
        has_lane = lane > 0 and 0 < index < len(down) - 2
        is_lane_above = 2 * index < len(down) - 1
        start = y + (lane if has_lane and is_lane_above else 0)
        tops += [start + n * cell[1] for n in range(last - first)]
        if has_lane:
            lanes.append(y if is_lane_above else tops[-1] + cell[1])
        y += (last - first) * cell[1] + (lane if has_lane else 0)
        edges.append(y + (END_MM if last == lines else 0))
    lefts = tuple(SIDE_MM + column * cell[0] for column in range(columns))
    sides = (0, *(lefts[seam] for seam in across[1:-1]), columns * cell[0] + 2 * SIDE_MM)
    return Tiling(cell, lefts, tuple(tops), sides, tuple(edges), tuple(lanes))


def _list_splits(
    cells: int, pitch: float, least: float, room: float, margin: float, lane: float
) -> list[Seams]:
    """Every way to share `cells` along one axis among the fewest sheets that hold them."""
    if cells * pitch + 2 * margin <= room:
        return [(0, cells)]
    outer, inner = int((room - margin) // pitch), int((room - lane) // pitch)
    sheets = next(n for n in count(2) if 2 * outer + (n - 2) * inner >= cells)
    fewest = min(cells // sheets, math.ceil(least / pitch))
    limits = (outer, *[inner] * (sheets - 2), outer)
    return [(0, *accumulate(parts)) for parts in _partitions(cells, fewest, limits)]


def _partitions(cells: int, fewest: int, limits: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Every way to write `cells` as a sum with one part for each limit, from `fewest` up to that limit."""
    return (parts for parts in product(*(range(fewest, most + 1) for most in limits)) if sum(parts) == cells)


def _unevenness(seams: Seams) -> int:
    return sum((last - first) ** 2 for first, last in pairwise(seams))


def overlaps(box: Box, other: Box) -> bool:
    """Whether two boxes share any area."""
    return all(box[n] < other[n] + other[n + 2] and other[n] < box[n] + box[n + 2] for n in (0, 1))
