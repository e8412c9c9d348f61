"""Released names keep working, wherever their code is now."""

import importlib
import inspect
import json
import pickle
import subprocess
import sys
from functools import reduce

import pytest

import firmware._moved
import firmware.games
from firmware.image_files import load_picture
from tests.support import carnival
from tests.support.paths import ROOT
from vision._moved import MOVED

RELEASED = json.loads((ROOT / "tests" / "data" / "released-names.json").read_text())


def old(name):
    return importlib.import_module(f"vision.{name}")


def test_every_released_name_takes_its_arguments():
    for name, arguments in RELEASED.items():
        module, _, path = name.partition(":")
        thing = reduce(getattr, path.split("."), importlib.import_module(module))
        if arguments is not None:
            now = list(inspect.signature(thing).parameters.values())
            assert [each.name for each in now[: len(arguments)]] == [each for each, _ in arguments], name
            needed = [each.name for each in now if each.default is each.empty and "VAR" not in each.kind.name]
            assert set(needed) <= {each for each, required in arguments if required}, name


def test_an_old_name_is_the_very_same_module():
    assert [name for name, new in MOVED.items() if old(name) is not old(new)] == []
    assert pickle.loads(b"cvision.pose\nPose\n.") is old("geometry.pose").Pose


@pytest.mark.parametrize("first", ["from vision.plain import PlainFinder", "import vision.survey"])
def test_in_a_new_program_whatever_it_imports_first(first):
    program = f"{first}; from vision import audit, survey; survey.Surveyor, audit.strangers"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0


def test_firmwares_old_names_are_the_very_same_modules():
    pairs = [*firmware._moved.MOVED.items(), ("simulation.playout", "balance.playout")]
    modules = [[importlib.import_module(f"firmware.{name}") for name in pair] for pair in pairs]
    assert [was for was, now in modules if was is not now] == []


def test_a_board_of_ones_own_is_still_found_by_its_name():
    journal = importlib.import_module("firmware.journal").read_journal(
        ROOT / "tests/data/journal-format-1-own-board.jsonl"
    )
    assert firmware.games.pack_for(journal.history.game.name).board_text == journal.pack.board_text != ""


def test_the_retired_reader_still_measures_a_counter():
    place, file = carnival.SHOWN["shark"]
    studio = old("study").Studio(carnival.gridded().layout.board.appearance("", {}))
    study = studio.study(load_picture(file), carrier=False)
    assert (study.place, study.plain, study.body.radius_mm) == (place, True, pytest.approx(11, abs=1))
