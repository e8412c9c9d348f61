"""Where a throw takes a piece that has the board to itself."""

from collections.abc import Iterator
from typing import NamedTuple

from boardside.engine.games.race.board import ANY, EXACT, Rules
from boardside.engine.games.race.dice import total_of
from boardside.engine.games.race.track import Track
from boardside.engine.match import Value

UP, DOWN, REPEAT, OPENING, RESTART = "up", "down", "repeat", "opening", "restart"
"""Why a piece goes on from where it has landed."""


class Stop(NamedTuple):
    """A place on which a piece comes down, and what took it there. For the roll itself that is empty."""

    step: int
    cause: str = ""


class Endless(Exception):
    """Jumps and repeats lead round in a circle, through the place that is given."""


class Walks:
    """The walks of one board under one set of rules. Each is worked out once."""

    def __init__(self, track: Track, rules: Rules) -> None:
        self.track, self.rules = track, rules
        self._known: dict[tuple[str, int, Value], tuple[Stop, ...]] = {}

    def walk(self, player: str, start: int, throw: Value) -> tuple[Stop, ...]:
        """The stops of a piece that has come `start` steps. With none it cannot move. Raises `Endless`."""
        key = player, start, throw
        if key not in self._known:
            self._known[key] = tuple(self._list_stops(player, start, throw))
        return self._known[key]

    def _list_stops(self, player: str, start: int, throw: Value) -> Iterator[Stop]:
        rules, total, last = self.rules, total_of(throw), self.track.last_step(player)
        route, steps = self.track.routes[player], self.track.steps[player]
        if start == 0 and rules.enter:
            landing = (1, 1) if total in rules.enter else None
        else:
            landing = None if start == last else self._count_on(start, total, last)
        if landing is None:
            return
        step, way = landing
        yield Stop(step)
        if start == 0 and throw in rules.openings:
            yield Stop(step := steps[rules.openings[throw]], OPENING)

        visited = set()
        while (step, way) not in visited:
            visited.add((step, way))
            place = route[step] or ""
            if place in rules.jumps:
                end = steps.get(rules.jumps[place], 0)
                yield Stop(end, UP if end > step else DOWN if end else RESTART)
                step, way = end, 1
            elif place in rules.repeats and (landing := self._count_on(step, way * total, last)):
                step, way = landing
                yield Stop(step, REPEAT)
            else:
                return
        raise Endless(route[step])

    def _count_on(self, start: int, count: int, last: int) -> tuple[int, int] | None:
        """Where counting ends, and whether forwards (1) or back (-1). `None` if the finish forbids it."""
        end = start + count
        if end <= last:
            return max(end, 1), 1 if count > 0 else -1
        if self.rules.finish == EXACT:
            return None
        return (last, 1) if self.rules.finish == ANY else (max(2 * last - end, 1), -1)

    def find_dead_end(self, player: str) -> int | None:
        """The furthest step that a piece can reach and never get home from, if any. Raises `Endless`."""
        onward, waiting = dict[int, set[int]](), [0]
        while waiting:
            if (step := waiting.pop()) not in onward:
                walks = (self.walk(player, step, throw) for throw in set(self.rules.throws))
                onward[step] = {stops[-1].step for stops in walks if stops}
                waiting += onward[step]
        gets_home = {step for step in onward if self.track.is_home(player, step)}
        while more := {step for step in onward.keys() - gets_home if onward[step] & gets_home}:
            gets_home |= more
        return max(onward.keys() - gets_home, default=None)
