"""From the pieces in a survey to a reading: which place each is on, and what is still in doubt."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from engine.position import Position
from engine.reading import Hint, Reading, Status
from vision.arrays import Array
from vision.declined import status_for
from vision.found import Found
from vision.placement import Placement
from vision.pose import Pose
from vision.survey import Survey

CARD_MM = 1.5
"""The usual thickness of a piece."""
SURE_MM = 1.8
"""A piece's middle must be this far inside its place."""
CARRIER_SURE_MM = 6.0
HAND_MM2 = 1500
"""More than this, unexplained, is a hand or the like, and nothing near it can be trusted."""


@dataclass(frozen=True, eq=False)
class Placed:
    found: Found
    sheet: int
    point: Array
    """Where it rests, in millimetres on its sheet."""
    places: tuple[str, ...]
    """One if it is sure. The margin is the empty name."""


def place_all(placement: Placement, pose: Pose, survey: Survey) -> list[Placed]:
    """The pieces on the board, each once: near a seam, two tiles show the same piece."""
    atlas, resting = placement.atlas, []
    for found in survey.found:
        sheet = atlas.tile_at(found.x, found.y)
        face = found.pixel - atlas.tiles[sheet].shift
        layers = (not found.standing) + (_carrier_of(found, survey.found) is not None)
        resting.append(Placed(found, sheet, face - pose.lean(face) * CARD_MM * layers, ()))
    kept: list[Placed] = []
    for piece in sorted(resting, key=lambda p: -_depth(atlas.tiles[p.sheet].sheet.box, p.point)):
        if not any(_is_twin(placement, piece, other) for other in kept):
            kept.append(replace(piece, places=_places_near(placement, piece, SURE_MM)))
    return [piece for piece in (_with_carrier(placement, piece, kept) for piece in kept) if any(piece.places)]


def _carrier_of(found: Found, others: list[Found]) -> Found | None:
    under = (o for o in others if o.sample.carrier and o.distance(found) < o.sample.radius_mm)
    return None if found.sample.carrier else next(under, None)


def _depth(box: tuple[float, float, float, float], point: Array) -> float:
    """How far inside a box a point is."""
    x, y = point[0] - box[0], point[1] - box[1]
    return float(min(x, y, box[2] - x, box[3] - y))


def _is_twin(placement: Placement, piece: Placed, other: Placed) -> bool:
    if piece.found.sample is not other.found.sample or np.abs(piece.point - other.point).max() > 25:
        return False
    apart = np.linalg.norm(placement.on_sheet(piece.sheet, piece.point, other.sheet) - other.point)
    return bool(apart < (0.9 if piece.sheet != other.sheet else 0.5) * piece.found.sample.radius_mm)


def _places_near(placement: Placement, piece: Placed, sure: float) -> tuple[str, ...]:
    atlas = placement.atlas
    inside = piece.point - atlas.place_boxes[:, :2]
    all_depths = np.minimum(inside, atlas.place_boxes[:, 2:] - inside).min(axis=1)
    depths = {atlas.place_names[number]: all_depths[number] for number in np.flatnonzero(all_depths > -sure)}
    near = sorted(depths, key=lambda name: -depths[name])
    if len(near) == 1 and depths[near[0]] < sure:
        near.append("")
    return tuple(near[:2])


def _with_carrier(placement: Placement, piece: Placed, everything: list[Placed]) -> Placed:
    """A rider on a line belongs where its carrier does."""
    if len(piece.places) < 2:
        return piece
    carrier = _carrier_of(piece.found, [other.found for other in everything])
    for other in everything:
        if other.found is carrier and len(home := _places_near(placement, other, CARRIER_SURE_MM)) == 1:
            return replace(piece, places=home) if home[0] in piece.places else piece
    return piece


def conclude(placement: Placement, survey: Survey, placed: list[Placed]) -> Reading:
    atlas, game = placement.atlas, placement.atlas.appearance.game
    piles = atlas.appearance.piles
    if survey.strangers.sum() > HAND_MM2:
        return Reading(Status.BLOCKED, game, hint=Hint.COVERED, places=atlas.places_under(survey.strangers))

    riders = [piece for piece in placed if not piece.found.sample.carrier]
    odd = _false_pawns(riders)
    heaps = survey.heaps | {piece.places[0] for piece in riders if piece.found in survey.crowded}
    # A heap of discs can look like a pawn.
    heaps |= {piece.places[0] for piece in odd if piles.get(piece.places[0]) == piece.found.sample.name}
    astride = [piece for piece in riders if len(piece.places) > 1 and piece not in odd]
    toys = [place for piece in odd for place in piece.places if piece.places[0] not in heaps]
    doubts = {
        Hint.STRANGER: (*atlas.places_under(survey.strangers), *toys),
        Hint.OVERLAP: tuple(sorted(heaps - set(piles))),
        Hint.ASTRIDE: tuple(place for piece in astride for place in piece.places),
        Hint.UNCLEAR: tuple(sorted(survey.doubts)),
    }
    sure = [piece for piece in placed if len(piece.places) == 1 and piece not in odd]
    sure = [piece for piece in sure if piece.places[0] not in survey.doubts]
    pieces = Position.of((piece.places[0], piece.found.sample.name) for piece in sure)
    reading = Reading(Status.OK, game, pieces, heaps=tuple(sorted(heaps & set(piles))))
    if hint := next((hint for hint, places in doubts.items() if places), None):
        places = tuple(dict.fromkeys(place for places in doubts.values() for place in places if place))
        reading = replace(reading, status=status_for(hint), hint=hint, places=places)
        if hint is Hint.ASTRIDE:
            between = tuple(sorted(place for place in astride[0].places if place))
            return replace(reading, subject=astride[0].found.sample.name, between=between)
        return reading
    return replace(reading, status=Status.UNSURE, hint=Hint.HEAP, places=reading.heaps) if heaps else reading


def _false_pawns(riders: list[Placed]) -> list[Placed]:
    """Pawns come as whole teams. One alone, or among its team's printed discs, is some other toy."""
    kinds = Counter((piece.found.sample.name, piece.found.standing) for piece in riders)
    return [
        piece
        for piece in riders
        if piece.found.standing
        and piece.found.sample.pawn
        and (kinds[piece.found.sample.name, True] < 2 or kinds[piece.found.sample.name, False])
    ]
