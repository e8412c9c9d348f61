"""Opening picture files as people save them."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from engine.errors import BadInput
from vision.appearance import Picture

FORMATS = ("JPEG", "PNG", "WEBP")
MOST_PIXELS = 80_000_000
LARGEST_FILE_BYTES = 250_000_000
ORIENTATION = 0x0112
BAND_PX = 128
AMPLE_PX = 2600
"""A picture is shrunk by a whole factor while its long side stays above this."""


def load_picture(path: Path) -> Picture:
    """A picture file, turned upright, as a `Reader` takes it.

    Args:
        path: A JPEG, a PNG, or another format of docs/formats.md.

    Returns:
        Height x width x 3 bytes, in BGR order.

    Raises:
        BadInput: If it is no picture, or too large. The limits are checked before anything is decoded.
    """
    try:
        if not path.is_file():
            raise BadInput("it is not a file" if path.exists() else "there is no such file")
        if not 0 < (size := path.stat().st_size) <= LARGEST_FILE_BYTES:
            raise BadInput(
                f"the file is over {LARGEST_FILE_BYTES // 10**6} MB" if size else "the file is empty"
            )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about size, which is checked here, and about odd metadata
            with Image.open(path, formats=FORMATS) as image:
                if image.width * image.height > MOST_PIXELS:
                    raise Image.DecompressionBombError
                return _decoded(image)
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise BadInput(f"the picture is over the limit of {MOST_PIXELS // 10**6} megapixels") from None
    except UnidentifiedImageError:
        raise BadInput("it is not a JPEG, PNG or WebP picture, or its start is damaged") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise BadInput(getattr(error, "strerror", None) or "the picture is cut short or damaged") from None


def _decoded(image: Image.Image) -> Picture:
    factor = max(1, max(image.size) // AMPLE_PX)
    image.draft("RGB", (max(1, image.width // factor), max(1, image.height // factor)))
    if image.getexif().get(ORIENTATION, 1) != 1:
        image = ImageOps.exif_transpose(image) or image
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.mode in ("RGBA", "LA", "PA") or "transparency" in image.info:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image if image.mode == "RGB" else image.convert("RGB")
    if (factor := max(image.size) // AMPLE_PX) > 1:
        image = image.reduce(factor)
    # Band by band, so that no second whole copy is ever held.
    picture = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, BAND_PX):
        band = image.crop((0, top, image.width, min(top + BAND_PX, image.height)))
        picture[top : top + BAND_PX] = cv2.cvtColor(np.asarray(band), cv2.COLOR_RGB2BGR)
    return picture


def long_side(path: Path) -> int:
    """Of a file that `load_picture` has taken, and may have shrunk."""
    with Image.open(path, formats=FORMATS) as image:
        return max(image.size)
