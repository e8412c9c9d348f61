"""A lamp's reflection or a small shadow can have a piece's colour and size. But it has no edge, and hides no
art.

The numbers were set by trial, on rendered spots and on spots drawn into real pictures.
"""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from boardside.vision.appearance import Example
from boardside.vision.arrays import Array, brightest_channel, disc, find_percentile, mask_above
from boardside.vision.checks.bare.cells import add_channels, find_gradients
from boardside.vision.pieces.forms import Setting

SIGMAS_MM = 0.7, 1.5, 3
"""Fine detail lies between the first two of these blurs, and coarse detail between the last two."""
OF_GRAIN = 0.8
"""The camera's grain adds this share of what it has in still finer detail. That is too rough to account for
more than half, which would leave a faint counter with no edge."""
USUAL, SOFT, VERY_SOFT = 0.66, 0.55, 0.4
"""The crispness of a piece in focus, the most that a spot has, and the most that a typical one has."""
SOFTER, FEWEST = 0.7, 3
"""A spot has less than this share of the others' crispness. With fewer others, they are taken to be usual."""
EVEN = 0.89
"""Its evenness is above this."""
PRINTED = 6
"""In levels a millimetre, a steeper slope of the art is a printed line. The rest is plain."""
LEAST_PLAIN = 0.3
"""A thing, or its edge, can be judged only if this share of it lies on plain art."""
SHOWS = 0.2
"""Under a spot of light or shade, lines keep at least this share of their contrast."""
FEW_LINES = 300
"""Lines with less energy than this say little."""
MARGIN_MM = 2
"""The true edge lies this near to the detector's."""


class Spot:
    """A thing that may be only light, with what is around it and the bare board there."""

    def __init__(self, example: Example, setting: Setting) -> None:
        self._mask = cv2.copyMakeBorder(example.mask, *(2 * MARGIN_MM,) * 4, cv2.BORDER_CONSTANT)
        size, foot = self._mask.shape, setting.foot.tolist()
        self._seen, self._bare = (
            np.asarray(cv2.getRectSubPix(each, size, foot, patchType=cv2.CV_32F))
            for each in (setting.corrected, setting.background)
        )
        self._lines = mask_above(brightest_channel(cv2.magnitude(*find_gradients(self._bare))), PRINTED)
        self._plain: Array = 1 - cv2.dilate(self._lines, disc(1.5))
        self._near = cv2.dilate(self._mask, disc(MARGIN_MM))
        self.crispness = self._measure_crispness()
        """The thing's fine detail over its coarse. It is `None` if too little of it lies on plain art."""

    @property
    def has_plain_edge(self) -> bool:
        """Whether its edge was judged too. That of a blank tile may lie all along the lines of its square."""
        return cv2.mean(self._plain, self._near - cv2.erode(self._mask, disc(MARGIN_MM)))[0] >= LEAST_PLAIN

    def _measure_crispness(self) -> float | None:
        if cv2.mean(self._plain, self._near)[0] < LEAST_PLAIN:
            return None
        change, judged = self._seen - self._bare, self._near & self._plain
        sharp, middling, blurred = (cv2.GaussianBlur(change, (0, 0), sigma) for sigma in SIGMAS_MM)
        fine, coarse = (cv2.norm(middling, each, cv2.NORM_L2SQR, judged) for each in (sharp, blurred))
        finest = add_channels((change - sharp) ** 2)[judged > 0]
        grain = OF_GRAIN * len(finest) * find_percentile(finest, 50)
        return math.sqrt(max(fine - grain, fine / 2) / (coarse + 1e-6))

    def is_only_light(self, others: Iterable["Spot"]) -> bool:
        """Whether it fades into the board, and the art shows in it.

        It takes two of three signs: it is very soft, it is softer than the `others` in its picture, and it is
        one even hump. A piece that is out of focus, or faint, may have any one of them.
        """
        if self.crispness is None or self.crispness >= SOFT or self._measure_contrast() <= SHOWS:
            return False
        theirs = np.array([each.crispness for each in others if each.crispness is not None])
        usual = find_percentile(theirs, 65) if len(theirs) >= FEWEST else USUAL
        signs = self.crispness < VERY_SOFT, self.crispness < SOFTER * usual, self._measure_evenness() > EVEN
        return sum(signs) >= 2

    def _measure_evenness(self) -> float:
        """Up to 1, how well its fine slopes follow its coarse ones."""
        change, judged = self._seen - self._bare, (self._near & self._plain) > 0
        fine, coarse = (
            np.array(find_gradients(cv2.GaussianBlur(change, (0, 0), sigma)))[:, judged]
            for sigma in (SIGMAS_MM[0], SIGMAS_MM[-1])
        )
        return float(np.vdot(fine, coarse) / (np.linalg.norm(fine) * np.linalg.norm(coarse) + 1e-6))

    def _measure_contrast(self) -> float:
        """The share of their contrast that the lines under it have. With no lines it is 1."""
        under = (cv2.erode(self._mask, disc(MARGIN_MM + 1)) & self._lines) > 0
        shown, printed = (np.array(find_gradients(each))[:, under] for each in (self._seen, self._bare))
        return float((np.vdot(shown, printed) + FEW_LINES) / (np.vdot(printed, printed) + FEW_LINES))
