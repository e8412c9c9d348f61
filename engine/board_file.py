"""What every game's board file has: a format number, a game, a title, and a map drawn as rows of text."""

import json
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from hashlib import sha256
from typing import NamedTuple

from boardside.engine.errors import BadInput, Cause, short_repr
from boardside.engine.statements import (
    DEEPEST,
    Statement,
    lines_of,
    parse_statements,
    suggest_toml_fix,
    undo_typography,
)

BOARD_FORMAT = 1
MOST_CHARACTERS, MOST_LINES, LONGEST_LINE = 32_768, 1000, 2000
LONGEST_TITLE = 40
MOST_MISTAKES = 100
"""Reading stops after this many mistakes."""
SHARED_KEYS = ("format", "game", "title", "map")


@dataclass(frozen=True)
class Mistake:
    """One thing that is wrong with a board file, and the number of its line."""

    line: int
    text: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.text}"


class BadBoard(BadInput):
    """A board file has mistakes. The message is the first of them."""

    def __init__(self, mistakes: Iterable[Mistake], source: str = "the board") -> None:
        self.mistakes = tuple(sorted(mistakes, key=lambda mistake: mistake.line))
        more = len(self.mistakes) - 1
        rest = f" (and {more} more mistake{'s' * (more > 1)})" if more else ""
        super().__init__(f"{source}, {self.mistakes[0]}{rest}")


class Row(NamedTuple):
    """One row of a map: its line in the file, and the mark of each cell."""

    line: int
    marks: list[str]


class Entry(NamedTuple):
    """The value of one key, and the statement that gave it."""

    value: object
    statement: Statement


class BoardFile:
    """A board file that is being read: its keys, and the mistakes found so far.

    Keys are in lower case, and those in a table are named `table.key`.
    """

    def __init__(self, text: str) -> None:
        _check_size(text)
        self.mistakes: list[Mistake] = []
        self._entries: dict[str, Entry] = {}
        self._garbled: dict[str, str] = {}
        table = ""
        for statement in parse_statements(text):
            first = undo_typography(statement.lines[0]).strip()
            if statement.table is None:
                self._garbled[first.partition("=")[0].strip().lower()] = first.partition("=")[2]
                self.add_mistake(statement.line, _describe_syntax_error(statement, first))
            elif first.startswith("["):
                table = f"{first.partition(']')[0].strip('[ ').lower()}."
            else:
                self._enter(table, statement.table, statement)
        self._check_format()

    def _enter(self, table: str, values: dict[str, object], statement: Statement) -> None:
        for name, value in values.items():
            key = name.strip().lower()
            # TOML would put a key that was added at the end of the file into the last table.
            key = key if key in SHARED_KEYS else table + key
            if isinstance(value, dict):
                self._enter(f"{key}.", value, statement)
            elif key in self._entries:
                self.add_mistake(statement.line, f"{short_repr(key)} is already on line {self.line(key)}")
            else:
                self._entries[key] = Entry(value, statement)

    def _check_format(self) -> None:
        number = self.value("format")
        if type(number) is int and number > BOARD_FORMAT:
            newer = f"the file has format {short_repr(number)}; this release reads {BOARD_FORMAT}"
            raise BadBoard([Mistake(self.line("format"), newer)])
        if self.has("format", f"add format = {BOARD_FORMAT}") and str(number).strip() != str(BOARD_FORMAT):
            self.add_mistake(self.line("format"), f"write format = {BOARD_FORMAT}, not {short_repr(number)}")

    def add_mistake(self, line: int, text: str) -> None:
        """Note a mistake, once. Raises `BadBoard` when there are too many to go on."""
        if Mistake(line, text) not in self.mistakes:
            self.mistakes.append(Mistake(line, text))
        if len(self.mistakes) == MOST_MISTAKES:
            self.raise_if_mistakes()

    def raise_if_mistakes(self) -> None:
        """Raises `BadBoard` if there is any mistake so far."""
        if self.mistakes:
            raise BadBoard(self.mistakes)

    @property
    def keys(self) -> tuple[str, ...]:
        """Every key that could be read, in the file's order."""
        return tuple(self._entries)

    def value(self, key: str) -> object:
        return self._entries[key].value if key in self._entries else None

    def has(self, key: str, fix: str) -> bool:
        """Whether the file has a key. If not, note a mistake, unless a misspelling of it will be reported."""
        if key not in self._entries and not get_close_matches(key, [*self._garbled, *self._entries], 1):
            self.add_mistake(1, f"there is no {key}: {fix}")
        return key in self._entries

    def line(self, key: str, mention: str = "") -> int:
        """The line number of a key, or of the first line of its value that holds `mention`."""
        if key not in self._entries:
            return 1
        statement = self._entries[key].statement
        code = (_normalise_words(undo_typography(line).partition("#")[0]) for line in statement.lines)
        return statement.line + next(
            (n for n, line in enumerate(code) if mention and _normalise_words(mention) in line), 0
        )

    def allow(self, keys: Collection[str]) -> None:
        """Note a mistake for each key that is neither one of these nor shared by all games."""
        known = (*SHARED_KEYS, *keys)
        for key in (key for key in self._entries if key not in known):
            self.add_mistake(self.line(key), f"no such key: {short_repr(key)}; {suggest_word(key, known)}")

    def game(self, games: Collection[str]) -> str:
        """Which of `games` the file is for. Raises `BadBoard` if no guess can be made."""
        name = self.value("game")
        if isinstance(name, str) and name.strip().lower() in games:
            return name.strip().lower()
        if self.has("game", "add " + " or ".join(f'game = "{game}"' for game in games)):
            self.add_mistake(
                self.line("game"), f"no such game: {short_repr(name)}; {suggest_word(str(name), games)}"
            )
        written = {**self._garbled, **{key: entry.value for key, entry in self._entries.items()}}
        for key in get_close_matches("game", written, 1):
            if key != "game" and key in self._entries:
                self.add_mistake(self.line(key), f"no such key: {short_repr(key)}; did you mean 'game'?")
            if likely := get_close_matches(str(written[key]).lower()[:40], games, 1):
                return likely[0]
        raise BadBoard(self.mistakes)

    def title(self) -> str:
        """The board's title, or an empty string if it has none."""
        title = self.value("title")
        if title is None:
            return ""
        if not isinstance(title, str):
            self.add_mistake(self.line("title"), 'write title = "My board", with the quotes')
            return ""
        title = unicodedata.normalize("NFC", " ".join(title.split()))
        if len(title) > LONGEST_TITLE:
            text = f"a title has at most {LONGEST_TITLE} characters, not {len(title)}"
            self.add_mistake(self.line("title"), Cause.of("long-title", text, most=LONGEST_TITLE))
        elif any(unicodedata.category(letter) in ("Cc", "Cs") for letter in title):
            text = f"the title has a control character: {short_repr(title)}"
            self.add_mistake(self.line("title"), Cause.of("odd-title", text))
        return title

    def rows(self) -> list[Row]:
        """The map from the top row down, without blank lines and comments. It is empty after a mistake."""
        if not self.has("map", 'draw it between map = """ and """'):
            return []
        text, statement = self._entries["map"]
        if not isinstance(text, str):
            self.add_mistake(statement.line, 'draw the map as rows of text, between map = """ and """')
            return []
        lines = lines_of(undo_typography(text))
        last = statement.line + len(statement.lines) - 1  # TOML drops the first line if it is empty
        marks = (line.partition("#")[0].split() for line in lines)
        rows = [Row(max(statement.line, last + n), row) for n, row in enumerate(marks, 1 - len(lines)) if row]
        if not rows:
            self.add_mistake(statement.line, "the map is empty")
        return rows

    def width(self, rows: Sequence[Row]) -> int:
        """The length of most rows. Every row of another length is noted as a mistake."""
        lengths = [len(row.marks) for row in rows]
        width = max(lengths, key=lengths.count)
        for line, marks in rows:
            if len(marks) != width:
                self.add_mistake(
                    line, f"this row has {len(marks)} marks and the others {width}; write . for a blank"
                )
        return width


