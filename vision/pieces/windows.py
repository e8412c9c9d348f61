"""A part of a flat picture, for looking closely at only some of the board."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from boardside.vision.arrays import Array, Index
from boardside.vision.pieces.things import STRIDE_MM, in_cells


@dataclass(frozen=True)
class Window:
    """A part of a picture to run the detector on."""

    whole: Index
    core: Index
    """The part whose answer is used. The rest is context."""

    @classmethod
    def around(cls, core: Index, height: int, width: int, shape: tuple[int, ...]) -> "Window":
        """A window with the core in its middle, or as near as a picture of this shape allows."""
        top, left = (
            min(max((span.start + span.stop - side) // 4 * 2, 0), limit - side)  # on a whole cell
            for span, side, limit in zip(core, (height, width), shape, strict=True)
        )
        return cls((slice(top, top + height), slice(left, left + width)), core)

    @classmethod
    def of_all(cls, shape: tuple[int, ...]) -> "Window":
        index = slice(0, shape[0]), slice(0, shape[1])
        return cls(index, index)

    @property
    def height(self) -> int:
        return int(self.whole[0].stop - self.whole[0].start)

    @property
    def width(self) -> int:
        return int(self.whole[1].stop - self.whole[1].start)

    @property
    def core_within(self) -> Index:
        """The core, as a part of the window."""
        rows, columns = (
            slice(core.start - whole.start, core.stop - whole.start)
            for core, whole in zip(self.core, self.whole, strict=True)
        )
        return rows, columns


def paste_cores(maps: Array, stacked: Array, windows: Sequence[Window]) -> None:
    """Copy the cells of each window's core into a board's maps, from maps of the windows side by side."""
    left = 0
    for each in windows:
        maps[:, *in_cells(each.core)] = stacked[..., left:][:, *in_cells(each.core_within)]
        left += each.width // STRIDE_MM


def _overlap(first: Index, second: Index) -> bool:
    (rows, columns), (other_rows, other_columns) = first, second
    share_rows = rows.start < other_rows.stop and other_rows.start < rows.stop
    return bool(share_rows and columns.start < other_columns.stop and other_columns.start < columns.stop)


def _enclose(parts: Sequence[Index]) -> Index:
    """The smallest part that holds all of these."""
    rows, columns = (
        slice(min(span.start for span in spans), max(span.stop for span in spans))
        for spans in zip(*parts, strict=True)
    )
    return rows, columns


def join_touching(parts: Iterable[Index]) -> list[Index]:
    """Enclose the parts that overlap in one, until none do."""
    joined: list[Index] = []
    for part in parts:
        whole = part
        while touching := [each for each in joined if _overlap(each, whole)]:
            joined = [each for each in joined if each not in touching]
            whole = _enclose([whole, *touching])
        joined.append(whole)
    return joined


def is_within(points: Array, index: Index) -> Array:
    """For each point, whether it lies in the indexed box."""
    (rows, columns), (x, y) = index, points.T
    return np.asarray((columns.start <= x) & (x < columns.stop) & (rows.start <= y) & (y < rows.stop))
