"""Who is playing a game, and whose turn it is."""

from dataclasses import dataclass, replace

from boardside.engine.errors import BadInput, short_repr


@dataclass(frozen=True)
class Seating:
    """The players of one game, in the order of play. It is frozen: each change gives a new one.

    Attributes:
        players: Everybody who began the game.
        away: Those who have left for now.
        finishers: Earlier winners, while the others play on.
        turns: How many turns have passed, counting those of players who were skipped.
    """

    players: tuple[str, ...]
    away: frozenset[str] = frozenset()
    finishers: tuple[str, ...] = ()
    turns: int = 0

    @property
    def active(self) -> tuple[str, ...]:
        """The players who take turns."""
        return tuple(each for each in self.players if each not in self.away and each not in self.finishers)

    @property
    def on_turn(self) -> str:
        return self.players[self.turns % len(self.players)]

    @property
    def round(self) -> int:
        return self.turns // len(self.players) + 1

    def pass_turn(self) -> "Seating":
        return replace(self, turns=self.turns + 1)._skip_inactive()

    def leave(self, player: str) -> "Seating":
        """Raises `BadInput` if they are not playing, or are the last who is."""
        if player not in self.active or len(self.active) == 1:
            raise BadInput(f"{short_repr(player)} cannot leave")
        return replace(self, away=self.away | {player})._skip_inactive()

    def rejoin(self, player: str) -> "Seating":
        """Raises `BadInput` unless they are away."""
        if player not in self.away:
            raise BadInput(f"{short_repr(player)} has not left")
        return replace(self, away=self.away - {player})

    def finish(self, winner: str) -> "Seating":
        """The winner stands aside."""
        return replace(self, finishers=(*self.finishers, winner))._skip_inactive()

    def _skip_inactive(self) -> "Seating":
        seating = self
        while seating.on_turn not in self.active:
            seating = replace(seating, turns=seating.turns + 1)
        return seating
