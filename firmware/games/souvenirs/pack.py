"""Vacation Souvenirs, put together."""

from boardside.engine.board_file import BoardFile
from boardside.engine.games.souvenirs.board import Board
from boardside.engine.games.souvenirs.board_reader import KIND, board_of, built_in_board
from boardside.engine.games.souvenirs.board_writer import rules_digest, text_of_board
from boardside.engine.games.souvenirs.game import Souvenirs
from boardside.engine.games.souvenirs.pieces import FACES_UP, FIGURES, ZONE_SIZE
from boardside.firmware.games.pack import GamePack
from boardside.firmware.games.souvenirs.board_notes import find_cautions, summarise_board
from boardside.firmware.games.souvenirs.coach import SouvenirsCoach
from boardside.firmware.games.souvenirs.drafting import SouvenirsDrafting
from boardside.firmware.games.souvenirs.kit import kit_design
from boardside.firmware.games.souvenirs.landmarks import Landmarks
from boardside.firmware.games.souvenirs.narration import SouvenirsNarration
from boardside.firmware.games.souvenirs.own_art import OwnArt
from boardside.firmware.games.souvenirs.pictures import SouvenirsPictures
from boardside.firmware.games.souvenirs.tabletop import SouvenirsTabletop
from boardside.firmware.games.souvenirs.words import SouvenirsWords


def souvenirs_pack(file: BoardFile | None = None) -> GamePack:
    """The pack for a file's board, or for the built-in one. Raises `BadBoard`."""
    board = built_in_board() if file is None else board_of(file)
    if rules_digest(board) == rules_digest(built_in_board()):
        return _build_pack(built_in_board(), None)
    return _build_pack(board, OwnArt(board))


def _build_pack(board: Board, art: OwnArt | None) -> GamePack:
    rules, words = Souvenirs(board, f"{KIND}-{rules_digest(board)}" if art else KIND), SouvenirsWords(board)
    pictures, landmarks = SouvenirsPictures(board, words), Landmarks(board, words, art is None)
    return GamePack(
        rules,
        kit_design(board, art),
        words,
        pictures,
        SouvenirsNarration(words, landmarks),
        SouvenirsTabletop(rules),
        SouvenirsDrafting(),
        rules.full_set_up.without(FIGURES[-1]),
        FACES_UP * ZONE_SIZE,
        cells={dot: (cell,) for dot, cell in board.cells.items()},
        board_text=text_of_board(board) if art else "",
        summary=summarise_board(board),
        cautions=tuple(find_cautions(board)),
        coach=SouvenirsCoach(board, landmarks, pictures),
    )
