"""Where a piece is easily missed: on plain art of its own colour, or on a printed carrier."""

from functools import lru_cache

import cv2
import numpy as np

from boardside.vision.appearance import Example, Sample
from boardside.vision.arrays import Array, blobs, disc, open_mask
from boardside.vision.checks.audit import CRUMB_MM2
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.pieces.examples import examples_of, is_standing
from boardside.vision.pieces.forms import FLAT_FORMS
from boardside.vision.pieces.kinds import COLOUR_SPREAD
from boardside.vision.pieces.palettes import PALETTE, pick_evenly, to_opponent
from boardside.vision.pieces.things import STANDING_MM

NEAR = 2 * COLOUR_SPREAD
NEARLY_ALL = 0.9


@lru_cache(maxsize=64)
def is_plain(example: Example) -> bool:
    """Whether a piece is nearly all one colour."""
    colours = to_opponent(example.colours)
    return bool((np.linalg.norm(colours - np.median(colours, axis=0), axis=-1) < NEAR).mean() > NEARLY_ALL)


def is_plain_counter(sample: Sample) -> bool:
    """Whether it is flat, and all one colour."""
    return is_plain(examples_of(sample)[-1]) and not is_standing(sample)


def may_be_flat(sample: Sample) -> bool:
    """Beside art of its own colour a counter can look tall, so its form counts too. Where the lesson did not
    keep that, one flat example is enough."""
    examples = examples_of(sample)
    if not all(each.forms for each in examples):
        return min(each.height_mm for each in examples) <= STANDING_MM
    flat_share = np.mean([each.forms for each in examples], axis=0)[FLAT_FORMS].sum()
    return not is_standing(sample) or bool(flat_share > 0.5)


def may_be_plain_counter(sample: Sample) -> bool:
    """Whether it is all one colour, and may be flat."""
    return is_plain(examples_of(sample)[-1]) and may_be_flat(sample)


def find_main_colour(sample: Sample) -> Array:
    """A kind's median colour, in the colour space of `to_opponent`."""
    return np.asarray(
        np.median(to_opponent(np.vstack([each.colours for each in examples_of(sample)])), axis=0)
    )


def find_camouflaged_places(atlas: Atlas, sample: Sample) -> tuple[str, ...]:
    """The places that have a patch of a flat piece's colour and size."""
    if not is_plain_counter(sample):
        return ()
    colour = find_main_colour(sample)
    like = (np.linalg.norm(to_opponent(atlas.art) - colour, axis=-1) < NEAR).astype(np.float32) * atlas.field
    shape = disc(sample.radius_mm) / np.float32(disc(sample.radius_mm).sum())
    return tuple(sorted(atlas.places_under(cv2.filter2D(like, -1, shape) > NEARLY_ALL)))


@lru_cache(maxsize=64)
def is_spotted(carrier: Example, sample: Sample) -> bool:
    """Whether what shows of a carrier has a patch, larger than a crumb, of a hue that its first example
    lacks.
    """
    own = to_opponent(pick_evenly(examples_of(sample)[0].colours, PALETTE))[:, 1:]
    hues = to_opponent(carrier.picture[carrier.mask > 0])[:, 1:]
    hues -= np.median(hues[::7], axis=0) - own.mean(axis=0)  # the light's own tint
    odd = carrier.mask.copy()
    odd[odd > 0] = ((hues[:, :1] - own[:, 0]) ** 2 + (hues[:, 1:] - own[:, 1]) ** 2).min(axis=1) > NEAR**2
    return bool(blobs(open_mask(odd, 2.5), CRUMB_MM2))
