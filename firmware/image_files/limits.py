"""Refusing, from its header alone, a picture that would take the process over 500 MB.

The costs are peaks measured on the oldest and the newest libraries, rounded up. `benchmarks/pictures.py`
holds them to the budget.
"""

from typing import Any, NamedTuple

from PIL import Image

from boardside.engine.errors import BadInput

DECODING_BYTES = 352_000_000
"""What is left of the 500 MB beside the program and a reader."""
MOST_MEGAPIXELS = 80
LONGEST_SIDE_PX = 65_535
LARGEST_FILE_BYTES = 160_000_000
"""Some decoders read the whole file, and copy it, before they tell the picture's size."""
TOO_MANY_PIXELS = f"the picture is over the limit of {MOST_MEGAPIXELS} megapixels"

TIFF_BITS_PER_SAMPLE = 258
JPEG_START_OF_SCAN = b"\xff\xda"


class Cost(NamedTuple):
    """The memory that decoding takes."""

    kind: str
    bytes_per_pixel: float
    copies_of_file: int = 0


def check_file(file_bytes: int) -> None:
    if not file_bytes:
        raise BadInput("the file is empty")
    if file_bytes > LARGEST_FILE_BYTES:
        raise BadInput(f"the file is over {LARGEST_FILE_BYTES // 10**6} MB")


def check_picture(image: Image.Image, file_bytes: int) -> None:
    """Raise `BadInput` if decoding would take too much memory. `image` must be fresh from `Image.open`."""
    pixels, cost = image.width * image.height, _estimate_cost(image)
    if max(image.size) > LONGEST_SIDE_PX and pixels <= MOST_MEGAPIXELS * 10**6:
        raise BadInput(f"the picture is over the limit of {LONGEST_SIDE_PX:,} pixels a side")
    most = min(
        (DECODING_BYTES - cost.copies_of_file * file_bytes) / cost.bytes_per_pixel, 1e6 * MOST_MEGAPIXELS
    )
    if pixels <= most:
        return
    if most == 1e6 * MOST_MEGAPIXELS:
        raise BadInput(TOO_MANY_PIXELS)
    weight = f" of {file_bytes / 1e6:.0f} MB" if cost.copies_of_file and file_bytes > 10**6 else ""
    raise BadInput(
        f"the picture has {pixels / 1e6:.1f} megapixels, and {cost.kind}{weight} takes too much memory "
        f"above {most // 1e6:.0f}: make it smaller, or save it as an ordinary JPEG"
    )


def _estimate_cost(image: Any) -> Cost:
    """Estimate the memory that decoding takes. `image` has the attributes of its own format's plug-in."""
    alpha = image.mode.upper().endswith("A")
    match image.format:
        case "JPEG" | "MPO" if image.info.get("progressive") or not _has_one_scan(image):
            return Cost("a progressive JPEG", 2 * _samples_per_pixel(image) + 1)
        case "HEIF" if image.info["bit_depth"] > 8:
            subsampled = image.info.get("chroma") == 420  # an old plug-in does not tell, and needs more
            return Cost("a HEIC with over 8 bits", 22 if alpha else 8.5 if subsampled else 16, 2)
        case "HEIF" if alpha:
            return Cost("a HEIC with transparency", 13, 2)
        case "HEIF" if image.info.get("chroma", 420) != 420:
            return Cost("a HEIC with unsubsampled colour", 10, 2)
        case "HEIF":
            return Cost("a HEIC", 6.3, 2)
        case "AVIF":  # the plug-in does not tell the depth, so this allows for the deepest
            return Cost("an AVIF with transparency", 20, 2) if alpha else Cost("an AVIF", 16, 2)
        case "WEBP":
            return Cost("a WebP", 17, 2)
        case "TIFF" if image.info["compression"] == "raw":  # the picture and its turned copy
            return Cost("a TIFF", 8)
        case "TIFF":  # those, and a strip, which may be the whole picture
            stored_bytes = sum(image.tag_v2.get(TIFF_BITS_PER_SAMPLE, ())) / 8
            return Cost("a compressed TIFF", 8 + max(4, stored_bytes), 1)
        case "PNG" if image.is_animated:
            return Cost("an animated PNG", 9)
    return Cost("a picture", 4)


def _has_one_scan(jpeg: Any) -> bool:
    """Whether the first scan has every channel. If not, libjpeg holds the whole picture, however it shrinks.

    Pillow stops reading at the end of that scan's header, whose length depends on its channels.
    """
    jpeg.fp.seek(max(0, jpeg.fp.tell() - 8 - 2 * jpeg.layers))
    return bool(jpeg.fp.read(2) == JPEG_START_OF_SCAN)


def _samples_per_pixel(jpeg: Any) -> float:
    samples: list[int] = [across * down for _, across, down, _ in jpeg.layer]
    return sum(samples) / max(samples)
