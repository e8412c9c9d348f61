"""Which of the taught boards a picture shows, and where it lies."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from boardside.vision.appearance import Portrait
from boardside.vision.arrays import Array
from boardside.vision.geometry.by_art import look_alikes
from boardside.vision.geometry.by_art.align import Fit, align, is_plausible
from boardside.vision.geometry.by_art.glance import Glance
from boardside.vision.geometry.by_art.guesses import guess
from boardside.vision.geometry.by_art.rivals import find_votes, verify
from boardside.vision.geometry.by_art.template import Template
from boardside.vision.geometry.by_art.texture import CELL_PX
from boardside.vision.geometry.markers import Pyramid
from boardside.vision.geometry.placement import Plane

HOPELESS = 0.2
"""A guess is dropped if less than this share of the board's art is visible."""
ENOUGH = 0.55
"""With this share, the board may count as found."""
PLENTY = 0.85
"""With this share, no other guess is tried."""
GLIMMER = 0.04
"""With more than this share, a guess is worth trying again in fine texture."""
ENOUGH_IF_CROWDED = 0.45
"""As `ENOUGH`, in fine texture, which less often matches by chance, or when no guess has done better. The
tiles of a word game come to hide half of the art."""
LEAST_OF_A_SIDE = 0.25
"""Each outer row of cells must show this share of its art. A fit that is off hangs over on some side."""
UNCHANGED_CELLS = 2.0
"""A board has not moved if it has lost fewer cells of art than this. A step of one square loses more."""
UNCHANGED_LIKENESS = 0.04
"""It must also have lost less correlation than this."""


@dataclass(frozen=True, eq=False)
class Finding:
    """A board whose position has been verified."""

    fit: Fit
    turns: tuple[Plane, ...] = ()
    """As `fit.plane`, for each other way round that looks the same, or nearly. A game's pieces may choose."""
    moved: bool = False
    """It is not on the squares on which it was last seen."""

    @property
    def portrait(self) -> Portrait:
        return self.fit.template.portrait

    @property
    def is_tentative(self) -> bool:
        """Whether so little art shows that it may be another board with the same grid."""
        return self.fit.template.fineness > 1 or self.fit.share < ENOUGH

    def turn_to(self, plane: Plane) -> "Finding":
        """The same board, taken to lie as one of its `turns`."""
        others = tuple(each for each in (self.fit.plane, *self.turns) if each is not plane)
        return Finding(align(Fit(self.fit.template, self.fit.pyramid, plane)), others, self.moved)


@dataclass(frozen=True, eq=False)
class Candidate:
    """A board that the picture may show."""

    portrait: Portrait
    confirm: Callable[[], Finding | None]
    """This takes time, and one of several candidates is mostly enough."""


@dataclass(frozen=True, eq=False)
class _Last:
    """What is remembered of a finding, which is less than its picture."""

    template: Template
    plane: Plane
    turns: tuple[Plane, ...]
    likeness: Array
    glance: Glance


