"""Comparing a replay with the journal of its recording."""

import json
import logging
from collections import deque
from pathlib import Path

from boardside.engine import events
from boardside.engine.errors import BadInput
from boardside.engine.events import Event
from boardside.engine.referee.messages import Input
from boardside.firmware.storage.json_lines import lines_of, parse_object

SHOWN_CHARACTERS = 300

log = logging.getLogger("boardside")


def to_record(item: Input | Event) -> dict[str, object] | None:
    """Convert an event to JSON without any player's name. `None` for what a recording leaves out."""
    if not isinstance(item, Event) or isinstance(item, events.Named):
        return None
    if isinstance(item, events.Drew):  # it may be of a subclass
        item = events.Drew(item.name, item.value)
    record: dict[str, object] = json.loads(json.dumps(events.to_json(item)))
    record.pop("names", None)
    return record


class ReplayCheck:
    """Logs the first event in which a replay differs. Later differences may only follow from that one."""

    def __init__(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                self._expected = deque(parse_object(line) for _number, line in lines_of(file))
        except (OSError, BadInput) as error:
            raise BadInput(f"journal {path.name}: {getattr(error, 'strerror', error)}") from None
        self.line = 0
        """The number of the script's line that is being played."""
        self.departed_at: int | None = None

    def listen(self, item: Input | Event, now: float) -> None:
        """Compare an event with the next recorded one. This is one of the loop's listeners."""
        if record := to_record(item):
            self._compare(self._expected.popleft() if self._expected else None, record)

    def finish(self) -> None:
        """Raise `BadInput` if the replay differed from the recording, or ended early."""
        self._compare(self._expected.popleft() if self._expected else None, None)
        if self.departed_at is not None:
            raise BadInput(f"the replay departs from the recording at line {self.departed_at} of the script")

    def _compare(self, recorded: object, replayed: object) -> None:
        if recorded != replayed and self.departed_at is None:
            self.departed_at = self.line
            then, now = (
                json.dumps(each)[:SHOWN_CHARACTERS] if each else "nothing" for each in (recorded, replayed)
            )
            log.warning("At line %d the recording has %s, but today's referee has %s", self.line, then, now)
