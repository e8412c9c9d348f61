"""Vacation Souvenirs, put together."""

from engine.board_file import BoardFile
from engine.games.souvenirs.board import Board
from engine.games.souvenirs.board_reader import KIND, board_of, built_in_board
from engine.games.souvenirs.board_writer import rules_digest, text_of_board
from engine.games.souvenirs.game import Souvenirs
from engine.games.souvenirs.pieces import FACES_UP, FIGURES, ZONE_SIZE
from firmware.games.pack import GamePack
from firmware.games.souvenirs.board_notes import cautions, summary
from firmware.games.souvenirs.coach import SouvenirsCoach
from firmware.games.souvenirs.drafting import SouvenirsDrafting
from firmware.games.souvenirs.kit import kit_design
from firmware.games.souvenirs.narration import SouvenirsNarration
from firmware.games.souvenirs.own_art import OwnArt
from firmware.games.souvenirs.pictures import SouvenirsPictures
from firmware.games.souvenirs.tabletop import SouvenirsTabletop
from firmware.games.souvenirs.words import SouvenirsWords


def souvenirs_pack(file: BoardFile | None = None) -> GamePack:
    """For a file's board, or the built-in one. Raises `BadBoard`."""
    board = built_in_board() if file is None else board_of(file)
    return (
        _pack(built_in_board(), None)
        if rules_digest(board) == rules_digest(built_in_board())
        else _pack(board, OwnArt(board))
    )


def _pack(board: Board, art: OwnArt | None) -> GamePack:
    rules, words = Souvenirs(board, f"{KIND}-{rules_digest(board)}" if art else KIND), SouvenirsWords(board)
    pictures = SouvenirsPictures(board, words)
    return GamePack(
        rules,
        kit_design(board, art),
        words,
        pictures,
        SouvenirsNarration(words),
        SouvenirsTabletop(rules),
        SouvenirsDrafting(),
        rules.full_set_up.without(FIGURES[-1]),
        FACES_UP * ZONE_SIZE,
        cells={dot: (cell,) for dot, cell in board.cells.items()},
        board_text=text_of_board(board) if art else "",
        summary=summary(board),
        cautions=tuple(cautions(board)),
        coach=SouvenirsCoach(board, words, pictures),
    )
