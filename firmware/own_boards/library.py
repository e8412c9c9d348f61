"""The boards that this run knows, and one reader for them all.

Only the board on the table is held in memory: when a picture shows another's markers, the reader is changed.
"""

import logging
import os
from argparse import Namespace
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import BadInput
from engine.position import Position
from engine.reading import Reading
from firmware.config.settings import Loaded, Problem
from firmware.games import all_games, kit_reader, printed_editions
from firmware.games.board_files import read_board
from firmware.games.pack import GamePack
from firmware.language import N_
from firmware.own_boards import shelf
from firmware.storage.saved_games import Saved
from firmware.text_files import text_of, write_whole
from vision.appearance import Picture
from vision.geometry.atlas import Atlas
from vision.geometry.locate import FEWEST_MARKERS
from vision.geometry.markers import LARGEST_SEARCH_PX, SEARCH_PX, Pyramid, find_markers
from vision.geometry.placement import Placement
from vision.reader import Reader, Sight

if TYPE_CHECKING:
    from firmware.teach import Taught

FOLDER = "boards"
TAUGHT = ".taught"
MOST_KEPT = 16
"""Of the boards in the folder, the first so many are read."""

log = logging.getLogger("boardside")


@dataclass(frozen=True, eq=False)
class OwnBoard:
    """A board's rules, with what the camera was taught of it, or else as `kit` prints it."""

    pack: GamePack
    taught: "Taught | None" = None
    text: str = ""
    """Its file, comments and all."""
    source: str = ""
    """Where that lies, by which its next edit is known for the same board."""

    @cached_property
    def markers(self) -> frozenset[int]:
        if self.taught:
            return frozenset(self.taught.cards)
        return self.pack.kit.markers

    def among(self, found: Collection[int]) -> int:
        """How many of these markers are its own, in the edition that has the most of them."""
        editions = [self.markers] if self.taught else [kit.markers for kit in self.pack.kit.editions]
        return max(len(markers.intersection(found)) for markers in editions)

    def reader(self) -> Reader:
        rules = self.pack.rules
        if self.taught:
            return Reader([self.taught.appearance(rules.name, rules.piles)])
        return Reader(printed_editions(self.pack))

    def keep(self, state: Path) -> Path:
        """Copy it to the folder of saved games, so that it is known from now on. Raises `OSError`."""
        cards = f"-cards-{self.taught.card_set}" if self.taught else ""
        path = state / FOLDER / f"{self.pack.rules.name}{cards}.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        if self.taught:
            write_whole(path.with_suffix(TAUGHT), self.taught.to_bytes())
        write_whole(path, self.text.encode())
        shelf.put_first(path, self.source or cards or path.name)
        return path


def open_board(path: Path) -> OwnBoard:
    """A board file, with the file NAME.taught if there is one beside it."""
    pack, beside = read_board(path), path.with_suffix(TAUGHT)
    if not os.path.isfile(beside):
        return OwnBoard(pack, None, text_of(path), os.path.abspath(path))
    from firmware.teach import LARGEST_FILE_BYTES, Taught  # a start with no taught board is quicker without

    try:
        with beside.open("rb") as file:
            taught = Taught.from_bytes(file.read(LARGEST_FILE_BYTES + 1))
        if set(taught.places) != set(pack.rules.places):
            raise BadInput("its places are not those of the board file; teach the board again")
        if strangers := {piece.name for piece in taught.pieces} - set(pack.rules.pieces):
            raise BadInput(f"this game has no {min(strangers)}; teach the board again")
    except (BadInput, OSError) as error:
        raise BadInput(f"{beside}: {getattr(error, 'strerror', error)}") from None
    return OwnBoard(pack, taught, text_of(path), os.path.abspath(path))


def board_in(loaded: Loaded, arguments: Namespace) -> tuple[OwnBoard | None, Loaded]:
    """Like any bad setting, a bad board in the settings file does not keep the device from starting."""
    try:
        return open_board(Path(loaded.settings.board)) if loaded.settings.board else None, loaded
    except BadInput as error:
        if arguments.board:
            raise
        problem = Problem(str(error), "mend it with boardside check", N_("Can't use the board file"))
        return None, replace(loaded, problems=(*loaded.problems, problem))


def kept_boards(state: Path) -> list[OwnBoard]:
    """As `shelf.ranked` has them. One that cannot be used is named in the log, and left as it is."""
    boards = []
    try:
        paths = shelf.ranked(state / FOLDER)
    except OSError:
        return []
    if left_out := ", ".join(path.name for path in paths[MOST_KEPT:]):
        log.warning("Only %d boards are read from %s. Left out: %s", MOST_KEPT, state / FOLDER, left_out)
    for path in paths[:MOST_KEPT]:
        try:
            boards.append(open_board(path))
        except (BadInput, OSError) as error:
            log.warning("A board is left out: %s", error)
    return boards


