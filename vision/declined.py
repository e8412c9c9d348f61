"""How any stage of the reader gives up."""

from collections.abc import Iterable

from boardside.engine.reading import Hint, Reading, Status

_NO_BOARD = (Hint.NO_MARKERS, Hint.OTHER_KIT, Hint.SHEET_MISSING)
_BLOCKED = (Hint.COVERED, Hint.STRANGER)


def status_for(hint: Hint) -> Status:
    return Status.NO_BOARD if hint in _NO_BOARD else Status.BLOCKED if hint in _BLOCKED else Status.UNSURE


class Declined(Exception):
    """A picture cannot be read. The hint says why."""

    def __init__(self, hint: Hint, places: Iterable[str] = (), subject: str = "") -> None:
        super().__init__(hint.value)
        self.hint, self.places, self.subject = hint, tuple(places), subject

    def reading(self, game: str | None) -> Reading:
        return Reading(status_for(self.hint), game, hint=self.hint, places=self.places, subject=self.subject)
