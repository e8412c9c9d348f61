"""A Migration board, marked on its photograph."""

from collections.abc import Mapping

from engine.errors import BadInput
from engine.games.migration.board_reader import COLUMNS, EQUATOR, ISLAND, ROWS, SAFE_ICEBERG, WATER
from engine.games.migration.board_writer import text_of_marks
from engine.games.migration.pieces import TEAMS
from firmware.games.drafting import Mark, rows_of
from firmware.games.pack import Words
from firmware.language import _
from vision.appearance import Point


class MigrationDrafting:
    def __init__(self, words: Words) -> None:
        self._words = words

    @property
    def palette(self) -> tuple[Mark, ...]:
        return (
            Mark(WATER, _("Open water")),
            Mark(EQUATOR, _("Equator")),
            Mark(ISLAND, _("Safe island")),
            Mark(SAFE_ICEBERG, _("Safe iceberg")),
            Mark("B", _("The blue ship's stops, in order"), numbered=True),
            Mark("O", _("The orange ship's stops, in order"), numbered=True),
            *(Mark(team, _("{player}'s home").format(player=self._words.player(team))) for team in TEAMS),
        )

    def blank(self, columns: int, rows: int) -> list[list[str]]:
        if columns not in COLUMNS or rows not in ROWS:
            text = _("A board has {0} to {1} columns and {2} to {3} rows.")
            raise BadInput(text.format(COLUMNS[0], COLUMNS[-1], ROWS[0], ROWS[-1]))
        colonies = [TEAMS[column * min(columns, len(TEAMS)) // columns] for column in range(columns)]
        turn = colonies.index(TEAMS[2])
        seas = [[EQUATOR if line == (rows - 1) // 2 else WATER] * columns for line in range(1, rows - 1)]
        return [colonies[turn:] + colonies[:turn], *seas, colonies]

    def file(self, draft: Mapping[str, object], title: str) -> tuple[str, dict[str, Point]]:
        marks = [list(map(str, row)) for row in rows_of(draft.get("marks"), "marks", str)]
        if not marks or not all(
            row and all(mark in (WATER, EQUATOR) or mark.isalnum() for mark in row) for row in marks
        ):
            raise BadInput('"marks" must be rows of the marks of a map')
        return text_of_marks(marks, title), {}
