"""The form of a thing that was found: a disc, a bead, a pawn and so on.

A thing may have a piece's colours and size, and yet be a sweet or two counters. A small network tells forms
apart, by outline, shading and shadow. `benchmarks.forms.train` trains it on generated pictures.
"""

import cmath
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from boardside.vision.appearance import Example
from boardside.vision.arrays import Array, mask_above
from boardside.vision.pieces.networks import load_network

WEIGHTS = Path(__file__).with_suffix(".onnx")
INPUTS, SIDE = 11, 40
PX_PER_RADIUS = 7.5
"""Every thing is shown to the network at this size."""
TEMPERATURE = 1.15
"""As trained, the network is too sure. Its logits are divided by this, which suits unseen scenes best."""
_MOSTLY = 200
_LOGS = 3 * np.log(np.arange(256, dtype=np.float32) + 30)


class Form(IntEnum):
    """The network's outputs, in order. Taught boards store them so."""

    DISC = 0
    STACK = 1
    """One flat piece on another, from under which it peeps."""
    TILE = 2
    OBLONG = 3
    CUT_OUT = 4
    """Any other flat shape, such as a star."""
    DOME = 5
    BEAD = 6
    BLOCK = 7
    COLUMN = 8
    ROD = 9
    PAWN = 10
    """Anything that is turned on a lathe and has a head."""
    MEEPLE = 11
    FIGURE = 12


FLAT_FORMS = [Form.DISC, Form.STACK, Form.TILE, Form.OBLONG, Form.CUT_OUT]


@dataclass(frozen=True, eq=False)
class Setting:
    """Where a thing stands, in a flat picture."""

    corrected: Array
    background: Array
    """The picture with its light evened out, and the empty board in that light."""
    foot: Array
    lean: Array
    """As from `Pose.lean`."""


@dataclass(frozen=True, eq=False)
class Closeup:
    """A thing in the middle of a square of `SIDE` pixels. Where its lean is known, that is to the right."""

    picture: Array
    ground: Array | None
    """The same square without the thing. It is not known for a stored example."""
    mask: Array
    """255 on the thing itself."""
    shown: Array
    """255 wherever the picture reaches."""
    radius_mm: float
    lean: float

    @classmethod
    def of(cls, example: Example, setting: Setting | None = None) -> "Closeup":
        """With a `setting`, only the example's mask and size are used."""
        moments, half = cv2.moments(example.mask, binaryImage=True), len(example.mask) // 2
        # Points are complex numbers here, so that a product turns them.
        own_foot, lean = complex(half, half), complex(*setting.lean) if setting else 0
        middle = complex(moments["m10"], moments["m01"]) / moments["m00"] - own_foot
        step = cmath.rect(example.radius_mm / PX_PER_RADIUS, cmath.phase(lean))

        def cut(picture: Array, foot: complex, border: int = cv2.BORDER_REPLICATE) -> Array:
            corner = foot + middle - step * (1 + 1j) * (SIDE - 1) / 2
            view = np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]])
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            return cv2.warpAffine(picture, view, (SIDE, SIDE), flags=flags, borderMode=border)

        mask = cut(example.mask * np.uint8(255), own_foot, cv2.BORDER_CONSTANT)
        if setting:
            foot = complex(*setting.foot)
            picture, ground = (cut(each, foot) for each in (setting.corrected, setting.background))
            return cls(picture, ground, mask, np.full_like(mask, 255), example.radius_mm, abs(lean))
        shown = cut(np.full_like(example.mask, 255), own_foot, cv2.BORDER_CONSTANT)
        return cls(cut(example.picture, own_foot), None, mask, shown, example.radius_mm, 0)

    def mirror(self) -> "Closeup":
        """Top to bottom, which keeps the lean."""
        picture, mask, shown = (cv2.flip(each, 0) for each in (self.picture, self.mask, self.shown))
        ground = None if self.ground is None else cv2.flip(self.ground, 0)
        return Closeup(picture, ground, mask, shown, self.radius_mm, self.lean)

    def make_features(self) -> Array:
        """The network's input. Its colours are relative, so a dark thing's shading shows as a pale one's."""
        planes, logs = np.zeros((INPUTS, SIDE, SIDE), np.float32), cv2.LUT(self.picture, _LOGS)
        own = np.array(cv2.mean(logs, mask_above(self.mask, _MOSTLY)))
        planes[:3] = cv2.subtract(logs, own).transpose(2, 0, 1)
        if self.ground is None:
            planes[:3] *= self.shown > _MOSTLY
            planes[6] = self.shown / 255
        else:
            planes[3:6] = (logs - cv2.LUT(self.ground, _LOGS)).transpose(2, 0, 1)
            planes[7] = 1
        planes[:6] = np.tanh(planes[:6])
        planes[8], planes[9], planes[10] = self.mask / 255, 3 * self.lean, np.log(self.radius_mm / 10)
        return planes


class FormNetwork:
    """Runs the network. It is for one thread at a time."""

    def __init__(self) -> None:
        self._network = load_network(WEIGHTS)

    def classify(self, closeup: Closeup) -> Array:
        """The probability of each `Form`."""
        self._network.setInput(closeup.make_features()[None])
        logits = self._network.forward().ravel() / TEMPERATURE
        odds = np.exp(logits - logits.max())
        return np.asarray(odds / odds.sum())
