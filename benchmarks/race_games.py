"""Short but eventful games of a race, and players who make the usual slips in them."""

from collections import Counter
from functools import cached_property
from itertools import count

from boardside.engine.game import MEDIUM
from boardside.engine.games.race.match import RaceMatch
from boardside.engine.games.race.track import counter
from boardside.engine.match import Match
from boardside.engine.position import Position
from boardside.engine.verdicts import Refusal
from boardside.firmware.games.pack import GamePack
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim.players import Players

SLIPS = ("too-far", "steps-left", "not-your-turn")
COMPLAINT_S = 3


def count_happenings(pack: GamePack, set_up: Position, seed: int) -> Counter[str]:
    """The moves, jumps, captures and so on in the game that `SlippingPlayers` play with this seed."""
    match, chance, found = pack.rules.start_or_raise(set_up, frozenset()), ChanceSource(seed), Counter[str]()
    while not match.winner:
        if match.chance:
            match = match.drawn(chance.draw(match.chance))
            continue
        advice = pack.rules.choose(match, MEDIUM, 0)
        found.update(["move"] * (advice.board != match.position))
        found.update(cause for chore in advice.chores for cause in chore.rule.split())
        match = match.played(advice.move)
        squares = [place for place, _ in match.position if ":" not in place]
        found.update(["shared"] * (len(set(squares)) < len(squares)))
    return found


def find_seed(pack: GamePack) -> int:
    """The first seed whose game, from the demo's set-up, is as `GAMES` asks."""
    set_up, (wanted, moves) = pack.demo_set_up, GAMES[pack.kind]
    games = ((seed, count_happenings(pack, set_up, seed)) for seed in count())
    return next(seed for seed, found in games if wanted <= found.keys() and found["move"] <= moves)


class SlippingPlayers(Players):
    """They make each of the `SLIPS` once, at the first chance, and note what the referee says of it."""

    @cached_property
    def complaints(self) -> dict[str, str | None]:
        """For each slip that has been made, the reason that the referee gave."""
        return {}

    def _choose_board(self, match: Match) -> Position:
        return self._pack.rules.choose(match, MEDIUM, 0).board

    def _take_turn(self, match: Match) -> str:
        assert isinstance(match, RaceMatch)
        for slip, board in self._list_slips(match).items():
            verdict = match.judge(board)
            if slip not in self.complaints and isinstance(verdict, Refusal) and verdict.reason == slip:
                self._change_board(board, f"A slip: {slip}.")
                self._rig.wait(COMPLAINT_S)
                mistake = self._rig.loop.state.mistake
                self.complaints[slip] = mistake.reason if mistake else None
                break
        return super()._take_turn(match)

    def _list_slips(self, match: RaceMatch) -> dict[str, Position]:
        """A step too many, a step too few, and a step by somebody else."""
        turn, routes = match.turn_to(self._choose_board(match)), match.walks.track.routes
        if turn is None or turn.finished == match.position:
            return {}
        route, landing = routes[match.choices.player], turn.stops[0].step
        other = next(player for player in match.players if player != match.turn)
        step = max(match.steps_of(other))
        moves = (
            (turn.piece, turn.source, route[min(landing + 1, len(route) - 1)]),
            (turn.piece, turn.source, route[landing - 1]),
            (counter(other), routes[other][step], routes[other][step - 1 if step else 1]),
        )
        return {slip: match.position.moved(*move) for slip, move in zip(SLIPS, moves, strict=True)}


GAMES = {
    "ludo": ({"capture"}, 44),
    "ludo52": ({"capture", "shared"}, 52),
    "goose": ({"swap", "repeat", "up"}, 14),
    "ladders": ({"up", "down", "shared"}, 30),
}
"""For each kind of race: what must happen in its game, and in how many moves at most."""
