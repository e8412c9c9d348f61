"""Retired code goes on working for the programs that use it."""

from importlib import import_module

import numpy as np
import pytest

from vision.appearance import Body
from vision.geometry.outlines import outline
from vision.geometry.pose import Pose

Huddle = import_module("vision.huddles").Huddle
SHAPE = outline(Pose(np.zeros(2), 500, 0), np.array([200, 0]), Body(6.4, 24, waisted=True))


def huddle(*feet, strength=1.0, ground=-1.0):
    """The last pawn has votes of only this strength."""
    votes, everywhere = np.full((70, 90), ground, np.float32), np.ones((70, 90), np.uint8)
    for foot in feet[::-1]:
        inside = Huddle(votes, SHAPE, 6.4, everywhere).cover([foot]) > 0.5
        votes[inside] = strength if foot == feet[-1] else 1
    return Huddle(votes, SHAPE, 6.4, everywhere)


def test_pawns_that_lean_over_one_another_are_counted():
    feet = [(25, 30), (38, 30), (51, 31), (31, 42), (44, 43)]
    pawns = huddle(*feet)
    counted = pawns.count()
    assert pawns.is_certain(counted)
    assert np.abs(np.subtract(sorted(counted), sorted(feet))).max() <= 1


@pytest.mark.parametrize(("strength", "number"), [(0.2, 1), (0.3, 2)])
def test_a_faint_pawn_leaves_the_count_in_doubt(strength, number):
    pawns = huddle((25, 30), (50, 40), strength=strength)
    counted = pawns.count()
    assert (len(counted), pawns.is_certain(counted)) == (number, False)


def test_ground_that_says_nothing_could_hold_one_more():
    pawns = huddle((25, 30), ground=0)
    counted = pawns.count()
    assert (len(counted), pawns.is_certain(counted)) == (1, False)
