"""When the players say that the camera is wrong: the legal moves that it comes nearest to showing."""

from itertools import combinations, permutations

from boardside.engine.game import Game
from boardside.engine.match import Match
from boardside.engine.no_die import look_alikes
from boardside.engine.position import Position
from boardside.engine.referee.tracking.stacks import flatten
from boardside.engine.referee.tracking.view import View
from boardside.engine.referee.tracking.whereabouts import belongs_to_mover
from boardside.engine.search import examples, may_stay

MOST_OFFERED = 3
FAR = 99


def likeliest_boards(game: Game, match: Match, view: View) -> list[Position]:
    """The few legal boards that are most like what the camera shows, the likeliest first.

    The board that it does show is left out. The list is empty if it has seen no sign of a move.
    """
    seen, before = view.board_in(game, match), match.position
    if view.raw and view.reading != view.usable and view.raw.surveyed:
        seen = match.completed(view.reading.pieces.without(*game.implied))
    if seen is None:
        return []
    others = [piece for piece in game.pieces if not belongs_to_mover(piece, match)]
    shown, own = seen.without(*others), before.without(*others)
    lifted, put = own - shown, shown - own
    covered = {
        place for place, evidence in (view.raw.evidence if view.raw else {}).items() if evidence.may_hide
    }
    # One piece that it has misplaced or missed is enough for it to be wrong.
    partly = [Position(each) for each in combinations(put, max(0, len(put) - 1))] if lifted else [Position()]
    moves = {board: move for each in {put, *partly} for board, move in examples(match, lifted, each).items()}

    def rank(board: Position) -> tuple[int, int, int, Position]:
        mine = board.without(*others)
        unseen, unwanted = ([place for place, _ in each] for each in (mine - shown, shown - mine))
        unexplained = [place for place in unseen if place not in covered]
        return (
            len(unexplained) + len(unwanted),
            _pairing_distance(unwanted, unseen),
            match.distance_left(board),
            board,
        )

    ranked = sorted(rank(board) for board in moves if board.without(*others) != shown)
    boards = [board for misses, _, _, board in ranked if lifted or put or not misses]
    distinct = {moves[board].finished: board for board in reversed(boards)}
    return [board for board in boards if distinct[moves[board].finished] == board][:MOST_OFFERED]


def rank_boards(game: Game, match: Match, view: View) -> list[Position]:
    """The board as it is and after each legal move, the nearest to what shows first."""
    latest = view.reading.pieces if view.reading.partial else view.board(game, match.position)
    seen_as = look_alikes(game)
    seen = flatten(latest or match.position, seen_as)

    def count_differences(board: Position) -> int:
        plain = flatten(board, seen_as)
        return len(plain - seen) + len(seen - plain)

    return sorted([*sorted(match.boards()), match.position], key=count_differences)


def rank_moves(game: Game, match: Match, view: View) -> list[Position]:
    """With few moves: one board for each, and the unchanged one if it may stay, the likeliest first."""
    boards = match.boards()
    # Of the boards of one move, the one that leaves most to do is the player's own.
    own = {boards[board].finished: board for board in sorted(boards, key=lambda b: len(boards[b].chores))}
    wanted = {*own.values(), *[match.position] * may_stay(match)}
    return [board for board in rank_boards(game, match, view) if board in wanted]


def _pairing_distance(sources: list[str], targets: list[str]) -> int:
    """The columns and rows between sources and targets, when they are paired as well as they can be."""
    fewer, more = sorted((sources[:MOST_OFFERED], targets[:MOST_OFFERED]), key=len)
    return min(sum(map(_squares_apart, fewer, others)) for others in permutations(more, len(fewer)))


def _squares_apart(one: str, other: str) -> int:
    if not (one[1:].isdigit() and other[1:].isdigit()):
        return FAR
    return abs(ord(one[0]) - ord(other[0])) + abs(int(one[1:]) - int(other[1:]))
