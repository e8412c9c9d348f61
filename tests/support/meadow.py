"""A Souvenirs board with dots in irregular places, dark art and tokens of its own, on the simulator."""

from dataclasses import replace
from functools import cache, partial
from itertools import pairwise

import numpy as np

from benchmarks import taught_board
from boardside.engine.position import Position
from boardside.firmware import teach
from boardside.firmware.kit.design import PieceDesign
from boardside.firmware.kit.pen import wobble
from boardside.firmware.sim.table import Table
from boardside.firmware.taught.cards import card_ids, draw_card
from boardside.vision.appearance import Sheet
from tests.support.carnival import pixels, shot

SIZE_MM, TOKEN_MM = (380, 480), 30
DOTS = {
    f"dot{5 * row + column}": (
        68 + 58 * column + 12 * (row % 2) + 7 * np.sin(7 * row + 3 * column),
        88 + 60 * row + 9 * np.cos(2 * column + 5 * row),
    )
    for row in range(6)
    for column in range(5)
}
CARDS = ((30, 30, 40), (352, 450, 0), (350, 28, 170), (28, 452, -100))
TRAVELLERS = {"canoe": (18, "#e8282c"), "museum": (18, "#d06ae8"), "motocross": (30, "#ffd21e")}


def _board(pen):
    pen.box((0, 0, *SIZE_MM), "#2d6a35")
    for n in range(420):
        x, y = (n * 137.5) % SIZE_MM[0], (n * 61.3) % SIZE_MM[1]
        with pen.at(x, y, turn=180 * wobble(n)):
            pen.oval(0, 0, 9, 2.5, ("#78b83c", "#143c1e", "#c87828", "#3c8cc8")[n % 4])
    spots = list(DOTS.values())
    for (x, y), (to_x, to_y) in (*pairwise(spots), *zip(spots, spots[5:], strict=False)):
        if abs(x - to_x) < 100:
            pen.path(f"M {x} {y} L {to_x} {to_y}", None, "#d8c088", 3)
    for x, y in spots:
        pen.dot(x, y, 6, "#d8c088", "#3a2410", 1.5)
    for marker, (x, y, turn) in zip(card_ids(7), CARDS, strict=True):
        with pen.at(x, y, turn=turn):
            draw_card(pen, marker)


def _back(pen):
    pen.dot(0, 0, TOKEN_MM / 2 + 1, "#203078")
    pen.text(0, 8, "?", 24, "#ffffff", 0.5)


def _face(pen, number):
    pen.dot(0, 0, TOKEN_MM / 2 + 1, "#fff6e0")
    pen.text(0, 8, str(number), 24, "#203078", 0.5)


def _counter(pen, colour):
    pen.dot(0, 0, TOKEN_MM, colour)


def _skier(pen):
    pen.dot(0, 0, TOKEN_MM / 2 + 1, "#20c8e8")
    pen.polygon([(-10, 7), (0, -11), (10, 7)], "#ffffff", "#101018", 2)


PIECES = (
    PieceDesign("token:back", TOKEN_MM, "", _back),
    *(PieceDesign(f"token:{n}", TOKEN_MM, "", partial(_face, number=n)) for n in range(1, 5)),
    *(
        PieceDesign(f"traveller:{name}", size, colour, partial(_counter, colour=colour), stand=True)
        for name, (size, colour) in TRAVELLERS.items()
    ),
    PieceDesign("traveller:winter", TOKEN_MM, "", _skier, stand=True),
)


@cache
def table():
    places = {dot: (x - 20, y - 20, 40, 40) for dot, (x, y) in DOTS.items()}
    sheets = (Sheet("A", (0, 0, *SIZE_MM), {}),)
    return Table(
        replace(
            taught_board.DESIGN,
            size_mm=SIZE_MM,
            sheets=sheets,
            places=places,
            draw_board=_board,
            pieces=PIECES,
        )
    )


def picture(board, seed=0, **changes):
    return shot(table().draw(table().arrange(board)), seed, **changes)


@cache
def lesson():
    taps = pixels(list(DOTS.values()), SIZE_MM) + np.random.default_rng(0).uniform(-4, 4, (len(DOTS), 2))
    lesson = teach.with_dots(teach.begin(picture(Position())), dict(zip(DOTS, map(tuple, taps), strict=True)))
    for seed, piece in enumerate(PIECES, 1):
        place = teach.best_place(lesson)
        shown = picture(Position.of([(place, piece.name)]), seed, turn=92 + seed % 3)
        lesson = teach.learn(lesson, piece.name, place, shown, stand=piece.stand)
    return lesson


def random_drawing(rng):
    """Tokens, a few face up, and travellers on tokens or bare dots; and the position that should be read."""
    dots = [str(dot) for dot in rng.permutation(list(DOTS))]
    tokens = {dot: f"token:{n + 1}" if n < 4 else "token:back" for n, dot in enumerate(dots[:20])}
    travellers = dict(
        zip(dots[18:22], (str(p) for p in rng.permutation([p.name for p in PIECES[5:]])), strict=True)
    )
    lying = [*table().arrange(Position.of(tokens.items())), *table().arrange(Position.of(travellers.items()))]
    askew = [replace(item, x=item.x + rng.uniform(-3, 3), turn=rng.uniform(0, 360)) for item in lying]
    return table().draw(askew), Position.of((tokens | travellers).items())
