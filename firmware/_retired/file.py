"""A taught board's file, by functions."""

from firmware.teach.taught import Taught


def written(taught: Taught) -> bytes:
    return taught.to_bytes()


def parsed(data: bytes) -> Taught:
    return Taught.from_bytes(data)
