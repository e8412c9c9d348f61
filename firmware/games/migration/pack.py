"""Vacation Migration, put together."""

from boardside.engine.board_file import BoardFile
from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.board_reader import KIND, board_of, built_in_board
from boardside.engine.games.migration.board_writer import rules_digest, text_of_board
from boardside.engine.games.migration.game import Migration
from boardside.engine.games.migration.pieces import SHARK, colony, penguin
from boardside.engine.position import Position
from boardside.firmware.games.migration.board_notes import find_cautions, summarise_board
from boardside.firmware.games.migration.coach import MigrationCoach
from boardside.firmware.games.migration.drafting import MigrationDrafting
from boardside.firmware.games.migration.kit import kit_design
from boardside.firmware.games.migration.landmarks import Landmarks
from boardside.firmware.games.migration.narration import MigrationNarration
from boardside.firmware.games.migration.own_art import OwnArt
from boardside.firmware.games.migration.pictures import MigrationPictures
from boardside.firmware.games.migration.tabletop import MigrationTabletop, built_in_harbours
from boardside.firmware.games.migration.words import MigrationWords
from boardside.firmware.games.pack import GamePack


def migration_pack(file: BoardFile | None = None) -> GamePack:
    """The pack for a file's board, or for the built-in one. Raises `BadBoard`."""
    board = built_in_board() if file is None else board_of(file)
    if rules_digest(board) == rules_digest(built_in_board()):
        return _build_pack(built_in_board(), None)
    return _build_pack(board, OwnArt(board))


def _build_pack(board: Board, art: OwnArt | None) -> GamePack:
    words = MigrationWords(board)
    teams = [(colony(team), penguin(team)) for team in board.teams[:3]] * 3
    return GamePack(
        Migration(board, f"{KIND}-{rules_digest(board)}" if art else KIND),
        kit_design(board, art),
        words,
        MigrationPictures(board, words),
        MigrationNarration(words, board, art is None),
        MigrationTabletop(board, art.harbours if art else built_in_harbours(board)),
        MigrationDrafting(words),
        Position.of([*teams, (board.grid[0, board.equator], SHARK)]),
        cells={
            place: tuple((x, board.rows - row) for x, row in cells) for place, cells in board.cells.items()
        },
        board_text=text_of_board(board) if art else "",
        summary=summarise_board(board),
        cautions=tuple(find_cautions(board)),
        coach=MigrationCoach(board, Landmarks(board, words, art is None)),
    )
