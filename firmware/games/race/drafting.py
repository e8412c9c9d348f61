"""A race's board, marked on its photograph."""

from collections.abc import Mapping
from typing import cast

from boardside.engine.errors import BadInput, short_repr
from boardside.engine.games.race.board import Board
from boardside.engine.games.race.board_reader import SQUARES
from boardside.engine.games.race.board_writer import format_file
from boardside.engine.games.race.track import COLOURS, ROWS, WIDEST_GRID
from boardside.engine.questions import require_choice
from boardside.firmware.games.base.drafting import Drafting, Terms, check_rows
from boardside.firmware.games.race.words import RaceWords
from boardside.firmware.language import N_, _
from boardside.vision.appearance import Point

MISTAKES = {
    "endless": N_("The jumps lead round in a circle, through square {place}. Remove one of them."),
    "no-finish": N_("Nobody could get from square {place} to the finish. Look at the jumps just after it."),
    "two-marks": N_("Square {place} has two marks. Remove one of them."),
}
FEWEST_ACROSS = 3


class RaceDrafting(Drafting):
    """Makes a board file from a lesson's marks: whose arm of the cross is whose, or a traced track."""

    makes_boards = True

    def __init__(self, board: Board, words: RaceWords) -> None:
        self._board, self._words = board, words
        across = range(FEWEST_ACROSS, WIDEST_GRID + 1)
        self.terms = Terms(
            {"squares": SQUARES, "columns": across, "rows": across}, MISTAKES, self._name_place
        )

    def _name_place(self, place: str) -> str:
        if ":" not in place:
            return self._words.place(place)
        return _("{player}'s yard").format(player=self._words.called(place.partition(":")[2]))

    def describe(self) -> dict[str, object]:
        track, rules = self._board.track, self._board.rules
        colours = {
            "players": track.players,
            "colours": [(each, self._words.player(each)) for each in COLOURS],
        }
        if not track.is_numbered:
            rows = track.size[1]
            cells = {place: [(x, rows - 1 - y) for x, y in own] for place, own in track.cells.items()}
            return {"marking": "arms", "cells": cells, "routes": list(track.routes.values()), **colours}
        marks = {
            "jumps": [(int(source), int(target or 0)) for source, target in rules.jumps.items()],
            "waits": [(int(place), turns) for place, turns in rules.waits.items()],
            "repeats": list(map(int, rules.repeats)),
            "rerolls": list(map(int, rules.rerolls)),
        }
        usual = marks if self._words.theme.is_standard else {name: [] for name in marks}
        size = {
            "squares": len(track.cells),
            "columns": track.size[0],
            "rows": track.size[1],
            "dice": rules.dice,
        }
        return {"marking": "track", "inRows": track.shape == ROWS, "usual": {**size, **usual}, **colours}

    def file(self, draft: Mapping[str, object], title: str) -> tuple[str, dict[str, Point]]:
        players = draft.get("players", [*self._board.track.players])
        if not isinstance(players, list) or any(each not in COLOURS for each in players):
            raise BadInput(f'"players" cannot be {short_repr(players)}')
        if len(set(players)) < len(players):
            raise BadInput(_("Give each player a colour of their own."))
        if not self._board.track.is_numbered:
            return format_file(self._board.kind, title, {"players": players}), {}
        points = cast(list[Point], check_rows(draft.get("points", []), "points", int, float))
        values = {"players": players, **self._parse_shape(draft, points), **_parse_marks(draft)}
        values["dice"] = require_choice({"dice": self._board.rules.dice, **draft}, "dice", (1, 2))
        dots = {str(number): point for number, point in enumerate(points, 1)}
        return format_file(self._board.kind, title, values), dots

    def _parse_shape(self, draft: Mapping[str, object], points: list[Point]) -> dict[str, object]:
        """The keys for the track's size and shape. A usual board has none, and so keeps its other rules."""
        track = self._board.track
        if "corners" in draft:
            columns, rows = (require_choice(draft, key, self.terms.sizes[key]) for key in ("columns", "rows"))
            shape: dict[str, object] = {"shape": ROWS, "columns": columns}
        else:
            shape, columns, rows = {}, len(points), 1
        if columns * rows not in SQUARES:
            text = _("Mark the track first. It has {0} to {1} squares.")
            raise BadInput(text.format(SQUARES[0], SQUARES[-1]))
        return shape if columns * rows == len(track.cells) else {"squares": columns * rows, **shape}


def _parse_marks(draft: Mapping[str, object]) -> dict[str, object]:
    marks: dict[str, object] = {}
    for key in ("jumps", "waits"):
        pairs = check_rows(draft.get(key, []), key, int)
        if any(len(pair) != 2 for pair in pairs):
            raise BadInput(f'"{key}" is a list of pairs, not {short_repr(pairs)}')
        marks[key] = {str(square): value for square, value in pairs}
    return marks | {key: check_rows([draft.get(key, [])], key, int)[0] for key in ("repeats", "rerolls")}
