"""Vacation Migration behind the referee's interface, and its set-up (M1, M3, M4)."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from boardside.engine.chores import Chore
from boardside.engine.errors import BadInput, short_repr
from boardside.engine.game import Deal, Game, check_level
from boardside.engine.games.migration.ai.forecast import Known
from boardside.engine.games.migration.ai.players import choose, yardstick
from boardside.engine.games.migration.ai.reasons import REASONS
from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.match import MigrationMatch
from boardside.engine.games.migration.parties import with_icebergs
from boardside.engine.games.migration.pieces import (
    EAST,
    FEWEST_TEAMS,
    ICEBERG,
    LARGEST_TEAM,
    PENGUINS,
    SHARK,
    SHIPS,
    SMALLEST_TEAM,
    TEAMS,
    cabana,
    colony,
    colour_of,
    penguin,
    pieces_for,
)
from boardside.engine.games.migration.questions import answer
from boardside.engine.games.migration.round_start import heading_at
from boardside.engine.games.migration.rules import HOUSE_RULES, Rules
from boardside.engine.games.migration.sightings import SEND_BACK
from boardside.engine.luck import pick
from boardside.engine.match import DIE, FACES, FIRST_PLAYER, LITTLE, OWN_CARDS, OWN_DIE, Value, active_players
from boardside.engine.position import Position
from boardside.engine.seating import Seating
from boardside.engine.verdicts import Advice, Refusal


@dataclass(frozen=True)
class Migration(Game):
    """The rules of Vacation Migration on one board."""

    board: Board
    name: str = "migration"
    implied: tuple[str, ...] = (ICEBERG,)
    options: tuple[str, ...] = (*HOUSE_RULES, *(LITTLE + team for team in TEAMS))
    reasons: tuple[str, ...] = REASONS
    sends_back: str | None = SEND_BACK

    @property
    def pieces(self) -> tuple[str, ...]:
        return pieces_for(self.board.teams)

    @property
    def seats(self) -> tuple[str, ...]:
        return self.board.teams

    @property
    def places(self) -> Collection[str]:
        return self.board.cells

    @property
    def piles(self) -> Mapping[str, str]:
        return {home(team): penguin(team) for home in (cabana, colony) for team in self.seats}

    @property
    def full_set_up(self) -> Position:
        teams = [(colony(team), penguin(team)) for team in self.seats] * LARGEST_TEAM
        return Position.of([*teams, (self.board.grid[0, self.board.equator], SHARK)])

    @property
    def draws(self) -> Mapping[str, tuple[Value, ...]]:
        return {DIE: FACES, FIRST_PLAYER: self.seats, **self.board.decks}

    def dressed(self, position: Position) -> Position:
        return with_icebergs(self.board, position)

    def start(self, seen: Position, options: frozenset[str]) -> MigrationMatch | Refusal:
        if fault := _validate_teams(self.board, seen) or self._validate_sea(seen):
            return fault
        teams = tuple(team for team in self.seats if seen.places_of(penguin(team)))
        heading = heading_at(self.board, seen.places_of(SHARK)[0], EAST)
        return MigrationMatch(self._rules_for(teams, options), seen, heading, Seating(teams), set_up=seen)

    def _rules_for(self, teams: Sequence[str], options: frozenset[str]) -> Rules:
        little = frozenset(team for team in teams if LITTLE + team in options)
        return replace(Rules.with_options(self.board, options & set(HOUSE_RULES)), little=little)

    @property
    def changeable(self) -> tuple[str, ...]:
        return tuple(option for option in self.options if option not in (OWN_DIE, OWN_CARDS))

    def with_options(self, match: MigrationMatch, options: frozenset[str]) -> MigrationMatch:
        return replace(match, rules=self._rules_for(match.players, options))

    def deal(self, players: Sequence[str], options: frozenset[str], size: int | None, luck: int) -> Deal:
        size = LARGEST_TEAM if size is None else size
        if not SMALLEST_TEAM <= size <= LARGEST_TEAM:
            raise BadInput(f"a team has {SMALLEST_TEAM} to {LARGEST_TEAM} penguins, not {short_repr(size)}")
        side = self.board.grid[pick((0, self.board.columns - 1), luck), self.board.equator]
        teams = [(colony(team), penguin(team)) for team in players] * size
        match = self.start_or_raise(Position.of([*teams, (side, SHARK)]), options)
        return Deal(match.drawn(players[0]), {})

    def choose(self, match: MigrationMatch, level: str, luck: int) -> Advice:
        rivals = tuple(team for team in active_players(match) if team != match.turn)
        return choose(match.ways(), Known(match.heading, match.undrawn, rivals), check_level(level), luck)

    def yardstick(self, match: MigrationMatch, greedy: bool, luck: int) -> Advice:
        return yardstick(match.ways(), greedy, luck)

    def ask(self, question: Mapping[str, object]) -> dict[str, object]:
        return answer(self.board, question)

    def _validate_sea(self, seen: Position) -> Refusal | None:
        """What is wrong with the ships and the shark in a set-up, if anything."""
        for place, piece in seen:
            if piece in SHIPS:
                return Refusal("M3", "ships-off", piece, place, repair=(Chore(piece, 1, place, None),))
        sides = [self.board.grid[column, self.board.equator] for column in (0, self.board.columns - 1)]
        sharks = seen.places_of(SHARK)
        if len(sharks) > 1:
            return Refusal("extra", "extra", SHARK, numbers=(1,), repair=(Chore(SHARK, 1, sharks[-1], None),))
        if not sharks or sharks[0] not in sides:
            source = sharks[0] if sharks else None
            side = min(sides, key=lambda place: self.board.distance(source or place, place))
            return Refusal("M4", "shark-at-side", SHARK, side, repair=(Chore(SHARK, 1, source, side),))
        return None


def _validate_teams(board: Board, seen: Position) -> Refusal | None:
    """What is wrong with the penguins in a set-up, if anything."""
    for place, piece in seen:
        if piece in PENGUINS and colour_of(piece) not in board.teams:
            return Refusal("extra", "extra", piece, place, (1,), (Chore(piece, 1, place, None),))
    sizes = {piece: len(seen.places_of(piece)) for piece in PENGUINS if seen.places_of(piece)}
    for place, piece in seen:
        if piece in PENGUINS and place != (home := colony(colour_of(piece))):
            return Refusal("M1", "to-colony", piece, home, repair=(Chore(piece, 1, place, home),))
    for piece, size in sizes.items():
        if size < SMALLEST_TEAM:
            return Refusal("M1", "team-too-small", piece, numbers=(SMALLEST_TEAM,))
        if size > LARGEST_TEAM:
            return Refusal("M1", "team-too-big", piece, numbers=(LARGEST_TEAM,))
    return Refusal("M1", "too-few-teams", numbers=(FEWEST_TEAMS,)) if len(sizes) < FEWEST_TEAMS else None
