"""Lines of play: the moves that may have been made since the last one in the journal."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from boardside.engine.chores import Chore
from boardside.engine.events import Event, Moved, Undid, WentFirst
from boardside.engine.history import History
from boardside.engine.match import Match
from boardside.engine.no_die import is_over, mover_of
from boardside.engine.search import steps_to
from boardside.engine.verdicts import Advice, Move

MOST_AT_ONCE = 2
"""The most moves that can be followed from one picture to the next."""


@dataclass(frozen=True)
class Line:
    """A sequence of legal moves, which may be empty."""

    matches: tuple[Match, ...]
    """The game where it starts, and after each move."""
    takes_back: bool = False
    """It starts before the journal's last move, whose player has changed their mind."""

    @property
    def end(self) -> Match:
        return self.matches[-1]

    @property
    def steps(self) -> list[tuple[Chore, ...]]:
        """How each move is made."""
        return [steps_to(before, after.position) for before, after in pairwise(self.matches)]

    @property
    def captures(self) -> list[Chore]:
        """The pieces that its moves take off the board."""
        return [step for move in self.steps for step in move if step.target is None]

    def extend(self, move: Move) -> "Line":
        return replace(self, matches=(*self.matches, self.end.played(move)))

    def list_events(self, computers: Collection[str]) -> tuple[Event, ...]:
        """The events for as much of the line as can be journalled at once.

        That stops before a winning move, which waits for a press, and before a move of the computer's that it
        has yet to choose.
        """
        events: list[Event] = [Undid(1)] if self.takes_back else []
        for before, after in pairwise(self.matches):
            mover = mover_of(before, after.position)
            if mover in computers and before.turn is None:
                return (*events, WentFirst(mover))
            if after.winner or (mover in computers and events):
                break
            events.append(Moved(after.position))
        return tuple(events)


@dataclass(frozen=True)
class Possibilities:
    """All that may have happened on the board since the journal's last event."""

    history: History
    remembered: Sequence[Line] = ()
    """What the board has shown already, though it could not be journalled."""
    advice: Advice | None = None
    """The only move that will do, on the computer's turn."""
    settled: bool = False
    """A press has made the last move final."""
    undoing: bool = False

    @property
    def unchanged(self) -> Line:
        """The line in which nobody has moved."""
        return Line((self.history.match,))

    @property
    def may_take_back(self) -> bool:
        """Whether the last move may still be changed. A person may do so until the next one is made."""
        history = self.history
        if self.settled or history.taken_back or not (history.line and isinstance(history.line[-1], Moved)):
            return False
        return history.checkpoints[-1].mover not in history.computers

    def list_groups(self) -> Iterator[list[Line]]:
        """Groups of equally likely lines, the likeliest first: fewer moves, then no change of mind."""
        if self.undoing:
            yield [self.unchanged]
            yield [line for line in self._extend([self.unchanged]) if self._is_new_move(line)]
            return
        onward = [*self.remembered, self.unchanged]
        changed = [Line((self.history.checkpoints[-1].match,), takes_back=True)] if self.may_take_back else []
        for moves in range(MOST_AT_ONCE + 1):
            yield (onward := self._extend(onward) if moves else onward)
            yield (changed := self._extend(changed) if moves else changed)

    def list_single_moves(self) -> list[Line]:
        """The lines that go one move beyond a board that has been seen."""
        return [] if self.undoing else self._extend([*self.remembered, self.unchanged])

    def _extend(self, lines: Sequence[Line]) -> list[Line]:
        return [line.extend(move) for line in lines for move in self._list_moves(line)]

    def _list_moves(self, line: Line) -> Sequence[Move]:
        match, computers = line.end, self.history.computers
        if is_over(match):
            return ()
        if match.turn in computers and line == self.unchanged:
            return [self.advice.move] if self.advice else []
        if line.takes_back:  # only a person's move can take the place of the one that is taken back
            return [move for move in match.moves() if mover_of(match, move.finished) not in computers]
        return match.moves()

    def _is_new_move(self, line: Line) -> bool:
        """Whether it puts a piece where no undone move had one, so that it is no step on the way back."""
        undone = [event.position for event in self.history.taken_back if isinstance(event, Moved)]
        arrived = line.end.position - self.history.match.position
        return bool(arrived) and all(arrived - board for board in undone)
