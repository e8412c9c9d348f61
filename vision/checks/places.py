"""From the pieces that were found to a reading: which place each is on, and what is still in doubt."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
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
from boardside.vision.pieces.found import FoundPiece

CARD_MM = 1.5
"""The usual thickness of a piece."""
SURE_MM = 1.8
"""A piece's middle is `SURE` to be on a place when it is this far inside."""
SURE_FOOT_MM = 1.0
"""As `SURE_MM`, for a foot that the detector found."""
SURE_PER_HEIGHT = 0.04
"""This share of the piece's height is added, since a tall piece's foot is vaguer."""
OVERHANG_MM = 4.0
"""A team of cubes nearly fills its home, so one is at home with its middle this far into the margin."""
CARRIER_SURE_MM = 6.0
"""A carrier this far inside a place settles where a piece on it belongs."""
RIDES = 0.975
"""The probability that the piece is then on the carrier's place. It is high enough to keep a crew `SURE`."""
HAND_MM2 = 1500
"""More than this, unexplained, is a hand or the like, and nothing near it can be trusted."""
UNCOUNTED: Chances = {NOTHING: 0.5}
"""An unexplained object, or a heap, is as likely as not to be or to hide a piece."""


@dataclass(frozen=True, eq=False)
class BoardContents:
    """All that is on one flattened board."""

    found: list[FoundPiece]
    foreground: Array
    """A mask of the unexplained foreground."""
    crowded: list[FoundPiece]
    """Pieces that overlap, or among which another could be hidden."""
    contrast: float
    """The strength of the art's fine detail in the picture, over its own."""
    heaps: set[str]
    white: float = WHITE
    """The level of white paper in the picture."""
    washed_out: bool = False
    """So little contrast or colour is left that this is the likeliest cause of any trouble."""
    unproven: set[str] = field(default_factory=set)
    """Places that do not look bare, though nothing was found there that would explain it."""


@dataclass(frozen=True, eq=False)
class PlacedPiece:
    """A piece that was found, and the places that it may be on."""

    found: FoundPiece
    sheet: int
    point: Array
    """Where it rests, in millimetres on its sheet."""
    places: tuple[str, ...]
    """The likeliest place, and a second if it is near a line. The margin has the empty name."""
    shares: Mapping[str, float] = field(default_factory=dict)
    """The probability of each place that it may be on. With none given, it is surely on the first."""

    @property
    def chances(self) -> Chances:
        return self.found.chances or {self.found.sample.name: 1.0}

    @property
    def is_likely(self) -> bool:
        """Whether it is more likely there than not."""
        return self.chances.get(NOTHING, 0) < 0.5

    @property
    def is_identified(self) -> bool:
        """Whether its kind is `SURE`."""
        return self.chances.get(self.found.sample.name, 0) >= SURE


def place_all(placement: Placement, pose: Pose, contents: BoardContents) -> list[PlacedPiece]:
    """Assign the pieces to places. Near a seam two tiles show the same piece, which is kept once."""
    atlas, resting = placement.atlas, []
    carriers = [found for found in contents.found if found.sample.carrier]
    for found in contents.found:
        sheet = atlas.tile_at(found.x, found.y)
        face = found.pixel - atlas.tiles[sheet].shift
        raised = not found.is_standing and found.example is None
        layers = raised + (_carrier_of(found, carriers) is not None)
        resting.append(PlacedPiece(found, sheet, face - pose.lean(face) * CARD_MM * layers, ()))
    resting.sort(key=lambda piece: -_depth(atlas.tiles[piece.sheet].sheet.box, piece.point))
    kept: list[PlacedPiece] = []
    for piece, in_all in zip(resting, _measure_depths(atlas, resting), strict=True):
        # A photographed board is one sheet.
        if piece.found.example or not any(_is_duplicate(placement, piece, other) for other in kept):
            sure = _sure_mm(piece.found)
            depths = _keep_near(atlas, piece, in_all, 3 * sure)
            kept.append(replace(piece, places=_pick_places(depths, sure), shares=_share_out(depths, sure)))
    return [piece for piece in (_with_carrier(placement, piece, kept) for piece in kept) if any(piece.places)]


def _carrier_of(found: FoundPiece, others: list[FoundPiece]) -> FoundPiece | None:
    under = (o for o in others if o.sample.carrier and o.distance(found) < o.sample.radius_mm)
    return None if found.sample.carrier else next(under, None)


