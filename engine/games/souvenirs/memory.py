"""Which of the tokens that were shown each level of computer player still knows."""

from boardside.engine.game import EASY, MEDIUM
from boardside.engine.games.souvenirs.match import SouvenirsMatch
from boardside.engine.luck import fraction

SPANS = {EASY: (0, 1, 1, 2), MEDIUM: (2, 4, 6, 9)}
"""For how many rounds a token stays in mind, each span as likely as the next. `hard` never forgets."""


def recall_tokens(match: SouvenirsMatch, level: str) -> dict[str, str]:
    """The tokens that a computer player at this level still remembers, by their dots.

    How long one is remembered follows from when it was shown, so it stays forgotten until it is shown again.
    """
    faces = dict(match.known)
    if level not in SPANS:
        return faces
    spans, player_count = SPANS[level], len(match.players)
    for dot, shown_in_turn in match.shown_at:
        span = spans[int(fraction(dot, faces[dot], shown_in_turn, match.turn) * len(spans))]
        if match.seating.turns - shown_in_turn > span * player_count:
            del faces[dot]
    return faces
