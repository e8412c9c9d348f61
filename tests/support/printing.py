"""Simulated tables whose sheets and pieces came out of different printers."""

from copy import copy

import cv2
import numpy as np

from boardside.firmware.sim.table import PX_PER_MM


def thinned(cyan, magenta, yellow, black):
    """A printer that gives this share of each ink."""

    def printer(picture):
        density = -np.log(np.clip(picture / np.float32(255), 0.22, 1))
        key = density.min(axis=2, keepdims=True)
        shares = np.float32([yellow, magenta, cyan])
        return cv2.convertScaleAbs(np.exp(-(key * black + (density - key) * shares)), alpha=255)

    return printer


def grey(picture):
    return cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)


def coloured_in(spots, tint=(0.7, 0.85, 0.98)):
    """Crayon around each of these points of the board."""

    def printer(picture):
        strokes, rng = np.zeros(picture.shape[:2], np.uint8), np.random.default_rng(0)
        for spot in spots:
            line = (spot + rng.uniform(-13, 13, (40, 2))) * PX_PER_MM
            cv2.polylines(strokes, [line.astype(np.int32)], False, 1, PX_PER_MM - 1)
        return np.where(strokes[..., None], cv2.transform(picture, np.diag(tint)), picture)

    return printer


def reprinted(table, board=np.copy, pieces=np.copy, scale=1.0):
    """`scale` is the pieces', beside the board's."""
    table = copy(table)
    table._board = board(table._board)
    table._faces = {
        name: pieces(cv2.resize(face, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
        for name, face in table._faces.items()
    }
    return table
