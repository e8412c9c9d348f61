"""A game in which the players take turns to roll and move, with a default for all else that the referee
asks."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from boardside.engine.chores import Chore, repairs, undone
from boardside.engine.errors import BadInput, quoted
from boardside.engine.game import (
    DIE,
    EASY,
    FACES,
    Advice,
    Chance,
    Deal,
    Match,
    Move,
    Refusal,
    Reveal,
    Unchanged,
    Value,
    Verdict,
    active_players,
    checked_level,
)
from boardside.engine.luck import pick
from boardside.engine.position import Position
from boardside.engine.questions import needed, one_of

FEWEST_PLAYERS = 2


class SimpleGame(ABC):
    """The rules of a roll-and-move game. It is a whole `Game`, once three methods are written.

    There is one die, nothing is hidden or counted, there are no house rules, and the first seat starts. A
    player's pieces are named `counter:PLAYER`. Undo, saved games, hints, computer players and players who
    leave all work.

    Attributes:
        name: The game's, as in `--game` and in its entry point.
        places: The name of every place on the board.
        seats: Everybody who can play, in the order of play.

    Example:
        class Race(SimpleGame):
            name, places, seats = "race", tuple("abcdefgh"), ("red", "blue")

            def set_up(self, player): ...
            def moves(self, position, player, roll): ...
            def steps_left(self, position, player): ...
    """

    name: str
    places: Collection[str]
    seats: tuple[str, ...]
    implied: tuple[str, ...] = ()
    portable: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    reasons: tuple[str, ...] = ("best", "pass")
    sends_back: str | None = None

    @abstractmethod
    def set_up(self, player: str) -> Sequence[str]:
        """Where each of a player's pieces starts."""

    @abstractmethod
    def moves(self, position: Position, player: str, roll: int) -> Sequence[Move]:
        """Every legal turn. With none, the player passes."""

    @abstractmethod
    def steps_left(self, position: Position, player: str) -> int:
        """How far a player is from winning; 0 wins."""

    def refusal(self, before: Position, seen: Position, player: str, roll: int) -> Refusal:
        """Why the player's own pieces cannot be as `seen`. The repair is added."""
        return Refusal("move", "not-there", self.piece_of(player))

    def piece_of(self, player: str) -> str:
        return f"counter:{player}"

    @property
    def pieces(self) -> tuple[str, ...]:
        return tuple(map(self.piece_of, self.seats))

    @property
    def piles(self) -> Mapping[str, str]:
        return {}

    @property
    def seen_as(self) -> Mapping[str, str]:
        return {}

    @property
    def draws(self) -> Mapping[str, tuple[Value, ...]]:
        return {DIE: FACES}

    @property
    def full_set_up(self) -> Position:
        return self.set_up_for(self.seats)

    def set_up_for(self, players: Sequence[str]) -> Position:
        return Position.of((place, self.piece_of(each)) for each in players for place in self.set_up(each))

    def dressed(self, position: Position) -> Position:
        return position

    def noticed(self, seen: Position, options: frozenset[str]) -> frozenset[str]:
        return options

    def choices(self, players: Sequence[str]) -> tuple[str, ...]:
        return ()

    def chosen(self, options: frozenset[str], choice: str, players: Sequence[str]) -> frozenset[str]:
        return options

    def start(self, seen: Position, options: frozenset[str]) -> "SimpleMatch | Refusal":
        players = tuple(each for each in self.seats if seen.places_of(self.piece_of(each)))
        if mending := repairs(seen, self.set_up_for(players)):
            return Refusal("set-up", "to-start", mending[0].piece, repair=mending)
        if len(players) < FEWEST_PLAYERS:
            return Refusal("set-up", "too-few", numbers=(FEWEST_PLAYERS,))
        return SimpleMatch(self, seen, players)

    def deal(self, players: Sequence[str], options: frozenset[str], size: int | None, luck: int) -> Deal:
        if size is not None:
            raise BadInput(f"{self.name} has no teams, so no team size")
        return Deal(SimpleMatch(self, self.set_up_for(players), tuple(players)), {})

    def choose(self, match: Match, level: str, luck: int) -> Advice:
        advice = self.yardstick(match, checked_level(level) != EASY, luck)
        return replace(advice, reason="pass" if advice.board == match.position else "best")

    def yardstick(self, match: Match, greedy: bool, luck: int) -> Advice:
        moves = sorted(self._legal(match), key=lambda move: move.finished) or [Move(match.position)]
        nearest = min(match.distance_left(move.finished) for move in moves)
        move = pick(
            [each for each in moves if not greedy or match.distance_left(each.finished) == nearest], luck
        )
        return Advice(Move(move.finished), undone(move.finished, move.chores), chores=move.chores)

    def _legal(self, match: Match) -> Sequence[Move]:
        if match.roll is None or match.turn is None:
            raise BadInput("nobody has rolled")
        return self.moves(match.position, match.turn, match.roll)

    def ask(self, question: Mapping[str, object]) -> dict[str, object]:
        position = Position.parse(needed(question, "position"), self.places, self.pieces)
        player, roll = one_of(question, "turn", self.seats), one_of(question, "roll", FACES)
        if len(position.places_of(self.piece_of(player))) != len(self.set_up(player)):
            raise BadInput(f"{player} needs {len(self.set_up(player))} of {self.piece_of(player)}")
        return {
            "legal": [
                move.finished.to_json() for move in self.moves(position, player, roll) or [Move(position)]
            ]
        }

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.name)


