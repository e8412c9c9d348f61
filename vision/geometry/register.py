"""Bending each sheet of a placement until the known art lies on the picture's."""

from collections.abc import Iterable

import cv2
import numpy as np

from boardside.vision.appearance import middle
from boardside.vision.arrays import Array, sample_at
from boardside.vision.geometry.atlas import Atlas, Tile
from boardside.vision.geometry.markers import Pyramid
from boardside.vision.geometry.placement import POWERS, Placement, bend_terms

PROBES = (6, 8)
"""Probes across and down each sheet's share of the playing area."""
WINDOW_MM = 21
FURTHEST_MOVE_MM = 25
"""A probe is moved no further than this to be clear of the pieces."""
DETAIL_MM = 9
ROUNDS = 6
CLOSE_MM = 0.7
"""A probe this near the fitted bend agrees with it."""
SETTLED_MM = 0.35
"""A round that moves the sheets less than this, on average, changes nothing."""
CLOSE_ENOUGH_MM = 1.5
"""A round that moves nothing further than this needs no other to check it."""
BY_LUCK = 0.15
"""A bend that fewer probes than this agree with is not followed."""
ENOUGH = 0.6
"""The share of a sheet's probes that must agree for it to count as found."""
AMPLE = 0.8
"""With less agreement than this, the search is widened."""
NEARLY_ALL = 0.95
"""The same for a first placement."""
WIDEST_SEARCH = 2
"""It is widened by at most this many halvings of the picture."""
LIKENESS = 0.3
_WINDOW = np.argwhere(np.ones((9, 9))).astype(np.float32) * 2 - 8
FEATURE_PITCH_MM = 24
FAINT_FEATURE = 0.04
"""A probe needs this share of the corner strength of the better ones."""
REACHES_MM = (3.0, 2.0, 1.2, 0.7, 0.5)
"""In each round of a fit, a probe that lies this far from the bend counts for a quarter."""
STIFFNESS = np.array([0.001, 0.01, 0.01] + [0.06] * 3 + [0.1] * 6)


def _extract_detail(picture: Array) -> Array:
    """Fine contrast around 128, whatever the light. It saturates, so pieces pull no harder than art."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    ratio = cv2.divide(grey, cv2.blur(grey, (DETAIL_MM, DETAIL_MM)), scale=160)
    return cv2.addWeighted(ratio, 4, ratio, 0, 128 - 4 * 160)


def _normalise(windows: Array) -> Array:
    """Give each window a mean of 0 and a length of 1."""
    centred = windows - windows.mean(axis=-1, keepdims=True, dtype=np.float32)
    return np.asarray(centred / (np.linalg.norm(centred, axis=-1, keepdims=True) + 1e-3))


def _move_off_pieces(atlas: Atlas, tile: Tile, probes: Array) -> Array:
    """Where places have room to spare, move each probe off their middles, on which the pieces lie.

    A probe with no room near it stays, since a sheet's bend is only a guess where it has no probes.
    """
    room = cv2.erode(atlas.watched[tile.index], np.ones((13, 13), np.uint8))
    corner, whole = np.array([tile.index[1].start, tile.index[0].start]), room.sum()
    _clear_middles(atlas, room, tile.shift - corner, WINDOW_MM / 2)
    if room.sum() <= whole / 4:
        return probes
    spots = np.argwhere(room[::2, ::2])[:, ::-1] * 2 + corner
    moved = np.array([spots[np.abs(spots - probe).sum(axis=1).argmin()] for probe in probes])
    return np.where(np.linalg.norm(moved - probes, axis=1, keepdims=True) < FURTHEST_MOVE_MM, moved, probes)


def _clear_middles(atlas: Atlas, room: Array, shift: Array, beyond_mm: float) -> None:
    """Zero `room` around the middle of each place, where a piece would lie."""
    reach = max((sample.radius_mm for sample in atlas.appearance.samples), default=0) + beyond_mm
    for box in atlas.appearance.places.values():
        x, y = middle(box) + shift
        cv2.circle(room, (round(x), round(y)), round(reach), (0,), -1)


def _choose_grid_probes(atlas: Atlas, tile: Tile) -> Array:
    """Choose probes on an even grid, for printed art."""
    left, top, width, height = cv2.boundingRect(atlas.watched[tile.index])
    xs = tile.index[1].start + left + np.linspace(8, width - 9, PROBES[0])
    ys = tile.index[0].start + top + np.linspace(8, height - 9, PROBES[1])
    return _move_off_pieces(atlas, tile, np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2).round())


def _choose_corner_probes(atlas: Atlas, tile: Tile) -> Array:
    """Choose probes on the art's corners and on the cards, since photographed art may have plain parts."""
    grey = cv2.GaussianBlur(cv2.cvtColor(atlas.art[tile.index], cv2.COLOR_BGR2GRAY), (0, 0), 1)
    corner = np.array([tile.index[1].start, tile.index[0].start])
    strength = cv2.cornerMinEigenVal(grey, WINDOW_MM - 8) * cv2.erode(
        atlas.field[tile.index], np.ones((WINDOW_MM - 4,) * 2, np.uint8)
    )
    room = np.ones_like(grey)
    _clear_middles(atlas, room, tile.shift - corner, 3)
    strength *= np.maximum(room, FAINT_FEATURE)
    ys, xs = np.nonzero((strength >= cv2.dilate(strength, np.ones((7, 7), np.uint8))) & (strength > 0))
    probes = [np.mean(card, axis=0) + tile.shift - corner for card in tile.sheet.cards.values()]
    least = FAINT_FEATURE * np.percentile(strength[ys, xs], 97) if len(xs) else 0
    for n in np.argsort(-strength[ys, xs]):
        spot = np.array([xs[n], ys[n]])
        if strength[ys[n], xs[n]] < least:
            break
        if not probes or np.linalg.norm(np.array(probes) - spot, axis=1).min() > FEATURE_PITCH_MM:
            probes.append(spot)
    return np.asarray(np.round(probes or [np.array(grey.shape[::-1]) / 2]) + corner)


