"""Room for a frame that one process writes and another reads.

The memory has no name, so it is freed with the last process that holds it, however that ends.
"""

import mmap
import os
import weakref
from collections.abc import Sequence

import numpy as np

from hardware.camera import Frame

ROWS_AT_ONCE = 512  # the kernel takes at most 1024 pieces in a call


def write_frame(file: int, frame: Frame) -> tuple[int, ...]:
    """Copy it once, without the padding of its rows. Returns its shape."""
    for top in range(0, len(frame), ROWS_AT_ONCE):
        rows = frame[top : top + ROWS_AT_ONCE]
        if os.pwritev(file, [row.data for row in rows], top * frame[0].nbytes) < rows.nbytes:
            raise MemoryError
    return frame.shape


class SharedFrame:
    """The reader's side. `file` is for `write_frame`, which must always be given frames of one shape."""

    def __init__(self) -> None:
        self.file = os.memfd_create("boardside-frame")
        weakref.finalize(self, os.close, self.file)
        self._memory: mmap.mmap | None = None
        self._lent: weakref.ref[Frame] | None = None

    @property
    def in_use(self) -> bool:
        """Whether anybody still has the frame, or a view of it."""
        return self._lent is not None and self._lent() is not None

    def frame(self, shape: Sequence[int]) -> Frame:
        """What was written, without a copy."""
        if self._memory is None:
            self._memory = mmap.mmap(self.file, 0)
        pixels = np.frombuffer(self._memory, np.uint8)  # the base of every view that is made from here on
        self._lent = weakref.ref(pixels)
        return pixels.reshape(shape)
