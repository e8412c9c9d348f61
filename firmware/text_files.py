"""Reading small text files in any encoding, and replacing files atomically."""

import json
import os
import stat
from contextlib import suppress
from pathlib import Path

from boardside.engine.errors import BadInput

LARGEST_BYTES = 32_768


def read_text_file(path: Path) -> str:
    """Read a small text file, guessing its encoding.

    Raises `OSError`, or `BadInput` if it is no such file.
    """
    if not stat.S_ISREG(path.stat().st_mode):  # opening a pipe would wait for ever
        raise BadInput("it is not a plain file")
    with path.open("rb") as file:
        data = file.read(LARGEST_BYTES + 1)
    if len(data) > LARGEST_BYTES:
        raise BadInput(f"it is over {LARGEST_BYTES} bytes long")
    from bs4 import UnicodeDammit  # it is slow to load, and most commands read no such file

    encodings = [json.detect_encoding(data), "windows-1252", "latin-1"]
    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
    if "\0" in text or text.startswith("{\\rtf"):
        raise BadInput("it is not plain text")
    return text


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Replace a file in one step, or not at all. It is on the disk when this returns."""
    temporary = path.with_name(f"{path.name}.tmp")
    try:
        with open(temporary, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        with suppress(OSError):
            temporary.unlink()  # or it would use up the last of a full disk
        raise
    temporary.replace(path)
    folder = os.open(path.parent, os.O_RDONLY | os.O_DIRECTORY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
