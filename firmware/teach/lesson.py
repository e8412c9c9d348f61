"""The steps of teaching. Each takes a `Lesson` and gives the next one, or raises `BadInput`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from engine.errors import BadInput, quoted
from engine.reading import Hint
from firmware.language import N_, _, listed
from firmware.teach.cards import set_of
from firmware.teach.layout import Cells, Layout, dot_layout, grid_layout
from firmware.teach.limits import LARGEST_PIECE_PHOTO_BYTES, MOST_PIECES, checked_name
from firmware.teach.photo import CAUSES, Photo, check_picture, photo_of
from firmware.teach.pieces import Piece, encoded_within
from firmware.teach.taught import Taught
from vision.appearance import Picture, Point, corners, middle
from vision.arrays import Array, window
from vision.atlas import Atlas
from vision.declined import Declined
from vision.likeness import alike, vanishing
from vision.markers import Pyramid
from vision.pose import poses
from vision.quality import why_no_board
from vision.study import Studio, Trouble, Unclear

AMPLE_LEAN = 0.35
"""At this lean a pawn is clearly no counter."""
ROOM_MM = 26
"""A piece is best shown this far inside the playing area, where the art all around it is known."""
TROUBLES = {
    Trouble.LOST: N_("the board does not look as it did empty: take hands away, and do not move its cards"),
    Trouble.NOTHING: N_("nothing shows on {place}: put the piece there, or try a place of another colour"),
    Trouble.SEVERAL: N_("more than one thing has changed, on {places}: leave only the one piece, on {place}"),
    Trouble.LARGE: N_("a hand or something large is on the board: leave only the one piece, on {place}"),
    Trouble.FAINT: N_("the piece is hard to see on {found}: try a place of another colour"),
    Trouble.SHAPE: N_("what is on {found} is not one round counter, printed disc or plain pawn"),
}


@dataclass(frozen=True, eq=False)
class Lesson:
    photo: Photo
    layout: Layout | None = None
    pieces: tuple[Piece, ...] = ()
    shown_on: Mapping[str, str] = field(default_factory=dict)
    """The place on which each piece was learnt."""

    @property
    def card_set(self) -> int:
        return set_of(next(iter(self.photo.cards)))

    @property
    def cards(self) -> list[list[Point]]:
        """The corners of the four markers, in the picture's pixels."""
        return [_points(outline) for outline in self.photo.cards.values()]

    @property
    def outlines(self) -> dict[str, list[Point]]:
        """The corners of each place as it was understood, in the picture's pixels."""
        layout = _laid_out(self)
        return {
            place: _points(layout.plane.to_picture(np.array(corners(box))))
            for place, box in layout.board.places.items()
        }


@dataclass(frozen=True)
class LookAlikes:
    pairs: tuple[tuple[str, str], ...]
    """The reader declines any picture that has one of these pieces on the board."""
    vanishing: Mapping[str, tuple[str, ...]]
    """For a piece, the places on which it could lie unseen. The reader never vouches for those."""

    def __bool__(self) -> bool:
        return bool(self.pairs or self.vanishing)


def begin(empty: Picture) -> Lesson:
    return Lesson(photo_of(empty))


def with_grid(lesson: Lesson, outline: Sequence[Point], cells: Cells) -> Lesson:
    """Pieces that were learnt are kept, here and in `with_dots`."""
    return replace(lesson, layout=grid_layout(lesson.photo, outline, cells))


def with_dots(lesson: Lesson, dots: Mapping[str, Point]) -> Lesson:
    return replace(lesson, layout=dot_layout(lesson.photo, dots))


