"""Shutting the computer down. The service may, through the polkit rule in `systemd/`."""

import subprocess

from boardside.engine.errors import BadInput

POWER_OFF = ("systemctl", "--no-ask-password", "--no-wall", "poweroff")
ANSWER_S = 10.0


def power_off() -> None:
    """Returns once the shutdown is under way."""
    try:
        result = subprocess.run(POWER_OFF, capture_output=True, text=True, check=False, timeout=ANSWER_S)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise BadInput(f"the Pi could not be switched off: {error}") from None
    if result.returncode:
        raise BadInput(f"the Pi could not be switched off: {' '.join(result.stderr.split())}")
