"""A counter's edge, traced to a fraction of a pixel. The detector knows it only to a cell.

Along each ray from the middle, a pixel is a blend of the counter's colour and of the art in some shade. The
counter's share of those blends adds up to how far it reaches, whatever the blur and the shadow.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from boardside.vision.arrays import Array, sample_at
from boardside.vision.pieces.forms import Setting
from boardside.vision.pieces.things import Detection

RAYS, STEP_MM = 24, 0.5
BEYOND_MM = np.arange(-3, 3.6, STEP_MM, dtype=np.float32)
"""Each ray is sampled at these distances beyond the usual radius."""
BLEND = 0.2, 0.8
"""Below the first share a pixel is all art, and above the second all counter. That keeps the grain out."""
LEAST_HUE, GOOD_HUE = 12, 30
"""A ray needs the counter to differ by this many levels from any shade of the art. At the second, its
colours add as much error as all else."""
RAY_ERROR_MM = 0.2
"""The error of a ray, where the colours are plain to tell apart."""
STRAY_MM = 0.4
"""A ray that ends this far from the fitted edge counts for half. It may have met a crumb."""
APART = 3
"""Neighbouring rays share their errors, so only one in this many counts as independent."""
_ANGLES = np.arange(RAYS) * 2 * np.pi / RAYS
_WAYS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]).astype(np.float32)
_TERMS = np.column_stack([np.ones(RAYS), np.cos(2 * _ANGLES), np.sin(2 * _ANGLES), _WAYS])


@dataclass(frozen=True, eq=False)
class Contour:
    """The ellipse that fits a counter's edge best."""

    shape: Array
    """In millimetres: its mean radius, and how that varies with the cosine and sine of twice the angle."""
    covariance: Array
    lean: Array
    """As from `Pose.lean`."""


def trace_contour(
    counter: Detection, radius_mm: float, setting: Setting, others: Sequence[Detection]
) -> Contour | None:
    """`None` if too little of the edge shows: on art of the counter's own hue, or among the `others`."""
    offsets = counter.cells.mean(axis=0) - counter.foot + _WAYS[:, None] * (radius_mm + BEYOND_MM)[:, None]
    seen, art = (
        sample_at(each, setting.foot + offsets).astype(np.float32)
        for each in (setting.corrected, setting.background)
    )
    shares, hues = _unmix(seen, art, np.sort(seen[:, 0], axis=0)[RAYS // 2])
    is_clear = (hues > LEAST_HUE) & (shares[:, 0] > 0.5) & (shares[:, -1] < 0.5)
    for other in others:
        if other is not counter and other.distance(counter) < other.radius_mm + radius_mm + BEYOND_MM[-1] + 1:
            apart = counter.foot + offsets[:, len(BEYOND_MM) // 2 :] - other.foot
            is_clear &= (apart**2).sum(axis=-1).min(axis=1) > (other.radius_mm + 1) ** 2
    if is_clear.sum() < RAYS / 2:
        return None
    reaches = radius_mm + BEYOND_MM[0] + STEP_MM * (shares.sum(axis=1) - 0.5)
    variances = RAY_ERROR_MM**2 * (1 + (GOOD_HUE / hues[is_clear]) ** 2)
    return Contour(*_fit_ellipse(_TERMS[is_clear], reaches[is_clear], variances), setting.lean)


def _unmix(seen: Array, art: Array, colour: Array) -> tuple[Array, Array]:
    """The counter's share of each pixel, and for each ray the least that its colour differs from the art."""
    art_squared = np.einsum("...i,...i", art, art) + 1
    own = colour - art * (art @ colour / art_squared)[..., None]  # what no shade of the art can give
    own_squared = np.einsum("...i,...i", own, own) + 1
    of_counter = np.einsum("...i,...i", seen, own) / own_squared
    of_art = np.einsum("...i,...i", seen - of_counter[..., None] * colour, art) / art_squared
    # A lower counter may lie in the shadow of the upper, so only the ratio of the two counts.
    shares = of_counter / np.maximum(of_counter + of_art, 0.1)
    return ((shares - BLEND[0]) / (BLEND[1] - BLEND[0])).clip(0, 1), np.sqrt(own_squared.min(axis=1))


def _fit_ellipse(terms: Array, reaches: Array, variances: Array) -> tuple[Array, Array]:
    """The `shape` and its covariance. The last two terms are for a middle that was a little off."""
    misfits = np.zeros(len(reaches))
    for _ in range(2):
        weighted = terms.T / (variances * (1 + (misfits / STRAY_MM) ** 2))
        covariance = np.linalg.inv(weighted @ terms)
        fitted = covariance @ weighted @ reaches
        misfits = reaches - terms @ fitted
    roughness = max(float((misfits**2 / variances).mean()), 1)
    return fitted[:3], APART * roughness * covariance[:3, :3]
