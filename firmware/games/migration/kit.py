"""The printable kit of Vacation Migration."""

from dataclasses import replace
from functools import partial

from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.board_writer import print_digest
from boardside.engine.games.migration.pieces import (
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
from boardside.firmware.games.migration import board_art, figures
from boardside.firmware.games.migration.cards import card_pages
from boardside.firmware.games.migration.figures import COLOURS
from boardside.firmware.games.migration.own_art import OwnArt
from boardside.firmware.games.migration.rule_pages import rules_for
from boardside.firmware.kit import frame
from boardside.firmware.kit.design import KitDesign, Page, PieceDesign
from boardside.firmware.kit.die import die_page
from boardside.firmware.kit.markers import kit_ids, renumber_sheets
from boardside.firmware.kit.pages import CUT_GAP_MM, cut_out
from boardside.firmware.kit.pen import Pen
from boardside.firmware.language import N_, SOURCE_LANGUAGE, catalogue_of
from boardside.vision.appearance import Box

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
TEAM_BLOCKS = {
    "red": N_("Red penguins"),
    "yellow": N_("Yellow penguins"),
    "green": N_("Green penguins"),
    "purple": N_("Purple penguins"),
}
OTHER_BLOCKS = ((N_("Blue ship"), 0), (N_("Orange ship"), 63), (N_("Shark"), 126))


def _draw_pieces(pen: Pen, teams: tuple[str, ...], pieces: tuple[PieceDesign, ...]) -> dict[str, Box]:
    below = 28 + 26 * len(teams)
    # For each piece: its label, how many are needed and spare, its corner, and how many lie in a row.
    blocks = (
        *((TEAM_BLOCKS[team], LARGEST_TEAM, 3, (0, 28 + 26 * n), 8) for n, team in enumerate(teams)),
        *((label, 1, 1, (left, below), 2) for label, left in OTHER_BLOCKS),
        (N_("Icebergs"), len(teams), 2, (0, below + 36), 3),
    )
    boxes: dict[str, Box] = {}
    for piece, (label, needed, spares, (left, top), across) in zip(pieces, blocks, strict=True):
        size, pitch = piece.diameter_mm, piece.diameter_mm + CUT_GAP_MM
        count = pen.gettext("{pieces}: {needed}, and {spares} spare")
        pen.text(left, top, count.format(pieces=pen.gettext(label), needed=needed, spares=spares), 3.6)
        for index in range(needed + spares):
            x, y = left + (index % across + 0.5) * pitch, top + 2 + (index // across + 0.5) * pitch
            cut_out(pen, piece.draw, size, x, y)
            boxes.setdefault(piece.name, (x - size / 2, y - size / 2, size, size))
    return boxes


def kit_design(board: Board, art: OwnArt | None = None) -> KitDesign:
    """The current kit for a board. With no `art`, it has the built-in board's layout."""
    return _design_edition(board, art, board_art.KIT_VERSION, SOURCE_LANGUAGE)


def _design_edition(board: Board, art: OwnArt | None, version: int, language: str) -> KitDesign:
    """The kit of one version, in one language."""
    words, size = catalogue_of(language), board_art.board_size(board)
    pieces = tuple(piece for piece in PIECES if piece.name in pieces_for(board.teams))
    players = (
        words.gettext("For {fewest} to {most} players.")
        if len(board.teams) > FEWEST_TEAMS
        else words.gettext("For {fewest} players.")
    ).format(fewest=FEWEST_TEAMS, most=len(board.teams))
    *others, last = (words.gettext(board_art.TEAM_NAMES[team]).lower() for team in board.teams)
    sheets = (
        renumber_sheets(art.margins.sheets, print_digest(board), version, language)
        if art
        else frame.make_sheets(size, kit_ids(board_art.BLOCKS[version, language]))
    )
    design = KitDesign(
        game="migration",
        title=words.gettext("Vacation Migration"),
        tagline=words.gettext("Penguins race from Antarctica to Hawaii.") + f" {players}",
        goal=words.gettext("Be the first to get all your penguins from Antarctica to your cabana in Hawaii."),
        version=version,
        size_mm=size,
        sheets=sheets,
        places=board_art.place_boxes(board),
        patches=frame.make_patches(size, len(COLOURS)),
        draw_board=partial(board_art.draw_board, board=board),
        pieces=pieces,
        cut_outs=(
            Page(
                words.gettext("The pieces"),
                words.gettext(
                    "Glue this page to card. Cut along the straight lines, then snip off the corners."
                ),
                partial(_draw_pieces, teams=board.teams, pieces=pieces),
            ),
        ),
        making=words.gettext(
            "Glue page {page} to the cereal box. Cut along the straight lines, then snip off the "
            "corners. A second layer of card makes them easier for small fingers to lift. The last pages "
            "have the ships' cards and a die, if you want them."
        ).format(page=len(sheets) + 2),
        piece_advice=words.gettext(
            "A penguin is 16 mm across, so it also fits on a 1 euro cent coin or a round 2 x 2 LEGO "
            "plate. Plain pawns from a shop, about 24 mm tall, in {colours}, can stand in for a whole team."
        ).format(colours=words.gettext("{others} and {last}").format(others=", ".join(others), last=last)),
        rules=rules_for(board, art is not None, bool(art and art.tiling.lanes), language),
        language=language,
        extras=(*card_pages(board, language), die_page(language)),
        others=lambda: (
            _design_edition(board, art, *each) for each in board_art.BLOCKS if each[1] != language
        ),
    )
    if art is None:
        return design
    return replace(
        design,
        title=board.title or design.title,
        size_mm=art.tiling.size,
        places=art.places,
        patches=art.margins.patches,
        draw_board=art.draw,
        edition=print_digest(board),
        draw_part=art.draw,
    )
