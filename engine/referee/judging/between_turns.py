"""Ruling on a board while no roll waits: chores, pieces out of place, and a move made too soon."""

from dataclasses import replace

from boardside.engine.chores import Chore, find_chores_left, find_repairs, is_part_way
from boardside.engine.game import pieces_of
from boardside.engine.history import History
from boardside.engine.match import Match, optional_pieces
from boardside.engine.position import Position
from boardside.engine.referee.judging.any_roll import any_roll
from boardside.engine.referee.judging.stages import Ruling, Stage
from boardside.engine.referee.tracking.view import View
from boardside.engine.verdicts import Move, Refusal, Reveal, Unfinished


def rule_between_turns(history: History, view: View, settled: bool, undoing: bool) -> Ruling:
    """Rule on the board while no roll waits. `rule_on_game` explains the arguments."""
    game, match = history.game, history.match
    on_table = view.board(game, match.position) or Position()
    seen, chores = match.completed(on_table), () if settled else match.chores
    ruling = _rule_at_rest(match, chores, seen)
    rest = without_early_move(history, on_table, chores) if ruling.refusal and not undoing else None
    if rest is not None and not (without_move := _rule_at_rest(match, chores, rest)).refusal:
        return replace(without_move, shows_next_move=True)
    if ruling.refusal and not undoing and _is_out_of_turn(history, ruling):
        return replace(ruling, refusal=replace(ruling.refusal, reason="out-of-turn"))
    optional = [chore for chore in chores if chore.piece in optional_pieces(match)]
    left = () if ruling.refusal else find_chores_left(on_table, match.position, optional)
    # Only the chores that matter are named when a press cannot move play on: see `State.mistake`.
    if left:
        return Ruling(Stage.CHORES, match.position, (*left, *ruling.chores), is_optional=not ruling.chores)
    return ruling


def _is_out_of_turn(history: History, ruling: Ruling) -> bool:
    """Whether all that is wrong is that one player, who is not on turn, has moved."""
    refusal, match = ruling.refusal, history.match
    if refusal is None or refusal.reason not in ("mend", "put-back") or ruling.chores or match.turn is None:
        return False
    pieces = {chore.piece for chore in refusal.repair}
    waiting = (pieces_of(player, history.game) for player in match.players if player != match.turn)
    is_move = bool(pieces) and all(chore.source and chore.target for chore in refusal.repair)
    return is_move and any(map(pieces.issubset, waiting))


def without_early_move(
    history: History, on_table: Position, chores: tuple[Chore, ...] = ()
) -> Position | None:
    """The board without the move that the next player has made before rolling.

    Returns `None` if they have made none that some roll allows.
    """
    match, own = history.match, pieces_of(history.match.turn, history.game)
    if match.turn is None or match.turn in history.computers:
        return None
    seen, wanted = match.completed(on_table), match.position
    chore_pieces = {chore.piece for chore in chores}.difference(own)
    has_moved = wanted.taking(on_table, *own) != wanted
    if not has_moved and not history.own_die:  # to turn something over, and no more, is peeking
        return None
    verdict = any_roll(match).judge(seen.taking(wanted, *chore_pieces))
    return wanted.taking(seen, *chore_pieces) if isinstance(verdict, Move | Unfinished | Reveal) else None


def _rule_at_rest(match: Match, chores: tuple[Chore, ...], seen: Position) -> Ruling:
    objection, done = match.objection(seen), set(match.chores).difference(chores)
    if objection and objection.rule not in {chore.rule for chore in done}:
        return Ruling(Stage.CHORES, match.position, refusal=objection)
    return rule_on_chores(match.position, chores, seen)


def rule_on_chores(wanted: Position, chores: tuple[Chore, ...], seen: Position) -> Ruling:
    """Rule on a board that must become `wanted`: which chores are left, or how to mend it."""
    if seen == wanted:
        return Ruling(Stage.NEXT, wanted)
    left = find_chores_left(seen, wanted, chores)
    if left and is_part_way(seen, wanted, chores):
        return Ruling(Stage.CHORES, wanted, left)
    # A mistake comes before the chores that are merely not done yet.
    mending = sorted(find_repairs(seen, wanted), key=lambda c: any(_is_same_step(c, chore) for chore in left))
    first = mending[0]
    rule = next((chore.rule for chore in chores if chore.piece == first.piece), "misplaced")
    if first.source is None:
        rule = "missing"
    elif first.target is None and rule == "misplaced":
        rule = "extra"
    return Ruling(Stage.CHORES, wanted, left, Refusal(rule, "mend", first.piece, repair=tuple(mending)))


def _is_same_step(a: Chore, b: Chore) -> bool:
    return (a.piece, a.source, a.target) == (b.piece, b.source, b.target)
