"""Draughts, put together."""

from boardside.engine.games.draughts.game import Draughts
from boardside.engine.games.draughts.rules import MEN_A_SIDE, SIZE, SQUARES
from boardside.firmware.games.base.drafting import Drafting
from boardside.firmware.games.draughts.coach import DraughtsCoach
from boardside.firmware.games.draughts.kit import kit_design
from boardside.firmware.games.draughts.narration import DraughtsNarration
from boardside.firmware.games.draughts.pictures import DraughtsPictures
from boardside.firmware.games.draughts.tabletop import DraughtsTabletop
from boardside.firmware.games.draughts.words import DraughtsWords
from boardside.firmware.games.pack import GamePack


def draughts_pack() -> GamePack:
    """The pack for draughts, which has only one board."""
    rules, words = Draughts(), DraughtsWords()
    pictures = DraughtsPictures(words)
    return GamePack(
        rules,
        kit_design(),
        words,
        pictures,
        DraughtsNarration(words),
        DraughtsTabletop(),
        Drafting(),
        rules.full_set_up,
        cells={square: ((column, SIZE - 1 - row),) for square, (column, row) in SQUARES.items()},
        summary=f"{SIZE} x {SIZE} squares, {MEN_A_SIDE} men a side",
        coach=DraughtsCoach(pictures),
    )
