"""What a picture of a messy table shows, to somebody who knows the game.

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
from boardside.engine.referee.tracking.counts import STILL_POSSIBLE, counts_of, placed
from boardside.engine.referee.tracking.whereabouts import (
    UNDER_HAND,
    Anchor,
    Search,
    by_suspicion,
    cluttered,
    is_movers,
    newly_covered,
)
from boardside.engine.verdicts import Refusal, Unchanged

MOST_FITTING = 3
"""With more boards than this to choose from, the referee does not guess."""


@dataclass(frozen=True)
class Belief:
    reading: Reading
    """Countable, or else about the one place that keeps the board from being judged."""
    guessed: bool = False
    """Another legal board fits nearly as well."""
    hidden: Reading | None = None
    """What is awaited does not show, but may have been done out of sight, here."""
    unseen: Position = field(default_factory=Position)
    """Those of the reading's pieces that do not show."""


def judged_pieces(game: Game) -> list[str]:
    return [piece for piece in game.pieces if piece not in game.implied]


def about(raw: Reading, place: str, pieces: Position) -> Reading:
    """The reader's complaint, narrowed to one place."""
    said = raw.evidence[place]
    if raw.hint is not None and not raw.partial:
        return replace(raw, places=(place,))
    if said.seen < 1:
        return Reading(Status.BLOCKED, raw.game, pieces, Hint.STRANGER, (place,), evidence=raw.evidence)
    hint = Hint.OVERLAP if said.may_hide and pieces.at(place) else Hint.DOUBTFUL
    return Reading(Status.UNSURE, raw.game, pieces, hint, (place,), evidence=raw.evidence)


def cleared(game: Game, raw: Reading, board: Position, heaps: Iterable[str]) -> Reading:
    pieces = board + raw.pieces.without(*judged_pieces(game))
    if heaps := tuple(sorted(heaps)):
        return Reading(Status.UNSURE, raw.game, pieces, Hint.HEAP, heaps, heaps=heaps, evidence=raw.evidence)
    return Reading(Status.OK, raw.game, pieces, evidence=raw.evidence)


def contradicted(game: Game, raw: Reading, board: Position, places: Iterable[str]) -> str | None:
    """A place whose pieces, though each is possible, are not possible together: one may be of either kind."""
    for place in sorted(places):
        said, believed = raw.evidence[place], Counter(board.at(place))
        shown = (
            Counter(piece for piece in pieces if piece not in game.implied)
            for pieces, chance in said.contents
            if chance >= STILL_POSSIBLE * said.contents[0][1]
        )
        if said.contents and not any(each <= believed for each in shown):
            return place
    return None


def believe(
    game: Game,
    match: Match,
    raw: Reading,
    was: Position,
    anchor: Anchor | None,
    advised: Position | None = None,
) -> Belief:
    """`was` is the board before the chores that are due, and `advised` the only move that will do."""
    found = {
        piece: Search(game, match, raw, anchor, advised, piece, counts_of(was, piece)).whereabouts()
        for piece in judged_pieces(game)
    }
    board = placed({piece: each.counts for piece, each in found.items()})
    arrivals, departures = ({place for place, _ in each} for each in (board - was, was - board))
    under_hand = {
        at for at, said in raw.evidence.items() if raw.hint is Hint.COVERED and said.seen < UNDER_HAND
    }
    rivals = sum(each.rivals for each in found.values())
    suspects = [each.suspect for each in found.values() if each.suspect]
    covers = suspects or under_hand or newly_covered(raw, anchor) - game.piles.keys()
    doubt = contradicted(game, raw, board, arrivals | departures)
    kept = placed({piece: each.kept for piece, each in found.items()})
    troubles = (
        [doubt] if doubt else [],
        arrivals & under_hand,
        arrivals | departures if rivals >= MOST_FITTING else [],
        covers if covers and lacks_a_piece(match, board) else [],
        _find_covered_movers(match, raw, anchor, board, kept, suspects),
    )
    if places := next(filter(None, troubles), None):
        return Belief(about(raw, by_suspicion(places, raw, anchor)[0], board))
    # What is out of sight in a pile is left for `View.board` to count, as it does for any reading.
    grown = {place for place, _ in board - match.position}
    stacked = Position.of(item for item in kept if item[0] in game.piles and item[0] not in grown)
    heaps = {*raw.heaps, *(place for place, _ in stacked if raw.evidence[place].may_hide)}
    hidden = about(raw, suspects[0], board) if suspects else None
    unseen = kept - stacked + placed({piece: each.heaped for piece, each in found.items()})
    return Belief(cleared(game, raw, board - stacked, heaps), rivals > 0, hidden, unseen)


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
        if is_movers(piece, match) and kept.count(place, piece) and place in cluttered(raw)
    ]
    if not covered:
        return []
    verdict = match.judge(match.completed(board))
    is_short = isinstance(verdict, Refusal) and verdict.reason == "steps-left"
    return (suspects or covered) if is_short or isinstance(verdict, Unchanged) else []


def lacks_a_piece(match: Match, board: Position) -> bool:
    verdict = match.judge(match.completed(board)) if awaits_move(match) else None
    return isinstance(verdict, Refusal) and verdict.reason == "missing"
