"""Simulated pictures with things going wrong in them."""

from dataclasses import replace

import cv2
import numpy as np

from boardside.firmware.games import game_named, kit_reader
from boardside.firmware.sim.camera import Shot, photograph
from boardside.firmware.sim.rig import table_for
from boardside.firmware.sim.table import PX_PER_MM
from boardside.vision.appearance import middle
from tests.support.notation import GAME, position

TABLE = table_for(game_named("migration"))
BUSY = position(
    "RRR d4, R c9, R cabana, YY c3, Y e8, GG g6, G a11, PP cabana, P h10, blue a5, orange e11, shark d7",
    "RYGP",
)


def centre(place):
    return middle(TABLE.design.places[place])


def px(*values):
    return tuple(round(value * PX_PER_MM) for value in values)


def drawn(board=BUSY, extra=()):
    return TABLE.draw([*TABLE.arrange(GAME.dressed(board)), *extra])


def shot(picture, seed=0, **changes):
    return photograph(picture, replace(Shot(), **changes), seed)


def read(picture, **changes):
    return kit_reader().read(shot(picture, **changes))


def verdict(reading, truth=BUSY):
    if reading.status != "ok":
        return "declined"
    return "exact" if reading.pieces.without("iceberg") == truth else "wrong"


def shaded(picture, start, end, width_mm, tint=(0.62, 0.55, 0.5), edge_mm=1.0):
    """A band of shadow, bluer than the lamp."""
    band = np.zeros(picture.shape[:2], np.float32)
    cv2.line(band, px(*start), px(*end), (1,), *px(width_mm))
    band = cv2.GaussianBlur(band, (0, 0), edge_mm * PX_PER_MM)[..., None]
    return (picture * (1 - band * (1 - np.array(tint, np.float32)))).astype(np.uint8)
