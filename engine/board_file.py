"""What every game's board file has: TOML, a format number, and a map drawn as rows of text."""

import string
import tomllib
from typing import Any

from engine.errors import BadInput, quoted

BOARD_FORMAT = 1


def read_board_file(text: str) -> tuple[dict[str, Any], list[list[str]]]:
    """Its keys, and the marks of its map from the top row down."""
    try:
        data = tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"the board file is not TOML: {error}") from None
    if data.get("format") != BOARD_FORMAT:
        raise BadInput(
            f"the board file has format {quoted(data.get('format'))}; this release reads {BOARD_FORMAT}"
        )
    lines = [line.split() for line in str(data.get("map", "")).splitlines() if line.strip()]
    if len({len(line) for line in lines}) != 1 or len(lines[0]) > len(string.ascii_lowercase):
        raise BadInput("the board's map needs rows of one length, at most 26 squares")
    return data, lines
