"""Pieces that the camera may take for others (`Game.seen_as`), as it takes a king for a man.

Such a piece may show under its own name, as the plain piece, as two of those, or as an overlap on its place.
Boards are compared with every stack flattened to one plain piece, and a stack only has to be in its place.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from boardside.engine.game import Game
from boardside.engine.no_die import look_alikes
from boardside.engine.position import Position
from boardside.engine.reading import SURE, Evidence, Hint, Reading

OVERLAP_CHANCE = 0.5
"""Where pieces overlap, the reader leaves this much or more of a place's evidence to something uncounted."""

Pieces = tuple[str, ...]


class FlatReading(NamedTuple):
    """A reading in which each stack counts as one plain piece, with a note of where the stacks are."""

    reading: Reading
    """With evidence of plain pieces only."""
    stacks: Mapping[str, Pieces]
    """What shows on each place that surely has a stack."""
    heaps: frozenset[str]
    """Places where pieces overlap and none can be named."""

    def restack(self, board: Position) -> Position:
        """Put the stacks that show back into a board of plain pieces."""
        stacked = [place for place in self.stacks if len(board.at(place)) == 1]
        return Position.of(
            [
                *(item for item in board if item[0] not in stacked),
                *((place, piece) for place in stacked for piece in self.stacks[place]),
            ]
        )


def _flatten_place(pieces: Pieces, seen_as: Mapping[str, str]) -> Pieces:
    plain = tuple(sorted(seen_as.get(piece, piece) for piece in pieces))
    is_pair = len(plain) == 2 and plain[0] == plain[1] and plain[0] in pieces
    return plain[:1] if is_pair and plain[0] in seen_as.values() else plain


def flatten(board: Position, seen_as: Mapping[str, str]) -> Position:
    """The board with each stack as one plain piece, which is how a camera may show it."""
    if len(single := dict(board.placed)) == len(board):  # one piece to a place, as on every legal board
        return Position(tuple([(at, seen_as.get(piece, piece)) for at, piece in single.items()]))
    places = board.to_json().items()
    return Position.of((at, piece) for at, there in places for piece in _flatten_place((*there,), seen_as))


def flatten_reading(game: Game, raw: Reading) -> FlatReading:
    """Merge the evidence for each stack into that for its plain piece."""
    seen_as, evidence, stacks, heaps = look_alikes(game), dict(raw.evidence), dict[str, Pieces](), set[str]()
    if not seen_as:
        return FlatReading(raw, stacks, frozenset())
    for place, here in (item for item in raw.evidence.items() if item[1].contents):
        merged, whole, stacked = defaultdict[Pieces, float](float), 0.0, 0.0
        for pieces, chance in here.contents:
            merged[plain := _flatten_place(pieces, seen_as)] += chance
            whole, stacked = whole + chance, stacked + chance * (plain != pieces)
        evidence[place] = Evidence(here.seen, tuple(sorted(merged.items(), key=lambda item: -item[1])))
        likeliest, overlaps = here.contents[0][0], here.seen == 1 and whole <= OVERLAP_CHANCE + 1e-6
        if stacked >= SURE * whole:
            stacks[place] = likeliest
        elif overlaps and not likeliest:
            heaps.add(place)
    return FlatReading(replace(raw, evidence=evidence, heaps=()), stacks, frozenset(heaps))


def add_evidence(game: Game, reading: Reading) -> Reading:
    """A reading whose only doubt is an overlap, with the evidence that this implies if it came with none."""
    if reading.surveyed or reading.hint not in (Hint.OVERLAP, Hint.HEAP) or not look_alikes(game):
        return reading
    doubted = {*reading.places, *reading.heaps}
    evidence = {
        place: Evidence(1.0, ((reading.pieces.at(place), OVERLAP_CHANCE if place in doubted else 1.0),))
        for place in game.places
    }
    return replace(reading, evidence=evidence)
