"""The computer players, and the two plain ones that they are measured against."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from heapq import nsmallest

from boardside.engine.game import EASY, HARD, MEDIUM
from boardside.engine.games.migration.ai.forecast import Forecast, Known
from boardside.engine.games.migration.ai.outlook import PHASES, Outlook, Weights
from boardside.engine.games.migration.ai.reasons import reason_for
from boardside.engine.games.migration.ai.rivals import compare_with_rivals
from boardside.engine.games.migration.ai.weights import WEIGHTS
from boardside.engine.games.migration.moves import Ways
from boardside.engine.games.migration.parties import Places
from boardside.engine.luck import fraction, pick
from boardside.engine.verdicts import Advice, Move

SHORTLIST = 24
"""How many moves `hard` follows through the next round start."""
MOST_LISTED, BEST_ENDS = 30_000, 3
"""With more than `MOST_LISTED` swims, `hard` tries only `BEST_ENDS` squares for each swimmer and distance."""
MOST_WEIGHED, WEIGHED_OF_MANY = 8000, 1000
"""With more than `MOST_WEIGHED` swims, it weighs only the best `WEIGHED_OF_MANY`. Neither limit is reached on
the built-in board, unless swimmers may go back."""
MEDIUM_CARE = 0.25
"""The share of turns on which `medium` thinks of the next cards."""
EASY_CREWS = (1, 1, 1, 1, 1, 1, 1, 2)
"""The largest crew that `easy` takes, each as likely as the next."""
FITTED = {phase: [WEIGHTS.get(phase, {}).get(name, 0.0) for name in names] for phase, names in PHASES.items()}


def choose(ways: Ways, known: Known, level: str, luck: int) -> Advice:
    """The move of a computer player at this level, with its reason."""
    forecast = Forecast(ways, known)
    every, promising = _shortlist_moves(ways, forecast) if level == HARD else (ways.list_moves(), None)
    if not every:
        return Advice(Move(ways.position), ways.position, "pass", piece=ways.piece)
    made = weighed = ways.by_outcome(promising or every)
    if promising:  # a reason may speak of those that go furthest
        made = ways.by_outcome(_list_best(every, ways.steps)) | weighed
    if level == EASY:
        best = _list_easy_choices(ways, made, luck)
    elif level == MEDIUM:
        best = _list_best(made, ways.steps)
        if fraction(luck, ways.before, ways.roll) < MEDIUM_CARE:
            best = _list_best(best, forecast.sightings)
    else:
        turns = compare_with_rivals(
            ways, known, estimate_turns_after(ways, forecast, weighed, FITTED), FITTED
        )
        best = _list_best(turns, turns.__getitem__)
    places = pick(best, luck, ways.before)
    # A move that is sent straight back need not be made at all (M31).
    return _make_advice(
        ways, places if places == ways.before else made[places], *reason_for(ways, forecast, made, places)
    )


def yardstick(ways: Ways, greedy: bool, luck: int) -> Advice:
    """The baseline move: one that goes furthest if `greedy`, or else any.

    Moves that are sent back to one position count as several, as they do at the table.
    """
    if greedy and (outcomes := ways.outcomes()):
        options = _list_best(outcomes, lambda made: ways.steps(outcomes[made]))
    else:
        options = sorted(ways.list_moves())
    return _make_advice(ways, pick(options, luck) if options else ways.before)


def estimate_turns_after(
    ways: Ways, forecast: Forecast, outcomes: Iterable[Places], weights: Weights
) -> dict[Places, float]:
    """The turns that the team can expect to need after each of its most promising moves."""
    outlook = Outlook(ways, forecast.later_danger)

    @cache
    def turns_left(places: Places) -> float:
        return outlook.turns_left(places, weights)

    return {
        places: round(sum(share * turns_left(after) for after, share in forecast.futures(places).items()), 9)
        for places in nsmallest(SHORTLIST, sorted(outcomes), key=turns_left)
    }


def _shortlist_moves(ways: Ways, forecast: Forecast) -> tuple[set[Places], list[Places] | None]:
    """The legal moves, and a shortlist of the most promising if there are too many to weigh."""
    sailings = [places for places, _ in ways.sailings()]
    worth = cache(partial(_estimate_square, ways, Outlook(ways, forecast.later_danger)))
    steps = ways.rules.board.steps_home[ways.team]

    def best(ends: list[str]) -> list[str]:
        """The most promising of these squares, and one that goes furthest."""
        return nsmallest(BEST_ENDS, ends, key=worth) + nsmallest(1, ends, key=steps.__getitem__)

    swims = ways.swims(best if ways.most_swims() > MOST_LISTED else list)
    if len(swims) <= MOST_WEIGHED:
        return swims.union(sailings), None
    ranked = nsmallest(WEIGHED_OF_MANY, ((sum(map(worth, places)), places) for places in swims))
    return swims.union(sailings), sailings + [places for _, places in ranked]


def _estimate_square(ways: Ways, outlook: Outlook, place: str) -> float:
    """The turns that the team would need with one swimmer moved to `place`.

    A move's worth is nearly the sum of this over its squares.
    """
    rest = list(ways.before)
    rest[rest.index(ways.swimmers.starts[0])] = place
    (outcome,) = ways.outcomes([tuple(sorted(rest))]).values()
    return outlook.turns_left(outcome, FITTED)


def _list_easy_choices(ways: Ways, made: Mapping[Places, Places], luck: int) -> list[Places]:
    """The moves that `easy` picks from: as far as a small crew can go, and gaining ground if any does."""
    board, before = ways.rules.board, ways.before
    ports = [place for place in dict.fromkeys(before) if board.is_safe(place) and not board.is_north(place)]
    largest, steps_now = pick(EASY_CREWS, luck, before, ways.roll), ways.steps(before)

    def rank(places: Places) -> tuple[bool, bool, bool, int]:
        crew = max((before.count(port) - made[places].count(port) for port in ports), default=0)
        steps = ways.steps(places)
        return steps > 0, steps >= steps_now, crew > largest, steps

    return _list_best(made, rank)


def _list_best(options: Iterable[Places], key: Callable[[Places], float | tuple[int, ...]]) -> list[Places]:
    """All that tie for the best, in an order that is the same in every process."""
    options = list(options)
    ranks = list(map(key, options))
    best = min(ranks)
    return sorted(places for places, rank in zip(options, ranks, strict=True) if rank == best)


def _make_advice(ways: Ways, made: Places, reason: str = "", place: str = "", piece: str = "") -> Advice:
    move = ways.move(made)
    return Advice(Move(move.finished), ways.board(made), reason, place, piece, move.chores)
