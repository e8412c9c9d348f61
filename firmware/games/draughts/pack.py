"""Draughts, put together."""

from engine.board_file import BoardFile
from engine.games.draughts.game import Draughts
from engine.games.draughts.rules import MEN_A_SIDE, SIZE, SQUARES
from firmware.games.draughts.coach import DraughtsCoach
from firmware.games.draughts.kit import kit_design
from firmware.games.draughts.narration import DraughtsNarration
from firmware.games.draughts.pictures import DraughtsPictures
from firmware.games.draughts.tabletop import DraughtsTabletop
from firmware.games.draughts.words import DraughtsWords
from firmware.games.pack import GamePack
from firmware.games.simple.pack import NoDrafting


def draughts_pack(file: BoardFile | None = None) -> GamePack:
    """There is only one board, so a file has no map and gives the built-in game. Raises `BadBoard`."""
    if file is not None:
        _check_file(file)
    rules, words = Draughts(), DraughtsWords()
    pictures = DraughtsPictures(words)
    return GamePack(
        rules,
        kit_design(),
        words,
        pictures,
        DraughtsNarration(words),
        DraughtsTabletop(),
        NoDrafting(),
        rules.full_set_up,
        cells={square: ((column, SIZE - 1 - row),) for square, (column, row) in SQUARES.items()},
        summary=f"{SIZE} x {SIZE} squares, {MEN_A_SIDE} men a side",
        coach=DraughtsCoach(pictures),
    )


def _check_file(file: BoardFile) -> None:
    file.allow(())
    file.title()
    if file.value("map") is not None:
        file.blame(
            file.line("map"), f"draughts is always played on {SIZE} x {SIZE} squares: leave the map out"
        )
    file.settle()
