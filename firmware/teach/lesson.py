"""The steps of teaching. Each takes a `Lesson` and gives the next one, or raises `BadInput`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from boardside.engine.errors import BadInput, Cause, short_repr
from boardside.engine.position import MOST_PIECES as MOST_ON_A_BOARD
from boardside.engine.reading import Hint
from boardside.firmware.language import N_, _
from boardside.firmware.taught.board import Taught
from boardside.firmware.taught.cards import set_of
from boardside.firmware.taught.limits import MOST_PICTURES, MOST_PIECES, validate_name
from boardside.firmware.taught.pieces import Piece, decode_jpeg
from boardside.firmware.teach.layout import Cells, Layout, lay_out_dots, lay_out_grid
from boardside.firmware.teach.photo import CAUSES, Photo, check_picture, examine_photo
from boardside.firmware.teach.proof import LessonPicture, find_misread
from boardside.firmware.teach.scale import WIDEST_CELL_MM, choose_wider_cell
from boardside.vision.appearance import Picture, Point, corners
from boardside.vision.arrays import Array
from boardside.vision.checks.camouflage import find_camouflaged_places
from boardside.vision.checks.quality import diagnose_no_board
from boardside.vision.declined import Declined
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.geometry.by_art.finder import Finder
from boardside.vision.geometry.markers import Pyramid
from boardside.vision.geometry.placement import Plane
from boardside.vision.teaching.blemishes import find_blemishes
from boardside.vision.teaching.confusion import find_confusable_pairs
from boardside.vision.teaching.findability import is_findable
from boardside.vision.teaching.learning import Mismatch, PositionMismatch, extract_examples

NEEDS_CARDS = N_(
    "this board needs marker cards: by its art alone I cannot tell where its places lie. Check the marks; if "
    "they are right, print the four cards, fix one at each corner, and photograph the empty board again"
)
CARDS_LOST = N_("the cards of set {number} are not in view")
BOARD_LOST = N_(
    "I cannot find the board: have all of it in view, with no hands. If its pieces hide most of its art, it "
    "needs marker cards"
)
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
    """All that has been taught so far."""

    photo: Photo
    layout: Layout | None = None
    pieces: tuple[Piece, ...] = ()
    shown_on: Mapping[str, str] = field(default_factory=dict)
    """The place on which each piece was last learnt."""
    shown: tuple[LessonPicture, ...] = ()
    """The pictures with pieces, on which the lesson checks itself."""

    @property
    def card_set(self) -> int | None:
        return set_of(next(iter(self.photo.cards.outlines))) if self.photo.cards else None

    @property
    def outlines(self) -> dict[str, list[Point]]:
        """The corners of each place as it was understood, in the picture's pixels."""
        layout = layout_of(self)
        return {
            place: _round_points(layout.plane.to_picture(np.array(corners(box))))
            for place, box in layout.board.places.items()
        }


@dataclass(frozen=True)
class LookAlikes:
    """The problems that a lesson's check of itself has found. It is false if there are none."""

    pairs: tuple[tuple[str, str], ...]
    """Kinds that are too alike. The reader declines any picture that has one of them on the board."""
    vanishing: Mapping[str, tuple[str, ...]]
    """For a flat piece, the places that have its own colour. Only its edge gives it away there."""
    misread: tuple[tuple[int, str], ...] = ()
    """Where else the lesson's own pictures are not read as they were given: a picture's number, from 1, and a
    place.
    """

    def __bool__(self) -> bool:
        return bool(self.pairs or self.vanishing or self.misread)


def begin(empty: Picture) -> Lesson:
    """Start a lesson from a picture of the empty board."""
    return Lesson(examine_photo(empty))


def with_grid(lesson: Lesson, outline: Sequence[Point], cells: Cells) -> Lesson:
    """Mark the places as a grid with these four corners.

    On a board with cards, pieces that were learnt are kept, here and in `with_dots`.
    """
    return _with_layout(lesson, lay_out_grid(lesson.photo, outline, cells))