def _depth(box: tuple[float, float, float, float], point: Array) -> float:
    """How far inside a box a point is."""
    x, y = point[0] - box[0], point[1] - box[1]
    return float(min(x, y, box[2] - x, box[3] - y))


def _is_duplicate(placement: Placement, piece: PlacedPiece, other: PlacedPiece) -> bool:
    """Whether two finds are one piece."""
    if piece.found.sample is not other.found.sample or np.abs(piece.point - other.point).max() > 25:
        return False
    apart = np.linalg.norm(placement.on_sheet(piece.sheet, piece.point, other.sheet) - other.point)
    return bool(apart < (0.9 if piece.sheet != other.sheet else 0.5) * piece.found.sample.radius_mm)


def _measure_depths(atlas: Atlas, pieces: Sequence[PlacedPiece]) -> Array:
    """How far inside each place each piece is."""
    left, top, width, height = atlas.place_boxes.T
    points = np.reshape([piece.point for piece in pieces], (-1, 2))
    x, y = points[:, :1] - left, points[:, 1:] - top
    return np.asarray(np.minimum(np.minimum(x, width - x), np.minimum(y, height - y)))


def _keep_near(atlas: Atlas, piece: PlacedPiece, depths: Array, within: float) -> dict[str, float]:
    """Of a piece's `depths`, those of the places that it is near."""
    near = {atlas.place_names[number]: float(depths[number]) for number in (depths > -within).nonzero()[0]}
    homes = [place for place in near if atlas.appearance.piles.get(place) == piece.found.sample.name]
    if piece.found.is_cube and homes == [*near]:
        return {place: depth + OVERHANG_MM for place, depth in near.items()}
    return near


def _sure_mm(found: FoundPiece) -> float:
    """How far inside a place a piece must be, to be surely on it."""
    return SURE_FOOT_MM + SURE_PER_HEIGHT * found.example.height_mm if found.example else SURE_MM


def _share_out(depths: Mapping[str, float], sure: float) -> dict[str, float]:
    """The probability that a piece is on each place, from how far inside each it is."""
    shares = {at: 1 / (1 + (1 / SURE - 1) ** (depth / sure)) for at, depth in depths.items()}
    *others, best = sorted(shares, key=shares.__getitem__) or [""]
    if (rest := sum(shares[at] for at in others)) > 0:  # at a corner, they share what the likeliest leaves
        shares |= {at: shares[at] * min(1, (1 - shares[best]) / rest) for at in others}
    return shares


def _places_near(placement: Placement, piece: PlacedPiece, sure: float) -> tuple[str, ...]:
    (depths,) = _measure_depths(placement.atlas, [piece])
    return _pick_places(_keep_near(placement.atlas, piece, depths, sure), sure)


def _pick_places(depths: Mapping[str, float], sure: float) -> tuple[str, ...]:
    """The one or two places that a piece may be on, the likeliest first."""
    near = sorted((name for name in depths if depths[name] > -sure), key=lambda name: -depths[name])
    if len(near) == 1 and depths[near[0]] < sure:
        near.append("")
    return tuple(near[:2])


def _with_carrier(placement: Placement, piece: PlacedPiece, everything: list[PlacedPiece]) -> PlacedPiece:
    """Give a piece that is on a line the place of the carrier under it, if that is clear."""
    if len(piece.places) < 2:
        return piece
    carrier = _carrier_of(piece.found, [other.found for other in everything])
    for other in everything:
        if other.found is carrier and len(home := _places_near(placement, other, CARRIER_SURE_MM)) == 1:
            shares = dict.fromkeys(filter(None, piece.places), 1 - RIDES) | {home[0]: RIDES}
            return replace(piece, places=home, shares=shares) if home[0] in piece.places else piece
    return piece


