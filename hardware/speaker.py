"""Sounds and speech through ALSA's `aplay`. Starting one never blocks."""

import re
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Protocol

from boardside.hardware.errors import DeviceError
from boardside.hardware.sound_cards import Card, find_added_card, list_sound_cards
from boardside.hardware.wav import wav_of

AUTO = "auto"
POLL_S = 0.02
SLACK_S = 10.0
FEWEST_BYTES_A_SECOND = 16_000
"""With `SLACK_S`, this bounds how long a sound can take before `aplay` counts as hung."""


class Speaker(Protocol):
    """What the rest of the program needs of a speaker."""

    def play(self, wav: bytes) -> None:
        """Start a sound, and cut short the one before."""

    def finish(self, stale: Callable[[], bool] = ...) -> bool:
        """Wait for the sound to end, or cut it short once it is `stale`. Says whether one was played out."""

    def close(self) -> None: ...


def _check_wav(wav: bytes) -> None:
    if not wav.startswith(b"RIFF"):
        raise ValueError("a sound is a WAV file")


def _feed(pipe: IO[bytes], wav: bytes) -> None:
    with suppress(BrokenPipeError), pipe:  # aplay was stopped, or gave up and says so in its exit status
        pipe.write(wav)


class AlsaSpeaker:
    """A speaker, through ALSA's `aplay`. `play` starts a WAV file and returns at once, and `finish` waits for
    it.

    Args:
        device: One of those that `aplay -L` lists; or "auto" for a USB or other added sound card, which is
            looked up for each sound. While there is none, "auto" plays nothing and raises nothing.

    Example:
        speaker = AlsaSpeaker()
        speaker.play(Path("horn.wav").read_bytes())
        speaker.finish()
    """

    def __init__(self, device: str = "default") -> None:
        self._device = self._playing_on = device
        self._player: subprocess.Popen[bytes] | None = None
        self._overdue_at = 0.0

    def play(self, wav: bytes) -> None:
        """Start a sound, and cut short the one before.

        Raises `DeviceError` if `aplay` is missing, or could not play the sound before.
        """
        _check_wav(wav)
        failed = self._player is not None and self._player.poll() not in (None, 0)
        self.close()
        if failed:
            self._report_failure()
        if self._device == AUTO:
            if (card := find_added_card()) is None:
                return
            self._playing_on = card.device
        try:
            command = ["aplay", "--quiet", f"--device={self._playing_on}", "-"]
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
                    if not self._player.wait(POLL_S):
                        return True
                    self._report_failure()
                    break
                if time.monotonic() > self._overdue_at:
                    self._report_failure()
                    break
            return False
        finally:
            self.close()

    def _report_failure(self) -> None:
        """Raise `DeviceError` for a failed sound, unless a speaker found by "auto" was just unplugged."""
        problem = f"No sound on ALSA device {self._playing_on!r}"
        if self._device != AUTO:
            raise DeviceError("speaker", f'{problem}: set speaker to "auto", or to a name from aplay -L')
        if any(card.device == self._playing_on for card in list_sound_cards()):
            raise DeviceError(
                "speaker", f"{problem}: stop any other program that uses it, or plug it in anew"
            )

    def close(self) -> None:
        if self._player is not None:
            self._player.kill()
            self._player.wait()
            self._player = None


def card_behind(device: str) -> Card | None:
    """Where ALSA's configuration sends a device's sound, found by playing an instant of silence.

    `None` if that fails, or ends in something other than a card, such as a sound server.
    """
    command = ["aplay", "--verbose", f"--device={device}", "-"]
    try:
        result = subprocess.run(command, input=wav_of(bytes(2), 22_050), capture_output=True, timeout=SLACK_S)
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(rb"Hardware PCM card (\d+)", result.stderr + result.stdout)
    return next((card for card in list_sound_cards() if found and card.number == int(found[1])), None)


class MockSpeaker:
    """A `Speaker` whose sounds take no time.

    Attributes:
        played: Every WAV file that was started, in order.
        plugged: Set it to `False`, and `play` raises `DeviceError` as a missing speaker does.
    """

    def __init__(self) -> None:
        self.played: list[bytes] = []
        self.plugged, self._playing = True, False

    def play(self, wav: bytes) -> None:
        _check_wav(wav)
        if not self.plugged:
            raise DeviceError("speaker", "No sound: the mock speaker is unplugged")
        self.played.append(wav)
        self._playing = True

    def finish(self, stale: Callable[[], bool] = lambda: False) -> bool:
        played_out, self._playing = self._playing and not stale(), False
        return played_out

    def close(self) -> None:
        self._playing = False
