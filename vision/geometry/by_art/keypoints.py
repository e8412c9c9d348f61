"""Guessing where a board lies from ORB keypoints. That suits art that does not repeat."""

from dataclasses import dataclass

import cv2
import numpy as np

from boardside.vision.arrays import Array

FEWEST_MATCHES = 8
WORST_MATCH_BITS = 72
"""Of a descriptor's 256."""
ROUGH_PX = 10.0
"""How far off a match may lie in the template, under a similarity transform."""
CLOSE_PX = 3.0
"""The same under a homography."""


@dataclass(frozen=True, eq=False)
class Keypoints:
    """ORB keypoints and their descriptors."""

    points: Array
    descriptors: Array


def find_keypoints(picture: Array, most: int, mask: Array | None = None) -> Keypoints:
    """Find ORB keypoints.

    The light is evened out first, so that a dark board on a bright table gets its share.
    """
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    around = cv2.add(cv2.blur(grey, (31, 31)), np.full_like(grey, 16))
    levelled = cv2.divide(cv2.GaussianBlur(grey, (3, 3), 0.6), around, scale=128)
    orb = cv2.ORB.create(most, scaleFactor=1.25, nlevels=6, edgeThreshold=19, fastThreshold=12)
    found, descriptors = orb.detectAndCompute(levelled, mask)
    if not found:
        return Keypoints(np.zeros((0, 2), np.float32), np.zeros((0, 32), np.uint8))
    return Keypoints(np.array([each.pt for each in found], np.float32), descriptors)


def match_keypoints(template: Keypoints, picture: Keypoints) -> tuple[int, Array] | None:
    """How many matches agree on a homography from the picture to the template, and that homography.

    There is no ratio test, which would drop every match on art that is the same in each corner.
    """
    if min(len(template.points), len(picture.points)) < FEWEST_MATCHES:
        return None
    matches = cv2.BFMatcher(cv2.NORM_HAMMING).match(template.descriptors, picture.descriptors)
    best = {match.trainIdx: match for match in sorted(matches, key=lambda match: -match.distance)}
    pairs = [(m.queryIdx, m.trainIdx) for m in best.values() if m.distance <= WORST_MATCH_BITS]
    if len(pairs) < FEWEST_MATCHES:
        return None
    ours, theirs = np.transpose(pairs)
    wanted, seen = template.points[ours], picture.points[theirs]

    # Two matches fix a turn, a scale and a shift, so those are found even if few matches are right.
    similarity, _ = cv2.estimateAffinePartial2D(seen, wanted, ransacReprojThreshold=ROUGH_PX, maxIters=600)
    if similarity is None:
        return None
    homography, agreeing = np.vstack([similarity, (0, 0, 1)]), 0
    for reach in (2 * ROUGH_PX, ROUGH_PX):
        near = np.linalg.norm(cv2.perspectiveTransform(seen[None], homography)[0] - wanted, axis=1) < reach
        if near.sum() < FEWEST_MATCHES:
            return None
        homography, inliers = cv2.findHomography(seen[near], wanted[near], cv2.RANSAC, CLOSE_PX, maxIters=200)
        if homography is None:
            return None
        agreeing = int(inliers.sum())
    return (agreeing, homography) if agreeing >= FEWEST_MATCHES else None
