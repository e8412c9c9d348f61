"""A child's board, ruled in ink on white card, with pieces that cannot all be told apart."""

from dataclasses import replace
from functools import cache, partial

from benchmarks import taught_board
from boardside.engine.position import Position
from boardside.engine.reading import Hint
from boardside.firmware import teach
from boardside.firmware.kit.design import PieceDesign
from boardside.firmware.sim.table import Table
from boardside.firmware.taught.cards import card_ids, draw_card
from boardside.vision.appearance import corners
from boardside.vision.reader import Reader
from tests.support.carnival import pixels, shot

SIZE_MM, SQUARE_MM = (280, 330), 45
CELLS = {f"{'abcd'[x]}{y + 1}": [(x, y)] for x in range(4) for y in range(5)}
PLACES = {
    place: (50 + SQUARE_MM * x, 50 + SQUARE_MM * y, SQUARE_MM, SQUARE_MM)
    for place, ((x, y),) in CELLS.items()
}
COLOURS = {"red": "#d02028", "blue": "#2050c8", "navy": "#2248be", "green": "#20a040"}
NEAR = {"size": (1280, 720), "height_mm": 440}


def draw_board(pen):
    pen.box((0, 0, *SIZE_MM), "#fbfaf4")
    for place, box in PLACES.items():
        pen.box(box, COLOURS["red"] if place == "b3" else None, "#303030", 1)
    spots = ((27, 27), (253, 27), (27, 300), (253, 300))
    for marker, (x, y) in zip(card_ids(26), spots, strict=True):
        with pen.at(x, y, turn=x):
            draw_card(pen, marker)


@cache
def table():
    pieces = tuple(
        PieceDesign(name, 20, colour, partial(lambda pen, fill: pen.dot(0, 0, 12, fill), fill=colour))
        for name, colour in COLOURS.items()
    )
    return Table(
        replace(taught_board.DESIGN, size_mm=SIZE_MM, places=PLACES, draw_board=draw_board, pieces=pieces)
    )


def picture(*placed, **changes):
    return shot(table().draw(table().arrange(Position.of(placed))), **NEAR, **changes)


@cache
def lesson():
    outline = pixels(corners((50, 50, 4 * SQUARE_MM, 5 * SQUARE_MM)), SIZE_MM, **NEAR)
    lesson = teach.with_grid(teach.begin(picture()), outline + 3, CELLS)
    for piece in COLOURS:
        place = teach.best_place(lesson)
        lesson = teach.learn(lesson, piece, place, picture((place, piece)))
    return lesson


def read(without, *placed, piles=None):
    taught = lesson()
    for piece in without:
        taught = teach.forget(taught, piece)
    reader = Reader([teach.finish(taught).appearance("drawn", piles or {})])
    return reader.read(picture(*placed, turn=268, tint=(0.7, 0.9, 1), exposure=0.7))


def test_the_warnings():
    assert teach.look_alikes(lesson()) == teach.LookAlikes((("blue", "navy"),), {"red": ("b3",)})
    assert not teach.look_alikes(teach.forget(teach.forget(lesson(), "red"), "navy"))


def test_without_the_troublemakers_it_is_read():
    placed = ("a1", "blue"), ("b3", "green"), ("d5", "green")
    reading = read(["red", "navy"], *placed)
    assert (reading.status, reading.pieces) == ("ok", Position.of(placed))


def test_a_look_alike_is_never_guessed_and_an_untaught_piece_is_a_stranger():
    reading = read(["red", "green"], ("a1", "blue"), ("c4", "green"))
    assert (reading.hint, set(reading.places), reading.pieces) == (Hint.STRANGER, {"a1", "c4"}, Position())


def test_red_on_a_red_square_is_read_by_its_edge():
    reading = read(["navy"], ("b3", "red"), ("d2", "red"))
    assert (reading.status, reading.pieces) == ("ok", Position.of([("b3", "red"), ("d2", "red")]))
    assert read(["navy"], ("d2", "red")).pieces == Position.of([("d2", "red")])


def test_a_red_home_is_counted():
    reading = read(["navy"], ("b3", "red"), ("b3", "red"), piles={"b3": "red"})
    assert (reading.status, reading.pieces.at("b3")) == ("ok", ("red", "red"))
