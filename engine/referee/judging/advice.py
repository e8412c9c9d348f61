"""Computer players and hints. The thinking is done outside the referee, so that no press waits for it."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace

from boardside.engine.chores import repairs, steps_left
from boardside.engine.events import Drew
from boardside.engine.game import HARD
from boardside.engine.history import History
from boardside.engine.match import Match
from boardside.engine.no_die import awaits_move, without_die
from boardside.engine.position import Position
from boardside.engine.referee.judging.ruling import rule_on_game
from boardside.engine.referee.judging.stages import Ruling, Stage, Supposed
from boardside.engine.referee.tracking.view import View
from boardside.engine.search import first_leg, steps_to
from boardside.engine.verdicts import Advice, Refusal


@dataclass(frozen=True)
class Plan:
    """One turn's question to a computer player, and in time its answer."""

    position: Position
    level: str
    luck: int
    hint: bool
    advice: Advice | None = None


def plan_for(history: History, hinting: bool, old: Plan | None) -> Plan | None:
    """The old plan, while it still answers the roll. Its luck comes from the draws, so undo repeats it."""
    match = history.match
    level = history.computers.get(match.turn or "")
    if not awaits_move(match) or history.blind or not (level or hinting):
        return None
    drawn = [draw.value for draw in history.draws if isinstance(draw, Drew)]
    new = Plan(match.position, level or HARD, zlib.crc32(repr(drawn).encode()) if level else 0, not level)
    if old is None or replace(old, advice=None) != new:
        return new
    possible = old.advice is None or old.advice.board == match.position or old.advice.board in match.boards()
    return old if possible else new


def match_to_advise(history: History) -> Match:
    """The game as a `Think` puts it. While either player may start, a hint is for a person."""
    match = history.match
    people = [player for player in match.players if player not in history.computers]
    return match if match.turn or not people else without_die(match).start_with(people[0])


def seats_among(computers: Mapping[str, str], match: Match) -> dict[str, str]:
    return {player: computers[player] for player in match.players if player in computers}


def rule_on_computer(history: History, view: View, advice: Advice | None) -> Ruling:
    """On a computer's turn, only its own move will do."""
    game, match, before = history.game, history.match, history.match.position
    if advice is None:
        return Ruling(Stage.GUIDED, before)
    # A report that was once called wrong is believed when it is just what was asked for.
    if (plain := replace(view, misreadings={})).board_in(game, match) == advice.board:
        view = plain
    ruling, seen = rule_on_game(history, view, settled=True), view.board_in(game, match)
    board, steps = advice.board, steps_to(match, advice.board)
    if seen is None:
        return Ruling(Stage.GUIDED, board, steps)
    if seen == before == board:
        return Ruling(Stage.MOVED, before)
    finished = match.boards()[board].finished if board != before else None
    if ruling.stage in (Stage.MOVED, Stage.FINISHING) and ruling.position == finished:
        # The computer has said what it moves, so only whether that has been done is in doubt.
        return replace(
            ruling, doubts=tuple(each for each in ruling.doubts if each.supposed is Supposed.COUNT)
        )
    if ruling.reveal and any(step.target == ruling.reveal.place for step in steps):
        return ruling
    left, lifted = repairs(seen, board), {piece for _, piece in before - seen}
    if (to_do := steps_left(seen, before, steps)) and lifted <= {step.piece for step in steps}:
        return Ruling(Stage.GUIDED, board, to_do)
    paused = first_leg(match, board)
    if paused != board and (to_do := steps_left(seen, paused, repairs(paused, board))):
        return Ruling(Stage.GUIDED, board, to_do)
    movers = {step.piece for step in steps}
    if all(chore.piece in movers for chore in left):
        return Ruling(
            Stage.GUIDED, board, left, Refusal("computer", "not-my-move", left[0].piece, repair=left)
        )
    other = ruling.refusal or match.objection(seen) or Refusal("computer", "mend", left[0].piece, repair=left)
    return Ruling(Stage.GUIDED, board, left, other)
