"""The printable kit of Vacation Migration."""

from functools import partial

from engine.games.migration.board import Board
from engine.games.migration.pieces import DECKS, ICEBERG, LARGEST_TEAM, SHARK, TEAMS, penguin, ship
from firmware.games.migration import board_art, figures
from firmware.games.migration.figures import COLOURS
from firmware.games.migration.rule_pages import RULES
from firmware.kit.design import KitDesign, PieceDesign

PENGUIN_MM, SHIP_MM, ICEBERG_MM = 16, 26, 38

PIECES = (
    *(
        PieceDesign(
            penguin(team),
            f"{team.title()} penguins",
            PENGUIN_MM,
            COLOURS[team],
            partial(figures.penguin_piece, team=team),
            needed=LARGEST_TEAM,
            spares=3,
            pawn=True,
        )
        for team in TEAMS
    ),
    *(
        PieceDesign(
            ship(deck),
            f"{deck.title()} ship",
            SHIP_MM,
            COLOURS[deck],
            partial(figures.ship_piece, deck=deck),
            1,
            1,
        )
        for deck in DECKS
    ),
    PieceDesign(SHARK, "Shark", SHIP_MM, COLOURS["slate"], figures.shark_piece, 1, 1),
    PieceDesign(
        ICEBERG, "Icebergs", ICEBERG_MM, "#ffffff", figures.iceberg_piece, len(TEAMS), 2, carrier=True
    ),
)


def kit_design(board: Board) -> KitDesign:
    return KitDesign(
        game="migration",
        title="Vacation Migration",
        tagline="Penguins race from Antarctica to Hawaii. For 2 to 4 players.",
        version=board_art.KIT_VERSION,
        size_mm=board_art.board_size(board),
        sheets=board_art.sheets(board),
        places=board_art.place_boxes(board),
        patches=board_art.patches(board),
        draw_board=partial(board_art.draw_board, board=board),
        pieces=PIECES,
        piece_advice="A penguin is 16 mm across, so it also fits on a 1 euro cent coin or a round 2 x 2 LEGO "
        "plate. Plain pawns from a shop, about 24 mm tall, in red, yellow, green and purple, can stand in "
        "for a whole team.",
        rules=RULES,
    )
