"""Painting pieces, their shadows and hands onto a board, with the truth about every pixel."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.detector import art
from benchmarks.detector.art import PX_PER_MM
from benchmarks.detector.exposure import Room
from benchmarks.detector.solids import Solid
from boardside.vision.arrays import Array

SIZE_MM = 160
SIZE = SIZE_MM * PX_PER_MM
COVER = 255
"""In `Table.owners`, where 0 is the board. Any other value is a row of `Table.pieces`."""
MARGIN = 128
"""Around the canvas, in pixels, so that what overhangs needs no care."""
_SKY = np.array(
    [(0, 0, 1), *((0.7 * np.cos(turn), 0.7 * np.sin(turn), 0.7) for turn in np.arange(5) * 1.257)]
)
"""The directions from which the room's light is taken to come."""


@dataclass(frozen=True)
class _Sprite:
    colours: Array
    mask: Array
    shade: Array
    foot: Array


def _is_shaded(points: Array, normals: Array, whole: Array, towards: Array) -> Array:
    """For each point, whether some other part of the `whole` solid hides the light that it faces."""
    slope = (towards[:2] / towards[2])[:, None].astype(np.float32)

    def shadow_of(spots: Array) -> Array:
        x, y = ((spots[:2] - slope * spots[2]) * 1.5).astype(np.int32) & 255
        return np.asarray(256 * x + y)

    highest = np.zeros(256 * 256, np.float32)
    np.maximum.at(highest, shadow_of(whole), whole[2])
    return np.asarray((highest[shadow_of(points + normals)] > points[2] + 2) & (towards @ normals > 0))


def _sprite(rng: Generator, solid: Solid, turn: float, lean: Array, room: Room, same_ink: bool) -> _Sprite:
    cos, sin = np.cos(turn), np.sin(turn)
    spin = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]], np.float32)
    toward = np.array([*-lean, 1], np.float32) / np.float32(np.hypot(1, np.hypot(*lean)))
    cloud = solid.cloud.compress(toward @ spin @ solid.cloud[3:6] > -0.1, axis=1)
    points, normals, whole = spin @ cloud[:3], spin @ cloud[3:6], spin @ solid.cloud[:3, ::2]
    halfway = (toward + room.lamp) / np.linalg.norm(toward + room.lamp)
    direct = np.maximum(room.lamp @ normals, 0) / room.lamp[2]
    mirrored = np.maximum(halfway @ normals, 0) ** solid.polish * np.where(normals[2] > 0.999, 0.05, 1)
    # Plastic also mirrors the room wherever it is seen at a glancing angle, and lets light into its shade.
    glint = solid.gloss * (mirrored + 0.1 * (1 - np.abs(toward @ normals)) ** 3)
    sky = 0.62 + 0.38 * normals[2]
    if room.self_shade and solid.height_mm > 5:
        direct = direct * (1 - room.self_shade * _is_shaded(points, normals, whole, room.lamp))
        sky = sky * (
            1 - room.self_shade * np.mean([_is_shaded(points, normals, whole, way) for way in _SKY], 0)
        )
    light = room.ambient[:, None] * sky + (1 - room.ambient[:, None]) * direct
    light = light + solid.translucence * cloud[6:] * np.maximum(1 - light, 0)
    colours = (
        cloud[6:] * light if same_ink else cloud[6:] * light * rng.uniform(0.85, 1.15) + glint + 0.01
    ).T

    def cast(points: Array, slope: Array) -> Array:
        pixels = (points[:2] + slope[:, None].astype(np.float32) * points[2]) * PX_PER_MM
        return np.asarray(np.clip(pixels, 14 - MARGIN / 1.4, MARGIN / 1.4 - 14).round().astype(np.int32))

    low = whole[:, : np.searchsorted(whole[2], 8)]
    seen, shadow = cast(points, lean), cast(whole, -room.lamp[:2] / room.lamp[2])
    contact = cast(low, np.zeros(2))
    every = np.hstack([seen, shadow, contact])
    foot = 10 - every.min(axis=1)
    shape = (every.max(axis=1) + foot + 11)[::-1]

    def mask_of(pixels: Array, blur_mm: float) -> Array:
        mask = np.zeros(shape, np.float32)
        mask[pixels[1] + foot[1], pixels[0] + foot[0]] = 1
        mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        return cv2.GaussianBlur(mask, (0, 0), min(blur_mm, 2.5) * PX_PER_MM)

    picture, mask = np.zeros((*shape, 3), np.float32), np.zeros(shape, bool)
    picture[seen[1] + foot[1], seen[0] + foot[0]] = colours
    mask[seen[1] + foot[1], seen[0] + foot[0]] = True
    lamplight = 1 - mask_of(shadow, 0.2 + room.softness * solid.height_mm)
    skylight = 1 - room.occlusion * mask_of(contact, 0.3 + 0.4 * solid.height_mm)
    shade = room.ambient * skylight[..., None] + (1 - room.ambient) * lamplight[..., None]
    return _Sprite(picture, mask, shade, foot)


