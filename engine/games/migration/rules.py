"""A board together with the house rules in force."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

from engine.errors import BadInput, quoted
from engine.games.migration.board import Board


@dataclass(frozen=True)
class Rules:
    board: Board
    calm_ships: bool = False
    straight_sight: bool = False
    wide_shark: bool = False
    all_the_way_home: bool = False
    swim_any_way: bool = False

    @classmethod
    def with_options(cls, board: Board, options: Iterable[object]) -> "Rules":
        chosen = list(options)
        for option in chosen:
            if option not in HOUSE_RULES:
                raise BadInput(f"no such house rule: {quoted(option)}; choose from {', '.join(HOUSE_RULES)}")
        return cls(board, **{name: name in chosen for name in HOUSE_RULES})


HOUSE_RULES = tuple(field.name for field in fields(Rules) if field.name != "board")
