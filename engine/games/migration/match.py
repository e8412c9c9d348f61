"""One moment of a game: the position, the shark's heading, the decks and whose turn it is (M29)."""

from dataclasses import dataclass, replace

from engine.chores import Chore, is_part_way, undone
from engine.errors import BadInput, quoted
from engine.game import DIE, FACES, FIRST_PLAYER, Chance, Move, Unchanged, Value, Verdict
from engine.games.migration.mistakes import explain
from engine.games.migration.moves import Turn, legal_turn
from engine.games.migration.pieces import DECKS, cabana, penguin
from engine.games.migration.round_start import start_round
from engine.games.migration.rules import Rules
from engine.position import Position


@dataclass(frozen=True)
class MigrationMatch:
    rules: Rules
    position: Position
    heading: str
    players: tuple[str, ...]
    """In the order of play; once `opened`, the one who opens every round comes first."""
    opened: bool = False
    undrawn: tuple[tuple[Value, ...], ...] = ((), ())
    """What is left of each deck. An empty one is reshuffled at its next draw (M3)."""
    cards: tuple[Value, ...] = ()
    """This round's cards, as far as they are drawn."""
    round: int = 0
    waiting: tuple[str, ...] = ()
    """Who has yet to move in this round."""
    roll: int | None = None
    chores: tuple[Chore, ...] = ()
    winner: str | None = None

    @property
    def turn(self) -> str | None:
        if self.winner or not self.opened:
            return None
        return (self.waiting or self.players)[0]

    @property
    def chance(self) -> Chance | None:
        if self.winner or self.roll:
            return None
        if not self.opened:
            return Chance(FIRST_PLAYER, self.players)
        if self.waiting:
            return Chance(DIE, FACES)
        index = len(self.cards) % len(DECKS)
        return Chance(DECKS[index], self.undrawn[index] or self.rules.board.decks[DECKS[index]])

    def drawn(self, value: Value) -> "MigrationMatch":
        chance = self.chance
        if chance is None:
            raise BadInput("nothing is to be drawn now")
        if value not in self.rules.board.decks.get(chance.name, chance.options):
            raise BadInput(f"{quoted(value)} is not an outcome of {chance.name}")
        if chance.name == FIRST_PLAYER:
            first = self.players.index(str(value))
            return replace(self, players=self.players[first:] + self.players[:first], opened=True)
        if chance.name == DIE:
            return replace(self, roll=int(value), chores=())
        return self._card_drawn(DECKS.index(chance.name), chance.options, value)

    def _card_drawn(self, index: int, deck: tuple[Value, ...], card: Value) -> "MigrationMatch":
        rest = list(deck)
        if card in rest:  # a scripted card may have been drawn already
            rest.remove(card)
        undrawn = (*self.undrawn[:index], tuple(rest), *self.undrawn[index + 1 :])
        match = replace(self, undrawn=undrawn, cards=(*self.cards[:index], card), chores=())
        if len(match.cards) < len(DECKS):
            return match
        cards = dict(zip(DECKS, match.cards, strict=True))
        position, heading, chores = start_round(self.rules, self.position, self.heading, cards)
        return replace(
            match,
            position=position,
            heading=heading,
            chores=chores,
            waiting=self.players,
            round=self.round + 1,
        )

    def _turn(self) -> Turn:
        if self.roll is None:
            raise BadInput("nobody has rolled")
        return legal_turn(self.rules, self.position, self.waiting[0], self.roll)

    def moves(self) -> tuple[Move, ...]:
        return self._turn().moves

    def judge(self, seen: Position) -> Verdict:
        turn = self._turn()
        if seen == self.position:
            may_stay = Move(seen) in turn.moves
            return Unchanged(may_stay, may_move=len(turn.moves) > may_stay)
        if move := turn.boards.get(seen) or self._part_way(turn, seen):
            return move
        return explain(self.rules, self.position, seen, self.waiting[0], self.roll or 0)

    @staticmethod
    def _part_way(turn: Turn, seen: Position) -> Move | None:
        """The move whose line-up or send-backs are half done, if only one move can have led here."""
        begun = [
            move
            for move in turn.with_chores
            if len(seen) == len(move.finished) and is_part_way(seen, move.finished, move.chores)
        ]
        return begun[0] if len({undone(move.finished, move.chores) for move in begun}) == 1 else None

    def played(self, move: Move) -> "MigrationMatch":
        if Move(move.finished) not in self._turn().moves:
            raise BadInput(f"that is not a legal move for {self.turn} with a {self.roll}")
        team = self.waiting[0]
        won = set(move.finished.places_of(penguin(team))) == {cabana(team)}
        return replace(
            self,
            position=move.finished,
            chores=move.chores,
            roll=None,
            waiting=self.waiting[1:],
            winner=team if won else None,
        )
