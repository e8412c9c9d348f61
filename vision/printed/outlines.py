"""The outline of a piece that stands, as it leans away from the camera."""

import cv2
import numpy as np

from boardside.vision.appearance import Body
from boardside.vision.arrays import Array
from boardside.vision.geometry.pose import Pose

PROFILE_MM = ((0, 6.4), (2, 6.4), (5.5, 5.2), (9, 4.0), (12.5, 3.3), (16, 2.9))
"""Heights and radii of a common pawn's body."""
HEAD_MM = (19.5, 4.5)
COMMON_PAWN = Body(PROFILE_MM[0][1], sum(HEAD_MM), waisted=True)


def outline(pose: Pose, point: Array, body: Body = COMMON_PAWN) -> Array:
    """A piece at `point` as a square mask with its foot in the middle."""
    lean, fine = pose.lean(point), 4
    stretch = float(np.hypot(1, np.hypot(*lean)))
    scale = np.array([body.height_mm / COMMON_PAWN.height_mm, body.radius_mm / COMMON_PAWN.radius_mm])
    top, across = scale * HEAD_MM if body.waisted else (body.height_mm, body.radius_mm)
    reach = (
        int(min(np.abs(lean).max(), 2.0) * top * 1.1 + max(body.radius_mm + 0.6, across * stretch * 1.1)) + 1
    )
    mask = np.zeros(((2 * reach + 1) * fine,) * 2, np.uint8)

    def project(height: float, radius: float) -> tuple[tuple[int, int], float]:
        nearer = pose.height_mm / (pose.height_mm - height)
        x, y = (lean * height * nearer + reach + 0.5) * fine
        return (round(x), round(y)), radius * nearer * fine

    heights, radii = (scale * PROFILE_MM if body.waisted else np.array([(top, across)])).T
    for height in np.arange(0, heights[-1] + 1):
        centre, radius = project(height, float(np.interp(height, heights, radii)))
        cv2.circle(mask, centre, round(radius), (255,), -1)
    if body.waisted:
        centre, radius = project(top, across)
        bearing = float(np.degrees(np.arctan2(lean[1], lean[0])))
        cv2.ellipse(mask, centre, (round(radius * stretch), round(radius)), bearing, 0, 360, (255,), -1)
    return (
        cv2.resize(mask, None, fx=1 / fine, fy=1 / fine, interpolation=cv2.INTER_AREA).astype(np.float32)
        / 255
    )
