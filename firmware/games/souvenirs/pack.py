"""Vacation Souvenirs, put together."""

from engine.games.souvenirs.board import built_in_board
from engine.games.souvenirs.game import Souvenirs
from engine.games.souvenirs.pieces import FACES_UP, FIGURES, ZONE_SIZE
from firmware.games.pack import GamePack
from firmware.games.souvenirs.kit import kit_design
from firmware.games.souvenirs.narration import SouvenirsNarration
from firmware.games.souvenirs.pictures import SouvenirsPictures
from firmware.games.souvenirs.tabletop import SouvenirsTabletop
from firmware.games.souvenirs.words import SouvenirsWords


def souvenirs_pack() -> GamePack:
    board = built_in_board()
    rules, words = Souvenirs(board), SouvenirsWords(board)
    demo = rules.full_set_up.without(FIGURES[-1])
    pictures, narration = SouvenirsPictures(board, words), SouvenirsNarration(words)
    return GamePack(
        rules,
        kit_design(board),
        words,
        pictures,
        narration,
        SouvenirsTabletop(rules),
        demo,
        FACES_UP * ZONE_SIZE,
    )
