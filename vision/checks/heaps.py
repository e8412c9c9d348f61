"""Pieces that lie on one another. They cannot be counted, but where they are can be told."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from vision.arrays import Array, blobs, disc, sampled, window
from vision.geometry.atlas import Atlas
from vision.pieces.discs import Piece

OVERLAPPING = 0.82
"""Discs overlap if their middles are nearer than this share of their radii together."""
PEEP_MM, PEEP_SHARE = 1.3, 0.15
"""A disc lies on another if its colour shows this far beyond its edge, for this share of the way round."""
LARGEST_HEAP_MM2 = 1100
HEAP_COLOUR_SHARE = 0.2
SPILL_MM = 3
"""A heap may overhang its place by twice this."""
UNDERLAY_RADII = (1.3, 2.0)
_RING = np.exp(2j * np.pi * np.arange(40) / 40).view(float).reshape(-1, 2)

Index = tuple[slice, slice]
ColourOf = Callable[[str, Index], Array]
"""Within a box of the atlas, a mask of a piece's colour where the art does not have it."""


def find_heaps(atlas: Atlas, riders: Sequence[Piece], strangers: Array, colour_of: ColourOf) -> set[str]:
    """The places that hold heaps. What they explain is taken out of `strangers`."""
    discs = [piece for piece in riders if _may_be_heaped(atlas, piece)]
    homes = {piece: atlas.place_at(piece.x, piece.y) for piece in discs}
    heaps = {
        place
        for piece, place in homes.items()
        if place
        and (
            _lies_on_another(piece, discs, colour_of)
            or (place in atlas.appearance.piles and not piece.sample.body and _overlaps(piece, discs))
        )
    }
    for rim, box in blobs(strangers, 0):
        index = window(*box, 0, strangers.shape)
        blob = np.zeros_like(strangers[index])
        cv2.drawContours(blob, [rim], -1, (1,), -1, offset=(-box[0], -box[1]))
        place, area = atlas.place_at(box[0] + box[2] / 2, box[1] + box[3] / 2), int(blob.sum())
        if not place or area > LARGEST_HEAP_MM2:
            continue
        beyond = blob & (atlas.labels[index] != atlas.place_names.index(place))
        kinds = {atlas.appearance.piles.get(place), *(p.sample.name for p in discs if homes[p] == place)}
        coloured = any(
            (colour_of(kind, index) & blob).sum() >= HEAP_COLOUR_SHARE * area for kind in kinds if kind
        )
        if coloured and not cv2.erode(beyond, disc(SPILL_MM), borderValue=(0,)).any():
            strangers[index] &= 1 - blob
            heaps.add(place)
    return heaps


def _may_be_heaped(atlas: Atlas, piece: Piece) -> bool:
    is_counter = piece.sample.body is not None and piece.sample.name in atlas.appearance.piles.values()
    return (piece.sample.pawn or is_counter) and not piece.standing


def _overlaps(piece: Piece, discs: Sequence[Piece]) -> bool:
    return any(
        other is not piece and piece.distance(other) < 2 * OVERLAPPING * piece.radius_mm
        for other in discs
    )


def _lies_on_another(piece: Piece, discs: Sequence[Piece], colour_of: ColourOf) -> bool:
    reach = piece.radius_mm + PEEP_MM
    rows, columns = index = window(piece.x, piece.y, 1, 1, round(reach) + 1, (1 << 16, 1 << 16))
    ring = piece.pixel + _RING * reach
    peeping = (
        sampled(colour_of(piece.sample.name, index) * np.uint8(100), ring - (columns.start, rows.start)) > 60
    )
    if peeping.mean() < PEEP_SHARE:
        return False
    for other in discs:
        if other is not piece:
            peeping &= np.linalg.norm(ring - other.pixel, axis=1) > reach + 0.3
    return bool(peeping.mean() >= PEEP_SHARE)


def forgive_underlay(strangers: Array, stands: Sequence[Piece]) -> None:
    """A stand that is put down a little askew shows a crescent of the piece under it. That is no stranger."""
    for rim, _ in blobs(strangers, 0) if stands else ():
        for stand in stands:
            distances = np.linalg.norm(rim[:, 0] - stand.pixel, axis=1) / stand.radius_mm
            if distances.min() < UNDERLAY_RADII[0] and distances.max() < UNDERLAY_RADII[1]:
                cv2.drawContours(strangers, [rim], -1, (0,), -1)
