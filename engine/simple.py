"""A roll-and-move game in three methods."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from boardside.engine.chores import Chore, find_repairs, undo_chores
from boardside.engine.errors import BadInput
from boardside.engine.game import Game
from boardside.engine.match import FACES, FEWEST_PLAYERS, Match, active_players
from boardside.engine.position import Position
from boardside.engine.questions import require_choice, require_key
from boardside.engine.seating import Seating
from boardside.engine.verdicts import Move, Refusal, Unchanged, Verdict


class SimpleGame(Game):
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

    places: Collection[str] = ()
    seats: tuple[str, ...] = ()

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
        """Why the player's own pieces cannot be where `seen` has them. The caller adds the repair."""
        return Refusal("move", "not-there", self.piece_of(player))

    def piece_of(self, player: str) -> str:
        """The name of a player's pieces."""
        return f"counter:{player}"

    @property
    def pieces(self) -> tuple[str, ...]:
        return tuple(map(self.piece_of, self.seats))

    @property
    def full_set_up(self) -> Position:
        return self.set_up_for(self.seats)

    def set_up_for(self, players: Sequence[str]) -> Position:
        """The starting position for these players."""
        return Position.of((place, self.piece_of(each)) for each in players for place in self.set_up(each))

    def start(self, seen: Position, options: frozenset[str]) -> "SimpleMatch | Refusal":
        players = tuple(each for each in self.seats if seen.places_of(self.piece_of(each)))
        if mending := find_repairs(seen, self.set_up_for(players)):
            return Refusal("set-up", "to-start", mending[0].piece, repair=mending)
        if len(players) < FEWEST_PLAYERS:
            return Refusal("set-up", "too-few", numbers=(FEWEST_PLAYERS,))
        return SimpleMatch(self, seen, Seating(players))

    def ask(self, question: Mapping[str, object]) -> dict[str, object]:
        position = Position.parse(require_key(question, "position"), self.places, self.pieces)
        player, roll = require_choice(question, "turn", self.seats), require_choice(question, "roll", FACES)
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
class SimpleMatch(Match):
    """One moment of a `SimpleGame`."""

    game: SimpleGame
    position: Position
    seating: Seating
    roll: int | None = None
    chores: tuple[Chore, ...] = ()
    options: tuple[str, ...] = ()

    @property
    def winner(self) -> str | None:
        return next(
            (each for each in active_players(self) if not self.game.steps_left(self.position, each)), None
        )

    def _legal_moves(self) -> Sequence[Move]:
        if self.roll is None or self.turn is None:
            raise BadInput("nobody has rolled")
        return self.game.moves(self.position, self.turn, self.roll)

    def boards(self) -> Mapping[Position, Move]:
        """Each legal move's board, both before its chores and after them."""
        legal = self._legal_moves()
        boards = {undo_chores(move.finished, move.chores): move for move in legal}
        boards |= {move.finished: Move(move.finished) for move in legal}
        return {board: move for board, move in boards.items() if board != self.position}

    def moves(self) -> tuple[Move, ...]:
        return tuple({Move(move.finished): None for move in self._legal_moves()}) or (Move(self.position),)

    def judge(self, seen: Position) -> Verdict:
        boards, own = self.boards(), self.game.piece_of(self.turn or "")
        if seen == self.position:
            return Unchanged("move", may_move=bool(boards))
        if seen in boards:
            return boards[seen]
        # The player's own move is kept if it is legal in itself.
        wanted = next((each for each in boards if each.places_of(own) == seen.places_of(own)), self.position)
        mending = find_repairs(seen, wanted)
        if fault := self.flaw(seen):
            return replace(fault, repair=mending)
        if other := next((chore for chore in mending if chore.piece != own), None):
            reason = "not-your-turn" if seen.places_of(own) == self.position.places_of(own) else "put-back"
            return Refusal("turn", reason, other.piece, other.target or "", repair=mending)
        return replace(
            self.game.refusal(self.position, seen, self.turn or "", self.roll or 0), repair=mending
        )

    def distance_left(self, position: Position) -> int:
        return self.game.steps_left(position, self.turn or "")

    def flaw(self, position: Position) -> Refusal | None:
        present, expected = (
            Counter(piece for _, piece in each) for each in (position, self.game.set_up_for(self.players))
        )
        for reason, difference in (("missing", expected - present), ("extra", present - expected)):
            for piece, count in difference.items():
                return Refusal(reason, reason, piece, numbers=(count,))
        return None
