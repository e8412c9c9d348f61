"""The pages that are cut up or laid beside the board."""

from functools import partial

from boardside.engine.games.souvenirs.pieces import (
    BACK,
    NUMBERS,
    SOUVENIRS,
    TRAVELLERS,
    ZONE_SIZE,
    token,
    traveller,
)
from boardside.firmware.games.souvenirs import discs
from boardside.firmware.games.souvenirs.discs import COLOURS, DISC_MM, OWNERS
from boardside.firmware.games.souvenirs.drawings import CREAM, RED, WOOD, draw_thing
from boardside.firmware.games.souvenirs.labels import SOUVENIR_LABELS, TRIP_LABELS
from boardside.firmware.kit.design import Page
from boardside.firmware.kit.pages import CUT_GAP_MM, GUIDE, WIDTH_MM, cut_out, fold_line
from boardside.firmware.kit.pen import INK, PLAIN, WHITE, Pen, fit_size, tint
from boardside.firmware.language import N_, catalogue_of
from boardside.vision.appearance import Box

PITCH_MM = DISC_MM + CUT_GAP_MM
TOKENS_ACROSS = 5
TOP_MM = 26


def _box(x: float, y: float) -> Box:
    return x - DISC_MM / 2, y - DISC_MM / 2, DISC_MM, DISC_MM


def _tokens(pen: Pen, numbers: tuple[int, ...]) -> dict[str, Box]:
    """Draw the tokens with these numbers. Each is a face and a back, joined at a fold."""
    boxes: dict[str, Box] = {}
    for index, number in enumerate(number for number in numbers for _ in range(ZONE_SIZE + 1)):
        x = 4.5 + (index % TOKENS_ACROSS + 0.5) * PITCH_MM
        fold = TOP_MM + index // TOKENS_ACROSS * (2 * PITCH_MM + 5) + PITCH_MM
        cut_out(pen, partial(discs.token_face, number=number), DISC_MM, x, fold - PITCH_MM / 2)
        cut_out(pen, discs.token_back, DISC_MM, x, fold + PITCH_MM / 2)
        fold_line(pen, x, fold, PITCH_MM)
        boxes.setdefault(token(number), _box(x, fold - PITCH_MM / 2))
        boxes.setdefault(BACK, _box(x, fold + PITCH_MM / 2))
    return boxes


def _labelled_souvenir(pen: Pen, thing: str, x: float, y: float, scale: float) -> None:
    with pen.at(x, y - 2, scale):
        draw_thing(pen, thing)
    pen.label(x, y + 12 * scale + 2.6, pen.gettext(SOUVENIR_LABELS[thing]), 3.4, 25, INK, PLAIN)


def _travellers_and_souvenirs(pen: Pen) -> dict[str, Box]:
    boxes, size = dict[str, Box](), 28
    for index, name in enumerate(TRAVELLERS):
        x = 2 + (index + 0.5) * 45
        for y in (TOP_MM + 0.5 * PITCH_MM, TOP_MM + 1.5 * PITCH_MM + 2):
            cut_out(pen, partial(discs.traveller, name=name), DISC_MM, x, y)
            boxes.setdefault(traveller(name), _box(x, y))
        for column, thing in enumerate(SOUVENIRS[name]):
            left, top = 2 + column * size, 118 + index * size
            pen.box((left, top, size, size), tint(COLOURS[name], 0.3), GUIDE, 0.2)
            _labelled_souvenir(pen, thing, left + size / 2, top + size / 2 - 0.4, 0.8)
    pen.text(
        2,
        104,
        pen.gettext("Four travellers, and four spares. A toy figure can stand on the white middle."),
        3.9,
        font=PLAIN,
    )
    pen.text(2, 115, pen.gettext("The 24 souvenirs"), 5)
    return boxes


