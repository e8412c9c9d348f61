"""Shared memory for a frame that one process writes and another reads.

The memory has no name, so it is freed with the last process that holds it, however that ends.
"""

import mmap
import os
import weakref
from collections.abc import Sequence

import numpy as np

from boardside.hardware.camera import Frame


class FrameWriter:
    """The writer's side. It keeps the last memory mapped, since mapping costs more than the copy."""

    def __init__(self) -> None:
        self._mapped: tuple[int, Frame] | None = None

    def write(self, file: int, frame: Frame) -> tuple[int, ...]:
        """Copy a frame into the shared file, without the padding of its rows. Returns its shape."""
        inode = os.fstat(file).st_ino
        if self._mapped is None or self._mapped[0] != inode:
            self._mapped = None  # so that two are never held at once
            os.posix_fallocate(file, 0, frame.nbytes)  # a shortage is then an error, and not SIGBUS
            self._mapped = inode, np.frombuffer(mmap.mmap(file, 0), np.uint8).reshape(frame.shape)
        np.copyto(self._mapped[1], frame)
        return frame.shape


class SharedFrame:
    """The reader's side. `file` is for a `FrameWriter`, which must always be given frames of one shape."""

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
