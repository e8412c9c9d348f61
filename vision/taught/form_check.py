"""Whether a thing that has a piece's colours and size also has its form."""

import math
from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median
from weakref import WeakKeyDictionary

import numpy as np

from boardside.vision.appearance import Example, Sample
from boardside.vision.arrays import Array
from boardside.vision.pieces.examples import MOST_LEARNT, examples_of
from boardside.vision.pieces.forms import Closeup, Form, FormNetwork
from boardside.vision.taught.candidates import Candidate
from boardside.vision.taught.peeping import PeepCheck
from boardside.vision.taught.scan import Scan

UNLIKE = 0.006
"""A thing that fits its kind's forms less than this is something else. By trial, as are the rest."""
PLAINLY = 0.15
"""One that fits them better than this plainly has one of them."""
OF_WORST = 0.1
"""Once the kind is familiar, it must also have this share of the worst fit that one of the kind has had."""
ODD, ODD_FIT = 0.05, 0.3
"""An example that fits less than this has a form of its own, which is then given this fit."""
PER_LOG_AREA = 20
"""A stack is larger than one piece, so the logarithm of its share of the usual area adds to its log odds."""
STACKED, STACKED_IF_FAMILIAR = 5.5, 4.0
"""It takes these log odds. The area that a lesson gives is only rough. None of 2,255 single counters
reached them."""
SURELY_ONE = -3
"""With lower log odds the edge is not weighed. Of 520 stacks that peep out by 2 mm or more, none had them."""
SAME_MOULD = 0.2
"""Teams' pieces whose areas in the lesson are within this share of each other are taken to be of one size."""
ASKEW = 2.5
"""Where pieces never share a place, a neat stack is one piece, such as a king. It has lower log odds."""
FAMILIAR = 4
"""A kind is familiar when so many of its examples are from play."""
ASSORTED = 0.1
"""The log radii of pawns from one mould have a standard deviation below this."""
NO_LARGER = 1.05
"""With less than this share of its kind's area, a thing is no stack."""


@dataclass(frozen=True, eq=False)
class _Look:
    """What the network made of one thing."""

    chances: Array
    """The probability of each `Form`, if it is no stack."""
    stack_log_odds: float
    area_mm2: int

    @classmethod
    def of(cls, chances: Array, example: Example) -> "_Look":
        single = chances + 1e-9
        single[Form.STACK] = 0
        log_odds = math.log((chances[Form.STACK] + 1e-9) / single.sum())
        return cls(single / single.sum(), log_odds, example.area_mm2)


class _UsualLook:
    """What the network has made of one kind."""

    def __init__(self, taught: Sequence[_Look], learnt: Sequence[_Look], taught_mm2: float) -> None:
        looks = [*taught, *learnt]
        chances = np.mean([each.chances for each in looks], axis=0)
        self.is_disc = bool(chances.argmax() == Form.DISC)
        self._fits = (chances / chances.max()) ** 3  # cubed, so that a mere doubt counts for little
        # One piece may have several looks: from straight above, a pawn is like a bead.
        for odd in [each for each in looks if self.measure_fit(each) < ODD]:
            self._fits = np.maximum(self._fits, ODD_FIT * odd.chances / odd.chances.max())
        self.area_mm2, self._least_fit, self._most_log_odds = taught_mm2, UNLIKE, STACKED
        if len(learnt) >= FAMILIAR:
            self.area_mm2 = median(each.area_mm2 for each in looks)
            self._least_fit = max(UNLIKE, OF_WORST * min(map(self.measure_fit, learnt)))
            self._most_log_odds = STACKED_IF_FAMILIAR

    def measure_fit(self, look: _Look) -> float:
        return float(look.chances @ self._fits)

    def rules_out(self, look: _Look) -> bool:
        return self.measure_fit(look) < self._least_fit

    def is_doubled_in(self, look: _Look, weigh_edge: Callable[[], float]) -> bool:
        log_odds = look.stack_log_odds + PER_LOG_AREA * math.log(look.area_mm2 / self.area_mm2)
        if self.is_disc and log_odds > SURELY_ONE:
            log_odds += max(weigh_edge(), 0)  # a deep stack is no ellipse, so a round edge clears nothing
        return log_odds > self._most_log_odds


