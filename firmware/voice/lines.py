"""What can be said: a line in several wordings, and the utterance that one choice of wordings makes."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Utterance:
    """It replaces whatever is still being said. An empty one only silences."""

    lines: tuple[str, ...] = ()
    sound: str | None = None
    """One of `firmware.voice.sounds.SOUNDS`, played before the words."""


@dataclass(frozen=True)
class Line:
    wordings: tuple[str, ...]
    """Translated, with their holes still to be filled. The narrator picks one."""
    numbers: tuple[int, ...]
    names: Mapping[str, object]


def line(*wordings: str, numbers: tuple[int, ...] = (), **names: object) -> Line:
    return Line(wordings, numbers, names)


def verbatim(text: str) -> Line:
    """A line that has no holes left, such as one from the screen."""
    return line("{text}", text=text)


@dataclass(frozen=True)
class Telling:
    lines: tuple[Line, ...]
    sound: str | None = None


def telling(*lines: Line | None, sound: str | None = None) -> Telling:
    return Telling(tuple(filter(None, lines)), sound)
