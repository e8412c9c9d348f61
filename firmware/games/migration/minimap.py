"""The board in at most 41 x 64 pixels, with north at the top."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from boardside.engine.chores import Chore
from boardside.engine.games.migration.board import Board

ROOM, LARGEST_CELL = (40, 63), 8
HEAD = 4


def bearing(board: Board, chore: Chore) -> int | None:
    """The way that a chore leads on the screen, in degrees clockwise from east."""
    if chore.source is None or chore.target is None or chore.source == chore.target:
        return None
    (x, y), (to_x, to_y) = _middle(board, chore.source), _middle(board, chore.target)
    return round(math.degrees(math.atan2(to_y - y, to_x - x)) / 45) * 45


def _cell_size(board: Board) -> tuple[int, int]:
    """The width and height of a cell, in pixels."""
    wide, high = min(LARGEST_CELL, ROOM[0] // board.columns), min(LARGEST_CELL, ROOM[1] // board.rows)
    return min(wide, 2 * high), min(high, 2 * wide)


def draw_map(board: Board, chores: Sequence[Chore], marked: Sequence[str]) -> Image.Image:
    """The map, with a hollow square where a piece lies, and a solid one where it belongs."""
    wide, high = _cell_size(board)
    width, height = board.columns * wide, board.rows * high
    image = Image.new("1", (width + 1, height + 1))
    draw = ImageDraw.Draw(image)
    every = 1 if min(wide, high) > 3 else 2  # a dot at every corner of small cells would be a fog
    draw.point(
        [(x, y) for x in range(0, width, every * wide) for y in range(0, height, every * high)], fill=1
    )
    draw.rectangle((0, 0, width, height), outline=1)
    equator = (board.rows - board.equator) * high
    draw.point([(x, y) for x in range(0, width, 2) for y in (equator, equator + high)], fill=1)
    for y in (high, height - high):
        draw.line((0, y, width, y), fill=1)
    for chore in chores:
        if chore.source:
            draw.rectangle(_box(board, chore.source), fill=0, outline=1)
    for place in (*marked, *(chore.target for chore in chores if chore.target)):
        draw.rectangle(_box(board, place), fill=1)
    for chore in chores:
        if chore.source and chore.target:
            _draw_arrow(draw, _middle(board, chore.source), _middle(board, chore.target), high)
    return image


def _box(board: Board, place: str) -> tuple[int, int, int, int]:
    wide, high = _cell_size(board)
    left, top = board.column(place) * wide, (board.rows - board.row(place)) * high
    return left, top, left + len(board.cells[place]) * wide, top + high


def _middle(board: Board, place: str) -> tuple[float, float]:
    left, top, right, bottom = _box(board, place)
    return (left + right) / 2, (top + bottom) / 2


def _draw_arrow(
    draw: ImageDraw.ImageDraw, start: tuple[float, float], end: tuple[float, float], cell: int
) -> None:
    length, angle = math.dist(start, end), math.atan2(end[1] - start[1], end[0] - start[0])

    def back(point: tuple[float, float], distance: float, turn: float = 0) -> tuple[float, float]:
        return point[0] - distance * math.cos(angle + turn), point[1] - distance * math.sin(angle + turn)

    if length < 2 * max(cell, HEAD):  # between neighbours there is no room for a head
        draw.line((start, end), fill=1)
        return
    tip = back(end, cell / 2 + 1)
    draw.line((start, tip), fill=1)
    for turn in range(-HEAD, HEAD + 1):  # a fan of lines: versions of Pillow fill a polygon differently
        draw.line((tip, back(tip, HEAD, 0.65 * turn / HEAD)), fill=1)
