"""Reading a TOML file of plain settings one statement at a time, so that a bad line spoils only itself."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass

LONGEST_STATEMENT_LINES = 50

_TYPOGRAPHY = str.maketrans(
    "\u201c\u201d\u201e\u2018\u2019\u00a0\u202f\u3000", '"""\'\'   ', "\ufeff\u200b\x1a"
)
"""What word processors and web pages make of quotes and spaces, and marks that cannot be seen."""


@dataclass(frozen=True)
class Statement:
    line: int
    key: str
    value: object


@dataclass(frozen=True)
class Garbled:
    line: int
    text: str
    fix: str


def statements(text: str) -> Iterator[Statement | Garbled]:
    lines = re.split(r"\r*\n|\r", text)
    start, garbled = 0, False
    while start < len(lines):
        try:
            table, length = _statement(lines[start : start + LONGEST_STATEMENT_LINES])
        except (ValueError, RecursionError):
            # The rest of a broken list is the same fault.
            if "=" in lines[start] or not garbled:
                yield Garbled(start + 1, lines[start].strip(), _fix_for(lines[start]))
            start, garbled = start + 1, True
            continue
        for key, value in table.items():
            yield Statement(start + 1, key, value)
        start, garbled = start + length, garbled and not table


def _statement(lines: list[str]) -> tuple[dict[str, object], int]:
    """The first statement, and how many lines it takes."""
    try:
        return _shortest(lines)
    except tomllib.TOMLDecodeError:
        return _shortest([line.translate(_TYPOGRAPHY) for line in lines])


def _shortest(lines: list[str]) -> tuple[dict[str, object], int]:
    for length in range(1, len(lines)):
        try:
            return tomllib.loads("\n".join(lines[:length]) + "\n"), length
        except tomllib.TOMLDecodeError as error:
            if "end of document" not in str(error):
                raise
    return tomllib.loads("\n".join(lines)), len(lines)


def _fix_for(line: str) -> str:
    _, equals, value = (part.strip() for part in line.partition("="))
    if not equals:
        return "write name = value, or begin a comment with #"
    if value.startswith("["):
        return 'write a list as ["one", "two"]'
    if value.lstrip("+-")[:1].isdigit():
        return "write a number plainly, as in 17 or 0x3C"
    return 'write name = "text", with the quotes and no backslash'
