"""Which of the tokens that were shown each level of computer player still knows."""

from boardside.engine.game import EASY, MEDIUM
from boardside.engine.games.souvenirs.match import SouvenirsMatch
from boardside.engine.luck import fraction

SPANS = {EASY: (0, 1, 1, 2), MEDIUM: (2, 4, 6, 9)}
"""For how many rounds a token stays in mind, each span as likely as the next. `hard` never forgets."""


def remembered(match: SouvenirsMatch, level: str) -> dict[str, str]:
    """A span is fixed by the showing, not by luck, so what is forgotten stays so until it is shown again."""
    faces = dict(match.known)
    if level not in SPANS:
        return faces
    spans, table = SPANS[level], len(match.players)
    for dot, seat in match.shown_at:
        span = spans[int(fraction(dot, faces[dot], seat, match.turn) * len(spans))]
        if match.seating.turns - seat > span * table:
            del faces[dot]
    return faces
