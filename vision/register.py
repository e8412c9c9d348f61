"""Bending each sheet of a placement until the known art lies on the picture's."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.atlas import Atlas
from vision.markers import Pyramid
from vision.placement import POWERS, Placement, bend_terms

PROBES = (6, 8)
"""Probes across and down each sheet's share of the playing area."""
WINDOW_MM = 21
DETAIL_MM = 9
ROUNDS = 6
CLOSE_MM = 0.7
"""A probe this near the fitted bend agrees with it."""
SETTLED_MM = 0.35
"""A round that moves the sheets less than this, on average, changes nothing."""
ENOUGH = 0.6
"""The share of a sheet's probes that must agree for it to count as found."""
STIFFNESS = np.array([0.001, 0.01, 0.01] + [0.06] * 3 + [0.1] * 6)


def detail(picture: Array) -> Array:
    """Fine contrast around 128, whatever the light. It saturates, so pieces pull no harder than art."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    ratio = cv2.divide(grey, cv2.blur(grey, (DETAIL_MM, DETAIL_MM)), scale=160)
    return cv2.addWeighted(ratio, 4, ratio, 0, 128 - 4 * 160)


class Registrar:
    def __init__(self, atlas: Atlas) -> None:
        self._art = detail(cv2.GaussianBlur(atlas.art, (0, 0), 0.6))
        probes, terms = [], []
        for tile in atlas.tiles:
            left, top, width, height = cv2.boundingRect(atlas.watched[tile.index])
            xs = tile.index[1].start + left + np.linspace(8, width - 9, PROBES[0])
            ys = tile.index[0].start + top + np.linspace(8, height - 9, PROBES[1])
            probes.append(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2).round())
            terms.append(bend_terms(tile.sheet.box, probes[-1] - tile.shift))
        self._probes, self._terms = np.array(probes, dtype=np.float32), np.array(terms)

    def register(self, pyramid: Pyramid, placement: Placement, near: bool) -> tuple[Placement, Array, Array]:
        """The better placement, the flat picture, and for each sheet whether its art was found.

        `near` says that the placement is an earlier frame's, which gets one chance to fit.
        """
        flat, found = placement.flatten(pyramid), np.zeros(len(self._probes), bool)
        for attempt in range(2 if near else ROUNDS):
            lost = ~found if attempt or not near else np.zeros_like(found)
            change, agreement = self._measure(flat, wide=lost)
            found = agreement >= ENOUGH
            moved = np.linalg.norm(self._terms @ change, axis=-1).mean(axis=1)
            if moved.max() < SETTLED_MM and (found.all() or attempt > 1):
                break
            placement = placement.bent(change)
            flat = placement.flatten(pyramid)
            if found.all() and moved.max() < 1 and agreement.min() > 0.8:
                break
        return placement, flat, found

    def _measure(self, flat: Array, wide: Array) -> tuple[Array, Array]:
        seen, shifts = detail(flat), np.zeros(self._probes.shape)
        for levels, sheets in ((2, wide), (0, ~wide)):
            if sheets.any():
                probes = self._probes[sheets].reshape(-1, 1, 2)
                stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.08)
                moved, tracked, _ = cv2.calcOpticalFlowPyrLK(
                    self._art,
                    seen,
                    probes,
                    probes.copy(),
                    winSize=(WINDOW_MM, WINDOW_MM),
                    maxLevel=levels,
                    criteria=stop,
                )
                lost = np.where(tracked.reshape(-1, 1, 1), 0, 99)
                shifts[sheets] = (moved - probes + lost).reshape(-1, *shifts.shape[1:])
        return self._fit(shifts)

    def _fit(self, shifts: Array) -> tuple[Array, Array]:
        """Least squares for all sheets at once, ever less swayed by probes that lie on pieces."""
        change = np.zeros((len(shifts), len(POWERS), 2))
        change[:, 0] = np.clip(np.median(shifts, axis=1), -8, 8)
        for reach in (3.0, 2.0, 1.2, 0.7, 0.5):
            misfit = ((shifts - self._terms @ change) ** 2).sum(axis=-1)
            weighted = (self._terms / (1 + misfit / reach**2)[..., None] ** 2).transpose(0, 2, 1)
            change = np.linalg.solve(weighted @ self._terms + np.diag(STIFFNESS), weighted @ shifts)
        misfit = np.linalg.norm(shifts - self._terms @ change, axis=-1)
        return change, (misfit < CLOSE_MM).mean(axis=1)
