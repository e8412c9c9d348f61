"""A video file as a camera."""

import os
from contextlib import closing

import numpy as np
import pytest

from boardside.hardware.errors import DeviceError
from boardside.hardware.film import Film
from tests.support.filming import mark_as_turned, write_film
from tests.support.streaming import grey


@pytest.mark.parametrize(
    ("fps", "shown"),
    [(30, [0, 3, 6, 7, 7]), (10, [0, 1, 2, 3, 4, 5, 6, 7, 7]), (5, [0, 0, 1, 1, 2, 2, 3])],
)
def test_each_picture_is_a_tenth_of_a_second_on_and_the_last_stays(tmp_path, fps, shown):
    path = write_film(tmp_path / "game.mp4", [grey(20 + 30 * number) for number in range(8)], fps)
    with closing(Film(path)) as film:
        assert [round((film.capture().mean() - 20) / 30) for _ in shown] == shown
        assert film.ended == (shown[-1] == 7)


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_phone_s_film_is_upright(tmp_path, degrees):
    stored = grey(0)
    stored[:16, :16] = 255
    mark_as_turned(path := write_film(tmp_path / "game.mp4", [stored] * 2), degrees)
    with closing(Film(path)) as film:
        assert np.array_equal(film.capture() > 128, np.rot90(stored, -degrees // 90) > 128)


@pytest.mark.parametrize("name", ["año 12:30 %d.mp4", os.fsdecode(b"caf\xe9.mp4")], ids=["odd", "latin-1"])
def test_any_name_will_do(tmp_path, name):
    path = write_film(tmp_path / "game.mp4", [grey(100)]).rename(tmp_path / name)
    with closing(Film(path)) as film:
        assert film.capture().shape == (48, 64, 3)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.mkdir(), "not a plain file"),
        (os.mkfifo, "not a plain file"),
        (lambda path: path.write_text("Red won.\n" * 500), "not a video"),
        (lambda path: os.truncate(write_film(path, [grey(100)] * 9), 300), "cut short"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, make, cause):
    make(tmp_path / "game.mp4")
    with pytest.raises(DeviceError, match=f"game.mp4 .*{cause}"):
        Film(tmp_path / "game.mp4")
