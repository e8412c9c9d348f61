"""What is wrong with a board. No refusal ever holds the number of a token that lies face down."""

from collections.abc import Collection

from boardside.engine.chores import Chore, find_repairs
from boardside.engine.games.souvenirs.board import Board
from boardside.engine.games.souvenirs.pieces import BACK, FACES_UP, FIGURES, TOKENS
from boardside.engine.position import Position
from boardside.engine.verdicts import Refusal


def tokens_on(position: Position, dot: str) -> tuple[str, ...]:
    return tuple(piece for piece in position.at(dot) if piece in TOKENS)


def turn_over(dot: str, lying: str) -> Chore:
    return Chore(lying, 1, dot, dot)


def validate_tokens(board: Board, wanted: Position, seen: Position, but: str | None = None) -> Refusal | None:
    """Refuse a token that has been turned, taken or added, except on the dot `but`."""
    elsewhere = [Position.of(i for i in p if i[1] in TOKENS and i[0] != but) for p in (seen, wanted)]
    if elsewhere[0] == elsewhere[1]:
        return None
    mending = find_repairs(*elsewhere)
    for dot in board.cells:
        there, due = (tokens_on(position, dot) for position in elsewhere)
        if len(there) == len(due) == 1 and there != due and BACK in there + due:
            rule, reason = ("S8", "peeked") if due == (BACK,) else ("S15", "face-down")
            return Refusal(rule, reason, there[0], dot, repair=(turn_over(dot, there[0]),))
    first = mending[0]
    reason = (
        "token-extra" if first.target is None else "token-taken" if first.source is None else "token-moved"
    )
    return Refusal("S9", reason, first.piece, first.target or first.source or "", repair=mending)


def validate_travellers(wanted: Position, seen: Position, but: Collection[str] = ()) -> Refusal | None:
    """Refuse a traveller that is out of place. Those that were carried off must be put back in `seen`."""
    for piece in (piece for piece in FIGURES if piece not in but):
        there, due = (Position.of((dot, piece) for dot in p.places_of(piece)) for p in (seen, wanted))
        if len(there) > len(due):
            return Refusal("extra", "extra", piece, numbers=(1,), repair=find_repairs(there, due))
        if there != due:
            return Refusal("S5", "put-back", piece, due.placed[0][0], repair=find_repairs(there, due))
    return None


def validate_position(board: Board, position: Position, face_up: bool) -> Refusal | None:
    """Why no game could rest on this board."""
    pieces = position.to_json()
    for dot in filter(pieces.__contains__, board.cells):
        tokens, figures = [p for p in pieces[dot] if p in TOKENS], [p for p in pieces[dot] if p in FIGURES]
        if len(figures) > 1:
            return Refusal("S6", "taken", figures[0], dot)
        if len(tokens) > (dot in board.token_dots):
            return Refusal("S2", "token-extra", tokens[0], dot, repair=(Chore(tokens[0], 1, dot, None),))
        if tokens and (tokens[0] in FACES_UP) != face_up:
            rule, reason = ("S15", "face-down") if face_up else ("S2", "face-up")
            return Refusal(rule, reason, tokens[0], dot, repair=(turn_over(dot, tokens[0]),))
    for piece in FIGURES:
        if len(places := position.places_of(piece)) > 1:
            return Refusal("extra", "extra", piece, numbers=(1,), repair=(Chore(piece, 1, places[-1], None),))
    return None
