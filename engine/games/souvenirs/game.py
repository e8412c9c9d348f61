"""Vacation Souvenirs behind the referee's interface, and its set-up (S2-S5)."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from boardside.engine.chores import Chore
from boardside.engine.game import Deal, Game, check_level
from boardside.engine.games.souvenirs import choices
from boardside.engine.games.souvenirs.board import Board
from boardside.engine.games.souvenirs.match import SouvenirsMatch
from boardside.engine.games.souvenirs.mistakes import tokens_on, validate_position
from boardside.engine.games.souvenirs.pieces import (
    BACK,
    FACES_UP,
    FIGURES,
    PIECES,
    TRAVELLERS,
    ZONE_SIZE,
    traveller,
)
from boardside.engine.games.souvenirs.players import REASONS, choose, yardstick
from boardside.engine.games.souvenirs.questions import answer
from boardside.engine.luck import shuffled
from boardside.engine.match import FEWEST_PLAYERS, OWN_DIE
from boardside.engine.position import Position
from boardside.engine.seating import Seating
from boardside.engine.verdicts import Advice, Refusal


@dataclass(frozen=True)
class Souvenirs(Game):
    """The rules of Vacation Souvenirs on one board."""

    board: Board
    name: str = "souvenirs"
    pieces: tuple[str, ...] = PIECES
    portable: tuple[str, ...] = FIGURES
    options: tuple[str, ...] = choices.OPTIONS
    seats: tuple[str, ...] = TRAVELLERS
    reasons: tuple[str, ...] = REASONS

    @property
    def places(self) -> Collection[str]:
        return self.board.cells

    @property
    def full_set_up(self) -> Position:
        dots = sorted(self.board.token_dots)
        return Position.of(
            [*((dot, BACK) for dot in dots), *zip(dots[:: ZONE_SIZE + 1], FIGURES, strict=True)]
        )

    def noticed(self, seen: Position, options: frozenset[str]) -> frozenset[str]:
        return choices.note_set_up(seen, options)

    def choices(self, players: Sequence[str]) -> tuple[str, ...]:
        return choices.choices(players)

    def chosen(self, options: frozenset[str], choice: str, players: Sequence[str]) -> frozenset[str]:
        return choices.apply_choice(options, choice, players)

    @property
    def changeable(self) -> tuple[str, ...]:
        return tuple(option for option in self.options if option not in (choices.VISIBLE, OWN_DIE))

    def with_options(self, match: SouvenirsMatch, options: frozenset[str]) -> SouvenirsMatch:
        return replace(match, options=choices.in_force(options, match.players))

    def start(self, seen: Position, options: frozenset[str]) -> SouvenirsMatch | Refusal:
        # Tokens that mostly lie face up ask for that variation by themselves.
        face_up = (
            choices.VISIBLE in options
            or sum(piece in FACES_UP for _, piece in seen) > len(self.board.token_dots) / 2
        )
        standing = {dot: piece for dot, piece in seen if piece in FIGURES}
        covered = [dot for dot in standing if dot in self.board.token_dots and not tokens_on(seen, dot)]
        under = choices.recall_faces(options) if face_up else dict.fromkeys(covered, BACK)
        for dot in (dot for dot in covered if dot not in under):
            return Refusal("S15", "lift", standing[dot], dot, repair=(Chore(standing[dot], 1, dot, None),))
        position = seen + Position.of((dot, under[dot]) for dot in covered)
        if fault := self._validate_tokens(position, face_up) or self._validate_travellers(standing):
            return fault
        players = [name for name in TRAVELLERS if traveller(name) in standing.values()]
        first = players.index(choices.starter(options, players))
        in_force = choices.in_force(options | {choices.VISIBLE} if face_up else options, players)
        return SouvenirsMatch(self.board, position, Seating((*players[first:], *players[:first])), in_force)

    def _validate_tokens(self, position: Position, face_up: bool) -> Refusal | None:
        if bare := sorted(dot for dot in self.board.token_dots if not tokens_on(position, dot)):
            return Refusal(
                "S2",
                "lay-tokens",
                BACK,
                numbers=(len(bare),),
                repair=tuple(Chore(BACK, 1, None, d) for d in bare),
            )
        counts = Counter(piece for _, piece in position if piece in FACES_UP)
        uneven = (
            Refusal("S1", "six-each", numbers=(ZONE_SIZE,))
            if face_up and max(counts.values(), default=0) > ZONE_SIZE
            else None
        )
        return validate_position(self.board, position, face_up) or uneven

    def _validate_travellers(self, standing: Mapping[str, str]) -> Refusal | None:
        for dot in (dot for dot in standing if dot not in self.board.token_dots):
            return Refusal("S4", "on-a-token", standing[dot], dot)
        if len(standing) < FEWEST_PLAYERS:
            return (
                Refusal("S5", "others-next", min(standing.values()))
                if standing
                else Refusal("S5", "youngest-first")
            )
        return None

    def deal(self, players: Sequence[str], options: frozenset[str], size: int | None, luck: int) -> Deal:
        self.check_no_team_size(size)
        dots, visible = sorted(self.board.token_dots), choices.VISIBLE in options
        faces = dict(zip(dots, shuffled(FACES_UP * ZONE_SIZE, luck, "tokens"), strict=True))
        standing = zip(shuffled(dots, luck, "travellers"), map(traveller, players), strict=False)
        set_up = Position.of([*((dot, faces[dot] if visible else BACK) for dot in dots), *standing])
        match = self.start_or_raise(set_up, options | {f"first:{name}" for name in players[:1]})
        return Deal(match, {} if visible else faces)

    def choose(self, match: SouvenirsMatch, level: str, luck: int) -> Advice:
        return choose(match, check_level(level), luck)

    def yardstick(self, match: SouvenirsMatch, greedy: bool, luck: int) -> Advice:
        return yardstick(match, greedy, luck)

    def ask(self, question: Mapping[str, object]) -> dict[str, object]:
        return answer(self.board, question)
