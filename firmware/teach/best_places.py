"""Where on a board a piece is best shown."""

from collections.abc import Collection

import cv2
import numpy as np

from boardside.engine.errors import BadInput, Cause
from boardside.firmware.teach.lesson import Lesson, layout_of
from boardside.vision.appearance import middle
from boardside.vision.arrays import window
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.geometry.pose import estimate_poses

AMPLE_LEAN = 0.35
"""At this lean a pawn is clearly no counter."""
ROOM_MM = 26
"""A piece is best shown this far inside the playing area, where the art all around it is known."""


def best_place(lesson: Lesson, avoid: Collection[str] = ()) -> str:
    """Choose a place to show a piece on: off to the side of the camera, on pale or varied art, and not yet
    used.
    """
    return best_places(lesson, 1, avoid)[0]


def best_places(lesson: Lesson, count: int, avoid: Collection[str] = ()) -> list[str]:
    """Choose `count` such places, well apart."""
    layout = layout_of(lesson)
    if len(free := [place for place in layout.board.places if place not in avoid]) < count:
        raise BadInput(Cause.of("no-place-left", "no place is left to show the piece on"))
    atlas, pose = Atlas(layout.board.appearance("", {})), estimate_poses(layout.plane)[0]
    room = cv2.distanceTransform(atlas.field, cv2.DIST_L2, 3)

    def merit(place: str) -> float:
        x, y = middle(layout.board.places[place])
        art = atlas.art[window(x, y, 1, 1, 12, atlas.shape)].reshape(-1, 3)[::5].astype(np.float32)
        # A piece is lost in as much of the art as has its colour. Few pieces are as pale as paper.
        same = (np.linalg.norm(art[:, None] - art, axis=-1) < 40).mean(axis=1)
        risk = (same * np.where(art.min(axis=1) > 140, 0.3, 1)).max()
        lean = np.linalg.norm(pose.lean(np.array([x, y])))
        fit = 2 * min(lean / AMPLE_LEAN, 1) + min(room[round(y), round(x)] / ROOM_MM, 1)
        return float(fit - risk - 4 * (place in lesson.shown_on.values()))

    merits = np.array([merit(place) for place in free])
    middles = np.array([middle(layout.board.places[place]) for place in free])
    chosen = []
    for _each in range(count):
        chosen.append(best := int(merits.argmax()))
        merits -= np.exp(-np.linalg.norm(middles - middles[best], axis=1) / (2 * ROOM_MM))
        merits[best] = -np.inf
    return [free[number] for number in chosen]


def measure_lightness(lesson: Lesson, places: Collection[str]) -> float:
    """The empty board's mean lightness in the middle of these places, from 0 to 255."""
    board = layout_of(lesson).board
    picture, middles = board.picture(1), (middle(board.places[place]) for place in places)
    return float(np.mean([picture[window(x, y, 1, 1, 5, picture.shape[:2])].mean() for x, y in middles]))
