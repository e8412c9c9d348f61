"""Teaching a board on the page. There is one lesson at a time, and every open page sees the same."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, cast

import cv2

from boardside.engine.board_file import format_heading
from boardside.engine.errors import BadInput, short_repr
from boardside.engine.position import Position
from boardside.engine.questions import require_key, require_name
from boardside.firmware import teach
from boardside.firmware.games import all_games
from boardside.firmware.games.base.drafting import check_rows
from boardside.firmware.games.board_files import has_one_board, parse_board
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _, current_language
from boardside.firmware.own_boards.board import OwnBoard
from boardside.firmware.sim.practice import PracticeBoard
from boardside.firmware.teach import for_game
from boardside.firmware.teach.mistakes import reword_errors
from boardside.hardware.camera import Frame
from boardside.vision.appearance import Point

ONE_PIECE_STEPS = ("show", "elsewhere", "skip", "again")
STEPS = (
    "photograph",
    "lay-out",
    "show-all",
    "other-places",
    "unlearn",
    *ONE_PIECE_STEPS,
    "back",
    "save",
    "stop",
)
WITH_A_PICTURE = ("photograph", "show", "show-all")
PHOTO_WIDTH_PX = 1400
LARGEST_NUMBER = 999_999_999
OnBoardLearnt = Callable[[OwnBoard, PracticeBoard | None], None]


@dataclass(frozen=True)
class _Progress:
    """The state of a lesson on the page."""

    kind: str
    lesson: teach.Lesson
    size: tuple[int, int]
    jpeg: bytes
    number: int
    """Identifies the lesson and its photograph to the pages.

    It is random, since a count would repeat after a restart.
    """
    practice: PracticeBoard | None
    pack: GamePack | None = None
    """`None` until the places are marked."""
    text: str = ""
    skipped: frozenset[str] = frozenset()
    avoided: tuple[str, ...] = ()
    asked: tuple[str, str] | None = None
    """The piece to show next, and its place, for those who show one at a time."""
    position: Mapping[str, list[str]] = field(default_factory=dict)
    """The pieces to show next, for those who show several at once."""
    checked: tuple[teach.Lesson, teach.LookAlikes] | None = None
    """A lesson and its check of itself, which is too slow to repeat."""


class LessonSession:
    """Leads the page through a lesson. `take` is slow, and must be called for one step at a time."""

    def __init__(self, learnt: OnBoardLearnt) -> None:
        self._on_learnt = learnt
        self._progress: _Progress | None = None
        self._idle_view: dict[str, object] = {"stage": "start"}
        self._cached_view: tuple[_Progress, str, dict[str, object]] | None = None

    @property
    def view(self) -> dict[str, object]:
        """What the page should show, in the current language."""
        progress, language, cached = self._progress, current_language(), self._cached_view
        if progress is None:
            self._cached_view = None
            return self._idle_view
        if cached is None or cached[0] is not progress or cached[1] != language:
            self._cached_view = cached = progress, language, _describe(progress)
        return cached[2]

    @property
    def photo(self) -> bytes | None:
        return self._progress.jpeg if self._progress else None

    def take(self, step: str, command: Mapping[str, Any], frame: Frame | None) -> None:
        """Carry out one of the `STEPS`.

        A lesson begun with no frame is on a practice board, which takes its own pictures.
        """
        progress = self._progress
        if step == "photograph":
            self._progress = _begin(require_name(command, "game", all_games()), frame)
        elif step == "stop":
            self._idle_view, self._progress, self._cached_view = {"stage": "start"}, None, None
        elif progress is None or (progress.pack is None) != (step == "lay-out"):
            raise BadInput(_("The lesson has moved on. Look again."))
        elif progress.pack is None:
            self._progress = _lay_out(progress, command)
        elif step == "back":
            self._progress = replace(progress, pack=None)
        else:
            with reword_errors(progress.pack, progress.pack.drafting.terms.place):
                if step == "save":
                    self._save(
                        for_game.finish_board(progress.lesson, progress.pack, progress.text),
                        progress.practice,
                    )
                elif step in ONE_PIECE_STEPS:
                    self._progress = _ask_next(
                        _take_piece_step(progress, progress.pack, step, command, frame)
                    )
                else:
                    self._progress = _ask_next(_take_position_step(progress, progress.pack, step, frame))

    def _save(self, board: OwnBoard, practice: PracticeBoard | None) -> None:
        self._on_learnt(board, practice)
        self._idle_view, self._progress, self._cached_view = (
            {"stage": "done", "game": board.pack.rules.name},
            None,
            None,
        )


def make_blank_grid(command: Mapping[str, Any]) -> list[list[str]]:
    """The marks of an empty grid of the size that a command asks for."""
    drafting = all_games()[require_name(command, "game", all_games())].drafting
    counts = (require_key(command, key) for key in ("columns", "rows"))
    # No grid has a count of 0, and its refusal says what is allowed.
    return drafting.blank(*(count if type(count) is int else 0 for count in counts))


def _describe(progress: _Progress) -> dict[str, object]:
    view: dict[str, object] = {"game": progress.kind, "photo": progress.number, "size": progress.size}
    drafting = all_games()[progress.kind].drafting
    terms = drafting.terms
    if progress.pack is None:
        return view | {
            "stage": "places",
            **_describe_marking(all_games()[progress.kind]),
            "palette": drafting.palette,
            "limits": {name: (counts[0], counts[-1]) for name, counts in terms.sizes.items()},
        }
    assert progress.checked is not None
    learnt, found = [piece.name for piece in progress.lesson.pieces], progress.checked[1]
    return view | {
        "stage": "pieces",
        "outlines": progress.lesson.outlines,
        "names": {place: terms.place(place) for place in progress.pack.rules.places},
        "pieces": [
            {
                "piece": piece,
                "optional": optional,
                "learnt": piece in learnt,
                "skipped": piece in progress.skipped,
            }
            for piece, optional in for_game.pieces_to_show(progress.pack).items()
        ],
        "asked": progress.asked,
        "position": progress.position,
        "piles": {place: progress.pack.words.within(place) for place in progress.pack.rules.piles},
        "warnings": for_game.describe_look_alikes(found, progress.pack, terms.place),
        "misread": for_game.explain_misreading(found, terms.place),
        "lacking": for_game.explain_missing_pieces(progress.pack, learnt),
    }


def _describe_marking(game: GamePack) -> dict[str, object]:
    """How the game's places are marked, and what the page must know for that."""
    if not has_one_board(game):
        return game.drafting.describe()
    if cells := for_game.cells_of(game):
        return {"marking": "corners", "cells": cells}
    return {"marking": "names", "places": game.rules.places}


