"""Aiming the camera: the one thing to do next, judged by where the board lies in the picture.

Directions are those of somebody who sits at the board's bottom edge, whichever way the camera is turned.
"""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from boardside.engine.reading import Hint, Reading, Status
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import N_, _
from boardside.firmware.screens.camera_hints import explain_hint
from boardside.firmware.screens.canvas import HEIGHT, LARGE, MEDIUM, WIDTH, Screen
from boardside.firmware.screens.icons import icon
from boardside.firmware.screens.layouts import message
from boardside.vision.arrays import Array
from boardside.vision.reader import ReadResult

VIEW = 60
"""The width of the left part, which holds the camera's picture and a little around it."""
AROUND = 4
BRIEF_LETTERS = 12
"""The most letters that leave room for an icon."""
FULLEST = 0.95
"""The share of the picture's width or height that the playing area may take."""
MARGIN = 0.015
"""The share of the picture to keep free at each edge, for a nudged board."""
EMPTIEST = 0.55
SKEW = 1.08
"""Turning is worth it if the board then needs this much less of the picture."""


@dataclass(frozen=True)
class AimAdvice:
    """One thing to do with the camera: `words` and `icon` for the OLED, and a `sentence` for a terminal."""

    words: str
    icon: str
    sentence: str
    turn: int = 0
    """How far the icon is turned, in degrees clockwise."""


GOOD = AimAdvice(N_("Good!"), "tick", "leave the camera as it is")
HIGHER = AimAdvice(N_("Higher"), "arrow", "raise the camera", -90)
LOWER = AimAdvice(N_("Lower"), "arrow", "lower the camera", 90)
TURN = AimAdvice(
    N_("Turn camera"), "undo", "turn the camera until the board's long side lies along the picture's"
)
LEFT = AimAdvice(N_("Left"), "arrow", "move the camera towards the board's left edge", 180)
RIGHT = AimAdvice(N_("Right"), "arrow", "move the camera towards the board's right edge")
FORWARD = AimAdvice(N_("Forward"), "arrow", "move the camera towards the board's top edge", -90)
BACK = AimAdvice(N_("Back"), "arrow", "move the camera towards the board's bottom edge", 90)
DARK = AimAdvice(N_("Too dark"), "lamp", "it is too dark: switch on a light")
NO_BOARD = AimAdvice(
    N_("No board. Higher?"), "board", "put the board under the camera; if it is there, raise the camera"
)


@dataclass(frozen=True, eq=False)
class Aim:
    """How well the camera is aimed, and what to do about it."""

    advice: AimAdvice
    is_readable: bool
    size: tuple[int, int]
    """The picture's size, once it is turned so that the board is upright."""
    outline: Array | None = None
    """The playing area's corners in that turned picture, from its middle."""


def assess_aim(sight: ReadResult, size: tuple[int, int], pack: GamePack | None) -> Aim:
    """Judge the camera's aim from what the reader found in a picture of this size."""
    reading = sight.reading
    is_readable = reading.status is Status.OK or reading.partial
    if sight.placement is None:
        return Aim(_advise_from_reading(reading, pack), is_readable, size)
    outline = sight.placement.outline - np.array(size) / 2
    for _turn in range(4):
        across = outline[1] - outline[0] + outline[2] - outline[3]
        if across[0] >= abs(across[1]):
            break
        outline, size = outline[:, ::-1] * (1, -1), (size[1], size[0])
    framing = None if reading.hint is Hint.DARK else _advise_on_framing(outline, np.array(size))
    return Aim(
        framing or (GOOD if is_readable else _advise_from_reading(reading, pack)), is_readable, size, outline
    )


def _advise_on_framing(outline: Array, size: Array) -> AimAdvice | None:
    """How to move the camera so that the board's outline fills the picture; `None` if it does."""
    low, high = outline.min(axis=0) / size, outline.max(axis=0) / size
    fill = (high - low).max()
    if fill > FULLEST:
        edges = np.linalg.norm(outline - np.roll(outline, -1, axis=0), axis=1)
        sides = np.sort([edges[::2].max(), edges[1::2].max()])
        return TURN if fill > SKEW * (sides / np.sort(size)).max() else HIGHER
    beyond = np.maximum(-low, high) - (0.5 - MARGIN)
    if beyond.max() > 0:
        axis = int(beyond.argmax())
        towards_low, towards_high = (LEFT, RIGHT) if axis == 0 else (FORWARD, BACK)
        return towards_high if low[axis] + high[axis] > 0 else towards_low
    return LOWER if fill < EMPTIEST else None


def _advise_from_reading(reading: Reading, pack: GamePack | None) -> AimAdvice:
    """Advice that follows from the camera hint alone."""
    own = {Hint.DARK: DARK, Hint.NO_MARKERS: NO_BOARD, Hint.FAR: LOWER, Hint.CUT_OFF: HIGHER}
    if reading.hint in own:
        return own[reading.hint]
    icon, words, sentence = explain_hint(reading, pack)
    return AimAdvice(N_("Hands away") if reading.hint is Hint.COVERED else words, icon, sentence)


def draw_aim(aim: Aim) -> Screen:
    """The board's outline inside the picture's frame, beside the advice."""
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
    icons = [icon(advice.icon, 26, advice.turn)]
    if advice in (HIGHER, LOWER):
        icons.insert(0, icon("camera", 26))
    for number, picture in enumerate(icons):
        screen.picture(picture, (WIDTH + VIEW) // 2 + 26 * number - 13 * (len(icons) - 1), 15)
    font = MEDIUM if " " in words else LARGE
    screen.text(words, (VIEW + 1, 31, WIDTH - VIEW - 1, HEIGHT - 31), font)
    return screen


def draw_menu_aim(found: Aim | None) -> Screen:
    """The screen for aiming from the menu, which a press ends."""
    if found is None:
        return message(icon("camera", 32), _("Hold the camera still"), _("Press when done"), press=True)
    if found.advice is GOOD:
        return message(icon("tick", 32), _(GOOD.words), _("Press when done"), press=True)
    return draw_aim(found)
