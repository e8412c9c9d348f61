"""The rules of English draughts. Their numbers are those of docs/guide/rules.md.

In order: the board, the moves, a game in play, the set-up, and why a board is wrong.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from boardside.engine.chores import Chore, apply_chores, find_repairs
from boardside.engine.errors import BadInput, short_repr
from boardside.engine.no_die import MatchWithoutDie, find_hops_and_captures_left, hops_of, mover_of, owner_of
from boardside.engine.position import Position
from boardside.engine.seating import Seating
from boardside.engine.verdicts import Move, Refusal, Unchanged, Unfinished, Verdict

WHITE, BLACK = SIDES = ("white", "black")
OPPONENT = {WHITE: BLACK, BLACK: WHITE}
MAN = {side: f"man:{side}" for side in SIDES}
KING = {side: f"king:{side}" for side in SIDES}
SIDE_OF = {piece: side for side in SIDES for piece in (MAN[side], KING[side])}

SIZE, HOME_ROWS, MEN_A_SIDE = 8, 3, 12
KINGS_ROW = SIZE - 1
SQUARES = {f"{'abcdefgh'[column]}{row + 1}": (column, row) for row in range(SIZE) for column in range(SIZE)}
"""Each square's column and row, from a1 at the bottom left."""
EDGES = ("bottom", "top", "left", "right")
STALLED_AFTER_MOVES = 80
"""Forty each, with no capture and no man moved (D11)."""
FEW_REPAIRS = 3
"""A board that needs more than this is no attempt at a move."""

Board = Mapping[str, str]
"""The piece on each square that has one."""


class Turn(NamedTuple):
    """One player's move."""

    route: tuple[str, ...]
    """Where the piece starts, and each square that it lands on."""
    captured: tuple[str, ...] = ()


@dataclass(frozen=True)
class Layout:
    """How the players have set the board up (D1)."""

    white_edge: str
    colour: int
    """The colour of the squares in use: 0 for that of a1, and 1 for the other."""

    @cached_property
    def squares(self) -> tuple[str, ...]:
        return tuple(square for square, cell in SQUARES.items() if sum(cell) % 2 == self.colour)

    def row(self, side: str, square: str) -> int:
        """A square's row, counted from 0 at a side's own edge."""
        column, row = SQUARES[square]
        from_white = {"bottom": row, "top": KINGS_ROW - row, "left": column, "right": KINGS_ROW - column}
        return from_white[self.white_edge] if side == WHITE else KINGS_ROW - from_white[self.white_edge]

    @cached_property
    def set_up(self) -> Position:
        homes = product(self.squares, SIDES)
        return Position.of(
            (square, MAN[side]) for square, side in homes if self.row(side, square) < HOME_ROWS
        )

    @cached_property
    def ways(self) -> dict[tuple[str, str], list[tuple[str, str | None]]]:
        """For a piece on a square: each neighbour that it can go towards, and the square beyond, if any.

        A man goes diagonally forwards (D3), and a king diagonally any way (D9).
        """
        named = {cell: square for square, cell in SQUARES.items()}
        ways: dict[tuple[str, str], list[tuple[str, str | None]]] = {}
        for (piece, side), square in product(SIDE_OF.items(), self.squares):
            (column, row), ways[piece, square] = SQUARES[square], []
            for right, up in product((-1, 1), repeat=2):
                neighbour = named.get((column + right, row + up))
                if neighbour and (piece == KING[side] or self.row(side, neighbour) > self.row(side, square)):
                    ways[piece, square].append((neighbour, named.get((column + 2 * right, row + 2 * up))))
        return ways

    @cached_property
    def crownings(self) -> dict[tuple[str, str], str]:
        """The king that a man becomes on each square of the far row (D8)."""
        ends = product(self.squares, SIDES)
        return {
            (MAN[side], square): KING[side] for square, side in ends if self.row(side, square) == KINGS_ROW
        }


LAYOUTS = tuple(Layout(edge, colour) for edge in EDGES for colour in (0, 1))


