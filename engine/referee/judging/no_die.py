"""Where a game with no die stands: which line of play the board shows, or why it shows none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from boardside.engine.chores import Chore, find_repairs
from boardside.engine.events import WentFirst
from boardside.engine.game import Game, pieces_of
from boardside.engine.no_die import find_hops_and_captures_left, hops_of, is_over, look_alikes, mover_of
from boardside.engine.position import Position
from boardside.engine.referee.judging.between_turns import rule_on_chores
from boardside.engine.referee.judging.stages import Ruling, Stage
from boardside.engine.referee.tracking.lines import Line, Possibilities
from boardside.engine.referee.tracking.stacks import flatten
from boardside.engine.referee.tracking.view import View
from boardside.engine.search import steps_to
from boardside.engine.verdicts import Refusal, Unfinished

MOST_DIFFERENCES = 3
"""A move still counts as made with this many pieces missing or spare: one wrong jump in reply."""


@dataclass(frozen=True)
class _SeenBoard:
    """The board as the view has it, for comparing with what it should be."""

    seen_as: Mapping[str, str]
    pieces: Position
    """The pieces, with each stack counted as one plain piece."""
    stacked: frozenset[str]
    unknown: frozenset[str]
    """Places about which the players have said that the camera is wrong."""

    @classmethod
    def of(cls, game: Game, view: View) -> "_SeenBoard":
        seen, seen_as = view.board(game, Position()) or Position(), look_alikes(game)
        pieces = flatten(seen, seen_as)
        stacked = frozenset(place for place, _ in seen - pieces)
        return cls(
            seen_as, pieces, stacked, frozenset(view.unknown_places(game) if view.told is None else ())
        )

    def compare(self, board: Position) -> tuple[Position, Position]:
        """The pieces that show and should not, and those that should and do not."""
        plain = flatten(board, self.seen_as)
        return self.pieces - plain, Position.of(i for i in plain - self.pieces if i[0] not in self.unknown)

    def find_leftovers(self, line: Line) -> tuple[Chore, ...] | None:
        """The line's captured pieces that are still on the board, or `None` if anything else differs."""
        end = line.end.position
        absent = set(flatten(end, self.seen_as).placed).difference(self.pieces.placed)
        if any(place not in self.unknown for place, _ in absent):
            return None
        spare, _lacking = self.compare(end)
        captures = {(c.source, self.seen_as.get(c.piece, c.piece)): c for c in line.captures} if spare else {}
        left = tuple(capture for item, capture in captures.items() if item in spare.placed)
        tall = {
            place for place, piece in (*end, *((c.source, c.piece) for c in left)) if piece in self.seen_as
        }
        return left if len(left) == len(spare) and self.stacked <= tall else None


def rule_without_die(possible: Possibilities, view: View) -> Ruling:
    """Rule on the board by the likeliest line of play that it shows."""
    history, match = possible.history, possible.history.match
    if is_over(match):
        return Ruling(Stage.OVER, match.position)
    if view.board(history.game, match.position) is None:
        return Ruling(Stage.CHORES, match.position, lines=tuple(possible.remembered))
    seen_board, untidy = _SeenBoard.of(history.game, view), dict[Line, tuple[Chore, ...]]()
    for group in possible.list_groups():
        fitting = {line: left for line in group if (left := seen_board.find_leftovers(line)) is not None}
        if whole := [line for line, left in fitting.items() if not left]:
            return _rule_on_lines(possible, whole, seen_board, view)
        untidy = untidy or fitting
    if untidy:
        return _ask_to_take_off(untidy)
    return replace(_refuse(possible, seen_board, view), lines=tuple(possible.remembered))


def _await_move(possible: Possibilities, seen_board: _SeenBoard) -> Ruling:
    """Rule on a board that is as the journal has it, so that a move is due."""
    match, computers, advice = possible.history.match, possible.history.computers, possible.advice
    unseen = [chore for chore in match.chores if chore.target not in seen_board.stacked]
    ruling = Ruling(Stage.MOVE, match.position, reminders=() if possible.settled else tuple(unseen))
    if match.turn is None and set(match.players) <= set(computers):
        return replace(ruling, events=(WentFirst(match.players[0]),))
    if match.turn not in computers:
        return ruling
    if advice is None:
        return replace(ruling, stage=Stage.GUIDED)
    return replace(ruling, stage=Stage.GUIDED, position=advice.board, chores=steps_to(match, advice.board))


