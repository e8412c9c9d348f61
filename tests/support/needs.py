"""System packages that some tests need. CI has them all, and sets BOARDSIDE_REQUIRE_ALL."""

import os
import shutil

import pytest


def program(*names, package):
    """The path of the first of these programs that is installed."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    advice = f"{names[0]} is missing; get it with: sudo apt install {package}"
    return (pytest.fail if os.environ.get("BOARDSIDE_REQUIRE_ALL") else pytest.skip)(advice)
