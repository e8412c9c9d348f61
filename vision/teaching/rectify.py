"""Measuring a board that nobody has described, from square markers of a known size."""

import cv2
import numpy as np

from boardside.vision.appearance import corners
from boardside.vision.arrays import Array, sample_at
from boardside.vision.geometry.placement import Plane

CORNER_NOISE_MM = 0.15
USUAL_BARREL, BARREL_SPREAD = 0.02, 0.05
ROUNDS = 12
ACROSS_MM = np.linspace(-2.2, 2.2, 23)
"""Where a marker's edge is sampled: within its black border and its white surround."""


def sample_edge_profiles(grey: Array, outline: Array, side_mm: float) -> tuple[Array, Array]:
    """Lines of points across each of a marker's edges, from inside to outside, and the levels there."""
    square = np.array(corners((0, 0, side_mm, side_mm)), np.float32)
    along = np.roll(square, -1, axis=0) - square
    outwards = along[:, ::-1] * (1, -1) / side_mm
    feet = square[:, None] + along[:, None] * np.linspace(0.15, 0.85, 12)[:, None]
    points = feet[:, :, None] + outwards[:, None, None] * ACROSS_MM[:, None]
    view = cv2.getPerspectiveTransform(square, outline.astype(np.float32))
    pixels = cv2.perspectiveTransform(points.reshape(-1, 1, 2), view).reshape(points.shape)
    return pixels, sample_at(grey, pixels).astype(float)


def refine_corners(grey: Array, outline: Array, side_mm: float) -> Array:
    """A marker's corners to a fraction of a pixel, from lines fitted to its edges."""
    for _ in range(2):
        pixels, levels = sample_edge_profiles(grey, outline, side_mm)
        rises = np.maximum(np.diff(levels), 0)[..., None] ** 2 + 1e-6
        edges = ((pixels[:, :, 1:] + pixels[:, :, :-1]) / 2 * rises).sum(axis=2) / rises.sum(axis=2)
        fits = [cv2.fitLine(edge.astype(np.float32), cv2.DIST_HUBER, 0, 0.01, 0.01).ravel() for edge in edges]
        lines = np.array([(dy, -dx, dx * y - dy * x) for dx, dy, x, y in fits], dtype=float)
        crossings = np.cross(np.roll(lines, 1, axis=0), lines)
        outline = crossings[:, :2] / crossings[:, 2:]
    return outline


def fit_plane_to_markers(outlines: Array, side_mm: float, size: tuple[int, int]) -> Plane:
    """The plane in which these outlines are all squares. Its axes are roughly the picture's."""
    square = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) * side_mm / 2

    def plane(values: Array) -> Plane:
        wide, high, shear, lean_x, lean_y, barrel = values
        return Plane(
            size, np.linalg.inv([[wide, shear, 0], [0, high, 0], [lean_x, lean_y, 1]]), float(barrel)
        )

    def misfit(values: Array) -> Array:
        points = plane(values).to_board(outlines) @ (1, 1j)
        points -= points.mean(axis=1, keepdims=True)
        turns = np.exp(1j * np.angle(points @ square.conj()))
        errors = (points - turns[:, None] * square).ravel() / CORNER_NOISE_MM
        return np.concatenate([errors.real, errors.imag, [(values[5] - USUAL_BARREL) / BARREL_SPREAD]])

    side_px = np.linalg.norm(outlines - np.roll(outlines, 1, axis=1), axis=-1).mean()
    scale = side_mm / side_px * np.hypot(*size) / 2
    values, steps = np.array([scale, scale, 0, 0, 0, USUAL_BARREL]), np.diag([0.01] * 3 + [1e-5] * 3)
    for _ in range(ROUNDS):
        now = misfit(values)
        slopes = np.array([misfit(values + step) - now for step in steps]).T
        values = values - 0.7 * steps @ np.linalg.lstsq(slopes, now, rcond=None)[0]
    return plane(values)


def move_axes(plane: Plane, turn: float, origin: Array) -> Plane:
    """The same plane, with axes turned by `turn` radians and then shifted to `origin`."""
    cos, sin = np.cos(turn), np.sin(turn)
    change = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]) @ np.array(
        [[1, 0, origin[0]], [0, 1, origin[1]], [0, 0, 1]]
    )
    return Plane(plane.size, plane.homography @ change, plane.barrel)


def flatten_at(picture: Array, pixels: Array) -> Array:
    """The picture at a grid of pixels, averaged where it is much finer than they are."""
    middle = pixels[len(pixels) // 2]
    step = float(np.linalg.norm(np.diff(middle, axis=0), axis=1).mean())
    source = cv2.GaussianBlur(picture, (0, 0), 0.35 * step) if step > 1.5 else picture
    return cv2.remap(
        source, pixels.astype(np.float32, copy=False), None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )


def pixel_centres(width_mm: float, height_mm: float, px_per_mm: int) -> Array:
    """The middle of each pixel of a flat picture, in millimetres."""
    xs, ys = ((np.arange(round(length * px_per_mm)) + 0.5) / px_per_mm for length in (width_mm, height_mm))
    return np.stack(np.meshgrid(xs, ys), axis=-1)
