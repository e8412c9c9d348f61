"""Finding a board by its own art: on the right squares, or not at all."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from benchmarks.cupboard import SHOT, Chequers
from boardside.firmware import teach
from boardside.firmware.sim.camera import photograph, to_picture
from boardside.firmware.sim.table import PX_PER_MM
from boardside.vision.appearance import corners, middle
from boardside.vision.geometry.by_art import guesses
from boardside.vision.geometry.by_art.finder import Finder
from boardside.vision.geometry.by_art.glance import Glance
from boardside.vision.geometry.markers import Pyramid
from tests.support import carnival
from tests.support.chequers import BOARD, SET_UP, marked, own_board, picture

RULED = Chequers(light=(110, 160, 200), dark=(110, 160, 200), lines=(30, 30, 30))
FULL = {place: [("man:white", "man:black")[number % 3 == 0]] for number, place in enumerate(BOARD.cells)}


@cache
def portrait_of(board):
    return own_board().portrait if board is BOARD else marked(board).layout.board.portray("other", {})


def squares_off(finding, board, **changes):
    """Of the corner that is furthest from one of the board's."""
    true = np.array(board.corners_in(replace(SHOT, **changes)))
    apart = np.linalg.norm(finding.fit.outline[:, None] - true, axis=-1).min(axis=0).max()
    return apart / np.linalg.norm(true[1] - true[0]) * board.count


@pytest.mark.parametrize(
    ("board", "pieces", "changes"),
    [
        (BOARD, SET_UP, {"turn": 130, "tilt": 25, "height_mm": 640, "shift_mm": (50, -20)}),
        (BOARD, SET_UP, {"exposure": 0.35, "tint": (0.55, 0.8, 1), "unevenness": 0.6, "turn": -30}),
        (BOARD, SET_UP, {"height_mm": 1500, "shift_mm": (400, 200), "size": (2304, 1296)}),
        (BOARD, FULL, {"turn": 20, "height_mm": 600}),
        (RULED, SET_UP, {"turn": -12, "tilt": 15, "height_mm": 600}),
    ],
    ids=["moved", "by lamplight", "small in the picture", "with a piece on every square", "only ruled"],
)
def test_a_board_is_found_from_cold(board, pieces, changes):
    found = Finder().locate(Pyramid(picture(pieces, board, **changes)), portrait_of(board))
    assert squares_off(found, board, **changes) < 0.15


def test_a_board_whose_tiles_hide_half_its_lines_is_found_as_a_last_resort(monkeypatch):
    monkeypatch.setattr("boardside.vision.geometry.by_art.finder._refine_crowded", lambda guesses: [])
    board = replace(RULED, count=11, square_mm=26)
    drawing = board.draw({})
    for cell in np.argwhere(np.random.default_rng(0).random((11, 11)) < 0.27):
        x, y = (board.border_mm + cell * board.square_mm - 1) * PX_PER_MM
        drawing[y : y + 28 * PX_PER_MM, x : x + 28 * PX_PER_MM] = (205, 225, 235)
    found = Finder().locate(Pyramid(photograph(drawing, SHOT)), portrait_of(board))
    assert found.is_tentative
    assert squares_off(found, board) < 0.15


@pytest.mark.parametrize("turn", [4, 95])
def test_a_board_with_tiles_all_along_one_side_is_known_there_by_its_border(turn):
    board = replace(BOARD, border=BOARD.light)
    drawing, edge = board.draw({}), board.border_mm * PX_PER_MM
    drawing[edge : edge + 2 * board.square_mm * PX_PER_MM, edge:-edge] = board.light
    found = Finder().locate(Pyramid(photograph(drawing, replace(SHOT, turn=turn))), portrait_of(board))
    assert squares_off(found, board, turn=turn) < 0.15


def test_a_small_board_whose_edge_is_far_from_its_lines_is_sought_inside_that_edge(monkeypatch):
    board = replace(RULED, square_mm=20, border_mm=80, border=RULED.light)
    far = {"height_mm": 1500, "size": (2304, 1296), "turn": 14}
    clutter = np.random.default_rng(0).integers(0, 255, (54, 96, 3), np.uint8).repeat(24, 0).repeat(24, 1)
    clutter[350:950, 850:1450] = picture(SET_UP, board, **far)[350:950, 850:1450]
    assert squares_off(Finder().locate(Pyramid(clutter), portrait_of(board)), board, **far) < 0.15
    monkeypatch.setattr(guesses._Guesser, "find_framed_part", lambda self: None)
    assert Finder().locate(Pyramid(clutter), portrait_of(board)) is None


