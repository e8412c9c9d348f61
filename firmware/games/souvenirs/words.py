"""Vacation Souvenirs in a small child's words. They never name a token that lies face down."""

from dataclasses import dataclass

from engine.chores import Chore
from engine.game import Match, Refusal, Value
from engine.games.souvenirs import choices
from engine.games.souvenirs.board import Board
from engine.games.souvenirs.match import SouvenirsMatch
from engine.games.souvenirs.pieces import BACK, FIGURES, SOUVENIRS, TRAVELLERS
from engine.position import Position

REFUSALS = {
    "lay-tokens": "Lay the tokens. {0} to go",
    "six-each": "Use {0} of each number",
    "youngest-first": "Youngest first: stand on a token",
    "others-next": "{Who} starts. Now the others!",
    "on-a-token": "{Who} starts on a token",
    "lift": "Lift {who}, so I can see under it",
    "face-up": "Turn {place} face down",
    "face-down": "Turn {place} number up",
    "peeked": "Not yet! Turn {place} face down",
    "token-taken": "Oops! A token goes on {place}",
    "token-moved": "Oops! That token lives on {place}",
    "token-extra": "Take the token off {place}",
    "put-back": "Put {who} back on {place}",
    "not-your-turn": "{Turn}'s turn, not {who}'s",
    "taken": "Somebody is on {place}",
    "too-far": "That was {0}. You rolled {1}",
    "steps-left": "{0} more step{s}",
}
VARIATIONS = {"visible": "Numbers stay up", "fast": "All may stop early", "cooperative": "All play together"}


def _name(piece: str) -> str:
    return piece.partition(":")[2]


def souvenir(match: SouvenirsMatch, owner: str) -> str:
    """The next one on a planner card (S9)."""
    return SOUVENIRS[owner][min(match.bought.count(owner), len(SOUVENIRS[owner]) - 1)]


@dataclass(frozen=True)
class SouvenirsWords:
    _board: Board

    def piece(self, piece: str, count: int = 1) -> str:
        if piece in FIGURES:
            return _name(piece)
        if piece == BACK:
            return "the token" if count == 1 else f"{count} tokens"
        return f"the {_name(piece)}"

    def place(self, place: str) -> str:
        return place

    def side(self, side: str) -> str:
        return {"top": "row 8", "bottom": "row 4", "left": "column b", "right": "column g"}[side]

    def choice(self, choice: str, options: frozenset[str], preview: Match | None) -> str:
        kind, _, who = choice.partition(":")
        if kind == "first":
            starter = choices.starter(options, preview.players if preview else TRAVELLERS)
            return f"{starter.title()} starts. Change?"
        if kind == "number":
            return f"{who.title()} is {choices.numbers(options)[who]}. Change?"
        label = f"{who.title()} may stop early" if who else VARIATIONS[kind]
        return f"{label}: {'on' if choice in options else 'off'}"

    def tally(self, match: Match, tally: str) -> str:
        assert isinstance(match, SouvenirsMatch)
        return f"{tally.title()} has {match.bought.count(tally)}. Change?"

    def refusal(self, refusal: Refusal, turn: str | None) -> str:
        who = _name(refusal.piece)
        names = {"who": who, "Who": who.title(), "Turn": (turn or "").title(), "place": refusal.place}
        return REFUSALS[refusal.reason].format(
            *refusal.numbers, **names, s="" if refusal.numbers[:1] == (1,) else "s"
        )

    def chore(self, chore: Chore) -> str:
        piece = self.piece(chore.piece, chore.count)
        if chore.source == chore.target:
            return f"{piece} on {chore.source} is turned over"
        return f"{piece} {chore.source or 'shop'} to {chore.target or 'shop'}"

    def draw(self, name: str, value: Value) -> str:
        return f"{name} {value}"

    def teams(self, match: Match) -> list[str]:
        assert isinstance(match, SouvenirsMatch)
        return [f"{player} {match.numbers[player]}" for player in match.players]

    def steps(self, match: Match) -> str:
        assert isinstance(match, SouvenirsMatch)
        roll = match.roll or 0
        return f"Move up to {roll}" if match.is_fast and roll > 1 else f"Move {roll} step{'s' * (roll > 1)}"

    def victory(self, match: Match) -> str:
        return (
            "We all win!" if choices.COOPERATIVE in match.options else f"{(match.winner or '').title()} wins!"
        )

    def board(self, position: Position) -> list[str]:
        rows: dict[str, list[str]] = {}
        for dot in self._board.cells:
            rows.setdefault(dot[1:], []).append(dot)
        lines = ["   " + "".join(f"{dot[0]:^4}" for dot in next(iter(rows.values())))]
        for row, dots in rows.items():
            lines += ["", f"{row:>2} " + "".join(f"{self._mark(position.at(dot)):^4}" for dot in dots)]
        return lines

    @staticmethod
    def _mark(pieces: tuple[str, ...]) -> str:
        if not pieces:
            return "."
        return "#" if pieces[-1] == BACK else _name(pieces[-1])[:3].upper()