def with_dots(lesson: Lesson, dots: Mapping[str, Point], cells: Cells | None = None) -> Lesson:
    """Mark the places as dots in the picture.

    `cells` are their cells on the board's map. If the dots lie in the same pattern, they give the picture's
    perspective.
    """
    return _with_layout(lesson, lay_out_dots(lesson.photo, dots, cells or {}))


def _with_layout(lesson: Lesson, layout: Layout) -> Lesson:
    """Adopt a layout, after checking that a board with no cards can be found by its art."""
    portrait = layout.board.portray("", {})
    if portrait is None:
        return replace(lesson, layout=layout, shown=())
    if not is_findable(lesson.photo.picture, layout.plane, portrait):
        raise BadInput(Cause.of("needs-cards", _(NEEDS_CARDS)))
    # The pieces are dropped, since their sizes were in the nominal millimetres of the old places.
    return Lesson(lesson.photo, layout)


def learn(
    lesson: Lesson, piece: str, place: str, picture: Picture, *, carrier: bool = False, stand: bool = False
) -> Lesson:
    """Learn one kind of piece.

    `picture` shows the board with only this piece on it. A piece that is shown again is replaced.
    """
    others = forget(lesson, validate_name(piece, "piece"))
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
    """Learn several pieces from one picture. `picture` shows just the pieces of `position`, such as `{"a1":
    ["white"]}`. Each becomes an example.

    Other pieces lie on `carriers`, and `stands` hide what lies under them. Where a picture shows one piece on
    another, it need not be told which they are. On the places `piles`, any number of the piece will do.
    """
    position = _validate_position(position, layout_of(lesson).board.places)
    if len({*(piece.name for piece in lesson.pieces), *chain(*position.values())}) > MOST_PIECES:
        raise BadInput(f"a board has at most {MOST_PIECES} kinds of piece")
    if len(lesson.shown) >= MOST_PICTURES:
        text = f"a lesson has at most {MOST_PICTURES} pictures of pieces"
        raise BadInput(Cause.of("many-pictures", text, most=MOST_PICTURES))
    check_picture(picture)
    carriers = {*carriers, *(piece.name for piece in lesson.pieces if piece.carrier)}
    stands = {*stands, *(piece.name for piece in lesson.pieces if piece.stand)}
    shown = LessonPicture.of(picture, position, piles)
    if lesson.photo.cards:
        return _learn_from(lesson, shown, picture, carriers, stands)

    def relearn_at_scale(side_mm: float) -> Lesson | None:
        """The whole lesson once more, with cells of this size. `None` if it is refused so."""
        try:
            again = Lesson(lesson.photo, layout_of(lesson).rescale(side_mm))
            for earlier in lesson.shown:
                again = _learn_from(again, earlier, decode_jpeg(earlier.jpeg), carriers, stands)
            return _learn_from(again, shown, picture, carriers, stands)
        except BadInput:
            return None

    try:
        learnt = _learn_from(lesson, shown, picture, carriers, stands)
    except BadInput as error:
        # Pieces that are tiny beside their squares do not show at the usual scale.
        missed = getattr(error.args[0], "reason", None) == Mismatch.MISSING.name
        closer = relearn_at_scale(WIDEST_CELL_MM) if missed else None
        if closer is None or not choose_wider_cell(layout_of(lesson).board, finish(closer)):
            raise
        return closer
    wider = choose_wider_cell(layout_of(learnt).board, finish(learnt))
    return (relearn_at_scale(wider) if wider else None) or learnt