class Registrar:
    """Refines a placement by following small windows of the art, the probes, with optical flow."""

    def __init__(self, atlas: Atlas, occupied: Iterable[str] = ()) -> None:
        """Probes on places that are known to be `occupied` have no say in whether the art is found."""
        self._art = _extract_detail(cv2.GaussianBlur(atlas.art, (0, 0), 0.6))
        choose = _choose_corner_probes if atlas.appearance.photographed else _choose_grid_probes
        probes = [choose(atlas, tile) for tile in atlas.tiles]
        probes = [each[: min(map(len, probes))] for each in probes]
        terms = [bend_terms(t.sheet.box, at - t.shift) for t, at in zip(atlas.tiles, probes, strict=True)]
        self._probes, self._terms = np.array(probes, dtype=np.float32), np.array(terms)
        self._windows = _normalise(sample_at(self._art, self._probes[:, :, None] + _WINDOW))
        on_board = self._probes - np.array([tile.shift for tile in atlas.tiles])[:, None]
        self._counted = np.ones(on_board.shape[:2], bool)
        for box in (atlas.appearance.places[place] for place in occupied):
            self._counted &= np.linalg.norm(on_board - middle(box), axis=-1) > (min(box[2:]) + WINDOW_MM) / 2

    def register(self, pyramid: Pyramid, placement: Placement, near: bool) -> tuple[Placement, Array, Array]:
        """The better placement, the flat picture, and for each sheet whether its art was found.

        `near` says that the placement is an earlier frame's, which gets one chance to fit.
        """
        flat, found = placement.flatten(pyramid), np.zeros(len(self._probes), bool)
        for attempt in range(2 if near else ROUNDS):
            # The markers say nothing of a curled inner corner, so a first placement is searched widely.
            change, agreement = self._measure(flat, AMPLE if near else NEARLY_ALL)
            found = agreement >= ENOUGH
            moved = np.linalg.norm(self._terms @ change, axis=-1)
            is_settled = moved.mean(axis=1).max() < SETTLED_MM and moved.max() < 3 * SETTLED_MM
            if is_settled and (found.all() or attempt > 1):
                break
            placement = placement.add_bend(change)
            flat = placement.flatten(pyramid)
            if agreement.min() >= AMPLE and moved.max() < CLOSE_ENOUGH_MM:
                break
        return placement, flat, found

    def _measure(self, flat: Array, ample: float) -> tuple[Array, Array]:
        """Find each sheet's change of bend, and the share of its probes that agree.

        Look nearby first. Pieces sway a wider search more, so it counts only where it fits better.
        """
        seen, count = _extract_detail(flat), len(self._probes)
        change, agreement = np.zeros((count, len(POWERS), 2)), np.zeros(count)
        for levels in range(WIDEST_SEARCH + 1):
            sheets = np.flatnonzero(agreement < ample)
            if not len(sheets):
                break
            probes = self._probes[sheets].reshape(-1, 1, 2)
            stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.08)
            moved, _, _ = cv2.calcOpticalFlowPyrLK(
                self._art,
                seen,
                probes,
                probes.copy(),
                winSize=(WINDOW_MM, WINDOW_MM),
                maxLevel=levels,
                criteria=stop,
            )
            # On a blank table a probe stays where it is, so it must also have found the art there.
            windows = _normalise(sample_at(seen, moved.reshape(len(sheets), -1, 1, 2) + _WINDOW))
            good = (windows * self._windows[sheets]).sum(axis=-1) > LIKENESS
            fitted, agreeing = self._fit(
                (moved - probes).reshape(len(sheets), -1, 2), good, self._terms[sheets]
            )
            counted = self._counted[sheets]
            agreed = (agreeing & counted).sum(axis=1) / np.maximum(counted.sum(axis=1), 1)
            better = agreed > np.maximum(agreement[sheets], BY_LUCK)
            change[sheets[better]], agreement[sheets[better]] = fitted[better], agreed[better]
        return change, agreement

    @staticmethod
    def _fit(shifts: Array, good: Array, terms: Array) -> tuple[Array, Array]:
        """Least squares for all sheets at once, ever less swayed by probes that lie on pieces."""
        change = np.zeros((len(shifts), len(POWERS), 2))
        # Where most lie just as they did, no change at all is a close first guess.
        is_still = (good & ((shifts**2).sum(axis=-1) < SETTLED_MM**2)).mean(axis=1).min() >= AMPLE
        if not is_still:
            for sheet in np.flatnonzero(good.any(axis=1)):
                change[sheet, 0] = np.median(shifts[sheet, good[sheet]], axis=0)
        for reach in REACHES_MM[-1:] if is_still else REACHES_MM:
            misfit = ((shifts - terms @ change) ** 2).sum(axis=-1)
            weighted = (terms * (good / (1 + misfit / reach**2) ** 2)[..., None]).transpose(0, 2, 1)
            change = np.linalg.solve(weighted @ terms + np.diag(STIFFNESS), weighted @ shifts)
        misfit = np.linalg.norm(shifts - terms @ change, axis=-1)
        return change, good & (misfit < CLOSE_MM)