@dataclass(frozen=True)
class SimpleMatch:
    game: SimpleGame
    position: Position
    players: tuple[str, ...]
    seat: int = 0
    """How many turns have passed, counting those of players who were skipped."""
    roll: int | None = None
    chores: tuple[Chore, ...] = ()
    away: frozenset[str] = frozenset()
    finishers: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    tallies: tuple[str, ...] = ()

    @property
    def round(self) -> int:
        return self.seat // len(self.players) + 1

    @property
    def winner(self) -> str | None:
        return next(
            (each for each in active_players(self) if not self.game.steps_left(self.position, each)), None
        )

    @property
    def turn(self) -> str | None:
        return None if self.winner else self.players[self.seat % len(self.players)]

    @property
    def chance(self) -> Chance | None:
        return None if self.winner or self.roll else Chance(DIE, FACES)

    @property
    def may_play_on(self) -> bool:
        return bool(self.winner) and len(active_players(self)) > FEWEST_PLAYERS

    def drawn(self, value: Value) -> "SimpleMatch":
        if self.chance is None or value not in FACES:
            raise BadInput(f"a roll of {quoted(value)} cannot come now")
        return replace(self, roll=int(value), chores=())

    def boards(self) -> Mapping[Position, Move]:
        """A move is accepted before its chores, and after them."""
        legal = self.game._legal(self)
        boards = {undone(move.finished, move.chores): move for move in legal}
        boards |= {move.finished: Move(move.finished) for move in legal}
        return {board: move for board, move in boards.items() if board != self.position}

    def moves(self) -> tuple[Move, ...]:
        return tuple({Move(move.finished): None for move in self.game._legal(self)}) or (Move(self.position),)

    def judge(self, seen: Position) -> Verdict:
        boards, own = self.boards(), self.game.piece_of(self.turn or "")
        if seen == self.position:
            return Unchanged("move", may_move=bool(boards))
        if seen in boards:
            return boards[seen]
        # The player's own move is kept if it is legal in itself.
        wanted = next((each for each in boards if each.places_of(own) == seen.places_of(own)), self.position)
        mending = repairs(seen, wanted)
        if fault := self.flaw(seen):
            return replace(fault, repair=mending)
        if other := next((chore for chore in mending if chore.piece != own), None):
            reason = "not-your-turn" if seen.places_of(own) == self.position.places_of(own) else "put-back"
            return Refusal("turn", reason, other.piece, other.target or "", repair=mending)
        return replace(
            self.game.refusal(self.position, seen, self.turn or "", self.roll or 0), repair=mending
        )

    def played(self, move: Move) -> "SimpleMatch":
        if self.roll is None:
            raise BadInput("nobody has rolled")
        return replace(self.adopted(move.finished), chores=move.chores)._from_seat(self.seat + 1)

    def _from_seat(self, seat: int) -> "SimpleMatch":
        while self.players[seat % len(self.players)] not in active_players(self):
            seat += 1
        return replace(self, seat=seat, roll=None)

    def distance_left(self, position: Position) -> int:
        return self.game.steps_left(position, self.turn or "")

    def flaw(self, position: Position) -> Refusal | None:
        there, due = (
            Counter(piece for _, piece in each) for each in (position, self.game.set_up_for(self.players))
        )
        for reason, odd in (("missing", due - there), ("extra", there - due)):
            for piece, count in odd.items():
                return Refusal(reason, reason, piece, numbers=(count,))
        return None

    def adopted(self, position: Position) -> "SimpleMatch":
        if fault := self.flaw(position):
            raise BadInput(f"no game can go on from this position ({fault.rule})")
        return replace(self, position=position, chores=())

    def left_by(self, player: str) -> "SimpleMatch":
        if player not in active_players(self) or len(active_players(self)) == 1:
            raise BadInput(f"{quoted(player)} cannot leave")
        match = replace(self, away=self.away | {player})
        return match._from_seat(self.seat) if player == self.turn else match

    def rejoined_by(self, player: str) -> "SimpleMatch":
        if player not in self.away:
            raise BadInput(f"{quoted(player)} has not left")
        return replace(self, away=self.away - {player})

    def played_on(self) -> "SimpleMatch":
        if self.winner is None or not self.may_play_on:
            raise BadInput("there is no place to play on for")
        return replace(self, finishers=(*self.finishers, self.winner))._from_seat(self.seat)

    def completed(self, seen: Position) -> Position:
        return seen

    def objection(self, seen: Position) -> None:
        return None

    def unwatched(self) -> "SimpleMatch":
        return self

    def revealed(self, reveal: Reveal) -> "SimpleMatch":
        raise BadInput("nothing is hidden in this game")

    def recounted(self, tally: str) -> "SimpleMatch":
        raise BadInput("nothing is counted in this game")
