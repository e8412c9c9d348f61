"""Readings of messy tables, with evidence as the reader gives it, but no picture."""

from collections import defaultdict

from boardside.engine.position import Position
from boardside.engine.reading import SURE, Evidence, Hint, Reading, Status
from boardside.vision.checks.evidence import NOTHING, evidence_of
from boardside.vision.checks.places import SURE_MM, UNCOUNTED
from boardside.vision.declined import status_for
from tests.support.notation import GAME, position


def messy(board, *, toys=(), hand=(), scribbles=(), heaps=(), lines=None, game=GAME):
    """Toys and a hand hide their places, and scribbles hide nothing. A heap hides one of its pieces.

    `lines` gives, for a place, a neighbour and how far from it, in millimetres, one of its pieces seems to
    be.
    """
    board, lines = position(board) if isinstance(board, str) else board, dict(lines or {})
    things = defaultdict(list, {place: [UNCOUNTED] for place in (*toys, *hand, *scribbles, *heaps)})
    heaped, sure = set(heaps), []
    for place, piece in board:
        if place in (*toys, *hand):
            continue
        if place in heaped and board.count(place, piece) > 1:
            heaped.remove(place)
            continue
        neighbour, inside = lines.pop(place, (None, 99))
        share = 1 / (1 + (1 / SURE - 1) ** (inside / SURE_MM))
        things[place].append({piece: share, NOTHING: 1 - share})
        if neighbour and neighbour not in (*toys, *hand):
            things[neighbour].append({piece: 1 - share, NOTHING: share})
        sure += [(place, piece)] * (share >= SURE)
    seen = dict.fromkeys(scribbles, 0.9) | dict.fromkeys(toys, 0.6) | dict.fromkeys(hand, 0.1)
    evidence = {place: evidence_of(things[place], seen.get(place, 1)) for place in game.places}
    unsure = tuple(place for place, said in evidence.items() if said.sureness < SURE)
    hint = Hint.COVERED if hand else Hint.STRANGER if seen else Hint.DOUBTFUL if unsure else None
    piles = tuple(at for at in heaps if at in game.piles)
    if hint is Hint.DOUBTFUL and set(unsure) <= set(piles):
        hint = Hint.HEAP
    status = status_for(hint) if hint else Status.OK
    return Reading(status, game.name, Position.of(sure), hint, unsure, heaps=piles, evidence=evidence)


def with_evidence(reading, **places):
    return Reading(
        **vars(reading) | {"evidence": reading.evidence | {at: Evidence(*e) for at, e in places.items()}}
    )