def _begin(kind: str, frame: Frame | None) -> _Progress:
    """Start a lesson from a frame. With no frame, a practice board is photographed."""
    practice = None
    if frame is None:
        practice = PracticeBoard.of(all_games()[kind])
        frame = practice.photograph(Position())
    with reword_errors(all_games()[kind], str):
        lesson, (height, width) = teach.begin(frame), frame.shape[:2]
    scale = min(1, PHOTO_WIDTH_PX / width)
    small = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    jpeg = cv2.imencode(".jpg", small)[1].tobytes()
    return _Progress(kind, lesson, (width, height), jpeg, 1 + secrets.randbelow(LARGEST_NUMBER), practice)


def _lay_out(progress: _Progress, command: Mapping[str, Any]) -> _Progress:
    """Mark the places as the page's command gives them."""
    if not isinstance(title := command.get("title", ""), str):
        raise BadInput(f'"title" is text, not {short_repr(title)}')
    game = all_games()[progress.kind]
    with reword_errors(game, str):
        text, dots = (
            _mark_one_board(game, command) if has_one_board(game) else game.drafting.file(command, title)
        )
    # Until the dots are accepted, the picture numbers them in the order in which they were marked.
    numbers = {dot: str(number) for number, dot in enumerate(dots, 1) if not has_one_board(game)}
    with reword_errors(game, lambda place: numbers.get(place, place)):
        pack = parse_board(text, "")
        if dots:
            lesson = teach.with_dots(progress.lesson, dots, pack.cells)
        else:
            corners = cast(list[Point], check_rows(command.get("corners"), "corners", int, float))
            lesson = teach.with_grid(progress.lesson, corners, for_game.cells_of(pack))
        practice = progress.practice.mark(lesson.outlines) if progress.practice else None
        return _ask_next(replace(progress, pack=pack, text=text, lesson=lesson, practice=practice))


