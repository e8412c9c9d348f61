"""Whether a legal move was seen, or is only supposed. What is supposed is put to the players as a question.

A move is seen if every piece that it moved shows where it went. It also counts as seen if it follows from the
picture alone: a heap has grown, and the pieces that do not show could be nowhere else.
"""

from collections import Counter

from engine.chores import Chore, still_to_do
from engine.game import Game, Match, Move, pieces_of
from engine.position import Position
from engine.reading import SURE
from engine.referee.stages import Doubt, Supposed
from engine.referee.view import View
from engine.referee.whereabouts import newly_covered
from engine.search import steps_to


def find_doubts(game: Game, match: Match, view: View, board: Position, move: Move) -> tuple[Doubt, ...]:
    """`board` is the view with what is out of sight filled in, and `move` is what the rules make of it."""
    if view.told is not None or view.usable is None:
        return ()
    own = set(pieces_of(match.turn, game)).difference(game.portable)
    excused = view.unknown_places(game)
    unseen = Position.of(
        (place, piece) for place, piece in board - view.shown if piece in own and place not in excused
    )
    is_win = bool(unseen and match.played(move).winner)
    doubts = ask_about_stacks(
        _find_unseen_arrivals(match, view, board, unseen) or (unseen if is_win else Position())
    )
    doubts += tuple(Doubt(Supposed.SEND_BACK, each) for each in _find_unseen_send_backs(match, board, move))
    return doubts + _doubt_party(match, board, move, unseen)


def ask_about_stacks(hidden: Position) -> tuple[Doubt, ...]:
    stacks = Counter(hidden).items()
    return tuple(Doubt(Supposed.STACK, Chore(piece, count, None, place)) for (place, piece), count in stacks)


def _find_unseen_arrivals(match: Match, view: View, board: Position, unseen: Position) -> Position:
    """The pieces that `board` has on a new place, and that the picture does not prove to be there."""
    earlier = view.anchor.shown if view.anchor else match.position
    growth, unproven = Counter(view.shown - earlier), Position()
    for item, count in Counter(board - match.position).items():
        is_proven = growth[item] >= count or (growth[item] and _is_only_hiding_place(view, item[0]))
        if item in unseen.placed and not is_proven:
            unproven += Position((item,) * min(count - growth[item], unseen.count(*item)))
    return unproven


def _is_only_hiding_place(view: View, place: str) -> bool:
    """Whether pieces overlap there, and nothing else on the board could cover one."""
    raw = view.raw
    if raw is None or not raw.surveyed:
        return view.usable is not None and place in view.usable.heaps
    covered = {at for at, said in raw.evidence.items() if said.seen < SURE} | newly_covered(raw, view.anchor)
    return raw.evidence[place].may_hide and not covered


def _find_unseen_send_backs(match: Match, board: Position, move: Move) -> list[Chore]:
    """Those that the board shows as done. A move that stopped short, or went astray, can look the same."""
    left = still_to_do(board, move.finished, move.chores)
    done = [chore for chore in move.chores if chore not in left] if move.chores else steps_to(match, board)
    return [chore for chore in done if chore.causes]


def _doubt_party(match: Match, board: Position, move: Move, unseen: Position) -> tuple[Doubt, ...]:
    """A piece that is taken to have stayed behind may have come along, stacked under the others."""
    left, arrived = match.position - board, board - match.position
    for source, piece in sorted(set(unseen.placed).intersection(left.placed)):
        for target in sorted(set(arrived.places_of(piece))):
            larger = match.judge(board.moved(piece, source, target))
            if isinstance(larger, Move) and larger.finished != move.finished:
                return (Doubt(Supposed.PARTY, Chore(piece, board.count(target, piece), source, target)),)
    return ()
