"""From where the board lies in the picture to the one thing to do next with the camera.

Directions are those of somebody who sits at the board's bottom edge, whichever way the camera is turned.
"""

from dataclasses import dataclass

import numpy as np

from engine.reading import Hint, Reading, Status
from firmware.games.pack import GamePack
from firmware.language import N_
from firmware.screens.camera_hints import advice
from vision.arrays import Array
from vision.reader import Sight

FULLEST = 0.95
"""The share of the picture's width or height that the playing area may take."""
MARGIN = 0.015
"""The share of the picture to keep free at each edge, for a nudged board."""
EMPTIEST = 0.55
SKEW = 1.08
"""Turning is worth it if the board then needs this much less of the picture."""


@dataclass(frozen=True)
class Advice:
    words: str
    icon: str
    sentence: str
    turn: int = 0
    """Of the icon, in degrees clockwise."""


GOOD = Advice(N_("Good!"), "tick", "leave the camera as it is")
HIGHER = Advice(N_("Higher"), "arrow", "raise the camera", -90)
LOWER = Advice(N_("Lower"), "arrow", "lower the camera", 90)
TURN = Advice(
    N_("Turn camera"), "undo", "turn the camera until the board's long side lies along the picture's"
)
LEFT = Advice(N_("Left"), "arrow", "move the camera towards the board's left edge", 180)
RIGHT = Advice(N_("Right"), "arrow", "move the camera towards the board's right edge")
FORWARD = Advice(N_("Forward"), "arrow", "move the camera towards the board's top edge", -90)
BACK = Advice(N_("Back"), "arrow", "move the camera towards the board's bottom edge", 90)
DARK = Advice(N_("Too dark"), "lamp", "it is too dark: switch on a light")
NO_BOARD = Advice(
    N_("No board. Higher?"), "board", "put the board under the camera; if it is there, raise the camera"
)


@dataclass(frozen=True, eq=False)
class Aim:
    advice: Advice
    readable: bool
    size: tuple[int, int]
    """The picture's, once it is turned so that the board is upright."""
    outline: Array | None = None
    """The playing area's corners in that turned picture, from its middle."""


def aim(sight: Sight, size: tuple[int, int], pack: GamePack | None = None) -> Aim:
    reading = sight.reading
    readable = reading.status is Status.OK or reading.partial
    if sight.placement is None:
        return Aim(_from_reading(reading, pack), readable, size)
    outline = sight.placement.outline - np.array(size) / 2
    for _ in range(4):
        across = outline[1] - outline[0] + outline[2] - outline[3]
        if across[0] >= abs(across[1]):
            break
        outline, size = outline[:, ::-1] * (1, -1), (size[1], size[0])
    framing = None if reading.hint is Hint.DARK else _framing(outline, np.array(size))
    return Aim(framing or (GOOD if readable else _from_reading(reading, pack)), readable, size, outline)


def _framing(outline: Array, size: Array) -> Advice | None:
    low, high = outline.min(axis=0) / size, outline.max(axis=0) / size
    fill = (high - low).max()
    if fill > FULLEST:
        edges = np.linalg.norm(outline - np.roll(outline, -1, axis=0), axis=1)
        sides = np.sort([edges[::2].max(), edges[1::2].max()])
        return TURN if fill > SKEW * (sides / np.sort(size)).max() else HIGHER
    beyond = np.maximum(-low, high) - (0.5 - MARGIN)
    if beyond.max() > 0:
        axis = int(beyond.argmax())
        return ((LEFT, RIGHT), (FORWARD, BACK))[axis][int(low[axis] + high[axis] > 0)]
    return LOWER if fill < EMPTIEST else None


def _from_reading(reading: Reading, pack: GamePack | None = None) -> Advice:
    own = {Hint.DARK: DARK, Hint.NO_MARKERS: NO_BOARD, Hint.FAR: LOWER, Hint.CUT_OFF: HIGHER}
    if reading.hint in own:
        return own[reading.hint]
    icon, words, sentence = advice(reading, pack)
    return Advice(N_("Hands away") if reading.hint is Hint.COVERED else words, icon, sentence)
