"""The computer's move in a race, and the reason for it."""

import math

from boardside.engine.game import EASY, HARD
from boardside.engine.games.race.board import SHARE
from boardside.engine.games.race.match import ENTRY_STEPS, RaceMatch
from boardside.engine.games.race.track import counter, owner_of
from boardside.engine.games.race.turns import Turn
from boardside.engine.luck import pick
from boardside.engine.position import Position
from boardside.engine.verdicts import Advice, Move

REASONS = ("pass", "only", "wins", "captures", "enters", "home", "escapes", "best")
HOME_STEPS = 10
"""What it is worth, in steps, to have a piece where nobody can reach it."""


def choose(match: RaceMatch, level: str, luck: int) -> Advice:
    """`easy` moves any piece. `medium` gains most steps on the others, and `hard` also weighs the danger."""
    turns = match.choices.turns
    if level != EASY and turns:
        scores = [_score(match, turn) - (level == HARD) * _risk(match, turn.finished) for turn in turns]
        turns = tuple(turn for turn, score in zip(turns, scores, strict=True) if score == max(scores))
    return advise(match, pick(turns, luck) if turns else None)


def advise(match: RaceMatch, turn: Turn | None) -> Advice:
    """The advice to play this turn. One that ends where it began is not worth walking through."""
    if turn is None or turn.finished == match.position:
        return Advice(Move(match.position), match.position, "pass")
    reason = _find_reason(match, turn)
    return Advice(Move(turn.finished), turn.board_at(0), reason, chores=turn.chores_from(0))


def _worth(match: RaceMatch, player: str, position: Position) -> int:
    """What a player's pieces have achieved, in steps."""
    track, entry = match.walks.track, ENTRY_STEPS * bool(match.walks.rules.enter)
    return sum(
        step + entry + HOME_STEPS * (track.routes[player][step] not in track.shared)
        for step in match.steps_of(player, position)
        if step
    )


def _score(match: RaceMatch, turn: Turn) -> float:
    player, rivals = match.choices.player, len(match.seating.active) - 1
    if match.is_all_home(player, turn.finished):
        return math.inf
    victims = {owner_of(chore.piece) for chore in turn.victims}
    harm = sum(_worth(match, each, match.position) - _worth(match, each, turn.finished) for each in victims)
    return _worth(match, player, turn.finished) + harm / math.sqrt(max(rivals, 1))


def _risk(match: RaceMatch, position: Position) -> float:
    """The steps that the player on turn can expect to lose before their next turn."""
    walks, player = match.walks, match.choices.player
    rules, track = walks.rules, walks.track
    exposed = [
        at for at in position.places_of(counter(player)) if at in track.shared and at not in rules.safe
    ]
    if rules.meeting == SHARE or not exposed:
        return 0
    lost = 0
    for rival in (each for each in match.seating.active if each != player):
        for throw in rules.throws:
            stops = (walks.walk(rival, start, throw) for start in set(match.steps_of(rival, position)))
            hit = {track.routes[rival][each[-1].step] for each in stops if each}.intersection(exposed)
            lost += max((track.steps[player][place] + ENTRY_STEPS for place in hit), default=0)
    return lost / len(rules.throws)


def _find_reason(match: RaceMatch, turn: Turn) -> str:
    """The first thing that is true of the move."""
    track, player = match.walks.track, match.choices.player
    start, end = track.steps[player][turn.source], turn.stops[-1].step
    if match.is_all_home(player, turn.finished):
        return "wins"
    if len(match.choices.turns) == 1:
        return "only"
    if turn.victims:
        return "captures"
    if start == 0:
        return "enters"
    if track.is_home(player, end) and not track.is_home(player, start):
        return "home"
    return "escapes" if _risk(match, turn.finished) < _risk(match, match.position) else "best"
