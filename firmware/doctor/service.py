"""Borrowing the devices from the service, which holds them while it runs."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from boardside.engine.errors import BadInput

UNIT = "boardside.service"


def _systemctl(*words: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["systemctl", *words, UNIT], capture_output=True, text=True, check=False)


def _is_running() -> bool:
    try:
        return _systemctl("is-active").stdout.strip() in ("active", "activating")
    except OSError:
        return False  # a computer without systemd


@contextmanager
def pause_service() -> Iterator[None]:
    """Stop the service for the duration, if it is running. That needs root."""
    if not _is_running():
        yield
        return
    if os.geteuid() != 0:
        raise BadInput("the Boardside service has the devices: run this with sudo, which pauses the service")
    print("The service is paused meanwhile. Its game is saved.", flush=True)
    try:
        if (result := _systemctl("stop")).returncode:
            raise BadInput(f"the service could not be paused: {result.stderr.strip()}")
        yield
    finally:
        _systemctl("--no-block", "start")
