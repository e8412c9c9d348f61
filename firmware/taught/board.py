"""A board that was taught: what was photographed, and the `Appearance` that follows from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from boardside.firmware.taught.cards import CARD_MM, MARKER_MM, marker_cells, set_of
from boardside.firmware.taught.file import Fields, pack, unpack
from boardside.firmware.taught.pieces import Piece, decode_jpeg, samples_of
from boardside.firmware.taught.portrait import StoredPortrait
from boardside.vision.appearance import (
    EMPTY_PX_PER_MM,
    Appearance,
    Box,
    Picture,
    Portrait,
    Quad,
    Sheet,
    corners,
)
from boardside.vision.arrays import WHITE
from boardside.vision.art_reader import ArtReader
from boardside.vision.reader import Reader

CARD_PX_PER_MM = 6
CARD_BLACK = 50


@dataclass(frozen=True)
class Taught:
    """The result of a lesson: a board's photograph, places and pieces.

    Lengths are millimetres from the top left of `picture`.
    """

    size_mm: tuple[int, int]
    cards: Mapping[int, Quad]
    places: Mapping[str, Box]
    photo: bytes
    """A JPEG of the playing area, flattened, with white paper at `WHITE`. All around it is blank."""
    pieces: tuple[Piece, ...] = ()
    portrait: StoredPortrait | None = None
    """The picture by which it is found, if it has no `cards`."""
    blemished: tuple[str, ...] = ()
    """Places that the lesson showed bare, and yet unlike `photo`."""

    @property
    def card_set(self) -> int | None:
        return set_of(next(iter(self.cards))) if self.cards else None

    def picture(self, px_per_mm: int = EMPTY_PX_PER_MM) -> Picture:
        """The empty board with its cards, in BGR."""
        size = self.size_mm[0] * px_per_mm, self.size_mm[1] * px_per_mm
        board = cv2.convertScaleAbs(decode_jpeg(self.photo), alpha=255 / WHITE)
        smooth = cv2.INTER_CUBIC if size[0] > board.shape[1] else cv2.INTER_AREA
        board = cv2.resize(board, size, interpolation=smooth)
        quiet, side = (CARD_MM - MARKER_MM) // 2 * CARD_PX_PER_MM, MARKER_MM * CARD_PX_PER_MM
        square = np.array(corners((quiet - 0.5, quiet - 0.5, side, side)), np.float32)
        for marker, outline in self.cards.items():
            cells = cv2.resize(marker_cells(marker), (side, side), interpolation=cv2.INTER_NEAREST)
            card = np.pad(np.maximum(cells, CARD_BLACK), quiet, constant_values=255)
            card = cv2.GaussianBlur(cv2.merge([card] * 3), (0, 0), 0.4 * CARD_PX_PER_MM / px_per_mm)
            view = cv2.getPerspectiveTransform(square, np.array(outline, np.float32) * px_per_mm - 0.5)
            cv2.warpPerspective(card, view, size, board, borderMode=cv2.BORDER_TRANSPARENT)
        return np.asarray(board, dtype=np.uint8)

    def appearance(self, name: str, piles: Mapping[str, str]) -> Appearance:
        """Describe the board for a reader.

        `name` becomes `Reading.game`. `piles` are the places where pieces may be heaped.
        """
        sheet = Sheet("A", (0, 0, *self.size_mm), {}, self.cards)
        samples = samples_of(self.pieces)
        return Appearance(
            name,
            self.picture(),
            (sheet,),
            self.places,
            samples,
            piles=piles,
            photographed=True,
            blemished=frozenset(self.blemished),
        )

    def portray(self, name: str, piles: Mapping[str, str], kind: str = "") -> Portrait | None:
        """What an `ArtReader` needs of a board that has no cards. See `appearance` and `Portrait`."""
        if (kept := self.portrait) is None:
            return None
        load, draw = partial(decode_jpeg, kept.photo), partial(self.appearance, name, piles)
        return Portrait(name, kind, load, draw, kept.box, self.places, kept.cell_mm, kept.heading)

    def reader(self, name: str, piles: Mapping[str, str]) -> Reader:
        """Make a reader for this board alone. The arguments are as for `appearance`."""
        portrait = self.portray(name, piles)
        return ArtReader([portrait]) if portrait else Reader([self.appearance(name, piles)])

    def to_bytes(self) -> bytes:
        return pack(Fields(*(getattr(self, name) for name in Fields._fields)))

    @staticmethod
    def from_bytes(data: bytes) -> "Taught":
        """Read the contents of a `.taught` file. Raises `BadInput`."""
        return Taught(*unpack(data))
