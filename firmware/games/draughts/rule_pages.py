"""The rules as a parent reads them aloud."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise, product
from math import atan2, degrees, hypot

from boardside.engine.games.draughts.rules import BLACK, WHITE
from boardside.firmware.games.draughts.board_art import GRASS, LAWN, PAVING
from boardside.firmware.games.draughts.discs import DISC_MM, RED, draw_crown, draw_king, draw_man
from boardside.firmware.kit.design import Drawing, Section
from boardside.firmware.kit.pages import ACCENT, draw_button
from boardside.firmware.kit.pen import INK, Pen
from boardside.firmware.language import N_, catalogue_of

PICTURE_MM = 30

Cell = tuple[int, int]
"""A column and a row of a diagram, from the bottom left."""

_WHITE, _BLACK = partial(draw_man, side=WHITE), partial(draw_man, side=BLACK)


def _draw_diagram(
    pen: Pen, size: int, pieces: Mapping[Cell, Drawing], routes: Sequence[Sequence[Cell]]
) -> None:
    """A small board of `size` squares a side, with pieces, and an arrow for each hop of each route."""
    pitch = PICTURE_MM / size

    def middle(cell: Cell) -> tuple[float, float]:
        return (cell[0] + 0.5 - size / 2) * pitch, (size / 2 - cell[1] - 0.5) * pitch

    for column, row in product(range(size), repeat=2):
        x, y = middle((column, row))
        pen.box((x - pitch / 2, y - pitch / 2, pitch, pitch), PAVING if (column + row) % 2 else LAWN)
    pen.box((-PICTURE_MM / 2, -PICTURE_MM / 2, PICTURE_MM, PICTURE_MM), None, GRASS, 0.5)
    for cell, draw in pieces.items():
        with pen.at(*middle(cell), 0.9 * pitch / DISC_MM):
            draw(pen)
    for (x, y), (to_x, to_y) in (pair for route in routes for pair in pairwise(map(middle, route))):
        length = hypot(to_x - x, to_y - y)
        with pen.at(x, y, turn=degrees(atan2(to_y - y, to_x - x))):
            bow = -pitch * 1.3 * (length > 2 * pitch)  # a jump goes round the piece that it captures
            pen.path(f"M {pitch * 0.4} {bow * 0.3} Q {length / 2} {bow} {length} 0", None, ACCENT, 0.9)
            with pen.at(length, 0, turn=degrees(atan2(-bow, length / 2))):
                pen.polygon([(0.8, 0), (-2, -1.5), (-2, 1.5)], ACCENT)


def _diagram(size: int, pieces: Mapping[Cell, Drawing], *routes: Sequence[Cell]) -> Drawing:
    return partial(_draw_diagram, size=size, pieces=pieces, routes=routes)


def _draw_both(pen: Pen) -> None:
    for offset, draw in ((-5.5, _WHITE), (5.5, _BLACK)):
        with pen.at(offset, offset, 0.66):
            draw(pen)


def _draw_big_crown(pen: Pen) -> None:
    with pen.at(0, 0, 1.4):
        draw_crown(pen, INK)


def _draw_tie(pen: Pen) -> None:
    for x, draw in ((-9.6, _WHITE), (9.6, _BLACK)):
        with pen.at(x, 0, 0.42):
            draw(pen)
    pen.path("M -1.8 -1.4 L 1.8 -1.4 M -1.8 1.4 L 1.8 1.4", None, RED, 1.1)


_SET_UP = {
    (column, row): _WHITE if row < 3 else _BLACK
    for column, row in product(range(8), (0, 1, 2, 5, 6, 7))
    if (column + row) % 2 == 0
}

RULES = (
    (
        Section(
            N_("Cats in the garden"),
            N_(
                "The white cats and the black cats both want the garden. Jump over the other side's cats to "
                "send them indoors. You win when the other side has no cat left, or none that can move."
            ),
            _draw_both,
        ),
        Section(
            N_("Get ready"),
            N_(
                "Sit facing each other. Put your twelve cats on the green squares of the three rows nearest "
                "to you, and press the button. Whoever moves first starts. Then take turns: nobody has to "
                "press again."
            ),
            _diagram(8, _SET_UP),
        ),
        Section(
            N_("Your turn"),
            N_(
                "Move one cat one square forwards, corner to corner, onto an empty square. Cats never go "
                "back."
            ),
            _diagram(3, {(1, 1): _WHITE}, [(1, 1), (0, 2)], [(1, 1), (2, 2)]),
        ),
        Section(
            N_("Jump!"),
            N_(
                "Is a cat of the other side at your front corner, with an empty square behind it? Jump over "
                "it, and take it off the board. If you can jump, you must. If there are two jumps, you "
                "choose."
            ),
            _diagram(3, {(0, 0): _WHITE, (1, 1): _BLACK}, [(0, 0), (2, 2)]),
        ),
        Section(
            N_("And again!"),
            N_(
                "If the same cat can jump again from where it lands, it must keep going. Then take off all "
                "the cats that it jumped over."
            ),
            _diagram(5, {(0, 0): _WHITE, (1, 1): _BLACK, (3, 3): _BLACK}, [(0, 0), (2, 2), (4, 4)]),
        ),
        Section(
            N_("Crown a king"),
            N_(
                "A cat that reaches the far row stops there, and becomes a king. Put a crown of its colour "
                "on top of it. From now on the two move together."
            ),
            _draw_big_crown,
        ),
    ),
    (
        Section(
            N_("Kings"),
            N_(
                "A king moves and jumps backwards as well as forwards, one square at a time. Any cat can "
                "jump it."
            ),
            _diagram(
                3,
                {(1, 1): partial(draw_king, side=WHITE)},
                *([(1, 1), (column, row)] for column in (0, 2) for row in (0, 2)),
            ),
        ),
        Section(
            N_("A draw"),
            N_(
                "If neither of you can win, call it a draw: hold the button for the menu, and choose Players "
                "and rules, then Agree a draw. Forty moves each, with only kings moving and nothing "
                "captured, is long enough."
            ),
            _draw_tie,
        ),
        Section(
            N_("The menu"),
            N_(
                "Hold the button for two seconds. Press for the next choice, and hold again to take it. You "
                "can undo a move, ask for a hint, or let the computer play a side. You may also change your "
                "move, until the other player has made theirs."
            ),
            draw_button,
        ),
        Section(
            N_("With Boardside switched off"),
            N_("The rules are the same. Watch for each other's jumps, because nobody may leave one out."),
            _diagram(3, {(2, 2): _BLACK, (1, 1): _WHITE}, [(2, 2), (0, 0)]),
        ),
    ),
)


def translate_rules(language: str) -> tuple[tuple[Section, ...], ...]:
    """The pages of rules in one language."""
    words = catalogue_of(language)
    return tuple(
        tuple(Section(words.gettext(each.heading), words.gettext(each.text), each.picture) for each in page)
        for page in RULES
    )
