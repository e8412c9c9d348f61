"""Choosing the reader for the board on the table, which is found by its markers or else by its art.

Only that board is held in memory.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from boardside.engine.game import Game
from boardside.engine.no_die import look_alikes
from boardside.engine.position import Position
from boardside.engine.reading import Hint
from boardside.engine.referee.tracking.stacks import flatten
from boardside.engine.verdicts import Refusal
from boardside.firmware.games import all_games, kit_reader
from boardside.firmware.own_boards.board import OwnBoard
from boardside.vision.appearance import Picture
from boardside.vision.art_reader import ArtReader
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.geometry.locate import FEWEST_MARKERS
from boardside.vision.geometry.markers import LARGEST_SEARCH_PX, SEARCH_PX, Pyramid, find_ids, find_markers
from boardside.vision.geometry.placement import Placement
from boardside.vision.reader import Reader, ReadResult


class Readers:
    """The readers of boards with and without markers. Only the camera's thread may use it."""

    def __init__(self) -> None:
        self._marked, self._by_art = _MarkedBoards(), ArtReader(())
        self._markers_first = False
        """The last board that was read had markers."""

    def learn(self, result: ReadResult, position: Position) -> None:
        self._marked.learn(result, position)
        self._by_art.learn(result, position)

    def look(
        self,
        picture: Picture,
        earlier: Placement | None,
        boards: Sequence[OwnBoard],
        in_play: Mapping[str, Position],
    ) -> ReadResult:
        """Read the picture by markers or by art, starting with whichever worked last.

        Of two `boards` that look the same, one that is in play wins, and then the earlier.
        """
        marked = [board for board in boards if board.portrait is None]
        unmarked = [board for board in boards if board.portrait]
        by_markers = partial(self._marked.look, picture, earlier, marked, in_play)
        if not unmarked:
            return by_markers() if marked else kit_reader().look(picture, earlier)

        with_markers = by_markers() if self._markers_first else None
        if with_markers and with_markers.reading.countable:
            return with_markers
        self._configure_art_reader(unmarked, marked, in_play)
        with_art = self._by_art.look(picture, earlier)
        if with_art.reading.countable:
            self._markers_first = False
            self._marked.release()
            return with_art
        if with_art.placement and not _markers_in_lessons(unmarked):
            return with_art

        if with_art.reading.hint is Hint.OTHER_KIT:
            self._by_art.release()
        with_markers = with_markers or by_markers()
        if with_art.placement and not with_markers.reading.countable:
            return with_art
        self._markers_first = with_markers.placement is not None
        return with_markers

    def _configure_art_reader(
        self, unmarked: list[OwnBoard], marked: list[OwnBoard], in_play: Mapping[str, Position]
    ) -> None:
        """Tell the art reader which boards to seek, and how to recognise the others."""
        ranked = sorted(unmarked, key=lambda board: board.pack.rules.name not in in_play)
        games = {board.pack.rules.name: board.pack.rules for board in unmarked}

        def is_marked(pyramid: Pyramid) -> bool:
            found = find_ids(pyramid) - _markers_in_lessons(unmarked)
            return any(board.count_own_markers(found) >= FEWEST_MARKERS for board in (*marked, *_built_in()))

        self._by_art.portraits = [board.portrait for board in ranked if board.portrait]
        self._by_art.count_misfits = lambda name, seen: count_misfits(games[name], seen, in_play.get(name))
        self._by_art.is_marked = is_marked


def count_misfits(game: Game, seen: Position, expected: Position | None) -> int:
    """How many pieces are not as the game in play has them. With none in play, any set-up fits."""
    if expected is None:
        on_board = all(place in game.places for place, _ in seen)
        return 0 if on_board and not isinstance(game.start(seen, frozenset()), Refusal) else len(seen)
    ours, theirs = (flatten(each.without(*game.implied), look_alikes(game)) for each in (expected, seen))
    return len(ours - theirs) + len(theirs - ours)


def _markers_in_lessons(boards: Sequence[OwnBoard]) -> set[int]:
    """The markers that were visible in these boards' lessons.

    A family may have taught one of the printed kits, to use other pieces on it.
    """
    portraits = (board.taught.portrait for board in boards if board.taught)
    return {marker for portrait in portraits if portrait for marker in portrait.markers}


def _built_in() -> list[OwnBoard]:
    return [OwnBoard(pack) for pack in all_games().values()]


class _MarkedBoards:
    """Reads printed kits and boards with cards, and swaps its reader when another board's markers appear."""

    def __init__(self) -> None:
        self._current: OwnBoard | None = None
        self._reader: Reader | None = None
        self._atlas: Atlas | None = None
        """The reader's own, once it has placed a board. Only such a placement can be tracked."""
        self._chosen_for: object = None

    def release(self) -> None:
        self._current = self._reader = self._atlas = None
        kit_reader.cache_clear()

    def learn(self, result: ReadResult, position: Position) -> None:
        if self._reader:
            self._reader.learn(result, position)

    def look(
        self, picture: Picture, earlier: Placement | None, boards: list[OwnBoard], in_play: Collection[str]
    ) -> ReadResult:
        choices = len(boards), frozenset(in_play)
        earlier = earlier if earlier and earlier.atlas is self._atlas else None
        result = self._reader.look(picture, earlier) if self._reader else None
        self._atlas = result.placement.atlas if result and result.placement else self._atlas
        if result and result.trackable and choices == self._chosen_for:
            return result
        self._chosen_for, visible = choices, self._identify_board(picture, boards, in_play)
        if result and (visible is self._current or (visible is None and result.placement)):
            return result
        result = None  # so that two boards are never held at once
        self.release()
        self._current, self._reader = visible, visible.reader() if visible else kit_reader()
        return self._reader.look(picture)

    def _identify_board(
        self, picture: Picture, boards: list[OwnBoard], in_play: Collection[str]
    ) -> OwnBoard | None:
        """Which of `boards` the picture shows.

        It is `None` for a built-in one, and the current one if none is visible.
        """
        if not boards:
            return None
        pyramid, found, built_in = Pyramid(picture), set[int](), _built_in()
        for level in dict.fromkeys(map(pyramid.level_within, (SEARCH_PX, LARGEST_SEARCH_PX))):
            found |= {marker for marker, _ in find_markers(pyramid, level, thorough=True)}
            best = max([*boards, *built_in], key=lambda board: board.count_own_markers(found))
            if best.count_own_markers(found) >= FEWEST_MARKERS:
                twins = [board for board in boards if _look_the_same(board, best)]
                playing = (board for board in twins if board.pack.rules.name in in_play)
                return None if best in built_in else next(playing, best)
        return self._current


def _look_the_same(a: OwnBoard, b: OwnBoard) -> bool:
    return a.markers == b.markers and (a.taught and a.taught.photo) == (b.taught and b.taught.photo)
