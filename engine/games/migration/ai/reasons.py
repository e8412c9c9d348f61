"""The plainest true thing that can be said for a move."""

from collections import Counter
from collections.abc import Mapping

from boardside.engine.games.migration.ai.forecast import Forecast
from boardside.engine.games.migration.moves import Ways
from boardside.engine.games.migration.parties import Places
from boardside.engine.games.migration.pieces import cabana
from boardside.engine.games.migration.voyages import dangers

REASONS = (
    *("pass", "wins", "stays", "cabana", "refuge", "crosses", "safe", "out-of-reach"),
    *("only", "furthest", "safer", "nearer", "prepares"),
)


def reason_for(
    ways: Ways, forecast: Forecast, made: Mapping[Places, Places], places: Places
) -> tuple[str, str, str]:
    """A key of `REASONS`, a place and a piece, for the move that leaves the team on `places`."""
    board, before, piece, home = ways.rules.board, ways.before, ways.piece, cabana(ways.team)
    if places.count(home) > before.count(home):
        return "cabana" if ways.steps(places) else "wins", home, piece
    if places == before:
        return "stays", "", piece
    if places != made[places]:
        sent = next(chore for chore in ways.move(made[places]).chores if chore.piece == piece)
        return "refuge", sent.target or "", sent.causes[0]
    came = Counter(places) - Counter(before)
    ends = sorted(came, key=lambda place: (board.steps_home[ways.team][place], place))
    if sum(map(board.is_north, places)) > sum(map(board.is_north, before)):
        return "crosses", ends[0], piece
    if safe := [end for end in ends if board.is_safe(end)]:
        return "safe", safe[0], piece
    clear = [end for end in ends if forecast.is_out_of_reach(end, came[end])]
    # It is news only where a card that has been drawn could have seen the party.
    if spared := [end for end in clear if dangers(ways.rules)[end, came[end]]]:
        return "out-of-reach", spared[0], piece
    if len(made) == 1:
        return "only", ends[0], piece
    fewest = min(map(ways.steps, made))
    if ways.steps(places) == fewest < ways.steps(before):
        return "furthest", ends[0], piece
    if clear:
        return "out-of-reach", clear[0], piece
    if forecast.is_safer(places, [each for each in made if ways.steps(each) == fewest]):
        return "safer", ends[0], piece
    return "nearer" if ways.steps(places) < ways.steps(before) else "prepares", ends[0], piece
