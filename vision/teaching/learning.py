"""Learning pieces from one picture of a known position: which object in it is which piece."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum

import numpy as np

from boardside.engine.reading import SURE
from boardside.vision.appearance import Appearance, Example, Picture
from boardside.vision.checks.heaps import OVERLAPPING
from boardside.vision.checks.places import HAND_MM2
from boardside.vision.checks.quality import check_framing
from boardside.vision.checks.show_through import bears_art
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.geometry.locate import locate
from boardside.vision.geometry.markers import Pyramid
from boardside.vision.geometry.placement import Placement, Plane
from boardside.vision.geometry.pose import estimate_poses
from boardside.vision.geometry.register import Registrar
from boardside.vision.pieces.examples import examples_of
from boardside.vision.pieces.forms import FLAT_FORMS, Closeup, Form, FormNetwork
from boardside.vision.pieces.kinds import Kinds
from boardside.vision.pieces.things import CARRIES, USUAL_HEIGHT_MM, Detection
from boardside.vision.taught.likeness import Likeness
from boardside.vision.taught.scan import Scan, Scanner

UNMISTAKABLE = 0.85
"""A fainter object that the position lacks does not stop a lesson: the lesson's check of itself names it."""
SURELY_FLAT = 0.8
"""With this probability of being one flat piece, an example is flat, however tall the detector takes it to
be. A stack does not count, since a chessman's head and base can pass for one."""


class Mismatch(Enum):
    """How a picture differs from the position that it should show."""

    LOST = "lost"
    COVERED = "covered"
    MISSING = "missing"
    EXTRA = "extra"
    MISPLACED = "misplaced"
    COUNT = "count"
    MIXED = "mixed"


class PositionMismatch(Exception):
    """A picture does not show the position that it was said to."""

    def __init__(self, mismatch: Mismatch, place: str = "", found: str = "") -> None:
        """`place` is one of the position's, and `found` is where something is instead."""
        super().__init__(mismatch.value)
        self.mismatch, self.place, self.found = mismatch, place, found


@dataclass(eq=False)
class ExtractedExamples:
    """The examples that one picture gave, and which kinds are carriers or stands."""

    scan: Scan
    carriers: set[str]
    stands: set[str]
    examples: dict[str, list[Example]] = field(default_factory=lambda: defaultdict(list))
    cameras: dict[str, tuple[float, float, float]] = field(default_factory=dict)
    """Where the camera hung, in millimetres from the foot of each kind's last example."""


def extract_examples(
    picture: Picture,
    board: Appearance,
    plane: Plane | None,
    position: Mapping[str, Sequence[str]],
    carriers: Collection[str] = (),
    stands: Collection[str] = (),
    piles: Collection[str] = (),
) -> ExtractedExamples:
    """Cut out an example of each piece in a position.

    `plane` has the board in the picture; without it, its markers are sought. On `piles`, any number of the
    piece will do. Raises `Declined` and `PositionMismatch`.
    """
    atlas, pyramid = Atlas(board), Pyramid(picture)
    rough = Placement.flat(atlas, plane) if plane else locate(pyramid, [atlas])
    placement, flat, found = Registrar(atlas, position).register(pyramid, rough, near=False)
    check_framing(placement)
    is_registered = plane is not None or bool(found.all())  # a plane has been verified by whoever found it
    pose = estimate_poses(placement.plane)[0]
    scan = Scanner(atlas).scan(flat, pose, is_registered)
    if scan.covered.sum() > HAND_MM2:
        raise PositionMismatch(Mismatch.COVERED)
    if not is_registered:
        raise PositionMismatch(Mismatch.LOST)
    on_places, extra = _group_by_place(atlas, scan.detections, position)
    _check_places(on_places, extra, scan, atlas)
    learnt, network = ExtractedExamples(scan, set(carriers), set(stands)), FormNetwork()
    # Kinds that lie alone come first, since they tell which is which where kinds share a place.
    for place in sorted(position, key=lambda place: len(set(position[place]))):
        known = {sample.name: list(examples_of(sample)) for sample in board.samples} | learnt.examples
        matcher = _Matcher(scan, known, learnt)
        for name, detection in matcher.match(place, list(position[place]), on_places[place], place in piles):
            x, y = (pose.below - detection.foot).tolist()
            learnt.examples[name].append(_make_example(detection, scan, network))
            learnt.cameras[name] = x, y, pose.height_mm
    for name, examples in learnt.examples.items():  # a piece that barely showed is a poor example
        usual = np.median([example.mask.sum() for example in examples])
        learnt.examples[name] = [example for example in examples if example.mask.sum() > usual / 3]
    return learnt


