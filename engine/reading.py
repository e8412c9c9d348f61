"""What the camera makes of one picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from boardside.engine.position import Position

SURE = 0.9
"""A reading is `ok` only if every place's `Evidence.sureness` is at least this."""


class Status(StrEnum):
    """How far a `Reading` can be trusted. Each is also a string, as `boardside see --json` prints it.

    `OK` promises the whole position. `BLOCKED` is for something in the way, `UNSURE` for a poor picture or a
    piece on a line, and `NO_BOARD` for no board that is known. `Reading.hint` has the cause.
    """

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
    """Why a picture was declined, and so what would help. Each is also a string.

    docs/makers/commands.md has a table of them. Later releases may add more.
    """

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
    DOUBTFUL = "doubtful"
    """A piece seems to be there, but it may be another, or none."""


@dataclass(frozen=True)
class Evidence:
    """What one picture says of one place.

    Attributes:
        seen: From 0 to 1, how much of the place is in plain sight.
        contents: Lists of pieces that may lie there, each with its probability, the likeliest first.

    Example:
        Evidence(1.0, ((("shark",), 0.7), ((), 0.3)))  # a shark near the line
    """

    seen: float
    """From 0 to 1: how much of the place is in plain sight, so that a piece there would show."""
    contents: tuple[tuple[tuple[str, ...], float], ...] = ()
    """The pieces that may lie there, sorted, and the probability of just those; the likeliest first.
    What is left of 1 is for something that is no piece."""

    @property
    def sureness(self) -> float:
        """From 0 to 1: how sure it is that the place holds its likeliest contents."""
        return self.seen * self.contents[0][1] if self.contents else 0.0

    @cached_property
    def may_hide(self) -> bool:
        """Whether more may lie there than shows."""
        return min(self.seen, sum(chance for _, chance in self.contents)) < SURE


@dataclass(frozen=True)
class Reading:
    """What the camera makes of one picture. Only `Status.OK` promises a whole position.

    Attributes:
        status: How far it can be trusted.
        game: The board's name, once it is found.
        pieces: Those that are sure. A `partial` reading has all that are away from `places`.
        hint: Why it is not `OK`.
        places: Those that the hint is about.
        evidence: An `Evidence` for each place.

    Example:
        Reading(Status.OK, "migration", position)  # as a perfect camera would give it
    """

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
    evidence: Mapping[str, Evidence] = field(default_factory=dict, compare=False, repr=False)
    """For every place, once the board is found. It wavers from frame to frame, so equality leaves it out."""

    @property
    def partial(self) -> bool:
        """Whether the trouble is confined to `places`, so that `pieces` is right everywhere else."""
        return self.hint in (
            Hint.HEAP,
            Hint.UNCLEAR,
            Hint.OVERLAP,
            Hint.ASTRIDE,
            Hint.STRANGER,
            Hint.DOUBTFUL,
        )

    @property
    def surveyed(self) -> bool:
        """Whether the reading has evidence for any place, whatever its status."""
        return any(said.contents for said in self.evidence.values())

    @property
    def countable(self) -> bool:
        """Whether every piece in it is right, so that counting them shows if any is out of sight."""
        return self.status is Status.OK or self.hint in (Hint.HEAP, Hint.UNCLEAR)
