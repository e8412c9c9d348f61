"""The kit's own drawing as pixels, for the camera and the simulator."""

from collections.abc import Mapping
from functools import partial

import cv2
import numpy as np
import pypdfium2
from reportlab.lib.units import mm

from firmware.kit.design import Drawing, KitDesign, PieceDesign
from firmware.kit.markers import draw_marked_board
from firmware.kit.pen import Pen
from vision.appearance import EMPTY_PX_PER_MM, SAMPLE_PX_PER_MM, Appearance, Picture, Point, Sample


def rasterise(draw: Drawing, size_mm: Point, px_per_mm: float) -> Picture:
    pen = Pen(size_mm)
    with pen.page():
        draw(pen)
    width, height = (round(length * px_per_mm) for length in size_mm)
    document = pypdfium2.PdfDocument(pen.finish())
    try:
        # PDFium rounds the size up, so stay a hair below the exact scale.
        bitmap = document[0].render(scale=px_per_mm / mm * (1 - 1e-6), rev_byteorder=False)
        return np.array(bitmap.to_numpy()[:height, :width, :3], dtype=np.uint8)
    finally:
        document.close()


def board_picture(design: KitDesign, px_per_mm: int) -> Picture:
    # PDFium snaps boxes to whole pixels. Drawing finer and shrinking keeps the markers in their places.
    fine = rasterise(partial(draw_marked_board, design=design), design.size_mm, 2 * px_per_mm)
    return np.asarray(cv2.resize(fine, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), dtype=np.uint8)


def piece_picture(piece: PieceDesign, px_per_mm: int) -> Picture:
    def draw(pen: Pen) -> None:
        with pen.at(piece.diameter_mm / 2, piece.diameter_mm / 2):
            piece.draw(pen)

    return rasterise(draw, (piece.diameter_mm, piece.diameter_mm), px_per_mm)


def appearance_of(design: KitDesign, piles: Mapping[str, str]) -> Appearance:
    samples = tuple(
        Sample(p.name, piece_picture(p, SAMPLE_PX_PER_MM), p.carrier, p.pawn) for p in design.pieces
    )
    empty = board_picture(design, EMPTY_PX_PER_MM)
    return Appearance(design.game, empty, design.sheets, design.places, samples, design.patches, piles)
