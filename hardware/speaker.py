"""Sounds and speech through ALSA's `aplay`. Starting one never blocks."""

import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Protocol

from hardware.errors import DeviceError

POLL_S = 0.02
SLACK_S = 10.0
FEWEST_BYTES_A_SECOND = 16_000
"""With `SLACK_S`, this bounds how long a sound can take before `aplay` counts as hung."""


class Speaker(Protocol):
    def play(self, wav: bytes) -> None:
        """Start a sound, and cut short the one before."""

    def close(self) -> None: ...


def _check(wav: bytes) -> None:
    if not wav.startswith(b"RIFF"):
        raise ValueError("a sound is a WAV file")


def _feed(pipe: IO[bytes], wav: bytes) -> None:
    with suppress(BrokenPipeError), pipe:  # aplay was stopped, or gave up and says so in its exit status
        pipe.write(wav)


class AlsaSpeaker:
    def __init__(self, device: str = "default") -> None:
        self._device = device
        self._player: subprocess.Popen[bytes] | None = None
        self._overdue_at = 0.0

    def play(self, wav: bytes) -> None:
        """Raises `DeviceError` if `aplay` is missing, or could not play the sound before."""
        _check(wav)
        failed = self._player is not None and self._player.poll() not in (None, 0)
        self.close()
        if failed:
            raise self._silence()
        try:
            command = ["aplay", "--quiet", f"--device={self._device}", "-"]
            self._player = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL)
        except OSError as error:
            raise DeviceError(
                "speaker", f"No sound, as aplay cannot run ({error.strerror}): install alsa-utils"
            ) from error
        self._overdue_at = time.monotonic() + SLACK_S + len(wav) / FEWEST_BYTES_A_SECOND
        # A pipe holds under two seconds of speech.
        threading.Thread(target=_feed, args=(self._player.stdin, wav), daemon=True).start()

    def finish(self, stale: Callable[[], bool] = lambda: False) -> bool:
        """Wait for the sound to end, or cut it short once it is `stale`. Says whether one was played out.

        Raises `DeviceError` if it could not be played.
        """
        try:
            while self._player is not None and not stale():
                with suppress(subprocess.TimeoutExpired):
                    if self._player.wait(POLL_S):
                        raise self._silence()
                    return True
                if time.monotonic() > self._overdue_at:
                    raise self._silence()
            return False
        finally:
            self.close()

    def _silence(self) -> DeviceError:
        return DeviceError("speaker", f"No sound on ALSA device {self._device!r}: list them with aplay -L")

    def close(self) -> None:
        if self._player is not None:
            self._player.kill()
            self._player.wait()
            self._player = None


class MockSpeaker:
    def __init__(self) -> None:
        self.played: list[bytes] = []

    def play(self, wav: bytes) -> None:
        _check(wav)
        self.played.append(wav)

    def close(self) -> None:
        pass
