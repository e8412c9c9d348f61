"""A race on one board, as a `Game`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from boardside.engine.chores import Chore
from boardside.engine.errors import BadInput, short_repr
from boardside.engine.game import EASY, LEVELS, Deal, Game, check_level
from boardside.engine.games.race import computer
from boardside.engine.games.race.board import Board
from boardside.engine.games.race.dice import faces_of, throw_of, total_of
from boardside.engine.games.race.house_rules import FINISHES, apply_house_rules, list_house_rules
from boardside.engine.games.race.match import RaceMatch
from boardside.engine.games.race.track import counter, owner_of, yard
from boardside.engine.games.race.walks import Walks
from boardside.engine.luck import pick
from boardside.engine.match import DIE, FEWEST_PLAYERS, FIRST_PLAYER, OWN_DIE, Value
from boardside.engine.position import Position
from boardside.engine.questions import read_luck, require_choice, require_key
from boardside.engine.seating import Seating
from boardside.engine.verdicts import Advice, Refusal

SET_UP = "set-up"


@dataclass(frozen=True)
class Race(Game):
    """The rules of one race.

    A set-up shows who plays, and with how many pieces. They stand in their yards, or on a numbered track in a
    line-up on the first squares, from which they come off once the game begins.
    """

    board: Board = field(compare=False)
    name: str
    _walks: dict[tuple[str, ...], Walks] = field(default_factory=dict, compare=False, repr=False)
    """By the house rules in force."""

    reasons = computer.REASONS
    has_few_moves = True

    @property
    def places(self) -> Collection[str]:
        return self.board.track.cells

    @property
    def pieces(self) -> tuple[str, ...]:
        return tuple(map(counter, self.seats))

    @property
    def seats(self) -> tuple[str, ...]:
        return self.board.track.players

    @cached_property
    def options(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(list_house_rules(self.board))

    @cached_property
    def piles(self) -> Mapping[str, str]:
        return {} if self.board.track.is_numbered else {yard(seat): counter(seat) for seat in self.seats}

    @property
    def draws(self) -> Mapping[str, tuple[Value, ...]]:
        return {DIE: self.board.rules.throws, FIRST_PLAYER: self.seats}

    @cached_property
    def line_up(self) -> tuple[str, ...]:
        """On a numbered track, the squares on which a set-up is made."""
        return tuple(str(n + 1) for n in range(len(self.seats) * self.board.rules.pieces))

    @cached_property
    def full_set_up(self) -> Position:
        return self.set_up_for(self.seats, self.board.rules.pieces)

    def set_up_for(self, players: Sequence[str], size: int) -> Position:
        """The set-up for these players, with `size` pieces each."""
        seats = [
            (player, self.seats.index(player) + n * len(self.seats))
            for player in players
            for n in range(size)
        ]
        is_numbered = self.board.track.is_numbered
        return Position.of((self.line_up[n] if is_numbered else yard(who), counter(who)) for who, n in seats)

    def chosen(self, options: frozenset[str], choice: str, players: Sequence[str]) -> frozenset[str]:
        rivals = FINISHES.keys() - {choice} if choice in FINISHES else set()
        return (options ^ {choice}) - rivals

    def start(self, seen: Position, options: frozenset[str]) -> RaceMatch | Refusal:
        teams = {seat: size for seat in self.seats if (size := len(seen.places_of(counter(seat))))}
        for place, piece in seen:
            usual = self.full_set_up.places_of(piece)
            if len(seen.places_of(piece)) > len(usual):
                return Refusal(SET_UP, "extra", piece, numbers=(1,), repair=(Chore(piece, 1, place, None),))
            if place not in (self.line_up if self.board.track.is_numbered else usual):
                return Refusal(SET_UP, "to-start", piece, repair=(Chore(piece, 1, place, usual[0]),))
        if len(teams) < FEWEST_PLAYERS:
            return Refusal(SET_UP, "too-few", numbers=(FEWEST_PLAYERS,))
        return self._begin(seen, teams, options)

    def _begin(self, position: Position, teams: Mapping[str, int], options: Collection[str]) -> RaceMatch:
        (walks, in_force), players = self._under(options), tuple(teams)
        return RaceMatch(walks, position, Seating(players), teams, in_force, starters=players)

    def _under(self, options: Collection[str]) -> tuple[Walks, tuple[str, ...]]:
        """The walks under these options, and those of them that this board has."""
        in_force = tuple(name for name in self.options if name in options) if options else ()
        if in_force not in self._walks:
            self._walks[in_force] = Walks(self.board.track, apply_house_rules(self.board, in_force))
        return self._walks[in_force], in_force

    @property
    def changeable(self) -> tuple[str, ...]:
        return tuple(option for option in self.options if option not in (OWN_DIE, "rescue"))

    def with_options(self, match: RaceMatch, options: frozenset[str]) -> RaceMatch:
        walks, in_force = self._under(options)
        return replace(match, walks=walks, options=in_force)

    def deal(self, players: Sequence[str], options: frozenset[str], size: int | None, luck: int) -> Deal:
        most = self.board.rules.pieces
        if most == 1:
            self.check_no_team_size(size)
        elif size is not None and not 1 <= size <= most:
            raise BadInput(f"a team has 1 to {most} pieces, not {size}")
        first = self.seats.index(players[0])
        teams = {seat: size or most for seat in (*self.seats[first:], *self.seats[:first]) if seat in players}
        match = self._begin(self.set_up_for(players, size or most), teams, options)
        return Deal(replace(match, starters=(players[0],)), {})

    def choose(self, match: RaceMatch, level: str, luck: int) -> Advice:
        return computer.choose(match, check_level(level), luck)

    def yardstick(self, match: RaceMatch, greedy: bool, luck: int) -> Advice:
        turns = match.choices.turns
        if not (greedy and len(turns) > 1):
            return computer.choose(match, EASY, luck)
        distances = [match.distance_left(turn.finished) for turn in turns]
        nearest = [turn for turn, left in zip(turns, distances, strict=True) if left == min(distances)]
        return computer.advise(match, pick(nearest, luck))

    def ask(self, question: Mapping[str, object]) -> dict[str, object]:
        match = self._parse_turn(question)
        if "level" not in question:
            return {"legal": [move.finished.to_json() for move in match.moves()]}
        advice = self.choose(match, require_choice(question, "level", LEVELS), read_luck(question))
        return {"best": advice.move.finished.to_json()}

    def _parse_turn(self, question: Mapping[str, object]) -> RaceMatch:
        """The match of a question. On a numbered track, a piece that is left out is at the start."""
        position = Position.parse(require_key(question, "position"), self.places, self.pieces)
        player, options = require_choice(question, "turn", self.seats), question.get("rules", [])
        if not isinstance(options, list) or any(name not in self.options for name in options):
            raise BadInput(f'"rules" is a list of {", ".join(self.options)}, not {short_repr(options)}')
        most, present = self.board.rules.pieces, [owner_of(piece) for _, piece in position]
        sizes = {seat: most if self.board.track.is_numbered else present.count(seat) for seat in self.seats}
        teams = {seat: min(sizes[seat], most) for seat in (player, *present)}
        if not teams[player]:
            raise BadInput(f"{player} has no piece: put one in {yard(player)}")
        match = replace(self._begin(position, teams, options), starters=())
        if fault := match.flaw(position):
            raise BadInput(f"impossible position: {fault.piece} ({fault.reason})")
        if match.winner:
            raise BadInput(f"the game is over: {match.winner} has won")
        return match.drawn(self._parse_throw(require_key(question, "roll")))

    def _parse_throw(self, roll: object) -> Value:
        """A throw, from its faces or its total. A total stands for a throw that is no opening, if it can."""
        rules = self.board.rules
        for throw in sorted(rules.throws, key=lambda throw: throw in rules.openings):
            spellings = (total_of(throw), throw, "+".join(map(str, reversed(faces_of(throw)))))
            if type(roll) in (int, str) and roll in spellings[: 1 if rules.dice == 1 else None]:
                return throw
        allowed = "1 to 6" if rules.dice == 1 else f'2 to 12, or two faces such as "{throw_of(3, 6)}"'
        raise BadInput(f'"roll" is {allowed}, not {short_repr(roll)}')
