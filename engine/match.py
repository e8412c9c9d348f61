"""One moment of one game: the base class, with a default for all but four members.

Chance takes its turn like a player: the rules say which draw is due, and the caller supplies its outcome.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from boardside.engine.chores import Chore
from boardside.engine.errors import BadInput, short_repr
from boardside.engine.position import Position
from boardside.engine.seating import Seating
from boardside.engine.verdicts import Move, Refusal, Reveal, Verdict

Value = int | str
"""The outcome of a draw: a roll, a card or a player."""
OwnMatch = Any
"""A `Match` of the game's own class. A game is handed no other, so an override may name that class."""

DIE = "dice"
FIRST_PLAYER = "first"
FACES = (1, 2, 3, 4, 5, 6)
FEWEST_PLAYERS = 2
OWN_DIE, OWN_CARDS, LITTLE_ONES, COOPERATIVE = "own_die", "own_cards", "little_ones", "cooperative"
"""House rules that the referee itself acts on, in any game that has them among its options."""
LITTLE = "little:"
"""With a seat's name after it, the option that makes that seat a little one."""


@dataclass(frozen=True)
class Chance:
    """A draw that is due. Every entry of `options` is equally likely."""

    name: str
    options: tuple[Value, ...]


class Match(ABC):
    """One moment of one game. It is frozen: each step gives the next moment.

    While `chance` names a draw, pass its outcome to `drawn`. While a `roll` waits, `judge` a board, and pass
    the `Move` to `played`. Positions here leave out the pieces that the rules imply (`Game.implied`).

    A game's own class is a frozen dataclass with the four attributes below as fields. It must write `winner`,
    `boards`, `judge` and `distance_left`. By default the players take turns to roll one die, and nothing is
    hidden or counted.

    Attributes:
        position: The board once `chores` are done.
        seating: Who plays, and whose turn it is.
        roll: The roll that waits for its move.
        chores: What the last draw or move asks the players to move.

    Example:
        match = match.drawn(4)
        verdict = match.judge(board)
        if isinstance(verdict, Move):
            match = match.played(verdict)
    """

    position: Position
    seating: Seating
    roll: int | None = None
    chores: tuple[Chore, ...] = ()

    may_pass_unseen: ClassVar[bool] = False
    """With `own_die`, a player whom some roll leaves with no move has passed once a later player moves."""

    def _replace(self: Any, **changes: object) -> Any:
        return replace(self, **changes)

    # The rules.

    @property
    @abstractmethod
    def winner(self) -> str | None:
        """Who has won, and has not stood aside yet."""

    @abstractmethod
    def boards(self) -> Mapping[Position, Move]:
        """Each changed board that can end this turn, and the move that it means.

        Looking one up must be quick. If listing them is not, make the match `Searchable`.
        """

    @abstractmethod
    def judge(self, seen: Position) -> Verdict:
        """Rule on a whole board, while a move is due."""

    @abstractmethod
    def distance_left(self, position: Position) -> int:
        """How far the player on turn would be from winning, in the game's own steps."""

    @property
    def options(self) -> tuple[str, ...]:
        """The house rules in force. With these and the set-up, `Game.start` gives this game again."""
        return ()

    def moves(self) -> tuple[Move, ...]:
        """Every way to end this turn; for a pass, the unchanged position."""
        ends = dict.fromkeys(move.finished for move in self.boards().values())
        return tuple(map(Move, ends or [self.position]))

    def flaw(self, position: Position) -> Refusal | None:
        """Why play could not go on from this board, whatever led to it."""
        return None

    def objection(self, seen: Position) -> Refusal | None:
        """The game's own account of why a board is not `position`, between turns, if it has one."""
        return None

    # A turn.

    @property
    def turn(self) -> str | None:
        """Whose turn it is: `None` once the game is over, and while it is open who starts."""
        return None if self.winner else self.seating.on_turn

    @property
    def round(self) -> int:
        return self.seating.round

    @property
    def rolls_again(self) -> bool:
        """Whether the player on turn has had a roll already, and earned another."""
        return False

    @property
    def chance(self) -> Chance | None:
        """The next draw; `None` while a roll waits for its move, and once the game is won."""
        return None if self.winner or self.roll else Chance(DIE, FACES)

    def drawn(self, value: Value) -> Self:
        """The match after the draw that `chance` names. Raises `BadInput` for a value that it cannot have."""
        if self.chance is None or value not in FACES:
            raise BadInput(f"a roll of {short_repr(value)} cannot come now")
        match: Self = self._replace(roll=int(value), chores=())
        return match

    def played(self, move: Move) -> Self:
        """The match after a turn that was accepted. Raises `BadInput` for an impossible board."""
        if self.roll is None:
            raise BadInput("nobody has rolled")
        moved: Self = self.adopted(move.finished)._replace(chores=move.chores)
        return moved.reseated(self.seating.pass_turn(), ends_turn=True)

    def adopted(self, position: Position) -> Self:
        """The same moment on another board. Raises `BadInput` if that has a `flaw`."""
        self.check_playable(position)
        match: Self = self._replace(position=position, chores=())
        return match

    def check_playable(self, position: Position) -> None:
        """Raises `BadInput` if the board has a `flaw`."""
        if fault := self.flaw(position):
            raise BadInput(f"no game can go on from this position ({fault.rule})")

    # The players.

    @property
    def players(self) -> tuple[str, ...]:
        """Everybody who began the game, in the order of play."""
        return self.seating.players

    @property
    def away(self) -> frozenset[str]:
        """Players who have left for now."""
        return self.seating.away

    @property
    def finishers(self) -> tuple[str, ...]:
        """Earlier winners, when the others play on."""
        return self.seating.finishers

    @property
    def resting(self) -> tuple[str, ...]:
        """The players who must miss their next turn."""
        return ()

    @property
    def may_play_on(self) -> bool:
        """Whether there is a winner, and the others can play for the next place."""
        return self.winner is not None and len(self.seating.active) > FEWEST_PLAYERS

    def reseated(self, seating: Seating, ends_turn: bool = False) -> Self:
        """The match with another seating. Override it to drop whatever else belongs to one turn."""
        match: Self = self._replace(seating=seating, roll=None if ends_turn else self.roll)
        return match

    def left_by(self, player: str) -> Self:
        """The match without that player's turns. Their pieces stay."""
        return self.reseated(self.seating.leave(player), ends_turn=player == self.turn)

    def rejoined_by(self, player: str) -> Self:
        return self.reseated(self.seating.rejoin(player))

    def played_on(self) -> Self:
        """The winner stands aside, and the others play for the next place."""
        if self.winner is None or not self.may_play_on:
            raise BadInput("there is no place to play on for")
        return self.reseated(self.seating.finish(self.winner), ends_turn=True)

    # What a camera cannot see.

    def completed(self, seen: Position) -> Position:
        """A board as the camera saw it, with what the rules say lies out of its sight."""
        return seen

    def revealed(self, reveal: Reveal) -> Self:
        """The match once something hidden has been shown. Raises `BadInput` if it cannot be shown now."""
        raise BadInput("nothing is hidden in this game")

    @property
    def tallies(self) -> tuple[str, ...]:
        """Counts that the referee keeps and no camera sees, which the players may put right."""
        return ()

    def recounted(self, tally: str) -> Self:
        """The match with the next value of one of `tallies`."""
        raise BadInput("nothing is counted in this game")

    def prizes_to_pick(self, player: str) -> tuple[str, ...]:
        """What a player may choose from, who has won a prize and not said which they would like."""
        return ()

    def picked(self, player: str, prize: str) -> Self:
        """The match once a prize is chosen. That may come just before the move that wins it is final."""
        raise BadInput("there are no prizes in this game")

    def unwatched(self) -> Self:
        """The same moment for play with no camera, without the pieces that it could no longer follow."""
        return self


