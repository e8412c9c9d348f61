"""Decoding a webcam's JPEG frames with Pillow.

OpenCV would give the previous picture for a damaged frame, and log the padding of a good one.
"""

from io import BytesIO

import numpy as np
from PIL import Image

from boardside.hardware.camera import Frame

START, END = b"\xff\xd8", b"\xff\xd9"
MOST_PADDING_BYTES = 4096
"""Some webcams fill a frame up after its end."""


def decode_frame(jpeg: bytes) -> Frame | None:
    """A new BGR picture, or `None` if the frame is not whole."""
    if not jpeg.startswith(START) or END not in jpeg.rstrip(b"\0")[-MOST_PADDING_BYTES:]:
        return None
    try:
        with Image.open(BytesIO(jpeg), formats=["JPEG"]) as image:
            pixels = (image if image.mode == "RGB" else image.convert("RGB")).tobytes("raw", "BGR")
            return np.frombuffer(pixels, np.uint8).reshape(image.height, image.width, 3).copy()
    except (OSError, Image.DecompressionBombError):
        return None