def legal_turns(layout: Layout, board: Board, side: str) -> list[Turn]:
    """Every move that a side may make. If it can jump it must, but it may choose any jump (D5)."""
    steps, jumps = list[Turn](), list[Turn]()
    for square, piece in board.items():
        if SIDE_OF[piece] != side:
            continue
        for neighbour, beyond in layout.ways[piece, square]:
            if neighbour not in board:
                steps.append(Turn((square, neighbour)))
            elif beyond and beyond not in board and SIDE_OF[board[neighbour]] != side:
                jumps += _finish_jump(layout, board, Turn((square, beyond), (neighbour,)))
    return jumps or steps


def _finish_jump(layout: Layout, board: Board, turn: Turn) -> list[Turn]:
    """Every way to finish a jump that has begun.

    It goes on while it can (D6), over each piece only once, and may come back to where it began.

    A man on the far row has no way forwards, so being crowned ends its move (D8).
    """
    start, piece, finished = turn.route[0], board[turn.route[0]], []
    for neighbour, beyond in layout.ways[piece, turn.route[-1]]:
        is_prey = neighbour in board and SIDE_OF[board[neighbour]] != SIDE_OF[piece]
        if is_prey and neighbour not in turn.captured and beyond and (beyond not in board or beyond == start):
            finished += _finish_jump(layout, board, Turn((*turn.route, beyond), (*turn.captured, neighbour)))
    return finished or [turn]


def play_turn(layout: Layout, board: Board, turn: Turn) -> dict[str, str]:
    """The board after a move: the captured pieces come off (D7), and a man on the far row is crowned (D8)."""
    after = dict(board)
    piece, end = after.pop(turn.route[0]), turn.route[-1]
    for square in turn.captured:
        del after[square]
    after[end] = layout.crownings.get((piece, end), piece)
    return after


BOTH_SIDES = Seating(SIDES)