@pytest.mark.parametrize(("board", "squares"), [(BOARD, (1, 1)), (BOARD, (2, 0)), (RULED, (0, 1))])
def test_a_bump_by_whole_squares_is_not_taken_for_no_bump(board, squares):
    finder, level = Finder(), {"turn": 0, "tilt": 0, "height_mm": 600}
    finder.remember(finder.locate(Pyramid(picture(SET_UP, board, **level)), portrait_of(board)))
    assert finder.follow(Pyramid(picture(SET_UP, board, **level))) is not None

    bumped = level | {"shift_mm": tuple(board.square_mm * np.array(squares))}
    after = Pyramid(picture(SET_UP, board, **bumped))
    assert finder.follow(after) is None
    assert squares_off(finder.locate(after, portrait_of(board)), board, **bumped) < 0.15


def test_a_board_that_looks_the_same_turned_round_keeps_the_nearest_heading():
    finder, portrait = Finder(), portrait_of(BOARD)
    for turn in (4, 70, 140, 184):
        found = finder.locate(Pyramid(picture({}, turn=turn, height_mm=620)), portrait)
        finder.remember(found)
        assert len(found.turns) == 1
    a8 = found.fit.board_plane.to_picture(np.array([middle(portrait.places["a8"])]))[0]
    true = BOARD.corners_in(replace(SHOT, turn=184, height_mm=620))
    assert np.linalg.norm(a8 - true, axis=1).argmin() == 0


