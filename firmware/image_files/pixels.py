"""Decoding an opened picture to a small, upright array, with no second copy of the whole."""

from math import ceil

import cv2
import numpy as np
from PIL import Image

from boardside.engine.errors import BadInput
from boardside.vision.appearance import Picture

AMPLE_PX = 2600
"""A picture is shrunk by a whole factor while its long side stays above this."""
BAND_PIXELS = 250_000
ORIENTATION = 0x0112
UNREAD_MODES = {"F": "floating-point numbers", "LAB": "Lab colours"}


def decode_upright(image: Image.Image) -> Picture:
    """Decode an image band by band, shrinking it and turning it upright on the way."""
    if image.mode in UNREAD_MODES:
        raise BadInput(f"the picture is stored as {UNREAD_MODES[image.mode]}: save it as RGB")
    if (factor := _shrink_factor(image)) > 1 and image.format != "HEIF":  # whose draft is a thumbnail
        image.draft("RGB", (max(1, image.width // factor), max(1, image.height // factor)))
    orientation = _orientation(image)
    factor = _shrink_factor(image)
    picture, as_stored = _make_canvas(ceil(image.height / factor), ceil(image.width / factor), orientation)
    rows = factor * max(1, BAND_PIXELS // (image.width * factor))
    for top in range(0, image.height, rows):
        band = _to_rgb(image.crop((0, top, image.width, min(top + rows, image.height)))).reduce(factor)
        as_stored[top // factor :][: band.height] = cv2.cvtColor(np.asarray(band), cv2.COLOR_RGB2BGR)
    return picture


def _shrink_factor(image: Image.Image) -> int:
    return max(1, max(image.size) // AMPLE_PX)


def _orientation(image: Image.Image) -> object:
    """The turn that is still to be made, as EXIF numbers it.

    A HEIC or an AVIF has its turn in its container, and often again in its EXIF, where it does not count.
    The HEIC decoder makes the container's turn. The AVIF plug-in writes it over the EXIF's.
    """
    if image.format == "HEIF":
        return 1
    if image.format == "TIFF":
        image.load()  # which turns it, though older Pillows keep the tag
        return 1
    return image.getexif().get(ORIENTATION, 1)


def _make_canvas(height: int, width: int, orientation: object) -> tuple[Picture, Picture]:
    """Allocate the upright picture, and a view of it that is oriented like the stored image."""
    sideways = orientation in (5, 6, 7, 8)
    picture = np.empty((width, height, 3) if sideways else (height, width, 3), np.uint8)
    view = picture.swapaxes(0, 1) if sideways else picture
    down = -1 if orientation in (3, 4, 6, 7) else 1
    across = -1 if orientation in (2, 3, 7, 8) else 1
    return picture, view[::down, ::across]


def _to_rgb(band: Image.Image) -> Image.Image:
    """Convert to 8-bit RGB, with white behind anything transparent."""
    if band.mode.startswith("I"):
        band = Image.fromarray((np.asarray(band) >> 8).astype(np.uint8))
    if band.mode in ("RGBA", "RGBa", "LA", "PA") or "transparency" in band.info:
        band = Image.alpha_composite(Image.new("RGBA", band.size, "white"), band.convert("RGBA"))
    return band if band.mode == "RGB" else band.convert("RGB")
