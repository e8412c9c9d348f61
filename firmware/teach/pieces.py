"""A piece that was shown, and the reader's `Sample` of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

import cv2
import numpy as np
from PIL import Image

from engine.errors import BadInput
from vision.appearance import SAMPLE_PX_PER_MM, Body, Picture, Sample
from vision.arrays import WHITE, Array, above, disc, sampled, stamp
from vision.outlines import outline
from vision.pose import Pose
from vision.rectify import lattice
from vision.shades import EVEN, distance
from vision.study import PHOTO_PX_PER_MM

QUALITIES = (94, 90, 84, 75, 60, 45, 30)
SAME_SIZE = 1.12
"""Printed discs whose diameters are within this factor are of one size."""
EDGE_MM = 1.0
"""This much of a photographed disc's edge is mixed with the board."""
SAME_GROUND_LEVELS, SAME_GROUND_SHARE = 25, 0.5
LIT_SIDE, USUAL_LIGHT = (0.7, 0.9), 0.9
"""This part of a pawn, from dark to bright, is lit without a glint. Most of it gets this share of that."""


@dataclass(frozen=True)
class Piece:
    name: str
    diameter_mm: float
    height_mm: float
    """0 if it is flat."""
    waisted: bool
    """It stands like a pawn, not like a cylinder."""
    plain: bool
    """It is all one colour."""
    carrier: bool
    stand: bool
    """These two are as in `vision.appearance.Sample`."""
    photo: bytes
    """A square JPEG, flattened like the board's, with the foot in the middle."""
    camera: tuple[float, float, float]
    """Where the camera hung for it, in millimetres from the foot."""

    @property
    def body(self) -> Body:
        return Body(self.diameter_mm / 2, self.height_mm, self.waisted)

    @property
    def colour(self) -> tuple[int, int, int]:
        """Its main blue, green and red."""
        scale = 1 / PHOTO_PX_PER_MM
        photo = cv2.resize(decoded(self.photo), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        shape = above(
            outline(Pose(np.array(self.camera[:2]), self.camera[2], 0), np.zeros(2), self.body), 0.5
        )
        inside, middle = np.zeros(photo.shape[:2], np.uint8), (len(photo) - 1) / 2
        stamp(inside, shape, middle, middle, cv2.erode(shape, disc(1.5)))
        colours = photo[inside > 0].astype(float)
        if self.waisted:  # the light on a pawn's side is chance, but its head is always lit
            least, most = (round(share * len(colours)) for share in LIT_SIDE)
            colours = USUAL_LIGHT * colours[np.argsort(colours.sum(axis=1))][least : most + 1]
        blue, green, red = np.minimum(np.median(colours, axis=0) * (255 / WHITE), 255).round()
        return int(blue), int(green), int(red)

    def picture(self, px_per_mm: int, diameter_mm: float | None = None) -> Picture:
        """From above, as a disc that fills a square. The corners carry on its rim."""
        size = diameter_mm or self.diameter_mm
        points = lattice(size, size, px_per_mm)
        if self.plain:
            return np.full((*points.shape[:2], 3), self.colour, np.uint8)
        points -= points.mean(axis=(0, 1))
        reach = np.maximum(np.linalg.norm(points, axis=-1, keepdims=True) / (size / 2 - EDGE_MM), 1)
        photo = decoded(self.photo)
        face = sampled(photo, points / reach * PHOTO_PX_PER_MM + (len(photo) - 1) / 2)
        return np.asarray(cv2.convertScaleAbs(face, alpha=255 / WHITE), dtype=np.uint8)


def encoded_within(picture: Array, most_bytes: int) -> bytes:
    """The best JPEG that fits."""
    image = Image.fromarray(np.ascontiguousarray(picture[..., ::-1]))
    for quality in QUALITIES:
        image.save(file := BytesIO(), "JPEG", quality=quality, subsampling=0)
        if file.tell() <= most_bytes:
            return file.getvalue()
    raise BadInput("the picture is too grainy to keep: take it in more light")


def decoded(photo: bytes) -> Picture:
    with Image.open(BytesIO(photo), formats=["JPEG"]) as image:
        return np.ascontiguousarray(np.asarray(image.convert("RGB"))[..., ::-1])


def samples_of(pieces: Sequence[Piece]) -> tuple[Sample, ...]:
    """Printed discs of about one size get exactly one, so that the reader weighs them against each other."""
    printed = [piece for piece in pieces if not piece.plain]
    printed += [piece for piece in pieces if piece.plain and any(_is_sibling(piece, p) for p in printed)]
    sizes: list[list[Piece]] = []
    for piece in sorted(printed, key=lambda piece: piece.diameter_mm):
        if not sizes or piece.diameter_mm > SAME_SIZE * sizes[-1][0].diameter_mm:
            sizes.append([])
        sizes[-1].append(piece)
    shared = {piece.name: float(np.median([p.diameter_mm for p in same])) for same in sizes for piece in same}
    return tuple(
        Sample(
            piece.name,
            piece.picture(SAMPLE_PX_PER_MM, shared.get(piece.name)),
            carrier=piece.carrier,
            stand=piece.stand,
            body=None if piece.name in shared else piece.body,
        )
        for piece in pieces
    )


def _is_sibling(plain: Piece, printed: Piece) -> bool:
    """A token with a thin 1 on it looks plain, but only its print tells it from the 2."""
    if (
        plain.height_mm
        or plain.carrier
        or not 1 / SAME_SIZE < plain.diameter_mm / printed.diameter_mm < SAME_SIZE
    ):
        return False
    near = distance(printed.picture(1), np.array(plain.colour), EVEN) < SAME_GROUND_LEVELS
    return bool(near.mean() > SAME_GROUND_SHARE)
