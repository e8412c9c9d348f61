"""The printable kit of Vacation Migration."""

from dataclasses import replace
from functools import partial

from engine.games.migration.board import Board
from engine.games.migration.board_writer import print_digest
from engine.games.migration.pieces import (
    DECKS,
    FEWEST_TEAMS,
    ICEBERG,
    LARGEST_TEAM,
    SHARK,
    TEAMS,
    penguin,
    pieces_for,
    ship,
)
from firmware.games.migration import board_art, figures
from firmware.games.migration.figures import COLOURS
from firmware.games.migration.own_art import OwnArt
from firmware.games.migration.rule_pages import rules_for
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
OTHER_BLOCKS = (("Blue ship", 0), ("Orange ship", 63), ("Shark", 126))


def _draw_pieces(pen: Pen, teams: tuple[str, ...], pieces: tuple[PieceDesign, ...]) -> dict[str, Box]:
    below = 28 + 26 * len(teams)
    # For each piece: its label, how many are needed and spare, its corner, and how many lie in a row.
    blocks = (
        *((f"{team.title()} penguins", LARGEST_TEAM, 3, (0, 28 + 26 * n), 8) for n, team in enumerate(teams)),
        *((label, 1, 1, (left, below), 2) for label, left in OTHER_BLOCKS),
        ("Icebergs", len(teams), 2, (0, below + 36), 3),
    )
    boxes: dict[str, Box] = {}
    for piece, (label, needed, spares, (left, top), across) in zip(pieces, blocks, strict=True):
        size, pitch = piece.diameter_mm, piece.diameter_mm + CUT_GAP_MM
        pen.text(left, top, f"{label}: {needed}, and {spares} spare", 3.6)
        for index in range(needed + spares):
            x, y = left + (index % across + 0.5) * pitch, top + 2 + (index // across + 0.5) * pitch
            cut_out(pen, piece.draw, size, x, y)
            boxes.setdefault(piece.name, (x - size / 2, y - size / 2, size, size))
    return boxes


def _making(page: int) -> str:
    return (
        f"Glue page {page} to the cereal box. Cut along the straight lines, then snip off the "
        "corners. A second layer of card makes them easier for small fingers to lift."
    )


def kit_design(board: Board, art: OwnArt | None = None) -> KitDesign:
    """With no `art`, in the built-in board's layout."""
    pieces = tuple(piece for piece in PIECES if piece.name in pieces_for(board.teams))
    players = f"For {FEWEST_TEAMS}{f' to {len(board.teams)}' * (len(board.teams) > FEWEST_TEAMS)} players."
    colours = f"{', '.join(board.teams[:-1])} and {board.teams[-1]}"
    design = KitDesign(
        game="migration",
        title="Vacation Migration",
        tagline=f"Penguins race from Antarctica to Hawaii. {players}",
        version=board_art.KIT_VERSION,
        size_mm=board_art.board_size(board),
        sheets=frame.sheets(board_art.board_size(board), board_art.MARKER_IDS),
        places=board_art.place_boxes(board),
        patches=frame.patches(board_art.board_size(board), len(COLOURS)),
        draw_board=partial(board_art.draw_board, board=board),
        pieces=pieces,
        cut_outs=(
            Page(
                "The pieces",
                "Glue this page to card. Cut along the straight lines, then snip off the corners.",
                partial(_draw_pieces, teams=board.teams, pieces=pieces),
            ),
        ),
        making=_making(6),
        piece_advice="A penguin is 16 mm across, so it also fits on a 1 euro cent coin or a round 2 x 2 LEGO "
        f"plate. Plain pawns from a shop, about 24 mm tall, in {colours}, can stand in for a whole team.",
        rules=rules_for(board, own=art is not None, lanes=bool(art and art.tiling.lanes)),
    )
    if art is None:
        return design
    return replace(
        design,
        title=board.title or design.title,
        size_mm=art.tiling.size,
        sheets=tuple(art.margins.sheets),
        places=art.places,
        patches=art.margins.patches,
        draw_board=art.draw,
        making=_making(len(art.margins.sheets) + 2),
        edition=print_digest(board),
        draw_part=art.draw,
    )
