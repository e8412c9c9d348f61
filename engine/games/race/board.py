"""All that a race's board file says: its track, its special squares and its rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from boardside.engine.games.race.dice import DOUBLES, THROWS, is_doubles, total_of
from boardside.engine.games.race.track import Track
from boardside.engine.match import Value

EXACT, BOUNCE, ANY = FINISHES = ("exact", "bounce", "any")
SHARE, CAPTURE, SWAP = MEETINGS = ("share", "capture", "swap")
ALLOWED, FORBIDDEN, BLOCK = PAIRS = ("allowed", "forbidden", "block")


@dataclass(frozen=True)
class Rules:
    """What race games vary. Each field is a key of the board file: see docs/makers/races.md."""

    dice: int = 1
    pieces: int = 1
    finish: str = EXACT
    enter: tuple[int, ...] = ()
    """The totals that bring a piece onto its first square. With none, it moves in by the roll."""
    must_enter: bool = False
    tries: int = 1
    """How many rolls a player gets who can do nothing but enter."""
    again: tuple[Value, ...] = ()
    """The totals, and perhaps `DOUBLES`, that earn another roll."""
    lose_third: bool = False
    """The third such roll in a row is not played, and ends the turn."""
    meeting: str = SHARE
    """What landing on another player's piece does."""
    pairs: str = ALLOWED
    """Whether one player's pieces may share a square, and whether they then bar the way."""
    rescue: bool = False
    """A piece on one of the `traps` waits until another lands there."""

    safe: tuple[str, ...] = ()
    stars: tuple[str, ...] = ()
    """Squares that a house rule can make safe."""
    repeats: tuple[str, ...] = ()
    """Squares from which a piece moves the roll again."""
    rerolls: tuple[str, ...] = ()
    """Squares that earn another roll."""
    traps: tuple[str, ...] = ()
    jumps: Mapping[str, str | None] = field(default_factory=dict)
    """Where each ladder or slide leads. `None` is back to the start."""
    waits: Mapping[str, int] = field(default_factory=dict)
    """How many turns each of these squares costs."""
    openings: Mapping[Value, str] = field(default_factory=dict)
    """Where each of these throws takes a piece from the start."""

    @property
    def throws(self) -> tuple[Value, ...]:
        return THROWS[self.dice]

    def earns_another_roll(self, throw: Value) -> bool:
        return total_of(throw) in self.again or (DOUBLES in self.again and is_doubles(throw))


@dataclass(frozen=True, eq=False)
class Board:
    """One race. `kind` is its file's `game`, which gives it its words and its art."""

    kind: str
    track: Track
    rules: Rules
    title: str = ""
