"""Examples of pieces: cut from a flat picture, or made from a drawing."""

from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from boardside.vision.appearance import SAMPLE_PX_PER_MM, Example, Sample
from boardside.vision.arrays import WHITE, Array, disc
from boardside.vision.lighting.background import Light
from boardside.vision.pieces.things import STANDING_MM, STRIDE_MM, Detection

LARGEST_REACH_MM = 80
MARGIN_MM = 3
MOST_LEARNT = 12
"""For each kind, the latest so many examples from play are kept."""


def cut_out(detection: Detection, flat: Array, light: Light) -> Example:
    """Cut a detection out of a flat picture, and convert it to the light of the lesson."""
    reach = min(
        int(max(np.abs(detection.cells - detection.foot).max(), detection.radius_mm)) + MARGIN_MM,
        LARGEST_REACH_MM,
    )
    side = 2 * reach + 1
    patch = cv2.getRectSubPix(flat, (side, side), detection.foot.tolist(), patchType=cv2.CV_32F)
    own_light = light.without_sheen if detection.is_standing else light
    colours = own_light.to_taught_light(patch, detection.foot / flat.shape[1::-1])
    mask = np.zeros((side, side), np.uint8)
    x, y = np.clip(np.floor(detection.cells - detection.foot + reach + 1).astype(int), 0, side - 1).T
    mask[y, x] = 1
    cv2.dilate(mask, np.ones((STRIDE_MM, STRIDE_MM), np.uint8), mask, anchor=(0, 0))
    return Example(
        np.clip(colours + 0.5, 0, 255).astype(np.uint8), mask, detection.radius_mm, detection.height_mm
    )


def cut_out_ground(example: Example, art: Array, foot: Array) -> Example:
    """What an example's pixels would show if the board were bare there."""
    ground = cv2.getRectSubPix(art, example.mask.shape, foot.tolist())
    return replace(example, picture=np.asarray(ground, np.uint8))


def is_standing(sample: Sample) -> bool:
    """Whether most of a kind's examples stand."""
    return median(example.height_mm for example in examples_of(sample)) > STANDING_MM


def examples_of(sample: Sample) -> tuple[Example, ...]:
    """A kind's taught examples, or else one that is made from its picture."""
    if sample.examples:
        return sample.examples
    reach = int(sample.radius_mm) + MARGIN_MM
    soft = cv2.GaussianBlur(sample.picture, (0, 0), SAMPLE_PX_PER_MM / 2)
    shift = (len(soft) - 1) / 2 - reach * SAMPLE_PX_PER_MM
    view = np.array([[SAMPLE_PX_PER_MM, 0, shift], [0, SAMPLE_PX_PER_MM, shift]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    picture = cv2.warpAffine(soft, view, (2 * reach + 1,) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    colours = np.asarray(cv2.convertScaleAbs(picture, alpha=WHITE / 255), np.uint8)
    height = sample.body.height_mm if sample.body else 0
    return (Example(colours, np.pad(disc(sample.radius_mm), MARGIN_MM), sample.radius_mm, height),)
