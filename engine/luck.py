"""Tie-breaks and slips that follow from a given number, the same on every machine."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


def fraction(*keys: object) -> float:
    """From 0 up to 1. The keys are numbers, strings and tuples of them."""
    return int.from_bytes(blake2b(repr(keys).encode(), digest_size=6).digest()) / 2**48


def pick(options: Sequence[T], *keys: object) -> T:
    return options[int(fraction(*keys) * len(options))]


def shuffled(items: Iterable[T], *keys: object) -> list[T]:
    return [item for _, item in sorted(enumerate(items), key=lambda each: fraction(each[0], *keys))]