class MatchWithCards(Match):
    """A match whose rounds begin with cards, which move pieces that belong to no player."""

    @property
    @abstractmethod
    def optional_pieces(self) -> tuple[str, ...]:
        """The pieces that may be forgotten or carried off: `completed` puts them right wherever they lie."""

    @property
    @abstractmethod
    def pieces_with_cards(self) -> tuple[str, ...]:
        """The pieces that go where a card says, and that some card would move."""

    @abstractmethod
    def cards_shown(self, seen: Position) -> tuple[Value, ...] | Refusal:
        """With `own_cards`: the cards that are due, in order, as the board shows that they were drawn."""


def optional_pieces(match: Match) -> tuple[str, ...]:
    return match.optional_pieces if isinstance(match, MatchWithCards) else ()


def little_seats(match: Match) -> tuple[str, ...]:
    """The players who are led through their turns, and get the gentle side of the rules."""
    return tuple(player for player in match.players if LITTLE + player in match.options)


def active_players(match: Match) -> tuple[str, ...]:
    return Seating(match.players, match.away, match.finishers).active


def winners(match: Match) -> tuple[str, ...]:
    """Who took first place: nobody yet, one player, or all who played together."""
    first = next(iter(match.finishers), match.winner)
    if first is None:
        return ()
    return match.players if COOPERATIVE in match.options else (first,)
