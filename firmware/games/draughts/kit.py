"""The printable kit of draughts."""

from functools import partial

from boardside.engine.games.draughts.game import Draughts
from boardside.engine.games.draughts.rules import KING, MAN, SIDES
from boardside.firmware.games.draughts import board_art
from boardside.firmware.games.draughts.discs import DISC_MM, RIMS, draw_king, draw_man
from boardside.firmware.games.draughts.rule_pages import translate_rules
from boardside.firmware.kit import frame
from boardside.firmware.kit.design import KitDesign, Page, PieceDesign
from boardside.firmware.kit.markers import kit_ids
from boardside.firmware.kit.pages import CUT_GAP_MM, WIDTH_MM, cut_out
from boardside.firmware.kit.pen import Pen
from boardside.firmware.language import LANGUAGES, SOURCE_LANGUAGE, catalogue_of
from boardside.vision.appearance import Box

ACROSS, MEN_PRINTED, CROWNS_PRINTED, TOP_MM = 6, 13, 11, 24
"""Each side has one man to spare, and with its crowns fills four rows."""
PIECES = {
    name: PieceDesign(name, DISC_MM, RIMS[side], partial(draw, side=side))
    for side in SIDES
    for name, draw in ((MAN[side], draw_man), (KING[side], draw_king))
}


def _draw_pieces(pen: Pen) -> dict[str, Box]:
    pitch, boxes = DISC_MM + CUT_GAP_MM, dict[str, Box]()
    names = [name for side in SIDES for name in [MAN[side]] * MEN_PRINTED + [KING[side]] * CROWNS_PRINTED]
    for number, name in enumerate(names):
        line, column = divmod(number, ACROSS)
        x, y = WIDTH_MM / 2 + (column - (ACROSS - 1) / 2) * pitch, TOP_MM + (line + 0.5) * pitch - 3
        cut_out(pen, PIECES[name].draw, DISC_MM, x, y)
        boxes.setdefault(name, (x - DISC_MM / 2, y - DISC_MM / 2, DISC_MM, DISC_MM))
    return boxes


def kit_design(language: str = SOURCE_LANGUAGE) -> KitDesign:
    """The draughts kit in one language."""
    words = catalogue_of(language)
    return KitDesign(
        game=Draughts.name,
        title=words.gettext("English Draughts"),
        tagline=words.gettext("White cats against black cats, for 2 players aged 5 and up."),
        goal=words.gettext("Jump over all the other side's pieces, or leave it with no move."),
        version=board_art.KIT_VERSION,
        size_mm=board_art.SIZE_MM,
        sheets=frame.make_sheets(board_art.SIZE_MM, kit_ids(board_art.BLOCK)),
        places=board_art.PLACES,
        patches=frame.make_patches(board_art.SIZE_MM, len(board_art.BUNTING)),
        draw_board=board_art.draw_board,
        pieces=tuple(PIECES.values()),
        cut_outs=(
            Page(
                words.gettext("Cats and crowns"),
                words.gettext("Glue this page to card, and cut them out. One cat of each colour is a spare."),
                _draw_pieces,
            ),
        ),
        making=words.gettext("Glue page 6 to a cereal box, and cut out the cats and the crowns."),
        piece_advice=words.gettext(
            "The camera knows the cats by their faces, so keep them face up. Captured cats wait beside the "
            "board. To play with a draughts set of your own, teach it to Boardside."
        ),
        rules=translate_rules(language),
        language=language,
        others=lambda: (kit_design(code) for code in LANGUAGES if code != language),
    )
