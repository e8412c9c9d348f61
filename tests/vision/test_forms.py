"""The network that tells forms apart, and the close-ups that it is shown."""

import cv2
import numpy as np
import pytest

from benchmarks.forms.scenes import closeups
from boardside.vision.appearance import Example
from boardside.vision.arrays import disc
from boardside.vision.pieces.detector import Detector
from boardside.vision.pieces.forms import PX_PER_RADIUS, SIDE, Closeup, Form, FormNetwork, Setting


@pytest.mark.parametrize(("radius", "lean"), [(6, (0.3, 0)), (8, (0, -0.2)), (15, (-0.3, 0.4))])
def test_a_closeup_shows_any_thing_at_one_size_and_leaning_to_the_right(radius, lean):
    ground, foot, lean = np.zeros((200, 200, 3), np.uint8), np.array([90.0, 110.0]), np.array(lean)
    head = foot + 2 * radius * lean / np.hypot(*lean)
    picture = cv2.circle(ground.copy(), head.round().astype(int).tolist(), 2, (255, 255, 255), -1)
    mask = np.pad(disc(radius), 3)
    example = Example(cv2.merge([mask] * 3), mask, radius, 20)
    closeup = Closeup.of(example, Setting(picture, ground, foot, lean))
    middle = (SIDE - 1) / 2
    row, column = np.argwhere(closeup.picture[..., 0] > 127).mean(axis=0)
    assert (row, column) == pytest.approx((middle, middle + 2 * PX_PER_RADIUS), abs=1)
    assert np.count_nonzero(closeup.mask > 127) == pytest.approx(np.pi * PX_PER_RADIUS**2, rel=0.1)
    assert closeup.mirror().make_features() == pytest.approx(closeup.make_features()[:, ::-1], abs=1e-4)


@pytest.mark.slow
def test_it_seldom_rules_out_the_true_form_in_scenes_that_it_was_not_trained_on():
    network, detector = FormNetwork(), Detector()
    things = [each for seed in range(200) for each in closeups(10**6 + seed, detector)]
    chances, forms = np.array([network.classify(each) for each, _ in things]), [form for _, form in things]
    assert set(forms) == set(Form)
    assert (chances.argmax(axis=1) == forms).mean() > 0.72
    assert (chances[np.arange(len(forms)), forms] < 0.01).mean() < 0.02