class Table:
    def __init__(
        self, rng: Generator, ground: Array, lean: Array, room: Room, same_ink: bool, packed: bool
    ) -> None:
        self._rng, self._lean, self._room, self._same_ink, self._packed = rng, lean, room, same_ink, packed
        self.canvas = cv2.copyMakeBorder(ground, *(MARGIN,) * 4, cv2.BORDER_REPLICATE)
        self.owners = np.zeros(self.canvas.shape[:2], np.uint8)
        self.pieces = [(0.0, 0.0, 1.0, 0.0, 0.0)]
        self._sprites: dict[tuple[int, int], _Sprite] = {}

    def put(self, solid: Solid, at: Array, floor: float = 0, under: bool = False, piece: bool = True) -> None:
        rng = self._rng
        if (key := (id(solid), int(rng.integers(1 if self._packed else 2)))) not in self._sprites:
            squarely = solid.square and (self._packed or rng.random() < 0.7)
            turn = rng.normal(0, 0.02 if self._packed else 0.06) if squarely else rng.uniform(0, 7)
            self._sprites[key] = _sprite(rng, solid, turn, self._lean, self._room, self._same_ink)
        sprite = self._sprites[key]
        foot = ((np.clip(at, -10, SIZE_MM + 10) + self._lean * floor) * PX_PER_MM).round().astype(int)
        (left, top), (height, width) = foot - sprite.foot + MARGIN, sprite.mask.shape
        index = slice(top, top + height), slice(left, left + width)
        self.canvas[index] *= sprite.shade
        shade = rng.uniform(0.99, 1.01) if self._same_ink else rng.uniform(0.92, 1.08)
        np.copyto(self.canvas[index], sprite.colours * shade, where=sprite.mask[..., None])
        if piece:
            self.owners[index][sprite.mask] = len(self.pieces)
            x, y = (foot + 0.5) / PX_PER_MM
            self.pieces.append((x, y, solid.radius_mm, solid.height_mm, under))

    def cover(self, paints: list[Array]) -> None:
        """A hand, a sheet, or something long."""
        rng, mask = self._rng, np.zeros(self.owners.shape, np.uint8)
        start, ahead = (
            complex(*rng.uniform(0, SIZE, 2) + MARGIN),
            np.exp(1j * rng.uniform(0, 7)) * PX_PER_MM,
        )

        def stroke(first: complex, last: complex, width: float) -> None:
            ends = [(int(z.real), int(z.imag)) for z in (start + ahead * first, start + ahead * last)]
            cv2.line(mask, *ends, (1,), int(width * PX_PER_MM))  # type: ignore[call-overload]

        paint = art.linear(art.near(rng, paints, 0.4))
        if (choice := rng.random()) < 0.65:
            ahead *= (scale := rng.uniform(0.65, 1.2))
            for across in (-24, -8, 8, 23, 45)[: rng.choice((1, 5, 5, 5))]:
                stroke(
                    rng.uniform(0, 25) + 1j * across * rng.uniform(0.8, 1.4), 75 + 0.8j * across, 15 * scale
                )
            stroke(95, 120, 72 * scale)
            stroke(120, 400, 50 * scale)
            if rng.random() < 0.7:
                paint = np.array([0.3, 0.4, 0.62], np.float32) ** rng.uniform(0.8, 3.2)
        elif choice < 0.85:
            box = cv2.boxPoints(
                ((start.real, start.imag), tuple(rng.uniform(130, 260, 2)), rng.uniform(0, 90))
            )
            cv2.fillConvexPoly(mask, box.astype(np.int32), (1,))
        else:
            stroke(0, rng.uniform(55, 140), rng.uniform(6, 14))
        depth = np.sqrt(np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3), 20) / 20)
        slope = cv2.Sobel(cv2.blur(depth, (7, 7)), -1, 1, 0) * np.float32(rng.uniform(-1, 1))
        light = np.maximum(1 + rng.random() * (0.5 * (depth - 1) + slope), 0.2)
        light *= np.exp(art.noise(rng, len(mask), 30) * np.float32(rng.uniform(0, 0.12)))
        shadow = cv2.blur(np.roll(mask, rng.integers(-50, 50, 2), (0, 1)) * np.float32(1), (21, 21))
        self.canvas *= 1 - shadow[..., None] * (1 - self._room.ambient)
        np.copyto(self.canvas, light[..., None] * paint, where=mask[..., None] > 0)
        self.owners[mask > 0] = COVER
