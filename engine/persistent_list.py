"""A frozen sequence that grows at its end without being copied."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar, overload

T = TypeVar("T")


class PersistentList(Sequence[T]):
    """An immutable linked list that reads and compares as a tuple does.

    Each list shares all but its last item with the one that it grew from, so work near the end costs the same
    however long a game has been.
    """

    __slots__ = ("_length", "_link")

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._link: Any = None
        """The last item and the link before it, or `None`."""
        self._length = 0
        for item in items:
            self._link, self._length = (item, self._link), self._length + 1

    @classmethod
    def of(cls, items: Sequence[T]) -> "PersistentList[T]":
        """The items as a `PersistentList`, without a copy if they are one already."""
        return items if isinstance(items, PersistentList) else cls(items)

    def with_item(self, item: T) -> "PersistentList[T]":
        """A new list with one more item at its end."""
        return self._from_link((item, self._link), self._length + 1)

    def first(self, count: int) -> "PersistentList[T]":
        """A new list of the first `count` items."""
        link, count = self._link, min(count, self._length)
        for _ in range(self._length - count):
            link = link[1]
        return self._from_link(link, count)

    @staticmethod
    def _from_link(link: object, length: int) -> "PersistentList[T]":
        linked: PersistentList[T] = PersistentList.__new__(PersistentList)
        linked._link, linked._length = link, length
        return linked

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[T]:
        link = self._link
        while link is not None:
            item, link = link
            yield item

    def __iter__(self) -> Iterator[T]:
        return reversed([*reversed(self)])

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        wanted = range(self._length)[index]
        earliest = wanted if isinstance(wanted, int) else min(wanted, default=self._length)
        end = [*islice(reversed(self), self._length - earliest)]
        return end[-1] if isinstance(wanted, int) else tuple(end[self._length - 1 - at] for at in wanted)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PersistentList | tuple) or len(other) != self._length:
            return False
        return getattr(other, "_link", ()) is self._link or tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __add__(self, other: Iterable[T]) -> tuple[T, ...]:
        return (*self, *other)

    def __radd__(self, other: Iterable[T]) -> tuple[T, ...]:
        return (*other, *self)

    def __reduce__(self) -> tuple[Any, ...]:
        return PersistentList, (tuple(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))
