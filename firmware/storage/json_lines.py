"""Reading JSON Lines from people and programs, within stated limits."""

import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from boardside.engine.errors import BadInput, short_repr

LONGEST_LINE_BYTES = 65_536
DEEPEST_NESTING = 16
_STRINGS = re.compile(r'"(?:[^"\\]|\\.)*"?')


def lines_of(stream: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Yield each line that is not blank, with its number. Of an overlong line only the start is kept."""
    number = 0
    while line := stream.readline(LONGEST_LINE_BYTES + 1):
        number, rest = number + 1, line
        while len(rest) > LONGEST_LINE_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_LINE_BYTES + 1)
        if line.removeprefix(b"\xef\xbb\xbf").strip():
            yield number, line


def parse_object(line: bytes) -> dict[str, Any]:
    """Parse a line as one JSON object. Raises `BadInput` if it is none, or is too long or too deep."""
    if len(line) > LONGEST_LINE_BYTES:
        raise BadInput(f"the line is longer than {LONGEST_LINE_BYTES} bytes")
    try:
        if b"\0" in line:
            raise BadInput("the line is not UTF-8 text; save the file as UTF-8")
        text = line.decode("utf-8-sig")
        depth = 0
        for bracket in re.findall(r"[][{}]", _STRINGS.sub("", text)):
            depth += 1 if bracket in "[{" else -1
            if depth > DEEPEST_NESTING:
                raise BadInput(f"the line is nested more than {DEEPEST_NESTING} deep")
        value = json.loads(text, object_pairs_hook=_reject_repeated_keys, parse_int=_parse_short_int)
    except UnicodeDecodeError:
        raise BadInput("the line is not UTF-8 text; save the file as UTF-8") from None
    except json.JSONDecodeError as error:
        raise BadInput(f"not JSON: {error.msg} at column {error.pos + 1}") from None
    if not isinstance(value, dict):
        raise BadInput(f"a line is one JSON object, not {short_repr(value)}")
    return value


def _parse_short_int(digits: str) -> int:
    if len(digits) > 18:
        raise BadInput(f"the number {short_repr(digits)} is too long")
    return int(digits)


def _reject_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value: dict[str, Any] = {}
    for key, item in pairs:
        if key in value:
            raise BadInput(f"{short_repr(key)} is given twice")
        value[key] = item
    return value
