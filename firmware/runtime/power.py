"""Shutting the computer down. The polkit rule in `systemd/` allows the service to do so."""

import subprocess

from boardside.engine.errors import BadInput

POWER_OFF = ("systemctl", "--no-ask-password", "--no-wall", "poweroff")
ANSWER_S = 10.0


def power_off() -> None:
    """Ask systemd to power off, and return once that is under way. Raises `BadInput` if it will not."""
    try:
        result = subprocess.run(POWER_OFF, capture_output=True, text=True, check=False, timeout=ANSWER_S)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise BadInput(f"the Pi could not be switched off: {error}") from None
    if result.returncode:
        raise BadInput(f"the Pi could not be switched off: {' '.join(result.stderr.split())}")
