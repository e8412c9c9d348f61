"""The camera's view for the page: a small picture, and the reader's marks on it."""

from dataclasses import dataclass

import cv2
import numpy as np

from boardside.engine.reading import Hint, Reading, Status
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import N_, _, format_message
from boardside.firmware.screens.aim import (
    BACK,
    FORWARD,
    GOOD,
    HIGHER,
    LEFT,
    LOWER,
    RIGHT,
    TURN,
    AimAdvice,
    assess_aim,
)
from boardside.firmware.screens.camera_hints import explain_hint
from boardside.hardware.camera import Frame
from boardside.vision.annotate import marks_of
from boardside.vision.arrays import Array
from boardside.vision.reader import ReadResult

WIDTH_PX = 800
JPEG_QUALITY = 72
TOWARDS = {LEFT: "left", RIGHT: "right", FORWARD: "top", BACK: "bottom"}
INSTRUCTIONS = {
    GOOD: N_("Leave the camera as it is."),
    HIGHER: N_("Raise the camera."),
    LOWER: N_("Lower the camera."),
    TURN: N_("Turn the camera until the board's long side lies along the picture's."),
}


@dataclass(frozen=True, eq=False)
class Preview:
    """A frame scaled down for the page, with what the reader made of it."""

    picture: Array
    size: tuple[int, int]
    """The width and height of the full frame."""
    sight: ReadResult | None

    @classmethod
    def of(cls, frame: Frame, sight: ReadResult | None) -> "Preview":
        height, width = frame.shape[:2]
        small = WIDTH_PX, max(1, round(height * WIDTH_PX / width))
        return cls(cv2.resize(frame, small, interpolation=cv2.INTER_AREA), (width, height), sight)

    def encode_jpeg(self) -> bytes:
        return cv2.imencode(".jpg", self.picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()

    def describe(self, pack: GamePack | None) -> dict[str, object]:
        """Build the "camera" message: a verdict, advice on aiming, and the reader's outlines."""
        sight = self.sight
        if sight is None:
            return {"size": self.size, "ok": None, "verdict": _("Something is moving")}
        marks, reading = marks_of(sight), sight.reading
        ok, verdict = _judge_reading(reading, pack)
        aiming = assess_aim(sight, self.size, pack).advice
        return {
            "size": self.size,
            "ok": ok,
            "verdict": verdict,
            "aim": _(aiming.words),
            "how": _word_advice(aiming, pack),
            "places": [_flatten(outline) for outline in marks.places],
            "strangers": [_flatten(outline) for outline in marks.foreground],
            "pieces": [
                {"outline": _flatten(piece.outline), "sure": piece.sure, "piece": piece.sample.name}
                for piece in marks.pieces
            ],
        }


def _word_advice(aiming: AimAdvice, pack: GamePack | None) -> str:
    """Say in a sentence how to move the camera."""
    if aiming not in TOWARDS:
        return _(INSTRUCTIONS.get(aiming, ""))
    side = pack.words.side(TOWARDS[aiming]) if pack else _("the part that is cut off")
    return format_message(_("Move the camera towards {side}."), side=side)


def _judge_reading(reading: Reading, pack: GamePack | None) -> tuple[bool | None, str]:
    """Say whether the board can be read, with a sentence.

    `None` is for a board that is partly covered: only the referee knows whether that matters.
    """
    if reading.status is Status.OK:
        return True, _("I can see the whole board")
    if reading.partial or (reading.surveyed and reading.hint is Hint.COVERED):
        return None, _("I can see all but what is ringed in pink")
    return False, explain_hint(reading, pack)[1]


def _flatten(outline: Array) -> list[int]:
    """An outline as x, y, x, y and so on, in whole pixels."""
    return list(map(int, np.clip(outline, -1e5, 1e5).round().ravel()))
