"""The formats that Pillow may open. Importing this loads and registers their plug-ins."""

import ctypes
import logging
from contextlib import suppress

import pillow_avif  # noqa: F401  (Pillow has its own only from 11.3, which is later than a Pi's)
import pillow_heif
from PIL import (  # noqa: F401  (named, or Pillow would import every plug-in that it has)
    BmpImagePlugin,
    Image,
    JpegImagePlugin,
    PngImagePlugin,
    TiffImagePlugin,
    WebPImagePlugin,
    _imaging,
)

FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "AVIF", "HEIF")


class LeanHeifFile(pillow_heif.HeifImageFile):
    """The plug-in's picture, cropped straight from the decoder's buffer.

    Loading it into Pillow first would take 200 MB more for a phone's 50 megapixels.
    """

    def _open(self) -> None:
        super()._open()  # type: ignore[no-untyped-call]
        if not self.mode:  # a new plug-in on a Pillow before 10.1, as install/heif.txt arranges
            vars(self)["mode"] = self._mode

    def crop(self, box: tuple[float, float, float, float] | None = None) -> Image.Image:
        if self._heif_file is None or box is None or (box[0], box[2]) != (0, self.width):
            return super().crop(box)
        frame, top, bottom = self._heif_file[self.tell()], int(box[1]), int(box[3])
        rows = bytes(frame.data[top * frame.stride : bottom * frame.stride])
        return Image.frombytes(frame.mode, (self.width, bottom - top), rows, "raw", frame.mode, frame.stride)


def _silence_tiff() -> None:
    """Pillow raises an error for a damaged TIFF, but it and libtiff also print to standard error."""
    logging.getLogger(TiffImagePlugin.__name__).addHandler(logging.NullHandler())
    with suppress(OSError, AttributeError):  # a Pillow with libtiff built in does not export this
        ctypes.CDLL(_imaging.__file__).TIFFSetErrorHandler(None)


pillow_heif.register_heif_opener()
Image.register_open("HEIF", LeanHeifFile, Image.OPEN["HEIF"][1])
_silence_tiff()
