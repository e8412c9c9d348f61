"""The computer players, and the two plain ones that they are measured against."""

from collections.abc import Mapping

from boardside.engine.game import HARD
from boardside.engine.games.souvenirs.match import SouvenirsMatch
from boardside.engine.games.souvenirs.memory import recall_tokens
from boardside.engine.games.souvenirs.pieces import BACK, FIGURES, TOKENS, ZONE_SIZE
from boardside.engine.luck import pick
from boardside.engine.match import FACES
from boardside.engine.verdicts import Advice, Move

REASONS = ("pass", "wins", "yours", "friend", "new", "forgotten", "nearer", "next-roll", "only", "nothing")
COLLECTS, UNKNOWN, NOTHING = range(3)
UNKNOWN_WORTH = 0.3
"""The worth of an unknown token, where one that is sure to be collected is worth 1."""


def choose(match: SouvenirsMatch, level: str, luck: int) -> Advice:
    """The move of a computer player at this level, with its reason."""
    if not (dots := match.landings()):
        return Advice(Move(match.position), match.position, "pass", piece=match.mover()[0])
    faces = _known_faces(match, level)
    kinds = _classify_dots(match, faces)

    def rank(dot: str) -> tuple[int, int, float, int]:
        buyer = match.buyer(faces.get(dot, BACK))
        zone = match.bought.count(buyer) if buyer else 0
        return (
            kinds.get(dot, NOTHING),
            -zone,
            -_rate_next_roll(match, kinds, dot),
            _find_nearest_goal(match, kinds, dot)[0],
        )

    ranks = {dot: rank(dot) for dot in dots}
    dot = pick([dot for dot in dots if ranks[dot] == min(ranks.values())], luck, match.seating.turns, dots[0])
    return _make_advice(match, dot, *_reason_for(match, faces, kinds, dot))


def yardstick(match: SouvenirsMatch, greedy: bool, luck: int) -> Advice:
    """The baseline move: onto the best kind of dot if `greedy`, or else any."""
    if not (dots := match.landings()):
        return Advice(Move(match.position), match.position)
    kinds = _classify_dots(match, _known_faces(match, HARD)) if greedy else {}
    best = min(kinds.get(dot, NOTHING) for dot in dots)
    return _make_advice(match, pick([dot for dot in dots if kinds.get(dot, NOTHING) == best], luck))


def _known_faces(match: SouvenirsMatch, level: str) -> dict[str, str]:
    """Every token on the board, as this level knows it."""
    known = recall_tokens(match, level)
    return {dot: known.get(dot, p) if p == BACK else p for dot, p in match.position if p in TOKENS}


def _classify_dots(match: SouvenirsMatch, faces: Mapping[str, str]) -> dict[str, int]:
    """The dots that are worth landing on, each as `COLLECTS` or `UNKNOWN`."""
    wanted = {face for face in set(faces.values()) if match.buyer(face)}
    return {dot: UNKNOWN if f == BACK else COLLECTS for dot, f in faces.items() if f == BACK or f in wanted}


def _rate_next_roll(match: SouvenirsMatch, kinds: Mapping[str, int], dot: str) -> float:
    """What the next roll is worth from this dot, summed over the die."""
    others = [at for at, piece in match.position if piece in FIGURES and piece != match.mover()[0]]
    best = [
        min(
            (kinds.get(to, NOTHING) for to in match.board.landings(dot, n, match.is_fast, others)),
            default=NOTHING,
        )
        for n in FACES
    ]
    return best.count(COLLECTS) + UNKNOWN_WORTH * best.count(UNKNOWN)


def _find_nearest_goal(match: SouvenirsMatch, kinds: Mapping[str, int], dot: str) -> tuple[int, str]:
    """The steps to the next token to go for, and its dot."""
    goals = [(kind, match.board.distance(dot, goal), goal) for goal, kind in kinds.items() if goal != dot]
    return min(goals, default=(NOTHING, 0, ""))[1:]


def _reason_for(
    match: SouvenirsMatch, faces: Mapping[str, str], kinds: Mapping[str, int], dot: str
) -> tuple[str, str, str]:
    """A key of `REASONS`, a place and a piece, for a move to this dot."""
    piece, start = match.mover()
    if buyer := match.buyer(faces.get(dot, BACK)):
        wins = match.bought.count(buyer) == ZONE_SIZE - 1
        return "wins" if wins else "yours" if buyer == match.turn else "friend", dot, faces[dot]
    if dot in kinds:
        return "forgotten" if dot in dict(match.known) else "new", dot, BACK
    if len(match.landings()) == 1:
        return "only", dot, piece
    steps, goal = _find_nearest_goal(match, kinds, dot)
    if goal and steps < match.board.distance(start, goal):
        return "nearer", goal, faces[goal]
    return "next-roll" if _rate_next_roll(match, kinds, dot) else "nothing", dot, piece


def _make_advice(
    match: SouvenirsMatch, dot: str, reason: str = "", place: str = "", piece: str = ""
) -> Advice:
    mover, start = match.mover()
    return Advice(Move(match.finished(dot)), match.position.moved(mover, start, dot), reason, place, piece)