def _rule_on_lines(
    possible: Possibilities, lines: Sequence[Line], seen_board: _SeenBoard, view: View
) -> Ruling:
    """Rule on a board that matches each of these lines exactly."""
    if possible.unchanged in lines:
        return _await_move(possible, seen_board)
    outcomes = {(line.end.position, line.end.turn): line for line in reversed(lines)}
    lines = [line for line in lines if line in outcomes.values()]
    first, before = lines[0], possible.history.match.position
    events, steps = first.list_events(possible.history.computers), first.steps
    if view.guessed and view.told is None and steps:
        guess = tuple(step for move in steps for step in move)
        return Ruling(Stage.MOVE, before, guess=guess, lines=tuple(possible.remembered))
    if len(lines) > 1:
        # If they differ only in whose turn it is, the next move will settle it.
        lax = len({line.end.position for line in lines}) == 1
        return Ruling(
            Stage.UNCERTAIN, first.end.position, guess=steps[0], is_optional=lax, lines=tuple(lines)
        )
    return Ruling(Stage.MOVE if events else Stage.MOVED, first.end.position, events=events, lines=(first,))


def _ask_to_take_off(untidy: Mapping[Line, tuple[Chore, ...]]) -> Ruling:
    """Ask for captured pieces to be taken off. If several jumps fit, name only what all capture."""
    line, left = next(iter(untidy.items()))
    certain = tuple(chore for chore in left if all(chore in others for others in untidy.values()))
    unfinished = Unfinished(left[0].rule, line.end.position, certain)
    ruling = Ruling(Stage.FINISHING, line.end.position, certain, unfinished=unfinished, lines=tuple(untidy))
    if overdue := tuple(chore for chore in certain if chore not in line.steps[-1]):
        return replace(ruling, refusal=Refusal(overdue[0].rule, "take-off", overdue[0].piece, repair=overdue))
    return ruling


def _refuse(possible: Possibilities, seen_board: _SeenBoard, view: View) -> Ruling:
    """Say what is wrong with a board that matches no line of play."""
    game, match = possible.history.game, possible.history.match
    if possible.undoing:
        return rule_on_chores(match.position, (), view.board_in(game, match) or Position())
    line = _find_nearest(possible, seen_board)
    if line == possible.unchanged and match.turn in possible.history.computers:
        return _guide(possible, seen_board, view)
    wanted, seen = line.end.position, view.board_in(game, line.end) or Position()
    is_untidy = any(seen.at(capture.source or "") for capture in line.captures)
    verdict = None if is_over(line.end) or is_untidy else line.end.judge(seen)
    refusal = verdict if isinstance(verdict, Refusal) else rule_on_chores(wanted, (), seen).refusal
    return Ruling(Stage.MOVE, wanted, refusal=refusal)


def _find_nearest(possible: Possibilities, seen_board: _SeenBoard) -> Line:
    """The line to judge a wrong board by. A move that is right in itself stands, whatever has followed it."""
    game, lines = possible.history.game, [*possible.remembered, possible.unchanged]
    for line in possible.list_single_moves():
        before, after = line.matches[-2:]
        own = pieces_of(mover_of(before, after.position), game)
        spare, lacking = seen_board.compare(after.position)
        has_arrived = not any(lacking.at(place) for place, _ in after.position - before.position)
        if has_arrived and spare.without(*own) == spare and len(spare) + len(lacking) <= MOST_DIFFERENCES:
            lines.append(line)
    return min(lines, key=lambda line: sum(map(len, seen_board.compare(line.end.position))))


def _guide(possible: Possibilities, seen_board: _SeenBoard, view: View) -> Ruling:
    """Guide the players through the computer's move, which is the only one that will do."""
    game, match, advice = possible.history.game, possible.history.match, possible.advice
    seen = view.board_in(game, match) or Position()
    if advice is None:
        return Ruling(Stage.GUIDED, match.position)
    steps = steps_to(match, advice.board)
    if left := find_hops_and_captures_left(match.position, steps, seen):
        return Ruling(Stage.GUIDED, advice.board, left)
    moving = {step.source for step in steps}
    if not seen - match.position and all(place in moving for place, _ in match.position - seen):
        return Ruling(Stage.GUIDED, advice.board, steps)  # the piece is in a hand
    back = find_repairs(seen, match.position)
    if any(chore.piece in pieces_of(match.turn, game) for chore in hops_of(back)):
        refusal = Refusal("computer", "not-my-move", back[0].piece, repair=back)
    elif isinstance(verdict := match.judge(seen), Refusal) and verdict.repair == back:
        refusal = verdict
    else:
        refusal = Refusal("computer", "mend", back[0].piece, repair=back)
    return Ruling(Stage.GUIDED, advice.board, steps, refusal)
