"""Finding what has changed on a flat picture, and the windows that take it in."""

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardside.vision.checks.bare import relief
from boardside.vision.pieces.networks import MULTIPLE_MM
from boardside.vision.pieces.things import Detection, in_cells
from boardside.vision.pieces.windows import is_within, paste_cores
from boardside.vision.taught.changes import (
    CONTEXT_MM,
    MARGIN_MM,
    ChangeFinder,
    cover_with_windows,
    take_in_touched,
)

SHAPE = 320, 400
KNOWN = np.ones(SHAPE, np.uint8)


def grainy(seed, rim=False):
    picture = np.full((*SHAPE, 3), (60, 150, 170), np.float32)
    if rim:
        cv2.ellipse(picture, (200, 100), (8, 8), 0, 0, 200, (50, 126, 143), 1, cv2.LINE_AA)
    return (picture + np.random.default_rng(seed).normal(0, 3, (*SHAPE, 1))).astype(np.uint8)


def test_noise_is_no_change():
    assert not ChangeFinder(KNOWN, {}).find(grainy(1), grainy(2)).any()


def test_a_counter_on_its_own_ink_is_a_change_when_it_comes_and_when_it_goes():
    hiding_places = {7.7: np.ones((160, 200), bool)}
    for before, after in ((False, True), (True, False)):
        changes = ChangeFinder(KNOWN, hiding_places).find(grainy(1, after), grainy(2, before))
        (window,) = cover_with_windows(changes)
        assert is_within(np.array([(200, 100), (200, 108)]), window.core).all()


def test_a_rim_scores_the_same_at_one_spot_as_in_a_search_of_the_whole_picture():
    change = relief.measure_relief(grainy(1, rim=True), grainy(2), KNOWN)
    scores = relief.seek_rims(change, 7.7)
    assert scores[100, 200] > 1
    for x, y in ((200, 100), (30, 250), (1, 1), (398, 318)):
        best = scores[y - 1 : y + 2, x - 1 : x + 2].max()
        assert relief.score_rim_at(relief.find_lines(change), 7.7, x, y) == pytest.approx(best, abs=1e-4)


def test_a_piece_that_has_changed_at_its_rim_is_looked_at_whole_and_its_neighbour_not_at_all():
    def counter(x):
        rows, columns = np.nonzero(cv2.circle(np.zeros((160, 200), np.uint8), (x, 50), 4, 1, -1))
        return Detection(np.array([2 * x, 100]), 1, False, 8, 2, np.column_stack([columns, rows]) * 2 + 0.5)

    changes = np.zeros((160, 200), np.uint8)
    changes[48:53, 95] = 1
    widened = take_in_touched(changes, [counter(100), counter(110)])
    assert widened[50, 95:105].all()
    assert not widened[:, 105:].any()


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 199), st.integers(0, 159), st.integers(1, 12)), max_size=4))
def test_every_change_is_in_a_core_with_context_around_it(spots):
    changes = np.zeros((160, 200), np.uint8)
    for x, y, radius in spots:
        cv2.circle(changes, (x, y), radius, 1, -1)
    windows = cover_with_windows(changes)
    if windows is None:
        assert len(spots) > 2
        return
    for window in windows:
        changes[in_cells(window.core)] = 0
        for core, whole, limit in zip(window.core, window.whole, SHAPE, strict=True):
            assert (whole.stop - whole.start) % MULTIPLE_MM == 0
            assert 0 <= whole.start <= max(core.start + MARGIN_MM - CONTEXT_MM, 0)
            assert min(core.stop - MARGIN_MM + CONTEXT_MM, limit) <= whole.stop <= limit
    assert not changes.any()


def test_a_board_that_has_changed_all_over_is_looked_at_whole():
    assert cover_with_windows(np.ones((160, 200), np.uint8)) is None


def test_each_group_of_changes_gets_a_window_of_its_own_shape():
    changes = np.zeros((160, 200), np.uint8)
    changes[20:28, 20:28] = changes[20:28, 40:80] = changes[100:124, 100:116] = 1
    assert sorted((each.height, each.width) for each in cover_with_windows(changes)) == [
        (48, 48),
        (48, 112),
        (80, 64),
    ]


def test_windows_that_were_worked_on_side_by_side_go_back_where_they_lie():
    changes, numbered = np.zeros((160, 200), np.uint8), np.arange(160 * 200).reshape(1, 160, 200)
    changes[:8, :8] = changes[70:78, 40:80] = changes[152:, 192:] = 1
    windows, maps = cover_with_windows(changes), np.full_like(numbered, -1)
    paste_cores(maps, np.dstack([numbered[:, *in_cells(each.whole)] for each in windows]), windows)
    assert (maps == numbered)[0][changes > 0].all()
    assert ((maps == numbered) | (maps == -1)).all()


def test_two_counters_that_come_to_touch_on_their_own_ink_are_both_changes():
    after, hiding_places = grainy(1, rim=True), {7.7: np.ones((160, 200), bool)}
    after[88:112, 209:227] = grainy(3, rim=True)[88:112, 191:209]
    changes = ChangeFinder(KNOWN, hiding_places).find(after, grainy(2))
    assert changes[50, 100]
    assert changes[50, 109]
