"""Pieces on a board, flattened as the reader sees them, with the truth about every pixel."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.detector import art, solids
from benchmarks.detector.art import PX_PER_MM
from benchmarks.detector.exposure import Room, develop, random_room
from benchmarks.detector.solids import Solid
from vision.arrays import WHITE, Array
from vision.lighting.background import Background

SIZE_MM = 160
BOARD, COVER = 0, 255
"""In `Scene.owners`. Any other value is a row of `Scene.pieces`."""
FIRST_HARD_SEEDS = (2400, 2600)
"""From these on, once the network has learnt the rest, some scenes are of the cases that it finds hardest."""
SAME_INK_EVERY, FIGURES_EVERY, VENEER_EVERY = 6, 9, 5
"""One in so many has pieces on patches of their very own ink, brick figures, or squares that shine
unevenly."""
_SIZE = SIZE_MM * PX_PER_MM
_MARGIN = 128
"""Around the canvas, in pixels, so that what overhangs needs no care."""


@dataclass(frozen=True)
class Scene:
    even: Array
    expected: Array
    known: Array
    lean: Array
    owners: Array
    """At half size."""
    pieces: Array
    """For each: x, y, radius, height, and whether something lies on it. Row 0 is blank."""


@dataclass(frozen=True)
class _Sprite:
    colours: Array
    mask: Array
    shade: Array
    foot: Array


def _sprite(rng: Generator, solid: Solid, turn: float, lean: Array, room: Room, same_ink: bool) -> _Sprite:
    cos, sin = np.cos(turn), np.sin(turn)
    spin = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]], np.float32)
    toward = np.array([*-lean, 1], np.float32) / np.float32(np.hypot(1, np.hypot(*lean)))
    cloud = solid.cloud.compress(toward @ spin @ solid.cloud[3:6] > -0.1, axis=1)
    points, normals, whole = spin @ cloud[:3], spin @ cloud[3:6], spin @ solid.cloud[:3, ::2]
    halfway = (toward + room.lamp) / np.linalg.norm(toward + room.lamp)
    direct = np.maximum(room.lamp @ normals, 0) / room.lamp[2]
    glint = solid.gloss * np.maximum(halfway @ normals, 0) ** 40 * np.where(normals[2] > 0.999, 0.05, 1)
    light = room.ambient[:, None] * (0.62 + 0.38 * normals[2]) + (1 - room.ambient[:, None]) * direct
    colours = (
        cloud[6:] * light if same_ink else cloud[6:] * light * rng.uniform(0.85, 1.15) + glint + 0.01
    ).T

    def cast(points: Array, slope: Array) -> Array:
        pixels = (points[:2] + slope[:, None].astype(np.float32) * points[2]) * PX_PER_MM
        return np.asarray(np.clip(pixels, 14 - _MARGIN / 1.4, _MARGIN / 1.4 - 14).round().astype(np.int32))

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


class _Table:
    def __init__(self, rng: Generator, ground: Array, lean: Array, room: Room, same_ink: bool) -> None:
        self._rng, self._lean, self._room, self._same_ink = rng, lean, room, same_ink
        self.canvas = cv2.copyMakeBorder(ground, *(_MARGIN,) * 4, cv2.BORDER_REPLICATE)
        self.owners = np.zeros(self.canvas.shape[:2], np.uint8)
        self.pieces = [(0.0, 0.0, 1.0, 0.0, 0.0)]
        self._sprites: dict[tuple[int, int], _Sprite] = {}

    def put(self, solid: Solid, at: Array, floor: float = 0, under: bool = False, piece: bool = True) -> None:
        rng = self._rng
        if (key := (id(solid), int(rng.integers(2)))) not in self._sprites:
            turn = rng.normal(0, 0.06) if solid.square and rng.random() < 0.7 else rng.uniform(0, 7)
            self._sprites[key] = _sprite(rng, solid, turn, self._lean, self._room, self._same_ink)
        sprite = self._sprites[key]
        foot = ((np.clip(at, -10, SIZE_MM + 10) + self._lean * floor) * PX_PER_MM).round().astype(int)
        (left, top), (height, width) = foot - sprite.foot + _MARGIN, sprite.mask.shape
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
            complex(*rng.uniform(0, _SIZE, 2) + _MARGIN),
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


def _huddle(rng: Generator, count: int, apart: float, spread: float) -> Array:
    spots = rng.uniform(-1, 1, (count, 2)) * spread * (count > 1) * (1, rng.uniform(0.3, 1))
    for _ in range(25 * (count > 1)):
        gaps = spots[:, None] - spots
        distances = np.linalg.norm(gaps, axis=-1, keepdims=True) + 1e-6
        spots += 0.5 * (gaps / distances * np.maximum(apart - distances, 0)).sum(axis=1)
    return np.asarray(spots - spots.mean(axis=0))


def _set_out(
    rng: Generator,
    table: _Table,
    board: art.Board,
    kinds: list[Solid],
    base: Solid | None,
    lean: Array,
    huddles: bool,
) -> None:
    """Alone, in huddles, on the `base`, and now and then on one another."""
    pitch, taken, laid = board.pitch_mm, [(np.full(2, 1e3), 0.0)], []
    fill = rng.choice((0.45, 0.7, 0.95) if base else (0.15, 0.45, 0.7, 0.95))
    sloppy = pitch * rng.choice((0.02, 0.07, 0.13))
    for cell in np.ndindex(*(int(SIZE_MM / pitch) + 2,) * 2):
        at = board.origin_mm + np.multiply(cell, pitch) + rng.normal(0, sloppy, 2)
        if rng.random() > fill or (np.abs(at - SIZE_MM / 2) > SIZE_MM / 2 + 5).any():
            continue
        kind = kinds[rng.integers(len(kinds))]
        radius, room = kind.radius_mm, pitch / kind.radius_mm
        under = base if base and base.radius_mm >= radius and rng.random() < 0.65 else None
        count = int(rng.integers(2, 6)) if huddles and room > 4 and rng.random() < 0.5 else 1
        apart = 2 * radius
        if under:
            roomy = under.radius_mm > 1.9 * radius
            count = int(rng.choice(4, p=(0.13, 0.29, 0.29, 0.29)) if roomy else rng.random() < 0.55)
        elif kind.height_mm < 3 and rng.random() < 0.04:
            count, apart = int(rng.integers(2, 4)), rng.uniform(0.55, 1.6) * radius
        spots = at + _huddle(rng, max(count, 1), apart, radius * rng.uniform(0.3, 1 + count / 4))[:count]
        discs = [(spot, radius) for spot in spots] + ([(at, under.radius_mm)] if under else [])
        others, sizes = np.array([spot for spot, _ in taken]), np.array([size for _, size in taken])
        if any((np.linalg.norm(others - spot, axis=1) < 0.88 * (sizes + size)).any() for spot, size in discs):
            continue
        taken += discs
        if under:
            table.put(under, at, under=count > 0)
            spots += rng.normal(0, 0.08 * (under.radius_mm - radius) + 0.6, 2)
        laid += [(kind, spot, under.height_mm if under else 0) for spot in spots]
    for kind, spot, floor in sorted(laid, key=lambda item: (item[0].height_mm > 10, -item[1] @ lean)):
        table.put(kind, spot, floor)


def _base(rng: Generator, radius: float) -> Solid | None:
    """A carrier for a few pieces of this radius, or a token for one."""
    if (choice := rng.random()) < 0.4:
        paint = art.colour(rng) if rng.random() < 0.4 else rng.uniform(0.88, 1, 3)
        return solids.counter(rng, paint, min(radius * rng.uniform(2.05, 2.9), 21), plain=rng.random() < 0.85)
    return solids.counter(rng, art.colour(rng), radius * rng.uniform(1.05, 2.2)) if choice < 0.6 else None


def scene(seed: int) -> Scene:
    rng = np.random.default_rng(seed)
    lean = rng.normal(0, rng.choice((0.15, 0.3, 0.45)), 2).clip(-0.9, 0.9)
    paints = [art.colour(rng) for _ in range(3)]
    small, standing = rng.random() < 0.62, rng.random() < 0.4
    kinds = [solids.piece(rng, paint, standing, small) for paint in paints[:2]]
    kinds.append(solids.piece(rng, paints[2], rng.random() < 0.25, small and rng.random() < 0.4))
    if not small and rng.random() < 0.4:  # one set, all of a size
        same = int(rng.integers(1 << 30))
        kinds = [solids.piece(np.random.default_rng(same), paint, standing, small) for paint in paints]
    hard, harder = (seed >= first for first in FIRST_HARD_SEEDS)
    if same_ink := hard and seed % SAME_INK_EVERY == 0:
        small, radius = True, rng.uniform(6.5, 9)
        kinds = [
            solids.pawn(rng, paint, rng.uniform(5.8, 7))
            if standing and seed % 5 < 3
            else solids.counter(rng, paint, size, plain=True)
            for paint, size in zip(paints, (radius, radius, rng.uniform(8, 14)), strict=True)
        ]
    base = _base(rng, kinds[0].radius_mm) if small and not (same_ink and rng.random() < 0.6) else None
    if base is None and not standing and rng.random() < 0.06:  # a token on a token
        base = solids.counter(rng, art.colour(rng), kinds[0].radius_mm * rng.uniform(1, 1.3))
    if figures := harder and seed % FIGURES_EVERY == 1:
        small, kinds = True, [solids.figure(rng, paint, rng.uniform(5.8, 6.3)) for paint in paints]
        base = solids.counter(rng, art.colour(rng), rng.uniform(8, 11)) if rng.random() < 0.8 else None
    widest = max(kind.radius_mm * (1.87 if kind.square else 2.05) for kind in [*kinds[:2], base or kinds[0]])
    board = art.board(rng, SIZE_MM, paints, max(widest, 31 * (small and rng.random() < 0.85)), same_ink)
    known = np.ones((SIZE_MM, SIZE_MM), np.uint8)
    if rng.random() < 0.25:  # the art beyond the playing area is not kept, and may be anything
        left, top = ((board.origin_mm + board.pitch_mm / 2) % board.pitch_mm).astype(int) + 4
        known[:top] = known[:, : left * rng.integers(2)] = 0
        if rng.random() < 0.7:
            frame = cv2.dilate(1 - known, np.ones((7, 7), np.uint8)).repeat(PX_PER_MM, 0).repeat(PX_PER_MM, 1)
            board.paint[frame > 0] = art.linear(art.colour(rng))
    room, earlier = random_room(rng), random_room(rng)
    if figures and rng.random() < 0.6:
        board = replace(
            board, paint=0.02 + board.paint * float(rng.choice((0.1, 1))), relief=art.studs(rng, _SIZE)
        )
    later = art.veneered(rng, board) if harder and seed % VENEER_EVERY == 2 and not same_ink else board
    table = _Table(rng, room.lit(later), lean, room, same_ink)
    _set_out(rng, table, board, kinds, base, lean, huddles=not figures)
    for crumb in [solids.crumb(rng) for _ in range(rng.choice((0, 0, 0, 3)))]:
        table.put(crumb, rng.uniform(0, SIZE_MM, 2), piece=False)
    if rng.random() < 0.06:
        scribble = np.cumsum(rng.normal(0, 14, (8, 2)), axis=0) + rng.uniform(0, _SIZE, 2) + _MARGIN
        cv2.polylines(
            table.canvas, [scribble.astype(np.int32)], False, art.linear(art.colour(rng)).tolist(), 1
        )
    if rng.random() < 0.15:
        table.cover(paints)
    inside = (slice(_MARGIN, -_MARGIN),) * 2
    flat, _ = develop(rng, table.canvas[inside], room, taught=False)
    empty, white = develop(rng, earlier.lit(board), earlier, taught=True)
    empty = cv2.convertScaleAbs(empty / white, alpha=WHITE)

    background = Background(empty, known)
    even, expected = background.corrected(flat, background.light(flat))
    told = lean * rng.uniform(0.7, 1.4) + rng.normal(0, 0.04, 2)  # the lens is a guess
    step = 2 * PX_PER_MM
    owners = table.owners[inside][step // 2 :: step, step // 2 :: step].copy()
    return Scene(even, expected, known, told, owners, np.array(table.pieces, np.float32))