class FormCheck:
    """Holds each candidate against the form that its kind had in the lesson, and has had in play."""

    def __init__(self, samples: Sequence[Sample], huddling: Collection[str]) -> None:
        """Only the `huddling` kinds come several to a place."""
        self._network, self._huddling = FormNetwork(), huddling
        self._looks = WeakKeyDictionary[Example, _Look]()
        self._taught = {sample.name: examples_of(sample) for sample in samples}
        self._learnt = {sample.name: deque[_Look](maxlen=MOST_LEARNT) for sample in samples}
        self._assorted = {name for name, examples in self._taught.items() if _is_assorted(examples)}
        self._usual: dict[str, _UsualLook] = {}
        self._peeps = PeepCheck(huddling)

    def learn(self, name: str, example: Example) -> None:
        """Learn from the example of a candidate that proved to be this piece."""
        if example in self._looks:
            self._learnt[name].append(self._looks[example])
            self._pool(name)
        self._peeps.learn(example)

    def find_other_form(
        self, each: Candidate, candidates: Sequence[Candidate], scan: Scan, is_strict: Callable[[], bool]
    ) -> Form | None:
        """The form of one of the `candidates`, if it is not its kind's; or not plainly, if `is_strict`."""
        if not _needs_a_look(each) or (each.is_standing_kind and each.sample.name in self._assorted):
            return None
        usual = self._usual.get(each.sample.name) or self._pool(each.sample.name)
        # A counter on its own ink shows only its rim, which has been found to be round already.
        if each.detection.rim is not None and each.example.area_mm2 < NO_LARGER * usual.area_mm2:
            return None
        look = self._looks.get(each.example) or self._look_at(each, scan, usual)
        is_flat = not each.is_standing_kind
        if usual.rules_out(look) or (usual.measure_fit(look) < PLAINLY and is_strict()):
            return Form.STACK if is_flat and look.stack_log_odds > 0 else Form(int(look.chances.argmax()))
        may_be_two = each.sample.name in self._huddling or look.stack_log_odds > ASKEW
        weigh_edge = partial(self._peeps.weigh, each, candidates, scan)
        return Form.STACK if is_flat and may_be_two and usual.is_doubled_in(look, weigh_edge) else None

    def _pool(self, name: str) -> _UsualLook:
        """Work out a kind's usual look, and keep it."""
        taught = [self._looks.get(each) or self._recall(each) for each in self._taught[name]]
        self._usual[name] = _UsualLook(taught, self._learnt[name], self._find_taught_area(name))
        return self._usual[name]

    def _find_taught_area(self, name: str) -> float:
        """Its area in the lesson. That may have only one example of each team, so they are taken together."""
        kinds = {*self._huddling} & {*self._taught} if name in self._huddling else {name}
        areas = {kind: median(each.area_mm2 for each in self._taught[kind]) for kind in kinds}
        return float(
            median(each for each in areas.values() if math.isclose(each, areas[name], rel_tol=SAME_MOULD))
        )

    def _look_at(self, each: Candidate, scan: Scan, usual: _UsualLook) -> _Look:
        """Run the network. What it would rule out is seen in a mirror too, which errs in other ways."""
        closeup = Closeup.of(each.example, scan.locate(each.detection))
        chances = self._network.classify(closeup)
        if usual.rules_out(_Look.of(chances, each.example)):
            chances = (chances + self._network.classify(closeup.mirror())) / 2
        return self._keep(each.example, chances)

    def _recall(self, example: Example) -> _Look:
        """A taught example's look. One from an older file is judged by its picture alone."""
        return self._keep(example, np.array(example.forms or self._network.classify(Closeup.of(example))))

    def _keep(self, example: Example, chances: Array) -> _Look:
        """It is kept for as long as the example is in use."""
        self._looks[example] = _Look.of(chances, example)
        return self._looks[example]


def _is_assorted(examples: Sequence[Example]) -> bool:
    """Whether they come from several moulds, as chessmen do. Such a kind has no form to be held to."""
    return len(examples) > 3 and bool(np.log([each.radius_mm for each in examples]).std() > ASSORTED)


def _needs_a_look(each: Candidate) -> bool:
    """Whether it is a piece on which nothing lies, or may lie."""
    is_laden = each.detection.under or each.sample.carrier or each.sample.stand
    return each.is_likely and each.is_piece and not is_laden
