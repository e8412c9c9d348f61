"""The printable kit of Vacation Souvenirs."""

from dataclasses import replace
from functools import partial

from engine.games.souvenirs.board import Board
from engine.games.souvenirs.board_writer import rules_digest
from engine.games.souvenirs.pieces import BACK, NUMBERS, TRAVELLERS, token, traveller
from firmware.games.souvenirs import board_art, discs
from firmware.games.souvenirs.cut_outs import PAGES
from firmware.games.souvenirs.discs import COLOURS, DISC_MM, TOKEN_GREEN
from firmware.games.souvenirs.own_art import OwnArt
from firmware.games.souvenirs.rule_pages import RULES
from firmware.kit import frame
from firmware.kit.design import KitDesign, PieceDesign

PIECES = (
    PieceDesign(BACK, DISC_MM, TOKEN_GREEN, discs.token_back),
    *(PieceDesign(token(n), DISC_MM, TOKEN_GREEN, partial(discs.token_face, number=n)) for n in NUMBERS),
    *(
        PieceDesign(traveller(t), DISC_MM, COLOURS[t], partial(discs.traveller, name=t), stand=True)
        for t in TRAVELLERS
    ),
)


def _making(page: int) -> str:
    return (
        f"Pages {page} and {page + 1} fold over a square of cereal box, which keeps the numbers secret. "
        f"Glue page {page + 2} to card and cut it up. Cut page {page + 3} in four. "
        f"Pages {page + 4} and {page + 5} stay whole."
    )


def kit_design(board: Board, art: OwnArt | None = None) -> KitDesign:
    """With no `art`, in the built-in board's layout."""
    design = KitDesign(
        game="souvenirs",
        title="Vacation Souvenirs",
        tagline="A memory game for 2 to 4 players, aged 3 and up.",
        version=board_art.KIT_VERSION,
        size_mm=board_art.SIZE_MM,
        sheets=frame.sheets(board_art.SIZE_MM, board_art.MARKER_IDS),
        places=board_art.place_boxes(board),
        patches=frame.patches(board_art.SIZE_MM, len(board_art.BUNTING)),
        draw_board=partial(board_art.draw_board, board=board),
        pieces=PIECES,
        cut_outs=PAGES,
        making=_making(6),
        piece_advice="Each traveller is a disc. A LEGO figure can stand on its white middle, on a "
        "blob of sticky tack. Keep the coloured rim clear: the camera knows the traveller by it.",
        rules=RULES,
    )
    if art is None:
        return design
    unclear = ["-".join(path) for path in art.unclear]
    return replace(
        design,
        title=board.title or design.title,
        size_mm=art.tiling.size,
        sheets=tuple(art.margins.sheets),
        places=art.places,
        patches=art.margins.patches,
        draw_board=art.draw,
        making=_making(len(art.margins.sheets) + 2),
        edition=rules_digest(board),
        draw_part=art.draw,
        cautions=(f"these lines cross a dot or a marker in the kit: {', '.join(unclear)}",) * bool(unclear),
    )