@dataclass(frozen=True)
class DraughtsMatch(MatchWithoutDie):
    """One moment of a game of draughts."""

    layout: Layout
    position: Position
    to_move: str | None = None
    """`None` until somebody starts: either side may (D2)."""
    moves_made: int = 0
    moves_without_progress: int = 0
    chores: tuple[Chore, ...] = ()
    """The crowning of a king that the last move made."""
    is_draw: bool = False
    seating: Seating = BOTH_SIDES

    @cached_property
    def board(self) -> Board:
        return dict(self.position)

    @cached_property
    def turns(self) -> dict[Position, Turn]:
        """Each legal move, by the board that it leads to."""
        sides = [self.to_move] if self.to_move else SIDES
        turns = (turn for side in sides for turn in legal_turns(self.layout, self.board, side))
        return {Position.of(play_turn(self.layout, self.board, turn).items()): turn for turn in turns}

    @cached_property
    def winner(self) -> str | None:
        """Whoever has no move, or no piece, has lost (D10)."""
        has_lost = self.to_move and not legal_turns(self.layout, self.board, self.to_move)
        return OPPONENT[self.to_move] if self.to_move and has_lost else None

    @property
    def turn(self) -> str | None:
        return None if self.winner or self.is_draw else self.to_move

    @property
    def round(self) -> int:
        return self.moves_made // len(SIDES) + 1

    @property
    def must_jump(self) -> bool:
        return any(turn.captured for turn in self.turns.values())

    @property
    def is_stalled(self) -> bool:
        return self.moves_without_progress >= STALLED_AFTER_MOVES

    def _check_in_play(self) -> None:
        if self.winner or self.is_draw:
            raise BadInput("the game is over")

    def start_with(self, player: str) -> "DraughtsMatch":
        if self.to_move or self.is_draw or player not in SIDES:
            raise BadInput(f"{short_repr(player)} cannot start now")
        return replace(self, to_move=player)

    def agree_draw(self) -> "DraughtsMatch":
        self._check_in_play()
        return replace(self, is_draw=True, chores=())

    def boards(self) -> Mapping[Position, Move]:
        self._check_in_play()
        return {board: Move(board) for board in self.turns}

    def steps_to(self, board: Position) -> tuple[Chore, ...]:
        if (turn := self.turns.get(board)) is None:
            return find_repairs(self.position, board)
        hops = (Chore(self.board[turn.route[0]], 1, *hop) for hop in pairwise(turn.route))
        return (*hops, *(Chore(self.board[square], 1, square, None, "D7") for square in turn.captured))

    def judge(self, seen: Position) -> Verdict:
        self._check_in_play()
        seen = self.completed(seen)
        if seen == self.position:
            return Unchanged("D2", may_move=True, may_stay=False)
        if seen in self.turns:
            return Move(seen)
        begun = (
            (find_hops_and_captures_left(self.position, self.steps_to(each), seen), each)
            for each in self.turns
        )
        for left, board in sorted(((left, each) for left, each in begun if left), key=lambda it: len(it[0])):
            if hops := hops_of(left):
                return Refusal("D6", "jump-on", hops[0].piece, hops[0].source or "", repair=(hops[0],))
            return Unfinished("D7", board, left)
        return explain_mistake(self, seen)

    def played(self, move: Move) -> "DraughtsMatch":
        self._check_in_play()
        return self._go_on_from(move.finished, OPPONENT[mover_of(self, move.finished)], 1)

    def adopted(self, position: Position) -> "DraughtsMatch":
        """Go on from another board. The side with more pieces on new squares is taken to have moved last."""
        self._check_in_play()
        had = {(square, SIDE_OF[piece]) for square, piece in self.position}
        moved = Counter(SIDE_OF[piece] for square, piece in position if (square, SIDE_OF[piece]) not in had)
        beaten = [side for side in SIDES if not count_pieces_of(position, side)]
        behind = [side for side in SIDES if moved[side] < moved[OPPONENT[side]]]
        return self._go_on_from(position, next(iter(beaten or behind), self.to_move), moved.total())

    def _go_on_from(self, position: Position, to_move: str | None, moves: int) -> "DraughtsMatch":
        """The match on this board, so many `moves` later, with any men on the far row crowned."""
        self.check_playable(position)
        crownings = self.layout.crownings
        after = Position.of((square, crownings.get((piece, square), piece)) for square, piece in position)
        crownings_due = tuple(
            Chore(piece, 1, None, square, "D8")
            for square, piece in after
            if (MAN[SIDE_OF[piece]], square) in crownings
            and self.board.get(square) != piece
            and _has_lost_a_man(self.position, after, SIDE_OF[piece])
        )
        is_progress = len(after) != len(self.position) or _men(after) != _men(self.position)
        idle = 0 if is_progress else self.moves_without_progress + moves
        made = self.moves_made + moves
        return DraughtsMatch(self.layout, after, to_move, made, idle, crownings_due, seating=self.seating)

    def flaw(self, position: Position) -> Refusal | None:
        if not position:
            return Refusal("missing", "missing", MAN[self.to_move or WHITE])
        for (square, piece), (following, _) in pairwise((*position, ("", ""))):
            if sum(SQUARES[square]) % 2 != self.layout.colour:
                return Refusal("D3", "diagonal", piece, square)
            if square == following:
                return Refusal("D3", "taken", piece, square)
        crowded = (side for side in SIDES if count_pieces_of(position, side) > MEN_A_SIDE)
        return next((Refusal("extra", "extra", MAN[side]) for side in crowded), None)

    def completed(self, seen: Position) -> Position:
        """The board with its kings, which the camera may show as one man or as two stacked (D8)."""
        for side in SIDES:
            seen = self._find_kings(seen, side)
        crownings = self.layout.crownings
        crowned = Position.of((square, crownings.get((piece, square), piece)) for square, piece in seen)
        return crowned if crowned in self.turns else seen

    def _find_kings(self, seen: Position, side: str) -> Position:
        """Mark which of a side's pieces in `seen` are kings.

        A king stays a king, and a piece on a new square has come from the nearest square that has been left.
        """
        man, king = MAN[side], KING[side]
        shown = Counter(square for square, piece in seen if SIDE_OF[piece] == side)
        before = {square: piece for square, piece in self.position if SIDE_OF[piece] == side}
        vacated = [square for square in before if square not in shown]
        for square in (square for square in shown if square not in before):
            if source := min(vacated, key=lambda source: distance(source, square), default=None):
                vacated.remove(source)
                before[square] = before[source]
        for square, number in shown.items():
            # With a piece still unaccounted for, two on a square are a move onto a square that is taken.
            is_stack = number == 2 and seen.count(square, man) and (before.get(square) == king or not vacated)
            if is_stack or (number == 1 and before.get(square) == king):
                seen = seen - Position.of([(square, man), (square, man), (square, king)])
                seen = seen.moved(king, None, square)
        return seen

    def distance_left(self, position: Position) -> int:
        """The pieces that the mover has yet to capture, and then how near its own have come to them."""
        side = mover_of(self, position)
        own, prey = (
            [at for at, piece in position if SIDE_OF[piece] == each] for each in (side, OPPONENT[side])
        )
        return SIZE * len(prey) + min((distance(*pair) for pair in product(own, prey)), default=0)


