"""What the camera makes of one picture."""

from dataclasses import dataclass, field
from enum import StrEnum

from engine.position import Position


class Status(StrEnum):
    OK = "ok"
    """A promise that `pieces` is right."""
    MOVING = "moving"
    NO_BOARD = "no-board"
    BLOCKED = "blocked"
    UNSURE = "unsure"
    UNREADABLE = "unreadable"
    """The file is not a picture."""
    CAMERA = "camera"
    """The camera gives no pictures."""


class Hint(StrEnum):
    """Why a picture was declined, and so what would help."""

    NO_MARKERS = "no-markers"
    OTHER_KIT = "other-kit"
    DARK = "dark"
    GLARE = "glare"
    BLURRED = "blurred"
    FAR = "far"
    CUT_OFF = "cut-off"
    SHEET_MISSING = "sheet-missing"
    SHEET_ORDER = "sheet-order"
    MIRRORED = "mirrored"
    GREY = "grey"
    COLOURS = "colours"
    COVERED = "covered"
    STRANGER = "stranger"
    ASTRIDE = "astride"
    OVERLAP = "overlap"
    """Pieces lie on one another, on a square."""
    HEAP = "heap"
    """The same, in a place where they may: their number follows from the rest of the board."""
    UNCLEAR = "unclear"
    """The art has a piece's own colour, so that one could lie there unseen."""


@dataclass(frozen=True)
class Reading:
    """Only `Status.OK` promises a whole position. A `partial` reading is right away from `places`."""

    status: Status
    game: str | None = None
    pieces: Position = field(default_factory=Position)
    hint: Hint | None = None
    places: tuple[str, ...] = ()
    """The places that the hint is about."""
    subject: str = ""
    """The piece, side or sheet that the hint is about."""
    between: tuple[str, ...] = ()
    """The places that `subject` lies astride."""
    heaps: tuple[str, ...] = ()
    """Places where pieces overlap, so that more may lie there than `pieces` says."""

    @property
    def partial(self) -> bool:
        return self.hint in (Hint.HEAP, Hint.UNCLEAR, Hint.OVERLAP, Hint.ASTRIDE, Hint.STRANGER)

    @property
    def countable(self) -> bool:
        """Every piece in it is right, and counting them shows whether any is out of sight."""
        return self.status is Status.OK or self.hint in (Hint.HEAP, Hint.UNCLEAR)
