"""How many turns a team still needs: a weighted sum of features that any board has."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import mul

from engine.game import FACES
from engine.games.migration.parties import Places
from engine.games.migration.pieces import LARGEST_CREW, cabana
from engine.games.migration.routes import reach
from engine.games.migration.rules import Rules
from engine.games.migration.sightings import Lookout
from engine.games.migration.voyages import dangers, voyages

FEATURES = (
    *("playing", "last-one", "last-two", "winning-rolls", "last-winning-rolls", "near-the-end", "few-steps"),
    *("swimmers", "any-swimmer", "swimmer-pairs", "rows", "columns", "late-columns", "on-islands"),
    *(
        "danger",
        "setback",
        "crowded-danger",
        "crowded-setback",
        "danger-pairs",
        "danger-ahead",
        "island-danger",
    ),
    *("voyages", "any-south", "southerners", "trips", "ports", "afloat", "afloat-with-ashore"),
    *("crew-danger", "both-seas", "afloat-with-swimmers", "south-danger", "torn", "at-the-line"),
)


class Outlook:
    """One team's features, at the start of its turn."""

    def __init__(self, rules: Rules, team: str) -> None:
        self._rules, self._team, self._board, self._home = rules, team, rules.board, cabana(team)
        self._dangers, self._voyages = dangers(rules), voyages(rules, team)
        self._swimmers = self._chart_the_north()

    def _chart_the_north(self) -> Mapping[str, tuple[float, ...]]:
        board, steps = self._board, self._board.steps_home[self._team]
        lookout = Lookout(self._rules, self._team, {}, set())
        chart: dict[str, tuple[float, ...]] = {}
        ahead = {self._home: 0.0}  # the least danger summed along a shortest way home
        for place in sorted(board.north, key=steps.__getitem__):
            danger, rows = self._dangers[place, 1], board.rows - board.row(place)
            onward = [
                ahead[to] for to in reach(self._rules, self._team, place)[1] if steps[to] < steps[place]
            ]
            ahead[place] = danger + min(onward, default=0.0)
            columns, setback = steps[place] - rows, steps[lookout.refuge(place, ())] - steps[place]
            island = place in board.islands
            chart[place] = (
                rows,
                columns,
                columns / rows,
                island,
                danger,
                danger * setback,
                ahead[place] - danger,
            )
        return chart

    def features(self, places: Places) -> tuple[float, ...]:
        """In the order of `FEATURES`."""
        left = len(places) - places.count(self._home)
        if not left:
            return (0.0,) * len(FEATURES)
        chart, board = self._swimmers, self._board
        north = [chart[place] for place in places if place in chart]
        sums = map(sum, zip(*north, strict=True)) if north else (0.0,) * 7
        rows, columns, late, islands, danger, setback, ahead = sums
        swimmers, south = len(north), left - len(north)
        turns, trips, ports, afloat, crew_danger, at_the_line = 0.0, 0, 0, 0, 0.0, False
        for place in dict.fromkeys(places) if south else ():
            if place not in chart and place != self._home:
                size = places.count(place)
                turns += self._voyages[place, size]
                trips += -(-size // LARGEST_CREW)
                if board.is_afloat(place):
                    afloat, crew_danger = 1, self._dangers[place, size]
                    at_the_line = board.row(place) == board.equator - 1
                else:
                    ports += 1
        steps = rows + columns
        near = not south and steps <= max(FACES)
        wins = self._winning_rolls(places) if near else 0
        return (
            *(1, left == 1, left == 2, wins, wins * (left == 1), near, 0 if south else 1 / (1 + steps)),
            *(swimmers, swimmers > 0, swimmers * (swimmers - 1), rows, columns, late, islands),
            *(
                danger,
                setback,
                danger * swimmers,
                setback * swimmers,
                danger * danger,
                ahead,
                danger * islands,
            ),
            *(turns, south > 0, south, trips, ports, afloat, afloat * ports),
            *(
                crew_danger,
                south * swimmers > 0,
                afloat * swimmers,
                danger * (south > 0),
                danger * afloat,
                at_the_line,
            ),
        )

    def _winning_rolls(self, places: Places) -> int:
        totals = {0}
        for place in places:
            if place != self._home:
                ends = reach(self._rules, self._team, place)
                totals = {total + n for total in totals for n in FACES if self._home in ends[n]}
        return len(totals.intersection(FACES))

    def turns_left(self, places: Places, weights: Sequence[float]) -> float:
        return float(sum(map(mul, weights, self.features(places))))


@lru_cache(maxsize=8)
def outlook(rules: Rules, team: str) -> Outlook:
    return Outlook(rules, team)