def _mark_one_board(game: GamePack, command: Mapping[str, Any]) -> tuple[str, dict[str, Point]]:
    """As `Drafting.file`, for a game that has only one board: its file's text, and its dots.

    A grid has none.
    """
    text = "\n".join([*format_heading(game.kind, ""), ""])
    if for_game.cells_of(game):
        return text, {}
    points = cast(list[Point], check_rows(command.get("points"), "points", int, float))
    if len(points) != len(game.rules.places):
        raise BadInput(_("Tap every place first."))
    return text, dict(zip(game.rules.places, points, strict=True))


def _picture_of(position: Mapping[str, list[str]], progress: _Progress, frame: Frame | None) -> Frame:
    """The camera's frame. On a practice board, the pieces are put there first."""
    if progress.practice:
        return progress.practice.photograph(
            Position.of((at, piece) for at in position for piece in position[at])
        )
    assert frame is not None
    return frame


def _take_piece_step(
    progress: _Progress, pack: GamePack, step: str, command: Mapping[str, Any], frame: Frame | None
) -> _Progress:
    """Carry out one of the `ONE_PIECE_STEPS`."""
    pieces = for_game.pieces_to_show(pack)
    piece = require_name(command, "piece", pieces)
    if step == "again":
        return replace(
            progress,
            lesson=teach.forget(progress.lesson, piece),
            skipped=progress.skipped - {piece},
            avoided=(),
        )
    if step == "skip" and pieces[piece] and piece not in (each.name for each in progress.lesson.pieces):
        return replace(progress, skipped=progress.skipped | {piece}, avoided=())
    if progress.asked is None or progress.asked[0] != piece or step == "skip":
        raise BadInput(_("The lesson has moved on. Look again."))
    if step == "elsewhere":
        avoided = (*progress.avoided, progress.asked[1])
        return replace(progress, avoided=avoided if len(avoided) < len(pack.rules.places) else ())
    frame = _picture_of({progress.asked[1]: [piece]}, progress, frame)
    return replace(
        progress,
        lesson=for_game.learn_piece(progress.lesson, pack, piece, progress.asked[1], frame),
        avoided=(),
    )


def _take_position_step(progress: _Progress, pack: GamePack, step: str, frame: Frame | None) -> _Progress:
    """Carry out a step in which several pieces are shown at once."""
    if step == "unlearn":
        return replace(
            progress, lesson=reduce(teach.forget, progress.lesson.shown_on, progress.lesson), avoided=()
        )
    if not progress.position:
        raise BadInput(_("The lesson has moved on. Look again."))
    if step == "other-places":
        avoided = (*progress.avoided, *progress.position)
        # A set-up may fill most of the board. To avoid one of its places is enough to get another position.
        fewer = () if progress.avoided else avoided[:1]
        return replace(progress, avoided=avoided if 2 * len(avoided) < len(pack.rules.places) else fewer)
    frame = _picture_of(progress.position, progress, frame)
    return replace(
        progress, lesson=for_game.learn_pieces(progress.lesson, pack, progress.position, frame), avoided=()
    )


def _ask_next(progress: _Progress) -> _Progress:
    """Choose what to ask for next, and check the lesson if it has changed."""
    assert progress.pack is not None
    done = progress.skipped | {piece.name for piece in progress.lesson.pieces}
    piece = next((piece for piece in for_game.pieces_to_show(progress.pack) if piece not in done), None)
    asked = None if piece is None else (piece, teach.best_place(progress.lesson, progress.avoided))
    position = for_game.position_to_show(progress.lesson, progress.pack, progress.skipped, progress.avoided)
    same = progress.checked and progress.checked[0] is progress.lesson
    checked = progress.checked if same else (progress.lesson, teach.look_alikes(progress.lesson))
    return replace(progress, asked=asked, position=position, checked=checked)
