"""Tracing a counter's edge, and telling from it whether another lies under it. The pictures are drawn."""

import cv2
import numpy as np
import pytest

from boardside.vision.arrays import disc
from boardside.vision.pieces.contours import trace_contour
from boardside.vision.pieces.forms import Setting
from boardside.vision.pieces.things import Detection
from boardside.vision.taught.peeping import weigh_peep

FINE, SIDE, RADIUS = 8, 61, 7
RED, SAND = (50, 50, 170), (130, 170, 180)
MIDDLE = np.full(2, SIDE // 2, np.float32)


def counter_at(foot):
    return Detection(foot, 1, False, RADIUS, 2, foot + 2 * (np.argwhere(disc(3.5)) - 3).astype(np.float32))


def trace(seed, peep=(0, 0), radius=RADIUS, lean=(0, 0), wall=2, ground=SAND, neighbours=()):
    """A blurred, grainy counter with a hard shadow, and any that touch it."""
    fine = np.full((FINE * SIDE, FINE * SIDE, 3), ground, np.float32)

    def draw(offset, colour):
        middle = ((MIDDLE + offset + 0.5) * FINE).round().astype(int).tolist()
        cv2.circle(fine, middle, round(radius * FINE), colour, -1)

    draw((2, 1), np.multiply(ground, 0.55).tolist())
    for offset in (peep, *neighbours, *np.outer(np.linspace(0, wall, 5), lean)):
        draw(offset, RED)
    seen = cv2.GaussianBlur(cv2.resize(fine, (SIDE, SIDE), interpolation=cv2.INTER_AREA), (0, 0), 0.7)
    seen = (seen + np.random.default_rng(seed).normal(0, 4, seen.shape)).astype(np.uint8)
    setting = Setting(seen, np.full_like(seen, ground), MIDDLE, np.array(lean))
    return trace_contour(
        counter_at(MIDDLE), RADIUS, setting, [counter_at(MIDDLE + each) for each in neighbours]
    )


def singles(wall=2):
    leans = np.random.default_rng(0).uniform(-0.35, 0.35, (8, 2))
    return [trace(seed, lean=lean, wall=wall) for seed, lean in enumerate(leans)]


@pytest.mark.parametrize("radius", [6.5, 7, 7.6])
@pytest.mark.parametrize("neighbours", [(), ((15, 0), (0, -15))])
def test_a_radius_is_found_to_a_fraction_of_a_pixel_whatever_the_shadow(radius, neighbours):
    assert trace(1, radius=radius, neighbours=neighbours).shape == pytest.approx((radius, 0, 0), abs=0.25)


def test_no_edge_is_traced_on_art_of_the_counters_own_hue():
    assert trace(1, ground=np.multiply(RED, 1.2).tolist()) is None


@pytest.mark.parametrize("peep", [(2, 0), (0, -2), (-1.4, 1.4), (3, 0)])
def test_a_counter_that_peeps_out_is_told_from_one_alone(peep):
    assert weigh_peep(trace(20, peep=peep), singles()) > 5
    assert weigh_peep(trace(20), singles()) < -5


def test_the_wall_of_a_thick_counter_is_no_peep_once_its_like_have_shown_theirs():
    leaning = trace(20, lean=(0.4, 0), wall=6)
    assert weigh_peep(leaning, singles(wall=6)) < 0 < weigh_peep(leaning, singles(wall=1))


def test_a_larger_spare_from_another_set_is_no_stack():
    assert weigh_peep(trace(20, radius=8), singles()) < 0


def test_a_few_stacks_among_the_others_do_not_hide_one_more():
    others = [*singles(), trace(30, peep=(2, 0)), trace(31, peep=(0, 3))]
    assert weigh_peep(trace(20, peep=(2, 0)), others) > 5