class Finder:
    """Locates boards by their art.

    It remembers where it last found one, and which way round each lay. It is for one thread at a time.
    """

    def __init__(self) -> None:
        self._templates: dict[Portrait, Template] = {}
        self._headings: dict[Portrait, float] = {}
        self._last: _Last | None = None

    def prepare(self, portraits: Sequence[Portrait]) -> None:
        """Make these the boards that are sought. Each takes a moment, the first time."""
        self._templates = {each: self._templates.get(each) or Template(each) for each in portraits}

    def follow(self, pyramid: Pyramid) -> Finding | None:
        """The board that was last remembered, if it lies just as it did. This is quick."""
        fit, last = self._fit_as_last(pyramid), self._last
        if fit is None or last is None:
            return None
        if (glance := last.glance.repeat(pyramid[0])).is_like(last.glance):
            return Finding(fit, last.turns)
        near = fit.template.rings <= 2 * fit.template.fineness
        lost = find_votes(last.likeness, fit.likeness)[near].sum() / CELL_PX**2
        duller = (last.likeness - fit.likeness)[fit.template.busy].mean()
        if lost >= UNCHANGED_CELLS or duller >= UNCHANGED_LIKENESS:
            return None
        self._last = replace(last, glance=glance)
        return Finding(fit, last.turns)

    def find(self, pyramid: Pyramid, portraits: Sequence[Portrait]) -> list[Candidate]:
        """The board in the picture, as each of `portraits` that it may be, in their order. That is one,
        unless it was taught twice. There is none if no fit can be verified."""
        self.prepare(portraits)
        passed_over: list[Fit] = []
        for guesses in self._guess(pyramid):
            plausible = [each for each in guesses if is_plausible(each.plane, each.template)]
            if best := self._choose(plausible, passed_over) or self._choose(_refine_crowded(plausible), []):
                return self._list_look_alikes(best)
        fit = max(passed_over, key=lambda each: each.share, default=None)
        best = self._confirm(fit, is_last=True) if fit and fit.share >= ENOUGH_IF_CROWDED else None
        return self._list_look_alikes(best) if best else []

    def locate(self, pyramid: Pyramid, portrait: Portrait) -> Finding | None:
        """As `find`, for one board."""
        return next((each.confirm() for each in self.find(pyramid, [portrait])), None)

    def remember(self, finding: Finding) -> None:
        """Record that this board is on the table, and lies this way round."""
        fit = finding.fit
        self._last = _Last(fit.template, fit.plane, finding.turns, fit.likeness, Glance.at(fit))
        self._headings[finding.portrait] = fit.heading

    def glimpse(self, pyramid: Pyramid) -> Fit | None:
        """The last board where it was, if some of its art still shows there. The rest may be covered."""
        fit = self._fit_as_last(pyramid)
        return fit if fit and fit.share >= HOPELESS else None

    def _fit_as_last(self, pyramid: Pyramid) -> Fit | None:
        last = self._last
        return Fit(last.template, pyramid, last.plane) if last and last.plane.size == pyramid.size else None

    def _guess(self, pyramid: Pyramid) -> Iterator[list[Fit]]:
        if (fit := self._fit_as_last(pyramid)) and fit.template.portrait in self._templates:
            yield [fit]
        yield from guess(pyramid, list(self._templates.values()), fit)

    def _choose(self, guesses: list[Fit], passed_over: list[Fit]) -> Finding | None:
        """Align the guesses, and return the best that can be verified. Others are added to `passed_over`."""
        fits = []
        for rough in guesses:
            fit = align(rough, HOPELESS / 2)
            if fit.share < PLENTY:
                fits.append(fit)
            elif found := self._confirm(fit):
                return found
            else:
                passed_over.append(fit)
        hopeful = sorted((fit for fit in fits if fit.share >= HOPELESS), key=lambda fit: -fit.mean_likeness)
        passed_over += hopeful[:1]
        return next(filter(None, map(self._confirm, hopeful)), None)

    def _confirm(self, fit: Fit, is_last: bool = False) -> Finding | None:
        """The fit or its best rival, the way round that is nearest the last, if it is beyond doubt."""
        if not (verified := verify(fit)):
            return None
        enough = ENOUGH_IF_CROWDED if is_last or verified.fit.template.fineness > 1 else ENOUGH
        if verified.fit.share < enough:
            return None
        if verified.fit.measure_barest_side(by_border=is_last) < LEAST_OF_A_SIDE:
            return None
        before = self._fit_as_last(fit.pyramid)
        moved = before is None or not _is_same(verified.fit, before)
        turns = tuple(turn.plane for turn in (*verified.turns, *verified.close_turns))
        found = Finding(verified.fit, turns, moved)
        last = self._headings.get(found.portrait, found.portrait.heading)
        nearest = max((verified.fit, *verified.turns), key=lambda each: np.cos(each.heading - last))
        return found if nearest is verified.fit else found.turn_to(nearest.plane)

    def _list_look_alikes(self, found: Finding) -> list[Candidate]:
        """Every known board that could be the one that was found."""
        own = found.fit.template
        templates: Iterable[Template] = self._templates.values()
        if own.fineness > 1:
            alike = (each for each in templates if len(each.portrait.places) == len(own.portrait.places))
            templates = (own if each.portrait is own.portrait else each.make_finer() for each in alike)

        def confirm(fit: Fit) -> Finding | None:
            """Verifies it. This is slow, so it is left until the candidate is needed."""
            return (
                found if fit is found.fit else self._confirm(align(Fit(fit.template, fit.pyramid, fit.plane)))
            )

        fits = look_alikes.compare(found.fit, templates)
        return [Candidate(fit.template.portrait, partial(confirm, fit)) for fit in fits]


def _refine_crowded(guesses: list[Fit]) -> list[Fit]:
    """The likeliest guess once more, in fine texture, if only some of its art shows. Pieces may stand on
    so many squares that no patch of a whole square is clear."""
    coarse = (each for each in guesses if each.template.fineness == 1)
    return [each.refine() for each in coarse if GLIMMER < each.share < PLENTY][:1]


def _is_same(fit: Fit, other: Fit) -> bool:
    """Whether two fits put the same board on the same squares."""
    apart = np.linalg.norm(other.plane.to_board(fit.outline)[:, None] - other.template.hull, axis=-1)
    return fit.template.portrait is other.template.portrait and bool(apart.min(axis=1).max() < CELL_PX / 3)
