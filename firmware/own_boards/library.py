"""The boards that this run knows, and one reader for them all."""

import logging
import os
from argparse import Namespace
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from boardside.engine.errors import BadInput
from boardside.engine.position import Position
from boardside.engine.reading import Reading
from boardside.firmware.allocator import trim_heap
from boardside.firmware.config.settings import LoadedSettings, Problem
from boardside.firmware.games import all_games
from boardside.firmware.games.board_files import read_board
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import N_
from boardside.firmware.own_boards import shelf
from boardside.firmware.own_boards.board import FOLDER, TAUGHT, OwnBoard
from boardside.firmware.own_boards.readers import Readers
from boardside.firmware.storage.saved_games import LatestJournals
from boardside.firmware.taught.limits import LARGEST_FILE_BYTES
from boardside.firmware.text_files import read_text_file
from boardside.vision.appearance import Appearance, Picture
from boardside.vision.geometry.placement import Placement
from boardside.vision.reader import ReadResult

if TYPE_CHECKING:
    from boardside.firmware.taught.board import Taught

log = logging.getLogger("boardside")


def open_board(path: Path) -> OwnBoard:
    """Read a board file, and the file NAME.taught if there is one beside it."""
    pack, beside = read_board(path), path.with_suffix(TAUGHT)
    if not os.path.isfile(beside):
        return OwnBoard(pack, None, read_text_file(path), os.path.abspath(path))
    # Imported here, since a start with no taught board is quicker without it.
    from boardside.firmware.taught.board import Taught

    try:
        with beside.open("rb") as file:
            taught = Taught.from_bytes(file.read(LARGEST_FILE_BYTES + 1))
        if set(taught.places) != set(pack.rules.places):
            raise BadInput("its places are not those of the board file; teach the board again")
        if unknown := {piece.name for piece in taught.pieces} - set(pack.rules.pieces):
            raise BadInput(f"this game has no {min(unknown)}; teach the board again")
    except (BadInput, OSError) as error:
        raise BadInput(f"{beside}: {getattr(error, 'strerror', error)}") from None
    return OwnBoard(pack, taught, read_text_file(path), os.path.abspath(path))


def open_configured_board(
    loaded: LoadedSettings, arguments: Namespace
) -> tuple[OwnBoard | None, LoadedSettings]:
    """Open the board that the settings name, if any.

    A bad board in the settings file is added to the settings' problems, so that the device still starts. One
    on the command line raises `BadInput`.
    """
    try:
        return open_board(Path(loaded.settings.board)) if loaded.settings.board else None, loaded
    except BadInput as error:
        if arguments.board:
            raise
        problem = Problem(str(error), "mend it with boardside check", N_("Can't use the board file"))
        return None, replace(loaded, problems=(*loaded.problems, problem))


def kept_boards(state: Path) -> list[OwnBoard]:
    """Open the boards that are stored beside the saved games, in the order of `shelf.rank_boards`.

    One that cannot be used is logged and skipped.
    """
    boards = []
    try:
        paths = shelf.rank_boards(state / FOLDER)
    except OSError:
        return []
    for path in paths:
        try:
            boards.append(open_board(path))
        except (BadInput, OSError) as error:
            log.warning("A board is left out: %s", error)
    return boards


class Library:
    """All the boards that this run knows. It reads a picture of any of them."""

    def __init__(self, boards: Iterable[OwnBoard] = (), first: OwnBoard | None = None) -> None:
        """Where two boards look the same, `first` counts, and then the earlier of `boards`."""
        self.first = first.pack if first else None
        self.in_play: Callable[[], Mapping[str, Position]] = dict
        """The position of each unfinished game. It keeps its board, though the file has been edited since."""
        self.taught_in_view: Mapping[str, Taught] = {}
        """For each game, the taught board on which it was last seen, unless that was a printed one."""
        self._boards: list[OwnBoard] = []
        self._expected: list[GamePack] = []
        self._readers = Readers()
        self._latest: ReadResult | None = None
        self._confirmed: tuple[ReadResult, Position] | None = None
        for board in reversed([*filter(None, [first]), *boards]):
            self.add(board)

    def add(self, board: OwnBoard) -> None:
        """Add a board, which takes precedence over the others. Any thread may call this."""
        printed = [OwnBoard(board.pack)] if board.pack.board_text else []
        self._boards = [*([board] if board.taught else []), *printed, *self._boards]

    def expect(self, pack: GamePack) -> None:
        """Know a board by name, though the camera does not look for it. Any thread may call this."""
        if pack.rules.name not in self.packs:
            self._expected = [*self._expected, pack]

    def take_up(self, saved: LatestJournals) -> None:
        """Add the boards that these saved games carry in their journals."""
        for journal in saved:
            if journal.pack and journal.pack.rules.name not in self.packs:
                self._boards = [*self._boards, OwnBoard(journal.pack)]

    @property
    def packs(self) -> dict[str, GamePack]:
        """Every known game, by name."""
        packs: dict[str, GamePack] = {}
        for pack in (
            *filter(None, [self.first]),
            *all_games().values(),
            *(b.pack for b in self._boards),
            *self._expected,
        ):
            packs.setdefault(pack.rules.name, pack)
        return packs

    def pack_named(self, name: str) -> GamePack:
        """The game of this name. Raises `KeyError`."""
        return self.packs[name]

    def pack_of(self, reading: Reading) -> GamePack | None:
        return self.packs.get(reading.game or "")

    @property
    def card_sets(self) -> set[int]:
        """The numbers of the sets of marker cards that are in use."""
        sets = (board.taught.card_set for board in self._boards if board.taught)
        return {number for number in sets if number is not None}

    def confirm(self, reading: Reading, position: Position) -> None:
        """Note that the players agreed with a reading, so that the next `look` learns from it.

        Any thread may call this.
        """
        if (result := self._latest) and result.reading == reading:
            self._confirmed = result, position

    def look(self, picture: Picture, earlier: Placement | None = None) -> ReadResult:
        """Read a picture of whichever board is on the table."""
        confirmed, self._confirmed = self._confirmed, None
        if confirmed:
            self._readers.learn(*confirmed)
        result = self._readers.look(picture, earlier, self._boards, self.in_play())
        if not (earlier and result.placement and result.placement.atlas is earlier.atlas):
            trim_heap()  # a search for the board leaves much behind
        self._latest = result if result.placement and result.placement.atlas.appearance.photographed else None
        if result.placement and result.reading.countable:
            self._note_board_in_view(result.placement.atlas.appearance)
        return result

    def _note_board_in_view(self, appearance: Appearance) -> None:
        """Other threads read `taught_in_view`, so it is replaced and never changed."""
        lessons = (board.taught for board in self._boards if board.taught)
        in_view = {game: each for game, each in self.taught_in_view.items() if game != appearance.game}
        if taught := next((each for each in lessons if each.places is appearance.places), None):
            in_view[appearance.game] = taught
        self.taught_in_view = in_view
