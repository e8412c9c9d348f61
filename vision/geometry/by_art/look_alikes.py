"""Telling apart boards that have the same squares, such as two chequered ones."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.geometry.by_art.align import Fit, track_probes
from vision.geometry.by_art.rivals import find_votes, is_decisive, shift_by, turn_about_middle
from vision.geometry.by_art.template import Template
from vision.geometry.by_art.texture import CELL_PX

NEARLY_AS_LIKE = 0.08
"""A board whose mean correlation is within this of the best may be the one, taught in other light."""
WORTH_TRYING = 0.55
"""A board is compared closely if at a glance it has this share of the fit's correlation."""


def compare(fit: Fit, templates: Sequence[Template]) -> list[Fit]:
    """Lay every board with as many squares on those of a fit. Gives those that are not clearly worse than the
    best, in their order."""
    fits = [each for template in templates if (each := _lay_over(template, fit))]
    best = max(fits, key=lambda each: each.mean_likeness, default=fit)
    return [each for each in fits if each is best or _is_as_good(each, best)]


def _lay_over(template: Template, fit: Fit) -> Fit | None:
    """The way round that suits it best, if it is like the picture at all."""
    if template is fit.template:
        return fit
    extent, own = np.ptp(fit.template.hull, axis=0), np.ptp(template.hull, axis=0)
    centre = shift_by(*(fit.template.middle - template.middle))
    poses = [
        centre @ turn_about_middle(template, quarters)
        for quarters in range(4)
        if np.abs(np.roll(own, quarters) - extent).max() < CELL_PX / 2
    ]
    rows, columns = template.window
    texture = template.texture[rows, columns]

    def score(pose: Array) -> float:
        flags, view = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, pose @ shift_by(columns.start, rows.start)
        seen = cv2.warpAffine(fit.seen, view[:2], texture.shape[1::-1], flags=flags)
        return float(np.vdot(seen, texture) / (np.linalg.norm(seen) * np.linalg.norm(texture) + 1))

    scores = list(map(score, poses))
    if max(scores, default=0) <= WORTH_TRYING * fit.mean_likeness:
        return None
    # Each lesson has its corners a little differently.
    rough = fit.swap(template, pose := poses[int(np.argmax(scores))])
    tracked = track_probes(rough)
    return fit.swap(template, pose @ tracked[2]) if tracked else rough


def _is_as_good(fit: Fit, best: Fit) -> bool:
    """Whether two boards explain the picture alike, as a whole and in every part."""
    if fit.mean_likeness < best.mean_likeness - NEARLY_AS_LIKE:
        return False
    to_best = cv2.findHomography(
        fit.template.probes, best.plane.to_board(fit.plane.to_picture(fit.template.probes))
    )[0]
    likeness = cv2.warpPerspective(fit.likeness, to_best, best.template.size)
    field = best.template.field > 0
    pro, contra = (
        find_votes(one, other)[field].sum() / CELL_PX**2
        for one, other in ((best.likeness, likeness), (likeness, best.likeness))
    )
    return not (pro > contra and is_decisive(pro, contra))
