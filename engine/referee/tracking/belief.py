"""Working out the board from a picture of a messy table, with the help of the rules.

Every piece is looked for where it was, or where it may go. What else lies about matters only where it could
hide a piece that is wanted and has not been found.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from boardside.engine.game import Game
from boardside.engine.match import Match
from boardside.engine.no_die import awaits_move
from boardside.engine.position import Position
from boardside.engine.reading import Hint, Reading, Status
from boardside.engine.referee.tracking.counts import STILL_POSSIBLE, counts_of, position_from_counts
from boardside.engine.referee.tracking.whereabouts import (
    Anchor,
    PieceSearch,
    belongs_to_mover,
    covered_places,
    newly_covered_places,
    places_under_hand,
    sort_by_suspicion,
)
from boardside.engine.verdicts import Refusal, Unchanged

MOST_FITTING = 3
"""With more boards than this to choose from, the referee does not guess."""


@dataclass(frozen=True)
class Belief:
    """The referee's interpretation of one picture."""

    reading: Reading
    """A countable reading, or else one about the place that keeps the board from being judged."""
    guessed: bool = False
    """Another legal board fits nearly as well."""
    hidden: Reading | None = None
    """A reading about a covered place, where the awaited move or chore may have been done unseen."""
    unseen: Position = field(default_factory=Position)
    """Those of the reading's pieces that do not show."""


def judged_pieces(game: Game) -> list[str]:
    """The kinds of piece that the referee looks for: all but the implied ones."""
    return [piece for piece in game.pieces if piece not in game.implied]


def narrow_to_place(raw: Reading, place: str, pieces: Position) -> Reading:
    """A declined reading that blames just one place, with a hint that fits that place's evidence."""
    evidence = raw.evidence[place]
    if raw.hint is not None and not raw.partial:
        return replace(raw, places=(place,))
    if evidence.seen < 1:
        return Reading(Status.BLOCKED, raw.game, pieces, Hint.STRANGER, (place,), evidence=raw.evidence)
    hint = Hint.OVERLAP if evidence.may_hide and pieces.at(place) else Hint.DOUBTFUL
    return Reading(Status.UNSURE, raw.game, pieces, hint, (place,), evidence=raw.evidence)


def make_reading(game: Game, raw: Reading, board: Position, heaps: Iterable[str]) -> Reading:
    """A countable reading of `board`, in place of the camera's. Pieces may overlap on `heaps`."""
    pieces = board + raw.pieces.without(*judged_pieces(game))
    if heaps := tuple(sorted(heaps)):
        return Reading(Status.UNSURE, raw.game, pieces, Hint.HEAP, heaps, heaps=heaps, evidence=raw.evidence)
    return Reading(Status.OK, raw.game, pieces, evidence=raw.evidence)


def find_contradiction(game: Game, raw: Reading, board: Position, places: Iterable[str]) -> str | None:
    """The first of `places` whose evidence does not allow all that `board` has there.

    Each kind of piece is looked for by itself, so one unclear piece may have been counted as two kinds.
    """
    for place in sorted(places):
        evidence, believed = raw.evidence[place], Counter(board.at(place))
        shown = [
            Counter(piece for piece in pieces if piece not in game.implied)
            for pieces, chance in evidence.contents
            if chance >= STILL_POSSIBLE * evidence.contents[0][1]
        ]
        # The kinds that may show there must be able to show together, unless something could hide one.
        needed = set() if evidence.may_hide else believed.keys() & set().union(*shown)
        if shown and not any(each <= believed and needed <= each.keys() for each in shown):
            return place
    return None


def believe(
    game: Game,
    match: Match,
    raw: Reading,
    before: Position,
    anchor: Anchor | None,
    advised: Position | None = None,
) -> Belief:
    """Interpret a picture in a game with a die.

    Args:
        before: The board before the chores that are due.
        anchor: The last picture in which the board was right.
        advised: On a computer's turn, the board after its move.
    """
    found = {
        piece: PieceSearch(game, match, raw, anchor, advised, piece, counts_of(before, piece)).whereabouts()
        for piece in judged_pieces(game)
    }
    board = position_from_counts({piece: each.counts for piece, each in found.items()})
    arrivals, departures = ({place for place, _ in each} for each in (board - before, before - board))
    under_hand = places_under_hand(raw)
    rivals = sum(each.rivals for each in found.values())
    suspects = [each.suspect for each in found.values() if each.suspect]
    covers = suspects or under_hand or newly_covered_places(raw, anchor) - game.piles.keys()
    contradiction = find_contradiction(game, raw, board, arrivals | departures)
    kept = position_from_counts({piece: each.kept for piece, each in found.items()})
    # Each entry lists places that keep the board from being judged. The first that has any is reported.
    troubles = (
        [contradiction] if contradiction else [],
        arrivals & under_hand,
        arrivals | departures if rivals >= MOST_FITTING else [],
        covers if covers and lacks_a_piece(match, board) else [],
        _find_covered_movers(match, raw, anchor, board, kept, suspects),
    )
    if places := next(filter(None, troubles), None):
        return Belief(narrow_to_place(raw, sort_by_suspicion(places, raw, anchor)[0], board))
    # What is out of sight in a pile is left for `View.board` to count, as it does for any reading.
    grown = {place for place, _ in board - match.position}
    stacked = Position.of(item for item in kept if item[0] in game.piles and item[0] not in grown)
    heaps = {*raw.heaps, *(place for place, _ in stacked if raw.evidence[place].may_hide)}
    hidden = narrow_to_place(raw, suspects[0], board) if suspects else None
    unseen = kept - stacked + position_from_counts({piece: each.heaped for piece, each in found.items()})
    return Belief(make_reading(game, raw, board - stacked, heaps), rivals > 0, hidden, unseen)


def _find_covered_movers(
    match: Match, raw: Reading, anchor: Anchor | None, board: Position, kept: Position, suspects: list[str]
) -> list[str]:
    """Where a piece of the player on turn has gone under a hand or a toy, while no whole move shows.

    A place to which it could have moved comes before the one where it was.
    """
    showed = anchor.shown if anchor else Position()
    covered = [
        place
        for place, piece in showed - (board - kept)
        if belongs_to_mover(piece, match) and kept.count(place, piece) and place in covered_places(raw)
    ]
    if not covered:
        return []
    verdict = match.judge(match.completed(board))
    is_short = isinstance(verdict, Refusal) and verdict.reason == "steps-left"
    return (suspects or covered) if is_short or isinstance(verdict, Unchanged) else []


def lacks_a_piece(match: Match, board: Position) -> bool:
    """Whether the rules would refuse this board as a move because a piece is missing."""
    verdict = match.judge(match.completed(board)) if awaits_move(match) else None
    return isinstance(verdict, Refusal) and verdict.reason == "missing"
