"""What the camera sees, for the pages that ask: a small picture, and the reader's marks on it."""

from dataclasses import dataclass

import cv2
import numpy as np

from boardside.engine.reading import Hint, Reading, Status
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import N_, _, filled
from boardside.firmware.screens.aim import BACK, FORWARD, GOOD, HIGHER, LEFT, LOWER, RIGHT, TURN, Advice, aim
from boardside.firmware.screens.camera_hints import advice
from boardside.hardware.camera import Frame
from boardside.vision.annotate import marks_of
from boardside.vision.arrays import Array
from boardside.vision.reader import Sight

WIDTH_PX = 800
JPEG_QUALITY = 72
TOWARDS = {LEFT: "left", RIGHT: "right", FORWARD: "top", BACK: "bottom"}
HOW = {
    GOOD: N_("Leave the camera as it is."),
    HIGHER: N_("Raise the camera."),
    LOWER: N_("Lower the camera."),
    TURN: N_("Turn the camera until the board's long side lies along the picture's."),
}


@dataclass(frozen=True, eq=False)
class Glimpse:
    picture: Array
    size: tuple[int, int]
    """Of the frame that it was made from."""
    sight: Sight | None

    @classmethod
    def of(cls, frame: Frame, sight: Sight | None) -> "Glimpse":
        height, width = frame.shape[:2]
        small = WIDTH_PX, max(1, round(height * WIDTH_PX / width))
        return cls(cv2.resize(frame, small, interpolation=cv2.INTER_AREA), (width, height), sight)

    def jpeg(self) -> bytes:
        return cv2.imencode(".jpg", self.picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()

    def notes(self, pack: GamePack | None) -> dict[str, object]:
        sight = self.sight
        if sight is None:
            return {"size": self.size, "ok": None, "verdict": _("Something is moving")}
        marks, reading = marks_of(sight), sight.reading
        ok, verdict = _verdict(reading, pack)
        aiming = aim(sight, self.size, pack).advice
        return {
            "size": self.size,
            "ok": ok,
            "verdict": verdict,
            "aim": _(aiming.words),
            "how": _how(aiming, pack),
            "places": [_points(outline) for outline in marks.places],
            "strangers": [_points(outline) for outline in marks.strangers],
            "pieces": [
                {"outline": _points(piece.outline), "sure": piece.sure, "piece": piece.sample.name}
                for piece in marks.pieces
            ],
        }


def _how(aiming: Advice, pack: GamePack | None) -> str:
    if aiming not in TOWARDS:
        return _(HOW.get(aiming, ""))
    side = pack.words.side(TOWARDS[aiming]) if pack else _("the part that is cut off")
    return filled(_("Move the camera towards {side}."), side=side)


def _verdict(reading: Reading, pack: GamePack | None) -> tuple[bool | None, str]:
    """Whether clutter matters is for the referee to say."""
    if reading.status is Status.OK:
        return True, _("I can see the whole board")
    if reading.partial or (reading.surveyed and reading.hint is Hint.COVERED):
        return None, _("I can see all but what is ringed in pink")
    return False, advice(reading, pack)[1]


def _points(outline: Array) -> list[int]:
    return list(map(int, np.clip(outline, -1e5, 1e5).round().ravel()))
