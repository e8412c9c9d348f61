"""A small JSON file in the folder of saved games, with a format number, replaced whole or not at all."""

import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from boardside.engine.errors import BadInput, short_repr
from boardside.firmware.storage.json_lines import LONGEST_LINE_BYTES, parse_object
from boardside.firmware.text_files import write_atomically

log = logging.getLogger("boardside")


def read_json_file(path: Path, version: int) -> dict[str, Any]:
    """Read a file of this format version or an earlier one. A missing or unusable file reads as empty.

    An unusable file is logged, and renamed to NAME.bad.
    """
    return read_or_set_aside(path, version) or {}


def read_or_set_aside(path: Path, version: int) -> dict[str, Any] | None:
    """As `read_json_file`, but `None` for a file that cannot be used."""
    try:
        with path.open("rb") as file:
            data = parse_object(file.read(LONGEST_LINE_BYTES + 1))
        if data.get("format") not in range(1, version + 1):
            raise BadInput(
                f"its format is {short_repr(data.get('format'))}, and this release reads {version}"
            )
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, BadInput) as error:
        log.warning("%s cannot be used: %s", path, getattr(error, "strerror", error))
        with suppress(OSError):
            path.replace(path.with_suffix(".bad"))
        return None
    return data


def write_json_file(path: Path, version: int, data: Mapping[str, object]) -> bool:
    """Replace a file, and say whether that worked. A failure is logged."""
    try:
        write_atomically(path, json.dumps({"format": version, **data}).encode(), 0o600)
    except OSError as error:
        log.warning("%s is not saved: %s", path, error.strerror)
        return False
    return True
