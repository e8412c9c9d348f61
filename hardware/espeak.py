"""Text to a WAV file, through one run of espeak-ng."""

import subprocess
import time
from collections.abc import Callable
from contextlib import suppress

from hardware.errors import DeviceError
from hardware.speaker import POLL_S
from hardware.wav import with_true_length

WORDS_A_MINUTE = 150
"""Its own pace, 175, is brisk for a small child."""
HUNG_S = 10.0
INSTALL = "sudo apt install espeak-ng"


def synthesise(text: str, language: str, stale: Callable[[], bool] = lambda: False) -> bytes | None:
    """`None` if the text went `stale` first. Raises `DeviceError`."""
    command = ["espeak-ng", "-v", language, "-s", str(WORDS_A_MINUTE), "-b", "1", "--stdin", "--stdout"]
    try:
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
    except OSError as error:
        raise DeviceError(
            "speaker", f"No voice, as espeak-ng cannot run ({error.strerror}): {INSTALL}"
        ) from error
    unsent: bytes | None = text.encode(errors="replace") + b"\n"
    hung_at = time.monotonic() + HUNG_S
    with process:
        try:
            while time.monotonic() < hung_at:
                if stale():
                    return None
                sending, unsent = unsent, None
                with suppress(subprocess.TimeoutExpired):
                    return with_true_length(process.communicate(sending, POLL_S)[0])
        except ValueError:
            pass
        finally:
            process.kill()
    raise DeviceError(
        "speaker", f"No voice, as espeak-ng made no speech in {language!r}: {INSTALL} --reinstall"
    )
