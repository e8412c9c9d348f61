"""Detections that are only the board: a gap among tiles, a printed square, a lost glint, or glare."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from weakref import WeakKeyDictionary

from boardside.vision.appearance import Example
from boardside.vision.arrays import Array
from boardside.vision.checks.light_spots import Spot
from boardside.vision.checks.show_through import bears_art
from boardside.vision.pieces.things import Detection
from boardside.vision.taught.candidates import CONVINCING, DOUBLED, USUAL_BULK, Candidate
from boardside.vision.taught.likeness import Likeness
from boardside.vision.taught.scan import Scan


class Phantoms:
    """Keeps what looks more like the bare board than like a piece. The bare check must prove it empty."""

    def __init__(self, art: Array, palettes: Array) -> None:
        self._art, self._likenesses = art, WeakKeyDictionary[Example, Likeness]()
        self._spots = WeakKeyDictionary[Example, Spot]()
        self.palettes = palettes
        """Those of the known pieces."""
        self.detections: set[Detection] = set()

    def drop_from(self, scan: Scan) -> Scan:
        """The scan without them. Those that it no longer has are forgotten."""
        self.detections.intersection_update(scan.detections)
        return replace(scan, detections=[each for each in scan.detections if each not in self.detections])

    def pick_from(
        self, new: Iterable[Candidate], known: Mapping[Detection, Candidate], scan: Scan
    ) -> list[Detection]:
        """Keep those of the `new` candidates that are phantoms. Those of the scan are all `known`.

        Returns the ones that are on trial: they are camouflaged pieces, if the bare check sees them.
        """
        on_trial, in_view = [], [known[each] for each in scan.detections if each in known]
        for each in new:
            if self._is_printed_on(each) or self._is_light_spot(each, in_view, scan):
                self.detections.add(each.detection)
            elif each.score >= CONVINCING or each.detection.under:
                continue
            elif self._compare(each).is_ground(each.is_piece):
                self.detections.add(each.detection)
            elif self.has_only_form(each):
                self.detections.add(each.detection)
                if USUAL_BULK < each.bulk < DOUBLED:
                    on_trial.append(each.detection)
        return on_trial

    def has_only_form(self, each: Candidate) -> bool:
        """Whether it has just the art's colours. One that shows by its rim has been weighed by that."""
        return each.is_likely and each.detection.rim is None and self._compare(each).may_be_ground

    def may_be_sheen(self, each: Candidate, candidates: Iterable[Candidate]) -> bool:
        """Whether it is the odd one out among the `candidates` of its kind, and as like the art as them."""
        if each.score >= CONVINCING or not each.is_likely or each.detection.under:
            return False
        others = (other for other in candidates if other is not each and other.is_likely)
        return self._compare(each).may_be_sheen(
            [other.example for other in others if other.sample is each.sample]
        )

    def _is_printed_on(self, each: Candidate) -> bool:
        """Whether it is only the art's print. The outline of a pawn on a spot could pass for that."""
        if each.is_standing_kind or each.detection.under or each.detection.rim is not None:
            return False
        return bears_art(each.example, each.detection.foot, self._art)

    def _is_light_spot(self, each: Candidate, in_view: Iterable[Candidate], scan: Scan) -> bool:
        def cut_out(candidate: Candidate) -> Spot:
            if candidate.example not in self._spots:
                self._spots[candidate.example] = Spot(candidate.example, scan.locate(candidate.detection))
            return self._spots[candidate.example]

        others = (cut_out(other) for other in in_view if other is not each and _counts_by_its_looks(other))
        if not (_counts_by_its_looks(each) and cut_out(each).is_only_light(others)):
            return False
        return each.score < CONVINCING or cut_out(each).has_plain_edge

    def _compare(self, each: Candidate) -> Likeness:
        if each.example not in self._likenesses:
            self._likenesses[each.example] = Likeness(
                each.example, each.detection.foot, self._art, self.palettes
            )
        return self._likenesses[each.example]


def _counts_by_its_looks(each: Candidate) -> bool:
    """Whether it would count as a piece, though nothing lies on it and no rim has been weighed."""
    is_bare = not (each.carrier or each.detection.under)
    return each.is_likely and each.is_piece and is_bare and each.detection.rim is None
