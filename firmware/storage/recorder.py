"""`play --record`: the still pictures, the presses and the draws, as a script that plays them again.

The journalled events are saved beside it, for `replay_check`. Players' names are left out.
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
from boardside.firmware.storage.journal import Journal, encode_journal
from boardside.firmware.storage.replay_check import to_record
from boardside.firmware.storage.saved_games import LatestJournals, Reopened
from boardside.hardware.camera import Frame

FORMAT, JOURNAL = 2, "journal.jsonl"
DEFAULT_CAP_MB = 200
JPEG_QUALITY = 92
SETTLING_S = 0.3
"""A replayed picture is shown this much earlier than it was read, to settle as the real one did."""

log = logging.getLogger("boardside")


class ForcedDraw(Drew):
    """A draw that chance did not make: the players' own, or one that is repeated after an undo.

    It is not recorded, since a replay arrives at it by itself.
    """


class Recorder:
    """Writes a recording into an empty folder, until it reaches `cap_mb` or the disk fails."""

    def __init__(
        self, folder: Path, cap_mb: float, saved: LatestJournals, get_state: Callable[[], State]
    ) -> None:
        self._get_state = get_state
        state = get_state()
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadInput(f"{folder} is not empty; record into a new folder")
        self._folder, self._bytes_left = folder, cap_mb * 1e6
        self._file_count = 0
        self._reading: Reading | None = None
        self._jpegs: dict[Reading, bytes] = {}
        self._last_encoded: Reading | None = None
        self._photo_of: dict[int, str] = {}
        """The file of each reading, by its hash.

        A `FilmOperator` shows an earlier board again, to press on it.
        """
        restart: dict[str, object] = {
            "format": FORMAT,
            "journal": JOURNAL,
            "rules": sorted(state.settings.options),
            "pairing": state.settings.may_pair,
            "opening": state.settings.may_open,
            "computers": [":".join(seat) for seat in state.settings.computers.items()],
        }
        unfinished = {
            f"saved-{journal.history.game.name}.jsonl": journal
            for journal in saved
            if journal.history and not journal.history.over
        }
        for name, journal in unfinished.items():
            self._write_saved(name, journal)
        self._write(JOURNAL, b"")
        self._journalled = b""
        """The events since the pending line began."""
        restart["saved"] = list(unfinished)
        # A line is written when the next one begins, since only then is its wait known.
        self._pending: dict[str, object] = {"restart": restart}
        self._pending_since = state.now
        for name in list_requested(state):
            self._begin_line({"carry_on": f"saved-{name}.jsonl"}, state.now)

    def _write_saved(self, name: str, journal: Journal) -> None:
        """Copy a saved game into the recording, without the players' names."""
        kept = (each for each in journal.events if not isinstance(each, Named))
        nameless = tuple(replace(each, names=()) if isinstance(each, Started) else each for each in kept)
        self._write(name, b"".join(encode_journal(replace(journal, events=nameless))))

    def encode_frame(self, reading: Reading, frame: Frame | None) -> None:
        """Encode the frame behind a new reading. This runs on the camera's thread, before `listen`."""
        is_new_and_still = reading != self._last_encoded and reading.status is not Status.MOVING
        if is_new_and_still and frame is not None and self._bytes_left > 0:
            jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
            self._jpegs[reading] = jpeg.tobytes()
        self._last_encoded = reading

    def listen(self, item: Input | Event, now: float) -> None:
        """Record an input or an event. This is one of the loop's listeners."""
        if record := to_record(item):
            self._journalled += json.dumps(record).encode() + b"\n"
        match item:
            case Seen(reading) if reading != self._reading:
                self._record_reading(reading, now)
            case ButtonDown():
                menu = self._get_state().menu  # a later release may order it otherwise
                self._begin_line({"menu": menu.item.name, "button": True} if menu else {"button": True}, now)
            case ButtonUp():
                self._begin_line({"button": False}, now)
            case Oops():
                self._begin_line({"oops": True}, now)
            case Chose(chosen):
                self._begin_line({"choose": chosen.name}, now)
            case Corrected(position):
                self._begin_line({"correct": position.to_json()}, now)
            case Reopened(journal=journal):
                self._file_count += 1
                self._write_saved(name := f"{self._file_count:05}.jsonl", journal)
                self._begin_line({"carry_on": name}, now)
            case Drew(name, value) if not isinstance(item, ForcedDraw):
                self._write_line({"chance": {name: [value]}, "wait": 0})

    def _record_reading(self, reading: Reading, now: float) -> None:
        was_off = self._reading is not None and self._reading.status is Status.CAMERA
        line: dict[str, object] = {"camera": True} if was_off else {}
        self._reading = reading
        if reading.status is Status.CAMERA:
            self._begin_line({"camera": False}, now)
        elif jpeg := self._jpegs.pop(reading, None):
            self._file_count += 1
            self._write(name := f"{self._file_count:05}.jpg", jpeg)
            self._photo_of[hash(reading)] = name
            self._begin_line({**line, "photo": name}, max(self._pending_since, now - SETTLING_S))
        elif earlier := self._photo_of.get(hash(reading)):
            self._begin_line({**line, "photo": earlier}, max(self._pending_since, now - SETTLING_S))
        else:
            self._begin_line({**line, "moving": True}, now)

    def _begin_line(self, line: dict[str, object], now: float) -> None:
        """Write the pending line, now that its wait is known, and make this one pending."""
        self._write_line({**self._pending, "wait": round(max(0, now - self._pending_since), 3)})
        self._write(JOURNAL, self._journalled)
        self._pending, self._pending_since, self._journalled = line, now, b""

    def close(self, now: float) -> None:
        self._begin_line({}, now)

    def _write_line(self, line: dict[str, object]) -> None:
        self._write("script.jsonl", json.dumps(line).encode() + b"\n")

    def _write(self, name: str, data: bytes) -> None:
        if self._bytes_left <= 0:
            return
        try:
            if len(data) > self._bytes_left:
                raise OSError(0, "it has reached its cap")
            with (self._folder / name).open("ab") as file:
                file.write(data)
            self._bytes_left -= len(data)
        except OSError as error:
            self._stop(error.strerror)

    def _stop(self, cause: str | None) -> None:
        log.warning("The recording in %s stops here: %s", self._folder, cause)
        self._bytes_left = 0
