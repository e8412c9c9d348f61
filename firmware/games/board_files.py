"""Board files: from a user's file to a game's pack. See docs/makers/boards.md."""

from functools import lru_cache
from pathlib import Path

from boardside.engine.board_file import BadBoard, BoardFile
from boardside.engine.errors import BadInput, short_repr
from boardside.firmware.games import all_games, board_builders, game_named
from boardside.firmware.games.pack import GamePack
from boardside.firmware.text_files import read_text_file


def read_board(path: Path) -> GamePack:
    """A game on a board of your own.

    Args:
        path: A board file, as docs/makers/boards.md describes it.

    Raises:
        BadInput: With the line of the first mistake, or why the file cannot be read.
    """
    name = str(path) if str(path).isprintable() else repr(str(path))
    try:
        text = read_text_file(path)
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot read the board {name}: {getattr(error, 'strerror', None) or error}") from None
    return parse_board(text, name)


def parse_board(text: str, source: str = "the board") -> GamePack:
    """The pack for a board file's text. Raises `BadBoard`, whose message names the source."""
    try:
        return _build_pack(text)
    except BadBoard as error:
        raise BadBoard(error.mistakes, source) from None


@lru_cache(maxsize=8)
def _build_pack(text: str) -> GamePack:
    file = BoardFile(text)
    game = file.game({**all_games(), **board_builders()})
    is_unchanging = game in all_games() and has_one_board(game_named(game))
    if game not in board_builders() or (is_unchanging and file.value("map") is None):
        _check_names_game_only(file, game)
        return game_named(game)
    pack = board_builders()[game](file)
    return pack if pack.board_text else game_named(pack.kind)


def has_one_board(pack: GamePack) -> bool:
    """Whether every board for this game has the same places."""
    return not pack.drafting.makes_boards


def _check_names_game_only(file: BoardFile, game: str) -> None:
    """Check the file of a game that has one board, which may do no more than name the game."""
    file.allow(())
    file.title()
    if file.value("map") is not None:
        file.add_mistake(file.line("map"), f"{game} is always played on the same board: leave the map out")
    file.raise_if_mistakes()


def choose_pack(game: str | None, board: Path | None) -> GamePack:
    """The pack that a command's `--game` and `--board` ask for. Raises `BadInput`."""
    if board is None:
        if game is None:
            raise BadInput(f"give --game {' or '.join(all_games())}, or --board FILE")
        return game_named(game)
    pack = read_board(board)
    if game not in (None, pack.kind) and game_named(game).kind != pack.kind:
        raise BadInput(f"--game says {short_repr(game)}, but the board file is for {pack.kind}")
    return pack


def choose_pack_or_default(game: str | None, board: Path | None) -> GamePack:
    """The pack that `--game` and `--board` ask for, or the first game if neither is given."""
    return choose_pack(next(iter(all_games())) if game is None and board is None else game, board)
