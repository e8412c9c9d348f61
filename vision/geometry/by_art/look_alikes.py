"""Telling apart boards that have the same squares, such as two chequered ones."""

from collections.abc import Iterable

import cv2

from boardside.vision.geometry.by_art.align import Fit
from boardside.vision.geometry.by_art.rivals import find_votes, is_decisive, lay_turned, settle
from boardside.vision.geometry.by_art.template import Template
from boardside.vision.geometry.by_art.texture import CELL_PX

NEARLY_AS_LIKE = 0.08
"""A board whose mean correlation is within this of the best may be the one, taught in other light."""


def compare(fit: Fit, templates: Iterable[Template]) -> list[Fit]:
    """Lay every board with as many squares on those of a fit. Gives those that are not clearly worse than the
    best, in their order."""
    fits, least = list[Fit](), fit.mean_likeness - NEARLY_AS_LIKE
    for template in templates:  # one at a time, as fine templates are large
        if (each := _lay_over(template, fit)) and each.mean_likeness >= least:
            fits.append(each)
    best = max(fits, key=lambda each: each.mean_likeness, default=fit)
    return [each for each in fits if each is best or _is_as_good(each, best)]


def _lay_over(template: Template, fit: Fit) -> Fit | None:
    """Fit another board to the same squares, whichever way round suits it best.

    `None` if it is unlike the picture.
    """
    if template is fit.template:
        return fit
    poses = lay_turned(fit, template)
    return fit.swap(template, settle(fit, template, poses[0])) if poses else None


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