def _learn_from(
    lesson: Lesson, shown: LessonPicture, picture: Picture, carriers: Collection[str], stands: Collection[str]
) -> Lesson:
    """Add one picture's examples to the lesson, at its present scale."""
    board, position = layout_of(lesson).board, shown.position
    pieces = {piece.name: piece for piece in lesson.pieces}
    try:
        known, plane = replace(board, pieces=lesson.pieces).appearance("", {}), _find_by_art(board, picture)
        learnt = extract_examples(picture, known, plane, position, carriers, stands, shown.piles)
    except Declined as declined:
        hint = declined.hint if declined.hint in CAUSES else diagnose_no_board(Pyramid(picture))
        missing = _(CARDS_LOST).format(number=lesson.card_set) if board.cards else _(BOARD_LOST)
        raise BadInput(_(CAUSES[hint]) if hint in CAUSES else missing) from None
    except PositionMismatch as error:
        text = _(TROUBLES[error.mismatch]).format(place=error.place, found=error.found)
        raise BadInput(Cause.of(error.mismatch.name, text, place=error.place, found=error.found)) from None
    for name, examples in learnt.examples.items():
        every = [*(pieces[name].examples if name in pieces else ()), *examples]
        pieces[name] = Piece.of(
            name, every, learnt.cameras[name], name in learnt.carriers, name in learnt.stands
        )
    known = replace(board, pieces=tuple(pieces.values())).appearance("", {})
    board = replace(board, blemished=tuple(sorted(find_blemishes(learnt.scan, known, position))))
    return replace(
        lesson,
        layout=replace(layout_of(lesson), board=board),
        pieces=tuple(pieces.values()),
        shown_on={**lesson.shown_on, **{name: place for place, there in position.items() for name in there}},
        shown=(*lesson.shown, shown),
    )


def _find_by_art(board: Taught, picture: Picture) -> Plane | None:
    """Locate a board by its art. `None` for a board with cards. Raises `Declined`."""
    if (portrait := board.portray("", {})) is None:
        return None
    if not (found := Finder().locate(Pyramid(picture), portrait)):
        raise Declined(Hint.NO_MARKERS)
    return found.fit.board_plane


def _validate_position(position: object, places: Collection[str]) -> dict[str, tuple[str, ...]]:
    if not isinstance(position, Mapping):
        raise BadInput(f"a position maps each place to its pieces, unlike {short_repr(position)}")
    for place, there in position.items():
        if place not in places:
            raise BadInput(f"no such place: {short_repr(place)}")
        if not isinstance(there, list | tuple):
            raise BadInput(f"the pieces on {place} must be a list, not {short_repr(there)}")
    if not 0 < sum(map(len, position.values())) <= MOST_ON_A_BOARD:
        raise BadInput(f"a position to learn from has 1 to {MOST_ON_A_BOARD} pieces")
    return {
        at: tuple(validate_name(name, "piece") for name in there) for at, there in position.items() if there
    }


def forget(lesson: Lesson, piece: str) -> Lesson:
    """Drop all that was learnt of one kind of piece."""
    shown = (each.without(piece) for each in lesson.shown)
    return replace(
        lesson,
        pieces=tuple(each for each in lesson.pieces if each.name != piece),
        shown_on={name: place for name, place in lesson.shown_on.items() if name != piece},
        shown=tuple(each for each in shown if each.position),
    )


def look_alikes(lesson: Lesson) -> LookAlikes:
    """Check the lesson for pieces that are too alike or hard to see, and for pictures that it misreads."""
    if not lesson.pieces:
        return LookAlikes((), {})
    appearance = finish(lesson).appearance("", {})
    atlas, pairs = Atlas(appearance), tuple(find_confusable_pairs(appearance.samples))
    places = {
        sample.name: find_camouflaged_places(atlas, sample)
        for sample in appearance.samples
        if not sample.carrier
    }
    misread = find_misread(lesson.shown, finish(lesson), excused={*chain(*pairs)})
    return LookAlikes(pairs, {name: at for name, at in places.items() if at}, misread)


def finish(lesson: Lesson) -> Taught:
    """The taught board, with its pieces."""
    board = layout_of(lesson).board
    if not lesson.pieces:
        raise BadInput("no piece has been shown yet")
    return replace(board, pieces=lesson.pieces)


def layout_of(lesson: Lesson) -> Layout:
    if lesson.layout is None:
        raise BadInput("mark the grid or the dots first")
    return lesson.layout


def _round_points(pixels: Array) -> list[Point]:
    return [(round(float(x), 1), round(float(y), 1)) for x, y in pixels]
