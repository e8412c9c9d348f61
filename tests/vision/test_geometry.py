"""Where the board and the camera are, each step alone."""

import numpy as np
import pytest

from boardside.firmware.games import game_named
from boardside.vision.appearance import middle
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.geometry.locate import locate
from boardside.vision.geometry.markers import Pyramid
from boardside.vision.geometry.placement import Plane
from boardside.vision.geometry.pose import estimate_poses
from boardside.vision.geometry.register import Registrar
from tests.support.scenes import BUSY, drawn, shot

ATLAS = Atlas(game_named("migration").appearance)


@pytest.mark.parametrize("barrel", [-0.05, 0, 0.25])
def test_a_plane_goes_to_the_picture_and_back(barrel):
    plane = Plane((1640, 1232), np.array([[0.003, 0.0002, -0.6], [0, 0.003, -0.5], [0, 0.0003, 1]]), barrel)
    points = np.random.default_rng(0).uniform(0, 350, (50, 2))
    assert plane.to_board(plane.to_picture(points)) == pytest.approx(points, abs=0.05)


def test_the_middle_of_each_place_lies_on_it_in_the_atlas():
    places = ATLAS.appearance.places
    pixels = ATLAS.pixels_of(np.array([middle(box) for box in places.values()]))
    assert [ATLAS.place_at(*pixel) for pixel in pixels] == list(places)


def test_a_tilted_camera_is_found_at_its_height():
    pose = estimate_poses(locate(Pyramid(shot(drawn(BUSY), tilt=25, height_mm=620)), [ATLAS]).plane)[0]
    assert pose.height_mm == pytest.approx(620 * np.cos(np.radians(25)), rel=0.12)


def test_a_slipped_placement_is_pulled_back_onto_the_art():
    pyramid, registrar = Pyramid(shot(drawn(BUSY))), Registrar(ATLAS)
    right = registrar.register(pyramid, locate(pyramid, [ATLAS]), near=False)[0]
    slip = np.zeros_like(right.bends)
    slip[:, 0] = (3, -2)
    mended, _, found = registrar.register(pyramid, right.add_bend(slip), near=False)
    assert found.all()
    pixels = np.argwhere(ATLAS.watched)[::50, ::-1]
    assert np.abs(mended.locate(pixels) - right.locate(pixels)).mean() < 0.5


def test_a_crop_of_a_level_is_the_same_whether_or_not_the_level_has_been_made():
    picture = np.random.default_rng(0).integers(0, 256, (203, 301, 3), np.uint8)
    part, whole = np.s_[7:50, 20:75], Pyramid(picture)
    assert np.array_equal(Pyramid(picture).crop(2, part), whole[2][part])
    assert np.array_equal(whole.crop(2, part), whole[2][part])
