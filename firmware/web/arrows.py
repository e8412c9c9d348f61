"""The arrows on the page's board. Whoever follows each in turn makes the board that the referee wants."""

from collections.abc import Sequence
from dataclasses import replace

from boardside.engine.chores import Chore, repairs, steps_left, still_to_do
from boardside.engine.game import Match
from boardside.engine.no_die import has_die, steps_remaining
from boardside.engine.position import Position
from boardside.engine.referee import State
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.search import first_leg, steps_to
from boardside.firmware.games.pack import GamePack
from boardside.firmware.screens.advice import hint_in, hinted_steps
from boardside.firmware.sim.stagehand import board_of


def arrows(state: State, pack: GamePack) -> list[dict[str, object]]:
    """An arrow from a place to itself means "turn this over"."""
    return [
        {"piece": chore.piece, "count": chore.count, "from": chore.source, "to": chore.target}
        for chore in _with_turns(_asked(state), pack)
    ]


def _asked(state: State) -> Sequence[Chore]:
    ruling, plan, seen = state.ruling, state.plan, board_of(state)
    refusal = ruling.refusal if state.undoing else state.mistake
    if refusal and refusal.repair and refusal.reason != "steps-left":
        return refusal.repair
    if state.guess:
        return state.guess
    if state.playing and not has_die(state.game):
        hinted = steps_remaining(state.playing.match.position, hinted_steps(state), seen)
        return (*ruling.reminders, *(hinted or ruling.chores))
    if state.playing and (hint := hint_in(state)):
        return _way_to(state.playing.match, hint.board, seen)
    # Half of a hinted move can look like another move, which is then asked about. Its arrows stay.
    if state.playing and plan and plan.advice and (ruling.stage is Stage.GUIDED or state.doubt):
        return _way_to(state.playing.match, plan.advice.board, seen) or ruling.chores
    if ruling.stage is Stage.MOVED:
        return _from_where_they_are(still_to_do(seen, ruling.position, ruling.chores), seen, ruling.position)
    if ruling.stage is Stage.CHORES:  # `seen` has loose pieces where they belong, and not where they lie
        lying = state.view.board(state.game, ruling.position)
        return _from_where_they_are(ruling.chores, lying, ruling.position) if lying else ruling.chores
    return ruling.chores


def _way_to(match: Match, board: Position, seen: Position) -> Sequence[Chore]:
    """What is left of a move's first leg, which has no line-up and no send-back."""
    pause = first_leg(match, board)
    steps = steps_to(match, board) if pause == board else repairs(match.position, pause)
    return steps_left(seen, match.position, [step for step in steps if not step.causes]) or ()


def _from_where_they_are(chores: Sequence[Chore], seen: Position, wanted: Position) -> Sequence[Chore]:
    """A chore may start where another ends, as for a penguin that lines up and is then sent back."""
    starts = Position.of(
        (each.source, each.piece) for each in chores if each.source for _ in range(each.count)
    )
    if not starts - (seen - wanted):
        return chores
    return repairs(wanted.taking(seen, *{chore.piece for chore in chores}), wanted)


def _with_turns(chores: Sequence[Chore], pack: GamePack) -> list[Chore]:
    """One side of a token in place of the other is a turn. Nothing is put on a number that is yet to be
    dealt with."""
    sides = {pack.tabletop.cover, *pack.secrets}
    laid = {chore.target for chore in chores if chore.source is None and chore.piece in sides}
    turned = laid & {chore.source for chore in chores if chore.target is None and chore.piece in sides}
    busy = {chore.source for chore in chores if chore.piece in pack.secrets and chore.source}
    return [
        replace(chore, target=chore.source) if chore.source in turned and chore.piece in sides else chore
        for chore in chores
        if chore.source == chore.target or chore.target not in busy | turned
    ]
