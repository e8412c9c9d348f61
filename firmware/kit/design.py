"""What a game tells the kit maker about itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from firmware.kit.pen import Pen
from vision.appearance import Box, Patch, Point, Sheet

Drawing = Callable[[Pen], None]


@dataclass(frozen=True)
class PieceDesign:
    name: str
    diameter_mm: int
    colour: str
    draw: Drawing
    """Draws the disc around the origin."""
    carrier: bool = False
    pawn: bool = False
    stand: bool = False
    """These three are as in `vision.appearance.Sample`."""


@dataclass(frozen=True)
class Page:
    """A page of things to cut out."""

    title: str
    advice: str
    draw: Callable[[Pen], dict[str, Box]]
    """Draws below the heading, and returns where the first of each piece lies."""


@dataclass(frozen=True)
class Section:
    """A few sentences of a kit's rules, beside a picture.

    Attributes:
        heading: A word or two.
        text: To be read aloud.
        picture: A function that draws with a `Pen`, within 30 mm around the origin.
    """

    heading: str
    text: str
    picture: Drawing


@dataclass(frozen=True)
class KitDesign:
    game: str
    title: str
    tagline: str
    version: int
    size_mm: Point
    sheets: tuple[Sheet, ...]
    places: Mapping[str, Box]
    patches: tuple[Patch, ...]
    draw_board: Drawing
    """Draws the assembled board, less its markers."""
    pieces: tuple[PieceDesign, ...]
    cut_outs: tuple[Page, ...]
    making: str
    """How to make the pieces, for the first page."""
    piece_advice: str
    rules: tuple[tuple[Section, ...], ...]
    """The sections of each page."""
    edition: str = ""
    """For a board from a file, the digest of what is printed."""
    draw_part: Callable[[Pen, Box], None] | None = None
    """As `draw_board`, but it may leave out what lies beyond a box."""
    cautions: tuple[str, ...] = ()
    """What will not print well."""

    @property
    def markers(self) -> frozenset[int]:
        return frozenset(marker for sheet in self.sheets for marker in sheet.markers)
