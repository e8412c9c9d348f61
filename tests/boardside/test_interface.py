"""The public names, and the pages that show them."""

import dataclasses
import inspect
import re
import shutil
import subprocess
import sys

import cv2
import pytest

import boardside
from tests.support.chequers import picture
from tests.support.paths import DATA, ROOT

API = (ROOT / "docs" / "makers" / "api.md").read_text(encoding="utf-8")
GIVEN_NOT_MADE = {"DeviceError", "Pen", "Searchable"}
"""Other programs never call these themselves."""
TWO_DISCS = {"a1": ["man:white"], "h8": ["man:black"]}


@pytest.mark.parametrize("name", boardside.__all__)
def test_each_name_is_on_the_page_and_has_a_docstring_of_its_own(name):
    assert f"`{name}`" in API
    docstring = getattr(boardside, name).__doc__
    assert not docstring.startswith(f"{name}(")  # a dataclass's default
    assert docstring.split("\n\n")[0].endswith(".")


@pytest.mark.parametrize("name", sorted({*boardside.__all__} - GIVEN_NOT_MADE))
def test_a_docstring_explains_every_argument_and_no_other(name):
    thing, docstring = getattr(boardside, name), inspect.getdoc(getattr(boardside, name))
    is_callable = inspect.isfunction(inspect.unwrap(thing)) or "__init__" in vars(thing)
    arguments = set(inspect.signature(thing).parameters) if is_callable else set()
    listed = re.search(r"^Args:\n((?: .*\n?)+)", docstring, re.MULTILINE)
    explained = set(re.findall(r"^    (\w+):", listed[1], re.MULTILINE)) if listed else set()
    assert explained <= arguments
    if not dataclasses.is_dataclass(thing):  # those list the attributes that are public
        assert arguments <= explained | set(re.findall(r"`(\w+)`", docstring))


def test_nothing_else_is_there():
    assert not hasattr(boardside, "Rig")
    assert set(dir(boardside)) == {*boardside.__all__, "testing"}


def test_a_project_may_have_modules_of_the_same_names(tmp_path):
    for name in ("hardware", "firmware", "vision"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text("THEIRS = True")
    (tmp_path / "engine.py").write_text("THEIRS = True")
    program = (
        "import pathlib, boardside, engine, hardware;"
        "table = boardside.MockTable(pathlib.Path('games')).set_up('draughts');"
        "print(engine.THEIRS, hardware.THEIRS, table.awaits)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
        == "True True press\n"
    )


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(DATA / "booth" / "migration-daylight-1-1.jpg", "photo.jpg")
    for name, pieces in (("empty", {}), ("two", TWO_DISCS), ("later", {"c5": ["man:black"]})):
        cv2.imwrite(f"{name}.jpg", picture(pieces))
    examples, names = re.findall(r"```python\n(.*?)```", API, re.DOTALL), {}
    for example in examples:
        exec(example, names)
    assert (len(examples), names["state"].awaits) == (6, "pieces")


@pytest.mark.parametrize("file", ["test_first_turn.py", "first_turn.jsonl"])
def test_the_guide_shows_the_files_that_are_run(file):
    guide = (ROOT / "docs" / "makers" / "testing.md").read_text(encoding="utf-8")
    assert (ROOT / "examples" / "ci" / file).read_text(encoding="utf-8") in guide


def test_the_plugin_costs_other_peoples_tests_nothing():
    program = "import sys, boardside.testing; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0
