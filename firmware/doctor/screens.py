"""The doctor's own screens: the test pattern, and the summary."""

from boardside.firmware.language import N_, _
from boardside.firmware.screens.canvas import HEIGHT, MEDIUM, SMALL, WIDTH, Screen
from boardside.firmware.screens.icons import icon
from boardside.firmware.screens.layouts import message

CHECKS = (
    N_("settings"),
    N_("libraries"),
    N_("permissions"),
    N_("i2c"),
    N_("oled"),
    N_("button"),
    N_("camera"),
    N_("view"),
    N_("speaker"),
)
"""The checks' names, marked for translation."""


def draw_pattern(driver: str) -> Screen:
    """Draw the test pattern: a frame on the outermost pixels.

    The SH1106's memory is two columns off the SSD1306's, and is filled in another order, so under the wrong
    driver the frame breaks.
    """
    screen = Screen()
    screen.draw.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=1)
    for x, inward in ((0, 1), (WIDTH - 1, -1)):
        screen.draw.polygon([(x + inward, 13), (x + 7 * inward, 7), (x + 7 * inward, 19)], fill=1)
    screen.text(driver.upper(), (10, 5, WIDTH - 20, 16), MEDIUM)
    screen.text(_("A line on all 4 sides?\nYes: tap the button\nNo: hold it"), (3, 25, WIDTH - 6, 35), SMALL)
    return screen


def draw_summary(faulty: list[str]) -> Screen:
    """Draw the result: "No faults", or the names of the checks that failed."""
    if not faulty:
        return message(icon("tick", 32), _("No faults"))
    checks = ", ".join(_(name) for name in faulty[:4]) + ", ..." * (len(faulty) > 4)
    return message(icon("warning", 32), _("Check: {checks}").format(checks=checks))
