"""Making sure that a fit is not a square off, or turned.

A grid fits itself nearly as well one square along. So each pose that correlates well is a rival, and two
rivals are judged only where they disagree about what the picture should show. A piece looks like neither, and
has no say. The playing area is heard first and the surround only after it, since that may be table, which
stays where it is when the board is bumped.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from boardside.vision.arrays import Array
from boardside.vision.geometry.by_art.align import FITS, Fit, align, is_plausible, track_probes, view_texture
from boardside.vision.geometry.by_art.template import Template
from boardside.vision.geometry.by_art.texture import CELL_PX, correlate, measure_energy

REACH_CELLS = 3
"""Rivals are sought this far off, each way."""
RIVAL = 0.55
"""A pose that correlates this well, beside the best, is a rival."""
MOST_RIVALS, MOST_STEPS = 36, 6
CLEARLY = 0.4
"""A patch speaks for a pose if it correlates this much better with that than with the other."""
FITS_CLOSELY = 0.7
"""For a detail, such as a spot on a crossing, a patch must correlate this well..."""
SLIGHTLY = 0.09
"""...but only this much better than with the other pose."""
LEAD_CELLS = 2.5
"""A pose wins once the patches that vote for it cover this many more cells..."""
LEAD_RATIO = 3.0
"""...and this many times as many."""
PLAIN_LEAD_CELLS = 3 * LEAD_CELLS
"""A way round that wins by less may have been a tie in another light, when the game began."""
SOFT_PX = 1.0
"""Turns are judged through this blur. Studs are shaded by the lamp, whichever way the board lies."""
AT_A_GLANCE = 0.1
"""A pose that is not yet on the art, and correlates less than this, is not worth bringing onto it."""
SETTLING_ROUNDS, SETTLED_PX = 4, 0.7
SAME_CELLS = 0.4
"""A pose that moves no corner further than this is on the same squares."""


@dataclass(frozen=True, eq=False)
class Verified:
    """A fit that has beaten all its rivals."""

    fit: Fit
    turns: list[Fit]
    """The same squares, with the board turned, where the art cannot tell."""
    close_turns: list[Fit]
    """Those that the art rules out only narrowly."""


@dataclass(frozen=True, eq=False)
class _Turn:
    """Another way round on the same squares, held against a fit."""

    fit: Fit
    verdict: int
    """As from `_decide`."""
    is_close: bool
    """It was decided, but only narrowly."""
    is_disputed: bool
    """So narrowly, and with the border so plainly against it, that a fold or a shadow may have decided."""


def find_votes(likeness: Array, other: Array) -> Array:
    """A mask of the patches that speak for one reading of the picture, and against another."""
    return np.asarray((likeness > FITS) & (likeness - other > CLEARLY))


def find_fine_votes(likeness: Array, other: Array) -> Array:
    """As `find_votes`, with the patches that both readings explain, and one explains in more detail."""
    return np.asarray(find_votes(likeness, other) | (likeness > FITS_CLOSELY) & (likeness - other > SLIGHTLY))


def is_decisive(pro: float, contra: float, lead: float = LEAD_CELLS) -> bool:
    """Whether the cells that speak for either side are enough more than those for the other."""
    return abs(pro - contra) >= lead and max(pro, contra) >= LEAD_RATIO * min(pro, contra)


def _decide(pro: float, contra: float, lead: float = LEAD_CELLS) -> int:
    """1 if a fit wins by these cells for and against it, -1 if it loses, and 0 if they cannot tell."""
    return int(np.sign(pro - contra)) if is_decisive(pro, contra, lead) else 0


def _count_votes(
    find: Callable[[Array, Array], Array], own: tuple[Array, Array], other: tuple[Array, Array], rings: int
) -> list[tuple[float, float]]:
    """The cells for and against a fit, in the playing area, and then with each of so many rings around it.

    Its `own` likeness and the `other` are as from `_Neighbourhood._predict`.
    """
    (ours, our_rings), (theirs, their_rings) = own, other
    ring = np.minimum(our_rings, their_rings).astype(np.intp)
    pro, contra = (
        np.bincount(ring[find(*pair)], minlength=rings + 1)[: rings + 1].cumsum() / CELL_PX**2
        for pair in ((ours, theirs), (theirs, ours))
    )
    return list(zip(pro.tolist(), contra.tolist(), strict=True))


def turn_about_middle(template: Template, quarters: int) -> Array:
    """The homography that turns a template by so many quarters."""
    return np.vstack([cv2.getRotationMatrix2D(template.middle.tolist(), 90 * quarters, 1), (0, 0, 1)])


def shift_by(x: float, y: float) -> Array:
    """The homography of a translation."""
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def correlate_turns(seen: Array, texture: Array) -> list[tuple[Array, Array]]:
    """For each quarter turn that fits into `seen`: its correlation at each shift, and the turn, as a
    homography.
    """
    found, turn = [], np.eye(3)
    for _ in range(4):
        if texture.shape[0] <= seen.shape[0] and texture.shape[1] <= seen.shape[1]:
            found.append((cv2.matchTemplate(seen, texture, cv2.TM_CCORR), turn))
        turn = np.array([[0, -1, texture.shape[0] - 1], [1, 0, 0], [0, 0, 1]]) @ turn
        texture = cv2.rotate(texture, cv2.ROTATE_90_CLOCKWISE)
    return found


def _refine_peak(scores: Array, x: int, y: int) -> Array:
    """The top of the parabolas through a pixel and its neighbours."""
    near = cv2.getRectSubPix(scores, (3, 3), (x, y))
    before, here, after = np.array([near[1], near[:, 1]]).T
    bend = np.maximum(4 * here - 2 * (before + after), 1)
    return np.asarray(np.add((x, y), np.clip((after - before) / bend, -0.5, 0.5)))


class _Neighbourhood:
    """The picture around a fit, in which poses are homographies from the template's pixels to its own."""

    def __init__(self, fit: Fit) -> None:
        self._fit, self._template = fit, (template := fit.template)
        rows, columns = template.window
        self._reach = REACH_CELLS * template.fineness
        side = max(rows.stop - rows.start, columns.stop - columns.start) + 2 * (self._reach + 1) * CELL_PX
        self._size = side, side
        self.home = shift_by(*((side - 1) / 2 - template.middle).round())
        self._seen = view_texture(
            fit.pyramid, fit.move(np.linalg.inv(self.home)).plane, self._size, template.fineness
        )
        self._energy = measure_energy(self._seen)
        self._own = self._predict(self.home)

    @cached_property
    def _own_blurred(self) -> tuple[Array, Array]:
        return self._predict(self.home, soft=True)

    def find_rivals(self) -> list[Array]:
        """The poses that correlate nearly as well as the best, the nearest first."""
        rows, columns = self._template.window
        texture = (self._template.texture * self._template.field[..., None])[rows, columns]
        turns = correlate_turns(self._seen, texture)
        least = RIVAL * max(scores.max() for scores, _ in turns)
        poses = []
        for scores, turn in turns:
            tops = (scores >= cv2.dilate(scores, np.ones((CELL_PX // 2 + 1,) * 2))) & (scores > least)
            for y, x in np.argwhere(tops).tolist():
                shift = shift_by(*_refine_peak(scores, x, y))
                poses.append(shift @ turn @ shift_by(-columns.start, -rows.start))
        return sorted(poses, key=self.measure_offset)

    def measure_offset(self, pose: Array) -> float:
        """How far a pose puts the playing area from where the fit has it, in cells, whichever way round."""
        ours, theirs = (cv2.transform(self._template.hull[None], each[:2])[0] for each in (self.home, pose))
        return float(np.linalg.norm(ours[:, None] - theirs, axis=-1).min(axis=1).max() / CELL_PX)

    def find_winner(self, shifts: list[Array]) -> tuple[Fit | None, bool]:
        """The first of these poses that beats the fit, and whether the picture cannot tell one from it."""
        is_unsure = False
        for pose in shifts:
            if (verdict := self._judge_shift(pose)) < 0:
                return self._move_to(pose), is_unsure
            is_unsure |= verdict == 0
        return None, is_unsure

    def _judge_shift(self, pose: Array) -> int:
        """As `_decide`. Details are heard last."""
        theirs = self._predict(pose)
        for find in (find_votes, find_fine_votes):
            for pro, contra in _count_votes(find, self._own, theirs, self._reach):
                if verdict := _decide(pro, contra):
                    return verdict
        return 0

    def judge_turn(self, pose: Array) -> _Turn:
        """Only the playing area decides. A table looks the same whichever way round the board lies on it."""
        inside, with_border = _count_votes(find_votes, self._own_blurred, self._predict(pose, soft=True), 1)
        verdict = _decide(*inside)
        is_close = verdict != _decide(*inside, PLAIN_LEAD_CELLS)
        is_disputed = is_close and _decide(*with_border, PLAIN_LEAD_CELLS) == -verdict
        return _Turn(self._move_to(pose), verdict, is_close, is_disputed)

    def _move_to(self, pose: Array) -> Fit:
        return self._fit.move(np.linalg.inv(self.home) @ pose)

    def _predict(self, pose: Array, soft: bool = False) -> tuple[Array, Array]:
        """How well each patch shows what the pose puts there, and in which ring of its surround that lies."""
        template = self._template
        texture = cv2.warpPerspective(template.texture, pose, self._size)
        nearest = cv2.INTER_NEAREST
        rings = cv2.warpPerspective(template.rings, pose, self._size, flags=nearest, borderValue=(9,))
        seen, energy = self._seen, self._energy
        if soft:
            seen, texture = (cv2.GaussianBlur(each, (0, 0), SOFT_PX) for each in (seen, texture))
            energy = measure_energy(seen)
        return correlate(seen, energy, texture, measure_energy(texture)), rings


def lay_turned(fit: Fit, template: Template) -> list[Array]:
    """Each way round that a board can lie on the squares of a fit and be at all like the picture, the likest
    first. They are homographies from its template's pixels to those of the fit's."""
    extent, own = np.ptp(fit.template.hull, axis=0), np.ptp(template.hull, axis=0)
    centre = shift_by(*(fit.template.middle - template.middle))
    poses = [
        centre @ turn_about_middle(template, quarters)
        for quarters in range(template is fit.template, 4)
        if np.abs(np.roll(own, quarters) - extent).max() < CELL_PX / 2
    ]
    rows, columns = template.window
    texture = template.texture[rows, columns]

    def score(pose: Array) -> float:
        flags, view = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, pose @ shift_by(columns.start, rows.start)
        seen = cv2.warpAffine(fit.seen, view[:2], texture.shape[1::-1], flags=flags)
        return float(np.vdot(seen, texture) / (np.linalg.norm(seen) * np.linalg.norm(texture) + 1))

    scored = sorted(((score(pose), pose) for pose in poses), key=lambda each: -each[0])
    return [pose for likeness, pose in scored if likeness > AT_A_GLANCE]


def settle(fit: Fit, template: Template, pose: Array) -> Array:
    """Bring a pose of `lay_turned` onto the art. Corners are marked roughly, so no two ways round, and no two
    lessons, have the squares in quite the same place."""
    for _ in range(SETTLING_ROUNDS):
        if (tracked := track_probes(fit.swap(template, pose))) is None:
            break
        _, _, motion, _ = tracked
        pose = pose @ motion
        if np.abs(cv2.perspectiveTransform(template.hull[None], motion) - template.hull).max() < SETTLED_PX:
            break
    return pose


def verify(fit: Fit) -> Verified | None:
    """Step to whichever rival wins, until the fit beats them all.

    A disputed turn is judged in fine texture. `None` if the picture cannot tell two apart.
    """
    for _ in range(MOST_STEPS):
        around = _Neighbourhood(fit)
        shifts = [pose for pose in around.find_rivals() if around.measure_offset(pose) >= SAME_CELLS]
        better, is_unsure = around.find_winner(shifts[:MOST_RIVALS])
        if better is None and is_unsure:
            return None
        if better is None:
            poses = (around.home @ settle(fit, fit.template, pose) for pose in lay_turned(fit, fit.template))
            turns = list(map(around.judge_turn, poses))
            if fit.template.fineness == 1 and any(each.is_disputed for each in turns):
                better = fit.refine()
            elif not (better := next((each.fit for each in turns if each.verdict < 0), None)):
                ties = [each.fit for each in turns if each.verdict == 0]
                return Verified(fit, ties, [each.fit for each in turns if each.is_close])
        if not is_plausible(better.plane, better.template):
            return None
        fit = align(better)
    return None