def _planners(pen: Pen) -> dict[str, Box]:
    width, height = 90, 112
    for index, (number, name) in enumerate(OWNERS.items()):
        with pen.at(index % 2 * (width + 4), TOP_MM + index // 2 * (height + 2)):
            pen.box((0, 0, width, height), WHITE, GUIDE, 0.2)
            pen.box((3, 3, width - 6, height - 6), tint(COLOURS[name], 0.14), COLOURS[name], 3, radius=4)
            with pen.at(17.5, 19, 0.62):
                discs.traveller(pen, name)
            with pen.at(width - 17.5, 19, 0.62):
                discs.token_face(pen, number)
            pen.label(width / 2, 12.6, pen.gettext("Vacation Planner"), 4, 31, tint(INK, 0.7))
            lines = pen.gettext(TRIP_LABELS[name]).splitlines()
            for line, y in zip(lines, (20, 26.6), strict=True):
                pen.text(width / 2, y, line, min(fit_size(each, 6, 31) for each in lines), INK, 0.5)
            for slot, thing in enumerate(SOUVENIRS[name]):
                _labelled_souvenir(pen, thing, 18.5 + slot % 3 * 26.5, 50 + slot // 3 * 36, 0.95)
    return {}


def _shop(pen: Pen) -> dict[str, Box]:
    pen.box((0, 44, WIDTH_MM, 202), CREAM, WOOD, 1.4)
    for stripe in range(8):
        left, right = stripe * 23, stripe * 23 + 23
        awning = f"M {left} 24 L {left} 42 C {left} 54 {right} 54 {right} 42 L {right} 24 Z"
        pen.path(awning, WHITE if stripe % 2 else tint(RED, 0.75), RED, 0.8)
    for shelf, name in enumerate(TRAVELLERS):
        top = 58 + shelf * 37
        pen.box((0, top + 31, WIDTH_MM, 3.4), COLOURS[name])
        for column, thing in enumerate(SOUVENIRS[name]):
            with pen.at(17 + column * 30, top + 17):
                draw_thing(pen, thing, tint(INK, 0.4), 0.3)
    pen.box((6, 208, WIDTH_MM - 12, 34), WHITE, WOOD, 1, radius=5)
    pen.text(WIDTH_MM / 2, 227.6, pen.gettext("Pay here with your token"), 8, tint(INK, 0.6), 0.5)
    return {}


def _building_board(pen: Pen) -> dict[str, Box]:
    width, height = 91, 110
    for index, (number, name) in enumerate(OWNERS.items()):
        with pen.at(index % 2 * (width + 2), TOP_MM + index // 2 * (height + 2)):
            pen.box(
                (0.5, 0.5, width - 1, height - 1), tint(COLOURS[name], 0.45), COLOURS[name], 1.6, radius=5
            )
            with pen.at(width / 2 - 20, 23):
                discs.traveller(pen, name)
            with pen.at(width / 2 + 20, 23):
                discs.token_face(pen, number)
            for slot in range(ZONE_SIZE):
                pen.box((2.5 + slot % 3 * 29, 46 + slot // 3 * 31, 28, 28), WHITE, GUIDE, 0.3, radius=3)
    return {}


_FOLDING = N_(
    "Cut out each pair, fold it on the red dashes, glue card inside, and snip the corners. One of "
    "each is spare."
)
PAGES = (
    Page(N_("Tokens 1 and 2"), _FOLDING, partial(_tokens, numbers=NUMBERS[:2])),
    Page(N_("Tokens 3 and 4"), _FOLDING, partial(_tokens, numbers=NUMBERS[2:])),
    Page(
        N_("Travellers and souvenirs"),
        N_("Glue this page to card, and cut along the straight lines."),
        _travellers_and_souvenirs,
    ),
    Page(
        N_("Planner cards"),
        N_("Cut out the four cards. Each shows a traveller, its token and the six souvenirs of its trip."),
        _planners,
    ),
    Page(
        N_("The souvenir shop"),
        N_("Lay this page beside the board, with every souvenir on its shelf."),
        _shop,
    ),
    Page(
        N_("The building board"),
        N_("Lay this page beside the board. Your zone is the one with your token."),
        _building_board,
    ),
)


def translate_pages(language: str) -> tuple[Page, ...]:
    """The pages to cut out, in one language."""
    words = catalogue_of(language)
    return tuple(Page(words.gettext(page.title), words.gettext(page.advice), page.draw) for page in PAGES)
