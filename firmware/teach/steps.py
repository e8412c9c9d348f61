"""Teaching a board on the page. There is one lesson at a time, and every open page sees the same."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, cast

import cv2

from boardside.engine.board_file import heading
from boardside.engine.errors import BadInput, quoted
from boardside.engine.position import Position
from boardside.engine.questions import named, needed
from boardside.firmware import teach
from boardside.firmware.games import all_games
from boardside.firmware.games.base.drafting import rows_of
from boardside.firmware.games.board_files import has_one_board, pack_of
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _, current_language
from boardside.firmware.own_boards.board import OwnBoard
from boardside.firmware.sim.practice import PracticeBoard
from boardside.firmware.teach import for_game
from boardside.firmware.teach.mistakes import retold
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
Learnt = Callable[[OwnBoard, PracticeBoard | None], None]


@dataclass(frozen=True)
class _Progress:
    kind: str
    lesson: teach.Lesson
    size: tuple[int, int]
    jpeg: bytes
    number: int
    """Pages know the lesson and its photograph by it. It is random, since a count would repeat after a
    restart."""
    practice: PracticeBoard | None
    pack: GamePack | None = None
    """`None` until the places are marked."""
    text: str = ""
    skipped: frozenset[str] = frozenset()
    avoided: tuple[str, ...] = ()
    asked: tuple[str, str] | None = None
    """The piece to show next, and its place, for those who show one at a time."""
    position: Mapping[str, list[str]] = field(default_factory=dict)
    """All that can be shown next, together."""
    checked: tuple[teach.Lesson, teach.LookAlikes] | None = None
    """The check is slow, so it is kept for as long as the lesson is the same."""


class LessonSession:
    """`take` is slow, and is called for one step at a time."""

    def __init__(self, learnt: Learnt) -> None:
        self._learnt = learnt
        self._now: _Progress | None = None
        self._between: dict[str, object] = {"stage": "start"}
        self._shown: tuple[_Progress, str, dict[str, object]] | None = None

    @property
    def view(self) -> dict[str, object]:
        """In the language of the moment."""
        now, language, shown = self._now, current_language(), self._shown
        if now is None:
            self._shown = None
            return self._between
        if shown is None or shown[0] is not now or shown[1] != language:
            self._shown = shown = now, language, _described(now)
        return shown[2]

    @property
    def photo(self) -> bytes | None:
        return self._now.jpeg if self._now else None

    def take(self, step: str, command: Mapping[str, Any], frame: Frame | None) -> None:
        """A lesson that is begun with no frame is on a practice board, and takes its own pictures."""
        now = self._now
        if step == "photograph":
            self._now = _begun(named(command, "game", all_games()), frame)
        elif step == "stop":
            self._between, self._now, self._shown = {"stage": "start"}, None, None
        elif now is None or (now.pack is None) != (step == "lay-out"):
            raise BadInput(_("The lesson has moved on. Look again."))
        elif now.pack is None:
            self._now = _laid_out(now, command)
        elif step == "back":
            self._now = replace(now, pack=None)
        else:
            with retold(now.pack, now.pack.drafting.terms.place):
                if step == "save":
                    self._save(for_game.finished(now.lesson, now.pack, now.text), now.practice)
                elif step in ONE_PIECE_STEPS:
                    self._now = _next_asked(_with_piece(now, now.pack, step, command, frame))
                else:
                    self._now = _next_asked(_with_position(now, now.pack, step, frame))

    def _save(self, board: OwnBoard, practice: PracticeBoard | None) -> None:
        self._learnt(board, practice)
        self._between, self._now, self._shown = {"stage": "done", "game": board.pack.rules.name}, None, None


def blank(command: Mapping[str, Any]) -> list[list[str]]:
    drafting = all_games()[named(command, "game", all_games())].drafting
    counts = (needed(command, key) for key in ("columns", "rows"))
    # No grid has a count of 0, and its refusal says what is allowed.
    return drafting.blank(*(count if type(count) is int else 0 for count in counts))


def _described(now: _Progress) -> dict[str, object]:
    view: dict[str, object] = {"game": now.kind, "photo": now.number, "size": now.size}
    drafting = all_games()[now.kind].drafting
    terms = drafting.terms
    if now.pack is None:
        return view | {
            "stage": "places",
            **_marking(all_games()[now.kind]),
            "palette": drafting.palette,
            "limits": {name: (counts[0], counts[-1]) for name, counts in terms.sizes.items()},
        }
    assert now.checked is not None
    learnt, found = [piece.name for piece in now.lesson.pieces], now.checked[1]
    return view | {
        "stage": "pieces",
        "outlines": now.lesson.outlines,
        "names": {place: terms.place(place) for place in now.pack.rules.places},
        "pieces": [
            {"piece": piece, "optional": optional, "learnt": piece in learnt, "skipped": piece in now.skipped}
            for piece, optional in for_game.pieces_to_show(now.pack).items()
        ],
        "asked": now.asked,
        "position": now.position,
        "piles": {place: now.pack.words.within(place) for place in now.pack.rules.piles},
        "warnings": for_game.warnings_of(found, now.pack, terms.place),
        "misread": for_game.misreading(found, terms.place),
        "lacking": for_game.lacking(now.pack, learnt),
    }


def _marking(game: GamePack) -> dict[str, object]:
    """How the game's places are marked, and what the page must know for that."""
    if not has_one_board(game):
        return {"marking": "squares" if game.drafting.palette else "dots"}
    if cells := for_game.cells_of(game):
        return {"marking": "corners", "cells": cells}
    return {"marking": "names", "places": game.rules.places}