def best_place(lesson: Lesson, avoid: Collection[str] = ()) -> str:
    """Well off to the side of the camera, on pale or varied art, and not used for another piece yet."""
    layout = _laid_out(lesson)
    if not (free := [place for place in layout.board.places if place not in avoid]):
        raise BadInput("no place is left to show the piece on")
    atlas, pose = Atlas(layout.board.appearance("", {})), poses(layout.plane)[0]
    room = cv2.distanceTransform(atlas.field, cv2.DIST_L2, 3)

    def merit(place: str) -> float:
        x, y = middle(layout.board.places[place])
        art = atlas.art[window(x, y, 1, 1, 12, atlas.shape)].reshape(-1, 3)[::5].astype(np.float32)
        # A piece is lost in as much of the art as has its colour. Few pieces are as pale as paper.
        same = (np.linalg.norm(art[:, None] - art, axis=-1) < 40).mean(axis=1)
        risk = (same * np.where(art.min(axis=1) > 140, 0.3, 1)).max()
        lean = np.linalg.norm(pose.lean(np.array([x, y])))
        fit = 2 * min(lean / AMPLE_LEAN, 1) + min(room[round(y), round(x)] / ROOM_MM, 1)
        return float(fit - risk - 4 * (place in lesson.shown_on.values()))

    return max(free, key=merit)


def learn(
    lesson: Lesson, piece: str, place: str, picture: Picture, *, carrier: bool = False, stand: bool = False
) -> Lesson:
    """`picture` shows the board with only this piece on it. A piece that is shown again is replaced."""
    board, others = _laid_out(lesson).board, forget(lesson, checked_name(piece, "piece")).pieces
    if place not in board.places:
        raise BadInput(f"no such place: {quoted(place)}")
    if len(others) >= MOST_PIECES:
        raise BadInput(f"a board has at most {MOST_PIECES} kinds of piece")
    check_picture(picture)
    try:
        study = Studio(board.appearance("", {})).study(picture, carrier)
    except Declined as declined:
        hint = declined.hint if declined.hint in CAUSES else Hint.NO_MARKERS
        hint = why_no_board(Pyramid(picture)) if hint is Hint.NO_MARKERS else hint
        missing = _("the cards of set {number} are not in view").format(number=lesson.card_set)
        raise BadInput(missing if hint is Hint.NO_MARKERS else _(CAUSES[hint])) from None
    except Unclear as unclear:
        found = unclear.places[0] if unclear.places else place
        words = _(TROUBLES[unclear.trouble]).format(
            place=place, found=found, places=listed(unclear.places[:3])
        )
        raise BadInput(words) from None
    if study.place != place:
        text = (
            _("the piece is on {found}, not on {place}") if study.place else _("the piece is not on {place}")
        )
        raise BadInput(text.format(found=study.place, place=place))
    body, photo = study.body, encoded_within(study.photo, LARGEST_PIECE_PHOTO_BYTES)
    x, y, z = (round(length, 1) for length in study.camera)
    learnt = Piece(
        piece, 2 * body.radius_mm, body.height_mm, body.waisted, study.plain, carrier, stand, photo, (x, y, z)
    )
    return replace(lesson, pieces=(*others, learnt), shown_on={**lesson.shown_on, piece: place})


def forget(lesson: Lesson, piece: str) -> Lesson:
    shown_on = {name: place for name, place in lesson.shown_on.items() if name != piece}
    return replace(
        lesson, pieces=tuple(each for each in lesson.pieces if each.name != piece), shown_on=shown_on
    )


def look_alikes(lesson: Lesson) -> LookAlikes:
    atlas = Atlas(replace(_laid_out(lesson).board, pieces=lesson.pieces).appearance("", {}))
    samples = atlas.appearance.samples
    places = {sample.name: vanishing(atlas, sample) for sample in samples if not sample.carrier}
    return LookAlikes(tuple(alike(samples)), {name: tuple(sorted(at)) for name, at in places.items() if at})


def finish(lesson: Lesson) -> Taught:
    board = _laid_out(lesson).board
    if not lesson.pieces:
        raise BadInput("no piece has been shown yet")
    return replace(board, pieces=lesson.pieces)


def _laid_out(lesson: Lesson) -> Layout:
    if lesson.layout is None:
        raise BadInput("mark the grid or the dots first")
    return lesson.layout


def _points(pixels: Array) -> list[Point]:
    return [(round(float(x), 1), round(float(y), 1)) for x, y in pixels]
