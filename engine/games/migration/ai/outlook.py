"""How many turns a team still needs: a weighted sum of features that any board has."""

from collections.abc import Mapping, Sequence
from operator import mul

from boardside.engine.games.migration.moves import Ways
from boardside.engine.games.migration.parties import Places
from boardside.engine.games.migration.pieces import LARGEST_CREW, cabana
from boardside.engine.games.migration.routes import reach
from boardside.engine.games.migration.sightings import Lookout
from boardside.engine.games.migration.voyages import Group, dangers, swims, voyages
from boardside.engine.match import FACES

SOUTH = (
    "voyages",
    "southerners",
    "trips",
    "ports",
    "afloat",
    "afloat-and-ashore",
    "crew-danger",
    "odd-cards",
)
NORTH = (
    *("swimmers", "pairs", "rows", "columns", "late-columns", "on-islands", "alone", "danger-ahead"),
    *("danger", "setback", "exile", "danger-squared", "islands-taken", "hardest", "easiest"),
)
FINISH = ("winning-rolls", "near", "few-steps")
PHASES = {
    "south": ("base", *SOUTH),
    "both": ("base", *SOUTH, *NORTH, "torn"),
    "north": ("base", *NORTH, *FINISH),
    "last-two": ("base", *NORTH, *FINISH),
    "last-one": ("base", *NORTH, *FINISH),
    "home": (),
}
"""Each phase of a journey has its own features, and its own weights for them."""

Weights = Mapping[str, Sequence[float]]


class Outlook:
    """One team's features at the start of a turn, among the other teams as they stand."""

    def __init__(self, ways: Ways, danger: Mapping[Group, float]) -> None:
        self._ways, self._board, self._home = ways, ways.rules.board, cabana(ways.team)
        self._swims, self._voyages = swims(ways.rules, ways.team), voyages(ways.rules, ways.team)
        self._danger, self._steps = danger, self._board.steps_home[ways.team]
        self._lookout = Lookout(ways.rules, ways.team, {}, ways.taken)
        self._usual = dangers(ways.rules)
        self._islands_taken = len(self._board.islands & ways.taken)

    def turns_left(self, places: Places, weights: Weights) -> float:
        """An estimate of the turns that the team needs to get home from these places."""
        phase, features = self.features(places)
        return float(sum(map(mul, weights[phase], features)))

    def features(self, places: Places) -> tuple[str, tuple[float, ...]]:
        """A key of `PHASES`, and the values of its features."""
        north = [place for place in places if place in self._swims]
        south = [place for place in places if place not in self._swims and place != self._home]
        if not north:
            return ("south", (1, *self._south(south))) if south else ("home", ())
        swimming = self._north(north, places)
        if south:
            sailing = self._south(south)
            return "both", (
                1,
                *sailing,
                *swimming,
                sailing[SOUTH.index("afloat")] * swimming[NORTH.index("danger")],
            )
        phase = {1: "last-one", 2: "last-two"}.get(len(north), "north")
        return phase, (1, *swimming, *self._finish(north))

    def _south(self, places: list[str]) -> tuple[float, ...]:
        """The values of the `SOUTH` features."""
        turns, trips, ports, afloat, danger, odd = 0.0, 0, 0, 0, 0.0, 0.0
        for place in dict.fromkeys(places):
            size = places.count(place)
            turns += self._voyages[place, size]
            trips += -(-size // LARGEST_CREW)
            if self._board.is_afloat(place):
                afloat, danger = 1, self._danger[place, size]
                odd = danger - self._usual[place, size]
            else:
                ports += 1
        return turns, len(places), trips, ports, afloat, afloat * ports, danger, odd

    def _north(self, swimmers: list[str], places: Places) -> tuple[float, ...]:
        """The values of the `NORTH` features."""
        charted, count = [self._swims[place] for place in swimmers], len(swimmers)
        danger = setback = exile = 0.0
        for place in swimmers:
            if chance := self._danger[place, 1]:
                refuge = self._lookout.refuge(place, places)
                danger += chance
                setback += chance * (self._steps[refuge] - self._steps[place])
                exile += chance * (refuge not in self._swims)
        alone = [swim.alone for swim in charted]
        return (
            *(count, count * (count - 1), *map(sum, zip(*charted, strict=True))),
            *(danger, setback, exile, danger * danger, count * self._islands_taken, max(alone), min(alone)),
        )

    def _finish(self, swimmers: list[str]) -> tuple[float, ...]:
        """The values of the `FINISH` features."""
        steps = sum(self._steps[place] for place in swimmers)
        totals = {0} if steps <= max(FACES) else set()
        for place in swimmers if totals else ():
            ends = reach(self._ways.rules, self._ways.team, place)
            totals = {total + n for total in totals for n in FACES if self._home in ends[n]}
        return len(totals.intersection(FACES)), steps <= max(FACES), 1 / (1 + steps)