@pytest.mark.parametrize(("stamps", "turns"), [(6, 1), (24, 0)])
def test_a_way_round_that_the_art_only_just_rules_out_is_left_for_the_game_to_choose(stamps, turns):
    drawing = BOARD.draw({})
    for number in range(stamps):
        x, y = (
            BOARD.border_mm + BOARD.square_mm * np.array([number % 6 + 1.5, number // 6 + 1.5])
        ) * PX_PER_MM
        cv2.drawMarker(
            drawing, (round(x), round(y)), (0, 0, 0), cv2.MARKER_STAR, 24 * PX_PER_MM, 3 * PX_PER_MM
        )
    lesson = teach.with_grid(teach.begin(photograph(drawing, SHOT)), BOARD.corners_in(), BOARD.cells)
    portrait = lesson.layout.board.portray("", {})
    found = Finder().locate(Pyramid(photograph(drawing, replace(SHOT, turn=184))), portrait)
    assert np.cos(found.fit.heading - portrait.heading) < -0.9  # as the art has it, and not as it last lay
    assert len(found.turns) == turns


@pytest.mark.parametrize(("small_print", "heading"), [("xo", 1), ("", -1)])
def test_where_the_border_disputes_a_narrow_verdict_on_the_way_round_fine_detail_decides(
    small_print, heading
):
    """Stamps speak for a half turn, as a fold may. The pattern around, which may be table, is against it."""

    def draw(turned):
        drawing, side = BOARD.draw({}), 8 * PX_PER_MM
        cells = (BOARD.border_mm + BOARD.square_mm * np.argwhere(np.ones((8, 8)))[:, ::-1]) * PX_PER_MM
        for corner in cells:
            at = np.add(corner, (12 * PX_PER_MM, 10 * PX_PER_MM)).tolist()
            cv2.putText(drawing, small_print, at, cv2.FONT_HERSHEY_SIMPLEX, 0.28 * PX_PER_MM, (0, 0, 0), 2)
        for middle_px in cells[[*range(9, 15), *range(17, 21)]] + BOARD.square_mm * PX_PER_MM // 2:
            at = (len(drawing) - middle_px if turned else middle_px).tolist()
            cv2.drawMarker(drawing, at, (0, 0, 0), cv2.MARKER_STAR, 24 * PX_PER_MM, 3 * PX_PER_MM)
        blocks = np.random.default_rng(0).integers(0, 2, (52, 52, 1), np.uint8) * 255
        pattern = blocks.repeat(6 * PX_PER_MM, 0).repeat(6 * PX_PER_MM, 1)[: len(drawing), : len(drawing)]
        drawing[:side], drawing[:, :side] = pattern[:side], pattern[:, :side]
        return photograph(drawing, SHOT)

    lesson = teach.with_grid(teach.begin(draw(turned=False)), BOARD.corners_in(), BOARD.cells)
    portrait = lesson.layout.board.portray("", {})
    found = Finder().locate(Pyramid(draw(turned=True)), portrait)
    assert np.cos(found.fit.heading - portrait.heading) == pytest.approx(heading, abs=0.1)


@pytest.mark.parametrize(
    "make",
    [
        lambda: picture({}, Chequers(count=10, square_mm=30), height_mm=600),
        lambda: picture({}, Chequers(count=6)),
        lambda: picture({}, Chequers(count=6, border_mm=52)),
        lambda: picture({}, Chequers(count=24)),
        lambda: carnival.picture(carnival.Position()),
        lambda: photograph(None, SHOT),
    ],
    ids=[
        "ten squares",
        "six squares",
        "six in a frame of eight",
        "a checked cloth",
        "another game",
        "a bare table",
    ],
)
def test_what_is_not_the_board_is_not_taken_for_it(make):
    assert Finder().find(Pyramid(make()), [portrait_of(BOARD)]) == []


def test_a_small_board_among_clutter_is_sought_near_where_it_lay(monkeypatch):
    far = {"height_mm": 1900, "size": (2304, 1296)}
    clutter = np.random.default_rng(0).integers(0, 255, (54, 96, 3), np.uint8).repeat(24, 0).repeat(24, 1)
    portrait, finder = portrait_of(RULED), Finder()
    finder.remember(finder.locate(Pyramid(picture({}, RULED, **far)), portrait))
    bump = far | {"turn": 14, "shift_mm": (30, 20)}
    bumped, around = clutter, np.s_[400:900, 900:1400]
    bumped[around] = picture(SET_UP, RULED, **bump)[around]
    monkeypatch.setattr(guesses, "SEARCH_PIXELS", 30_000)  # as if the picture were larger
    assert Finder().locate(Pyramid(bumped), portrait) is None
    assert squares_off(finder.locate(Pyramid(bumped), portrait), RULED, **bump) < 0.15


def test_boards_with_the_same_squares_are_told_apart():
    portraits = [portrait_of(RULED), portrait_of(BOARD)]
    for board in (BOARD, RULED):
        found = Finder().find(Pyramid(picture(SET_UP, board, turn=25, height_mm=620)), portraits)
        assert [each.portrait for each in found] == [portrait_of(board)]


@pytest.mark.parametrize("on_crossings", [False, True])
def test_rough_corners_do_not_hide_that_a_board_is_the_same_every_way_round(on_crossings):
    inset = RULED.square_mm / 2 * on_crossings
    side, count = RULED.count * RULED.square_mm - 2 * inset, RULED.count - on_crossings
    grid = np.array(corners((RULED.border_mm + inset,) * 2 + (side, side)))
    rough = to_picture(grid + np.array([(6, -5), (5, 6), (-6, 4), (5, 5)]), SHOT, RULED.size_mm)
    lesson = teach.with_grid(teach.begin(picture({}, RULED)), rough, Chequers(count=count).cells)
    portrait = lesson.layout.board.portray("", {})
    found = Finder().locate(Pyramid(picture({}, RULED, turn=24, height_mm=600)), portrait)
    assert len(found.turns) == 3
    assert np.degrees(found.fit.heading - portrait.heading) == pytest.approx(20, abs=3)


def test_a_glance_passes_over_a_move_but_not_over_a_mark_beside_the_board_or_other_squares():
    glance = Glance.at(Finder().locate(Pyramid(picture(SET_UP)), portrait_of(BOARD)).fit)
    moved = picture({("d4" if place == "c3" else place): pieces for place, pieces in SET_UP.items()})
    marked_beside = cv2.circle(moved.copy(), glance.spots[2, 20].astype(int).tolist(), 20, (0, 0, 255), -1)
    later = moved, marked_beside, picture(SET_UP, Chequers(dark=(40, 40, 40)))
    assert [glance.repeat(each).is_like(glance) for each in later] == [True, False, False]
