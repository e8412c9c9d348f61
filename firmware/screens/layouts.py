"""The few arrangements that most screens share."""

from PIL import Image

from boardside.engine.match import OWN_DIE, Match
from boardside.firmware.screens.canvas import HEIGHT, SMALL, WIDTH, Screen
from boardside.firmware.screens.icons import die, icon

FOOTER_TOP = 52
SMALL_DIE = 15
MAP_WIDTH = 43


def footer(screen: Screen, text: str, press: bool = False, width: int = WIDTH) -> None:
    """The bottom line. What a press would do is shown dark on light, beside the button's picture."""
    screen.step = text, press
    if not press:
        screen.text(text, (0, FOOTER_TOP, width, HEIGHT - FOOTER_TOP), SMALL)
        return
    screen.picture(icon("button", 12), 6, FOOTER_TOP + 6)
    screen.draw.rounded_rectangle((14, FOOTER_TOP, width - 1, HEIGHT - 1), 2, fill=1)
    screen.text(text, (15, FOOTER_TOP + 1, width - 16, HEIGHT - FOOTER_TOP - 2), SMALL, ink=0)


def small_die(screen: Screen, match: Match, x: int, y: int) -> None:
    """Draw the roll, unless the players use their own die, whose roll the referee only guesses."""
    if OWN_DIE not in match.options:
        screen.picture(die(match.roll or 0, SMALL_DIE), x, y)


def message(
    picture: Image.Image, text: str, bottom_line: str = "", press: bool = False, roll: int | None = None
) -> Screen:
    """A picture on the left, a few words, and perhaps a bottom line. A roll goes under the picture."""
    screen, height = Screen(), FOOTER_TOP - 1 if bottom_line else HEIGHT
    above_die = height - (SMALL_DIE + 1 if roll else 0)
    screen.picture(picture, picture.width // 2, above_die // 2)
    if roll:
        screen.picture(die(roll, SMALL_DIE), picture.width // 2, height - SMALL_DIE // 2 - 1)
    screen.text(text, (picture.width + 3, 0, WIDTH - picture.width - 3, height))
    if bottom_line:
        footer(screen, bottom_line, press)
    return screen
