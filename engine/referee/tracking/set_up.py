"""What a picture of a messy table shows before a game, when nobody knows yet which pieces to look for."""

from collections import Counter
from collections.abc import Iterable

from boardside.engine.chores import apply_chores
from boardside.engine.game import Game
from boardside.engine.no_die import has_die
from boardside.engine.position import Placed, Position
from boardside.engine.reading import Hint, Reading
from boardside.engine.referee.tracking.belief import (
    Belief,
    find_contradiction,
    judged_pieces,
    make_reading,
    narrow_to_place,
)
from boardside.engine.referee.tracking.counts import CountDistribution, Counts, position_from_counts
from boardside.engine.referee.tracking.stacks import flatten_reading
from boardside.engine.referee.tracking.whereabouts import UNDER_HAND, covered_places
from boardside.engine.verdicts import Refusal


def believe_set_up(game: Game, raw: Reading, options: frozenset[str]) -> Belief:
    """Interpret a picture before a game, favouring a valid set-up wherever the picture is unclear."""
    flat = flatten_reading(game, raw)
    raw = flat.reading
    board = find_likeliest(game, raw, ())
    start = game.start(board, options)
    if isinstance(start, Refusal):  # on a line, the side that makes a set-up wins
        asked = [(chore.target, chore.piece) for chore in start.repair if chore.target]
        # A game that has several set-ups is not drawn towards the usual one.
        usual = game.full_set_up if has_die(game) else apply_chores(board, start.repair)
        board = find_likeliest(game, raw, (*usual, *asked))
        start = game.start(board, options)
    in_sight = raw.evidence.keys() - covered_places(raw)
    if place := find_contradiction(game, raw, board, in_sight) or _find_covered_place(
        game, raw, board, start
    ):
        return Belief(narrow_to_place(raw, place, board))
    short = {place for place, _ in game.full_set_up - board}
    return Belief(make_reading(game, raw, flat.restack(board), short.intersection(raw.heaps)))


def find_likeliest(game: Game, raw: Reading, favoured: Iterable[Placed]) -> Position:
    """The board that a picture most likely shows. A `favoured` piece wins wherever it is possible."""
    wanted = set(favoured)

    def counts(piece: str) -> Counts:
        distribution = CountDistribution.of(raw.evidence, {}, piece)
        # Away from its home and among clutter it is a part of that, unless it lies on its home's line.
        if (
            piece in game.piles.values()
            and not distribution.open_places(Counter()) - distribution.hiding & game.piles.keys()
        ):
            distribution = distribution.without(covered_places(raw) - game.piles.keys())
        return distribution.likeliest(None, lambda place, number: (number > 0) == ((place, piece) in wanted))

    return position_from_counts({piece: counts(piece) for piece in judged_pieces(game)})


def _find_covered_place(game: Game, raw: Reading, board: Position, start: object) -> str | None:
    """Where something covers a team that is smaller than another, or a place that lacks its piece."""
    sizes = {place: board.count(place, piece) for place, piece in game.piles.items()}
    for place in (place for place, _ in game.full_set_up - board if place in sizes):
        seen = raw.evidence[place].seen
        if seen < UNDER_HAND or (seen < 1 and 0 < sizes[place] < max(sizes.values())):
            return place
    lacking = (
        [c.target for c in start.repair if c.target and not c.source] if isinstance(start, Refusal) else []
    )
    covered = [place for place in lacking if raw.evidence[place].may_hide]
    return next(iter(covered or (raw.places if lacking and raw.hint is Hint.COVERED else ())), None)