class Library:
    def __init__(self, boards: Iterable[OwnBoard] = (), first: OwnBoard | None = None) -> None:
        """Where two boards have the same markers, `first` counts, and then the earlier of `boards`."""
        self.first = first.pack if first else None
        self.in_play: Callable[[], Collection[str]] = tuple
        """The games that are unfinished. They keep their board, though its file has been edited since."""
        self._boards: list[OwnBoard] = []
        self._expected: list[GamePack] = []
        self._held: OwnBoard | None = None
        self._reader: Reader | None = None
        self._atlas: Atlas | None = None
        """The reader's own, once it has placed a board. Only such a placement can be tracked."""
        self._chosen_for: object = None
        self._latest: Sight | None = None
        self._confirmed: tuple[Sight, Position] | None = None
        for board in reversed([*filter(None, [first]), *boards]):
            self.add(board)

    def add(self, board: OwnBoard) -> None:
        """It outranks the others. Any thread may call this."""
        printed = [OwnBoard(board.pack)] if board.pack.board_text else []
        self._boards = [*([board] if board.taught else []), *printed, *self._boards]

    def expect(self, pack: GamePack) -> None:
        """Know a board by name, though the camera does not look for it. Any thread may call this."""
        if pack.rules.name not in self.packs:
            self._expected = [*self._expected, pack]

    def take_up(self, saved: Saved) -> None:
        """A saved game carries its board."""
        for journal in saved:
            if journal.pack and journal.pack.rules.name not in self.packs:
                self._boards = [*self._boards, OwnBoard(journal.pack)]

    @property
    def packs(self) -> dict[str, GamePack]:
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
        """Raises `KeyError`."""
        return self.packs[name]

    def pack_of(self, reading: Reading) -> GamePack | None:
        return self.packs.get(reading.game or "")

    @property
    def card_sets(self) -> set[int]:
        return {board.taught.card_set for board in self._boards if board.taught}

    def confirm(self, reading: Reading, position: Position) -> None:
        """The players have agreed to this reading. Any thread may say so: the next look learns from it."""
        if (sight := self._latest) and sight.reading == reading:
            self._confirmed = sight, position

    def look(self, picture: Picture, earlier: Placement | None = None) -> Sight:
        confirmed, self._confirmed = self._confirmed, None
        if confirmed and self._reader:
            self._reader.learn(*confirmed)
        sight = self._look(picture, earlier)
        self._latest = sight if self._held and self._held.taught else None
        return sight

    def _look(self, picture: Picture, earlier: Placement | None) -> Sight:
        boards = self._boards
        if not boards:
            return kit_reader().look(picture, earlier)
        reasons = len(boards), frozenset(self.in_play())
        earlier = earlier if earlier and earlier.atlas is self._atlas else None
        sight = self._reader.look(picture, earlier) if self._reader else None
        self._atlas = sight.placement.atlas if sight and sight.placement else self._atlas
        if sight and sight.trackable and reasons == self._chosen_for:
            return sight
        self._chosen_for, shown = reasons, self._shown_in(picture, boards, reasons[1])
        if sight and (shown is self._held or (shown is None and sight.placement)):
            return sight
        self._reader = self._atlas = sight = None
        kit_reader.cache_clear()
        self._held, self._reader = shown, shown.reader() if shown else kit_reader()
        return self._reader.look(picture)

    def _shown_in(
        self, picture: Picture, boards: list[OwnBoard], in_play: Collection[str]
    ) -> OwnBoard | None:
        """`None` for a built-in board. With no board in sight, the one that is held."""
        pyramid, found = Pyramid(picture), set[int]()
        built_in = [OwnBoard(pack) for pack in all_games().values()]
        for level in dict.fromkeys(map(pyramid.level_within, (SEARCH_PX, LARGEST_SEARCH_PX))):
            found |= {marker for marker, _ in find_markers(pyramid, level, thorough=True)}
            best = max([*boards, *built_in], key=lambda board: board.among(found))
            if best.among(found) >= FEWEST_MARKERS:
                twins = [board for board in boards if _look_the_same(board, best)]
                playing = (board for board in twins if board.pack.rules.name in in_play)
                return None if best in built_in else next(playing, best)
        return self._held


def _look_the_same(a: OwnBoard, b: OwnBoard) -> bool:
    return a.markers == b.markers and (a.taught and a.taught.photo) == (b.taught and b.taught.photo)
