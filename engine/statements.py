"""TOML one statement at a time, so that each value has its line and a bad one spoils only itself."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass

DEEPEST = 2
"""Of lists and inline tables, one inside another."""

_TYPOGRAPHY = str.maketrans(
    "\u201c\u201d\u201e\u00ab\u00bb\u2018\u2019\u00a0\u202f\u3000\u2013\u2014",
    '"""""\'\'   --',
    "\ufeff\u200b\x1a",
)
_START = re.compile(r"""\s*(?:[\w."' -]*\w["']?\s*=|\[[^\[\],"']*[^\W\d][^\[\],"']*\]\s*(?:#|$))""")
_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|#.*""")
_FENCE = re.compile("\"\"\"|'''")


@dataclass(frozen=True)
class Statement:
    """One key with its value, or one table heading. `line` is the number of its first line."""

    line: int
    lines: tuple[str, ...]
    """As they stand in the file."""
    table: dict[str, object] | None
    """What it parses to, or `None` if it is not valid TOML."""
    too_deep: bool = False


def undo_typography(text: str, spared: str = "") -> str:
    """Undo what word processors do to quotes, dashes and spaces, and drop invisible characters.

    The characters in `spared` are left as they are.
    """
    return text.translate({mark: to for mark, to in _TYPOGRAPHY.items() if chr(mark) not in spared})


def lines_of(text: str) -> list[str]:
    return re.split(r"\r*\n|\r", text)


def parse_statements(text: str, spared: str = "") -> Iterator[Statement]:
    """Split a TOML file into statements, and parse each by itself.

    One that does not parse is tried again after `undo_typography`, which leaves the `spared` characters.
    """
    lines = lines_of(text)
    clean, start = [undo_typography(line, spared) for line in lines], 0
    while start < len(lines):
        end, depth = _find_extent(clean, start)
        if depth > DEEPEST:
            yield Statement(start + 1, tuple(lines[start:end]), None, too_deep=True)
        elif clean[start].strip()[:1] not in ("", "#"):
            table = _load_toml(lines[start:end]) or _load_toml(clean[start:end])
            yield Statement(start + 1, tuple(lines[start:end]), table)
        start = end


def suggest_toml_fix(statement: Statement) -> str:
    """Advice on how to mend a statement that is not valid TOML."""
    key, equals, value = (part.strip() for part in undo_typography(statement.lines[0]).partition("="))
    if not (equals and key):
        return "write name = value, or begin a comment with #"
    if value.startswith(('"""', "'''")):
        return f"end it with {value[:3]}, and use no backslash"
    if value.startswith("["):
        return 'write a list as ["one", "two"]: it needs commas, quotes around its words, and a closing ]'
    if value.lstrip("+-")[:1].isdigit():
        return "write a number plainly, as in 17 or 0x3C"
    return 'write name = "text", with the quotes and no backslash'


def _find_extent(lines: list[str], start: int) -> tuple[int, int]:
    """Where a statement ends, and how deeply it nests. One that is left open ends before the next."""
    later = range(start + 1, len(lines))
    fence = _FENCE.search(lines[start].partition("#")[0])
    if fence and lines[start].count(fence[0]) == 1:
        end = next((n for n in later if fence[0] in lines[n] or _START.match(lines[n])), len(lines))
        return end + (end < len(lines) and not _START.match(lines[end])), 0
    depth = deepest = 0
    for n in range(start, len(lines)):
        if n > start and _START.match(lines[n]):
            return n, deepest
        bare = _STRING_OR_COMMENT.sub("", lines[n])
        for bracket in re.findall(r"[\[\]{}]", bare):
            depth += 1 if bracket in "[{" else -1
            deepest = max(deepest, depth)
        deepest = max(deepest, bare.partition("=")[0].count("."))
        if depth <= 0:
            return n + 1, deepest
    return len(lines), deepest


def _load_toml(lines: list[str]) -> dict[str, object] | None:
    try:
        return tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError):
        return None
