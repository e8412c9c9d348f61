"""Vacation Migration, put together."""

from engine.games.migration.board import built_in_board
from engine.games.migration.game import Migration
from engine.games.migration.pieces import SHARK, TEAMS, colony, penguin
from engine.position import Position
from firmware.games.migration.kit import kit_design
from firmware.games.migration.narration import MigrationNarration
from firmware.games.migration.pictures import MigrationPictures
from firmware.games.migration.tabletop import MigrationTabletop
from firmware.games.migration.words import MigrationWords
from firmware.games.pack import GamePack


def migration_pack() -> GamePack:
    board = built_in_board()
    words = MigrationWords(board)
    teams = [(colony(team), penguin(team)) for team in TEAMS[:3]] * 3
    demo = Position.of([*teams, (board.grid[0, board.equator], SHARK)])
    pictures, narration = MigrationPictures(board, words), MigrationNarration(board, words)
    return GamePack(
        Migration(board), kit_design(board), words, pictures, narration, MigrationTabletop(board), demo
    )
