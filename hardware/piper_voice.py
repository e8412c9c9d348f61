"""Text to a WAV file, through Piper. Loading a voice takes seconds, so its process is kept."""

import json
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import IO

from boardside.hardware import piper_worker
from boardside.hardware.errors import DeviceError, reported_as
from boardside.hardware.piper_worker import HEADER
from boardside.hardware.speaker import POLL_S
from boardside.hardware.wav import wav_of

HUNG_S = 60.0
DOWNLOAD = "set piper_model to a voice's .onnx file, with its .onnx.json beside it"


def language_of(model: str) -> str:
    """A voice's language, such as "en". Raises `DeviceError` if Piper or the voice is missing."""
    if find_spec("piper") is None:
        raise DeviceError("speaker", "Piper is not installed: pip install piper-tts")
    with reported_as("speaker", f"No Piper voice at {model!r}", DOWNLOAD):
        with Path(model).open("rb"):
            settings = json.loads(Path(f"{model}.json").read_bytes())
        return str(settings["espeak"]["voice"]).partition("-")[0]


class PiperVoice:
    """A Piper voice, loaded in a child process. `model` is the path of its .onnx file."""

    def __init__(self, model: str) -> None:
        self._model = model
        self._answers: queue.Queue[bytes | None] = queue.Queue()
        self._busy = False
        with reported_as("speaker", "Piper cannot start", "check the free memory"):
            self._process = subprocess.Popen(
                [sys.executable, "-P", piper_worker.__file__, model],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        threading.Thread(target=self._listen, args=(self._process.stdout,), daemon=True).start()

    def synthesise(self, text: str, stale: Callable[[], bool] = lambda: False) -> bytes | None:
        """Speak a text into a WAV file. Returns `None` if `stale()` comes true first.

        Raises `DeviceError`.
        """
        if self._busy and self._answer(stale) is None:  # the answer to a stale text is thrown away
            return None
        assert self._process.stdin is not None
        with suppress(BrokenPipeError):  # the listener reports the end of the process
            self._process.stdin.write(" ".join(text.split()).encode(errors="replace") + b"\n")
            self._process.stdin.flush()
        self._busy = True
        return self._answer(stale)

    def _answer(self, stale: Callable[[], bool]) -> bytes | None:
        hung_at = time.monotonic() + HUNG_S
        while time.monotonic() < hung_at:
            if stale():
                return None
            with suppress(queue.Empty):
                if (wav := self._answers.get(timeout=POLL_S)) is None:
                    break
                self._busy = False
                return wav
        raise DeviceError(
            "speaker",
            f"Piper made no speech with {self._model!r}: download it again, or check the free memory",
        )

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            while len(header := pipe.read(HEADER.size)) == HEADER.size:
                rate_hz, length = HEADER.unpack(header)
                self._answers.put(wav_of(pipe.read(length), rate_hz))
        self._answers.put(None)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin is not None
        with suppress(BrokenPipeError):
            self._process.stdin.close()
