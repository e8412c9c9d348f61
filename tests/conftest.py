import gc
import logging
import os
from unittest import mock

# Before NumPy and OpenCV load: the workers of pytest-xdist would otherwise fight over the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.internal.conjecture import providers

pytest_plugins = ["boardside.testing"]

# Shrinking a whole game takes many minutes, and the seed repeats a failure anyway.
settings.register_profile(
    "seeded",
    derandomize=True,
    phases=[Phase.explicit, Phase.generate],
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Hypothesis mixes in constants from whatever modules are loaded, which would unseed the examples.
if hasattr(providers, "_get_local_constants"):
    providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture(autouse=True, scope="session")
def _no_real_cache(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()  # the workers of one run share it
    os.environ["XDG_CACHE_HOME"] = str(
        (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    )


@pytest.fixture(autouse=True, scope="session")
def _speed_before_memory():
    """`play` trades speed for a small heap, which would slow every later test in this process."""
    from tests.support.memos import remembering

    gc.freeze()
    gc.set_threshold(20_000)
    with mock.patch("boardside.firmware.allocator._load_glibc", return_value=None), remembering():
        yield


@pytest.fixture(autouse=True)
def _no_real_state_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path / "default-state"))


@pytest.fixture(autouse=True)
def faults():
    """The loop survives a fault in the program, and logs it. No test may, unless it empties this list."""
    logged, handler = [], logging.Handler(logging.ERROR)
    handler.emit = logged.append
    logging.getLogger("boardside").addHandler(handler)
    yield logged
    logging.getLogger("boardside").removeHandler(handler)
    for record in logged:
        if record.exc_info:
            raise record.exc_info[1]


@pytest.fixture
def perfect_readings(monkeypatch):
    """Scripts and mock tables draw and read no pictures. It is for tests that are not about the camera."""
    from tests.support.perfect_rig import PerfectRig

    for module in ("commands.play", "commands.demo", "sim.mock_table"):
        monkeypatch.setattr(f"boardside.firmware.{module}.Rig", PerfectRig)


@pytest.fixture
def camera_app(monkeypatch):
    from tests.support.streaming import CameraApp

    monkeypatch.delenv("http_proxy", raising=False)  # FFmpeg would go through it
    with CameraApp() as app:
        yield app


def pytest_collection_modifyitems(items):
    """The longest tests go first, so that no core is left waiting for one at the end."""
    items.sort(
        key=lambda item: not any(word in item.nodeid for word in ("whole_games", "clumsy", "contract"))
    )
