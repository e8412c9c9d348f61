"""Keeping the process small, on a Pi with 512 MB."""

import ctypes
import platform

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
"""From glibc's malloc.h."""
LARGE_BYTES = 2_000_000


def limit_heap() -> None:
    """Call this before any thread starts. glibc would give each thread a heap of its own, and leave the room
    of freed pictures in it. With this, all share one heap, and large blocks go back to the system."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
