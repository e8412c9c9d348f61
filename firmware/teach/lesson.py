"""The steps of teaching. Each takes a `Lesson` and gives the next one, or raises `BadInput`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import cv2
import numpy as np

from engine.errors import BadInput, Cause, quoted
from engine.position import MOST_PIECES as MOST_ON_A_BOARD
from engine.reading import Hint
from firmware.language import N_, _
from firmware.teach.cards import set_of
from firmware.teach.layout import Cells, Layout, dot_layout, grid_layout
from firmware.teach.limits import MOST_PICTURES, MOST_PIECES, checked_name
from firmware.teach.photo import CAUSES, Photo, check_picture, photo_of
from firmware.teach.pieces import Piece
from firmware.teach.proof import Shown, misread_in
from firmware.teach.taught import Taught
from vision.appearance import Picture, Point, corners, middle
from vision.arrays import Array, window
from vision.checks.camouflage import camouflaged
from vision.checks.quality import why_no_board
from vision.declined import Declined
from vision.geometry.atlas import Atlas
from vision.geometry.markers import Pyramid
from vision.geometry.pose import poses
from vision.teaching.confusion import confused
from vision.teaching.learning import Mismatch, NotAsTold, learnt_from

AMPLE_LEAN = 0.35
"""At this lean a pawn is clearly no counter."""
ROOM_MM = 26
"""A piece is best shown this far inside the playing area, where the art all around it is known."""
TROUBLES = {
    Mismatch.LOST: N_("the board does not look as it did empty: take hands away, and do not move its cards"),
    Mismatch.COVERED: N_("a hand or something large is on the board: take it away"),
    Mismatch.MISSING: N_("nothing shows on {place}: put the piece there, or try a place of another colour"),
    Mismatch.EXTRA: N_("something is on {found}, which should be empty: take it off"),
    Mismatch.MISPLACED: N_("the piece is on {found}, not on {place}"),
    Mismatch.COUNT: N_("the number of pieces on {place} is not as given: count them, and spread them out"),
    Mismatch.MIXED: N_("two new kinds of piece share {place}: give each a place of its own"),
}


@dataclass(frozen=True, eq=False)
class Lesson:
    photo: Photo
    layout: Layout | None = None
    pieces: tuple[Piece, ...] = ()
    shown_on: Mapping[str, str] = field(default_factory=dict)
    """The place on which each piece was last learnt."""
    shown: tuple[Shown, ...] = ()
    """The pictures with pieces, on which the lesson checks itself."""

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
    """For a flat piece, the places that have its own colour. Only its edge gives it away there."""
    misread: tuple[tuple[int, str], ...] = ()
    """Where else the lesson's own pictures are not read as they were given: a picture's number, from 1, and a
    place."""

    def __bool__(self) -> bool:
        return bool(self.pairs or self.vanishing or self.misread)


def begin(empty: Picture) -> Lesson:
    return Lesson(photo_of(empty))


def with_grid(lesson: Lesson, outline: Sequence[Point], cells: Cells) -> Lesson:
    """Pieces that were learnt are kept, here and in `with_dots`."""
    return replace(lesson, layout=grid_layout(lesson.photo, outline, cells), shown=())


def with_dots(lesson: Lesson, dots: Mapping[str, Point]) -> Lesson:
    return replace(lesson, layout=dot_layout(lesson.photo, dots), shown=())


def best_place(lesson: Lesson, avoid: Collection[str] = ()) -> str:
    """Well off to the side of the camera, on pale or varied art, and not used for another piece yet."""
    return best_places(lesson, 1, avoid)[0]


def best_places(lesson: Lesson, count: int, avoid: Collection[str] = ()) -> list[str]:
    """So many good places, well apart."""
    layout = _laid_out(lesson)
    if len(free := [place for place in layout.board.places if place not in avoid]) < count:
        raise BadInput(Cause.of("no-place-left", "no place is left to show the piece on"))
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

    merits, middles = (
        np.array(list(map(merit, free))),
        np.array([middle(layout.board.places[at]) for at in free]),
    )
    chosen = []
    for _each in range(count):
        chosen.append(best := int(merits.argmax()))
        merits -= np.exp(-np.linalg.norm(middles - middles[best], axis=1) / (2 * ROOM_MM))
        merits[best] = -np.inf
    return [free[number] for number in chosen]


def learn(
    lesson: Lesson, piece: str, place: str, picture: Picture, *, carrier: bool = False, stand: bool = False
) -> Lesson:
    """`picture` shows the board with only this piece on it. A piece that is shown again is replaced."""
    others = forget(lesson, checked_name(piece, "piece"))
    return learn_position(
        others, {place: [piece]}, picture, carriers=[piece] * carrier, stands=[piece] * stand
    )


def learn_position(
    lesson: Lesson,
    position: Mapping[str, Sequence[str]],
    picture: Picture,
    *,
    carriers: Collection[str] = (),
    stands: Collection[str] = (),
    piles: Collection[str] = (),
) -> Lesson:
    """`picture` shows just the pieces of `position`, such as `{"a1": ["white"]}`. Each becomes an example.

    Other pieces lie on `carriers`, and `stands` hide what lies under them. Where a picture shows one piece on
    another, it need not be told which they are. On the places `piles`, any number of the piece will do.
    """
    board, pieces = _laid_out(lesson).board, {piece.name: piece for piece in lesson.pieces}
    position = _checked(position, board.places)
    if len({*pieces, *chain(*position.values())}) > MOST_PIECES:
        raise BadInput(f"a board has at most {MOST_PIECES} kinds of piece")
    if len(lesson.shown) >= MOST_PICTURES:
        text = f"a lesson has at most {MOST_PICTURES} pictures of pieces"
        raise BadInput(Cause.of("many-pictures", text, most=MOST_PICTURES))
    check_picture(picture)
    carriers = {*carriers, *(piece.name for piece in lesson.pieces if piece.carrier)}
    stands = {*stands, *(piece.name for piece in lesson.pieces if piece.stand)}
    try:
        known = replace(board, pieces=lesson.pieces).appearance("", {})
        learnt = learnt_from(picture, known, position, carriers, stands, piles)
    except Declined as declined:
        hint = declined.hint if declined.hint in CAUSES else Hint.NO_MARKERS
        hint = why_no_board(Pyramid(picture)) if hint is Hint.NO_MARKERS else hint
        missing = _("the cards of set {number} are not in view").format(number=lesson.card_set)
        raise BadInput(missing if hint is Hint.NO_MARKERS else _(CAUSES[hint])) from None
    except NotAsTold as error:
        text = _(TROUBLES[error.mismatch]).format(place=error.place, found=error.found)
        raise BadInput(Cause.of(error.mismatch.name, text, place=error.place, found=error.found)) from None
    for name, examples in learnt.examples.items():
        every = [*(pieces[name].examples if name in pieces else ()), *examples]
        pieces[name] = Piece.of(
            name, every, learnt.cameras[name], name in learnt.carriers, name in learnt.stands
        )
    return replace(
        lesson,
        pieces=tuple(pieces.values()),
        shown_on={**lesson.shown_on, **{name: place for place, there in position.items() for name in there}},
        shown=(*lesson.shown, Shown.of(picture, position, piles)),
    )


def _checked(position: object, places: Collection[str]) -> dict[str, tuple[str, ...]]:
    if not isinstance(position, Mapping):
        raise BadInput(f"a position maps each place to its pieces, unlike {quoted(position)}")
    for place, there in position.items():
        if place not in places:
            raise BadInput(f"no such place: {quoted(place)}")
        if not isinstance(there, list | tuple):
            raise BadInput(f"the pieces on {place} must be a list, not {quoted(there)}")
    if not 0 < sum(map(len, position.values())) <= MOST_ON_A_BOARD:
        raise BadInput(f"a position to learn from has 1 to {MOST_ON_A_BOARD} pieces")
    return {
        at: tuple(checked_name(name, "piece") for name in there) for at, there in position.items() if there
    }


def forget(lesson: Lesson, piece: str) -> Lesson:
    shown = (each.without(piece) for each in lesson.shown)
    return replace(
        lesson,
        pieces=tuple(each for each in lesson.pieces if each.name != piece),
        shown_on={name: place for name, place in lesson.shown_on.items() if name != piece},
        shown=tuple(each for each in shown if each.position),
    )


def look_alikes(lesson: Lesson) -> LookAlikes:
    """The lesson's check of itself."""
    if not lesson.pieces:
        return LookAlikes((), {})
    appearance = finish(lesson).appearance("", {})
    atlas, pairs = Atlas(appearance), tuple(confused(appearance.samples))
    places = {sample.name: camouflaged(atlas, sample) for sample in appearance.samples if not sample.carrier}
    misread = misread_in(lesson.shown, appearance, excused={*chain(*pairs)})
    return LookAlikes(pairs, {name: at for name, at in places.items() if at}, misread)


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