def count_pieces_of(position: Position, side: str) -> int:
    """How many pieces a side has."""
    return sum(SIDE_OF[piece] == side for _, piece in position)


def distance(one: str, other: str) -> int:
    """The steps that a king needs between two squares."""
    return max(abs(a - b) for a, b in zip(SQUARES[one], SQUARES[other], strict=True))


def _men(position: Position) -> Position:
    return position.without(*KING.values())


def _has_lost_a_man(before: Position, after: Position, side: str) -> bool:
    return len(after.places_of(MAN[side])) < len(before.places_of(MAN[side]))


def start_match(seen: Position) -> DraughtsMatch | Refusal:
    """Begin from any of the eight set-ups (D1), or say how to make the nearest of them."""
    layout = min(LAYOUTS, key=lambda layout: len(layout.set_up - seen))
    if not (mending := find_repairs(seen, layout.set_up)):
        return DraughtsMatch(layout, seen)
    reason = "twelve-each" if len(mending) > FEW_REPAIRS else "to-start"
    return Refusal(
        "D1", reason, mending[0].piece, mending[0].target or mending[0].source or "", repair=mending
    )


def explain_mistake(match: DraughtsMatch, seen: Position) -> Refusal:
    """Why a board is no move, nor a part of one, and how to put it right."""
    mending = find_repairs(seen, match.position)
    if len(mending) > 2 * FEW_REPAIRS:
        return _ask_to_mend(seen, match.position)
    for square, piece in seen - match.position:
        if match.board.get(square) == MAN[SIDE_OF[piece]] and seen.at(square) == (KING[SIDE_OF[piece]],):
            return Refusal("D8", "no-king", piece, square, repair=_starting_with(square, mending))
    moved = [chore for chore in mending if chore.source and chore.target]
    side = match.to_move or next((owner_of(chore.piece) for chore in moved), WHITE)
    own = [chore for chore in mending if owner_of(chore.piece) == side]
    if len(own) == 2 and _is_crowned_on_the_way(*own):
        own = [Chore(MAN[side], 1, own[0].source, own[1].target)]
    match [chore for chore in own if chore.source and chore.target]:
        case [Chore(source=str(end), target=str(start))]:
            return _explain_move(match, seen, start, end)
        case [first, _] if len(mending) == 2:
            return Refusal("D2", "one-piece", first.piece, repair=mending)
        case [] if len(mending) == len(moved) == 1 and moved[0].source in match.layout.squares:
            return Refusal("D2", "not-your-turn", moved[0].piece, repair=mending)
    return _ask_to_mend(seen, match.position)