def _make_example(detection: Detection, scan: Scan, network: FormNetwork) -> Example:
    """Cut one out, with its form. The detector can take a bold print for a figure standing on a tile."""
    example = scan.example(detection)
    forms = network.classify(Closeup.of(example, scan.locate(detection)))
    if detection.is_standing and forms[FLAT_FORMS].sum() - forms[Form.STACK] > SURELY_FLAT:
        example = replace(example, height_mm=USUAL_HEIGHT_MM)
    return replace(example, forms=tuple(forms.tolist()))


def _group_by_place(
    atlas: Atlas, detections: Sequence[Detection], position: Mapping[str, Sequence[str]]
) -> tuple[dict[str, list[Detection]], dict[Detection, str]]:
    """Group the detections by place: the surest first, and then any heads that lean out of the place.

    Also gives the unmistakable ones that are on none of the position's places, and where each is.
    """
    detections = sorted(detections, key=lambda detection: -detection.mass)
    at = {detection: atlas.place_at(*detection.foot) for detection in detections}
    places = {place: [detection for detection in detections if at[detection] == place] for place in position}
    extra = {}
    for detection in (detection for detection in detections if at[detection] not in places):
        bodies = (
            there
            for there in places.values()
            if any(t.is_standing and t.touches(detection) for t in there[:1])
        )
        if body := next(bodies, None):
            body.append(detection)
        elif (place := at[detection]) and detection.mass > UNMISTAKABLE:
            extra[detection] = place
    return places, extra


def _check_places(
    on_places: Mapping[str, Sequence[Detection]], extra: Mapping[Detection, str], scan: Scan, atlas: Atlas
) -> None:
    """Raise `PositionMismatch` unless the objects are on just the position's places.

    An extra one does not count if the reader might drop it, for looking like the bare board.
    """
    missing = next((place for place, there in on_places.items() if not there), "")
    if extra and (pieces := [scan.example(there[0]) for there in on_places.values() if there]):
        kinds = Kinds({"piece": pieces})
        extra = {each: place for each, place in extra.items() if not _is_ground(each, scan, atlas, kinds)}
    found = next(iter(extra.values()), "")
    if missing and found:
        raise PositionMismatch(Mismatch.MISPLACED, missing, found)
    if missing or found:
        raise PositionMismatch(Mismatch.MISSING if missing else Mismatch.EXTRA, missing, found)


def _is_ground(detection: Detection, scan: Scan, atlas: Atlas, kinds: Kinds) -> bool:
    example = scan.example(detection)
    if bears_art(example, detection.foot, atlas.art):
        return True
    likeness = Likeness(example, detection.foot, atlas.art, kinds.palettes)
    return likeness.may_be_ground or likeness.is_ground(bool(kinds.likelihoods([example]).sum() > 1))


