"""The board in 41 x 61 pixels, with north at the top."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from engine.chores import Chore
from engine.games.migration.board import Board

CELL = 5
HEAD = 4


def bearing(board: Board, chore: Chore) -> int | None:
    """The way that a chore leads on the screen, in degrees clockwise from east."""
    if chore.source is None or chore.target is None or chore.source == chore.target:
        return None
    (x, y), (to_x, to_y) = _middle(board, chore.source), _middle(board, chore.target)
    return round(math.degrees(math.atan2(to_y - y, to_x - x)) / 45) * 45


def draw_map(board: Board, chores: Sequence[Chore], marked: Sequence[str]) -> Image.Image:
    """A hollow square is where a piece lies, and a solid one where it belongs."""
    width, height = board.columns * CELL, board.rows * CELL
    image = Image.new("1", (width + 1, height + 1))
    draw = ImageDraw.Draw(image)
    draw.point([(x, y) for x in range(0, width, CELL) for y in range(0, height, CELL)], fill=1)
    draw.rectangle((0, 0, width, height), outline=1)
    equator = (board.rows - board.equator) * CELL
    draw.point([(x, y) for x in range(0, width, 2) for y in (equator, equator + CELL)], fill=1)
    for y in (CELL, height - CELL):
        draw.line((0, y, width, y), fill=1)
    for chore in chores:
        if chore.source:
            draw.rectangle(_box(board, chore.source), fill=0, outline=1)
    for place in (*marked, *(chore.target for chore in chores if chore.target)):
        draw.rectangle(_box(board, place), fill=1)
    for chore in chores:
        if chore.source and chore.target:
            _arrow(draw, _middle(board, chore.source), _middle(board, chore.target))
    return image


def _box(board: Board, place: str) -> tuple[int, int, int, int]:
    left, top = board.column(place) * CELL, (board.rows - board.row(place)) * CELL
    return left, top, left + len(board.cells[place]) * CELL, top + CELL


def _middle(board: Board, place: str) -> tuple[float, float]:
    left, top, right, bottom = _box(board, place)
    return (left + right) / 2, (top + bottom) / 2


def _arrow(draw: ImageDraw.ImageDraw, start: tuple[float, float], end: tuple[float, float]) -> None:
    length, angle = math.dist(start, end), math.atan2(end[1] - start[1], end[0] - start[0])

    def back(point: tuple[float, float], distance: float, turn: float = 0) -> tuple[float, float]:
        return point[0] - distance * math.cos(angle + turn), point[1] - distance * math.sin(angle + turn)

    if length < 2 * CELL:  # between neighbours there is no room for a head
        draw.line((start, end), fill=1)
        return
    tip = back(end, CELL / 2 + 1)
    draw.line((start, tip), fill=1)
    draw.polygon((tip, back(tip, HEAD, 0.65), back(tip, HEAD, -0.65)), fill=1)
