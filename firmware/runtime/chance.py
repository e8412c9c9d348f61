"""The source of random rolls and cards."""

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
        """Queue values for the next draws of this name."""
        self._given[name].extend(values)

    def draw(self, chance: Chance) -> Value:
        """Take the next queued value, or else a random one."""
        given = self._given[chance.name]
        while given:
            value = given.popleft()
            # Only a first player is checked against the options: a given card may be one already drawn.
            if chance.name != FIRST_PLAYER or value in chance.options:
                return value
        return self._random.choice(chance.options)
