"""The benchmarks' shop boards, in the simulator's camera. Their pieces are flat and plain."""

from dataclasses import replace
from functools import cache

from benchmarks.shop_races import BOARDS
from boardside.engine.position import Position
from boardside.firmware import teach
from boardside.firmware.own_boards.board import OwnBoard
from boardside.firmware.sim.camera import Shot, photograph, shot_for, to_picture
from boardside.firmware.sim.table import Table
from boardside.firmware.teach import for_game
from boardside.vision.appearance import corners, middle


@cache
def table(name):
    return Table(BOARDS[name].design)


def shot(name) -> Shot:
    return replace(shot_for(BOARDS[name].design.size_mm), turn=4)


def picture(name, position=Position()):  # noqa: B008
    return photograph(table(name).draw(table(name).arrange(position)), shot(name))


def pixels(name, points):
    return to_picture(points, shot(name), BOARDS[name].design.size_mm)


def middles(name):
    places = BOARDS[name].design.places
    return dict(zip(places, pixels(name, list(map(middle, places.values()))), strict=True))


def grid_corners(name):
    return pixels(name, corners(BOARDS[name].grid))


def taught(name):
    shop, lesson = BOARDS[name], teach.begin(picture(name))
    if shop.cell_mm:
        lesson = teach.with_grid(lesson, grid_corners(name), shop.pack.cells)
    else:
        lesson = teach.with_dots(lesson, middles(name))
    lesson = for_game.learn_pieces(
        lesson, shop.pack, shop.pack.rules.full_set_up.to_json(), picture(name, shop.pack.rules.full_set_up)
    )
    return OwnBoard(shop.pack, teach.finish(lesson), shop.text)
