"""The house rules of race games. Each is offered where it changes a board's rules, and leaves it playable."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace

from boardside.engine.games.race.board import ALLOWED, ANY, BLOCK, BOUNCE, CAPTURE, EXACT, SHARE, Board, Rules
from boardside.engine.games.race.dice import DOUBLES
from boardside.engine.games.race.track import Track
from boardside.engine.games.race.walks import Endless, Walks
from boardside.engine.match import OWN_DIE

Change = Callable[[Rules, Track], Rules]
FINISHES = {"any_finish": ANY, "bounce_back": BOUNCE, "exact_finish": EXACT}
"""Only one of these holds. If several are given, it is the first."""


def _finish_by(finish: str) -> Change:
    return lambda rules, track: replace(rules, finish=finish) if track.home_squares == 1 else rules


def _roll_again(dice: int, throw: int | str) -> Change:
    def change(rules: Rules, track: Track) -> Rules:
        is_new = rules.dice == dice and throw not in rules.again
        return replace(rules, again=(*rules.again, throw)) if is_new else rules

    return change


def _six_to_start(rules: Rules, track: Track) -> Rules:
    return replace(rules, enter=(6,)) if rules.dice == 1 and not rules.enter else rules


def _one_to_start(rules: Rules, track: Track) -> Rules:
    return (
        replace(rules, enter=tuple(sorted({1, *rules.enter}))) if rules.dice == 1 and rules.enter else rules
    )


def _must_enter(rules: Rules, track: Track) -> Rules:
    return replace(rules, must_enter=True) if rules.enter and rules.pieces > 1 else rules


def _blockades(rules: Rules, track: Track) -> Rules:
    return replace(rules, pairs=BLOCK) if rules.pieces > 1 and rules.pairs == ALLOWED else rules


def _make_safe(rules: Rules, places: Collection[str]) -> Rules:
    return replace(rules, safe=tuple(sorted({*rules.safe, *places}))) if rules.meeting != SHARE else rules


def _safe_starts(rules: Rules, track: Track) -> Rules:
    return _make_safe(rules, [route[1] or "" for route in track.routes.values() if route[0]])


CHANGES: Mapping[str, Change] = {
    "six_again": _roll_again(1, 6),
    "doubles_again": _roll_again(2, DOUBLES),
    "lose_third": lambda rules, track: replace(rules, lose_third=True) if rules.again else rules,
    "one_to_start": _one_to_start,
    "six_to_start": _six_to_start,
    "three_tries": lambda rules, track: replace(rules, tries=3) if rules.enter else rules,
    "must_enter": _must_enter,
    "captures": lambda rules, track: replace(rules, meeting=CAPTURE) if rules.meeting == SHARE else rules,
    "safe_starts": _safe_starts,
    "safe_stars": lambda rules, track: _make_safe(rules, rules.stars),
    "friendly": lambda rules, track: replace(rules, meeting=SHARE),
    "blockades": _blockades,
    "rescue": lambda rules, track: replace(rules, rescue=True) if rules.traps else rules,
    **{name: _finish_by(finish) for name, finish in reversed(FINISHES.items())},
}


def apply_house_rules(board: Board, names: Collection[str]) -> Rules:
    rules = board.rules
    for name, change in CHANGES.items():
        if name in names:
            rules = change(rules, board.track)
    return rules


def list_house_rules(board: Board) -> Iterator[str]:
    """The names of those that this board is offered."""
    yield OWN_DIE
    for name in CHANGES:
        if apply_house_rules(board, [name]) != board.rules and _is_playable_with(board, name):
            yield name


def _is_playable_with(board: Board, name: str) -> bool:
    """Only the rules of the start and of the finish change where a piece can get to."""
    if name in FINISHES:
        combinations = [[name], [name, "six_to_start"]]
    else:
        combinations = [[name]] if name == "six_to_start" else []
    try:
        walks = (Walks(board.track, apply_house_rules(board, names)) for names in combinations)
        return all(each.find_dead_end(player) is None for each in walks for player in board.track.distinct)
    except Endless:
        return False
