"""Teaching a board on the page. There is one lesson at a time, and every open page sees the same."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, cast

import cv2

from engine.errors import BadInput, quoted
from engine.questions import one_of
from firmware import teach
from firmware.games import all_games, board_builders
from firmware.games.board_files import pack_of
from firmware.games.drafting import rows_of
from firmware.games.pack import GamePack
from firmware.language import _
from firmware.own_boards import teaching
from firmware.own_boards.library import OwnBoard
from firmware.web.orders import named
from hardware.camera import Frame
from vision.appearance import Point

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


@dataclass(frozen=True)
class _Progress:
    kind: str
    lesson: teach.Lesson
    size: tuple[int, int]
    jpeg: bytes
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


class Classroom:
    """`take` is slow, and is called for one step at a time."""

    def __init__(self, learnt: Callable[[OwnBoard], None]) -> None:
        self._learnt = learnt
        self._now: _Progress | None = None
        self._photos = 0
        self.view: dict[str, object] = {"stage": "start"}

    @property
    def photo(self) -> bytes | None:
        return self._now.jpeg if self._now else None

    def take(self, step: str, order: Mapping[str, Any], frame: Frame | None) -> None:
        now = self._now
        if step == "photograph":
            assert frame is not None
            self._now, self._photos = _begun(named(order, "game", board_builders()), frame), self._photos + 1
        elif step == "stop":
            self._now = None
        elif now is None or (now.pack is None) != (step == "lay-out"):
            raise BadInput(_("The lesson has moved on. Look again."))
        elif now.pack is None:
            self._now = _next_asked(_laid_out(now, order))
        elif step == "back":
            self._now = replace(now, pack=None)
        elif step == "save":
            self._learnt(teaching.finished(now.lesson, now.pack, now.text))
            self._now, self.view = None, {"stage": "done", "game": now.pack.rules.name}
            return
        elif step in ONE_PIECE_STEPS:
            self._now = _next_asked(_with_piece(now, now.pack, step, order, frame))
        else:
            self._now = _next_asked(_with_position(now, now.pack, step, frame))
        self.view = self._described()

    def _described(self) -> dict[str, object]:
        now = self._now
        if now is None:
            return {"stage": "start"}
        view: dict[str, object] = {"game": now.kind, "photo": self._photos, "size": now.size}
        if now.pack is None:
            palette = all_games()[now.kind].drafting.palette
            return view | {"stage": "places", "cards": now.lesson.cards, "palette": palette}
        assert now.checked is not None
        learnt, found = [piece.name for piece in now.lesson.pieces], now.checked[1]
        return view | {
            "stage": "pieces",
            "outlines": now.lesson.outlines,
            "pieces": [
                {
                    "piece": piece,
                    "optional": optional,
                    "learnt": piece in learnt,
                    "skipped": piece in now.skipped,
                }
                for piece, optional in teaching.pieces_to_show(now.pack).items()
            ],
            "asked": now.asked,
            "position": now.position,
            "piles": {place: now.pack.words.within(place) for place in now.pack.rules.piles},
            "warnings": teaching.warnings_of(found, now.pack),
            "misread": teaching.misreading(found),
            "lacking": teaching.lacking(now.pack, learnt),
        }


def blank(order: Mapping[str, Any]) -> list[list[str]]:
    drafting = all_games()[named(order, "game", all_games())].drafting
    return drafting.blank(*(one_of(order, key, range(100)) for key in ("columns", "rows")))


def _begun(kind: str, frame: Frame) -> _Progress:
    lesson, (height, width) = teach.begin(frame), frame.shape[:2]
    scale = min(1, PHOTO_WIDTH_PX / width)
    small = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return _Progress(kind, lesson, (width, height), cv2.imencode(".jpg", small)[1].tobytes())


def _laid_out(now: _Progress, order: Mapping[str, Any]) -> _Progress:
    if not isinstance(title := order.get("title", ""), str):
        raise BadInput(f'"title" is text, not {quoted(title)}')
    text, dots = all_games()[now.kind].drafting.file(order, title)
    try:
        pack = pack_of(text, "")
    except BadInput as error:  # nobody has seen the file, so its lines mean nothing
        raise BadInput(re.sub(r"^\W*line \d+: ", "", str(error))) from None
    if dots:
        return replace(now, pack=pack, text=text, lesson=teach.with_dots(now.lesson, dots))
    corners = cast(list[Point], rows_of(order.get("corners"), "corners", int, float))
    return replace(now, pack=pack, text=text, lesson=teach.with_grid(now.lesson, corners, pack.cells))


def _with_piece(
    now: _Progress, pack: GamePack, step: str, order: Mapping[str, Any], frame: Frame | None
) -> _Progress:
    pieces = teaching.pieces_to_show(pack)
    piece = named(order, "piece", pieces)
    if step == "again":
        return replace(now, lesson=teach.forget(now.lesson, piece), skipped=now.skipped - {piece}, avoided=())
    if step == "skip" and pieces[piece] and piece not in (each.name for each in now.lesson.pieces):
        return replace(now, skipped=now.skipped | {piece}, avoided=())
    if now.asked is None or now.asked[0] != piece or step == "skip":
        raise BadInput(_("The lesson has moved on. Look again."))
    if step == "elsewhere":
        avoided = (*now.avoided, now.asked[1])
        return replace(now, avoided=avoided if len(avoided) < len(pack.rules.places) else ())
    assert frame is not None
    return replace(now, lesson=teaching.shown(now.lesson, pack, piece, now.asked[1], frame), avoided=())


def _with_position(now: _Progress, pack: GamePack, step: str, frame: Frame | None) -> _Progress:
    if step == "unlearn":
        return replace(now, lesson=reduce(teach.forget, now.lesson.shown_on, now.lesson), avoided=())
    if not now.position:
        raise BadInput(_("The lesson has moved on. Look again."))
    if step == "other-places":
        avoided = (*now.avoided, *now.position)
        return replace(now, avoided=avoided if 2 * len(avoided) < len(pack.rules.places) else ())
    assert frame is not None
    return replace(now, lesson=teaching.shown_together(now.lesson, pack, now.position, frame), avoided=())


def _next_asked(now: _Progress) -> _Progress:
    assert now.pack is not None
    done = now.skipped | {piece.name for piece in now.lesson.pieces}
    piece = next((piece for piece in teaching.pieces_to_show(now.pack) if piece not in done), None)
    asked = None if piece is None else (piece, teach.best_place(now.lesson, now.avoided))
    position = teaching.position_to_show(now.lesson, now.pack, now.skipped, now.avoided)
    same = now.checked and now.checked[0] is now.lesson
    checked = now.checked if same else (now.lesson, teach.look_alikes(now.lesson))
    return replace(now, asked=asked, position=position, checked=checked)
