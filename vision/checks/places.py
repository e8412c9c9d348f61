"""From the pieces in a survey to a reading: which place each is on, and what is still in doubt."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from boardside.engine.position import Position
from boardside.engine.reading import SURE, Evidence, Hint, Reading, Status
from boardside.vision.arrays import WHITE, Array
from boardside.vision.checks.evidence import NOTHING, Chances, evidence_of
from boardside.vision.declined import status_for
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.geometry.placement import Placement
from boardside.vision.geometry.pose import Pose
from boardside.vision.pieces.found import Found

CARD_MM = 1.5
"""The usual thickness of a piece."""
SURE_MM = 1.8
"""A piece's middle is `SURE` to be on a place when it is this far inside."""
SURE_FOOT_MM, SURE_PER_HEIGHT = 1.0, 0.04
"""The same for a foot that the detector found, which is vaguer the taller its piece."""
CARRIER_SURE_MM, RIDES = 6.0, 0.975
"""A piece on a line is this likely to belong with a carrier that is so far inside. A crew is then `SURE`."""
HAND_MM2 = 1500
"""More than this, unexplained, is a hand or the like, and nothing near it can be trusted."""
UNCOUNTED: Chances = {NOTHING: 0.5}
"""An unexplained thing, or a heap, is as likely as not to be or to hide a piece."""


@dataclass(frozen=True, eq=False)
class Survey:
    """All that is on one flattened board."""

    found: list[Found]
    strangers: Array
    """A mask of the unexplained foreground."""
    crowded: list[Found]
    contrast: float
    """The strength of the art's fine detail in the picture, over its own."""
    heaps: set[str]
    doubts: set[str] = field(default_factory=set)
    """Places on whose art a piece could lie unseen."""
    white: float = WHITE
    """The level of white paper in the picture."""
    washed_out: bool = False
    """So little contrast or colour is left that this is the likeliest cause of any trouble."""
    unproven: set[str] = field(default_factory=set)
    """Places that do not look bare, though nothing was found there that would explain it."""


@dataclass(frozen=True, eq=False)
class Placed:
    found: Found
    sheet: int
    point: Array
    """Where it rests, in millimetres on its sheet."""
    places: tuple[str, ...]
    """One if it is sure. The margin is the empty name."""
    shares: Mapping[str, float] = field(default_factory=dict)
    """The probability of each place that it may be on. With none given, it is surely on the first."""

    @property
    def chances(self) -> Chances:
        return self.found.chances or {self.found.sample.name: 1.0}

    @property
    def likely(self) -> bool:
        """Whether it is more likely there than not."""
        return self.chances.get(NOTHING, 0) < 0.5

    @property
    def named(self) -> bool:
        return self.chances.get(self.found.sample.name, 0) >= SURE


def place_all(placement: Placement, pose: Pose, survey: Survey) -> list[Placed]:
    """The pieces on the board, each once: near a seam, two tiles show the same piece."""
    atlas, resting = placement.atlas, []
    for found in survey.found:
        sheet = atlas.tile_at(found.x, found.y)
        face = found.pixel - atlas.tiles[sheet].shift
        raised = not found.standing and found.example is None
        layers = raised + (_carrier_of(found, survey.found) is not None)
        resting.append(Placed(found, sheet, face - pose.lean(face) * CARD_MM * layers, ()))
    kept: list[Placed] = []
    for piece in sorted(resting, key=lambda p: -_depth(atlas.tiles[p.sheet].sheet.box, p.point)):
        if not any(_is_twin(placement, piece, other) for other in kept):
            places, shares = _places_near(placement, piece, _sure_mm(piece.found)), _shares(atlas, piece)
            kept.append(replace(piece, places=places, shares=shares))
    return [piece for piece in (_with_carrier(placement, piece, kept) for piece in kept) if any(piece.places)]


def _carrier_of(found: Found, others: list[Found]) -> Found | None:
    under = (o for o in others if o.sample.carrier and o.distance(found) < o.sample.radius_mm)
    return None if found.sample.carrier else next(under, None)


def _depth(box: tuple[float, float, float, float], point: Array) -> float:
    """How far inside a box a point is."""
    x, y = point[0] - box[0], point[1] - box[1]
    return float(min(x, y, box[2] - x, box[3] - y))


def _is_twin(placement: Placement, piece: Placed, other: Placed) -> bool:
    if piece.found.example:  # a photographed board is one sheet
        return False
    if piece.found.sample is not other.found.sample or np.abs(piece.point - other.point).max() > 25:
        return False
    apart = np.linalg.norm(placement.on_sheet(piece.sheet, piece.point, other.sheet) - other.point)
    return bool(apart < (0.9 if piece.sheet != other.sheet else 0.5) * piece.found.sample.radius_mm)


def _depths(atlas: Atlas, piece: Placed, within: float) -> dict[str, float]:
    """How far inside each place it is, of those that it is near."""
    inside = piece.point - atlas.place_boxes[:, :2]
    depths = np.minimum(inside, atlas.place_boxes[:, 2:] - inside).min(axis=1)
    return {atlas.place_names[number]: float(depths[number]) for number in np.flatnonzero(depths > -within)}


def _sure_mm(found: Found) -> float:
    return SURE_FOOT_MM + SURE_PER_HEIGHT * found.example.height_mm if found.example else SURE_MM


