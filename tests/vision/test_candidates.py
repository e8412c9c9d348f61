"""Joining the parts of one piece."""

from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from boardside.vision.pieces.things import Detection
from boardside.vision.taught import candidates


@pytest.mark.parametrize(("joined_on", "left"), [("a3", ["a3"]), (None, ["a3", None])])
def test_a_piece_is_never_joined_off_the_board(joined_on, left):
    def part(place, mass):
        return SimpleNamespace(place=place, detection=mock.Mock(mass=mass))

    with mock.patch.multiple(candidates, _may_be_one=lambda *_: True, _is_one=lambda *_: True):
        wholes = candidates.merge_parts(
            [part("a3", 0.7), part(None, 0.5)], lambda _: [part(joined_on, 1)], None, ()
        )
    assert [each.place for each in wholes] == left


def test_a_piece_with_a_whole_foot_keeps_it_when_a_head_beyond_the_edge_is_joined_to_it():
    def part(place, x, mass):
        foot = np.array([x, 50], np.float32)
        return SimpleNamespace(place=place, detection=Detection(foot, mass, False, 8, 4, foot[None]))

    def identified(things):
        return [SimpleNamespace(place="a3", detection=thing) for thing in things]

    with mock.patch.multiple(candidates, _may_be_one=lambda *_: True, _is_one=lambda *_: True):
        feet = [
            candidates.merge_parts([part("a3", 20, mass), part(None, 10, 0.5)], identified, np.zeros(2), ())[
                0
            ].detection.foot[0]
            for mass in (1.1, 0.7)
        ]
    assert feet[0] == 20
    assert feet[1] < 18
