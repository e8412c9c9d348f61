"""A Migration board, marked on its photograph."""

from collections.abc import Mapping

from boardside.engine.errors import BadInput, Cause
from boardside.engine.games.migration.board_reader import COLUMNS, EQUATOR, ISLAND, ROWS, SAFE_ICEBERG, WATER
from boardside.engine.games.migration.board_writer import text_of_marks
from boardside.engine.games.migration.pieces import TEAMS
from boardside.firmware.games.base.drafting import Drafting, Mark, Terms, check_rows
from boardside.firmware.games.base.words import Words
from boardside.firmware.language import N_, _
from boardside.vision.appearance import Point

MISTAKES = {
    "no-equator": N_("The board needs an equator. Choose that mark, and tap its row."),
    "broken-equator": N_("Only part of row {row} is the equator. Mark the equator again."),
    "equator-at-edge": N_("The equator needs a row of sea on each side, between it and the homes."),
    "not-a-home": N_("Square {place} is in a row of homes. Make it a home, or open water."),
    "home-at-sea": N_("Square {place} cannot be a home. Homes go in the top row and the bottom row."),
    "split-home": N_("{player}'s home in row {row} is in two parts. Put its squares side by side."),
    "no-home": N_("{player} needs a home in row {row} too."),
    "few-teams": N_("The board needs homes for {least} teams or more."),
    "no-such-mark": N_("The mark on {place} will not do. A ship has at most {most} stops."),
    "belongs-north": N_("The mark on {place} belongs between the equator and the top of the board."),
    "belongs-south": N_("The mark on {place} belongs between the equator and the bottom of the board."),
    "no-line-up": N_("The orange ship would always block the way across the equator. Move its stops."),
    "always-seen": N_("{player} could never get home without being seen. Move the orange ship's stops."),
}
HOMES = {"colony": N_("{player}'s colony"), "cabana": N_("{player}'s cabana")}
BLUE, ORANGE = "#1660b8", "#e8700a"


class MigrationDrafting(Drafting):
    """Makes a board file from a grid in which each cell has a mark."""

    makes_boards = True

    def __init__(self, words: Words) -> None:
        self._words = words
        self.terms = Terms({"columns": COLUMNS, "rows": ROWS}, MISTAKES, self._name_place)

    @property
    def palette(self) -> tuple[Mark, ...]:
        players = {team: self._words.player(team) for team in TEAMS}
        return (
            Mark(WATER, _("Open water")),
            Mark(EQUATOR, _("Equator"), short=EQUATOR),
            Mark(ISLAND, _("Safe island"), short=_("Island")),
            Mark(SAFE_ICEBERG, _("Safe iceberg"), short=_("Iceberg")),
            Mark("B", _("The blue ship's stops, in order"), numbered=True, colour=BLUE),
            Mark("O", _("The orange ship's stops, in order"), numbered=True, colour=ORANGE),
            *(
                Mark(team, _("{player}'s home").format(player=name), short=name)
                for team, name in players.items()
            ),
        )

    def _name_place(self, place: str) -> str:
        kind, _colon, team = place.partition(":")
        return _(HOMES[kind]).format(player=self._words.player(team)) if team else place

    def blank(self, columns: int, rows: int) -> list[list[str]]:
        """A grid of open water, with the equator across its middle and a row of homes at each end."""
        if columns not in COLUMNS or rows not in ROWS:
            text = _("A board has {0} to {1} columns and {2} to {3} rows.")
            raise BadInput(text.format(COLUMNS[0], COLUMNS[-1], ROWS[0], ROWS[-1]))
        colonies = [TEAMS[column * min(columns, len(TEAMS)) // columns] for column in range(columns)]
        turn = colonies.index(TEAMS[2])
        seas = [[EQUATOR if line == (rows - 1) // 2 else WATER] * columns for line in range(1, rows - 1)]
        return [colonies[turn:] + colonies[:turn], *seas, colonies]

    def file(self, draft: Mapping[str, object], title: str) -> tuple[str, dict[str, Point]]:
        marks = [list(map(str, row)) for row in check_rows(draft.get("marks"), "marks", str)]
        if not marks or not all(
            row and all(mark in (WATER, EQUATOR) or mark.isalnum() for mark in row) for row in marks
        ):
            raise BadInput('"marks" must be rows of the marks of a map')
        for number, row in enumerate(reversed(marks), 1):
            if 0 < row.count(EQUATOR) < len(row):  # in a file, "ISLE = = =" would pass for the next key
                raise BadInput(Cause.of("broken-equator", "the equator is a whole row of =", row=number))
        return text_of_marks(marks, title), {}
