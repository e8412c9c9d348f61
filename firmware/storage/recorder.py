"""`play --record`: the settled pictures, the presses and the draws, as a script that plays them again.

What was journalled is kept beside it, for `replay_check`. Nobody's name is.
"""

import json
import logging
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import cv2

from boardside.engine.errors import BadInput
from boardside.engine.events import Drew, Event, Named, Started
from boardside.engine.reading import Reading, Status
from boardside.engine.referee import State
from boardside.engine.referee.messages import ButtonDown, ButtonUp, Chose, Corrected, Input, Oops, Seen
from boardside.engine.referee.starting import list_requested
from boardside.firmware.storage.journal import Journal, lines_for
from boardside.firmware.storage.replay_check import to_record
from boardside.firmware.storage.saved_games import Reopened, Saved
from boardside.hardware.camera import Frame

FORMAT, JOURNAL = 2, "journal.jsonl"
DEFAULT_CAP_MB = 200
JPEG_QUALITY = 92
SETTLING_S = 0.3
"""A replayed picture is shown this much earlier than it was read, to settle as the real one did."""

log = logging.getLogger("boardside")


class Foregone(Drew):
    """A draw that chance did not make: the players' own, or one that comes again after an undo. A replay
    arrives at it by itself."""


class Recorder:
    def __init__(self, folder: Path, cap_mb: float, saved: Saved, now: Callable[[], State]) -> None:
        """`now` gives the referee's state."""
        self._state, state = now, now()
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadInput(f"{folder} is not empty; record into a new folder")
        self._folder, self._room = folder, cap_mb * 1e6
        self._photos = 0
        self._reading: Reading | None = None
        self._jpegs: dict[Reading, bytes] = {}
        self._kept: Reading | None = None
        self._photo_of: dict[int, str] = {}
        """By each reading's hash. A film's operator shows an earlier board again, to press on it."""
        restart: dict[str, object] = {
            "format": FORMAT,
            "journal": JOURNAL,
            "rules": sorted(state.settings.options),
            "pairing": state.settings.may_pair,
            "opening": state.settings.may_open,
            "computers": [":".join(seat) for seat in state.settings.computers.items()],
        }
        unfinished = {
            f"saved-{j.history.game.name}.jsonl": j for j in saved if j.history and not j.history.over
        }
        for name, journal in unfinished.items():
            self._write_saved(name, journal)
        self._write(JOURNAL, b"")
        self._journalled = b""
        """Since the open line began."""
        restart["saved"] = list(unfinished)
        # A line is written when the next one begins, since only then is its wait known.
        self._open: dict[str, object] = {"restart": restart}
        self._open_since = state.now
        for name in list_requested(state):
            self._begin({"carry_on": f"saved-{name}.jsonl"}, state.now)

    def _write_saved(self, name: str, journal: Journal) -> None:
        kept = (each for each in journal.events if not isinstance(each, Named))
        nameless = tuple(replace(each, names=()) if isinstance(each, Started) else each for each in kept)
        self._write(name, b"".join(lines_for(replace(journal, events=nameless))))

    def keep(self, reading: Reading, frame: Frame | None) -> None:
        """Encode the frame behind a new reading. This runs on the camera's thread, before `hear` gets it."""
        if (
            reading != self._kept
            and frame is not None
            and reading.status is not Status.MOVING
            and self._room > 0
        ):
            self._jpegs[reading] = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[
                1
            ].tobytes()
        self._kept = reading

    def hear(self, item: Input | Event, now: float) -> None:
        if record := to_record(item):
            self._journalled += json.dumps(record).encode() + b"\n"
        match item:
            case Seen(reading) if reading != self._reading:
                self._saw(reading, now)
            case ButtonDown():
                menu = self._state().menu  # a later release may order it otherwise
                self._begin({"menu": menu.item.name, "button": True} if menu else {"button": True}, now)
            case ButtonUp():
                self._begin({"button": False}, now)
            case Oops():
                self._begin({"oops": True}, now)
            case Chose(chosen):
                self._begin({"choose": chosen.name}, now)
            case Corrected(position):
                self._begin({"correct": position.to_json()}, now)
            case Reopened(journal=journal):
                self._photos += 1
                self._write_saved(name := f"{self._photos:05}.jsonl", journal)
                self._begin({"carry_on": name}, now)
            case Drew(name, value) if not isinstance(item, Foregone):
                self._line({"chance": {name: [value]}, "wait": 0})

    def _saw(self, reading: Reading, now: float) -> None:
        was_off = self._reading is not None and self._reading.status is Status.CAMERA
        line: dict[str, object] = {"camera": True} if was_off else {}
        self._reading = reading
        if reading.status is Status.CAMERA:
            self._begin({"camera": False}, now)
        elif jpeg := self._jpegs.pop(reading, None):
            self._photos += 1
            self._write(name := f"{self._photos:05}.jpg", jpeg)
            self._photo_of[hash(reading)] = name
            self._begin({**line, "photo": name}, max(self._open_since, now - SETTLING_S))
        elif earlier := self._photo_of.get(hash(reading)):
            self._begin({**line, "photo": earlier}, max(self._open_since, now - SETTLING_S))
        else:
            self._begin({**line, "moving": True}, now)

    def _begin(self, line: dict[str, object], now: float) -> None:
        self._line({**self._open, "wait": round(max(0, now - self._open_since), 3)})
        self._write(JOURNAL, self._journalled)
        self._open, self._open_since, self._journalled = line, now, b""

    def close(self, now: float) -> None:
        self._begin({}, now)

    def _line(self, line: dict[str, object]) -> None:
        self._write("script.jsonl", json.dumps(line).encode() + b"\n")

    def _write(self, name: str, data: bytes) -> None:
        if self._room <= 0:
            return
        try:
            if len(data) > self._room:
                raise OSError(0, "it has reached its cap")
            with (self._folder / name).open("ab") as file:
                file.write(data)
            self._room -= len(data)
        except OSError as error:
            self._stop(error.strerror)

    def _stop(self, cause: str | None) -> None:
        log.warning("The recording in %s stops here: %s", self._folder, cause)
        self._room = 0
