"""Text to a WAV file, through one run of espeak-ng."""

import os
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress

from boardside.hardware.errors import DeviceError
from boardside.hardware.speaker import POLL_S
from boardside.hardware.wav import with_true_length

WORDS_A_MINUTE = 150
"""The speaking rate. The default of 175 is brisk for a small child."""
WORD_GAP = 3
"""The pause between words, in hundredths of a second."""
ACCENTS = {"en": "en-us", "es": "es-419"}
"""The voice for each language. With the gap, these were the clearest to a speech recogniser."""
MOST_LETTERS = 1000
"""Longer text is cut short, so that it always fits in a pipe."""
HUNG_S = 10.0
INSTALL = "sudo apt install espeak-ng"


def synthesise(text: str, language: str, stale: Callable[[], bool] = lambda: False) -> bytes | None:
    """Speak a text into a WAV file. Returns `None` if `stale()` comes true first. Raises `DeviceError`."""
    hung_at = time.monotonic() + HUNG_S
    with _start_espeak(text, language) as process, suppress(ValueError):
        try:
            while time.monotonic() < hung_at:
                if stale():
                    return None
                with suppress(subprocess.TimeoutExpired):
                    return with_true_length(process.communicate(timeout=POLL_S)[0])
        finally:
            process.kill()
    raise DeviceError("speaker", f"No voice, as espeak-ng made no speech: {INSTALL} --reinstall")


def _start_espeak(text: str, language: str) -> "subprocess.Popen[bytes]":
    """Start espeak-ng. The text goes through a pipe, so that it cannot be taken for an option."""
    command = ["espeak-ng", "-v", ACCENTS.get(language, language), "-s", str(WORDS_A_MINUTE)]
    command += ["-g", str(WORD_GAP), "-b", "1", "--stdin", "--stdout"]
    reading, writing = os.pipe()
    with open(writing, "wb") as pipe:
        pipe.write(text[:MOST_LETTERS].encode(errors="replace") + b"\n")
    try:
        return subprocess.Popen(command, stdin=reading, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    except OSError as error:
        message = f"No voice, as espeak-ng cannot run ({error.strerror}): {INSTALL}"
        raise DeviceError("speaker", message) from error
    finally:
        os.close(reading)
