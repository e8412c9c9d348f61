"""Keeping the process small, on a Pi with 512 MB."""

import ctypes
import platform
from functools import cache

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
"""From glibc's malloc.h."""
LARGE_BYTES = 2_000_000


@cache
def _load_glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def limit_heap() -> None:
    """Make all threads share one heap, and large blocks go back to the system when freed.

    Call this before any thread starts. glibc would otherwise give each thread a heap of its own, and keep the
    memory of freed pictures in it.
    """
    if libc := _load_glibc():
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)


def trim_heap() -> None:
    """Return the heap's free memory to the system."""
    if libc := _load_glibc():
        libc.malloc_trim(0)
