"""Whether a counter peeps out from under its like, by how much longer their edge is than one counter's.

One counter is no true circle either: its wall shows as it leans, and the lesson's scale may be a little off.
So the others of its mould say what to expect.
"""

from collections import deque
from collections.abc import Collection, Sequence
from weakref import WeakKeyDictionary

import numpy as np

from boardside.vision.appearance import Example
from boardside.vision.arrays import Array
from boardside.vision.pieces.contours import Contour, trace_contour
from boardside.vision.taught.candidates import Candidate
from boardside.vision.taught.scan import Scan

WIDER, LONGER = 1 / np.pi, 2 / (3 * np.pi)
"""For each millimetre that a disc is drawn out, its radius grows by the first, and varies by the second."""
FEWEST, MOST_LEARNT = 4, 24
"""It takes this many others to judge one. Of those from earlier in the game, the latest so many are kept."""
SPREADS_MM = np.array([0.12, 0.05, 0.05])
"""How the `shape` of one mould's counters varies with the camera and the ground, at the least."""
WALL_MM, WALL_SPREAD_MM, SQUASH_SPREAD_MM = 2, 2, 0.2
"""Until the others show it: how thick a counter is, and how far from round the picture makes it."""
ODD = 3
"""One that lies this many spreads from the rest counts for half. It may be a stack too."""
MOST_FROM_SIZE = 1.5
"""A spare from another set may be larger, but is round. So its size can only add this factor to the peep."""
PEEP_MM = 2
"""The peep that is weighed against none."""
_PRIOR = np.diag([1e-4, SQUASH_SPREAD_MM**-2, SQUASH_SPREAD_MM**-2, WALL_SPREAD_MM**-2])


class PeepCheck:
    """Holds each team's counter against the others in its picture, and those that proved single in play."""

    def __init__(self, huddling: Collection[str]) -> None:
        """Only the `huddling` kinds come several to a place."""
        self._huddling = huddling
        self._contours = WeakKeyDictionary[Example, Contour | None]()
        self._weights = WeakKeyDictionary[Example, float]()
        self._learnt = deque[Contour](maxlen=MOST_LEARNT)

    def learn(self, example: Example) -> None:
        """Learn from the example of a candidate that proved to be one piece, if its edge was traced."""
        if contour := self._contours.get(example):
            self._learnt.append(contour)

    def weigh(self, each: Candidate, candidates: Sequence[Candidate], scan: Scan) -> float:
        """The log likelihood ratio of a stack against one counter. It is 0 if nothing can be said."""
        if each.example not in self._weights:
            likely = [other for other in candidates if other.is_likely]
            if not (contour := self._trace(each, likely, scan)):
                return 0
            in_view = (self._trace(other, likely, scan) for other in likely)
            others = [one for one in dict.fromkeys([*in_view, *self._learnt]) if one and one is not contour]
            if len(others) < FEWEST:
                return 0
            self._weights[each.example] = weigh_peep(contour, others)
        return self._weights[each.example]

    def _trace(self, each: Candidate, likely: Sequence[Candidate], scan: Scan) -> Contour | None:
        """The edge of a team's counter. One on its own ink has none to trace."""
        is_counter = each.is_piece and each.sample.name in self._huddling and not each.is_standing_kind
        if not is_counter or each.detection.under or each.detection.rim is not None:
            return None
        if each.example not in self._contours:
            setting, things = scan.locate(each.detection), [other.detection for other in likely]
            self._contours[each.example] = trace_contour(
                each.detection, each.sample.radius_mm, setting, things
            )
        return self._contours[each.example]


def weigh_peep(contour: Contour, others: Sequence[Contour]) -> float:
    """The log likelihood ratio of a stack against one counter like the `others`."""
    mould, uncertainty, scatter = _fit_mould(others)
    (terms,) = _list_terms([contour])
    wider, *longer = contour.shape - terms @ mould
    covariance = scatter * (contour.covariance + np.diag(SPREADS_MM**2)) + terms @ uncertainty @ terms.T

    length = float(np.hypot(*longer)) + 1e-9
    per_mm = np.array([WIDER, *(LONGER * np.array(longer) / length)])
    weights = np.linalg.solve(covariance, per_mm)
    precision = float(weights @ per_mm)
    peep = min(float(weights @ (wider, *longer)) / precision, MOST_FROM_SIZE * length / LONGER)
    return PEEP_MM * (peep - PEEP_MM / 2) * precision


def _list_terms(contours: Sequence[Contour]) -> Array:
    """For each, how its `shape` follows from a mould's shape and thickness."""
    leans = np.array([complex(*each.lean) for each in contours])
    doubled = LONGER * leans**2 / (np.abs(leans) + 1e-9)
    terms = np.tile(np.eye(3, 4), (len(contours), 1, 1))
    terms[..., 3] = np.column_stack([WIDER * np.abs(leans), doubled.real, doubled.imag])
    return terms


def _fit_mould(contours: Sequence[Contour]) -> tuple[Array, Array, float]:
    """Their common shape and thickness, its covariance, and how many times more than due they vary."""
    terms, shapes = _list_terms(contours), np.array([each.shape for each in contours])
    variances = np.array([each.covariance.diagonal() for each in contours]) + SPREADS_MM**2
    expected = np.array([np.median(shapes[:, 0]), 0, 0, WALL_MM])
    mould = expected
    for _ in range(3):
        squares = ((shapes - terms @ mould) ** 2 / variances).sum(axis=1, keepdims=True)
        weighted = (terms / (variances * (1 + squares / ODD**2))[..., None]).reshape(-1, 4).T
        uncertainty = np.linalg.inv(weighted @ terms.reshape(-1, 4) + _PRIOR)
        mould = uncertainty @ (weighted @ shapes.ravel() + _PRIOR @ expected)
    return mould, uncertainty, max(float(np.median(squares)) / len(SPREADS_MM), 1)
