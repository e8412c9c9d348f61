"""Where the camera hangs, which says how far anything above the paper seems to lean."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from boardside.vision.arrays import Array
from boardside.vision.geometry.placement import Plane

FOCAL_LENGTHS = np.geomspace(0.55, 2.6, 16)
"""In half-diagonals of the picture: from about 115 to 35 degrees across."""
USUAL_FOCAL_LENGTH = 1.2
SHAPE_NOISE = 0.006
"""How far from a true rectangle tape and curl make a board look."""


@dataclass(frozen=True, eq=False)
class Pose:
    """The camera's position over the board."""

    below: Array
    """The point of the board straight under the camera."""
    height_mm: float
    surprise: float
    """How badly its lens suits the board's shape in the picture, in squared standard errors."""

    def lean(self, point: Array) -> Array:
        """How far an object at `point` seems to shift for each millimetre of its height."""
        return np.asarray((point - self.below) / self.height_mm)


@lru_cache(maxsize=1)  # in play, the plane stays the same
def estimate_poses(plane: Plane) -> list[Pose]:
    """Estimate the camera's pose for each focal length, the likeliest first.

    From straight above, all fit alike.
    """
    lenses = np.stack([FOCAL_LENGTHS, FOCAL_LENGTHS, np.ones_like(FOCAL_LENGTHS)], axis=1)
    across, down, origin = (plane.homography / lenses[:, :, None]).transpose(2, 0, 1)
    widths, heights = np.linalg.norm(across, axis=1), np.linalg.norm(down, axis=1)
    skew = (across * down).sum(axis=1) / widths / heights
    surprise = (skew**2 + np.log(widths / heights) ** 2) / SHAPE_NOISE**2
    surprise += (np.log(FOCAL_LENGTHS / USUAL_FOCAL_LENGTH) / 0.4) ** 2
    up = np.cross(across, down) / np.sqrt(widths * heights)[:, None]
    cameras = -np.linalg.solve(np.stack([across, down, up], axis=2), origin[..., None])[..., 0]
    found = [
        Pose(camera[:2], abs(float(camera[2])), float(s)) for camera, s in zip(cameras, surprise, strict=True)
    ]
    return sorted(found, key=lambda pose: pose.surprise)
