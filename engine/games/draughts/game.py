"""Draughts behind the referee's interface. It joins the rules to the computer player, and adds no rule."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from boardside.engine.errors import BadInput
from boardside.engine.game import LEVELS, Deal, check_level
from boardside.engine.games.draughts.computer import REASONS, baseline_move, choose_move
from boardside.engine.games.draughts.rules import (
    EDGES,
    KING,
    LAYOUTS,
    MAN,
    SIDE_OF,
    SIDES,
    SQUARES,
    DraughtsMatch,
    start_match,
)
from boardside.engine.no_die import GameWithoutDie
from boardside.engine.position import Position
from boardside.engine.questions import read_luck, require_choice, require_key
from boardside.engine.seating import Seating
from boardside.engine.verdicts import Advice, Refusal

USUAL_LAYOUT = LAYOUTS[0]
"""White at the bottom, on the squares of a1's colour."""


@dataclass(frozen=True)
class Draughts(GameWithoutDie):
    """The rules of English draughts."""

    name = "draughts"
    seats = SIDES
    reasons = REASONS
    places: Collection[str] = tuple(SQUARES)
    pieces = (*MAN.values(), *KING.values())
    seen_as = MappingProxyType({KING[side]: MAN[side] for side in SIDES})

    @property
    def full_set_up(self) -> Position:
        return USUAL_LAYOUT.set_up

    def start(self, seen: Position, options: frozenset[str]) -> DraughtsMatch | Refusal:
        return start_match(seen)

    def deal(self, players: Sequence[str], options: frozenset[str], size: int | None, luck: int) -> Deal:
        self.check_no_team_size(size)
        order = (players[0], *(side for side in SIDES if side != players[0]))
        return Deal(DraughtsMatch(USUAL_LAYOUT, self.full_set_up, players[0], seating=Seating(order)), {})

    def choose(self, match: DraughtsMatch, level: str, luck: int) -> Advice:
        return choose_move(match, check_level(level), luck)

    def yardstick(self, match: DraughtsMatch, greedy: bool, luck: int) -> Advice:
        return baseline_move(match, greedy, luck)

    def ask(self, question: Mapping[str, object]) -> dict[str, object]:
        match = _match_in(question)
        if "level" in question:
            advice = self.choose(match, require_choice(question, "level", LEVELS), read_luck(question))
            return {"best": advice.board.to_json()}
        return {"legal": [board.to_json() for board in sorted(match.turns)]}


def _match_in(question: Mapping[str, object]) -> DraughtsMatch:
    """The match that a question describes. Raises `BadInput`."""
    position = Position.parse(require_key(question, "position"), SQUARES, SIDE_OF)
    turn = require_choice(question, "turn", SIDES)
    edge = require_choice({"white_from": USUAL_LAYOUT.white_edge, **question}, "white_from", EDGES)
    if not position:
        raise BadInput("the position has no piece")
    first = position.placed[0][0]
    layout = next(each for each in LAYOUTS if each.white_edge == edge and first in each.squares)
    match = DraughtsMatch(layout, position, turn)
    if fault := match.flaw(position):
        causes = {
            "diagonal": f"{first} and {fault.place} are squares of different colours",
            "taken": f"{fault.place} has more than one piece",
        }
        raise BadInput(causes.get(fault.reason, f"{SIDE_OF[fault.piece]} has too many pieces"))
    for square, piece in position:
        if (piece, square) in layout.crownings:
            raise BadInput(f'the man on {square} would be a king; is "white_from" right?')
    return match
