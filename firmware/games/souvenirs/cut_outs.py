"""The pages that are cut up or laid beside the board."""

from functools import partial

from engine.games.souvenirs.pieces import (
    BACK,
    NUMBERS,
    SOUVENIRS,
    TRAVELLERS,
    TRIPS,
    ZONE_SIZE,
    token,
    traveller,
)
from firmware.games.souvenirs import discs
from firmware.games.souvenirs.discs import COLOURS, DISC_MM
from firmware.games.souvenirs.drawings import CREAM, RED, WOOD, draw_thing
from firmware.kit.design import Page
from firmware.kit.pages import CUT_GAP_MM, GUIDE, WIDTH_MM, cut_out
from firmware.kit.pen import INK, PLAIN, WHITE, Pen, tint
from vision.appearance import Box

PITCH_MM = DISC_MM + CUT_GAP_MM
TOKENS_ACROSS = 5
TOP_MM = 26


def _box(x: float, y: float) -> Box:
    return x - DISC_MM / 2, y - DISC_MM / 2, DISC_MM, DISC_MM


def _tokens(pen: Pen, numbers: tuple[int, ...]) -> dict[str, Box]:
    """Each is a face and a back, joined at a fold."""
    boxes: dict[str, Box] = {}
    for index, number in enumerate(number for number in numbers for _ in range(ZONE_SIZE + 1)):
        x = 4.5 + (index % TOKENS_ACROSS + 0.5) * PITCH_MM
        fold = TOP_MM + index // TOKENS_ACROSS * (2 * PITCH_MM + 5) + PITCH_MM
        cut_out(pen, partial(discs.token_face, number=number), DISC_MM, x, fold - PITCH_MM / 2)
        cut_out(pen, discs.token_back, DISC_MM, x, fold + PITCH_MM / 2)
        line = f"M {x - PITCH_MM / 2 + 0.3} {fold} L {x + PITCH_MM / 2 - 0.3} {fold}"
        pen.path(line, None, WHITE, 0.4)
        pen.path(line, None, RED, 0.35, (1.6, 1.2))
        boxes.setdefault(token(number), _box(x, fold - PITCH_MM / 2))
        boxes.setdefault(BACK, _box(x, fold + PITCH_MM / 2))
    return boxes


def _named(pen: Pen, thing: str, x: float, y: float, scale: float) -> None:
    with pen.at(x, y - 2, scale):
        draw_thing(pen, thing)
    pen.text(x, y + 12 * scale + 2.6, thing, 3.4, INK, 0.5, PLAIN)


def _travellers_and_souvenirs(pen: Pen) -> dict[str, Box]:
    boxes, size = dict[str, Box](), 28
    for index, name in enumerate(TRAVELLERS):
        x = 2 + (index + 0.5) * 45
        for y in (TOP_MM + 0.5 * PITCH_MM, TOP_MM + 1.5 * PITCH_MM + 2):
            cut_out(pen, partial(discs.traveller, name=name), DISC_MM, x, y)
            boxes.setdefault(traveller(name), _box(x, y))
        for column, thing in enumerate(SOUVENIRS[name]):
            left, top = 2 + column * size, 118 + index * size
            pen.box((left, top, size, size), tint(COLOURS[name], 0.14), GUIDE, 0.2)
            _named(pen, thing, left + size / 2, top + size / 2 - 0.4, 0.8)
    pen.text(
        2,
        104,
        "Four travellers, and four spares. A toy figure can stand on the white middle.",
        3.9,
        font=PLAIN,
    )
    pen.text(2, 115, "The 24 souvenirs", 5)
    return boxes


def _planners(pen: Pen) -> dict[str, Box]:
    width, height = 90, 112
    for index, name in enumerate(TRAVELLERS):
        with pen.at(index % 2 * (width + 4), TOP_MM + index // 2 * (height + 2)):
            pen.box((0, 0, width, height), WHITE, GUIDE, 0.2)
            pen.box((2, 2, width - 4, height - 4), None, COLOURS[name], 1.4, radius=4)
            with pen.at(17, 17, 0.68):
                discs.traveller(pen, name)
            pen.text(32, 11.6, "Vacation Planner", 4, GUIDE)
            first, _, rest = TRIPS[name].rpartition(" ")
            pen.text(32, 19, first, 6)
            pen.text(32, 26, rest, 6)
            for number, thing in enumerate(SOUVENIRS[name]):
                _named(pen, thing, 18 + number % 3 * 27, 50 + number // 3 * 36, 0.95)
    return {}


def _shop(pen: Pen) -> dict[str, Box]:
    pen.box((0, 44, WIDTH_MM, 202), CREAM, WOOD, 1.4)
    for stripe in range(8):
        left, right = stripe * 23, stripe * 23 + 23
        awning = f"M {left} 24 L {left} 42 C {left} 54 {right} 54 {right} 42 L {right} 24 Z"
        pen.path(awning, WHITE if stripe % 2 else tint(RED, 0.75), RED, 0.8)
    for shelf, name in enumerate(TRAVELLERS):
        top = 58 + shelf * 37
        pen.box((0, top + 31, WIDTH_MM, 3.4), WOOD)
        for column, thing in enumerate(SOUVENIRS[name]):
            with pen.at(17 + column * 30, top + 17):
                draw_thing(pen, thing, tint(INK, 0.4), 0.3)
    pen.box((6, 208, WIDTH_MM - 12, 34), WHITE, WOOD, 1, radius=5)
    pen.text(WIDTH_MM / 2, 227.6, "Pay here with your token", 8, tint(INK, 0.6), 0.5)
    return {}


def _building_board(pen: Pen) -> dict[str, Box]:
    width, height = 91, 110
    for index, number in enumerate(NUMBERS):
        with pen.at(index % 2 * (width + 2), TOP_MM + index // 2 * (height + 2)):
            pen.box((0, 0, width, height), tint(discs.FACES[number], 0.6), discs.TOKEN_GREEN, 1, radius=5)
            with pen.at(width / 2, 22):
                discs.token_face(pen, number)
            for slot in range(ZONE_SIZE):
                pen.box((2.5 + slot % 3 * 29, 46 + slot // 3 * 31, 28, 28), WHITE, GUIDE, 0.3, radius=3)
    return {}


_FOLDING = (
    "Cut out each pair, fold it on the red dashes, glue card inside, and snip the corners. One of "
    "each is spare."
)
PAGES = (
    Page("Tokens 1 and 2", _FOLDING, partial(_tokens, numbers=NUMBERS[:2])),
    Page("Tokens 3 and 4", _FOLDING, partial(_tokens, numbers=NUMBERS[2:])),
    Page(
        "Travellers and souvenirs",
        "Glue this page to card, and cut along the straight lines.",
        _travellers_and_souvenirs,
    ),
    Page("Planner cards", "Cut out the four cards. Each shows the six souvenirs of one trip.", _planners),
    Page("The souvenir shop", "Lay this page beside the board, with every souvenir on its shelf.", _shop),
    Page("The building board", "Lay this page beside the board. Your number is your zone.", _building_board),
)
