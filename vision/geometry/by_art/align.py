"""A template laid on a picture: how well it fits there, and moving it until it fits best."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import cv2
import numpy as np

from boardside.vision.arrays import Array, Index
from boardside.vision.geometry.by_art.template import BUSY, Template
from boardside.vision.geometry.by_art.texture import (
    CELL_PX,
    correlate,
    extract_texture,
    measure_energy,
    to_grey,
)
from boardside.vision.geometry.markers import Pyramid, to_level
from boardside.vision.geometry.placement import Plane

MESH_PX = 8
ROUNDS, SETTLED_PX = 5, 0.25
FEWEST_PROBES = 8
ROUGHLY_PX = 2.5
"""Before the lens is fitted, a probe that is further than this from the others' fit is an outlier."""
CLOSELY_PX = 0.8
"""The same limit once the lens is fitted."""
BARRELS = np.array([-0.04, 0, 0.03, 0.06, 0.1, 0.15, 0.22, 0.3])
BARREL_COST_PX = 0.4
"""A barrel of 1 must fit this much better than none, so that a small board in the middle means a plain lens.
"""
FITS = 0.45
"""A patch that correlates this well shows the art."""


def view_texture(pyramid: Pyramid, plane: Plane, size: tuple[int, int], fineness: int = 1) -> Array:
    """The texture of a part of the table, whose pixels `plane` takes into the picture.

    It is blank beyond that.
    """
    level, spots, inside = _map_view(plane, size, pyramid.level_within(64))
    source = cv2.cvtColor(pyramid[level], cv2.COLOR_BGR2BGRA)  # four channels remap twice as fast
    twice = cv2.remap(source, spots, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    flat = cv2.cvtColor(cv2.resize(twice, size, interpolation=cv2.INTER_AREA), cv2.COLOR_BGRA2BGR)
    return cv2.copyTo(extract_texture(flat, fineness > 1), inside)


@lru_cache(maxsize=1)  # a board that lies still is viewed in the same way again and again
def _map_view(plane: Plane, size: tuple[int, int], top_level: int) -> tuple[int, Array, Array]:
    """Which level of the pyramid to sample, where, and which pixels of the view are in the picture."""
    xs, ys = (np.arange(-MESH_PX, length + 2 * MESH_PX, MESH_PX) + (MESH_PX - 1) / 2 for length in size)
    nodes = plane.to_picture(np.stack(np.meshgrid(xs, ys), axis=-1))
    middle = nodes[len(ys) // 2 - 1 :, len(xs) // 2 - 1 :][:2, :2]
    step = np.sqrt(cv2.contourArea(cv2.convexHull(middle.reshape(-1, 2).astype(np.float32)))) / MESH_PX
    # It is sampled twice as finely and then halved, so that thin lines do not fall between the samples.
    level = min(int(np.log2(max(step / 1.2, 1))), top_level)
    mesh = np.clip(to_level(nodes, level), -1e4, 1e4).astype(np.float32)
    fine = 2 * MESH_PX
    spots = cv2.resize(mesh, None, fx=fine, fy=fine)[fine:, fine:][: 2 * size[1], : 2 * size[0]]
    far_corner = np.array([length >> level for length in plane.size], float)
    return level, spots, cv2.inRange(spots[::2, ::2], np.zeros(2), far_corner)


@dataclass(frozen=True, eq=False)
class Fit:
    """A template at one position in a picture, and how well it matches there."""

    template: Template
    pyramid: Pyramid
    plane: Plane
    """From the template's pixels to the picture's."""
    source: "tuple[Fit, Array] | None" = None
    """A fit whose view can be warped to give this one's, which is quicker than a new one, and the homography
    from this template's pixels to that one's."""

    @cached_property
    def seen(self) -> Array:
        """The picture's texture, under the template."""
        if self.source:
            flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
            return cv2.warpPerspective(self.source[0].seen, self.source[1], self.template.size, flags=flags)
        return view_texture(self.pyramid, self.plane, self.template.size, self.template.fineness)

    @cached_property
    def likeness(self) -> Array:
        """The correlation of picture and template in the patch around each pixel, from -1 to 1."""
        return correlate(self.seen, measure_energy(self.seen), self.template.texture, self.template.energy)

    @cached_property
    def inside(self) -> Array:
        """A mask of the template's art that lies within the picture."""
        return np.asarray(self.template.busy & (self.seen[..., 0] != 0))

    @cached_property
    def share(self) -> float:
        """How much of the playing area's art shows."""
        return float((self.likeness[self.template.busy] > FITS).sum() / max(self.template.busy.sum(), 1))

    @cached_property
    def mean_likeness(self) -> float:
        """The mean correlation over the art of the playing area and its border."""
        template = self.template
        return cv2.mean(self.likeness, ((template.rings <= 1) & (template.energy > BUSY)).astype(np.uint8))[0]

    def measure_barest_side(self, by_border: bool) -> float:
        """The least `share` of an outer row or column, of those that have art and are in the picture.

        Pieces may fill a whole row. So `by_border`, the border beyond one of them may count instead.
        """
        rows, columns = self.template.window
        bands = [((row, columns), (beyond, columns)) for row, beyond in _list_ends(rows)]
        bands += [((rows, column), (rows, beyond)) for column, beyond in _list_ends(columns)]
        fits, has_art = self.likeness > FITS, (self.template.energy > BUSY) & (self.seen[..., 0] != 0)

        def measure_share(band: Index, art: Array, if_plain: float) -> float:
            return float(fits[band][art[band]].mean()) if art[band].sum() > CELL_PX**2 else if_plain

        (barest, border), (second, _), *_ = sorted(
            (measure_share(side, self.inside, 1), measure_share(border, has_art, 0)) for side, border in bands
        )
        return min(max(barest, border), second) if by_border else barest

    @cached_property
    def outline(self) -> Array:
        """The outline of the playing area in the picture."""
        return self.plane.to_picture(self.template.hull)

    @property
    def heading(self) -> float:
        """The way that the board's rows run in the picture, in radians."""
        start, end = self.plane.to_picture(self.template.middle + np.array([[0, 0], [1, 0]]))
        return float(np.arctan2(end[1] - start[1], end[0] - start[0]))

    @property
    def board_plane(self) -> Plane:
        """From the board's millimetres to the picture."""
        return self.template.in_millimetres(self.plane)

    def swap(self, template: Template, motion: Array) -> "Fit":
        """The fit of another board at this position.

        `motion` is a homography from its pixels to this one's.
        """
        return Fit(template, self.pyramid, self.move(motion).plane, (self, motion))

    def refine(self) -> "Fit":
        """The same fit, with the finer template."""
        finer = self.template.make_finer()
        return replace(self.move(np.linalg.inv(self.template.to_mm) @ finer.to_mm), template=finer)

    def move(self, motion: Array) -> "Fit":
        """The fit after `motion`, a homography within the template's pixels."""
        return Fit(
            self.template, self.pyramid, replace(self.plane, homography=self.plane.homography @ motion)
        )


def _list_ends(span: slice) -> list[tuple[slice, slice]]:
    """For each end of a span, its last cell, and the cell beyond that."""
    first = slice(span.start, span.start + CELL_PX), slice(max(span.start - CELL_PX, 0), span.start)
    return [first, (slice(span.stop - CELL_PX, span.stop), slice(span.stop, span.stop + CELL_PX))]


def is_plausible(plane: Plane, template: Template) -> bool:
    """Whether a camera could see the board so: from above, unmirrored, and neither huge nor tiny."""
    ideal = np.column_stack([template.hull, np.ones(len(template.hull))]) @ plane.homography.T
    depths = ideal[:, 2] * np.sign(np.linalg.det(plane.homography))
    if not np.isfinite(ideal).all() or depths.min() <= depths.max() / 3:
        return False
    points = (ideal[:, :2] / ideal[:, 2:]).astype(np.float32)
    return bool(np.abs(points).max() < 3 and min(cv2.minAreaRect(points)[1]) > 0.05)


def align(fit: Fit, hopeless: float = 0) -> Fit:
    """Move a fit until it lies on the art.

    It is given up if, after a round, less than `hopeless` of that shows.
    """
    probes = fit.template.probes
    for _ in range(ROUNDS):
        plane = _follow_probes(fit)
        if plane is None or not is_plausible(plane, fit.template):
            break
        if np.abs(fit.plane.to_board(plane.to_picture(probes)) - probes).max() < SETTLED_PX:
            break
        fit = Fit(fit.template, fit.pyramid, plane)
        if fit.share < hopeless:
            break
    return fit


def track_probes(fit: Fit) -> tuple[Array, Array, Array, Array] | None:
    """Follow the art's corners into the picture by optical flow. Gives those that could be followed, where
    each lies in the fit's view, the homography between the two, and which of them agree with it."""
    probes, stop = fit.template.probes, (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.05)
    if len(probes) < FEWEST_PROBES:
        return None
    window, seen = (CELL_PX + 1, CELL_PX + 1), to_grey(fit.seen)
    found, tracked, _ = cv2.calcOpticalFlowPyrLK(
        fit.template.grey, seen, probes, probes.copy(), winSize=window, maxLevel=0, criteria=stop
    )
    ours, theirs = probes[tracked.ravel() > 0], found[tracked.ravel() > 0]
    if len(ours) < FEWEST_PROBES:
        return None
    motion, inliers = cv2.findHomography(ours, theirs, cv2.RANSAC, ROUGHLY_PX, maxIters=150)
    if motion is None or inliers.sum() < FEWEST_PROBES:
        return None
    return ours, theirs, motion, inliers.ravel() > 0


def _follow_probes(fit: Fit) -> Plane | None:
    """The plane and the lens that put the art's corners where they are seen."""
    if (tracked := track_probes(fit)) is None:
        return None
    ours, theirs, _motion, near = tracked
    pixels = fit.plane.to_picture(theirs)
    if (rough := _fit_plane(ours[near], pixels[near], fit.plane.size)) is None:
        return None
    close = np.linalg.norm(rough.to_board(pixels) - ours, axis=1) < CLOSELY_PX
    return _fit_plane(ours[close], pixels[close], fit.plane.size) if close.sum() >= FEWEST_PROBES else rough


def _fit_plane(points: Array, pixels: Array, size: tuple[int, int]) -> Plane | None:
    """The plane and lens distortion that best take `points` to `pixels`."""
    planes = []
    for barrel in BARRELS.tolist():
        homography, _ = cv2.findHomography(points, Plane.undistorted(pixels, size, barrel))
        if homography is not None and abs(np.linalg.det(homography)) > 1e-12:
            planes.append(Plane(size, homography, barrel))

    def cost(plane: Plane) -> float:
        misfit = np.linalg.norm(plane.to_board(pixels) - points, axis=1).mean()
        return float(misfit + BARREL_COST_PX * abs(plane.barrel))

    return min(planes, key=cost, default=None)
