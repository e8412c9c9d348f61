"""A race, put together."""

from collections.abc import Callable

from boardside.engine.board_file import BoardFile
from boardside.engine.games.race.board import Board
from boardside.engine.games.race.board_reader import KIND, PRESETS, board_of, preset
from boardside.engine.games.race.board_writer import print_digest, rules_digest, text_of_board
from boardside.engine.games.race.game import Race
from boardside.firmware.games.pack import GamePack
from boardside.firmware.games.race.board_art import BoardArt
from boardside.firmware.games.race.coach import RaceCoach
from boardside.firmware.games.race.drafting import RaceDrafting
from boardside.firmware.games.race.kit import kit_design
from boardside.firmware.games.race.narration import RaceNarration
from boardside.firmware.games.race.pictures import RacePictures
from boardside.firmware.games.race.tabletop import RaceTabletop
from boardside.firmware.games.race.themes import THEMES
from boardside.firmware.games.race.words import RaceWords

DEMO_TEAM = 2


def _builder_of(kind: str) -> Callable[[BoardFile | None], GamePack]:
    def build(file: BoardFile | None = None) -> GamePack:
        """The pack for a file's board, or for the built-in one. Raises `BadBoard`."""
        board = preset(kind) if file is None else board_of(file, kind)
        if file is None or rules_digest(board) == rules_digest(preset(kind)):
            return _build_pack(preset(kind), is_built_in=True)
        return _build_pack(board, is_built_in=False)

    return build


PRESET_BUILDERS = tuple(map(_builder_of, PRESETS))
"""One for each race that comes with Boardside."""


def race_pack(file: BoardFile) -> GamePack:
    """The pack for a race that is wholly a family's own. Raises `BadBoard`."""
    return _build_pack(board_of(file, KIND), is_built_in=False)


def _build_pack(board: Board, is_built_in: bool) -> GamePack:
    game = Race(board, board.kind if is_built_in else f"{board.kind}-{rules_digest(board)}")
    theme, track, edition = THEMES[board.kind], board.track, "" if is_built_in else print_digest(board)
    art, words = BoardArt(board, theme, edition), RaceWords(game, theme)
    rows = track.size[1]
    return GamePack(
        game,
        kit_design(board, theme, art, edition),
        words,
        RacePictures(track, words),
        RaceNarration(words),
        RaceTabletop(game, art),
        RaceDrafting(board, words),
        game.set_up_for(game.seats[:2], min(DEMO_TEAM, board.rules.pieces)),
        cells={place: tuple((x, rows - 1 - y) for x, y in cells) for place, cells in track.cells.items()},
        board_text="" if is_built_in else text_of_board(board),
        summary=_summarise(board),
        coach=RaceCoach(),
    )


def _summarise(board: Board) -> str:
    """The board in one line, for `boardside check`."""
    track, rules = board.track, board.rules
    way = f"{len(track.cells)} squares" if track.is_numbered else f"{len(track.shared)} shared squares"
    counts = {"jumps": rules.jumps, "repeats": rules.repeats, "waits": rules.waits, "safe": rules.safe}
    special = "".join(f", {name} {len(places)}" for name, places in counts.items() if places)
    dice, pieces = ("one die", "two dice")[rules.dice - 1], f"{rules.pieces} piece{'s' * (rules.pieces > 1)}"
    return f"{way}{special}; {dice}; {pieces} each for {', '.join(track.players)}; finish {rules.finish}"
