"""Run tests in a process of their own, for libraries that start threads or patch modules on import."""

import functools
import importlib.util
import inspect
import os
import runpy
import subprocess
import sys

import pytest

from tests.support.paths import ROOT

HUNG_AFTER_S = 60


def run_python(arguments, directory, hung_after_s=HUNG_AFTER_S):
    """Return what Python printed. It must exit by itself, and cleanly."""
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=directory,
        env=os.environ | {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        timeout=hung_after_s,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def isolated(*libraries, hung_after_s=HUNG_AFTER_S):
    """Run the decorated test in a new interpreter, in an empty directory. Parameters must be literals.

    Without one of `libraries` the test is skipped, or fails if BOARDSIDE_REQUIRE_PI_LIBS is 1.
    """

    def decorate(test):
        @functools.wraps(test)
        def launch(tmp_path, **parameters):
            require(*libraries)
            call = f"run({inspect.getfile(test)!r}, {test.__name__!r}, {parameters!r})"
            run_python(["-c", f"from tests.support.isolated import run; {call}"], tmp_path, hung_after_s)

        own = inspect.signature(test).parameters.values()
        launch.__signature__ = inspect.Signature(
            [*own, inspect.Parameter("tmp_path", inspect.Parameter.KEYWORD_ONLY)]
        )
        return launch

    return decorate


def run(path, name, parameters):
    """The other side of `isolated`."""
    runpy.run_path(path)[name].__wrapped__(**parameters)


def require(*libraries):
    missing = [name for name in libraries if importlib.util.find_spec(name) is None]
    if missing:
        give_up = pytest.fail if os.environ.get("BOARDSIDE_REQUIRE_PI_LIBS") == "1" else pytest.skip
        give_up(f"{', '.join(missing)} not installed: see docs/internals/what-has-run.md")
