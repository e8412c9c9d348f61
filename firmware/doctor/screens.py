"""The doctor's own screens: the test pattern, and the board's outline in the camera's picture."""

import numpy as np
from PIL import Image, ImageDraw

from firmware.doctor.aim import HIGHER, LOWER, Aim
from firmware.language import N_, _
from firmware.screens.canvas import HEIGHT, LARGE, MEDIUM, SMALL, WIDTH, Screen
from firmware.screens.icons import icon
from firmware.screens.layouts import message

VIEW = 60
"""The width of the left part, which holds the camera's picture and a little around it."""
AROUND = 4
BRIEF_LETTERS = 12
"""Longer words leave no room for an icon."""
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


def pattern(driver: str) -> Screen:
    """A frame on the panel's outermost pixels. The SH1106's memory is two columns off the SSD1306's, and
    is filled in another order, so under the wrong driver the frame breaks."""
    screen = Screen()
    screen.draw.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=1)
    for x, inward in ((0, 1), (WIDTH - 1, -1)):
        screen.draw.polygon([(x + inward, 13), (x + 7 * inward, 7), (x + 7 * inward, 19)], fill=1)
    screen.text(driver.upper(), (10, 5, WIDTH - 20, 16), MEDIUM)
    screen.text(_("A line on all 4 sides?\nYes: tap the button\nNo: hold it"), (3, 25, WIDTH - 6, 35), SMALL)
    return screen


def aiming(aim: Aim) -> Screen:
    advice, words = aim.advice, _(aim.advice.words)
    if aim.outline is None:
        return message(icon(advice.icon, 32, advice.turn), words)
    view = Image.new("1", (VIEW, HEIGHT))
    draw, middle = ImageDraw.Draw(view), np.array([VIEW - 1, HEIGHT - 1]) / 2
    scale = min((VIEW - 2 * AROUND) / aim.size[0], (HEIGHT - 2 * AROUND) / aim.size[1])
    corners = np.clip(middle + aim.outline * scale, -WIDTH, 2 * WIDTH).round()
    draw.polygon([(x, y) for x, y in corners.tolist()], fill=1)
    # The picture's edge is a line of dots, dark where the board crosses it.
    half = np.array(aim.size) * scale / 2
    left, top, right, bottom = (round(edge) for edge in (*(middle - half), *(middle + half)))
    dots = {(x, y) for x in range(left, right + 1, 2) for y in (top, bottom)}
    for dot in dots | {(x, y) for y in range(top, bottom + 1, 2) for x in (left, right)}:
        draw.point(dot, fill=not view.getpixel(dot))

    screen = Screen()
    screen.image.paste(view)
    if len(words) > BRIEF_LETTERS:
        screen.text(words, (VIEW + 1, 0, WIDTH - VIEW - 1, HEIGHT), MEDIUM)
        return screen
    # Beside the camera, an arrow means its height. Alone, it points along the table.
    icons = [icon("camera", 26)] * (advice in (HIGHER, LOWER)) + [icon(advice.icon, 26, advice.turn)]
    for number, picture in enumerate(icons):
        screen.picture(picture, (WIDTH + VIEW) // 2 + 26 * number - 13 * (len(icons) - 1), 15)
    font = MEDIUM if " " in words else LARGE
    screen.text(words, (VIEW + 1, 31, WIDTH - VIEW - 1, HEIGHT - 31), font)
    return screen


def summary(faulty: list[str]) -> Screen:
    if not faulty:
        return message(icon("tick", 32), _("No faults"))
    checks = ", ".join(_(name) for name in faulty[:4]) + ", ..." * (len(faulty) > 4)
    return message(icon("warning", 32), _("Check: {checks}").format(checks=checks))
