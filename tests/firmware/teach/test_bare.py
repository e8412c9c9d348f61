"""What counts as bare board, and as a piece, on the simulator's draughts board."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from benchmarks.cupboard import DISCS, SHOT
from benchmarks.detector import art
from boardside import Hint, Status, teach_grid
from boardside.firmware import teach
from boardside.firmware.sim.camera import photograph
from boardside.firmware.sim.table import PX_PER_MM
from boardside.vision.checks import show_through
from boardside.vision.checks.bare import check, relief
from boardside.vision.pieces.detector import Detector
from boardside.vision.taught.candidates import Candidate
from boardside.vision.taught.scan import Scanner
from boardside.vision.teaching import learning
from tests.support.chequers import BOARD, SET_UP, picture

FEW = {"a1": ["man:black"], "c3": ["man:white"], "g7": ["man:black"]}
RED, RADIUS_MM = DISCS["man:black"], BOARD.disc_share * BOARD.square_mm / 2


@cache
def reader():
    return teach_grid(picture({}), BOARD.corners_in(), 8, 8, [(picture(SET_UP), SET_UP)])


def at(place, offsets_mm=(0, 0)):
    """Pixels of the drawing."""
    (cell,) = BOARD.cells[place]
    middle = BOARD.border_mm + (np.array(cell) + 0.5) * BOARD.square_mm
    return np.round((middle + offsets_mm) * PX_PER_MM).astype(np.int32)


def dot(drawing, place, radius_mm, colour):
    return cv2.circle(drawing, at(place).tolist(), round(radius_mm * PX_PER_MM), colour, -1, cv2.LINE_AA)


def star(points, outer_mm, inner_mm):
    angles = np.arange(2 * points) * np.pi / points
    return np.column_stack([np.cos(angles), np.sin(angles)]) * np.tile([[outer_mm], [inner_mm]], (points, 1))


@pytest.mark.parametrize(
    "outline",
    [star(2, 17, 16.9), star(5, 17, 10), [(-16, -8), (16, -8), (16, 8), (-16, 8)]],
    ids=["square", "star", "bar"],
)
def test_a_thing_of_a_pieces_colour_and_size_but_another_shape_is_no_piece(outline):
    drawing = cv2.fillPoly(BOARD.draw(FEW), [at("e5", outline)], RED, cv2.LINE_AA)
    reading = reader().read(photograph(drawing, SHOT))
    assert reading.hint in (Hint.STRANGER, Hint.DOUBTFUL)
    assert (reading.places[0], reading.pieces.to_json()) == ("e5", FEW)


def test_a_piece_that_is_swapped_in_play_for_a_square_of_its_size_on_the_very_spot_is_no_piece():
    sight = reader().look(picture(FEW | {"e5": ["man:black"]}))
    assert sight.reading.status is Status.OK
    drawing = cv2.fillPoly(BOARD.draw(FEW), [at("e5", star(2, 16.2, 16.2))], RED, cv2.LINE_AA)
    reading = reader().look(photograph(drawing, SHOT), sight.placement).reading
    assert (reading.hint, reading.places[0]) == (Hint.STRANGER, "e5")


def test_one_kind_may_have_pieces_of_two_forms_even_if_one_is_rare():
    drawing = cv2.fillPoly(BOARD.draw(SET_UP), [at("e5", star(2, 16.2, 16.2))], RED, cv2.LINE_AA)
    photo, position = photograph(drawing, SHOT), SET_UP | {"e5": ["man:black"]}
    reading = teach_grid(picture({}), BOARD.corners_in(), 8, 8, [(photo, position)]).read(photo)
    assert (reading.status, reading.pieces.to_json()) == (Status.OK, position)


def test_two_counters_that_are_stacked_askew_are_not_one():
    drawing = BOARD.draw(FEW)
    for offset in (-3, 3):
        cv2.circle(
            drawing, at("e5", (offset, 0)).tolist(), round(RADIUS_MM * PX_PER_MM), RED, -1, cv2.LINE_AA
        )
    reading = reader().read(photograph(drawing, SHOT))
    assert (reading.hint, reading.places) == (Hint.OVERLAP, ("e5",))


def test_a_wide_shadow_and_a_crumb_leave_the_board_bare():
    drawing = dot(BOARD.draw(FEW), "e5", 2.5, (90, 150, 200))
    shade = np.ones(drawing.shape[:2], np.float32)
    cv2.circle(shade, at("g3").tolist(), 50 * PX_PER_MM, 0.7, -1)
    shaded = (drawing * cv2.blur(shade, (9, 9))[..., None]).astype(np.uint8)
    reading = reader().read(photograph(shaded, SHOT))
    assert (reading.status, reading.pieces.to_json()) == (Status.OK, FEW)


def test_sheen_on_a_wavy_mat_leaves_it_bare_though_the_signs_alone_would_doubt_it(monkeypatch):
    paint = art.wavy(np.random.default_rng(1), (BOARD.draw(FEW) / np.float32(255)) ** 2)
    glossy = photograph(cv2.convertScaleAbs(np.sqrt(paint), alpha=255), SHOT)
    reading = reader().read(glossy)
    assert (reading.status, reading.pieces.to_json()) == (Status.OK, FEW)
    monkeypatch.setattr(check, "GLARING", 1)
    assert reader().read(glossy).hint is Hint.DOUBTFUL


def test_a_small_soft_shadow_on_a_pale_square_is_no_dark_piece():
    drawing = BOARD.draw(FEW)
    shade = cv2.GaussianBlur(dot(0 * drawing, "e4", 13, RED), (0, 0), 3 * PX_PER_MM)
    share = cv2.GaussianBlur(
        dot(np.zeros(drawing.shape, np.float32), "e4", 13, (1, 1, 1)), (0, 0), 3 * PX_PER_MM
    )
    reading = reader().read(photograph((drawing * (1 - share) + shade).astype(np.uint8), SHOT))
    assert (reading.places, reading.pieces.to_json()) == (("e4",), FEW)


@pytest.mark.parametrize("blur_mm", [2.5, 4])
def test_a_lamps_reflection_on_a_dark_square_is_no_white_piece(blur_mm):
    drawing = BOARD.draw(FEW)
    spot = cv2.GaussianBlur(dot(0 * drawing, "e5", 13, (130, 130, 130)), (0, 0), blur_mm * PX_PER_MM)
    reading = reader().read(photograph(cv2.add(drawing, spot), SHOT))
    assert (reading.places, reading.pieces.to_json()) == (("e5",), FEW)


def with_bonus_spot(position, ink, slip_mm=0):
    drawing, corner = BOARD.draw(position), at("e4", (-8, 4 + slip_mm)).tolist()
    cv2.circle(drawing, at("e4", (0, slip_mm)).tolist(), round(RADIUS_MM * PX_PER_MM), ink, -1, cv2.LINE_AA)
    cv2.putText(drawing, "x2", corner, cv2.FONT_HERSHEY_SIMPLEX, 0.45 * PX_PER_MM, (15, 15, 110), PX_PER_MM)
    return photograph(drawing, SHOT)


@pytest.mark.parametrize("ink", [(70, 70, 180), (45, 95, 190)], ids=["paler", "orange"])
def test_a_printed_spot_that_has_a_pieces_colour_in_another_light_and_view_is_no_piece(monkeypatch, ink):
    def read():
        shown = [(with_bonus_spot(SET_UP, ink), SET_UP)]
        taught = teach_grid(with_bonus_spot({}, ink), BOARD.corners_in(), 8, 8, shown)
        return taught.read(with_bonus_spot(FEW, RED, slip_mm=3)).pieces.to_json()

    assert read() == FEW
    monkeypatch.setattr(show_through, "MATCHES", 2)
    assert read() == FEW | {"e4": ["man:black"]}


def alter_first_detection(monkeypatch, alter):
    """From the leftmost detection, and the step to two squares on, `alter` makes those in its place."""
    scan = Scanner.scan

    def altered(*given):
        seen = scan(*given)
        first, *others = sorted(seen.detections, key=lambda each: each.foot[0])
        two_squares = np.float32([(others[-1].foot[0] - first.foot[0]) / 3, 0])
        return replace(seen, detections=[*alter(first, two_squares), *others])

    monkeypatch.setattr(Scanner, "scan", altered)


def test_a_bare_square_that_the_detector_takes_for_a_counter_is_empty_in_a_lesson_and_in_play(monkeypatch):
    alter_first_detection(monkeypatch, lambda first, step: [first, first.shift(step)])
    reading = teach_grid(picture({}), BOARD.corners_in(), 8, 8, [(picture(FEW), FEW)]).read(picture(FEW))
    assert (reading.status, reading.pieces.to_json()) == (Status.OK, FEW)


def test_half_a_piece_on_a_bare_square_is_a_doubt_and_does_not_refuse_the_lesson(monkeypatch):
    monkeypatch.setattr(Candidate, "presence", property(lambda self: 0.5 if self.place == "e5" else 1))
    photo = picture(SET_UP | {"e5": ["man:black"]})
    monkeypatch.setattr(learning, "UNMISTAKABLE", 2)
    reading = teach_grid(picture({}), BOARD.corners_in(), 8, 8, [(photo, SET_UP)]).read(photo)
    assert (reading.hint, reading.places) == (Hint.DOUBTFUL, ("e5",))


def test_a_counter_with_too_little_body_to_count_is_not_passed_over_by_the_bare_check(monkeypatch):
    def shrivel(first, _):
        return [replace(first, mass=0.39, cells=first.cells[np.hypot(*(first.cells - first.foot).T) < 3])]

    known = reader()
    alter_first_detection(monkeypatch, shrivel)
    assert known.read(picture(FEW)).places == ("a1",)


@pytest.mark.parametrize(("is_half_seen", "places"), [(False, ()), (True, ("c1",))])
def test_signs_that_are_nearly_enough_are_enough_where_the_detector_half_saw_something(
    monkeypatch, is_half_seen, places
):
    known = reader()
    monkeypatch.setattr(check.BareCheck, "levels", property(lambda self: np.full(self._labels.shape, 0.7)))
    alter_first_detection(
        monkeypatch, lambda first, step: [first, *[replace(first.shift(step), mass=0.13)] * is_half_seen]
    )
    assert known.read(picture(FEW)).places == places


def test_only_what_has_changed_is_looked_at_closely(monkeypatch):
    earlier = reader().look(picture(SET_UP))
    moved = {place: pieces for place, pieces in SET_UP.items() if place != "c3"} | {"d4": SET_UP["c3"]}
    monkeypatch.setattr(Detector, "detect", None)
    later = reader().look(picture(moved, exposure=0.8), earlier.placement)
    assert (later.reading.status, later.reading.pieces.to_json()) == (Status.OK, moved)
    back = reader().look(picture(SET_UP), later.placement).reading
    assert (back.status, back.pieces.to_json()) == (Status.OK, SET_UP)


def test_a_board_that_creeps_by_a_hair_at_a_time_is_followed():
    photo, middle = picture(FEW), np.array([[150.0, 150.0]])
    sight = reader().look(photo)
    start, px_per_mm = sight.placement.to_picture(0, middle), sight.placement.px_per_mm
    for step in range(1, 16):
        shift = np.array([0.12, 0.08]) * step * px_per_mm
        crept = cv2.warpAffine(photo, np.column_stack([np.eye(2), shift]), photo.shape[1::-1])
        sight = reader().look(crept, sight.placement)
        assert sight.reading.status is Status.OK
        assert np.linalg.norm(sight.placement.to_picture(0, middle) - start - shift) < 0.7 * px_per_mm


def test_a_piece_that_fades_in_over_many_pictures_is_found():
    without, with_it = BOARD.draw(FEW), BOARD.draw(FEW | {"e5": ["man:black"]})
    sight = reader().look(photograph(without, SHOT))
    for share in np.linspace(0, 1, 15):
        drawing = cv2.addWeighted(with_it, share, without, 1 - share, 0)
        sight = reader().look(photograph(drawing, SHOT), sight.placement)
    assert sight.reading.pieces.at("e5") == ("man:black",)


def test_a_doubt_goes_with_its_cause():
    toy = reader().look(photograph(dot(BOARD.draw(FEW), "e5", 9, (200, 60, 40)), SHOT))
    assert toy.reading.places == ("e5",)
    assert reader().look(picture(FEW), toy.placement).reading.status is Status.OK


def test_a_place_in_doubt_is_looked_at_again_though_it_has_not_changed(monkeypatch):
    def false_alarm(things, found):
        return cv2.circle(np.zeros_like(found), (64, 64), 1, 4, -1)

    taught = reader()  # before the alarm, which a lesson would take for a blemish
    with monkeypatch.context() as patch:
        patch.setattr(check, "find_holes", false_alarm)
        doubtful = taught.look(picture(FEW))
    assert doubtful.reading.hint is Hint.DOUBTFUL
    assert taught.look(picture(FEW), doubtful.placement).reading.status is Status.OK


def test_a_smudge_in_the_empty_picture_is_forgiven_and_its_place_still_read(monkeypatch):
    """A stronger smudge would be taken for a piece, so the check is made a little keener instead."""
    monkeypatch.setattr(relief, "ENOUGH_RIM", 0.6 * relief.ENOUGH_RIM)
    smudged = BOARD.draw({})
    for offset in (-4, 4):
        cv2.polylines(smudged, [at("d5", [(-6, offset), (6, offset)])], False, (150, 185, 205), 4 * PX_PER_MM)
    lesson = teach.with_grid(teach.begin(photograph(smudged, SHOT)), BOARD.corners_in(), BOARD.cells)
    stored = teach.finish(teach.learn_position(lesson, SET_UP, picture(SET_UP))).to_bytes()
    taught = teach.Taught.from_bytes(stored)
    assert taught.blemished == ("d5",)
    assert replace(taught, blemished=()).reader("", {}).read(picture(FEW)).places == ("d5",)
    for pieces in (FEW, FEW | {"d5": ["man:white"]}):
        reading = taught.reader("", {}).read(picture(pieces))
        assert (reading.status, reading.pieces.to_json()) == (Status.OK, pieces)
