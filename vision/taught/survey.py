"""A photographed board: the detector finds the objects on it, and the taught examples name them."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import combinations

import cv2
import numpy as np

from boardside.vision.appearance import Example
from boardside.vision.arrays import Array, window
from boardside.vision.checks.bare.check import BareCheck
from boardside.vision.checks.bare.faint import has_rim
from boardside.vision.checks.burnt import BurntCheck
from boardside.vision.checks.camouflage import is_plain, is_spotted
from boardside.vision.checks.heaps import OVERLAPPING
from boardside.vision.checks.places import UNCOUNTED, BoardContents
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.geometry.placement import Placement
from boardside.vision.geometry.pose import Pose
from boardside.vision.pieces.examples import MOST_LEARNT, examples_of
from boardside.vision.pieces.forms import Form
from boardside.vision.pieces.kinds import Kinds
from boardside.vision.pieces.things import CARRIES, TWO, Detection
from boardside.vision.taught.backlight import doubt_shaded
from boardside.vision.taught.candidates import (
    CONVINCING,
    DOUBLED,
    WHOLE_BODY,
    Candidate,
    doubt_parts,
    merge_parts,
)
from boardside.vision.taught.form_check import FormCheck
from boardside.vision.taught.phantoms import Phantoms
from boardside.vision.taught.scan import Scan, Scanner, scanned_part

FINGER_RADII = 2
"""A detection within this many of its radii of a hand touches it."""


class TaughtPieceFinder:
    """Finds the pieces on a taught board, and the foreground that they do not explain."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas, self._samples = atlas, atlas.appearance.samples
        self._learnt = {sample.name: deque[Example](maxlen=MOST_LEARNT) for sample in self._samples}
        self._huddling = set(atlas.appearance.piles.values())
        self._kinds, self._forms = self._known_kinds(), FormCheck(self._samples, self._huddling)
        self._classified: dict[Detection, Candidate] = {}
        """The candidate of each detection, so that an unchanged one is not classified again."""
        self._confirmed: dict[Detection, Detection] = {}
        """The faint detections that the bare check has seen too, and each as if it were sure."""
        self._phantoms = Phantoms(atlas.art, self._kinds.palettes)
        self._index = scanned_part(atlas)
        self._bare = BareCheck(atlas, self._index)
        self._burnt = BurntCheck(atlas)
        self._scanner = Scanner(atlas, self._bare.ground.hiding_places)

    def forget(self) -> None:
        """The next picture is looked at whole."""
        self._scanner.forget()

    def revisit(self, places: Iterable[str]) -> None:
        """Look at these places again next time. They are in doubt, and the next picture may be less noisy."""
        self._scanner.revisit(places)

    def _known_kinds(self) -> Kinds:
        return Kinds({each.name: (*examples_of(each), *self._learnt[each.name]) for each in self._samples})

    def learn(self, examples: Iterable[tuple[str, Example]]) -> None:
        """Add examples from play. Those of the lesson are never dropped."""
        for name, example in examples:
            if example not in self._learnt[name]:  # a piece that has not moved keeps its example
                self._learnt[name].append(example)
                self._forms.learn(name, example)
        self._kinds = self._known_kinds()
        self._phantoms.palettes = self._kinds.palettes

    def find_contents(
        self, placement: Placement, poses: list[Pose], flat: Array, is_registered: bool
    ) -> BoardContents:
        """Find all that is on the board. `is_registered` says that the art was found. Raises `Declined`."""
        whole = self._scanner.scan(flat, poses[0], is_registered)
        new = self._classify_new(self._phantoms.drop_from(whole).detections, whole)
        on_trial = self._phantoms.pick_from(new, self._classified, whole)
        scan = self._phantoms.drop_from(whole)
        self._confirmed = {each: sure for each, sure in self._confirmed.items() if each in scan.detections}
        candidates = self._assemble_and_check_bare(scan)
        real = {each for each in on_trial if self._bare.bears_out(each)}
        if self._confirm_faint(scan) or real:
            self._phantoms.detections -= real
            scan = self._phantoms.drop_from(whole)
            candidates = self._assemble_and_check_bare(scan)
        return replace(self._interpret(candidates, scan), unproven=self._find_unproven(candidates))

    def _assemble_and_check_bare(self, scan: Scan) -> list[Candidate]:
        """Make the detections into whole objects, and bring the bare check up to date.

        That check passes over only what will count as being there, so nothing can fall between the two.
        """
        detections = [self._confirmed.get(each, each) for each in scan.detections]
        self._classify_new(detections, scan)
        self._classified = {each: self._classified[each] for each in (*scan.detections, *detections)}
        parts = [self._classified[each] for each in detections]
        wholes = merge_parts(parts, partial(self._classify, scan=scan), scan.below, self._huddling)
        candidates = doubt_shaded(doubt_parts(wholes, scan.below, scan.height_mm), scan)
        likely = [each.detection for each in candidates if each.is_likely]
        self._bare.measure(scan.compare(self._index), likely, scan.windows)
        return candidates

    def _confirm_faint(self, scan: Scan) -> bool:
        """Make sure of each faint counter that the bare check sees too. Returns whether there was one."""
        unconfirmed = (each for each in scan.detections if each not in self._confirmed)
        faint = (each for each in unconfirmed if each.rim is not None and each.presence <= 0.5)
        confirmed = {each: each.make_sure() for each in faint if self._bare.confirms(each)}
        self._confirmed |= confirmed
        return bool(confirmed)

    def _find_unproven(self, candidates: list[Candidate]) -> set[str]:
        """The places that fail the bare check, which is stricter where the detector half saw something.

        A counter on its own ink has been weighed by its rim already.
        """
        faint = (each.detection for each in candidates if not each.is_likely and each.detection.rim is None)
        return self._bare.find_places(suspects=(*faint, *self._phantoms.detections))

    def _classify(self, detections: list[Detection], scan: Scan) -> list[Candidate]:
        """Compare each detection with the examples of every kind."""
        examples, piles = list(map(scan.example, detections)), self._atlas.appearance.piles
        places = [self._atlas.place_at(*detection.foot) for detection in detections]
        candidates = zip(detections, examples, self._kinds.likelihoods(examples), places, strict=True)
        return [
            Candidate(detection, example, self._samples, ratios, place, piles.get(place or ""))
            for detection, example, ratios, place in candidates
        ]

    def _classify_new(self, detections: list[Detection], scan: Scan) -> list[Candidate]:
        """Classify those that have not been yet, and keep their candidates."""
        new = self._classify([each for each in detections if each not in self._classified], scan)
        self._classified |= {each.detection: each for each in new}
        return new

    def _interpret(self, candidates: list[Candidate], scan: Scan) -> BoardContents:
        """Sort the candidates into pieces, heaps and unexplained foreground."""
        pieces, stacks, foreground, heaps = [], [], scan.covered.copy(), set[str]()
        foreground |= self._burnt.find(scan.flat, scan.light, scan.detections)
        stands = [each for each in candidates if each.sample.stand]
        for each in candidates:
            if any(other.accounts_for(each) for other in (candidates if each.detection.under else stands)):
                continue
            has_only_form = partial(self._phantoms.has_only_form, each)
            other_form = self._forms.find_other_form(each, candidates, scan, has_only_form)
            misshapen = other_form is not None
            if each.place and self._is_heap(each, misshapen):
                heaps.add(each.place)
            elif other_form is Form.STACK and self._kinds.has_colour_of(each.sample.name, each.example):
                stacks.append(each)
            elif not (misshapen or self._is_stranger(each, candidates) or _may_be_fingertip(each, scan)):
                pieces.append(each)
            elif each.place:
                cv2.fillConvexPoly(foreground, cv2.convexHull(each.detection.cells.astype(np.int32)), (1,))
        likely = [each for each in pieces if each.is_likely]
        crowded = [each.found for each in (*_find_crowded(likely, self._huddling), *stacks)]
        riders = [
            replace(each.found, sample=replace(each.sample, carrier=False), chances=UNCOUNTED)
            for each in likely
            if each.carrier and self._has_unfound_rider(each, likely)
        ]
        found = [each.found for each in pieces + stacks] + riders
        return BoardContents(found, foreground, crowded, scan.contrast, heaps, white=scan.light.white)

    def _is_stranger(self, each: Candidate, candidates: list[Candidate]) -> bool:
        """Whether its colours, its size or a spot on it show that it is not simply a piece."""
        is_too_large = each.is_too_large(may_be_two=each.sample.name in self._huddling)
        if each.is_unknown or is_too_large or _may_bear_stand(each, candidates):
            return True
        return self._phantoms.may_be_sheen(each, candidates)

    def _has_unfound_rider(self, carrier: Candidate, likely: list[Candidate]) -> bool:
        """Whether something that was not detected seems to lie on a carrier."""
        if is_spotted(carrier.example, carrier.sample):
            return True
        near = (
            each for each in likely if each.detection.distance(carrier.detection) < carrier.sample.radius_mm
        )
        if any(not each.carrier for each in near) or not is_plain(examples_of(carrier.sample)[0]):
            return False
        radius = min((each.radius_mm for each in self._samples if not each.carrier), default=0)
        return radius > 0 and has_rim(carrier.example, radius)

    def _is_heap(self, each: Candidate, misshapen: bool) -> bool:
        """Whether it lies in a team's home and has the team's colour, but is not plainly one piece."""
        piece = each.pile
        if piece not in self._learnt or not each.is_likely:
            return False
        is_one_piece = each.is_piece and each.sample.name == piece and not (each.detection.under or misshapen)
        return not is_one_piece and self._kinds.has_colour_of(piece, each.example)


