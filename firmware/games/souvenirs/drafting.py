"""A Souvenirs board, marked on its photograph."""

from collections.abc import Mapping
from typing import cast

from boardside.engine.errors import BadInput
from boardside.engine.games.souvenirs.board_writer import text_of_dots
from boardside.firmware.games.base.drafting import Drafting, Mark, Terms, check_rows
from boardside.firmware.language import N_
from boardside.vision.appearance import Point

MISTAKES = {
    "no-dots": N_("Mark the board's dots on the picture first."),
    "many-dots": N_("A board has at most {most} dots, and this one has {count}."),
    "token-count": N_("The board needs exactly {needed} dots with a token, and it has {count}."),
    "many-lines": N_("Too many lines meet at dot {place}. The most is {most}."),
    "cut-off": N_("There is no way from dot {other} to dot {place}. Add the lines that are missing."),
}


class SouvenirsDrafting(Drafting):
    """Makes a board file from dots and the lines between them."""

    makes_boards = True
    palette: tuple[Mark, ...] = ()
    terms = Terms(mistakes=MISTAKES)

    def blank(self, columns: int, rows: int) -> list[list[str]]:
        raise BadInput("this game's board is no grid")

    def file(self, draft: Mapping[str, object], title: str) -> tuple[str, dict[str, Point]]:
        dots = cast(list[list[float]], check_rows(draft.get("dots"), "dots", int, float, bool))
        lines = cast(list[list[int]], check_rows(draft.get("lines"), "lines", int))
        if any(len(dot) != 3 for dot in dots) or any(len(line) != 2 for line in lines):
            raise BadInput("a dot is x, y and whether it has a token, and a line is two dots' numbers")
        spots = [(x, y, bool(token)) for x, y, token in dots]
        text, names = text_of_dots(spots, [(a, b) for a, b in lines], title)
        return text, {name: spot[:2] for name, spot in zip(names, spots, strict=True)}
