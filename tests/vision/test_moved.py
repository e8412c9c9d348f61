"""Released names of `vision` keep working, wherever their code is now."""

import importlib
import inspect
import json
import pickle
import subprocess
import sys
from functools import reduce
from pathlib import Path

import pytest

from firmware.pictures import load_picture
from tests.teach import carnival
from vision._moved import MOVED

RELEASED = json.loads((Path(__file__).parents[1] / "data" / "released-vision.json").read_text())


def old(name):
    return importlib.import_module(f"vision.{name}")


def test_every_released_name_takes_its_arguments():
    for name, arguments in RELEASED.items():
        module, _, path = name.partition(":")
        thing = reduce(getattr, path.split("."), importlib.import_module(module))
        if arguments is not None:
            now = list(inspect.signature(thing).parameters.values())
            assert [each.name for each in now[: len(arguments)]] == arguments, name
            assert all(each.default is not each.empty for each in now[len(arguments) :]), name


def test_an_old_name_is_the_very_same_module():
    assert [name for name, new in MOVED.items() if old(name) is not old(new)] == []
    assert pickle.loads(b"cvision.pose\nPose\n.") is old("geometry.pose").Pose


@pytest.mark.parametrize("first", ["from vision.plain import PlainFinder", "import vision.survey"])
def test_in_a_new_program_whatever_it_imports_first(first):
    program = f"{first}; from vision import audit, survey; survey.Surveyor, audit.strangers"
    assert subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2]).returncode == 0


def test_the_retired_reader_still_measures_a_counter():
    place, file = carnival.SHOWN["shark"]
    studio = old("study").Studio(carnival.gridded().layout.board.appearance("", {}))
    study = studio.study(load_picture(file), carrier=False)
    assert (study.place, study.plain, study.body.radius_mm) == (place, True, pytest.approx(11, abs=1))
