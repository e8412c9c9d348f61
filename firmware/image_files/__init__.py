"""Opening picture files as people save them."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from boardside.engine.errors import BadInput
from boardside.firmware.image_files import limits
from boardside.firmware.image_files.pixels import decode_upright
from boardside.vision.appearance import Picture


def load_picture(path: Path) -> Picture:
    """A picture file, turned upright, as a `Reader` takes it.

    Args:
        path: A JPEG, HEIC, AVIF, PNG, WebP, TIFF or BMP file.

    Returns:
        Height x width x 3 bytes, in BGR order.

    Raises:
        BadInput: If it is no picture, or too large. The limits are checked before anything is decoded.
    """
    with _open_image(path) as image:
        return decode_upright(image)


def long_side(path: Path) -> int:
    """The picture's long side, in the file's own pixels. `load_picture` may give fewer."""
    with _open_image(path) as image:
        return max(image.size)


@contextmanager
def _open_image(path: Path) -> Iterator[Image.Image]:
    """Open a picture that is within the limits, without decoding it.

    A later failure to decode it raises `BadInput` too.
    """
    # Imported here, so that `play` never loads the decoders.
    from boardside.firmware.image_files.formats import FORMATS

    try:
        if not path.is_file():
            raise BadInput("it is not a file" if path.exists() else "there is no such file")
        limits.check_file(file_bytes := path.stat().st_size)
        # Given a path, Pillow may map the file, and some versions then scramble a TIFF that lies on its side.
        with warnings.catch_warnings(), path.open("rb") as file:
            warnings.simplefilter("ignore")  # about size, which is checked here, and about odd metadata
            with Image.open(file, formats=FORMATS) as image:
                limits.check_picture(image, file_bytes)
                yield image
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise BadInput(limits.TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise BadInput(
            "it is not a JPEG, HEIC, AVIF, PNG, WebP, TIFF or BMP picture, or it is cut short or damaged"
        ) from None
    except MemoryError:
        raise BadInput("there is not enough free memory to open the picture") from None
    except Exception as error:  # each decoder has its own errors, and damage can lead it to nearly any
        raise BadInput(getattr(error, "strerror", None) or "the picture is cut short or damaged") from error
