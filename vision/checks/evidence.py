"""From the pieces that were found to each place's `Evidence`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from boardside.engine.reading import Evidence

NOTHING = ""
NEGLIGIBLE = 1e-3
MOST_CONTENTS = 8

Chances = Mapping[str, float]
"""The probability of each piece, and of `NOTHING`. What is left of 1 is for something that is no piece."""


def evidence_of(objects: Iterable[Chances], seen: float) -> Evidence:
    """Combine the objects on one place, taken as independent, into its likeliest contents."""
    contents: dict[tuple[str, ...], float] = {(): 1.0}
    for chances in objects:
        grown = defaultdict[tuple[str, ...], float](float)
        for pieces, before in contents.items():
            for piece, chance in chances.items():
                if before * chance > NEGLIGIBLE:
                    grown[pieces if piece == NOTHING else tuple(sorted((*pieces, piece)))] += before * chance
        contents = dict(sorted(grown.items(), key=lambda item: -item[1])[:MOST_CONTENTS])
    return Evidence(seen, tuple(contents.items()))
