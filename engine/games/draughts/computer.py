"""The computer player of draughts: an alpha-beta search, which stops after a fixed amount of work."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from boardside.engine.game import EASY, HARD, MEDIUM
from boardside.engine.games.draughts.rules import (
    KING,
    MAN,
    OPPONENT,
    SIDE_OF,
    SIZE,
    SQUARES,
    Board,
    DraughtsMatch,
    Layout,
    Turn,
    distance,
    legal_turns,
    play_turn,
)
from boardside.engine.luck import pick, shuffled
from boardside.engine.position import Position
from boardside.engine.verdicts import Advice, Move

REASONS = ("wins", "captures", "crowns", "only", "rescues", "offers", "safe", "best")
"""The first that is true of a move is given."""


class Strength(NamedTuple):
    """The limits of the search at one level."""

    depth: int
    """The most moves that it looks ahead."""
    boards: int
    """The most boards that it looks at. Counting those, not seconds, gives every machine the same move."""


STRENGTHS = {MEDIUM: Strength(2, 1000), HARD: Strength(20, 12_000)}

MAN_WORTH, KING_WORTH = 100, 145
BACK_ROW_WORTH, ROW_WORTH, CENTRE_WORTH = 10, 2, 2
"""A man that stays home keeps the other side from crowning. The others gain by each row."""
TRADE_WORTH = 3.0
"""A lead counts this many times more on an empty board than on a full one, so whoever is ahead exchanges."""
ENDGAME_PIECES, CHASE_WORTH = 10, 2
"""With this few pieces, the leader's kings lose so much for each step between them and their prey."""
WON = 100_000


class _OutOfBoards(Exception):
    """The search has looked at as many boards as it may."""


@cache
def _piece_square_table(layout: Layout) -> dict[tuple[str, str], int]:
    """What each piece is worth on each square."""
    worths = {}
    for square in layout.squares:
        centre = CENTRE_WORTH * min(min(n, SIZE - 1 - n) for n in SQUARES[square])
        for side in MAN:
            row = layout.row(side, square)
            worths[square, MAN[side]] = MAN_WORTH + centre + (ROW_WORTH * row if row else BACK_ROW_WORTH)
            worths[square, KING[side]] = KING_WORTH + centre
    return worths


_distance = cache(distance)


def evaluate(layout: Layout, board: Board, side: str) -> int:
    """How far a side is ahead, in hundredths of a man."""
    worths, lead = _piece_square_table(layout), 0
    for item in board.items():
        lead += worths[item] if SIDE_OF[item[1]] == side else -worths[item]
    if abs(lead) < MAN_WORTH / 3:
        return lead
    chase, leader = 0, side if lead > 0 else OPPONENT[side]
    if len(board) <= ENDGAME_PIECES:
        prey = [square for square, piece in board.items() if SIDE_OF[piece] != leader]
        kings = (square for square, piece in board.items() if piece == KING[leader])
        chase = sum(min([_distance(king, square) for square in prey], default=0) for king in kings)
    return round(lead * (1 + TRADE_WORTH / len(board))) - CHASE_WORTH * (chase if lead > 0 else -chase)


@dataclass
class _Search:
    """The state of one alpha-beta search."""

    layout: Layout
    boards_left: int
    best_turns: dict[tuple[str, frozenset[tuple[str, str]]], Turn]
    """What was best on each board in a shallower search. Trying that first cuts most of the others off."""

    def value(self, board: Board, side: str, depth: int, alpha: int, beta: int) -> int:
        """A board's value for the side to move. Jumps are followed beyond `depth`, to finish an exchange."""
        self.boards_left -= 1
        if self.boards_left < 0:
            raise _OutOfBoards
        turns = legal_turns(self.layout, board, side)
        if not turns:
            return -WON - depth  # the sooner, the worse
        if depth <= 0 and not turns[0].captured:
            return evaluate(self.layout, board, side)
        key = (side, frozenset(board.items())) if depth > 0 and len(turns) > 1 else None
        if key and (first := self.best_turns.get(key)):
            turns.sort(key=first.__ne__)
        for turn in turns:
            after = play_turn(self.layout, board, turn)
            value = -self.value(after, OPPONENT[side], depth - 1, -beta, -alpha)
            if value > alpha:
                alpha = value
                if key:
                    self.best_turns[key] = turn
                if alpha >= beta:
                    break
        return alpha


def _search(match: DraughtsMatch, side: str, boards: list[Position], strength: Strength) -> Position:
    """The best of these boards, looking one move deeper each time. Of equals, the earlier wins."""
    search = _Search(match.layout, strength.boards, {})
    try:
        for depth in range(strength.depth if len(boards) > 1 else 0):
            best = -2 * WON
            for board in list(boards):
                value = -search.value(dict(board), OPPONENT[side], depth, -2 * WON, -best)
                if value > best:
                    best = value
                    boards.sort(key=board.__ne__)
            if abs(best) > WON / 2:
                break
    except _OutOfBoards:
        pass
    return boards[0]


def choose_move(match: DraughtsMatch, level: str, luck: int) -> Advice:
    """The move for the player on turn. Before the first move, that is the first seat."""
    match = match if match.to_move else match.start_with(match.players[0])
    boards = shuffled(sorted(match.boards()), luck, match.moves_made, match.position.placed)
    board = boards[0] if level == EASY else _search(match, match.turn or "", boards, STRENGTHS[level])
    turn = match.turns[board]
    return Advice(Move(board), board, _reason_for(match, board), turn.route[-1], match.board[turn.route[0]])


def baseline_move(match: DraughtsMatch, greedy: bool, luck: int) -> Advice:
    """Any legal move. A greedy player captures the most, or else comes nearest to the other side."""
    boards = sorted(match.boards())
    if greedy:
        distances = list(map(match.distance_left, boards))
        boards = [board for board, left in zip(boards, distances, strict=True) if left == min(distances)]
    board = pick(boards, luck)
    return Advice(Move(board), board)


def _reason_for(match: DraughtsMatch, board: Position) -> str:
    after, layout, side = match.played(Move(board)), match.layout, match.turn or ""
    was_in_danger = any(turn.captured for turn in legal_turns(layout, match.board, OPPONENT[side]))
    holds = {
        "wins": after.winner,
        "captures": match.must_jump,
        "crowns": after.chores,
        "only": len(match.turns) == 1,
        "rescues": was_in_danger and not after.must_jump,
        "offers": after.must_jump and all(after.played(reply).must_jump for reply in after.moves()),
        "safe": not after.must_jump,
    }
    return next(reason for reason in REASONS if holds.get(reason, True))
