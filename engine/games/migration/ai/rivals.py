"""What a move costs the others: a safe square that it fills is no refuge for them."""

from collections.abc import Mapping

from boardside.engine.games.migration.ai.forecast import Forecast, Known
from boardside.engine.games.migration.ai.outlook import Outlook, Weights
from boardside.engine.games.migration.moves import Ways
from boardside.engine.games.migration.parties import Places

CLOSE_TURNS = 0.5
"""No move is taken for the others' sake that costs the team itself more than this."""
MOST_COMPARED = 4


def compare_with_rivals(
    ways: Ways, known: Known, turns: Mapping[Places, float], weights: Weights
) -> dict[Places, float]:
    """Score the best moves by the team's turns less the mean of its rivals' turns. Lower is better."""
    board, ranked = ways.rules.board, sorted(turns, key=lambda places: (turns[places], places))
    groups: dict[frozenset[str], list[Places]] = {}
    for places in ranked:
        if turns[places] < turns[ranked[0]] + CLOSE_TURNS:
            filled = frozenset(place for place in places if board.is_safe(place) and not board.is_home(place))
            groups.setdefault(filled, []).append(places)
    found: dict[Places, float] = {}
    for group in list(groups.values())[:MOST_COMPARED]:
        position, rivals = ways.board(group[0]), known.rivals if len(groups) > 1 else ()
        theirs = sum(
            _estimate_rival_turns(Ways(ways.rules, position, r, ways.roll), known, weights) / len(rivals)
            for r in rivals
        )
        found |= {places: round(turns[places] - theirs, 9) for places in group}
    return found


def _estimate_rival_turns(rival: Ways, known: Known, weights: Weights) -> float:
    forecast = Forecast(rival, known)
    outlook = Outlook(rival, forecast.later_danger)
    return sum(
        share * outlook.turns_left(after, weights) for after, share in forecast.futures(rival.before).items()
    )
