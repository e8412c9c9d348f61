"""One board of a family's own."""

import zlib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from boardside.firmware.games import printed_editions
from boardside.firmware.games.pack import GamePack
from boardside.firmware.own_boards import shelf
from boardside.firmware.text_files import write_atomically
from boardside.vision.appearance import Portrait
from boardside.vision.reader import Reader

if TYPE_CHECKING:
    from boardside.firmware.taught.board import Taught

FOLDER = "boards"
TAUGHT = ".taught"


def write_lesson(path: Path, data: bytes) -> Path | None:
    """Write a `.taught` file.

    A different one at that path is first copied to a numbered name, which is returned. Raises `OSError`.
    """
    earlier = None
    if path.is_file() and (other := path.read_bytes()) != data:
        names = (path.with_name(f"{path.name}.{number}") for number in count(1))
        earlier = next(name for name in names if not name.exists() or name.read_bytes() == other)
        write_atomically(earlier, other)
    write_atomically(path, data)
    return earlier


@dataclass(frozen=True, eq=False)
class OwnBoard:
    """A board's rules, and its lesson if it was taught. With no lesson, it looks as `kit` prints it."""

    pack: GamePack
    taught: "Taught | None" = None
    text: str = ""
    """The text of its board file, comments included."""
    source: str = ""
    """The path of that file, which identifies later edits as versions of the same board."""

    @cached_property
    def markers(self) -> frozenset[int]:
        if self.taught:
            return frozenset(self.taught.cards)
        return self.pack.kit.markers

    @cached_property
    def portrait(self) -> Portrait | None:
        """The picture by which it is found, if it was taught with no cards."""
        rules = self.pack.rules
        return self.taught.portray(rules.name, rules.piles, self.pack.kind) if self.taught else None

    def count_own_markers(self, found: Collection[int]) -> int:
        """Count how many of these markers are its own, in the edition that has the most of them."""
        editions = [self.markers] if self.taught else [kit.markers for kit in self.pack.kit.editions]
        return max(len(markers.intersection(found)) for markers in editions)

    def reader(self) -> Reader:
        rules = self.pack.rules
        if self.taught:
            return self.taught.reader(rules.name, rules.piles)
        return Reader(printed_editions(self.pack))

    def keep(self, state: Path) -> Path:
        """Copy it to the folder of saved games, so that it is known from now on. Raises `OSError`."""
        suffix = self._file_suffix()
        path = state / FOLDER / f"{self.pack.rules.name}{suffix}.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        if self.taught:
            write_lesson(path.with_suffix(TAUGHT), self.taught.to_bytes())
        write_atomically(path, self.text.encode())
        shelf.put_first(path, self.source or suffix or path.name)
        return path

    def _file_suffix(self) -> str:
        """The end of its file's name, which tells it from other boards with the same rules."""
        if self.taught is None:
            return ""
        if self.taught.cards:
            return f"-cards-{self.taught.card_set}"
        return f"-art-{zlib.crc32(self.taught.photo):08x}"