def _normalise_words(text: str) -> str:
    """The text's words in lower case, with a space on each side, so that `in` matches whole words."""
    return " ".join(["", *"".join(c if c.isalnum() else " " for c in text.lower()).split(), ""])


def _check_size(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise BadBoard([Mistake(1, f"a board file has at most {MOST_CHARACTERS:,} characters")])
    for number, line in enumerate(lines_of(text), 1):
        if number > MOST_LINES:
            raise BadBoard([Mistake(number, f"a board file has at most {MOST_LINES:,} lines")])
        if len(line) > LONGEST_LINE:
            raise BadBoard([Mistake(number, f"a line has at most {LONGEST_LINE:,} characters")])


def _describe_syntax_error(statement: Statement, first: str) -> str:
    if statement.too_deep:
        return f"lists and tables go at most {DEEPEST} deep"
    return f"cannot read {short_repr(first)}: {suggest_toml_fix(statement)}"


def suggest_word(word: str, words: Collection[str], otherwise: str = "") -> str:
    """Advice for a misspelt word: the closest of `words`, or else `otherwise`, or else all the choices."""
    spellings = {each.lower(): each for each in words}
    if close := get_close_matches(word.lower()[:40], spellings, 1):
        return f"did you mean {spellings[close[0]]!r}?"
    return otherwise or f"choose from {', '.join(words)}"


def digest(*facts: object) -> str:
    """A short hash of facts that JSON can hold. Saved games and printed kits rely on it never changing."""
    return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:8]


def format_heading(game: str, title: str) -> list[str]:
    """The first lines of a file."""
    escaped = "".join(f"\\u{ord(c):04x}" if c in '"\\\x7f' or c < " " else c for c in title)
    return [f"format = {BOARD_FORMAT}", f'game = "{game}"', *[f'title = "{escaped}"'] * bool(title)]


def format_map(rows: Sequence[Sequence[str]]) -> list[str]:
    """The lines of a map, with its columns in line."""
    width = max((len(mark) for row in rows for mark in row), default=0)
    return ['map = """', *(" ".join(mark.ljust(width) for mark in row).rstrip() for row in rows), '"""']
