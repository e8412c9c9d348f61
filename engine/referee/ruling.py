"""Where the game stands, given its history and the view. Nothing here changes either."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from engine.chores import Chore, is_part_way, repairs, still_to_do, undone
from engine.game import Game, Match, Move, Refusal, Reveal, Unchanged, Unfinished, Verdict
from engine.history import History
from engine.position import Position
from engine.referee.view import View
from engine.search import steps_to


class Stage(Enum):
    SET_UP = auto()
    """Waiting for a set-up."""
    READY = auto()
    """A press starts the game."""
    OFFER = auto()
    """A press carries on with a saved game."""
    CHORES = auto()
    """The board must be made to match."""
    NEXT = auto()
    """A press rolls, or starts a round."""
    MOVE = auto()
    """A player has rolled, and has no legal move on the board yet."""
    GUIDED = auto()
    """The computer has rolled, and somebody must make its move for it."""
    FINISHING = auto()
    """A legal move is under way, and needs more than a press."""
    MOVED = auto()
    """A press makes the move final."""
    OVER = auto()


@dataclass(frozen=True)
class Ruling:
    stage: Stage
    position: Position = field(default_factory=Position)
    """The board that the referee wants."""
    chores: tuple[Chore, ...] = ()
    """What is left to do to reach `position`."""
    refusal: Refusal | None = None
    unchanged: Unchanged | None = None
    doubt: Chore | None = None
    """A piece that a move puts out of sight in a pile. The players must vouch for it."""
    unfinished: Unfinished | None = None
    reveal: Reveal | None = None
    """Something that has just been shown, and is yet to be journalled."""
    preview: Match | None = None
    """The game that a press would start."""
    guess: tuple[Chore, ...] = ()
    """The likeliest of a few legal moves that fit the picture. The players must vouch for it."""
    miscorrected: bool = False
    """The refusal is of the players' word, and not of what the camera sees."""


def rule_on_set_up(game: Game, view: View, options: frozenset[str], rematch: Position | None) -> Ruling:
    wanted = rematch or Position()
    seen = view.board(game, wanted)
    if seen is None:
        return Ruling(Stage.SET_UP, wanted)
    match = game.start(seen, options)
    if isinstance(match, Refusal):
        return Ruling(Stage.SET_UP, wanted, refusal=match)
    if view.usable and view.usable.heaps and seen != wanted and view.told is None:
        place = view.usable.heaps[0]
        return Ruling(Stage.SET_UP, wanted, refusal=Refusal("heap", "heap", game.piles[place], place))
    return Ruling(Stage.READY, match.position, preview=match)


def shows_new_game(history: History, view: View, options: frozenset[str]) -> bool:
    """Whether the table holds a fresh set-up, not the saved game's board."""
    game, match = history.game, history.match
    seen = view.board(game, Position())
    fresh = None if seen is None else game.start(seen, options)
    if fresh is None or isinstance(fresh, Refusal):
        return False
    # A saved game's board may itself look like a set-up, with its last turn or chores half done.
    boards, board = (match.position, undone(match.position, match.chores)), view.board_in(game, match)
    moved = match.roll and (view.fitting_moves(game, match) or board in match.boards())
    return not (moved or view.fitting(game, match, boards) or board in boards)


def rule_on_game(history: History, view: View, settled: bool) -> Ruling:
    """`settled` says that the board has matched the match's position, so its chores are behind."""
    game, match = history.game, history.match
    if match.winner:
        return Ruling(Stage.OVER, match.position)
    if history.blind:
        return _rule_blind(game, match, view)
    seen = view.board_in(game, match)
    if seen is None:
        return Ruling(Stage.MOVE if match.roll else Stage.CHORES, match.position, match.chores)
    if match.roll:
        return _rule_on_move(game, match, view, seen)
    if objection := match.objection(seen):
        return Ruling(Stage.CHORES, match.position, refusal=objection)
    return _rule_on_chores(match.position, () if settled else match.chores, seen)


def standing_board(game: Game, match: Match, view: View) -> Position | None:
    """The board as it stands, if the camera sees one that play could go on from."""
    seen = view.board_in(game, match) if view.clear else None
    return None if seen is None or match.flaw(seen) else seen


def _rule_blind(game: Game, match: Match, view: View) -> Ruling:
    if match.roll:
        return Ruling(Stage.MOVED, standing_board(game, match, view) or match.position)
    return Ruling(Stage.NEXT, match.position, match.chores)


def _rule_on_chores(wanted: Position, chores: tuple[Chore, ...], seen: Position) -> Ruling:
    if seen == wanted:
        return Ruling(Stage.NEXT, wanted)
    left = still_to_do(seen, wanted, chores)
    if left and is_part_way(seen, wanted, chores):
        return Ruling(Stage.CHORES, wanted, left)
    # A mistake comes before the chores that are merely not done yet.
    mending = sorted(repairs(seen, wanted), key=lambda c: any(_is_same(c, chore) for chore in left))
    first = mending[0]
    rule = next((chore.rule for chore in chores if chore.piece == first.piece), "misplaced")
    rule = (
        "missing"
        if first.source is None
        else "extra"
        if first.target is None and rule == "misplaced"
        else rule
    )
    return Ruling(Stage.CHORES, wanted, left, Refusal(rule, "mend", first.piece, repair=tuple(mending)))


def _is_same(a: Chore, b: Chore) -> bool:
    return (a.piece, a.source, a.target) == (b.piece, b.source, b.target)


def _rule_on_move(game: Game, match: Match, view: View, seen: Position) -> Ruling:
    before = match.position
    verdict = match.judge(seen)
    if isinstance(verdict, Unchanged):
        ruling = Ruling(Stage.MOVE, before, unchanged=verdict)
        if lost := view.newly_hidden(game, before, seen):
            place, piece = lost.placed[0]
            return replace(
                ruling, refusal=Refusal("missing", "missing", piece, place, (lost.count(place, piece),))
            )
        return ruling
    if not isinstance(verdict, Refusal):
        if view.guessed and view.told is None and (steps := steps_to(match, seen)):
            return Ruling(Stage.MOVE, before, guess=steps)
        return _legal(before, verdict)
    # Part of the move may be out of sight. It counts if only one legal move fits what can be seen.
    fitting = view.fitting_moves(game, match)
    if len({match.boards()[board].finished for board in fitting}) != 1:
        return Ruling(Stage.MOVE, before, refusal=verdict)
    board = fitting[0]
    hidden = [item for item in view.newly_hidden(game, before, board) if item in board - before]
    doubt = Chore(hidden[0][1], len(hidden), None, hidden[0][0]) if hidden else None
    return replace(_legal(before, match.judge(board)), doubt=doubt)


def _legal(before: Position, verdict: Verdict) -> Ruling:
    match verdict:
        case Move(finished, chores):
            return Ruling(Stage.MOVED, finished, chores)
        case Unfinished():
            return Ruling(Stage.FINISHING, verdict.finished, verdict.chores, unfinished=verdict)
    return Ruling(Stage.MOVE, before, reveal=verdict if isinstance(verdict, Reveal) else None)
