"""Whether a legal move was seen, or is only supposed. What is supposed is put to the players as a question.

A move is seen if every piece that it moved shows where it went. It also counts as seen if it follows from the
picture alone: a heap has grown, and the pieces that do not show could be nowhere else.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from boardside.engine.chores import Chore, find_chores_left
from boardside.engine.game import Game, pieces_of
from boardside.engine.match import Match, MatchWithCards
from boardside.engine.position import Placed, Position
from boardside.engine.reading import SURE, Reading, Status
from boardside.engine.referee.judging.stages import Doubt, Ruling, Stage, Supposed
from boardside.engine.referee.tracking.view import View
from boardside.engine.referee.tracking.whereabouts import covered_places, newly_covered_places
from boardside.engine.search import boards_around, steps_to
from boardside.engine.verdicts import Move


def find_doubts(game: Game, match: Match, view: View, board: Position, move: Move) -> tuple[Doubt, ...]:
    """The questions to ask before a legal move is accepted. There are none if all of it was seen.

    `board` is the view with what is out of sight filled in, and `move` is what the rules make of it.
    """
    if view.told is not None or view.usable is None:
        return ()
    own = set(pieces_of(match.turn, game)).difference(game.portable)
    excused = view.unknown_places(game)
    unseen = Position.of(
        (place, piece) for place, piece in board - view.shown if piece in own and place not in excused
    )
    party = _doubt_party(match, board, move, unseen)
    unproven = _find_unseen_arrivals(match, view, board, unseen)
    unproven |= {item for item in _find_new_stacks(game, match, view, board, unseen) if not party}
    unproven |= _find_ambiguous_stays(game, match, view, board, move, unseen)
    if unseen and not unproven and match.played(move).winner:
        unproven = set(unseen)
    send_backs = (Doubt(Supposed.SEND_BACK, each) for each in _find_unseen_send_backs(match, board, move))
    return (*ask_for_counts(board, unproven), *party, *send_backs)


def ask_for_counts(board: Position, items: Collection[Placed]) -> tuple[Doubt, ...]:
    """A question for each (place, piece): are there as many as `board` says?"""
    chores = (Chore(piece, board.count(place, piece), None, place) for place, piece in sorted(items))
    return tuple(Doubt(Supposed.COUNT, each) for each in chores)


def _shown_before(match: Match, view: View) -> Position:
    return view.anchor.shown if view.anchor else match.position


def _find_unseen_arrivals(match: Match, view: View, board: Position, unseen: Position) -> set[Placed]:
    """The pieces that `board` has on a new place, and that the picture does not prove to be there."""
    growth, unproven = Counter(view.shown - _shown_before(match, view)), set()
    departed = match.position - board
    for item, count in Counter(board - match.position).items():
        # An overlap shows that one piece is hidden. Any more may be stacked on those that stayed behind.
        could_stay = board if count - growth[item] > 1 else unseen
        may_have_stayed = not set(could_stay).isdisjoint(departed)
        has_grown = growth[item] and not may_have_stayed and _is_only_hiding_place(view, item[0])
        if item in unseen.placed and growth[item] < count and not has_grown:
            unproven.add(item)
    return unproven


def _find_new_stacks(game: Game, match: Match, view: View, board: Position, unseen: Position) -> set[Placed]:
    """Pieces that are assumed to be in a pile which shows no overlap. They may have been taken off.

    One that was neatly stacked before counts as still there, unless it could have left with those that did.
    One that lay in a heap does not, since the heap has gone.
    """
    stacked = {item for item in unseen if item[0] in game.piles and not _may_hide(view, item[0])}
    heaps = view.anchor.raw.heaps if view.anchor else ()
    hidden_before = match.position - _shown_before(match, view)
    newly = unseen - Position.of(item for item in hidden_before if item[0] not in heaps)
    shown, departed = board - unseen, set(match.position - board)
    if stacked & departed:
        for other in boards_around(match, shown, game.places):
            newly += Position() if shown - other else board - other
    return stacked.intersection(newly)


def _find_ambiguous_stays(
    game: Game, match: Match, view: View, board: Position, move: Move, unseen: Position
) -> set[Placed]:
    """Pieces that are assumed to have stayed out of sight, where clutter may hide another legal move."""
    covered = covered_places(view.raw) if view.raw else set()
    if not (covered and unseen):
        return set()
    shown = board - unseen
    # A piece that is stacked on another in a pile leaves no sign.
    hiding = covered | {place for place, _ in unseen} | {place for place, _ in shown if place in game.piles}
    for other, its_move in boards_around(match, shown, hiding).items():
        if (
            its_move.finished != move.finished
            and not shown - other
            and all(at in hiding for at, _ in other - shown)
        ):
            return set(board - other).intersection(unseen.placed) or set(unseen)
    return set()


def _may_hide(view: View, place: str) -> bool:
    if view.raw and view.raw.surveyed:
        return view.raw.evidence[place].may_hide
    return view.usable is not None and place in view.usable.heaps


def _is_only_hiding_place(view: View, place: str) -> bool:
    """Whether a piece may lie hidden there, and nothing else on the board could cover one."""
    raw = view.raw or Reading(Status.OK)
    covered = {at for at, said in raw.evidence.items() if said.seen < SURE}
    # A toy on the place itself may reach a little way onto its neighbours.
    covered = covered - {place} if place in covered else covered | newly_covered_places(raw, view.anchor)
    return _may_hide(view, place) and not covered


def _find_unseen_send_backs(match: Match, board: Position, move: Move) -> list[Chore]:
    """The send-backs that the board shows as done already. A short or wrong move can look the same."""
    left = find_chores_left(board, move.finished, move.chores)
    done = [chore for chore in move.chores if chore not in left] if move.chores else steps_to(match, board)
    return [chore for chore in done if chore.causes]


def _doubt_party(match: Match, board: Position, move: Move, unseen: Position) -> tuple[Doubt, ...]:
    """Ask how many pieces moved, if one that seems to have stayed could be stacked under the others."""
    left, arrived = match.position - board, board - match.position
    for source, piece in sorted(set(unseen.placed).intersection(left.placed)):
        for target in sorted(set(arrived.places_of(piece))):
            larger = match.judge(board.moved(piece, source, target))
            if isinstance(larger, Move) and larger.finished != move.finished:
                return (Doubt(Supposed.PARTY, Chore(piece, board.count(target, piece), source, target)),)
    return ()


def doubt_cards(before: Match, ruling: Ruling) -> Ruling:
    """Before the first turn after the players' own cards, ask about a piece that has not moved.

    It shows nothing of its card, which may never have been drawn. To play on is an answer too.
    """
    is_idle = ruling.stage is Stage.NEXT or (ruling.unchanged is not None and not ruling.shows_next_move)
    if not (ruling.cards and is_idle and isinstance(before, MatchWithCards)) or ruling.refusal:
        return ruling
    for piece in before.pieces_with_cards:
        if (places := before.position.places_of(piece)) == ruling.position.places_of(piece):
            place = next(iter(places), None)
            return replace(ruling, doubts=(Doubt(Supposed.CARD, Chore(piece, 1, place, place)),))
    return ruling