def _begun(kind: str, frame: Frame | None) -> _Progress:
    """With no frame, a practice board is photographed."""
    practice = None
    if frame is None:
        practice = PracticeBoard.of(all_games()[kind])
        frame = practice.photograph(Position())
    with retold(all_games()[kind], str):
        lesson, (height, width) = teach.begin(frame), frame.shape[:2]
    scale = min(1, PHOTO_WIDTH_PX / width)
    small = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    jpeg = cv2.imencode(".jpg", small)[1].tobytes()
    return _Progress(kind, lesson, (width, height), jpeg, 1 + secrets.randbelow(LARGEST_NUMBER), practice)


def _laid_out(now: _Progress, command: Mapping[str, Any]) -> _Progress:
    if not isinstance(title := command.get("title", ""), str):
        raise BadInput(f'"title" is text, not {quoted(title)}')
    game = all_games()[now.kind]
    with retold(game, str):
        text, dots = (
            _mark_one_board(game, command) if has_one_board(game) else game.drafting.file(command, title)
        )
    # Until the dots are accepted, the picture numbers them in the order in which they were marked.
    numbers = {dot: str(number) for number, dot in enumerate(dots, 1) if not has_one_board(game)}
    with retold(game, lambda place: numbers.get(place, place)):
        pack = pack_of(text, "")
        if dots:
            lesson = teach.with_dots(now.lesson, dots, pack.cells)
        else:
            corners = cast(list[Point], rows_of(command.get("corners"), "corners", int, float))
            lesson = teach.with_grid(now.lesson, corners, for_game.cells_of(pack))
        practice = now.practice.mark(lesson.outlines) if now.practice else None
        return _next_asked(replace(now, pack=pack, text=text, lesson=lesson, practice=practice))


def _mark_one_board(game: GamePack, command: Mapping[str, Any]) -> tuple[str, dict[str, Point]]:
    """As `Drafting.file`. A grid has no dots."""
    text = "\n".join([*heading(game.kind, ""), ""])
    if for_game.cells_of(game):
        return text, {}
    points = cast(list[Point], rows_of(command.get("points"), "points", int, float))
    if len(points) != len(game.rules.places):
        raise BadInput(_("Tap every place first."))
    return text, dict(zip(game.rules.places, points, strict=True))


def _picture_of(position: Mapping[str, list[str]], now: _Progress, frame: Frame | None) -> Frame:
    """The camera's frame. On a practice board, the pieces are put there first."""
    if now.practice:
        return now.practice.photograph(Position.of((at, piece) for at in position for piece in position[at]))
    assert frame is not None
    return frame


def _with_piece(
    now: _Progress, pack: GamePack, step: str, command: Mapping[str, Any], frame: Frame | None
) -> _Progress:
    pieces = for_game.pieces_to_show(pack)
    piece = named(command, "piece", pieces)
    if step == "again":
        return replace(now, lesson=teach.forget(now.lesson, piece), skipped=now.skipped - {piece}, avoided=())
    if step == "skip" and pieces[piece] and piece not in (each.name for each in now.lesson.pieces):
        return replace(now, skipped=now.skipped | {piece}, avoided=())
    if now.asked is None or now.asked[0] != piece or step == "skip":
        raise BadInput(_("The lesson has moved on. Look again."))
    if step == "elsewhere":
        avoided = (*now.avoided, now.asked[1])
        return replace(now, avoided=avoided if len(avoided) < len(pack.rules.places) else ())
    frame = _picture_of({now.asked[1]: [piece]}, now, frame)
    return replace(now, lesson=for_game.shown(now.lesson, pack, piece, now.asked[1], frame), avoided=())


def _with_position(now: _Progress, pack: GamePack, step: str, frame: Frame | None) -> _Progress:
    if step == "unlearn":
        return replace(now, lesson=reduce(teach.forget, now.lesson.shown_on, now.lesson), avoided=())
    if not now.position:
        raise BadInput(_("The lesson has moved on. Look again."))
    if step == "other-places":
        avoided = (*now.avoided, *now.position)
        # A set-up may fill most of the board. To avoid one of its places is enough to get another position.
        fewer = () if now.avoided else avoided[:1]
        return replace(now, avoided=avoided if 2 * len(avoided) < len(pack.rules.places) else fewer)
    frame = _picture_of(now.position, now, frame)
    return replace(now, lesson=for_game.shown_together(now.lesson, pack, now.position, frame), avoided=())


def _next_asked(now: _Progress) -> _Progress:
    assert now.pack is not None
    done = now.skipped | {piece.name for piece in now.lesson.pieces}
    piece = next((piece for piece in for_game.pieces_to_show(now.pack) if piece not in done), None)
    asked = None if piece is None else (piece, teach.best_place(now.lesson, now.avoided))
    position = for_game.position_to_show(now.lesson, now.pack, now.skipped, now.avoided)
    same = now.checked and now.checked[0] is now.lesson
    checked = now.checked if same else (now.lesson, teach.look_alikes(now.lesson))
    return replace(now, asked=asked, position=position, checked=checked)
