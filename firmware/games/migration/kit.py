"""The printable kit of Vacation Migration."""

from functools import partial

from engine.games.migration.board import Board
from engine.games.migration.pieces import DECKS, ICEBERG, LARGEST_TEAM, SHARK, TEAMS, penguin, ship
from firmware.games.migration import board_art, figures
from firmware.games.migration.figures import COLOURS
from firmware.games.migration.rule_pages import RULES
from firmware.kit import frame
from firmware.kit.design import KitDesign, Page, PieceDesign
from firmware.kit.pages import CUT_GAP_MM, cut_out
from firmware.kit.pen import Pen
from vision.appearance import Box

PENGUIN_MM, SHIP_MM, ICEBERG_MM = 16, 26, 38

PIECES = (
    *(
        PieceDesign(penguin(t), PENGUIN_MM, COLOURS[t], partial(figures.penguin_piece, team=t), pawn=True)
        for t in TEAMS
    ),
    *(
        PieceDesign(ship(deck), SHIP_MM, COLOURS[deck], partial(figures.ship_piece, deck=deck))
        for deck in DECKS
    ),
    PieceDesign(SHARK, SHIP_MM, COLOURS["slate"], figures.shark_piece),
    PieceDesign(ICEBERG, ICEBERG_MM, "#ffffff", figures.iceberg_piece, carrier=True),
)
BLOCKS = (
    *((f"{team.title()} penguins", LARGEST_TEAM, 3, (0, 28 + 26 * row), 8) for row, team in enumerate(TEAMS)),
    ("Blue ship", 1, 1, (0, 132), 2),
    ("Orange ship", 1, 1, (63, 132), 2),
    ("Shark", 1, 1, (126, 132), 2),
    ("Icebergs", len(TEAMS), 2, (0, 168), 3),
)
"""For each of `PIECES`: its label, how many are needed and spare, its corner, and how many lie in a row."""


def _draw_pieces(pen: Pen) -> dict[str, Box]:
    boxes: dict[str, Box] = {}
    for piece, (label, needed, spares, (left, top), across) in zip(PIECES, BLOCKS, strict=True):
        size, pitch = piece.diameter_mm, piece.diameter_mm + CUT_GAP_MM
        pen.text(left, top, f"{label}: {needed}, and {spares} spare", 3.6)
        for index in range(needed + spares):
            x, y = left + (index % across + 0.5) * pitch, top + 2 + (index // across + 0.5) * pitch
            cut_out(pen, piece.draw, size, x, y)
            boxes.setdefault(piece.name, (x - size / 2, y - size / 2, size, size))
    return boxes


def kit_design(board: Board) -> KitDesign:
    return KitDesign(
        game="migration",
        title="Vacation Migration",
        tagline="Penguins race from Antarctica to Hawaii. For 2 to 4 players.",
        version=board_art.KIT_VERSION,
        size_mm=board_art.board_size(board),
        sheets=frame.sheets(board_art.board_size(board), board_art.MARKER_IDS),
        places=board_art.place_boxes(board),
        patches=frame.patches(board_art.board_size(board), len(COLOURS)),
        draw_board=partial(board_art.draw_board, board=board),
        pieces=PIECES,
        cut_outs=(
            Page(
                "The pieces",
                "Glue this page to card. Cut along the straight lines, then snip off the corners.",
                _draw_pieces,
            ),
        ),
        making="Glue page 6 to the cereal box. Cut along the straight lines, then snip off the "
        "corners. A second layer of card makes them easier for small fingers to lift.",
        piece_advice="A penguin is 16 mm across, so it also fits on a 1 euro cent coin or a round 2 x 2 LEGO "
        "plate. Plain pawns from a shop, about 24 mm tall, in red, yellow, green and purple, can stand in "
        "for a whole team.",
        rules=RULES,
    )