def _is_crowned_on_the_way(first: Chore, second: Chore) -> bool:
    """Whether these two repairs are of a man that has been moved and crowned."""
    return (
        first.piece in KING.values()
        and not first.target
        and second.piece in MAN.values()
        and not second.source
    )


def _explain_move(match: DraughtsMatch, seen: Position, start: str, end: str) -> Refusal:
    """What is wrong with a board on which the mover's piece has gone from `start` to `end`."""
    piece, layout = match.board[start], match.layout
    side, own_turns = SIDE_OF[piece], {b: turn for b, turn in match.turns.items() if turn.route[0] == start}
    for board in sorted(own_turns, key=lambda board: len(board - seen) + len(seen - board)):
        route = own_turns[board].route
        if end == route[-1]:  # the move is right, so something else is not
            if seen.count(end, KING[side]) and not board.count(end, KING[side]):
                return Refusal(
                    "D8", "no-king", KING[side], end, repair=_starting_with(end, find_repairs(seen, board))
                )
            return _ask_to_mend(seen, board)
    for board, turn in own_turns.items():
        if end in turn.route[1:]:
            return _ask_to_jump_on(match, seen, board, end)
        jumped_on = turn.captured and distance(turn.route[-1], end) == 2
        if jumped_on and (piece, turn.route[-1]) in layout.crownings and len(seen) < len(board):
            uncrowned = board.moved(KING[side], turn.route[-1], None).moved(piece, None, turn.route[-1])
            mending = _starting_with(end, find_repairs(seen, uncrowned))
            return Refusal("D8", "crowning-ends", mending[0].piece, turn.route[-1], repair=mending)

    (column, row), (to_column, to_row) = SQUARES[start], SQUARES[end]
    across, along = abs(to_column - column), abs(to_row - row)
    middle = next(
        at for at, cell in SQUARES.items() if cell == ((column + to_column) // 2, (row + to_row) // 2)
    )
    place = end
    if end not in layout.squares or (across != along and not match.must_jump):
        rule, reason = "D3", "diagonal"
    elif piece == MAN[side] and layout.row(side, end) < layout.row(side, start):
        rule, reason = "D3", "backwards"
    elif end in match.board:
        rule, reason = "D3", "taken"
    elif across == along == 2 and SIDE_OF.get(match.board.get(middle, "")) == side:
        rule, reason, place = "D4", "own-piece", middle
    elif match.must_jump:
        rule, reason, place = "D5", "must-jump", next(iter((own_turns or match.turns).values())).route[0]
    else:
        rule, reason = "D9" if piece == KING[side] else "D3", "one-square"
    mending = _starting_with(end, find_repairs(seen, match.position))
    return Refusal(rule, reason, mending[0].piece, place, repair=mending)


def _ask_to_jump_on(match: DraughtsMatch, seen: Position, board: Position, end: str) -> Refusal:
    """Refuse a jump that stopped at `end` after which the other side moved. That move goes back first."""
    steps = match.steps_to(board)
    made = [step.target for step in steps].index(end) + 1
    taken = [step for step in steps if not step.target][:made]
    stopped = apply_chores(
        match.position, [*steps[:made], *(each for each in taken if not seen.at(each.source or ""))]
    )
    mending = (*find_repairs(seen, stopped), steps[made])
    return Refusal("D6", "jump-on", mending[0].piece, end, repair=mending)


def _ask_to_mend(seen: Position, wanted: Position) -> Refusal:
    mending = find_repairs(seen, wanted)
    first = mending[0]
    if first.source is None:
        return Refusal("missing", "missing", first.piece, first.target or "", repair=mending)
    if first.target is None:
        return Refusal(
            "extra", "extra" if len(mending) <= FEW_REPAIRS else "mend", first.piece, repair=mending
        )
    return Refusal("misplaced", "mend", first.piece, repair=mending)


def _starting_with(square: str, mending: tuple[Chore, ...]) -> tuple[Chore, ...]:
    """The repairs, with that of the piece on this square first."""
    return tuple(sorted(mending, key=lambda chore: chore.source != square))