class _Matcher:
    """Matches the detections on one place with the pieces that were said to be there."""

    def __init__(self, scan: Scan, known: Mapping[str, Sequence[Example]], learnt: ExtractedExamples) -> None:
        self._scan, self._known, self._learnt = scan, known, learnt

    def match(
        self, place: str, names: list[str], there: list[Detection], pile: bool
    ) -> list[tuple[str, Detection]]:
        """Pair each name with a detection, and note any carrier or stand that this reveals.

        Raises `PositionMismatch`.
        """
        learnt, named = self._learnt, []
        tops = [detection for detection in there if not detection.under] or there
        stacked = len(set(names)) > 1 and self._is_stack(names, tops, there)
        if stacked:
            base = self._choose_base(names, tops[0])
            names.remove(base)
            lower = next((detection for detection in there if detection not in tops), None)
            wide = lower is not None and lower.radius_mm > CARRIES * tops[0].radius_mm
            if wide and base not in self._known and learnt.stands.isdisjoint(names):
                learnt.carriers.add(base)
            if base not in learnt.carriers:
                learnt.stands.update(names)
            elif lower:
                named.append((base, lower))
            tops = [top for top in tops if top.is_standing or self._likeness(base, top) <= 1] or tops
        if len(names) == 1 and not pile:
            parts = tops if stacked else [*tops, *(detection for detection in there if detection not in tops)]
            tops = self._merge_parts(parts, figure=names[0] in learnt.stands)
        sure = sum(detection.presence >= SURE for detection in tops)
        if pile and len(set(names)) == 1:
            names = names[:1] * max(sure, 1)
        # Beside a piece that stands, a second object is more likely a neighbour's head, or a shadow.
        extra = (
            sure > len(names)
            and not any(top.is_standing for top in tops)
            and tops[len(names)].mass > UNMISTAKABLE
        )
        if extra or len(tops) < len(names):
            raise PositionMismatch(Mismatch.COUNT, place)
        return [*named, *self._pair_by_likeness(place, names, tops[: len(names)])]

    def _pair_by_likeness(
        self, place: str, names: list[str], tops: list[Detection]
    ) -> list[tuple[str, Detection]]:
        """Give known kinds their likeliest detections, until only one kind is left for the rest."""
        named = []
        while len(set(names)) > 1:
            if not (pairs := [(name, top) for name in names if name in self._known for top in tops]):
                raise PositionMismatch(Mismatch.MIXED, place)
            name, top = max(pairs, key=lambda pair: self._likeness(*pair))
            names.remove(name)
            tops.remove(top)
            named.append((name, top))
        return [*named, *zip(names, tops, strict=True)]

    def _likeness(self, name: str, detection: Detection) -> float:
        """A likelihood ratio, which is 1 for a kind that is not known yet."""
        if name not in self._known:
            return 1
        return float(Kinds({name: self._known[name]}).likelihoods([self._scan.example(detection)])[0, 0])

    def _is_stack(self, names: list[str], tops: list[Detection], there: list[Detection]) -> bool:
        """Whether the pieces on a place lie on one another."""
        told = not (self._learnt.carriers | self._learnt.stands).isdisjoint(names)
        sure = sum(detection.presence >= SURE for detection in self._merge_parts(tops))
        return (
            told
            or any(detection.presence >= SURE for detection in there if detection not in tops)
            or sure < len(names)
        )

    def _choose_base(self, names: list[str], top: Detection) -> str:
        """The piece underneath: a carrier, or no stand, or one unlike what is on top, or else the first."""
        carriers, stands = self._learnt.carriers, self._learnt.stands
        return min(names, key=lambda name: (name not in carriers, name in stands, self._likeness(name, top)))

    def _merge_parts(self, parts: list[Detection], figure: bool = False) -> list[Detection]:
        """Merge into the first part those that belong to it, such as a bold print or a figure's head.

        Flat objects side by side stay apart.
        """
        whole, others = parts[0], []
        for part in parts[1:]:
            beside = part.distance(whole) > OVERLAPPING * (part.radius_mm + whole.radius_mm)
            if whole.touches(part) and (figure or whole.is_standing or part.is_standing or not beside):
                whole = whole.merge(part, self._scan.below)
            else:
                others.append(part)
        return [whole, *others]
