"""What the `camera` setting and its flag may name: a kind of device, a stream or a film."""

import os
from pathlib import Path

from boardside.engine.errors import BadInput
from boardside.hardware.stream_address import EXAMPLE, StreamAddress

CameraSource = str | StreamAddress | Path
"""A `str` is "pi", "usb" or "mock". A `Path` is a film."""

DEVICES = ("pi", "usb")
ADDRESS_MARKS = ":@?"
NOT_AN_ADDRESS = f'write a stream\'s address as "{EXAMPLE}", or with https or rtsp'


def parse_camera_source(text: str, folder: Path, devices: tuple[str, ...] = DEVICES) -> CameraSource:
    """Parse the setting. A film's path is relative to `folder`.

    Raises `BadInput` with the fix, which never quotes the text: it may hold a password.
    """
    text = text.strip()
    if text.lower() in devices:
        return text.lower()
    if text.startswith("/dev/"):
        raise BadInput('for a webcam make it "usb", and give this path as usb_device')
    film = folder.absolute() / text
    if os.path.isfile(film):
        return film
    # A mistyped address must not pass for a missing film, whose name is shown.
    if any(mark in text for mark in ADDRESS_MARKS):
        try:
            return StreamAddress(text)
        except ValueError:
            raise BadInput(f"{NOT_AN_ADDRESS}; if it is a film, there is no such file") from None
    if film.suffix or "/" in text:
        return film
    names = " or ".join(f'"{name}"' for name in devices)
    raise BadInput(f"make it {names}, a stream's address, or the name of a video file")