def _find_crowded(pieces: list[Candidate], huddling: set[str]) -> list[Candidate]:
    """The pieces that may be two: those with the feet or the area of two, and those that overlap."""
    two_feet = [each for each in pieces if not each.carrier and each.detection.mass > TWO]
    counters = [each for each in pieces if each.sample.name in huddling and not each.is_standing_kind]
    too_large = [each for each in counters if each.bulk > DOUBLED]
    overlapping = [each for pair in combinations(pieces, 2) if _overlap(*pair) for each in pair]
    return two_feet + too_large + overlapping


def _may_be_fingertip(each: Candidate, scan: Scan) -> bool:
    """Whether it touches a hand or the like, and is not plainly a piece. A fingertip is round too."""
    x, y = each.detection.foot.tolist()
    near = window(x, y, 1, 1, round(FINGER_RADII * each.detection.radius_mm), scan.covered.shape)
    return each.score < CONVINCING and bool(scan.covered[near].any())


def _may_bear_stand(each: Candidate, candidates: list[Candidate]) -> bool:
    """Whether a token that seems bare has a spot that is not its print.

    It matters only in games with stands.
    """
    if each.is_standing_kind or each.sample.stand or not any(sample.stand for sample in each.samples):
        return False
    alone = not any(other.place == each.place and other is not each for other in candidates)
    return alone and is_spotted(each.example, each.sample)


def _overlap(first: Candidate, second: Candidate) -> bool:
    """Whether two pieces overlap, other than as a carrier and its rider."""
    if first.detection.distance(second.detection) >= OVERLAPPING * (
        first.sample.radius_mm + second.sample.radius_mm
    ):
        return False
    # Tiles that touch are nearer than discs of their area could be. One piece cannot pass for two whole ones.
    if first.place != second.place and min(first.bulk, second.bulk) > WHOLE_BODY:
        return False
    small, large = sorted((first, second), key=lambda each: each.sample.radius_mm)
    wide = large.sample.radius_mm > CARRIES * small.sample.radius_mm
    return not (large.carrier or (large.detection.under and wide))
