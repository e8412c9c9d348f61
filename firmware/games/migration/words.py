"""Vacation Migration in a child's words."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.chores import Chore
from engine.game import Match, Refusal, Value
from engine.games.migration.board import Board
from engine.games.migration.match import MigrationMatch
from engine.games.migration.pieces import FREE, ICEBERG, PENGUINS, SHARK, SHIPS, TEAMS, colour_of, penguin
from engine.position import Position

REFUSALS = {
    "to-colony": "{Who} starts in its colony",
    "team-too-small": "{Who} needs {0} penguins or more",
    "team-too-big": "{0} {who} penguins at most",
    "too-few-teams": "Put {0} teams or more in their colonies",
    "no-penguins": "There are no penguins on the board",
    "ships-off": "Ships start in their harbours",
    "shark-at-side": "The shark starts at one side",
    "shark-on-equator": "The shark stays on the equator",
    "ship-on-number": "A ship stops on its own numbers",
    "heap": "Spread {who} out, so I can count",
    "put-back": "Put {piece} back {on}",
    "not-your-turn": "{Turn}'s turn, not {who}'s",
    "not-your-home": "That is another team's home",
    "stays-home": "Penguins stay in the cabana",
    "taken": "{place} is taken",
    "one-swimmer": "One swimmer on a square",
    "crew-too-big": "{0} penguins at most",
    "crew-together": "A crew stays together",
    "one-iceberg": "One iceberg at a time",
    "iceberg-or-swimmers": "Iceberg or swimmers, not both",
    "iceberg-backwards": "Icebergs can't go back",
    "swimmer-backwards": "Swimmers can't go back",
    "on-equator": "The ice melts: line up first",
    "line-up": "Line up side by side on row {0}",
    "blocked-crossing": "No way across at {place}",
    "exact-roll": "The last one needs exactly {0}",
    "too-far": "That was {0}. You rolled {1}",
    "steps-left": "{0} more step{s}",
}
OPTIONS = {
    "calm_ships": "Ships look once a round",
    "straight_sight": "Ships see less on a slant",
    "wide_shark": "The shark scares more",
    "all_the_way_home": "Seen: all the way home",
    "swim_any_way": "Swimmers may go back",
}
SIDES = {"top": "Hawaii", "bottom": "Antarctica", "left": "column a", "right": "the last column"}


@dataclass(frozen=True)
class MigrationWords:
    _board: Board

    def piece(self, piece: str, count: int = 1) -> str:
        if piece in PENGUINS:
            return colour_of(piece) if count == 1 else f"{count} {colour_of(piece)}"
        return f"the {colour_of(piece)} ship" if piece in SHIPS else f"the {piece}"

    def place(self, place: str) -> str:
        return place.partition(":")[0]

    def side(self, side: str) -> str:
        return f"column {self._board.grid[self._board.columns - 1, 2][0]}" if side == "right" else SIDES[side]

    def choice(self, choice: str, options: frozenset[str], preview: Match | None) -> str:
        return f"{OPTIONS[choice]}: {'on' if choice in options else 'off'}"

    def tally(self, match: Match, tally: str) -> str:
        raise KeyError(tally)

    def steps(self, match: Match) -> str:
        return f"Move {match.roll} step{'s' * (match.roll != 1)}"

    def victory(self, match: Match) -> str:
        return f"{(match.winner or '').title()} wins!"

    def refusal(self, refusal: Refusal, turn: str | None) -> str:
        who, place = colour_of(refusal.piece), self.place(refusal.place)
        return REFUSALS[refusal.reason].format(
            *refusal.numbers,
            piece=self.piece(refusal.piece),
            who=who,
            Who=who.title(),
            Turn=(turn or "").title(),
            place=place,
            on=f"in the {place}" if ":" in refusal.place else f"on {place}",
            s="" if refusal.numbers[:1] == (1,) else "s",
        )

    def chore(self, chore: Chore) -> str:
        moved = f"{self.piece(chore.piece, chore.count)} {self.place(chore.source or 'harbour')}"
        causes = ["jumps from the shark" if c == SHARK else f"seen by {self.piece(c)}" for c in chore.causes]
        why = f" ({', then '.join(causes) or 'lines up'})" if causes or chore.rule == "M23" else ""
        return f"{moved} to {self.place(chore.target or 'harbour')}{why}"

    def draw(self, name: str, value: Value) -> str:
        return f"{name} card {'Free' if value == FREE else value}"

    def teams(self, match: Match) -> list[str]:
        assert isinstance(match, MigrationMatch)
        return [
            f"{len(match.set_up.places_of(penguin(team)))} {team}" for team in TEAMS if team in match.players
        ]

    def board(self, position: Position) -> list[str]:
        board = self._board
        lines = ["   " + "".join(f"{board.grid[column, 2][0]:^4}" for column in range(board.columns))]
        for row in range(board.rows, 0, -1):
            places = dict.fromkeys(board.grid[column, row] for column in range(board.columns))
            lines.append(f"{row:>2} " + "".join(self._cell(place, position.at(place)) for place in places))
        return lines

    def _cell(self, place: str, pieces: Sequence[str]) -> str:
        marks = {SHARK: "^^", ICEBERG: "", SHIPS[0]: "<b>", SHIPS[1]: "<o>"}
        text = "".join(marks[piece] if piece in marks else colour_of(piece)[0].upper() for piece in pieces)
        if self._board.is_home(place):
            return f"[{text or colour_of(place):^{4 * len(self._board.cells[place]) - 2}}]"
        empty = (
            "="
            if self._board.row(place) == self._board.equator
            else "()"
            if self._board.is_safe(place)
            else "."
        )
        return f"{text or empty:^4}"
