"""The pieces as one-bit pictures, from the same drawings as the kit."""

from functools import cache, partial

from PIL import Image

from boardside.engine.games.migration.pieces import SHARK, SHIPS, colour_of
from boardside.firmware.games.migration import figures
from boardside.firmware.kit.pen import Pen
from boardside.firmware.screens.icons import DARK, LIT, render_one_bit


def _ship(pen: Pen, deck: str) -> None:
    with pen.at(0, 1.6, flip=deck == "orange"):
        figures.cruise_ship(pen, LIT, DARK)
        with pen.at(6.6, -6.2):
            (figures.snowflake if deck == "blue" else figures.sun)(pen, 3, LIT)


def _shark(pen: Pen) -> None:
    figures.shark(pen, LIT, LIT, DARK, shine=LIT)


@cache
def sprite(name: str, size: int) -> Image.Image:
    """A piece, or a team by its name."""
    if name == SHARK:
        return render_one_bit(_shark, size, size, size / 20.5)
    if name in SHIPS:
        return render_one_bit(partial(_ship, deck=colour_of(name)), size, size, size / 20.5)
    team = colour_of(name) or name
    return render_one_bit(lambda pen: figures.symbol(pen, team, LIT), size, size, size / 2.2)


@cache
def mascot(team: str) -> Image.Image:
    def draw(pen: Pen) -> None:
        figures.penguin(pen, None, LIT, LIT)
        with pen.at(0, 1.9, 2.2):
            figures.symbol(pen, team, LIT)

    return render_one_bit(draw, 44, 48, 3.8)
