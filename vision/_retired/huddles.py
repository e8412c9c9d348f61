"""Counting the standing pieces in one patch of votes."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array, above, disc, opened
from vision.cover import Fit, Foot

MOST = 7
TOUCH_MM = 1.5
"""Two feet may seem to overlap by this much."""
WORTH, SURELY, SURELY_NOT = 0.3, 0.42, 0.2
"""The votes that one more piece gains, as shares of its foot: to be counted, and to leave no doubt."""
ROOM = 0.1
"""One more piece could stand wherever the votes against it are fewer than this share of its foot."""
AGAINST = 0.2
"""The votes against a piece, as a share of its outline."""
LEFT_OVER_MM2 = 14


class Huddle(Fit):
    def __init__(self, votes: Array, shape: Array, radius_mm: float, own: Array) -> None:
        super().__init__(votes, shape, 2 * radius_mm - TOUCH_MM)
        self.shape, self._foot, self._where = shape, np.pi * radius_mm**2, own
        self._best: dict[int, list[Foot]] = {0: []}

    def _sums(self, values: Array, feet: Sequence[Foot]) -> Array:
        return np.where(self._where > 0, super()._sums(values, feet), np.float32(-1e6))

    def merit(self) -> float:
        """Of a quick count."""
        feet: list[Foot] = []
        while len(feet) < MOST and self._worth(more := self._settled(self._with_best(feet))) > self._worth(
            feet
        ):
            feet = more
        return self._worth(feet)

    def _worth(self, feet: Sequence[Foot]) -> float:
        return self.total(feet) - WORTH * self._foot * len(feet)

    def count(self) -> list[Foot]:
        """The feet. On the way it finds the best places for one more piece, and for one fewer."""
        for number in range(MOST + 1):
            feet = self._best[number]
            self._offer(self._with_best(feet))
            for gone in feet:  # one outline may sit astride two pieces
                self._offer(self._parted(feet, gone))
            if self._worth(self._best[number + 1]) <= self._worth(feet):
                break
        feet = max(self._best.values(), key=self._worth)
        for gone in feet if len(feet) > 1 else ():
            self._offer([foot for foot in feet if foot != gone])
        return max(self._best.values(), key=self._worth)

    def _parted(self, feet: Sequence[Foot], gone: Foot) -> list[Foot]:
        rest = [foot for foot in feet if foot != gone]
        gains = self.gains(rest)
        cv2.circle(gains, gone, int(self._apart / 2), (-1e6,), -1)
        x, y = cv2.minMaxLoc(gains)[3]
        return self._with_best([*rest, (x, y)])

    def _offer(self, feet: list[Foot]) -> None:
        feet = self._settled(feet)
        if len(feet) not in self._best or self.total(feet) > self.total(self._best[len(feet)]):
            self._best[len(feet)] = feet

    def explains(self, feet: Sequence[Foot], sure: Array) -> bool:
        against = np.maximum(-self._votes, 0)
        beyond: Array = 1 - cv2.dilate(above(self.cover(feet), 0.3), disc(1.5))
        left_over = beyond & sure & self._where & above(self._votes, 0)
        return (
            all((self.cover([foot]) * against).sum() <= AGAINST * self._area for foot in feet)
            and opened(left_over, 1.5).sum() < LEFT_OVER_MM2
        )

    def gain(self, foot: Foot, feet: Sequence[Foot]) -> float:
        """The votes that only this piece gets, as a share of its foot."""
        return float(self.total(feet) - self.total([other for other in feet if other != foot])) / self._foot

    def likeliest(self) -> Foot:
        """After `count`, where one piece alone would stand."""
        return self._best[1][0]

    def is_certain(self, feet: Sequence[Foot]) -> bool:
        """After `count`, whether one more and one fewer are both clearly worse."""
        total, more = self.total(feet), self._best.get(len(feet) + 1)
        if more is None or self.total(more) - total > SURELY_NOT * self._foot:
            return False
        if not feet:
            return True
        beside = cv2.dilate(above(self.cover(feet), 0.3), disc(self._apart / 2)) > 0
        return total - self.total(self._best[len(feet) - 1]) >= SURELY * self._foot and bool(
            self._sums(np.minimum(self._votes, 0), feet)[beside].max() < -ROOM * self._foot
        )
