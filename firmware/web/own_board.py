"""A taught board for the page: the photograph from its lesson, and where things lie on that."""

import zlib
from statistics import median
from typing import Any
from urllib.parse import quote

import cv2

from boardside.firmware.games.pack import GamePack
from boardside.firmware.taught.board import Taught

PX_PER_MM = 2
MARGIN_MM = 12
"""Pieces that are off the board rest this far above the foot of the picture."""


def put_on_photograph(layout: dict[str, Any], pack: GamePack, taught: Taught) -> dict[str, Any]:
    """A game's layout, as `art.describe_layout` gives it, on its taught board in place of our art."""
    theirs, ours = (
        median(min(box[2:]) for box in each.values()) for each in (taught.places, pack.kit.places)
    )
    (width, height), resting = taught.size_mm, [*pack.tabletop.harbours]
    pitch = min(2 * MARGIN_MM + 4, width / (len(resting) + 1))
    harbours = {piece: ((n + 1) * pitch, height - MARGIN_MM) for n, piece in enumerate(resting)}
    return layout | {
        "photo": f"/photos/{quote(pack.rules.name, safe='')}/{zlib.crc32(taught.photo)}.jpg",
        "size": taught.size_mm,
        "places": {place: each | {"box": taught.places[place]} for place, each in layout["places"].items()},
        "pieces": {
            piece: each | {"size": round(each["size"] * theirs / ours, 1), "harbour": harbours.get(piece)}
            for piece, each in layout["pieces"].items()
        },
    }


def encode_photograph(taught: Taught) -> bytes:
    """The playing area as a JPEG. It shows nothing of the room."""
    return cv2.imencode(".jpg", taught.picture(PX_PER_MM))[1].tobytes()
