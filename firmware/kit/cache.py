"""The pictures that the reader needs of a kit, kept on the disk: drawing one takes a small Pi seconds."""

import hashlib
import io
import os
import sys
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

import numpy as np

from boardside.firmware.kit.design import KitDesign
from boardside.firmware.text_files import write_atomically
from boardside.vision.appearance import Picture

INSTALLED = Path(sys.prefix) / "share" / "boardside" / "kits"
"""The cache that all users share. `boardside prepare` fills it."""


def own_folder() -> Path:
    """The cache that this user may write to. The service has only its state directory."""
    state_folders = os.environ.get("STATE_DIRECTORY")
    if state_folders and "XDG_CACHE_HOME" not in os.environ:
        return Path(state_folders.split(":")[0]) / "cache"
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")) / "boardside"


@cache
def _version() -> str:
    """A digest of the release, and of the size and time of every file that goes into a drawing.

    The release's number alone would not do, since a checkout changes under one number.
    """
    ours, rules = Path(__file__).parents[1], Path(__file__).parents[2] / "engine"
    folders = (*(ours / name for name in ("kit", "games", "fonts", "locale")), rules / "games")
    files = sorted(path for folder in folders for path in folder.rglob("*.*") if path.suffix != ".pyc")
    stamps = [(path.name, (status := path.stat()).st_size, status.st_mtime_ns) for path in files]
    return hashlib.sha256(repr((metadata.version("boardside"), stamps)).encode()).hexdigest()


def _file_name(design: KitDesign) -> str:
    printed = (
        design.game,
        design.version,
        design.language,
        design.edition,
        design.title,
        sorted(design.markers),
    )
    return f"{design.game}-{hashlib.sha256(repr(printed).encode()).hexdigest()[:16]}.npz"


def load_or_draw(design: KitDesign, draw: Callable[[], Sequence[Picture]]) -> Sequence[Picture]:
    """A kit's pictures from the cache. If they are missing, damaged or stale, `draw` them and save them."""
    for folder in (INSTALLED, own_folder()):
        with (
            suppress(
                OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, NotImplementedError, RuntimeError
            ),
            zipfile.ZipFile(folder / _file_name(design)) as archive,
        ):
            if archive.comment == _version().encode():
                return [np.load(io.BytesIO(archive.read(f"{n}.npy"))) for n in range(len(design.pieces) + 1)]
    drawn = draw()
    with suppress(OSError):
        save_pictures(design, drawn, own_folder())
    return drawn


def save_pictures(design: KitDesign, drawn: Sequence[Picture], folder: Path) -> None:
    """Write a kit's pictures to the cache in `folder`. Raises `OSError`."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = _version().encode()
        for number, picture in enumerate(drawn):
            with archive.open(f"{number}.npy", "w") as file:
                np.save(file, picture)
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / _file_name(design), data.getvalue())
