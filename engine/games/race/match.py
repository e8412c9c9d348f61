"""One moment of a race: whose roll it is, who must wait, and what the roll allows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from boardside.engine.chores import Chore, find_repairs
from boardside.engine.errors import BadInput, short_repr
from boardside.engine.games.race import mistakes
from boardside.engine.games.race.dice import total_of
from boardside.engine.games.race.track import counter
from boardside.engine.games.race.turns import Choices, Turn, list_steps
from boardside.engine.games.race.walks import Walks
from boardside.engine.match import DIE, FIRST_PLAYER, Chance, Match, Value
from boardside.engine.position import Position
from boardside.engine.seating import Seating
from boardside.engine.verdicts import Move, Refusal, Unchanged, Verdict

TAKE_OFF = "take-off"
"""The rule of the chores that clear the line-up from a numbered track."""
ENTRY_STEPS = 12
"""What waiting for the roll to enter is worth, in steps."""
MOST_IN_A_ROW = 3


class Wait(NamedTuple):
    """A player who is missing turns, and the place that makes them."""

    player: str
    place: str
    turns: int | None
    """How many more. With `None`, they wait until somebody lands there."""


@dataclass(frozen=True)
class RaceMatch(Match):
    """One moment of a race. Its first draw says who starts."""

    walks: Walks = field(compare=False, repr=False)
    position: Position
    seating: Seating
    teams: Mapping[str, int]
    """How many pieces each player has."""
    options: tuple[str, ...] = ()
    starters: tuple[str, ...] = ()
    """Those who may start, until that is drawn."""
    throw: Value | None = None
    roll: int | None = None
    """The total of `throw`."""
    chores: tuple[Chore, ...] = ()
    earned_rolls: int = 0
    """How many rolls in a row have earned the player on turn another."""
    failed_tries: int = 0
    """How often the player on turn has failed to enter."""
    waits: tuple[Wait, ...] = ()
    skipped: tuple[str, ...] = ()
    """The players who have just missed a turn."""
    is_watched: bool = True

    may_pass_unseen = True

    # Whose turn it is.

    @cached_property
    def winner(self) -> str | None:
        return next((player for player in self.seating.active if self.is_all_home(player)), None)

    @property
    def turn(self) -> str | None:
        return None if self.starters or self.winner else self.seating.on_turn

    @property
    def round(self) -> int:
        return 0 if self.starters else self.seating.round

    @property
    def rolls_again(self) -> bool:
        return bool(self.earned_rolls or self.failed_tries)

    @property
    def chance(self) -> Chance | None:
        if self.starters:
            return Chance(FIRST_PLAYER, self.starters)
        return None if self.winner or self.roll else Chance(DIE, self.walks.rules.throws)

    def drawn(self, value: Value) -> Self:
        if self.chance is None or value not in self.chance.options:
            raise BadInput(f"a draw of {short_repr(value)} cannot come now")
        if self.starters:
            return self._start_with(str(value))
        return replace(self, throw=value, roll=total_of(value), chores=(), skipped=())

    def _start_with(self, player: str) -> Self:
        """On a numbered track, the counters that showed who plays now come off."""
        first = self.players.index(player)
        seating = Seating((*self.players[first:], *self.players[:first]))
        for absent in sorted(self.away):
            seating = seating.leave(absent)
        board = Position() if self.walks.track.is_numbered else self.position
        chores = tuple(replace(each, rule=TAKE_OFF) for each in find_repairs(self.position, board))
        return replace(self, position=board, seating=seating, starters=(), chores=chores)

    def played(self, move: Move) -> Self:
        choices, rules = self.choices, self.walks.rules
        turn = self.turn_to(move.finished)
        end = turn.places[-1] or "" if turn and move.finished != self.position else ""
        after = replace(self._on_board(move.finished), throw=None, roll=None, chores=move.chores)
        after = after._land_on(end, choices.player)
        if not (after.winner or after.wait_of(choices.player) or choices.is_forfeit):
            if rules.earns_another_roll(choices.throw) or end in rules.rerolls:
                earned = self.earned_rolls + 1 if rules.earns_another_roll(choices.throw) else 1
                return replace(after, earned_rolls=earned, failed_tries=0)
            if self._may_try_again(move):
                return replace(after, earned_rolls=0, failed_tries=self.failed_tries + 1)
        return after.reseated(self.seating.pass_turn(), ends_turn=True)

    def _may_try_again(self, move: Move) -> bool:
        """Whether the player has a try left, and no piece that any roll could move but to enter."""
        choices, rules = self.choices, self.walks.rules
        if self.failed_tries + 1 >= rules.tries or move.finished != self.position or not self.is_watched:
            return False
        turns = (turn for throw in set(rules.throws) for turn in replace(choices, throw=throw).turns)
        return all(turn.source == self.walks.track.routes[choices.player][0] for turn in turns)

    def _land_on(self, place: str, player: str) -> Self:
        """Free whoever is trapped on a place, and make the player wait there if it says so."""
        rules = self.walks.rules
        waits = [wait for wait in self.waits if (wait.place, wait.turns) != (place, None)]
        if rules.rescue and place in rules.traps:
            waits.append(Wait(player, place, None))
        elif place in rules.waits:
            waits.append(Wait(player, place, rules.waits[place]))
        return replace(self, waits=tuple(waits))

    @property
    def resting(self) -> tuple[str, ...]:
        return tuple(wait.player for wait in self.waits)

    def wait_of(self, player: str) -> Wait | None:
        return next((wait for wait in self.waits if wait.player == player), None)

    def reseated(self, seating: Seating, ends_turn: bool = False) -> Self:
        """A new turn goes to the next player who need not wait. If all are trapped, that one is let out."""
        if not ends_turn:
            return replace(self, seating=seating)
        waits, skipped = {wait.player: wait for wait in self.waits}, []
        if all(player in waits and waits[player].turns is None for player in seating.active):
            del waits[seating.on_turn]
        while wait := waits.pop(seating.on_turn, None):
            skipped.append(wait.player)
            if wait.turns != 1:
                waits[wait.player] = wait._replace(turns=wait.turns and wait.turns - 1)
            seating = seating.pass_turn()
        fresh = replace(self, seating=seating, throw=None, roll=None, earned_rolls=0, failed_tries=0)
        return replace(fresh, waits=tuple(sorted(waits.values())), skipped=tuple(dict.fromkeys(skipped)))

    # The board.

    def steps_of(self, player: str, position: Position | None = None) -> list[int]:
        """How far each of a player's pieces has come."""
        return list_steps(
            self.walks, self.position if position is None else position, player, self.teams[player]
        )

    def is_all_home(self, player: str, position: Position | None = None) -> bool:
        return all(self.walks.track.is_home(player, step) for step in self.steps_of(player, position))

    def distance_left(self, position: Position) -> int:
        player = self.seating.on_turn
        last, entry = self.walks.track.last_step(player), ENTRY_STEPS * bool(self.walks.rules.enter)
        left = sum(last - step + entry * (step == 0) for step in self.steps_of(player, position))
        return 0 if self.is_all_home(player, position) else left

    def flaw(self, position: Position) -> Refusal | None:
        return mistakes.find_flaw(self.walks.track, position, self.teams, (*self.away, *self.finishers))

    def _on_board(self, position: Position) -> Self:
        """The match on another board. A piece that has been moved off its square no longer waits."""
        self.check_playable(position)
        waits = tuple(wait for wait in self.waits if position.count(wait.place, counter(wait.player)))
        return replace(self, position=position, chores=(), waits=waits)

    def adopted(self, position: Position) -> Self:
        return replace(self._on_board(position), is_watched=True)

    def unwatched(self) -> Self:
        return replace(self, is_watched=False)

    # What the roll allows.

    @cached_property
    def choices(self) -> Choices:
        """Raises `BadInput` unless a move is due."""
        if self.throw is None or self.turn is None:
            raise BadInput("nobody has rolled")
        rules, player = self.walks.rules, self.turn
        is_third = self.earned_rolls >= MOST_IN_A_ROW - 1 and rules.earns_another_roll(self.throw)
        team, blockers = self.teams[player], self.seating.active
        return Choices(
            self.walks, self.position, player, team, self.throw, blockers, is_third and rules.lose_third
        )

    def turn_to(self, board: Position) -> Turn | None:
        """The turn that ends on this board, or else one that passes through it."""
        turns = self.choices.turns
        ending = (turn for turn in turns if turn.finished == board)
        return next(ending, None) or next((turn for turn in turns if board in turn.boards()), None)

    @cached_property
    def _boards(self) -> Mapping[Position, Move]:
        turns = self.choices.turns
        boards = {board: move for turn in turns for board, move in turn.boards().items()}
        boards |= {turn.finished: Move(turn.finished) for turn in turns}
        return {board: move for board, move in boards.items() if board != self.position}

    def boards(self) -> Mapping[Position, Move]:
        return self._boards

    def moves(self) -> tuple[Move, ...]:
        return tuple(dict.fromkeys(Move(turn.finished) for turn in self.choices.turns)) or (
            Move(self.position),
        )

    def judge(self, seen: Position) -> Verdict:
        if seen == self.position:
            ends = {move.finished for move in self.moves()}
            return Unchanged(mistakes.RULE, may_move=ends != {seen}, may_stay=seen in ends)
        return self._boards.get(seen) or mistakes.explain(self.choices, self._boards, seen)

    # `Searchable`, by which the referee learns the steps of a move. There are too few boards to search.

    def boards_around(self, sure: Position, free: Collection[str]) -> Mapping[Position, Move]:
        return self._boards

    def examples(self, lifted: Position, put: Position) -> Mapping[Position, Move]:
        return self._boards

    def steps_to(self, board: Position) -> tuple[Chore, ...]:
        turn = self.turn_to(board) if board != self.position else None
        if turn is None or board != turn.finished:
            return find_repairs(self.position, board)
        return turn.step, *turn.chores_from(0)

    def first_leg(self, board: Position) -> Position:
        turn = self.turn_to(board) if board != self.position else None
        return turn.board_at(0) if turn else board