def _shares(atlas: Atlas, piece: Placed) -> dict[str, float]:
    sure = _sure_mm(piece.found)
    depths = _depths(atlas, piece, 3 * sure)
    shares = {at: 1 / (1 + (1 / SURE - 1) ** (depth / sure)) for at, depth in depths.items()}
    *others, best = sorted(shares, key=shares.__getitem__) or [""]
    if (rest := sum(shares[at] for at in others)) > 0:  # at a corner, they share what the likeliest leaves
        shares |= {at: shares[at] * min(1, (1 - shares[best]) / rest) for at in others}
    return shares


def _places_near(placement: Placement, piece: Placed, sure: float) -> tuple[str, ...]:
    depths = _depths(placement.atlas, piece, sure)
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
            shares = dict.fromkeys(filter(None, piece.places), 1 - RIDES) | {home[0]: RIDES}
            return replace(piece, places=home, shares=shares) if home[0] in piece.places else piece
    return piece


def conclude(placement: Placement, survey: Survey, placed: list[Placed]) -> Reading:
    """It is `ok` if the evidence is `SURE` of every place. Otherwise the hint names the gravest cause."""
    atlas, game = placement.atlas, placement.atlas.appearance.game
    piles = atlas.appearance.piles
    riders = [piece for piece in placed if not piece.found.sample.carrier]
    odd = _false_pawns(riders)
    heaps = survey.heaps | {piece.places[0] for piece in riders if piece.found in survey.crowded}
    # A heap of discs can look like a pawn.
    heaps |= {piece.places[0] for piece in odd if piles.get(piece.places[0]) == piece.found.sample.name}
    lone = (piece for piece in odd if piece.places[0] not in heaps)  # or half a disc, under another piece
    toys = [
        place
        for piece in lone
        for place in _places_near(placement, piece, piece.found.sample.radius_mm)
        if place
    ]
    strange = (*atlas.places_under(survey.strangers), *toys)
    placed = [piece for piece in placed if piece not in odd]
    evidence = _evidence(atlas, survey, placed, {*strange, *heaps, *survey.unproven})
    sure = [piece for piece in placed if len(piece.places) == 1 and piece.named]
    pieces = Position.of((piece.places[0], piece.found.sample.name) for piece in sure)
    if survey.strangers.sum() > HAND_MM2:
        covered = atlas.places_under(survey.strangers)
        return Reading(Status.BLOCKED, game, pieces, Hint.COVERED, covered, evidence=evidence)

    unsure = {place for place, said in evidence.items() if said.sureness < SURE}
    astride = [piece for piece in placed if piece in riders and len(piece.places) > 1 and piece.likely]
    astride = [piece for piece in astride if unsure & set(piece.places)]
    lines = tuple(place for piece in astride for place in piece.places if place)
    vague = unsure - {*strange, *heaps, *lines, *survey.doubts}
    # Where a team may be heaped, a doubt about its number is a heap.
    others = {
        at
        for piece in riders
        for at in piece.places
        if piece.likely and piece.found.sample.name != piles.get(at)
    }
    heaps |= (vague & set(piles)) - others
    doubts = {
        Hint.STRANGER: strange,
        Hint.OVERLAP: tuple(sorted(heaps - set(piles))),
        Hint.ASTRIDE: lines,
        Hint.DOUBTFUL: tuple(sorted(vague - heaps)),
        Hint.UNCLEAR: tuple(sorted(survey.doubts)),
    }
    reading = Reading(Status.OK, game, pieces, heaps=tuple(sorted(heaps & set(piles))), evidence=evidence)
    if hint := next((hint for hint, places in doubts.items() if places), None):
        places = tuple(dict.fromkeys(place for places in doubts.values() for place in places if place))
        reading = replace(reading, status=status_for(hint), hint=hint, places=places)
        if hint is Hint.ASTRIDE:
            between = tuple(sorted(place for place in astride[0].places if place))
            return replace(reading, subject=astride[0].found.sample.name, between=between)
        return reading
    return replace(reading, status=Status.UNSURE, hint=Hint.HEAP, places=reading.heaps) if heaps else reading


def _evidence(atlas: Atlas, survey: Survey, placed: list[Placed], uncounted: set[str]) -> dict[str, Evidence]:
    things = defaultdict[str, list[Chances]](list, {place: [UNCOUNTED] for place in uncounted})
    for piece in placed:
        shares = piece.shares or {piece.places[0]: 1.0}
        if piece.found.sample.carrier:  # the rules imply it, so where it lies is never a doubt
            shares = {piece.places[0]: 1.0} if len(piece.places) == 1 else {}
        for place, share in shares.items():
            here = {name: share * chance for name, chance in piece.chances.items()}
            things[place].append(here | {NOTHING: here.get(NOTHING, 0) + 1 - share})
    hidden = np.bincount(atlas.labels[survey.strangers > 0] + 1, minlength=len(atlas.place_names) + 1)[1:]
    seen = np.maximum(1 - hidden / atlas.place_boxes[:, 2:].prod(axis=1), 0)
    return {
        place: evidence_of(things[place], 0.0 if place in survey.doubts else share)
        for place, share in zip(atlas.place_names, seen.tolist(), strict=True)
    }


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
