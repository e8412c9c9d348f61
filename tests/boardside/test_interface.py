"""The public names, and the pages that show them."""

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

API = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
TWO_DISCS = {"a1": ["man:white"], "h8": ["man:black"]}


@pytest.mark.parametrize("name", boardside.__all__)
def test_each_name_is_on_the_page_and_says_more_than_a_line(name):
    assert f"`{name}`" in API
    assert len(inspect.cleandoc(getattr(boardside, name).__doc__).splitlines()) >= 3


def test_nothing_else_is_there():
    assert not hasattr(boardside, "Rig")
    assert set(dir(boardside)) == {*boardside.__all__, "testing"}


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
    guide = (ROOT / "docs" / "testing.md").read_text(encoding="utf-8")
    assert (ROOT / "examples" / "ci" / file).read_text(encoding="utf-8") in guide


def test_the_plugin_costs_other_peoples_tests_nothing():
    program = "import sys, boardside.testing; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0