def make_reading(placement: Placement, contents: BoardContents, placed: list[PlacedPiece]) -> Reading:
    """Make the reading.

    It is `ok` if the evidence is `SURE` of every place. If not, the hint names the gravest cause.
    """
    atlas, game = placement.atlas, placement.atlas.appearance.game
    piles = atlas.appearance.piles
    riders = [piece for piece in placed if not piece.found.sample.carrier]
    false_pawns = _find_false_pawns(riders)
    heaps = contents.heaps | {piece.places[0] for piece in riders if piece.found in contents.crowded}
    # A heap of discs can look like a pawn.
    heaps |= {
        piece.places[0] for piece in false_pawns if piles.get(piece.places[0]) == piece.found.sample.name
    }
    # Any other is a toy, or half a disc that lies under another piece.
    lone = (piece for piece in false_pawns if piece.places[0] not in heaps)
    toys = [
        place
        for piece in lone
        for place in _places_near(placement, piece, piece.found.sample.radius_mm)
        if place
    ]
    unexplained = (*atlas.places_under(contents.foreground), *toys)
    placed = [piece for piece in placed if piece not in false_pawns]
    evidence = _collect_evidence(atlas, contents, placed, {*unexplained, *heaps, *contents.unproven})
    sure = [piece for piece in placed if len(piece.places) == 1 and piece.is_identified]
    pieces = Position.of((piece.places[0], piece.found.sample.name) for piece in sure)
    if np.count_nonzero(contents.foreground) > HAND_MM2:
        covered = atlas.places_under(contents.foreground)
        return Reading(Status.BLOCKED, game, pieces, Hint.COVERED, covered, evidence=evidence)

    unsure = {place for place, said in evidence.items() if said.sureness < SURE}
    astride = [piece for piece in placed if piece in riders and len(piece.places) > 1 and piece.is_likely]
    astride = [piece for piece in astride if unsure & set(piece.places)]
    lines = tuple(place for piece in astride for place in piece.places if place)
    vague = unsure - {*unexplained, *heaps, *lines}
    # Where a team may be heaped, a doubt about its number is a heap.
    with_other_pieces = {
        at
        for piece in riders
        for at in piece.places
        if piece.is_likely and piece.found.sample.name != piles.get(at)
    }
    heaps |= (vague & set(piles)) - with_other_pieces
    doubts = {
        Hint.STRANGER: unexplained,
        Hint.OVERLAP: tuple(sorted(heaps - set(piles))),
        Hint.ASTRIDE: lines,
        Hint.DOUBTFUL: tuple(sorted(vague - heaps)),
    }
    reading = Reading(Status.OK, game, pieces, heaps=tuple(sorted(heaps & set(piles))), evidence=evidence)
    hint = next((hint for hint, places in doubts.items() if places), None)
    if hint is None and heaps:
        return replace(reading, status=Status.UNSURE, hint=Hint.HEAP, places=reading.heaps)
    if hint is None:
        return reading
    places = tuple(dict.fromkeys(place for places in doubts.values() for place in places if place))
    reading = replace(reading, status=status_for(hint), hint=hint, places=places)
    if hint is Hint.ASTRIDE:
        between = tuple(sorted(place for place in astride[0].places if place))
        return replace(reading, subject=astride[0].found.sample.name, between=between)
    return reading


def _collect_evidence(
    atlas: Atlas, contents: BoardContents, placed: list[PlacedPiece], uncounted: set[str]
) -> dict[str, Evidence]:
    """Each place's evidence. The `uncounted` places may hold something more than was found."""
    objects = defaultdict[str, list[Chances]](list, {place: [UNCOUNTED] for place in uncounted})
    for piece in placed:
        shares = piece.shares or {piece.places[0]: 1.0}
        if piece.found.sample.carrier:  # the rules imply it, so where it lies is never a doubt
            shares = {piece.places[0]: 1.0} if len(piece.places) == 1 else {}
        for place, share in shares.items():
            here = {name: share * chance for name, chance in piece.chances.items()}
            objects[place].append(here | {NOTHING: here.get(NOTHING, 0) + 1 - share})
    under = atlas.labels.take(np.flatnonzero(contents.foreground > 0))
    hidden = np.bincount(under + 1, minlength=len(atlas.place_names) + 1)[1:]
    seen = np.maximum(1 - hidden / atlas.place_boxes[:, 2:].prod(axis=1), 0)
    bare = evidence_of([], 1.0)
    return {
        place: evidence_of(objects[place], share) if place in objects or share < 1 else bare
        for place, share in zip(atlas.place_names, seen.tolist(), strict=True)
    }


def _find_false_pawns(riders: list[PlacedPiece]) -> list[PlacedPiece]:
    """Find the toys that only look like pawns.

    Pawns come as whole teams, so one alone or among its team's printed discs is none.
    """
    kinds = Counter((piece.found.sample.name, piece.found.is_pawn) for piece in riders)
    return [
        piece
        for piece in riders
        if piece.found.is_pawn
        and piece.found.sample.pawn
        and (kinds[piece.found.sample.name, True] < 2 or kinds[piece.found.sample.name, False])
    ]
