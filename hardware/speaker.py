"""Short sounds through ALSA's `aplay`. Playing never blocks."""

import subprocess
from typing import Protocol

from hardware.errors import DeviceError

LONGEST_WAV_BYTES = 60_000
"""A sound must fit a pipe's buffer, so that handing it over cannot wait."""
FINISH_TIMEOUT_S = 10.0


class Speaker(Protocol):
    def play(self, wav: bytes) -> None:
        """Start a sound, and cut short the one before."""

    def close(self) -> None: ...


def _check(wav: bytes) -> None:
    if not wav.startswith(b"RIFF") or len(wav) > LONGEST_WAV_BYTES:
        raise ValueError(f"a sound is a WAV file of at most {LONGEST_WAV_BYTES} bytes")


class AlsaSpeaker:
    def __init__(self, device: str = "default") -> None:
        self._device = device
        self._player: subprocess.Popen[bytes] | None = None

    def play(self, wav: bytes) -> None:
        """Raises `DeviceError` if `aplay` is missing, or could not play the sound before."""
        _check(wav)
        failed = self._player is not None and self._player.poll() not in (None, 0)
        self.close()
        if failed:
            raise self._silence()
        try:
            command = ["aplay", "--quiet", f"--device={self._device}", "-"]
            self._player = subprocess.Popen(
                command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0
            )
            assert self._player.stdin is not None
            with self._player.stdin as pipe:
                pipe.write(wav)
        except BrokenPipeError:
            pass  # aplay gave up at once, and its exit status says so next time
        except OSError as error:
            raise DeviceError(
                "speaker", f"No sound: aplay cannot run ({error.strerror}); install alsa-utils"
            ) from error

    def finish(self) -> None:
        """Wait for the sound to end. Raises `DeviceError` if it was not played."""
        try:
            if self._player is not None and self._player.wait(FINISH_TIMEOUT_S):
                raise self._silence()
        except subprocess.TimeoutExpired:
            raise self._silence() from None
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
