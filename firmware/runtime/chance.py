"""Rolls and cards."""

import random
from collections import defaultdict, deque
from collections.abc import Iterable

from boardside.engine.match import FIRST_PLAYER, Chance, Value


class ChanceSource:
    """The operating system's random source, or a seeded one. Values given in advance come first."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)
        self._given: dict[str, deque[Value]] = defaultdict(deque)

    def give(self, name: str, values: Iterable[Value]) -> None:
        self._given[name].extend(values)

    def draw(self, chance: Chance) -> Value:
        given = self._given[chance.name]
        while given:
            value = given.popleft()
            # A given card may have been drawn already, but who starts must be playing.
            if chance.name != FIRST_PLAYER or value in chance.options:
                return value
        return self._random.choice(chance.options)
