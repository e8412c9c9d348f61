"""What the referee believes is on the table: the camera's readings, with the players' corrections."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from boardside.engine.game import Game
from boardside.engine.match import Match
from boardside.engine.position import Position
from boardside.engine.reading import Hint, Reading, Status
from boardside.engine.referee.tracking.belief import Belief
from boardside.engine.referee.tracking.whereabouts import Anchor, newly_covered_places
from boardside.engine.search import boards_around

NEVER = float("-inf")
Report = tuple[str, ...] | None
"""What a reading says of one place: its pieces, or `None` if it could not tell."""


@dataclass(frozen=True)
class View:
    """The referee's picture of the table, built up from readings.

    It is frozen: each change gives a new one.
    """

    reading: Reading = field(default_factory=lambda: Reading(Status.MOVING))
    """The latest reading of a still board, in the light of what the referee knows."""
    moving: bool = True
    since: float = 0.0
    """When the board last changed, or the view cleared or clouded."""
    usable: Reading | None = None
    """The latest reading that gave a whole board."""
    agreed: Reading | None = None
    """The usable reading at the last press that moved play on."""
    misreadings: Mapping[str, Report] = field(default_factory=dict)
    """Reports that the players called wrong. While the camera repeats one, that place is unknown."""
    told: Position | None = None
    """The board as the players gave it, until the reading changes or play moves on."""
    raw: Reading | None = None
    """`reading`, as the camera gave it."""
    guessed: bool = False
    """As `Belief.guessed`."""
    hidden: Reading | None = None
    """As `Belief.hidden`."""
    shown: Position = field(default_factory=Position)
    """Those of the pieces of `usable` that showed."""
    anchor: Anchor | None = None
    """The latest picture in which the board was as it should be, or was agreed to."""
    camera_lost_at: float | None = None
    """Since when the camera has given no pictures. It is `NEVER` if it has given none since switch-on."""

    @property
    def is_newly_hidden(self) -> bool:
        """Whether the cover that `hidden` is about has come since the anchor."""
        return bool(
            self.raw and self.hidden and newly_covered_places(self.raw, self.anchor) & set(self.hidden.places)
        )

    @property
    def clear(self) -> bool:
        """Whether the board may be judged as it is now."""
        return self.told is not None or (not self.moving and self.reading == self.usable)

    def with_reading(self, game: Game, reading: Reading, now: float) -> "View":
        """The view once this reading has come in."""
        if reading.status is Status.MOVING:
            view = replace(self, moving=True)
        else:
            view = replace(self, reading=reading, moving=False)
            if reading != self.reading and view._gives_board(game, reading):
                view = replace(view, usable=reading, told=None)
        lost_at = self.camera_lost_at
        if lost_at is None:
            lost_at = now if self.raw else NEVER
        view = replace(view, camera_lost_at=lost_at if reading.status is Status.CAMERA else None)
        return replace(view, since=now) if (view.clear, view.usable) != (self.clear, self.usable) else view

    def with_belief(self, game: Game, raw: Reading, belief: Belief, now: float) -> "View":
        """The view once the camera's `raw` reading has been interpreted as `belief`."""
        view = self.with_reading(game, belief.reading, now)
        shown = belief.reading.pieces - belief.unseen if belief.reading == view.usable else view.shown
        return replace(view, raw=raw, guessed=belief.guessed, hidden=belief.hidden, shown=shown)

    def with_anchor(self) -> "View":
        """The view with its picture as the anchor: a piece that still looks as it does here has not moved."""
        if self.raw is None or self.reading != self.usable:
            return self
        return replace(self, anchor=Anchor(self.raw, self.reading.pieces, self.shown))

    @property
    def is_corrected(self) -> bool:
        """Whether a correction by the players is in force."""
        return self.told is not None or bool(self.misreadings)

    def without_corrections(self) -> "View":
        return replace(self, told=None, misreadings={})

    def with_correction(self, game: Game, match: Match, truth: Position) -> "View":
        """The view once the players have said that the board is `truth`."""
        reading, view = self.reading, replace(self, told=truth)
        if reading.status is not Status.OK and not reading.partial:
            return view
        reports = {place: _read_place(game, reading, place) for place in game.places}
        as_read = match.completed(reading.pieces.without(*game.implied))
        wrong = {
            at: report for at, report in reports.items() if report is None or as_read.at(at) != truth.at(at)
        }
        return replace(view, misreadings=wrong, usable=reading, shown=reading.pieces)

    def move_on(self, game: Game, board: Position) -> "View":
        """After a press: forget the players' word, and the misreadings that no longer mislead."""
        lasting = {
            place: report
            for place, report in self.misreadings.items()
            if place in self.unknown_places(game) and report != board.at(place)
        }
        return replace(self.with_anchor(), told=None, agreed=self.usable, misreadings=lasting)

    def board(self, game: Game, expected: Position) -> Position | None:
        """The board as last seen, with what cannot be seen taken from `expected`."""
        if self.told is not None or self.usable is None:
            return self.told
        unknown = self.unknown_places(game)
        seen = Position.of(
            item for item in self.usable.pieces.without(*game.implied) if item[0] not in unknown
        )
        seen += Position.of(item for item in expected if item[0] in unknown)
        for place, piece in game.piles.items():
            if seen.count(place, piece) or place in self.usable.heaps:
                lost = len(expected.places_of(piece)) - len(seen.places_of(piece))
                hidden = min(lost, expected.count(place, piece) - seen.count(place, piece))
                seen = seen.moved(piece, None, place, hidden) if hidden > 0 else seen
        return seen

    def board_in(self, game: Game, match: Match) -> Position | None:
        """The board as last seen in a game under way."""
        seen = self.board(game, match.position)
        return None if seen is None else match.completed(seen)

    def find_fitting_boards(self, game: Game, match: Match, boards: Iterable[Position]) -> list[Position]:
        """The boards that differ from the view only where it cannot see."""
        if self.told is not None or self.usable is None:
            return []
        unknown = self.unknown_places(game)
        certain = {item for item in self.usable.pieces.without(*game.implied) if item[0] not in unknown}
        seen_as = ((board, self.board(game, board)) for board in boards if certain.issubset(board))
        return [board for board, seen in seen_as if seen is not None and match.completed(seen) == board]

    def find_fitting_moves(self, game: Game, match: Match) -> list[Position]:
        """The boards that the roll allows, and that differ from the view only where it cannot see."""
        unknown = self.unknown_places(game)
        sure = Position.of(
            item for item in (self.usable.pieces if self.usable else ()) if item[0] not in unknown
        )
        return self.find_fitting_boards(game, match, boards_around(match, sure, {*unknown, *game.piles}))

    def find_newly_hidden(self, game: Game, before: Position, board: Position) -> Position:
        """Pieces that `board` puts in piles where the camera saw nothing arrive, nor any heap."""
        if self.told is not None or self.usable is None or self.agreed is None:
            return Position()
        hidden = (board - self.usable.pieces) - (before - self.agreed.pieces)
        excused = self.unknown_places(game) | set(self.usable.heaps)
        return Position.of(item for item in hidden if item[0] in game.piles and item[0] not in excused)

    def unknown_places(self, game: Game) -> set[str]:
        """The places on which the camera repeats a report that the players have called wrong."""
        usable = self.usable
        return {
            p for p, report in self.misreadings.items() if usable and _read_place(game, usable, p) == report
        }

    def _gives_board(self, game: Game, reading: Reading) -> bool:
        """Whether a reading gives a whole board, once the players' corrections are allowed for."""
        if reading.countable or _is_put_aside(game, reading):
            return True
        return reading.partial and all(self.misreadings.get(place, ()) is None for place in reading.places)


def _is_put_aside(game: Game, reading: Reading) -> bool:
    """Whether the only trouble is a portable piece that has been put down on a line."""
    return reading.hint is Hint.ASTRIDE and reading.subject in game.portable


def _read_place(game: Game, reading: Reading, place: str) -> Report:
    if place in reading.places and not reading.countable:
        return None
    return tuple(piece for piece in reading.pieces.at(place) if piece not in game.implied)
