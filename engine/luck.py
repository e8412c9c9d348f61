"""Tie-breaks and slips that follow from a given number, the same on every machine."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


def fraction(*keys: object) -> float:
    """A number from 0 up to 1. The keys are numbers, strings and tuples of them."""
    return int.from_bytes(blake2b(repr(keys).encode(), digest_size=6).digest()) / 2**48


def pick(options: Sequence[T], *keys: object) -> T:
    """One of the options, as a computer player breaks a tie. The same keys always pick the same one.

    Args:
        options: In a fixed order: sort a set first.
        keys: The `luck` that `Game.choose` was given, and any more numbers or strings.
    """
    return options[int(fraction(*keys) * len(options))]


def shuffled(items: Iterable[T], *keys: object) -> list[T]:
    """The items in an order that follows from the keys, as for dealing hidden pieces.

    Args:
        items: In a fixed order: sort a set first.
        keys: The `luck` that `Game.deal` was given, and any more numbers or strings.
    """
    return [item for _, item in sorted(enumerate(items), key=lambda each: fraction(each[0], *keys))]
