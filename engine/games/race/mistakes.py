"""Why a board is no legal turn of a race, and the smallest repair."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from boardside.engine.chores import find_repairs
from boardside.engine.games.race.board import BOUNCE
from boardside.engine.games.race.dice import total_of
from boardside.engine.games.race.track import Track, counter
from boardside.engine.games.race.turns import EXACT_ROLL, NEED_ROLL, Choices, Turn
from boardside.engine.position import Position
from boardside.engine.verdicts import Move, Refusal

RULE = "move"


def find_flaw(
    track: Track, position: Position, teams: Mapping[str, int], away: Collection[str]
) -> Refusal | None:
    """Why no game with these teams could go on from a board. Players who are `away` may have packed up."""
    for player, route in track.routes.items():
        piece, team = counter(player), teams.get(player, 0)
        places = position.places_of(piece)
        if len(places) > team:
            return Refusal("extra", "extra", piece, numbers=(len(places) - team,))
        if len(places) < team and not track.is_numbered and player not in away:
            mended = position.moved(piece, None, route[0], team - len(places))
            numbers = (team - len(places),)
            return Refusal(
                "missing", "missing", piece, numbers=numbers, repair=find_repairs(position, mended)
            )
        for place in places:
            is_crowded = place in route[-track.home_squares :] and position.count(place, piece) > 1
            if place not in route or (is_crowded and track.home_squares > 1):
                back = find_repairs(position, position.moved(piece, place, route[0]))
                return Refusal(
                    RULE, "own-square" if place in route else "off-route", piece, place, repair=back
                )
    return None


def explain(choices: Choices, boards: Mapping[Position, Move], seen: Position) -> Refusal:
    """Why a changed board is none of `boards`. The player's own move is kept if it is legal in itself."""
    before, piece = choices.position, counter(choices.player)
    fitting = [board for board in (before, *boards) if board.places_of(piece) == seen.places_of(piece)]
    if not fitting:
        return _explain_own_move(choices, seen)
    wanted = min(fitting, key=lambda board: (len(find_repairs(seen, board)), board not in _ends(boards)))
    first, *_ = repair = find_repairs(seen, wanted)
    if first.source is None:
        return Refusal("missing", "missing", first.piece, numbers=(first.count,), repair=repair)
    if wanted == before:
        return Refusal("turn", "not-your-turn", first.piece, repair=repair)
    is_safe = first.target in choices.walks.rules.safe and first.target in seen.places_of(piece)
    return Refusal("turn", "safe" if is_safe else "put-back", first.piece, first.target or "", repair=repair)


def _ends(boards: Mapping[Position, Move]) -> set[Position]:
    return {move.finished for move in boards.values()}


def _explain_own_move(choices: Choices, seen: Position) -> Refusal:
    before, piece, steps = (
        choices.position,
        counter(choices.player),
        choices.walks.track.steps[choices.player],
    )
    gone, come = ((one - other).places_of(piece) for one, other in ((before, seen), (seen, before)))
    back = find_repairs(seen, before)
    if len(gone) > len(come):
        return Refusal("missing", "missing", piece, numbers=(len(gone) - len(come),), repair=back)
    start = steps.get(gone[0], 0) if gone else 0
    if start not in choices.by_start or (not gone and None not in steps):
        return Refusal("extra", "extra", piece, numbers=(1,), repair=back)
    if len(come) > 1:
        return Refusal(RULE, "one-piece", piece, repair=back)

    turn = choices.by_start[start]
    repair = find_repairs(seen, turn.board_at(0)) if isinstance(turn, Turn) else back
    refusal = _explain_step(choices, start, steps.get(come[0]), turn)
    return replace(refusal, piece=piece, place=come[0], repair=repair or back)


def _explain_step(choices: Choices, start: int, end: int | None, turn: Turn | str) -> Refusal:
    """Why one piece cannot have gone from one step to another. An `end` of `None` is off its route."""
    rules, roll = choices.walks.rules, total_of(choices.throw)
    to_finish = choices.walks.track.last_step(choices.player) - start
    if turn == NEED_ROLL:
        return Refusal("enter", NEED_ROLL, numbers=rules.enter)
    if end is None:
        return Refusal(RULE, "off-route")
    if start == 0 and rules.enter and isinstance(turn, Turn):
        return Refusal("enter", "enter-first")
    if roll > to_finish and rules.finish == BOUNCE and isinstance(turn, Turn):
        return Refusal("finish", "bounce", numbers=(roll - to_finish,))
    if end < start:
        return Refusal(RULE, "backwards")
    if end - start > roll and not (start == 0 and rules.enter):
        return Refusal(RULE, "too-far", numbers=(end - start, roll))
    if isinstance(turn, Turn):
        return Refusal(RULE, "steps-left", numbers=(turn.stops[0].step - end,))
    return Refusal("finish", turn, numbers=(to_finish,)) if turn == EXACT_ROLL else Refusal(RULE, turn)
