"""Making a board file of what is marked on a photograph of the board."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from boardside.engine.errors import BadInput, short_repr
from boardside.vision.appearance import Point


class Mark(NamedTuple):
    """One of the marks that a family can put on a cell: its `text` in the board file, and its `label`."""

    text: str
    label: str
    numbered: bool = False
    """Each use of it takes the next number."""
    short: str = ""
    """What stands for it on the photograph, before its number."""
    colour: str = ""
    """The colour of a disc behind the short form."""


@dataclass(frozen=True)
class Terms:
    """A game's limits and wording, for the page on which a board is marked."""

    sizes: Mapping[str, range] = field(default_factory=dict)
    """The "columns" and "rows" that a grid may have."""
    mistakes: Mapping[str, str] = field(default_factory=dict)
    """The untranslated words for each reason of a `Cause` that marking can give."""
    place: Callable[[str], str] = str
    """A place's name in a sentence, which no other place has."""


class Drafting:
    """How a family marks a board of their own. This default is for a game that has only one board: their copy
    has the same places, so only where those lie is marked."""

    makes_boards = False
    """Whether marking gives a new board file."""
    terms = Terms()

    @property
    def palette(self) -> tuple[Mark, ...]:
        """The marks for a grid's cells. With none, the board is dots and lines."""
        return ()

    def describe(self) -> dict[str, object]:
        """For a game that `makes_boards`: how its places are marked, and what the page must know for that."""
        return {"marking": "squares" if self.palette else "dots"}

    def blank(self, columns: int, rows: int) -> list[list[str]]:
        """A grid's marks to begin with, from the top row down."""
        raise BadInput("this game has no boards but its own")

    def file(self, draft: Mapping[str, object], title: str) -> tuple[str, dict[str, Point]]:
        """Turn a draft into a board file's text, and its dots' places on the photograph.

        Raises `BadInput`.
        """
        raise BadInput("this game has no boards but its own")


def check_rows(value: object, name: str, *kinds: type) -> list[list[object]]:
    """Return `value` if it is a list of lists whose items have these types, or else raise `BadInput`."""
    if not isinstance(value, list) or not all(
        isinstance(row, list) and all(type(item) in kinds for item in row) for row in value
    ):
        raise BadInput(f'"{name}" cannot be {short_repr(value)}')
    return value
